//! The normal form of the rules: each move as cases with linear guards and linear targets.

use pilebase::Outcome;
use pilebase::position::Grid;
use pilebase_rules::Game;
use pilebase_rules::ir::{Expr, Rule};

use super::linear::{Linear, Var};
use super::path::{Kind, Path, Symbol};
use super::prover;
use super::symbolic::{Doubt, Executor, Paths};

/// Steps of symbolic execution for one game, and the share of one attempt at one move.
const FUEL: usize = 60_000;
const MOVE_FUEL: usize = 10_000;

#[derive(Clone, Debug)]
pub(crate) enum Goal {
    /// The coordinates of each part, all inside the table.
    Parts(Vec<Vec<Linear>>),
    /// The end line with this number decides.
    Ended(usize, Outcome),
}

/// Where the guards of `path` hold, a move leads to `goal`; or, for an end line, the game is over.
#[derive(Clone, Debug)]
pub(crate) struct Case {
    pub path: Path,
    pub goal: Goal,
    /// What it takes for the target to be in the table. The guards imply it.
    pub inside: Vec<Linear>,
}

impl Case {
    pub fn parts(&self) -> &[Vec<Linear>] {
        if let Goal::Parts(parts) = &self.goal {
            parts
        } else {
            &[]
        }
    }

    /// As [`Path::substitute`].
    pub fn substitute(mut self, var: Var, value: &Linear, bounds: (i128, i128)) -> Option<Case> {
        self.path.substitute(var, value, bounds)?;
        let parts: &mut [_] = if let Goal::Parts(parts) = &mut self.goal {
            parts
        } else {
            &mut []
        };
        for of in parts.iter_mut().flatten().chain(&mut self.inside) {
            *of = of.substitute(var, value)?.tame()?;
        }
        Some(self)
    }

    /// With the loop variable `k` changed so that it equals `value`, if that has `k` once or minus once.
    pub fn count_by(&self, k: Var, value: &Linear) -> Option<Case> {
        let (sign, rest) = (value.coefficient(k), value.without(k));
        if sign.abs() != 1 || self.path.depends(&rest, &|var| var == k) {
            return None;
        }
        self.clone().substitute(
            k,
            &Linear::var(k).combine(sign, &rest, -sign)?,
            self.path.value_range(value),
        )
    }
}

/// The cases of one `move` line, or of all the end lines.
#[derive(Clone, Debug)]
pub(crate) struct Reading {
    /// `None` if the rules are too intricate to follow.
    pub cases: Option<Vec<Case>>,
    pub doubt: Option<Doubt>,
}

impl Reading {
    /// The cases, if no error is possible.
    pub fn safe(&self) -> Option<&[Case]> {
        self.cases.as_deref().filter(|_| self.doubt.is_none())
    }
}

#[derive(Debug)]
pub(crate) struct Analysis {
    pub ends: Reading,
    pub moves: Vec<Reading>,
}

/// What an analysis takes for granted.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Premise {
    /// That the game is not over, for moves that could fail without that. It adds guards.
    WhereNeeded,
    /// That the game is not over.
    Always,
    /// As `WhereNeeded`, and that the axes have no upper bounds.
    Unbounded,
}

pub(crate) fn analyse(game: &Game, grid: &Grid, premise: Premise) -> Analysis {
    prover::allow_for(grid.cells());
    let mut reader = Reader {
        game,
        grid,
        premise,
        fuel: FUEL,
    };
    let root = reader.root();
    let mut open = Vec::new();
    let ends = reader.attempt(|reader, executor| {
        let mut cases = Vec::new();
        open.clear();
        for (path, line) in reader.endings(executor, root.clone()?)? {
            match line {
                Some(line) => cases.push(Case {
                    path,
                    goal: reader.ended(line),
                    inside: Vec::new(),
                }),
                None => open.push(path),
            }
        }
        Some(cases)
    });
    let read = |rule: &Rule| {
        let mut from = |starts: &[Path]| {
            reader.attempt(|reader, executor| reader.cases(executor, rule, starts))
        };
        let Some(root) = &root else {
            return Reading {
                cases: None,
                doubt: None,
            };
        };
        let plain = from(std::slice::from_ref(root));
        let has_ends = ends.cases.as_ref().is_some_and(|cases| !cases.is_empty());
        if has_ends && (premise == Premise::Always || plain.safe().is_none()) {
            return Some(from(&open))
                .filter(|reading| reading.cases.is_some())
                .unwrap_or(plain);
        }
        plain
    };
    Analysis {
        moves: game.program().moves.iter().map(read).collect(),
        ends,
    }
}

struct Reader<'a> {
    game: &'a Game,
    grid: &'a Grid,
    premise: Premise,
    fuel: usize,
}

