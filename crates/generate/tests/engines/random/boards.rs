//! Games on a board, most of them with a start, and some with symmetries that may be false.

use super::Source;
use super::cycles::VALUE_LINES;

impl Source {
    /// A game with a board, a turn and a counter `a`.
    pub fn board(&mut self) -> String {
        let has_start = self.chance(70);
        let rows = self.rng.usize(1..=2 + usize::from(has_start));
        let columns = self.rng.usize(2..=3).min(7 / rows);
        let columns = if rows == 2 && self.chance(40) {
            2
        } else {
            columns
        };
        let mut rules = "state board[ROWS][COLUMNS] in \".XO\"\nstate turn in 1..=2\n".to_string();
        rules += &self.state(0, 2);
        rules += FUNCTIONS;
        rules += &if has_start {
            self.starts()
        } else {
            self.line(LIMITS)
        };
        while self.chance(40) {
            rules += &self.line(SYMMETRIES);
        }
        if rows == columns && self.chance(40) {
            rules += "symmetry board = transposed(board)\n";
        }
        while self.chance(50) {
            rules += &self.line(END_LINES);
        }
        rules += &self.line(MOVES_ON);
        while self.chance(40) {
            rules += &self.line(OTHER_MOVES);
        }
        rules += &self.line(VALUE_LINES);
        rules
            .replace("ROWS", &rows.to_string())
            .replace("COLUMNS", &columns.to_string())
    }

    /// A game from a start on a larger board, which every move adds a piece to.
    pub fn levelled_board(&mut self) -> String {
        let (rows, columns) = [(2, 3), (1, 7), (2, 3), (2, 4)][self.rng.usize(..4)];
        let (further_state, further_start) = FURTHER_AXES[self.rng.usize(..FURTHER_AXES.len())];
        let mut rules = "state board[ROWS][COLUMNS] in \".XO\"\nstate turn in 1..=2\n".to_string();
        rules += &self.state(0, 2);
        rules += FUNCTIONS;
        for line in further_state.lines().filter(|own| own.starts_with("state")) {
            rules += &format!("{line}\n");
        }
        rules += &format!("start board = 0, turn = 1, a = 2{further_start}\n");
        while self.chance(40) {
            rules += &self.line(SYMMETRIES);
        }
        while self.chance(30) {
            rules += &self.line(END_LINES);
        }
        rules += &self.line(PLACINGS);
        rules += &self.line(VALUE_LINES);
        let rules = rules.replace("ROWS", &rows.to_string());
        rules.replace("COLUMNS", &columns.to_string())
    }

    /// Start lines, perhaps with further axes that make the key wide.
    fn starts(&mut self) -> String {
        let (further_state, further_start) = FURTHER_AXES[self.rng.usize(..FURTHER_AXES.len())];
        let mut lines = further_state.to_string();
        lines += &format!("start board = 0, turn = 1, a = 2{further_start}\n");
        while self.chance(25) {
            lines += &format!(
                "start {}, turn = 2, a = 1{further_start}\n",
                self.pick(BOARDS)
            );
        }
        lines
    }

    /// A game on a few heaps in which a move may make a sum, from a start.
    pub fn sums_from_a_start(&mut self) -> String {
        let size = self.rng.i64(3..12);
        let mut rules = self.state(0, size) + &self.state(0, size);
        if self.chance(70) {
            rules += &format!("start [{size}, {size}]\n");
        }
        if self.chance(60) {
            rules += "symmetry [b, a]\n";
        }
        rules + &self.line(SUMS) + &self.line(&["value grundy", "value outcome", ""])
    }
}

const PLACINGS: &[&str] = &[
    "move put for r in 0..ROWS, c in 0..COLUMNS if board[r][c] == 0 -> board[r][c] = turn, turn = 3 - turn",
    "move put for r in 0..ROWS, c in 0..COLUMNS if board[r][c] == 0 -> board[r][c] = turn, turn = 3 - turn",
    "move any for r in 0..ROWS, c in 0..COLUMNS, mark in 1..=2 if board[r][c] == 0 and at(r + 1, c) != 0 -> board[r][c] = mark",
    "move odd for r in 0..ROWS, c in 0..COLUMNS if board[r][c] == 0 and 9 / (at(r, c + 1) + men(1) - 5) != 0 -> board[r][c] = turn, turn = 3 - turn",
];

const FUNCTIONS: &str = "
let inside(r, c) = 0 <= r < ROWS and 0 <= c < COLUMNS
let at(r, c) = if inside(r, c) then board[r][c] else -1
let men(mark) = count(cell for row in board, cell in row if cell == mark)
";

