//! Running whole lines of the rules on unknown coordinates.

use pilebase::position::Coordinates;
use pilebase_rules::ir::{End, Expr, Part, Rule};
use pilebase_rules::linear::Linear;

use super::Premise;
use crate::symbolic::{Executor, Paths, map_values};
use crate::{Case, Construct, Goal, Path, Unreadable};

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
            for coordinate in coordinates_of(part)? {
                targets = append(executor, targets, coordinate)?;
            }
        }
        executor.then(targets, |executor, path, target| {
            self.land(executor, path, &target)
        })
    }
}

fn coordinates_of(part: &Part) -> Result<&[Expr], Construct> {
    if !part.clauses.is_empty() {
        return Err(Construct::ComputedSum);
    }
    match &part.position {
        Expr::List(coordinates) => Ok(coordinates),
        _ => Err(Construct::ComputedTarget),
    }
}

/// Adds one more coordinate to each target.
fn append(
    executor: &mut Executor,
    targets: Vec<(Path, Vec<Linear>)>,
    coordinate: &Expr,
) -> Paths<Vec<Linear>> {
    executor.then(targets, |executor, path, before| {
        let values = executor.number(coordinate, path)?;
        Ok(map_values(values, |last| [&before[..], &[last]].concat()))
    })
}
