//! Boards, and other games that are solved from a start.

use pilebase::{Outcome, Table, ValueKind};
use pilebase_analyze::Player;
use pilebase_generate::{Game, Generator, Settings};

use crate::{Entry, checks, grundy};

/// What a walk from the start finds by the table's own moves.
#[derive(Debug, PartialEq)]
struct Tally {
    wins: usize,
    losses: usize,
    draws: usize,
}

fn tally(wins: usize, losses: usize, draws: usize) -> Tally {
    Tally {
        wins,
        losses,
        draws,
    }
}

fn count(outcomes: impl Iterator<Item = Outcome>) -> Tally {
    let mut counts = tally(0, 0, 0);
    for outcome in outcomes {
        match outcome {
            Outcome::Win => counts.wins += 1,
            Outcome::Lose => counts.losses += 1,
            Outcome::Draw => counts.draws += 1,
        }
    }
    counts
}

fn walk(table: Table) -> Tally {
    let stated = sizes(&table).0;
    let player = Player::new(table).unwrap();
    let mut waiting = vec![player.start().unwrap()];
    let mut seen = std::collections::HashSet::from([waiting[0].clone()]);
    while let Some(position) = waiting.pop() {
        for next in player.all_moves(&position).unwrap() {
            let target = next.target().unwrap().to_vec();
            if seen.insert(target.clone()) {
                waiting.push(target);
            }
        }
    }
    assert_eq!(seen.len() as u64, stated);
    count(seen.iter().map(|own| player.value(own).unwrap().outcome()))
}

/// The positions and the classes of a sparse table.
fn sizes(table: &Table) -> (u64, u64) {
    let keys = table.head().header.keys.as_ref().unwrap();
    (keys.positions, keys.classes)
}

fn at_start(table: Table) -> String {
    let player = Player::new(table).unwrap();
    let start = player.start().unwrap();
    player.value(&start).unwrap().to_string()
}

fn best_at_start(table: Table) -> Vec<[i64; 2]> {
    let player = Player::new(table).unwrap();
    let moves = player.best_moves(&player.start().unwrap()).unwrap();
    let cell = |own: &pilebase_analyze::Move| ["r", "c"].map(|name| own.number(name).unwrap());
    moves.iter().map(cell).collect()
}

fn with_remoteness(game: &Entry) -> Entry {
    game.with(|settings| settings.value(ValueKind::Remoteness))
}

checks! {
    fn tic_tac_toe(game) {
        assert_eq!(sizes(&game.solve()), (5478, 765));
        assert_eq!(walk(game.solve()), tally(2836, 1574, 1068));
        assert_eq!(at_start(game.solve()), "draw");
    }

    /// The totals are Tromp's.
    fn connect_four(game) {
        assert_eq!(walk(game.set("width", 4).solve()), tally(38_675, 32_234, 90_120));
        let table = game.solve();
        assert_eq!(sizes(&table).0, 3_945_711);
        assert_eq!(at_start(table), "draw");
    }

    /// The totals are Schneider's.
    fn cram(game) {
        for (rows, known, value) in [(3, (3054, 805), "win 1"), (4, (58_830, 15_021), "win 2")] {
            let table = game.set("rows", rows).solve();
            assert_eq!(sizes(&table), known);
            assert_eq!(at_start(table), value);
        }
    }

    /// On 4 by 7 the only winning bite leaves two rows of 3.
    fn chomp(game) {
        assert_eq!(walk(game.solve()), tally(299, 30, 0));
        assert_eq!(best_at_start(game.solve()), [[2, 3]]);
        // On a square, it leaves two equal arms.
        assert_eq!(best_at_start(game.set("columns", 4).solve()), [[1, 1]]);
    }

    fn morris(game) {
        assert_eq!(walk(game.solve()), tally(2997, 1185, 1208));
        assert_eq!(best_at_start(game.solve()), [[1, 1]]);
    }

    /// Tanaka, Bonnet, Tixeuil and Tamura give the first player a win in 7.
    fn quixo(game) {
        let table = with_remoteness(&game).solve();
        let outcomes = crate::positions::<9>(&table).map(|own| table.outcome(&own).unwrap());
        assert_eq!(count(outcomes), tally(12_748, 6935, 0));
        assert_eq!(table.value(&[0; 9]).unwrap().to_string(), "win 7");
    }

    /// Codeforces 850C. One exponent alone is a pile of Nim.
    fn exponents(game) {
        assert_eq!(walk(game.solve()), tally(249, 18, 0));
        assert_eq!(at_start(game.solve()), "win 20");
        assert_eq!(grundy(&game.set("first", 1i64 << 58).solve(), &[1 << 58]), 59);
    }
}

