//! From a formula to the automaton of its solutions. Each variable is the track of its number.

use std::collections::BTreeSet;
use std::rc::Rc;

use foldhash::HashMap;
use pilebase_automata::{Automaton, Budget, Comparison, Exhausted, Numeration};
use pilebase_rules::linear::{Linear, Var};

use super::Formula;

/// A constant above this gets a track of its own in a [`Section`].
const LARGE: u128 = 1 << 12;
/// Constants that differ by no more than this share a track.
const NEAR: u128 = 16;
/// The variables of such constants are from here on, past any that a formula has.
const FIRST_CONSTANT: Var = 1 << 30;

pub(crate) type Solved = Result<Rc<Automaton>, Exhausted>;

pub(crate) struct Solver {
    pub numeration: Numeration,
    pub budget: Budget,
    /// The automata of constraints, which come up again and again.
    known: HashMap<Formula, Rc<Automaton>>,
}

/// The solutions of a formula, as the members of a set in which some tracks have fixed numbers.
///
/// An automaton for `x <= 10^18` must count places, and a product of three such has a million
/// states. With the constant on a track it has eight.
pub(crate) struct Section {
    pub set: Automaton,
    pub fixed: Vec<(Var, u128)>,
}

impl Solver {
    pub fn new(numeration: Numeration, budget: Budget) -> Solver {
        Solver {
            numeration,
            budget,
            known: HashMap::default(),
        }
    }

    pub fn solve(&mut self, formula: &Formula) -> Solved {
        let automaton = match formula {
            Formula::NotNegative(form) => {
                return self.constraint(formula, form, Comparison::NotNegative);
            }
            Formula::Zero(form) => return self.constraint(formula, form, Comparison::Zero),
            Formula::Holds(predicate, vars) => {
                predicate.automaton(self.numeration, vars, &self.budget)?
            }
            Formula::Not(inner) => self.solve(inner)?.complement(&self.budget)?,
            Formula::All(parts) => return self.eliminate(&[], parts),
            Formula::Exists(vars, body) => return self.eliminate(vars, body.conjuncts()),
            Formula::Any(parts) => self.union(parts)?,
        };
        Ok(automaton.into())
    }

    /// As `solve`, on at least these tracks.
    pub fn solve_on(&mut self, formula: &Formula, tracks: &[Var]) -> Result<Automaton, Exhausted> {
        let anything = Automaton::explore(
            self.numeration,
            tracks,
            (),
            |_, _, _| (),
            |_| 1,
            &self.budget,
        )?;
        self.solve(formula)?.and(&anything, &self.budget)
    }

    /// Whether any numbers make a formula true.
    pub fn is_possible(&mut self, formula: &Formula) -> Result<bool, Exhausted> {
        Ok(!self.solve(&formula.clone().shadow_on(&[]))?.is_empty())
    }

    /// The first values of these ascending variables, in dictionary order, with which it can be true.
    pub fn least(
        &mut self,
        formula: &Formula,
        vars: &[Var],
    ) -> Result<Option<Vec<i128>>, Exhausted> {
        let set = self.solve_on(&formula.clone().shadow_on(vars), vars)?;
        if set.is_empty() {
            return Ok(None);
        }
        let mut fixed: Vec<(Var, u128)> = Vec::new();
        for (at, &var) in vars.iter().enumerate() {
            let shadow = set.project(&vars[at + 1..], &self.budget)?;
            // One too large to write is as good as none that could be found.
            let least = shadow.members(var, &fixed).next().ok_or(Exhausted)?;
            fixed.push((var, least));
        }
        Ok(Some(fixed.iter().map(|&(_, n)| n as i128).collect()))
    }

    /// As `solve_on`, for a formula with large constants.
    pub fn section(&mut self, formula: &Formula, tracks: &[Var]) -> Result<Section, Exhausted> {
        let mut fixed: Vec<(Var, u128)> = Vec::new();
        let lifted = formula.with_forms(&mut |form| lift(form, &mut fixed));
        let set = self.solve_on(&lifted, tracks)?;
        Ok(Section { set, fixed })
    }

