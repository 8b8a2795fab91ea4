//! The edge of the table, tested on unknown coordinates.

use std::mem::discriminant;

use pilebase::position::{Limit, Side};
use pilebase_rules::linear::{Linear, TooLarge};

use super::Premise;
use super::lines::Translator;
use crate::symbolic::Executor;
use crate::{Case, Doubt, Goal, Interval, Path, Role, Unreadable};

/// The room that a position leaves before a limit, which is at least 0 exactly where it keeps it.
pub fn room(limit: Limit, position: &[Linear]) -> Result<Linear, TooLarge> {
    match limit {
        Limit::Low { axis, low } => Ok(position[axis].clone() - low.into()),
        Limit::High { axis, high } => Ok(-&position[axis] + high.into()),
        Limit::Where(term) => Linear::from_constraint(term)
            .substitute_all(position)?
            .tame(),
    }
}

/// One limit, as it applies to one part of a target.
struct Crossing {
    room: Linear,
    /// Where the target lies if there is no room.
    side_past: Side,
}

impl Translator<'_> {
    /// The limits of the table that the premise keeps.
    fn limits(&self) -> impl Iterator<Item = Limit<'_>> {
        self.coordinates.limits().filter(|limit| match limit {
            Limit::High { .. } => self.premise != Premise::Unbounded,
            Limit::Low { .. } | Limit::Where(_) => true,
        })
    }

    /// The path that every position in the table takes.
    pub(super) fn any_position(self) -> Result<Path, Unreadable> {
        let axes = self.coordinates.axes().len();
        let position: Vec<Linear> = (0..axes).map(Linear::var).collect();
        let mut bounds = vec![Interval::I64; axes];
        let mut terms = Vec::new();
        for limit in self.limits() {
            match limit {
                Limit::Low { axis, low } => bounds[axis].low = low.into(),
                Limit::High { axis, high } => bounds[axis].high = high.into(),
                Limit::Where(_) => terms.push(room(limit, &position)?),
            }
        }

        let mut path = Path::default();
        for own in bounds {
            path.add_variable(Role::Axis, own);
        }
        for term in terms {
            path.add_to_domain(term);
        }
        path.bind_axes(&position);
        Ok(path)
    }

    /// The cases of a move to `target`, which has the coordinates of each part end to end.
    pub(super) fn land(
        self,
        executor: &mut Executor,
        mut path: Path,
        target: &[Linear],
    ) -> Result<Vec<Case>, Unreadable> {
        let budget = executor.budget();
        let axes = self.coordinates.axes().len();
        let parts: Vec<Vec<Linear>> = target.chunks(axes).map(<[Linear]>::to_vec).collect();
        let crossings = self.crossings(&parts)?;

        let mut cases = Vec::new();
        for Crossing { room, side_past } in &crossings {
            let outside = match side_past {
                // There is no move, so there is no case.
                Side::Below => {
                    executor.may_leave = executor.may_leave || !path.implies(room, budget);
                    None
                }
                Side::Beyond => match path.clone().assume(room.complement(), budget) {
                    Some(outside) => Some(outside),
                    None => continue,
                },
                Side::Inside => continue,
            };
            let inside = path.assume(room.clone(), budget);
            if let Some(outside) = outside {
                executor.may_leave = true;
                cases.extend(self.land_beyond(executor, outside, &parts)?);
            }
            match inside {
                Some(inside) => path = inside,
                None => return Ok(cases),
            }
        }
        cases.push(Case {
            path,
            goal: Goal::Parts(parts),
            inside: crossings.into_iter().map(|own| own.room).collect(),
        });
        Ok(cases)
    }

    /// Every limit on every part, in the order in which to test them.
    ///
    /// Each kind of limit is tested on all the parts before the next kind is, because a sum with
    /// any part below the table is no move, wherever its other parts lie.
    fn crossings(self, parts: &[Vec<Linear>]) -> Result<Vec<Crossing>, TooLarge> {
        let limits: Vec<Limit> = self.limits().collect();
        let mut crossings = Vec::new();
        for kind in limits.chunk_by(|a, b| discriminant(a) == discriminant(b)) {
            for part in parts {
                for &limit in kind {
                    crossings.push(Crossing {
                        room: room(limit, part)?,
                        side_past: limit.side_past(),
                    });
                }
            }
        }
        Ok(crossings)
    }

    /// The cases of a target past the table, where an end line must decide.
    fn land_beyond(
        self,
        executor: &mut Executor,
        mut path: Path,
        parts: &[Vec<Linear>],
    ) -> Result<Vec<Case>, Unreadable> {
        // A case cannot say that one part of a sum has ended and the others play on.
        executor.require(parts.len() == 1, Doubt::Outside);
        path.bind_axes(&parts[0]);
        let ends = self.end_cases(executor, path)?;
        executor.require(ends.in_play.is_empty(), Doubt::Outside);
        Ok(ends.cases)
    }
}
