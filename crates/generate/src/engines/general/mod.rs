//! The engine for any game: it judges one position after another from the cells that it moves to.
//!
//! The planner's course is only a guess at an order, and no value rests on it. A cell holds 0 until
//! it is solved, so a move to such a cell is seen, and then:
//!
//! 1. If a thread on an earlier leg may still solve it, this one waits (`relay`).
//! 2. Otherwise it is solved out of turn (`search`).
//! 3. If that finds a cycle, the table is swept until nothing changes (`sweeps`).
//! 4. If that is slow, the open moves are stored and worked back from the ends (`retrograde`).

mod edge;
mod interpreted;
mod itinerary;
mod machine;
mod pass;
mod relay;
mod retrograde;
mod search;
mod solver;
mod sources;
mod sweeps;
mod worker;

pub(crate) use edge::{Edge, Expand, Status};
pub(crate) use solver::{Solver, Subject};

use pilebase::value::Valuation;
use pilebase_rules::Game;

use super::keys::{Cipher, Keys};
use super::{COMPILED_STEP, INTERPRETED_STEP, Solved, Strategy};
use crate::Error;
use crate::compiled::{self, Unsupported};
use crate::options::Options;
use crate::plan::general::{Course, GeneralPlan, Levels};
use crate::work::Site;
use interpreted::Interpreted;
use machine::Machine;
use pass::Task;

pub(super) struct General<'a> {
    game: &'a Game,
    plan: &'a GeneralPlan<'a>,
    options: Options,
    /// What the first pass uses.
    cipher: Cipher,
    machine: Result<Machine<'a>, Unsupported>,
}

impl<'a> General<'a> {
    pub fn new(game: &'a Game, plan: &'a GeneralPlan, options: &Options) -> General<'a> {
        let cipher = Cipher::narrowest(game.solved_valuation(), options.cells_at_stake(game));
        General {
            game,
            plan,
            options: *options,
            cipher,
            machine: Machine::new(game, plan, cipher, Task::Solve, options),
        }
    }

    fn order(&self) -> String {
        let order = match &self.plan.course {
            Course::Bags(course) => course.describe_order(),
            Course::Grid(course) => match course.levels {
                Levels::InOrder { .. } => course.frame.describe_order(),
                Levels::BySetBits { descending } => {
                    let axis = course.frame.name(course.frame.order[0].axis);
                    let direction = if descending { "down" } else { "up" };
                    format!("the set bits of {axis} {direction}")
                }
            },
        };
        if self.plan.is_ordered {
            return format!("{order}, as a sample of the moves suggests");
        }
        format!("none was found; {order}, with a search wherever a move leads further on")
    }
}

impl Strategy for General<'_> {
    fn explain(&self) -> Vec<String> {
        let mut lines = vec![
            "engine: general".into(),
            format!("order: {}", self.order()),
            format!("moves: {}", compiled::describe(&self.machine)),
        ];
        if let Valuation::Outcome = self.game.solved_valuation() {
            for (rule, trust) in self.game.lines().iter().zip(&self.plan.lines) {
                let name = &rule.name;
                let explain =
                    |why| format!("move {name}: at every cell, even after a win, because {why}");
                lines.extend(trust.misgiving().map(explain));
            }
        }
        if let threads @ 2.. = self.plan.threads {
            lines.push(format!("threads: {threads} solve side by side"));
        }
        lines.push(format!("not faster, because {}", self.plan.obstacle));
        lines
    }

    fn least_memory(&self) -> u64 {
        Keys::bytes(self.cipher, self.plan.course.cells())
    }

    fn nanoseconds(&self, steps: f64) -> f64 {
        let step = match self.machine {
            Ok(_) => COMPILED_STEP,
            Err(_) => INTERPRETED_STEP,
        };
        self.game.numbering().cells() as f64 * steps * step
    }

    fn solve<'a>(&'a self, site: Site<'a>) -> Result<Solved<'a>, Error> {
        let monitor = site.monitor;
        let solver = Solver {
            subject: Subject {
                rules: Some(self.game),
                plan: self.plan,
                misere: self.game.is_misere(),
                options: self.options,
                monitor,
            },
            moves: &mut Interpreted::new(self.game, monitor),
        };
        let table = solver.solve(
            self.cipher,
            self.machine.as_ref().ok(),
            self.game.valuation(),
        )?;
        Ok(table.into_solved())
    }
}
