//! The search for a proof with one choice of free sizes.
//!
//! Each round solves a table four times as large as the last, and learns a guess from it in each
//! numeration. A check may take exponential time on a wrong guess. So a new guess gets about as much
//! work as its table did, and one that a larger table gives again gets half of the time left.

use pilebase::{Period, Theorem};
use pilebase_automata::clock::Instant;
use pilebase_automata::{Automaton, Budget, Exhausted, Numeration, Reading, Sample};
use pilebase_rules::family::{Family, Size};
use pilebase_rules::text::printable;

use super::forecast::Forecast;
use super::sampler::{Sampler, Specimen, first_difference};
use super::{Goal, Solve, numerations, share};
use crate::logic::Solver;
use crate::model::Model;
use crate::question::Posed;
use crate::values::{MOST_CODES, Values};
use crate::{Obstacle, Proof};

/// The points in the first sample, and in the last.
const FEWEST_POINTS: u64 = 1 << 10;
const MOST_POINTS: u64 = 1 << 26;
/// The steps that learning or a first check may take, however small the table.
const LEAST_STEPS: u64 = 1 << 20;
/// How many new guesses are checked in a round, beside those in the likeliest numerations.
const CHECKS_IN_A_ROUND: usize = 2;

pub(super) struct Attempt<'a> {
    /// For the kind of value that is proved.
    family: &'a Family,
    goal: &'a Goal,
    model: Model,
    posed: Option<Posed>,
    /// For each track, the most that any table has on it.
    edges: Vec<Option<u128>>,
}

/// An automaton that a table suggests.
#[derive(PartialEq)]
struct Guess {
    automaton: Automaton,
    reading: Reading,
}

/// What the rounds so far have left.
#[derive(Default)]
struct Memory {
    last: Option<Specimen>,
    /// The guesses of the last round.
    guesses: Vec<Guess>,
    /// Those that failed the check, or had their chance.
    spent: Vec<Automaton>,
    solvers: Vec<Solver>,
}

