//! Games defined in Rust, for rules that the language cannot say.

use std::fmt;
use std::ops::RangeInclusive;

use pilebase::position::MAX_CELLS;
use pilebase::position::{Coordinates, Grid, MAX_AXES, MAX_NAME};
use pilebase::{Axis, Outcome, ValueKind};

use crate::engines::graph::{Edge, Expand, Status};
use crate::{Error, RulesError};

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
    pub(crate) kind: ValueKind,
    pub(crate) misere: bool,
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
            kind: ValueKind::Outcome,
            misere: false,
        }
    }

    /// Chooses what the table holds.
    pub fn value(mut self, kind: ValueKind) -> CustomGame<'a> {
        self.kind = kind;
        self
    }

    /// Lets a player without a move win.
    pub fn misere(mut self, misere: bool) -> CustomGame<'a> {
        self.misere = misere;
        self
    }

    pub(crate) fn grid(&self) -> Result<Grid, Error> {
        if self.misere && self.kind == ValueKind::Grundy {
            return Err(refuse(
                "Grundy values are refused in misère play".into(),
                "ask for outcomes or remoteness",
            ));
        }
        let coordinates = Coordinates::new(self.axes.clone(), Vec::new()).ok();
        coordinates.and_then(|coordinates| Grid::new(coordinates).ok()).ok_or_else(|| {
            let help = format!(
                "give 1 to {MAX_AXES} ranges that are not empty, with names of up to {MAX_NAME} bytes, \
                 and at most {MAX_CELLS} positions in all"
            );
            refuse("these axes make no table".into(), &help)
        })
    }

    pub(crate) fn expander(&self, grid: &Grid) -> impl Expand {
        let moves = Moves {
            grid: grid.clone(),
            kind: self.kind,
            edges: Vec::new(),
            ending: None,
            fault: None,
        };
        Expander {
            game: self,
            moves,
            position: vec![0; self.axes.len()],
        }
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
    kind: ValueKind,
    edges: Vec<Edge>,
    ending: Option<Outcome>,
    /// What is wrong with the first bad move, and the remedy.
    fault: Option<(String, &'static str)>,
}

impl Moves {
    /// A move to this position.
    pub fn to(&mut self, target: &[i64]) {
        self.add(&[target]);
    }

    /// A move to independent parts, played as a sum. The table must hold Grundy values.
    pub fn to_sum<P: AsRef<[i64]>>(&mut self, parts: &[P]) {
        if self.kind != ValueKind::Grundy {
            self.fault
                .get_or_insert(("a move makes a sum".into(), "ask for `ValueKind::Grundy`"));
        }
        self.add(parts);
    }

    /// A move that ends the game, with this result for the other player, who would move next.
    pub fn to_end(&mut self, outcome: Outcome) {
        self.check_ending(outcome);
        self.edges.push(Edge::ended(outcome));
    }

    /// The game is over here, with this result for the player to move. The first call counts,
    /// and the position's moves do not.
    pub fn game_over(&mut self, outcome: Outcome) {
        if self.ending.is_none() {
            (self.ending, self.fault) = (Some(outcome), None);
            self.check_ending(outcome);
        }
    }

    fn check_ending(&mut self, outcome: Outcome) {
        if self.kind == ValueKind::Grundy
            && outcome != Outcome::Lose
            && self.ending.is_none_or(|own| own == outcome)
        {
            let fault = format!(
                "Grundy values are refused with a game that ends in a {outcome} for the player to move"
            );
            self.fault
                .get_or_insert((fault, "ask for outcomes or remoteness"));
        }
    }

    fn add<P: AsRef<[i64]>>(&mut self, parts: &[P]) {
        let axes = self.grid.axes();
        let is_below = |part: &[i64]| {
            part.len() == axes.len() && part.iter().zip(axes).any(|(&x, axis)| x < axis.low())
        };
        if self.ending.is_some() || parts.iter().any(|part| is_below(part.as_ref())) {
            return;
        }
        for part in parts.iter().map(P::as_ref) {
            match self.grid.index(part) {
                Some(cell) => self.edges.push(Edge::cell(cell).and_more()),
                None => {
                    let help = "give one coordinate for each axis, within its range; for a move that ends the game, call `to_end`";
                    self.fault.get_or_insert((
                        format!("a move leads to {part:?}, which is outside the table"),
                        help,
                    ));
                    return;
                }
            }
        }
        Edge::finish_move(&mut self.edges, parts.len());
    }
}

struct Expander<'a> {
    game: &'a CustomGame<'a>,
    moves: Moves,
    position: Vec<i64>,
}

impl Expand for Expander<'_> {
    fn expand(&mut self, cell: u64) -> Result<Status<'_>, Error> {
        self.moves.grid.position(cell, &mut self.position);
        self.moves.edges.clear();
        (self.game.moves)(&self.position, &mut self.moves);
        if let Some((fault, help)) = self.moves.fault.take() {
            return Err(refuse(format!("at {:?}: {fault}", self.position), help));
        }
        Ok(self
            .moves
            .ending
            .take()
            .map_or(Status::Open(&self.moves.edges), Status::Ended))
    }

    fn refuse_cycle(&mut self, cell: u64) -> Error {
        self.moves.grid.position(cell, &mut self.position);
        refuse(
            format!(
                "Grundy values are refused: play can return to {:?}",
                self.position
            ),
            "ask for outcomes or remoteness",
        )
    }
}

fn refuse(message: String, help: &str) -> Error {
    RulesError::new(message).with_help(help).into()
}