/// A `state` line, and its part of a start.
const FURTHER_AXES: &[(&str, &str)] = &[
    ("", ""),
    ("", ""),
    ("", ""),
    (
        "state far in -5..2 ** 60\nmove jump if far < 0 -> far = 2 ** 59 - far\n",
        ", far = -3",
    ),
    (
        "state far[30] in 0..=4\nmove jump for i in [0, 29] if far[i] == 4 -> far[i] = 1\n",
        ", far = 4",
    ),
    (
        "state far[46] in 0..=4\nmove jump for i in [0, 45] if far[i] == 4 -> far[i] = 1\n",
        ", far = 4",
    ),
];

const BOARDS: &[&str] = &[
    "board = 1",
    "board = 0",
    "board = [[1 + r % 2 for c in 0..COLUMNS] for r in 0..ROWS]",
    "board = 0, board[0][0] = 2",
];

const LIMITS: &[&str] = &[
    "",
    "",
    "where a + turn <= 3",
    "where sum(board[0]) <= 2 * COLUMNS - 1",
    "state fixed[14] in 3..=3",
];

const SYMMETRIES: &[&str] = &[
    "symmetry board = reversed(board)",
    "symmetry board = [reversed(row) for row in board]",
    "symmetry board = [reversed(row) for row in board]",
    "symmetry board = [[row[(c + 1) % COLUMNS] for c in 0..COLUMNS] for row in board]",
];

const END_LINES: &[&str] = &[
    "lose if any(all(cell == 3 - turn for cell in line) for line in lines(board, 2))",
    "lose if any(all(cell == 3 - turn for cell in line) for line in lines(board, 3))",
    "win if any(sum(line) == {n} and min(line) > 0 for line in lines(board, 2))",
    "draw if men(0) == 0",
    "win if men(turn) - men(3 - turn) >= {n}",
    "lose if men(0) < {n} and ({c})",
    "lose if board[0][0] == 2",
    "lose if 6 / (men(1) - {n}) == 1",
];

const MOVES_ON: &[&str] = &[
    "move mark for r in 0..ROWS, c in 0..COLUMNS if board[r][c] == 0 -> board[r][c] = turn, turn = 3 - turn",
    "move mark for r in 0..ROWS, c in 0..COLUMNS, m in [1, 2] if board[r][c] == 0 -> board[r][c] = m",
    "move drop for r in 0..ROWS, c in 0..COLUMNS if at(r, c) == 0 and at(r + 1, c) != 0
        -> board[r][c] = turn, turn = 3 - turn",
    "move cover for r in 0..ROWS, c in 0..COLUMNS, d in [0, 1] if at(r, c) == 0 and at(r + d, c + 1 - d) == 0
        -> board[r][c] = 1, board[r + d][c + 1 - d] = 1",
    "move raise for r in 0..ROWS, c in 0..COLUMNS, k in 1..=2 - board[r][c] -> board[r][c] = board[r][c] + k",
    "move fill for r in 0..ROWS if min(board[r]) == 0 -> board[r] = [max(cell, turn) for cell in board[r]], turn = 3 - turn",
];

const OTHER_MOVES: &[&str] = &[
    "move pass if a > 0 -> a = a - 1, turn = 3 - turn",
    "move pass if men(0) == {n} -> turn = 3 - turn",
    "move count if {c} -> a = ({e}) % 3",
    "move slide for r in 0..ROWS, c in 0..COLUMNS, y in [r - 1, r, r + 1], x in [c - 1, c, c + 1]
        if at(r, c) == turn and at(y, x) == 0 -> board[r][c] = 0, board[y][x] = turn, turn = 3 - turn",
    "move take for r in 0..ROWS, c in 0..COLUMNS if board[r][c] == 3 - turn and a > 0 -> board[r][c] = 0, a = a - 1",
    "move turn_over if a > 0 -> board = [[2 * cell % 3 for cell in row] for row in board], a = a - 1",
    "move mirror if men(0) > {n} -> board = reversed(board), turn = 3 - turn",
    "move point if a > 0 -> board[board[0][0] % ROWS][a % COLUMNS] = turn, board[0][0] = 1, a = a - 1",
    "move reach if men(0) == 1 -> board[0][men(1)] = 2",
    "move spill for c in 0..COLUMNS if board[0][c] == 2 -> board[0][c] = board[0][c] + a - 2",
    "move clear if a == 2 -> board = 0, a = 0",
];

const SUMS: &[&str] = &[
    "move across for k in 1..a -> [k, b] + [a - k, b]\nmove down for k in 1..b -> [a, k] + [a, b - k]",
    "move cut for k in 0..a, j in 0..b -> [k, j] + [a - 1 - k, b - 1 - j]",
    "move cut for k in 1..=min(a, b, {n}) -> [a - k, b - k] + [k - 1, k - 1]\nmove stop if a == b and a > 0 -> [0, 0]",
    "move across for k in 1..a -> [k, b] + [a - k, b]\nmove down for k in 1..=b -> [a, b - k]",
];