impl<'a> Attempt<'a> {
    /// Translates the rules, and sees that the tables grow towards what is wanted.
    pub fn new(
        family: &'a Family,
        free: &[Size],
        goal: &'a Goal,
        deadline: Instant,
    ) -> Result<Attempt<'a>, Obstacle> {
        let mut model = Model::new(family, free, until(deadline))?;
        let posed = goal
            .question
            .as_ref()
            .map(|question| Posed::new(&model, question, family.valuation()));
        let posed = posed.transpose()?;
        let mut solver = solver_for(&model, deadline);
        let edges = model.edges(&mut solver)?;
        if edges.iter().all(Option::is_some) {
            return Err(Obstacle::NoSize);
        }
        if let Some(position) = &goal.position
            && !model.may_hold(position, &mut solver)?
        {
            return Err(Obstacle::OutOfReach);
        }
        model.translator.budget = Budget::unlimited();
        Ok(Attempt {
            family,
            goal,
            model,
            posed,
            edges,
        })
    }

    pub fn run(mut self, solve: Solve, deadline: Instant) -> Result<Proof, Obstacle> {
        let mut solver = solver_for(&self.model, deadline);
        self.model.rule_out_faults(&mut solver)?;
        self.model.drop_idle_guards(&mut solver);
        self.model.rule_out_cycles(&mut solver)?;
        let (values, theorem) = match self.offered_values(share(deadline, 2)) {
            Some(values) => (values, None),
            None => self.learn(solve, deadline)?,
        };
        Ok(Proof {
            model: self.model,
            values,
            theorem,
            edges: self.edges,
        })
    }

    /// The values that were stored, or that a claim states, if they pass the check.
    fn offered_values(&self, deadline: Instant) -> Option<Values> {
        let numeration = self.numerations()[0];
        let mut solver = Solver::new(numeration, until(deadline));
        let values = match &self.goal.guess {
            Some(stored) => stored.clone(),
            None => self
                .posed
                .as_ref()?
                .as_values(&self.model, self.family.valuation(), &mut solver)
                .ok()??,
        };
        (self.passes(&values, &mut solver) == Ok(true)).then_some(values)
    }

    fn passes(&self, values: &Values, solver: &mut Solver) -> Result<bool, Exhausted> {
        let needs_xor = self.family.has_sums() && values.codes().is_none();
        if values.numeration() != solver.numeration
            || needs_xor && solver.numeration != Numeration::BINARY
        {
            return Ok(false);
        }
        self.model.has_values(values, solver)
    }

    /// The numerations to try, the likeliest first.
    fn numerations(&self) -> Vec<Numeration> {
        let needed = self
            .posed
            .as_ref()
            .map_or(self.model.translator.numeration(), |own| own.numeration);
        match needed.or(self.goal.guess.as_ref().map(Values::numeration)) {
            Some(only) => vec![only],
            None => numerations(&self.model.translator.hints),
        }
    }

    fn learn(
        &self,
        solve: Solve,
        deadline: Instant,
    ) -> Result<(Values, Option<Theorem>), Obstacle> {
        let mut sampler = Sampler {
            family: self.family,
            model: &self.model,
            edges: &self.edges,
            scale: -1,
        };
        let mut memory = Memory::default();
        let mut forecast = Forecast::default();
        let rounds = std::iter::successors(Some(FEWEST_POINTS), |points| Some(4 * points));
        for points in rounds.take_while(|&points| points <= MOST_POINTS) {
            if !sampler.grow_to(points) {
                continue;
            }
            // Some time is kept for the last guesses.
            let specimen = forecast.within(share(deadline, 2), |deadline| {
                sampler.specimen(solve, deadline)
            });
            let Some(specimen) = specimen.transpose()?.flatten() else {
                break;
            };
            self.compare_with_smaller(&specimen, memory.last.as_ref(), || {
                sampler.one_smaller(solve, share(deadline, 2))
            })?;
            if let Some(period) = specimen.period {
                return Ok((
                    self.periodic(&specimen.sample, period, deadline)?,
                    Some(period.theorem()),
                ));
            }
            if let Some(values) = self.round(specimen, &mut memory, deadline) {
                return Ok((values, None));
            }
        }
        let cells = memory.last.as_ref().map_or(0, |last| last.cells);
        let values = self.last_chance(memory, deadline);
        Ok((values.ok_or(Obstacle::NoAutomaton { cells })?, None))
    }

    /// Ends the search early where a table differs from the last. The first is compared with its
    /// neighbour, since the sizes of all rounds may have the same parity.
    fn compare_with_smaller(
        &self,
        specimen: &Specimen,
        last: Option<&Specimen>,
        neighbour: impl FnOnce() -> Option<Specimen>,
    ) -> Result<(), Obstacle> {
        if self.model.sizes_in_play().is_empty() {
            return Ok(());
        }
        let differs = |smaller: &Specimen| first_difference(&smaller.sample, &specimen.sample);
        let difference = match last {
            Some(last) => differs(last),
            None => neighbour().as_ref().and_then(differs),
        };
        let Some(point) = difference else {
            return Ok(());
        };
        let names = self
            .model
            .free
            .iter()
            .map(|size| format!("`{}`", printable(&size.name)));
        Err(Obstacle::ChangesWithSize {
            sizes: Vec::from_iter(names).join(" and "),
            place: self.model.describe(&point),
        })
    }

    fn round(&self, specimen: Specimen, memory: &mut Memory, deadline: Instant) -> Option<Values> {
        let steps = LEAST_STEPS + specimen.sample.labels.len() as u64;
        let readings = self.readings(&specimen.sample, memory);
        let likely = 1 + self.model.translator.hints.len();
        let mut guesses = Vec::new();
        for (rank, numeration) in self.numerations().into_iter().enumerate() {
            for &reading in &readings {
                let budget = Budget::new(steps, Some(deadline));
                let Ok(Some(automaton)) = specimen.sample.learn(numeration, reading, &budget)
                else {
                    continue;
                };
                let guess = Guess { automaton, reading };
                let values = if memory.guesses.contains(&guess) {
                    self.check(&guess, memory, until(share(deadline, 2)), true)
                } else if rank < likely {
                    self.check(&guess, memory, Budget::new(steps, Some(deadline)), false)
                } else {
                    None
                };
                if values.is_some() {
                    return values;
                }
                guesses.push(guess);
            }
        }
        guesses
            .sort_by_key(|guess| guess.automaton.states() * guess.automaton.numeration().radix());
        let values = (guesses.iter().take(CHECKS_IN_A_ROUND))
            .find_map(|guess| self.check(guess, memory, Budget::new(steps, Some(deadline)), false));
        (memory.last, memory.guesses) = (Some(specimen), guesses);
        values
    }

    /// Gives the smallest guesses of the largest table what time is left.
    fn last_chance(&self, mut memory: Memory, deadline: Instant) -> Option<Values> {
        let guesses = std::mem::take(&mut memory.guesses);
        let mut smallest = guesses.iter().take(CHECKS_IN_A_ROUND);
        smallest.find_map(|guess| self.check(guess, &mut memory, until(share(deadline, 2)), true))
    }

    /// Grundy values that grow with the table are learnt as a graph.
    fn readings(&self, sample: &Sample, memory: &Memory) -> Vec<Reading> {
        if !self.family.valuation().adds_up() {
            return vec![Reading::Labels];
        }
        let largest = sample.largest_label();
        match memory.last.as_ref().map(|last| last.sample.largest_label()) {
            _ if largest > MOST_CODES => vec![Reading::Graph],
            Some(before) if before == largest => vec![Reading::Labels],
            _ => vec![Reading::Labels, Reading::Graph],
        }
    }

    /// The values of a guess that passes. After `is_final`, one that ran out of budget is given up.
    fn check(
        &self,
        guess: &Guess,
        memory: &mut Memory,
        budget: Budget,
        is_final: bool,
    ) -> Option<Values> {
        if memory.spent.contains(&guess.automaton) {
            return None;
        }
        let numeration = guess.automaton.numeration();
        let known = memory
            .solvers
            .iter()
            .position(|own| own.numeration == numeration);
        let mut solver = match known {
            Some(at) => memory.solvers.swap_remove(at),
            None => Solver::new(numeration, Budget::unlimited()),
        };
        solver.budget = budget;
        let checked = self
            .values(&guess.automaton, guess.reading, &mut solver)
            .and_then(|values| Ok(self.passes(&values, &mut solver)?.then_some(values)));
        memory.solvers.push(solver);
        if is_final || checked.is_ok() {
            memory.spent.push(guess.automaton.clone());
        }
        checked.ok().flatten()
    }

    /// The values that an automaton gives to the positions that some table holds.
    fn values(
        &self,
        automaton: &Automaton,
        reading: Reading,
        solver: &mut Solver,
    ) -> Result<Values, Exhausted> {
        let held = solver.solve(&self.model.reach())?;
        let automaton = automaton.join(&held, |label, is_held| label * is_held, &solver.budget)?;
        Values::new(automaton, reading, self.family.valuation(), &solver.budget)
    }

    /// The values of a game on one heap whose period is proved. A heap stands for the first that
    /// has its value, and so does every heap whose digits begin with its own.
    fn periodic(
        &self,
        sample: &Sample,
        period: Period,
        deadline: Instant,
    ) -> Result<Values, Obstacle> {
        let numeration = self.numerations()[0];
        let origin = self.model.shape.origin(0) as i64;
        let fold = |track: i64| period.fold(track + origin) - origin;
        // In a metallic numeration, appending a digit also needs the worth of the digits one place down.
        let read = |&(value, lower): &(i64, i64), _, digit: u8| match (numeration, i64::from(digit))
        {
            (Numeration::Base(base), digit) => (fold(value * i64::from(base) + digit), 0),
            (Numeration::Metallic(a), digit) => (
                fold(value * i64::from(a) + lower + digit),
                fold(value + digit),
            ),
        };
        let label = |&(value, _): &(i64, i64)| sample.labels[value as usize];
        let mut solver = Solver::new(numeration, until(deadline));
        let automaton = Automaton::explore(numeration, &[0], (0, 0), read, label, &solver.budget)?;
        Ok(self.values(&automaton, Reading::Labels, &mut solver)?)
    }
}

fn until(deadline: Instant) -> Budget {
    Budget::new(u64::MAX, Some(deadline))
}

/// One for what does not depend on the values. Any numeration that the rules allow will do.
fn solver_for(model: &Model, deadline: Instant) -> Solver {
    let numeration = model.translator.numeration().unwrap_or(Numeration::BINARY);
    Solver::new(numeration, until(deadline))
}
