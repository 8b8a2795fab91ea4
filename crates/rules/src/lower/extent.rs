//! Gathering the `state`, `where` and `piles` lines: as a table's numbering, or as expressions.

use pilebase::Axis;
use pilebase::position::{BagRanks, Constraint, Coordinates, Numbering};

use super::classes::classes;
use super::positions;
use super::scope::{Context, Scope};
use crate::Error;
use crate::error::Span;
use crate::family::{OpenAxis, OpenExtent};
use crate::ir::Program;
use crate::syntax::ast::{Identifier, Node};

type Added = Result<(), Error>;

/// What those lines have said so far. Each method takes the span of its line.
pub(super) trait Extent: Default {
    type Finished;

    /// How many axes there are.
    fn axes(&self) -> usize;
    fn add_axes(&mut self, _: &mut Scope, names: &[String], range: &Node, _: Span) -> Added;
    /// `axes` is how many there will be.
    fn add_where(&mut self, _: &mut Scope, condition: &Node, axes: usize, _: Span) -> Added;
    fn set_bags(&mut self, _: &mut Scope, bounds: &[(Identifier, Node)], _: Span) -> Added;
    fn finish(self, _: &Program) -> Result<Self::Finished, Error>;
}

#[derive(Default)]
pub(super) struct TableExtent {
    axes: Vec<Axis>,
    constraints: Vec<Constraint>,
    bags: Option<BagRanks>,
    /// The line to blame if the axes are too large.
    last_state: Span,
    /// The line to blame if the constraints are too many or too large.
    last_where: Span,
}

impl Extent for TableExtent {
    type Finished = Numbering;

    fn axes(&self) -> usize {
        self.axes.len()
    }

    fn add_axes(&mut self, scope: &mut Scope, names: &[String], range: &Node, span: Span) -> Added {
        let (low, high) = scope.bounds(range)?;
        let axes = names.iter().map(|name| Axis::new(name, low, high));
        self.axes.extend(axes);
        self.last_state = span;
        Ok(())
    }

    fn add_where(&mut self, scope: &mut Scope, condition: &Node, axes: usize, span: Span) -> Added {
        self.constraints.extend(scope.constraints(condition, axes)?);
        self.last_where = span;
        Ok(())
    }

    fn set_bags(&mut self, scope: &mut Scope, bounds: &[(Identifier, Node)], span: Span) -> Added {
        self.bags = Some(scope.bags(bounds, span)?);
        Ok(())
    }

    fn finish(self, program: &Program) -> Result<Numbering, Error> {
        if let Some(bags) = self.bags {
            return Ok(Numbering::Ranks(bags));
        }
        let last_line = if self.constraints.is_empty() {
            self.last_state
        } else {
            self.last_where
        };
        let coordinates = Coordinates::new(self.axes, self.constraints)
            .map_err(|fault| positions::bad_coordinates(fault, last_line))?;
        if program.has_classes() {
            return classes(coordinates, program, self.last_state).map(Numbering::Classes);
        }
        positions::grid(coordinates, program.has_arrays(), self.last_state).map(Numbering::Grid)
    }
}

impl Default for OpenExtent {
    fn default() -> OpenExtent {
        OpenExtent::Coordinates {
            axes: Vec::new(),
            conditions: Vec::new(),
        }
    }
}

// The outline has made sure that a game with a `piles` line has neither of the other two.
impl Extent for OpenExtent {
    type Finished = OpenExtent;

    fn axes(&self) -> usize {
        match self {
            OpenExtent::Coordinates { axes, .. } => axes.len(),
            OpenExtent::Bags { .. } => 0,
        }
    }

    fn add_axes(&mut self, scope: &mut Scope, names: &[String], range: &Node, _: Span) -> Added {
        let (low, high, inclusive) = scope.ends_of_axis(range)?;
        if let OpenExtent::Coordinates { axes, .. } = self {
            axes.extend(names.iter().map(|name| OpenAxis {
                name: name.clone(),
                low,
                high: high.clone(),
                inclusive,
            }));
        }
        Ok(())
    }

    fn add_where(&mut self, scope: &mut Scope, condition: &Node, _: usize, _: Span) -> Added {
        scope.context = Context::Axes;
        if let OpenExtent::Coordinates { conditions, .. } = self {
            conditions.push(scope.number(condition)?);
        }
        Ok(())
    }

    fn set_bags(&mut self, scope: &mut Scope, bounds: &[(Identifier, Node)], span: Span) -> Added {
        scope.context = Context::Constant;
        let [total, count, size] = scope.bag_limits(bounds, Scope::number)?;
        if let Some(count) = &count {
            scope.refuse_sizes(count, span)?;
        }
        *self = OpenExtent::Bags { total, count, size };
        Ok(())
    }

    fn finish(self, _: &Program) -> Result<OpenExtent, Error> {
        Ok(self)
    }
}