    fn constraint(&mut self, formula: &Formula, form: &Linear, comparison: Comparison) -> Solved {
        if let Some(known) = self.known.get(formula) {
            return Ok(known.clone());
        }
        let (terms, constant) = (form.terms(), form.constant_term());
        let automaton =
            Automaton::linear(self.numeration, terms, constant, comparison, &self.budget);
        let automaton = Rc::new(automaton?);
        self.known.insert(formula.clone(), automaton.clone());
        Ok(automaton)
    }

    fn union(&mut self, parts: &[Formula]) -> Result<Automaton, Exhausted> {
        let mut union = Automaton::constant(self.numeration, 0);
        for part in parts {
            union = self.solve(part)?.or(&union, &self.budget)?;
        }
        Ok(union)
    }

    /// The automaton of a conjunction with some variables hidden. Each is projected away as soon as
    /// the conjuncts that read it are joined, beginning with the one that involves the fewest tracks.
    fn eliminate(&mut self, hidden: &[Var], parts: &[Formula]) -> Solved {
        let mut sets = Vec::new();
        for part in parts {
            let set = self.solve(part)?;
            if set.is_empty() {
                return Ok(set.project(hidden, &self.budget)?.into());
            }
            sets.push(set);
        }
        while let Some(var) = cheapest(hidden, &sets) {
            let (own, others): (Vec<_>, Vec<_>) = sets
                .into_iter()
                .partition(|set| set.tracks().contains(&var));
            let is_finished = |var: &Var| others.iter().all(|set| !set.tracks().contains(var));
            let finished: Vec<Var> = hidden.iter().copied().filter(is_finished).collect();
            let shadow = self.intersection(own)?.project(&finished, &self.budget)?;
            sets = others;
            sets.push(shadow.into());
        }
        self.intersection(sets)
    }

    /// Starts with the largest set, and goes on with those that add the fewest tracks.
    fn intersection(&self, mut sets: Vec<Rc<Automaton>>) -> Solved {
        if sets.iter().any(|set| set.is_empty()) {
            return Ok(Automaton::constant(self.numeration, 0).into());
        }
        sets.sort_by_key(|set| (set.tracks().len(), set.states()));
        let Some(mut product) = sets.pop() else {
            return Ok(Automaton::constant(self.numeration, 1).into());
        };
        loop {
            let is_new = |track: &&Var| !product.tracks().contains(track);
            let new_tracks = |&at: &usize| sets[at].tracks().iter().filter(is_new).count();
            let Some(next) = (0..sets.len()).min_by_key(new_tracks) else {
                return Ok(product);
            };
            product = product.and(&sets.remove(next), &self.budget)?.into();
        }
    }
}

/// Of the hidden variables that some set still reads, the one whose sets have the fewest tracks.
fn cheapest(hidden: &[Var], sets: &[Rc<Automaton>]) -> Option<Var> {
    let cost = |&var: &Var| {
        let own = sets.iter().filter(|set| set.tracks().contains(&var));
        let tracks: BTreeSet<_> = own.flat_map(|set| set.tracks()).collect();
        (!tracks.is_empty()).then_some((tracks.len(), var))
    };
    hidden.iter().filter_map(cost).min().map(|(_, var)| var)
}

/// A form in which a large constant is a variable that is `fixed` at about its size.
fn lift(form: &Linear, fixed: &mut Vec<(Var, u128)>) -> Linear {
    let constant = form.constant_term();
    let size = constant.unsigned_abs();
    if size <= LARGE {
        return form.clone();
    }
    let near = fixed.iter().find(|(_, own)| own.abs_diff(size) <= NEAR);
    let (var, own) = near.copied().unwrap_or_else(|| {
        fixed.push((FIRST_CONSTANT + fixed.len(), size));
        fixed[fixed.len() - 1]
    });
    let nothing = Linear::var(var) - own as i128;
    if constant > 0 {
        form + &nothing
    } else {
        form - &nothing
    }
}
