//! The stable way to the moves of a position.

use std::fmt;

use pilebase::{Table, Value};
use pilebase_rules::ir::Datum;

use crate::Solution;
use crate::answer::{Adviser, Choice, MoveList, PartNotation, Position};
use crate::picture::draw_board;

/// A table that also gives moves, by the rules that it carries. Threads may share it.
///
/// A position is its coordinates, arrays row by row, or in a table of bags its piles. Every read is
/// checked against the table's checksums.
///
/// ```
/// use pilebase::{Outcome, Table};
/// use pilebase_analyze::Player;
///
/// # let path = "../query/tests/fixtures/v1-tic-tac-toe-sparse.ptb";
/// let player = Player::new(Table::read(path)?)?;
/// let position = player.read("X.O/.X./... 2")?;
/// assert_eq!(player.value(&position)?.outcome(), Outcome::Draw);
///
/// let best = player.best_moves(&position)?;
/// assert_eq!(best[0].to_string(), "mark r=2 c=2 -> X.O/.X./..O 1");
/// assert_eq!((best.len(), player.all_moves(&position)?.len()), (1, 6));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Player {
    solution: Solution,
}

impl Player {
    /// Fails if the table has no rules, or holds only the outcomes of a game whose moves make sums.
    pub fn new(table: Table) -> Result<Player, PlayerError> {
        let solution = Solution::new(table).map_err(PlayerError::of)?;
        Adviser::new(&solution)
            .check_moves()
            .map_err(PlayerError::of)?;
        Ok(Player { solution })
    }

    /// The position of the rules' first `start` line, if they have one.
    pub fn start(&self) -> Option<Vec<i64>> {
        self.solution.notation().starts().first().cloned()
    }

    /// The position in some text, such as `X.O/.X./..O 1`, `start` or `a=5 b=8`.
    pub fn read(&self, text: &str) -> Result<Vec<i64>, PlayerError> {
        let mut position = Position::default();
        let mut adviser = Adviser::new(&self.solution).coordinates(true);
        adviser
            .read(text.as_bytes(), &mut position)
            .map_err(PlayerError::of)?;
        if position.part_count() != 1 {
            return Err(PlayerError::of("the text must hold one position"));
        }
        Ok(position.part(0).numbers.to_vec())
    }

    /// A position as [`read`](Player::read) takes it.
    pub fn write(&self, position: &[i64]) -> String {
        self.solution.notation().write_coordinates(position)
    }

    /// A position in lines for people, with each array as a grid. The drawing may change.
    pub fn draw(&self, position: &[i64]) -> String {
        if self.solution.notation().has_arrays() {
            return draw_board(self.solution.notation(), position);
        }
        self.solution.describe(position) + "\n"
    }

    /// The value for the player to move.
    pub fn value(&self, position: &[i64]) -> Result<Value, PlayerError> {
        self.solution.value(position).map_err(PlayerError::of)
    }

    /// The moves that keep the value: the wins, else the draws, else the longest defences. There are
    /// none if the game is over.
    ///
    /// Only with [remoteness](pilebase::ValueKind::Remoteness) does the fastest win come first, and is one
    /// defence longer than another. Where play can go round in circles, that is what makes the first
    /// move sure to get nearer to the end.
    pub fn best_moves(&self, position: &[i64]) -> Result<Vec<Move>, PlayerError> {
        self.moves(position, MoveList::Best)
    }

    /// Every legal move, in the order of the rules. There are none if the game is over.
    pub fn all_moves(&self, position: &[i64]) -> Result<Vec<Move>, PlayerError> {
        self.moves(position, MoveList::All)
    }

    fn moves(&self, numbers: &[i64], list: MoveList) -> Result<Vec<Move>, PlayerError> {
        self.value(numbers)?;
        let mut position = Position::default();
        position.push(PartNotation::of(self.solution.positions()), numbers);

        let mut moves = Vec::new();
        let listed = Adviser::new(&self.solution).list_moves(&position, list, |choice| {
            let choice = choice.clone();
            moves.extend(choice.value.map(|value| Move { choice, value }));
            true
        });
        let advice = listed.map_err(PlayerError::of)?;
        if let Some(choice) = advice.outside.first() {
            return Err(PlayerError::of(format!(
                "`{choice}` leads outside the table; generate a larger one"
            )));
        }
        if advice.cut {
            return Err(PlayerError::of("the position has too many moves to list"));
        }
        Ok(moves)
    }
}

/// A legal move. It displays as the command line prints it: `mark r=2 c=2 -> X.O/.X./..O 1`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    choice: Choice,
    value: Value,
}

impl Move {
    /// The name of its `move` or `play` line.
    pub fn name(&self) -> &str {
        &self.choice.name
    }

    /// The number that it gives to a `for` or a `with` name of that line.
    pub fn number(&self, name: &str) -> Option<i64> {
        match self.choice.bindings.iter().rfind(|(own, _)| own == name)? {
            (_, Datum::Number(number)) => Some(*number),
            (_, Datum::List(_)) => None,
        }
    }

    /// The position that it leaves; `None` if it makes a sum of some other number of [`parts`](Move::parts)
    /// than one.
    pub fn target(&self) -> Option<&[i64]> {
        let target = &self.choice.target;
        (target.part_count() == 1).then(|| target.part(0).numbers)
    }

    /// The independent positions that it leaves: one, unless it makes a sum.
    pub fn parts(&self) -> impl Iterator<Item = &[i64]> {
        self.choice.target.parts().map(|part| part.numbers)
    }

    /// The value that it leaves, for the other player.
    pub fn value(&self) -> Value {
        self.value
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.choice.fmt(f)
    }
}

/// Why a [`Player`] has no answer. It displays as the cause and the remedy.
#[derive(Clone, thiserror::Error)]
#[error("{0}")]
pub struct PlayerError(String);

impl PlayerError {
    fn of(cause: impl fmt::Display) -> PlayerError {
        PlayerError(cause.to_string())
    }
}

// A program that unwraps or returns this error shows it through `Debug`.
impl fmt::Debug for PlayerError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
