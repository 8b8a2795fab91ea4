//! Games defined in Rust, for rules that the language cannot say.

use std::fmt;
use std::ops::RangeInclusive;

use pilebase::position::{Coordinates, FEW_AXES, Grid, MAX_CELLS, MAX_NAME, Side};
use pilebase::value::Valuation;
use pilebase::{Axis, Outcome, ValueKind};

use crate::engines::Codes;
use crate::engines::general::{Edge, Expand, Solver, Status, Subject};
use crate::memory;
use crate::options::Options;
use crate::plan::general::GeneralPlan;
use crate::progress::Monitor;
use crate::{Error, RulesError};

const OTHER_VALUES: &str = "ask for outcomes or remoteness";

type MoveFn<'a> = dyn Fn(&[i64], &mut Moves) + 'a;

/// A game whose moves come from a closure. Its table is like any other, but carries no rules.
///
/// The closure may be called more than once for a position, and must say the same each time.
/// Cycles are allowed, and play that never ends is a draw.
///
/// ```
/// use pilebase_generate::{CustomGame, Generator, Outcome};
///
/// // Take away a number whose binary digits read the same in both directions.
/// let is_palindrome = |k: i64| k.reverse_bits() as u64 >> k.leading_zeros() == k as u64;
/// let game = CustomGame::new([("n", 0..=200)], |position, moves| {
///     for k in (1..=position[0]).filter(|&k| is_palindrome(k)) {
///         moves.to(&[position[0] - k]);
///     }
/// });
/// let table = Generator::new().solve(&game)?;
/// assert_eq!(table.outcome(&[2])?, Outcome::Lose);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct CustomGame<'a> {
    axes: Vec<Axis>,
    moves: Box<MoveFn<'a>>,
    valuation: Valuation,
    misere: bool,
}

impl<'a> CustomGame<'a> {
    /// A game with these axes, in normal play, whose table holds outcomes.
    pub fn new<'n>(
        axes: impl IntoIterator<Item = (&'n str, RangeInclusive<i64>)>,
        moves: impl Fn(&[i64], &mut Moves) + 'a,
    ) -> CustomGame<'a> {
        let axes = axes
            .into_iter()
            .map(|(name, range)| Axis::new(name, *range.start(), *range.end()))
            .collect();
        CustomGame {
            axes,
            moves: Box::new(moves),
            valuation: Valuation::Outcome,
            misere: false,
        }
    }

    /// Chooses what the table holds.
    pub fn value(mut self, kind: ValueKind) -> CustomGame<'a> {
        self.valuation = kind.into();
        self
    }

    /// Lets a player without a move win.
    pub fn misere(mut self, misere: bool) -> CustomGame<'a> {
        self.misere = misere;
        self
    }

    pub(crate) fn valuation(&self) -> Valuation {
        self.valuation
    }

    pub(crate) fn is_misere(&self) -> bool {
        self.misere
    }

    /// The cells of its table, unless the axes or the value make none.
    pub(crate) fn grid(&self) -> Result<Grid, Error> {
        if self.misere && self.valuation.needs_normal_play() {
            return Err(refuse(
                "Grundy values are refused in misère play",
                OTHER_VALUES,
            ));
        }
        let no_table = || {
            let help = format!(
                "give 1 to {FEW_AXES} ranges that are not empty, with names of up to {MAX_NAME} \
                 bytes, and at most {MAX_CELLS} positions in all"
            );
            refuse("these axes make no table", &help)
        };
        let coordinates =
            Coordinates::new(self.axes.clone(), Vec::new()).map_err(|_| no_table())?;
        Grid::new(coordinates).map_err(|_| no_table())
    }

    /// The code of every cell.
    pub(crate) fn solve(
        &self,
        grid: &Grid,
        options: Options,
        monitor: &Monitor,
    ) -> Result<Box<dyn Codes>, Error> {
        let plan =
            GeneralPlan::for_closure(grid).ok_or_else(|| memory::refused(grid.cells() / 4))?;
        let moves = Moves {
            grid: grid.clone(),
            valuation: self.valuation,
            edges: Vec::new(),
            ending: None,
            fault: None,
        };
        let solver = Solver {
            subject: Subject {
                rules: None,
                plan: &plan,
                misere: self.misere,
                options,
                monitor,
            },
            moves: &mut ClosureMoves {
                game: self,
                moves,
                position: vec![0; self.axes.len()],
            },
        };
        Ok(Box::new(solver.solve_closure(self.valuation)?))
    }
}

impl fmt::Debug for CustomGame<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CustomGame")
            .field("axes", &self.axes)
            .finish_non_exhaustive()
    }
}