fn solve(rules: &str, size: i64) -> Table {
    let game = Game::new(rules, &Settings::new().set("size", size)).unwrap();
    Generator::new().solve(&game).unwrap()
}

/// As Breuker, Uiterwijk and van den Herik list them.
#[test]
fn the_first_player_wins_domineering_up_to_4_by_4_and_loses_on_5_by_5() {
    let rules = r#"
param size = 2
state board[size][size] in ".#"
state upright in 0..=1
start board = 0, upright = 1
symmetry board = reversed(board)
symmetry board = [reversed(row) for row in board]
move lay for r in upright..size, c in 1 - upright..size, y = r - upright, x = c - 1 + upright
    if board[r][c] + board[y][x] == 0 -> board[r][c] = 1, board[y][x] = 1, upright = 1 - upright
"#;
    let starts = [2, 3, 4, 5].map(|size| at_start(solve(rules, size)));
    assert_eq!(starts, ["win", "win", "win", "lose"]);
}

/// Gardner's game of three pawns a side.
#[test]
fn the_second_player_wins_hexapawn() {
    let rules = r#"
param size = 3
state board[3][size] in ".WB"
state turn in 1..=2
start board = [[2 for c in 0..size], [0 for c in 0..size], [1 for c in 0..size]], turn = 1
symmetry board = [reversed(row) for row in board]
lose if 1 in board[0] or 2 in board[2]
move pawn for r in 0..3, c in 0..size, y = r + 2 * turn - 3, x in [c - 1, c, c + 1]
    if board[r][c] == turn and 0 <= x < size and board[y][x] == (x != c) * (3 - turn)
    -> board[r][c] = 0, board[y][x] = turn, turn = 3 - turn
"#;
    assert_eq!(at_start(solve(rules, 3)), "lose");
}

/// Whatever the first player takes leaves a row of Kayles, which is won. The classes are the binary
/// bracelets, OEIS A000029.
#[test]
fn a_ring_of_kayles_is_lost() {
    let rules = r#"
param size = 3
state ring[size] in ".|"
start ring = 1
symmetry ring = reversed(ring)
symmetry ring = [ring[(i + 1) % size] for i in 0..size]
move bowl for i in 0..size, j in [i, (i + 1) % size] if ring[i] and ring[j] -> ring[i] = 0, ring[j] = 0
"#;
    for (size, bracelets) in [(3, 4), (6, 13), (9, 46), (12, 224), (17, 4112)] {
        let table = solve(rules, size);
        assert_eq!(sizes(&table), (1 << size, bracelets));
        assert_eq!(at_start(table), "lose");
    }
}

#[test]
#[ignore = "slow without optimisation: cargo test --release --test catalogue -- --ignored"]
fn larger_boards() {
    let large = Entry::named("tic-tac-toe").set("size", 4).set("length", 4);
    assert_eq!(sizes(&large.solve()), (9_722_011, 1_217_977));
    let table = with_remoteness(&Entry::named("connect-four").set("width", 6)).solve();
    assert_eq!(sizes(&table).0, 94_910_577);
    assert_eq!(at_start(table), "lose 24");
    let table = with_remoteness(&Entry::named("quixo").set("size", 4)).solve();
    assert_eq!(table.value(&[0; 16]).unwrap().to_string(), "win 21");
}
