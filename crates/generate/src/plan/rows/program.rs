//! What the planner hands to the row engine.
//!
//! Its expressions are tame, and read a vector of values: the frame's count on each axis, then
//! loop variables and atoms.

use std::sync::Arc;

use pilebase::Outcome;
use pilebase_rules::linear::{Linear, Var};

use super::{Frame, Lines, Region};

/// What a move finds at its target.
#[derive(Clone, Debug)]
pub(crate) enum SweepTarget {
    /// Cell x looks at cell `x + offset` of an earlier row.
    Shift { row: Linear, offset: Linear },
    /// Every cell looks at one cell of an earlier row.
    Cell { row: Linear, column: Linear },
    /// The move leaves the table, where the other player has this result.
    Ended(Outcome),
}

/// The loop of a sweep.
#[derive(Clone, Debug)]
pub(crate) struct Loop {
    pub var: Var,
    /// The least and greatest value that can matter in any row.
    pub span: (i64, i64),
    /// Those of them that can matter in the row at hand.
    pub bounds: Region,
    /// The only values that it takes, ascending, unless it takes every integer.
    pub members: Option<Arc<[i64]>>,
    /// Whether to go through them from the greatest down.
    pub descending: bool,
    /// Whether the move's interval never starts earlier as the loop goes on.
    pub start_rises: bool,
    /// Whether it never ends later.
    pub end_falls: bool,
}

impl Loop {
    /// The values from `low` to `high` that it takes, unless it takes every integer.
    #[inline(always)]
    pub fn members_between(&self, low: i64, high: i64) -> Option<&[i64]> {
        let members = self.members.as_deref()?;
        let start = members.partition_point(|&number| number < low);
        let end = members.partition_point(|&number| number <= high);
        Some(&members[start..end])
    }
}

/// How far back along its row a move can go.
#[derive(Clone, Debug)]
pub(crate) enum StepSet {
    All,
    Listed(Vec<usize>),
}

/// A regular move, from the cells of a row that lie in `region`.
#[derive(Clone, Debug)]
pub(crate) enum Shape {
    /// To at most `reach` rows back, for each value of a loop if there is one.
    Sweep {
        region: Region,
        source: SweepTarget,
        over: Option<Loop>,
        reach: u64,
    },
    /// To every earlier cell on a line through other rows. There is one from the cells in `legal`.
    Slide {
        region: Region,
        legal: Region,
        lines: Lines,
    },
    /// Back along the row by each of these steps.
    Steps { region: Region, steps: StepSet },
    /// To one earlier cell of the row.
    Jump { region: Region, column: Linear },
}

impl Shape {
    pub fn region(&self) -> &Region {
        match self {
            Shape::Sweep { region, .. }
            | Shape::Slide { region, .. }
            | Shape::Steps { region, .. }
            | Shape::Jump { region, .. } => region,
        }
    }

    /// As `--explain` calls it.
    pub fn name(&self) -> &'static str {
        match self {
            Shape::Sweep { source, over, .. } => match (source, over) {
                (SweepTarget::Ended(_), _) => "ends the game",
                (SweepTarget::Shift { .. }, None) => "shift",
                (SweepTarget::Shift { .. }, Some(_)) => "loop of shifts",
                (SweepTarget::Cell { .. }, None) => "jump to one cell",
                (SweepTarget::Cell { .. }, Some(_)) => "loop of jumps to one cell",
            },
            Shape::Slide { .. } => "slide",
            Shape::Steps { steps, .. } => match steps {
                StepSet::All => "slide along the row",
                StepSet::Listed(_) => "step set along the row",
            },
            Shape::Jump { .. } => "jump along the row",
        }
    }
}

/// All that the row engine needs to know of a game. What is *scalar* is run cell by cell.
#[derive(Debug)]
pub(crate) struct RowProgram {
    pub frame: Frame,
    /// The length of the vector of values.
    pub vars: usize,
    pub shapes: Vec<Shape>,
    /// Where the game is over, in regions that do not overlap; `None` if each cell must be asked.
    pub ends: Option<Vec<(Region, Outcome)>>,
    /// The scalar `move` lines that might fail.
    pub doubtful: Vec<usize>,
    /// Those that cannot.
    pub irregular: Vec<usize>,
    /// How many rows back either can lead.
    pub scalar_reach: u64,
    /// How many cells ahead along the row any move can lead.
    pub lead: u64,
}

impl RowProgram {
    /// How many rows back a move other than a slide can lead.
    pub fn reach(&self) -> u64 {
        let reaches = self.shapes.iter().map(|shape| match shape {
            Shape::Sweep { reach, .. } => *reach,
            Shape::Slide { .. } | Shape::Steps { .. } | Shape::Jump { .. } => 0,
        });
        reaches.fold(self.scalar_reach, u64::max)
    }

    /// The scalar `move` lines, the doubtful ones first.
    pub fn scalar_lines(&self) -> Vec<usize> {
        [&self.doubtful[..], &self.irregular].concat()
    }

    /// Whether any move or end line is scalar.
    pub fn has_scalar(&self) -> bool {
        self.visits_all() || !self.irregular.is_empty()
    }

    /// Whether even cells that a regular move wins must be looked at.
    pub fn visits_all(&self) -> bool {
        self.ends.is_none() || !self.doubtful.is_empty()
    }
}