impl Reader<'_> {
    /// Reads with short loops unrolled, and if that makes too many paths, without.
    fn attempt(
        &mut self,
        mut read: impl FnMut(&Self, &mut Executor) -> Option<Vec<Case>>,
    ) -> Reading {
        // A move that splits has a loop of its own, so its other loops must all be unrolled.
        for unroll in [if self.game.has_sums() { 300 } else { 16 }, 0] {
            let fuel = self.fuel.min(MOVE_FUEL);
            let mut executor = Executor {
                doubt: None,
                unroll,
                fuel,
            };
            let cases = read(self, &mut executor);
            self.fuel -= fuel - executor.fuel;
            if cases.is_some() {
                let tolerated = (self.premise == Premise::Unbounded).then_some(Doubt::Overflow);
                return Reading {
                    cases,
                    doubt: executor.doubt.filter(|&doubt| Some(doubt) > tolerated),
                };
            }
        }
        Reading {
            cases: None,
            doubt: None,
        }
    }

    /// Any position in the table.
    fn root(&self) -> Option<Path> {
        let mut path = Path::default();
        let high = |high: i64| {
            if self.premise == Premise::Unbounded {
                i64::MAX
            } else {
                high
            }
        };
        let position: Vec<Linear> = self
            .grid
            .axes()
            .iter()
            .map(|axis| path.add(Kind::Axis, axis.low().into(), high(axis.high()).into()))
            .collect();
        path.domain.extend(self.terms(&position)?);
        path.slots
            .extend(position.into_iter().map(Symbol::Number).enumerate());
        Some(path)
    }

    /// The `where` terms of a position.
    fn terms(&self, position: &[Linear]) -> Option<Vec<Linear>> {
        let term = |term: &pilebase::position::Constraint| {
            let mut weighted = position.iter().zip(&term.coefficients);
            weighted
                .try_fold(Linear::constant(term.bound), |room, (x, &c)| {
                    room.combine(1, x, -i128::from(c))
                })?
                .tame()
        };
        self.grid.constraints().iter().map(term).collect()
    }

    fn ended(&self, line: usize) -> Goal {
        Goal::Ended(line, self.game.program().ends[line].outcome)
    }

    /// Which end line, if any, is the first to hold.
    fn endings(&self, executor: &mut Executor, path: Path) -> Paths<Option<usize>> {
        self.game.program().ends.iter().enumerate().try_fold(
            vec![(path, None)],
            |paths, (line, end)| {
                executor.then(paths, |executor, path, earlier| match earlier {
                    Some(_) => Some(vec![(path, earlier)]),
                    None => Some(
                        executor
                            .condition(&end.condition, path)?
                            .into_iter()
                            .map(|(path, holds)| (path, holds.then_some(line)))
                            .collect(),
                    ),
                })
            },
        )
    }

    fn cases(&self, executor: &mut Executor, rule: &Rule, starts: &[Path]) -> Option<Vec<Case>> {
        let starts = starts.iter().map(|path| (path.clone(), ())).collect();
        let bound = executor.then(starts, |executor, path, ()| {
            executor.clauses(&rule.clauses, path)
        })?;
        let mut targets: Vec<(Path, Vec<Linear>)> = bound
            .into_iter()
            .map(|(path, ())| (path, Vec::new()))
            .collect();
        for part in &rule.parts {
            let (Expr::List(coordinates), []) = (&part.position, &part.clauses[..]) else {
                return None;
            };
            for coordinate in coordinates {
                targets = executor.then(targets, |executor, path, before| {
                    Some(
                        executor
                            .number(coordinate, path)?
                            .into_iter()
                            .map(|(path, x)| (path, [&before[..], &[x]].concat()))
                            .collect(),
                    )
                })?;
            }
        }
        let landed = executor.then(targets, |executor, path, target| {
            self.land(executor, path, &target)
        })?;
        Some(
            landed
                .into_iter()
                .map(|(path, (goal, inside))| Case { path, goal, inside })
                .collect(),
        )
    }

    /// The three rules of the table's edge.
    fn land(
        &self,
        executor: &mut Executor,
        path: Path,
        target: &[Linear],
    ) -> Paths<(Goal, Vec<Linear>)> {
        let axes = self.grid.axes();
        let along = || target.iter().zip(axes.iter().cycle());
        let lower: Vec<Linear> = along()
            .map(|(x, axis)| x.clone() - axis.low().into())
            .collect();
        let mut upper: Vec<Linear> = along()
            .filter(|_| self.premise != Premise::Unbounded)
            .map(|(x, axis)| -x + axis.high().into())
            .collect();
        for part in target.chunks(axes.len()) {
            upper.extend(self.terms(part)?);
        }
        let mut landed = Vec::new();
        let mut inside = lower.iter().cloned().try_fold(path, Path::assume);
        for bound in &upper {
            let Some(path) = inside else { break };
            let Some(mut outside) = path.clone().assume(bound.complement()) else {
                inside = Some(path);
                continue;
            };
            inside = path.assume(bound.clone());
            executor.require(target.len() == axes.len(), Doubt::Outside);
            outside.slots.extend(
                target
                    .iter()
                    .take(axes.len())
                    .cloned()
                    .map(Symbol::Number)
                    .enumerate(),
            );
            for (path, line) in self.endings(executor, outside)? {
                executor.require(line.is_some(), Doubt::Outside);
                landed.extend(line.map(|line| (path, (self.ended(line), Vec::new()))));
            }
        }
        let parts = target.chunks(axes.len()).map(<[Linear]>::to_vec).collect();
        landed.extend(inside.map(|path| (path, (Goal::Parts(parts), [lower, upper].concat()))));
        Some(landed)
    }
}
