//! `start` and `symmetry` lines, which make a table hold only some of the positions in its box.

use pilebase::position::{
    Classes, Coordinates, MAX_SYMMETRIES, Permutation, Symmetries, SymmetryFault, image,
};

use super::scope::{Context, Scope};
use crate::Error;
use crate::error::Span;
use crate::game::describe_point;
use crate::ir::{Datum, Expr, Field, LengthCheck, Program, Start, Symmetry};
use crate::syntax::ast::TargetNode;

const ONLY_REARRANGES: &str = "write it like `symmetry board = reversed(board)` or `symmetry [b, a]`; \
    it cannot change a value, as swapping the colours does, or depend on one";

/// A target of one position, with all that must be worked out before it.
struct WholeTarget {
    /// A list whose only item is the position.
    list: Expr,
    checks: Vec<LengthCheck>,
    /// The first axis that its changes do not name.
    unnamed: Option<usize>,
}

impl Scope {
    pub(super) fn start(
        &mut self,
        node: &TargetNode,
        fields: &[Field],
        axes: usize,
        span: Span,
    ) -> Result<Start, Error> {
        self.context = Context::Constant;
        let target = self.whole_target(node, axes)?;
        let position = self.position_from(&target, &vec![0; axes], span)?;
        if let Some(axis) = target.unnamed {
            let mut names = fields.iter().flat_map(Field::axis_names);
            let name = names
                .nth(axis)
                .map_or("a later axis".into(), |name| format!("`{name}`"));
            let help = "a start names every axis, as in `start board = 0, turn = 1`";
            return Err(Error::at(span, format!("this start leaves out {name}")).with_help(help));
        }
        Ok(Start { position, span })
    }

    /// The permutation is read from what the target does to numbers that tell the axes apart.
    /// Solving checks that it is a symmetry, so a target that passes for one does no harm.
    pub(super) fn symmetry(
        &mut self,
        node: &TargetNode,
        axes: usize,
        span: Span,
    ) -> Result<Symmetry, Error> {
        self.context = Context::Axes;
        let target = self.whole_target(node, axes)?;
        let refusal = || {
            Error::at(span, "this is not a rearrangement of the coordinates")
                .with_help(ONLY_REARRANGES)
        };

        let labels: Vec<i64> = (0..axes as i64).collect();
        let moved = self.position_from(&target, &labels, span)?;
        let is_permutation = labels.iter().all(|label| moved.contains(label));
        let permutation: Permutation = moved.iter().map(|&label| label as u8).collect();
        for relabel in [|n| 1000 - 7 * n, |n| n * n % 3, |_| 1] as [fn(i64) -> i64; 3] {
            let probe: Vec<i64> = labels.iter().copied().map(relabel).collect();
            let moved = self
                .position_from(&target, &probe, span)
                .map_err(|_| refusal())?;
            if !is_permutation || !image(&permutation, &probe).eq(moved) {
                return Err(refusal());
            }
        }
        Ok(Symmetry { permutation, span })
    }

    fn whole_target(&mut self, node: &TargetNode, axes: usize) -> Result<WholeTarget, Error> {
        Ok(match node {
            TargetNode::Positions(node) => WholeTarget {
                list: Expr::List(vec![self.position(node, axes)?]),
                checks: Vec::new(),
                unnamed: None,
            },
            TargetNode::Changes(nodes) => {
                let changes = self.changes(nodes, axes)?;
                WholeTarget {
                    unnamed: changes.coordinates.iter().position(Option::is_none),
                    list: Expr::Comprehension(changes.position().into(), changes.clauses),
                    checks: changes.checks,
                }
            }
        })
    }

    fn position_from(
        &mut self,
        target: &WholeTarget,
        old: &[i64],
        span: Span,
    ) -> Result<Vec<i64>, Error> {
        let list = self.evaluate_at(&target.list, old, &target.checks, span)?;
        let coordinates = list.items().iter().flat_map(Datum::items);
        let position: Vec<i64> = coordinates.map(Datum::number).collect();
        if position.len() != old.len() {
            let (found, axes) = (position.len(), old.len());
            let message = format!(
                "this position has {found} coordinate(s), and the game has {axes} axis(es)"
            );
            return Err(
                Error::at(span, message).with_help("list every coordinate, arrays row by row")
            );
        }
        Ok(position)
    }
}

/// The classes of a game that has such lines. `state` is the line to blame for too wide a box.
pub(super) fn classes(
    coordinates: Coordinates,
    program: &Program,
    state: Span,
) -> Result<Classes, Error> {
    let symmetries = group(&coordinates, &program.symmetries)?;
    for start in &program.starts {
        check_inside(&coordinates, start)?;
    }
    for symmetry in &program.symmetries {
        check_closed(program, symmetry)?;
    }
    let bits: f64 = (coordinates.axes().iter())
        .map(|axis| (axis.wide_size() as f64).log2())
        .sum();
    Classes::new(coordinates, symmetries).map_err(|_| {
        let bits = bits.ceil().max(129.0);
        let message = format!("the axes take {bits} bits in all, and a position's key holds 128");
        Error::at(state, message).with_help("use a smaller board, or fewer values for each cell")
    })
}

fn group(coordinates: &Coordinates, lines: &[Symmetry]) -> Result<Symmetries, Error> {
    let mut symmetries = Symmetries::none(coordinates.axes());
    for Symmetry { permutation, span } in lines {
        let added = symmetries.add(permutation.clone(), coordinates.axes());
        added.map_err(|fault| match fault {
            SymmetryFault::Malformed => {
                Error::at(*span, "this symmetry exchanges axes whose ranges differ")
                    .with_help("give them one range, or drop the line")
            }
            SymmetryFault::TooMany => {
                let message =
                    format!("with this line there are more than {MAX_SYMMETRIES} symmetries");
                Error::at(*span, message)
                    .with_help("drop it; for piles in no order, use `piles` and `play`")
            }
        })?;
    }
    Ok(symmetries)
}

fn check_inside(coordinates: &Coordinates, start: &Start) -> Result<(), Error> {
    let reason = match coordinates.check(&start.position) {
        Ok(()) => return Ok(()),
        Err(pilebase::Error::Outside {
            name,
            value,
            low,
            high,
            ..
        }) => {
            format!("`{}` is {value}, and runs from {low} to {high}", &*name)
        }
        Err(_) => "a `where` line leaves it out".into(),
    };
    let message = format!("this start is outside the axes: {reason}");
    Err(Error::at(start.span, message).with_help("change the start, or widen the table"))
}

/// The image of each start must be a start.
fn check_closed(program: &Program, symmetry: &Symmetry) -> Result<(), Error> {
    let starts: std::collections::HashSet<&[i64]> =
        program.starts.iter().map(|own| &own.position[..]).collect();
    for start in &program.starts {
        let moved: Vec<i64> = image(&symmetry.permutation, &start.position).collect();
        if !starts.contains(&moved[..]) {
            let [start, moved] =
                [&start.position, &moved].map(|own| describe_point(&program.fields, own));
            let message =
                format!("this symmetry takes the start {start} to {moved}, which is no start");
            let help = "add a `start` line for that position, or drop the symmetry";
            return Err(Error::at(symmetry.span, message).with_help(help));
        }
    }
    Ok(())
}
