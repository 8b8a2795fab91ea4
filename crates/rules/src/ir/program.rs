//! The statements of a game that are run on positions.

use pilebase::Outcome;
use pilebase::position::Permutation;
use pilebase::value::Valuation;

use super::{Clause, Expr, Field, Slot, Span};

/// The kind of value in which sums are solved.
pub const FOR_SUMS: Valuation = Valuation::Grundy;

/// All that the rules say about play.
#[derive(Clone, Debug, Default)]
pub struct Program {
    /// How many slots the axes and all bindings take.
    pub slots: usize,
    /// The names of the `state` lines.
    pub fields: Vec<Field>,
    /// The `start` lines.
    pub starts: Vec<Start>,
    /// The `symmetry` lines.
    pub symmetries: Vec<Symmetry>,
    /// The `move` lines.
    pub moves: Vec<Rule>,
    /// The `play` lines.
    pub plays: Vec<Rule>,
    /// The end lines, of which the first that holds decides.
    pub ends: Vec<End>,
    /// The `opening` line.
    pub opening: Option<Opening>,
    /// The coordinates that the `reduce` line gives a bag, and where that line is.
    pub reduce: Option<(Expr, Span)>,
    /// Where a number is written as `10^6`, which is likely meant as a power.
    pub xor_powers: Vec<Span>,
    /// The `misere` line, if there is one.
    pub misere: Option<Span>,
    /// Whether a parameter that bounds an axis also appears in a move or an end line, so that
    /// a larger table would be of another game.
    pub moves_depend_on_bounds: bool,
    /// The parameters that decide which positions and openings there are, if only through defaults.
    pub parameters_in_extent: Vec<String>,
    /// The parameters that `state` and `piles` lines read, if only through defaults.
    pub parameters_in_bounds: Vec<String>,
    /// The parameters that moves, plays or end lines read, if only through defaults.
    pub parameters_in_play: Vec<String>,
    /// Those of them whose defaults read a parameter in the bounds, such as `param cap = size`.
    /// Setting one to the value of its default changes nothing in this table, but does in larger ones.
    pub followers: Vec<String>,
}

impl Program {
    /// Whether its table holds classes of positions, and not every point of a box.
    pub fn has_classes(&self) -> bool {
        !self.starts.is_empty() || !self.symmetries.is_empty()
    }

    /// Whether some `state` line has an array.
    pub fn has_arrays(&self) -> bool {
        self.fields.iter().any(|field| !field.shape.is_empty())
    }

    /// The first `move` line that makes a sum.
    pub(crate) fn first_sum(&self) -> Option<&Rule> {
        self.moves.iter().find(|rule| rule.is_sum())
    }
}

/// A `move` or a `play` line.
#[derive(Clone, Debug)]
pub struct Rule {
    /// The name after the keyword.
    pub name: String,
    /// The whole line.
    pub span: Span,
    /// The piles that a play picks up.
    pub with: Vec<Slot>,
    /// There is a move for each way of satisfying these.
    pub clauses: Vec<Clause>,
    /// What follows `->`. A play has one part: the piles that it puts down.
    pub parts: Vec<Part>,
    /// The `with` and `for` names, and how to read each.
    pub shown: Vec<(String, Expr)>,
    /// What some of the clauses check of the lists that its changes give to arrays.
    pub checks: Vec<LengthCheck>,
}

/// A list for an array, whose length shows only when it is worked out. A clause fails unless that is
/// right, and this says why.
#[derive(Clone, Debug)]
pub struct LengthCheck {
    /// The array.
    pub name: String,
    /// What the list must have.
    pub length: usize,
    /// Holds how many more items it has.
    pub excess: Slot,
}

/// A `start` line.
#[derive(Clone, Debug)]
pub struct Start {
    /// Its coordinates.
    pub position: Vec<i64>,
    /// The whole line.
    pub span: Span,
}

/// A `symmetry` line.
#[derive(Clone, Debug)]
pub struct Symmetry {
    /// What it does to a position.
    pub permutation: Permutation,
    /// The whole line.
    pub span: Span,
}

impl Rule {
    /// Whether a move may leave some other number of positions than one.
    pub fn is_sum(&self) -> bool {
        !matches!(&self.parts[..], [part] if part.clauses.is_empty())
    }
}

/// One position in a move's target, or with clauses any number of them.
#[derive(Clone, Debug)]
pub struct Part {
    /// Those of `sum(POSITION for ...)`.
    pub clauses: Vec<Clause>,
    /// A list of coordinates or piles. Coordinates are an `Expr::List` wherever their number is
    /// known.
    pub position: Expr,
}

/// A `win`, `lose` or `draw` line.
#[derive(Clone, Debug)]
pub struct End {
    /// The result for the player to move.
    pub outcome: Outcome,
    /// The game is over where this is true.
    pub condition: Expr,
    /// The whole line.
    pub span: Span,
}

/// An `opening` line, which gives positions a number each.
#[derive(Clone, Debug)]
pub struct Opening {
    /// What the rules call the number.
    pub name: String,
    /// Where `position` reads the number.
    pub slot: Slot,
    /// The list of the numbers.
    pub numbers: Expr,
    /// The coordinates of one opening.
    pub position: Expr,
    /// The whole line.
    pub span: Span,
}
