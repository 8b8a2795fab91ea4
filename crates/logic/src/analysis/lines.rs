//! Running whole lines of the rules on unknown coordinates.

use pilebase::position::Coordinates;
use pilebase_rules::ir::{Clause, End, Expr, Rule};
use pilebase_rules::linear::Linear;

use super::Premise;
use crate::symbolic::{Executor, Paths, map_values};
use crate::{Case, Construct, Goal, Path, Unreadable};

/// The longest list whose items are followed one by one into the parts of a sum.
const MAX_PARTS: usize = 8;

/// Turns the lines of one game into cases.
#[derive(Clone, Copy)]
pub(super) struct Translator<'a> {
    pub ends: &'a [End],
    pub coordinates: &'a Coordinates,
    pub premise: Premise,
}

/// How the end lines divide some positions.
pub(super) struct EndCases {
    /// Where one of them holds.
    pub cases: Vec<Case>,
    /// Where none does.
    pub in_play: Vec<Path>,
}

impl Translator<'_> {
    /// Finds which end line, if any, is the first to hold of what the axes' names stand for.
    pub fn end_cases(self, executor: &mut Executor, start: Path) -> Result<EndCases, Unreadable> {
        let mut paths: Vec<(Path, Option<Goal>)> = vec![(start, None)];
        for (line, end) in self.ends.iter().enumerate() {
            let outcome = end.outcome;
            paths = executor.then(paths, |executor, path, decided| {
                if decided.is_some() {
                    return Ok(vec![(path, decided)]);
                }
                let tested = executor.condition(&end.condition, path)?;
                Ok(map_values(tested, |holds| {
                    holds.then_some(Goal::Ended { line, outcome })
                }))
            })?;
        }

        let mut cases = Vec::new();
        let mut in_play = Vec::new();
        for (path, decided) in paths {
            match decided {
                Some(goal) => cases.push(Case {
                    path,
                    goal,
                    inside: Vec::new(),
                }),
                None => in_play.push(path),
            }
        }
        Ok(EndCases { cases, in_play })
    }

    /// The cases of a move from the positions that take one of the paths `starts`.
    pub fn move_cases(
        self,
        executor: &mut Executor,
        rule: &Rule,
        starts: &[Path],
    ) -> Result<Vec<Case>, Unreadable> {
        let starts = starts.iter().map(|path| (path.clone(), ())).collect();
        let legal = executor.then(starts, |executor, path, ()| {
            executor.clauses(&rule.clauses, path)
        })?;
        let mut targets = map_values(legal, |()| Vec::new());
        for part in &rule.parts {
            targets = match &part.position {
                Expr::List(coordinates) => {
                    append_parts(executor, targets, &part.clauses, coordinates)?
                }
                position if part.clauses.is_empty() => {
                    self.append_computed(executor, targets, position)?
                }
                _ => return Err(Construct::ComputedTarget.into()),
            };
        }
        executor.then(targets, |executor, path, target| {
            self.land(executor, path, &target)
        })
    }

    fn append_computed(
        self,
        executor: &mut Executor,
        targets: Targets,
        position: &Expr,
    ) -> Paths<Vec<Linear>> {
        executor.then(targets, |executor, path, before| {
            let parts = executor.computed_target(position, self.coordinates.axes().len(), path)?;
            Ok(map_values(parts, |part| [&before[..], &part].concat()))
        })
    }
}

/// The coordinates of a target's parts so far, end to end, on each path.
type Targets = Vec<(Path, Vec<Linear>)>;

/// Adds a part for each way of satisfying the clauses, whose loops must be over written lists.
pub(super) fn append_parts(
    executor: &mut Executor,
    mut targets: Targets,
    clauses: &[Clause],
    coordinates: &[Expr],
) -> Paths<Vec<Linear>> {
    let [clause, rest @ ..] = clauses else {
        for coordinate in coordinates {
            targets = append(executor, targets, coordinate)?;
        }
        return Ok(targets);
    };
    let (slot, items) = match clause {
        Clause::If(condition) => {
            return append_parts_if(executor, targets, condition, rest, coordinates);
        }
        Clause::Let(slot, value) => (*slot, vec![value.clone()]),
        Clause::For(slot, Expr::List(items)) if items.len() <= MAX_PARTS => (*slot, items.clone()),
        Clause::For(slot, Expr::Constant(list)) if list.items().len() <= MAX_PARTS => (
            *slot,
            list.items().iter().cloned().map(Expr::Constant).collect(),
        ),
        Clause::For(..) => return Err(Construct::ComputedSum.into()),
    };
    for item in items {
        let binding = [Clause::Let(slot, item)];
        let bound = executor.then(targets, |executor, path, before| {
            Ok(map_values(executor.clauses(&binding, path)?, |()| {
                before.clone()
            }))
        })?;
        targets = append_parts(executor, bound, rest, coordinates)?;
    }
    Ok(targets)
}

fn append_parts_if(
    executor: &mut Executor,
    targets: Targets,
    condition: &Expr,
    rest: &[Clause],
    coordinates: &[Expr],
) -> Paths<Vec<Linear>> {
    executor.then(targets, |executor, path, before| {
        let branches = executor.condition(condition, path)?;
        executor.then(branches, |executor, path, holds| {
            let unchanged = vec![(path, before.clone())];
            if holds {
                append_parts(executor, unchanged, rest, coordinates)
            } else {
                Ok(unchanged)
            }
        })
    })
}

/// Adds one more coordinate to each target.
fn append(executor: &mut Executor, targets: Targets, coordinate: &Expr) -> Paths<Vec<Linear>> {
    executor.then(targets, |executor, path, before| {
        let values = executor.number(coordinate, path)?;
        Ok(map_values(values, |last| [&before[..], &[last]].concat()))
    })
}
