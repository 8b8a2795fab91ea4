//! That each value follows from those of the moves.
//!
//! In a table without cycles only the true values do, by induction along the order of play. A
//! position wins exactly if it has a move to a loss. Its Grundy value is `g` exactly if it has a
//! move to every smaller value, and none to `g`.

use pilebase::Outcome;
use pilebase_automata::{Automaton, Exhausted};
use pilebase_rules::linear::{Linear, Var};

use super::Model;
use crate::logic::{Formula, Solver};
use crate::values::Values;

struct Check<'a> {
    model: &'a Model,
    values: &'a Values,
    solver: &'a mut Solver,
    /// The positions where the game goes on, with those sizes that the moves read.
    in_play: Automaton,
    tracks: Vec<Var>,
}

impl Model {
    /// Whether these are the values of every table, given that no move fails and that play ends.
    pub fn has_values(&self, values: &Values, solver: &mut Solver) -> Result<bool, Exhausted> {
        let mut kept = self.tracks();
        kept.extend(self.sizes_in_play());
        let in_play = self
            .domain
            .clone()
            .shadow_on(&kept)
            .and(&!self.ending.at_all());
        let mut check = Check {
            model: self,
            values,
            in_play: solver.solve_on(&in_play, &self.tracks())?,
            solver,
            tracks: self.tracks(),
        };
        Ok(check.covers_tables()? && check.agrees_with_ends()? && check.agrees_with_moves()?)
    }

    /// The variables of the sizes that the moves read.
    pub fn sizes_in_play(&self) -> Vec<Var> {
        let is_read = |&var: &Var| {
            self.steps.iter().any(|step| {
                let mut endings = step.value.iter().map(|landing| landing.ending.at_all());
                step.guard.reads(var) || endings.any(|ending| ending.reads(var))
            })
        };
        self.sizes
            .iter()
            .map(|size| size.var)
            .filter(is_read)
            .collect()
    }
}

impl Check<'_> {
    /// Whether exactly the positions that some table holds have a value.
    fn covers_tables(&mut self) -> Result<bool, Exhausted> {
        let value = self.model.value_var();
        let has_value = self
            .values
            .relation(&self.tracks, value)
            .shadow_on(&self.tracks);
        let valued = self.solver.solve(&has_value)?;
        let held = self.solver.solve(&self.model.reach())?;
        Ok(valued
            .join(&held, |a, b| a ^ b, &self.solver.budget)?
            .is_empty())
    }

    fn agrees_with_ends(&mut self) -> Result<bool, Exhausted> {
        let value = Linear::var(self.model.value_var());
        let relation = self.values.relation(&self.tracks, self.model.value_var());
        let is_wrong = !self.values.ends_with(&self.model.ending, &value);
        let wrong_end = Formula::all([self.model.ending.at_all(), is_wrong, relation]);
        Ok(!self.solver.is_possible(&wrong_end)?)
    }

    fn agrees_with_moves(&mut self) -> Result<bool, Exhausted> {
        if !self.values.is_grundy() {
            return self.agrees_on_outcomes();
        }
        let Some(codes) = self.values.codes() else {
            return self.agrees_on_graph();
        };
        for code in 0..codes {
            let greater = self.in_play_with(|own| own > code)?;
            let equal = self.in_play_with(|own| own == code)?;
            if !self.separate(self.moves_to(&Linear::constant(code)), greater, &equal)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn agrees_on_outcomes(&mut self) -> Result<bool, Exhausted> {
        let values = self.values;
        let [win, lose, draw] =
            [Outcome::Win, Outcome::Lose, Outcome::Draw].map(|own| values.code_of(own));
        let mut ways_to_win = self.moves_to(&Linear::constant(lose));
        if self.model.is_misere {
            let steps = self.model.steps.iter();
            let moves = steps.map(|step| Formula::exists(&step.vars, step.guard.clone()));
            ways_to_win.push(!Formula::any(moves));
        }
        let wins = self.in_play_with(|code| code == win)?;
        let others = self.in_play_with(|code| code != win)?;
        if !self.separate(ways_to_win, wins, &others)? {
            return Ok(false);
        }
        let draws = self.in_play_with(|code| code == draw)?;
        let losses = self.in_play_with(|code| code != win && code != draw)?;
        self.separate(self.moves_to(&Linear::constant(draw)), draws, &losses)
    }

    /// A position with two values would need both a move to the smaller and none.
    fn agrees_on_graph(&mut self) -> Result<bool, Exhausted> {
        let (value, own) = (self.model.value_var(), self.model.spare_var());
        let is_less = Formula::less(&Linear::var(value), &Linear::var(own));
        let is_greater = Formula::exists(
            &[own],
            self.values.relation(&self.tracks, own).and(&is_less),
        );
        let greater = self.in_play_and(&is_greater)?;
        let equal = self.in_play_and(&self.values.relation(&self.tracks, value))?;
        self.separate(self.moves_to(&Linear::var(value)), greater, &equal)
    }

    fn in_play_with(&mut self, is_wanted: impl Fn(u32) -> bool) -> Result<Automaton, Exhausted> {
        self.in_play_and(&self.values.code_among(&self.tracks, is_wanted))
    }

    fn in_play_and(&mut self, formula: &Formula) -> Result<Automaton, Exhausted> {
        self.solver
            .solve(formula)?
            .and(&self.in_play, &self.solver.budget)
    }

    /// For each step, that it has a move which leaves this code.
    fn moves_to(&self, code: &Linear) -> Vec<Formula> {
        let steps = self.model.steps.iter();
        let leaves = |step: &super::Step| step.guard.and(&self.values.worth(&step.value, code));
        steps
            .map(|step| Formula::exists(&step.vars, leaves(step)))
            .collect()
    }

    /// Whether each member of `some` satisfies one of the formulas, and no member of `none` does.
    fn separate(
        &mut self,
        formulas: Vec<Formula>,
        mut some: Automaton,
        none: &Automaton,
    ) -> Result<bool, Exhausted> {
        for formula in formulas {
            let set = self.solver.solve(&formula)?;
            if !set.and(none, &self.solver.budget)?.is_empty() {
                return Ok(false);
            }
            some = some.without(&set, &self.solver.budget)?;
        }
        Ok(some.is_empty())
    }
}
