//! Rules in which some sizes are variables, and the table's bounds are expressions.

use crate::Error;
use crate::ir::{Expr, Program, Slot};
use crate::lower::{Context, Lowered, Scope};

/// Checked rules that read some sizes from slots.
#[derive(Clone, Debug)]
pub struct OpenRules {
    /// The statements that are run on positions.
    pub program: Program,
    /// Which positions there are.
    pub extent: OpenExtent,
    scope: Scope,
}

/// The positions of a table, in terms of its sizes.
#[derive(Clone, Debug)]
pub enum OpenExtent {
    /// The points of a box.
    Coordinates {
        /// In order.
        axes: Vec<OpenAxis>,
        /// The `where` lines.
        conditions: Vec<Expr>,
    },
    /// The bags within the bounds that are given.
    Bags {
        /// The most stones in all.
        total: Option<Expr>,
        /// The most piles.
        count: Option<Expr>,
        /// The most stones in a pile.
        size: Option<Expr>,
    },
}

/// An axis whose upper end may read sizes.
#[derive(Clone, Debug)]
pub struct OpenAxis {
    /// As the rules call it.
    pub name: String,
    /// The least coordinate.
    pub low: i64,
    /// The upper end.
    pub high: Expr,
    /// Whether that is a coordinate.
    pub inclusive: bool,
}

impl From<Lowered<OpenExtent>> for OpenRules {
    fn from(lowered: Lowered<OpenExtent>) -> OpenRules {
        OpenRules {
            program: lowered.program,
            extent: lowered.extent,
            scope: lowered.scope,
        }
    }
}

impl OpenRules {
    /// Whether an opening's number stands for the same position at every size.
    pub fn has_fixed_openings(&self) -> bool {
        let Some(opening) = &self.program.opening else {
            return true;
        };
        let is_read = |slot| (opening.position).has_term(&mut |term| *term == Expr::Variable(slot));
        !self.sizes().into_iter().any(|(_, slot)| is_read(slot))
    }

    /// The name and the slot of each size that is a variable.
    pub fn sizes(&self) -> Vec<(&str, Slot)> {
        self.scope.sizes().collect()
    }

    /// Checks a user's expression, as [`Formula`](crate::interpreter::Formula) does. Gives it with
    /// the slots of `variables`.
    pub fn expression(&self, text: &str, variables: &[&str]) -> Result<(Expr, Vec<Slot>), Error> {
        let mut scope = self.scope.clone();
        scope.context = match self.extent {
            OpenExtent::Coordinates { .. } => Context::Axes,
            OpenExtent::Bags { .. } => Context::Bag,
        };
        scope.formula(text, variables)
    }
}