/// Takes the moves of one position of a [`CustomGame`].
///
/// As in a rule file, a target below an axis is not a move, and one above an axis is an error.
#[derive(Debug)]
pub struct Moves {
    grid: Grid,
    valuation: Valuation,
    edges: Vec<Edge>,
    ending: Option<Outcome>,
    /// What is wrong with the first bad move.
    fault: Option<MoveFault>,
}

#[derive(Debug)]
enum MoveFault {
    /// A sum, in a table whose values do not add up.
    Sum,
    /// A game that ends in this result, in a table whose values need a loss there.
    Ending(Outcome),
    /// A target past the table, or with the wrong number of coordinates.
    Outside(Vec<i64>),
}

impl MoveFault {
    fn at(self, position: &[i64]) -> Error {
        let (what, help) = match self {
            MoveFault::Sum => ("a move makes a sum".into(), "ask for `ValueKind::Grundy`"),
            MoveFault::Ending(outcome) => (
                format!(
                    "Grundy values are refused with a game that ends in a {outcome} for the \
                     player to move"
                ),
                OTHER_VALUES,
            ),
            MoveFault::Outside(target) => (
                format!("a move leads to {target:?}, which is outside the table"),
                "give one coordinate for each axis, within its range; for a move that ends the \
                 game, call `to_end`",
            ),
        };
        refuse(format!("at {position:?}: {what}"), help)
    }
}

impl Moves {
    /// A move to this position.
    pub fn to(&mut self, target: &[i64]) {
        self.add(&[target]);
    }

    /// A move to independent parts, played as a sum. The table must hold Grundy values.
    pub fn to_sum<P: AsRef<[i64]>>(&mut self, parts: &[P]) {
        if !self.valuation.adds_up() {
            self.fault.get_or_insert(MoveFault::Sum);
        }
        self.add(parts);
    }

    /// A move that ends the game, with this result for the other player, who would move next.
    pub fn to_end(&mut self, outcome: Outcome) {
        if self.ending.is_none() {
            self.check_ending(outcome);
        }
        self.edges.push(Edge::ended(outcome));
    }

    /// The game is over here, with this result for the player to move. The first call counts,
    /// and the position's moves do not.
    pub fn game_over(&mut self, outcome: Outcome) {
        if self.ending.is_none() {
            self.ending = Some(outcome);
            self.fault = None;
            self.check_ending(outcome);
        }
    }

    fn check_ending(&mut self, outcome: Outcome) {
        if self.valuation.needs_normal_play() && outcome != Outcome::Lose {
            self.fault.get_or_insert(MoveFault::Ending(outcome));
        }
    }

    fn add<P: AsRef<[i64]>>(&mut self, parts: &[P]) {
        if self.ending.is_some() {
            return;
        }
        let start = self.edges.len();
        for part in parts.iter().map(P::as_ref) {
            let Some(cell) = self.grid.index(part) else {
                self.edges.truncate(start);
                return self.leave_table(parts, part);
            };
            self.edges.push(Edge::cell(cell).and_more());
        }
        Edge::finish_move(&mut self.edges, parts.len());
    }

    /// Judges a move whose part `outside` has no cell. There are no end lines to decide it.
    fn leave_table<P: AsRef<[i64]>>(&mut self, parts: &[P], outside: &[i64]) {
        let is_whole = |part: &&[i64]| part.len() == self.grid.axes().len();
        let whole_parts = parts.iter().map(P::as_ref).filter(is_whole);
        match self.grid.coordinates().side_of_sum(whole_parts) {
            Side::Below => {}
            Side::Beyond | Side::Inside => {
                self.fault
                    .get_or_insert_with(|| MoveFault::Outside(outside.to_vec()));
            }
        }
    }
}

/// A cell's moves, from the closure.
struct ClosureMoves<'a> {
    game: &'a CustomGame<'a>,
    moves: Moves,
    position: Vec<i64>,
}

impl Expand for ClosureMoves<'_> {
    fn expand(&mut self, cell: u64) -> Result<Status<'_>, Error> {
        self.moves.grid.position(cell, &mut self.position);
        self.moves.edges.clear();
        (self.game.moves)(&self.position, &mut self.moves);
        if let Some(fault) = self.moves.fault.take() {
            return Err(fault.at(&self.position));
        }
        Ok(match self.moves.ending.take() {
            Some(outcome) => Status::Ended(outcome),
            None => Status::Open(&self.moves.edges),
        })
    }

    fn blame(&mut self, _: u64, error: Error) -> Error {
        error
    }

    fn refuse_cycle(&mut self, cell: u64) -> Error {
        self.moves.grid.position(cell, &mut self.position);
        let message = format!(
            "Grundy values are refused: play can return to {:?}",
            self.position
        );
        refuse(message, OTHER_VALUES)
    }
}

fn refuse(message: impl Into<String>, help: &str) -> Error {
    RulesError::new(message).with_help(help).into()
}
