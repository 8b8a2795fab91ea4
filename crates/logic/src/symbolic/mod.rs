//! Runs an expression on unknown coordinates, branching wherever the rules do.
//!
//! Each result is a path and a linear value, so that two spellings of one move end up alike.
//!
//! For a new function of the language, state its range, its facts and when it can fail: in
//! `atoms.rs` for a function of numbers, `loops.rs` for a sequence, and `folds.rs` for a function
//! over a list. Add it to the tests in `atoms.rs` and `tests/cases.rs`, which check those against
//! the interpreter.

mod arithmetic;
mod atoms;
mod conditions;
mod folds;
mod lists;
mod loops;
mod values;

use pilebase_rules::ir::Expr;
use pilebase_rules::linear::Linear;

use crate::{Budget, Doubt, Interval, Path, Unreadable};

/// The most paths through one expression, and the most variables on one.
const MAX_PATHS: usize = 600;
const MAX_VARIABLES: usize = 48;

/// Every path through an expression, with the value that it has there.
pub(crate) type Paths<T> = Result<Vec<(Path, T)>, Unreadable>;

/// Changes the value on each path.
pub(crate) fn map_values<A, B>(paths: Vec<(Path, A)>, change: impl Fn(A) -> B) -> Vec<(Path, B)> {
    let changed = paths.into_iter().map(|(path, value)| (path, change(value)));
    changed.collect()
}

/// One attempt at one line of the rules.
pub(crate) struct Executor<'a> {
    budget: &'a Budget,
    /// Steps left, which bounds the time spent outside the prover.
    fuel: usize,
    /// Constant loops of up to this many items are unrolled.
    unroll: usize,
    /// The errors that could not be ruled out so far, each once.
    doubts: Vec<Doubt>,
    /// Whether a target was not proved to be inside the table.
    pub may_leave: bool,
    /// The sizes of the piles, if the position is a bag.
    pub piles: Option<Interval>,
}

impl<'a> Executor<'a> {
    pub fn new(budget: &'a Budget, fuel: usize, unroll: usize) -> Executor<'a> {
        Executor {
            budget,
            fuel,
            unroll,
            doubts: Vec::new(),
            may_leave: false,
            piles: None,
        }
    }

    pub fn budget(&self) -> &'a Budget {
        self.budget
    }

    pub fn fuel(&self) -> usize {
        self.fuel
    }

    pub fn doubts(&self) -> impl Iterator<Item = Doubt> {
        self.doubts.iter().copied()
    }

    /// Notes a doubt unless its error is ruled out.
    pub fn require(&mut self, is_ruled_out: bool, doubt: Doubt) {
        if !is_ruled_out && !self.doubts.contains(&doubt) {
            self.doubts.push(doubt);
        }
    }

    fn burn(&mut self, steps: usize) -> Result<(), Unreadable> {
        self.fuel = self.fuel.checked_sub(steps).ok_or(Unreadable::OutOfFuel)?;
        Ok(())
    }

    /// Continues every path with `next`, and gathers the results. Each path takes a step.
    pub fn then<A, B>(
        &mut self,
        paths: Vec<(Path, A)>,
        mut next: impl FnMut(&mut Self, Path, A) -> Result<Vec<B>, Unreadable>,
    ) -> Result<Vec<B>, Unreadable> {
        let mut all = Vec::new();
        for (path, value) in paths {
            if all.len() > MAX_PATHS {
                return Err(Unreadable::TooManyPaths);
            }
            if path.variables().len() > MAX_VARIABLES {
                return Err(Unreadable::TooManyVariables);
            }
            self.burn(1)?;
            all.extend(next(self, path, value)?);
        }
        Ok(all)
    }

    /// Runs two expressions, then `next` on their values.
    fn both<B>(
        &mut self,
        a: &Expr,
        b: &Expr,
        path: Path,
        mut next: impl FnMut(&mut Self, Path, Linear, Linear) -> Paths<B>,
    ) -> Paths<B> {
        let firsts = self.number(a, path)?;
        self.then(firsts, |this, path, a| {
            let seconds = this.number(b, path)?;
            this.then(seconds, |this, path, b| next(this, path, a.clone(), b))
        })
    }
}
