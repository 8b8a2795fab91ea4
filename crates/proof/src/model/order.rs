//! That play ends.
//!
//! It takes a list of linear forms of the position, such that every move lowers the first that it
//! changes. Then no table has a cycle. Forms are found one after another: one that no move raises,
//! and some move lowers, leaves only the moves that keep it.

use pilebase_automata::Exhausted;
use pilebase_rules::linear::{Linear, Var};

use super::Model;
use crate::Obstacle;
use crate::logic::{Formula, Solver};
use crate::translate::{Reach, Shape};

/// About how many forms are considered. Examples rule nearly all of them out without an automaton.
const FORMS: usize = 1 << 14;

/// The moves of one case to one of their parts.
struct Edge {
    guard: Formula,
    /// What they add to each measure of a position.
    changes: Vec<Linear>,
}

impl Edge {
    fn change_of(&self, weights: &[i128]) -> Result<Linear, Exhausted> {
        let mut terms = self.changes.iter().zip(weights);
        let sum = terms.try_fold(Linear::default(), |sum, (own, &weight)| {
            sum.combine(1, own, weight)
        });
        sum.and_then(Linear::tame).map_err(|_| Exhausted)
    }

    /// The changes of one of its moves for which a formula holds.
    fn example(
        &self,
        wanted: Formula,
        solver: &mut Solver,
    ) -> Result<Option<Vec<i128>>, Exhausted> {
        let formula = self.guard.and(&wanted);
        if !solver.is_possible(&formula)? {
            return Ok(None);
        }
        let mut vars: Vec<Var> = self.changes.iter().flat_map(Linear::vars).collect();
        vars.sort_unstable();
        vars.dedup();
        let set = solver.solve_on(&formula.shadow_on(&vars), &vars)?;
        let numbers = set.example().ok_or(Exhausted)?;
        let value = |var: Var| numbers[vars.partition_point(|&own| own < var)] as i128;
        let evaluate = |form: &Linear| {
            let terms = form
                .terms()
                .iter()
                .map(|&(var, c)| c.saturating_mul(value(var)));
            terms.fold(form.constant_term(), i128::saturating_add)
        };
        Ok(Some(self.changes.iter().map(evaluate).collect()))
    }
}

/// The moves that no form so far lowers.
struct Unranked {
    edges: Vec<Edge>,
    /// The changes of some of them.
    examples: Vec<Vec<i128>>,
}

impl Unranked {
    /// Drops the moves that a form lowers, if there are some and none raises it. Says whether it did.
    fn rank_by(&mut self, weights: &[i128], solver: &mut Solver) -> Result<bool, Exhausted> {
        if self.examples.iter().any(|own| weigh(weights, own) > 0) {
            return Ok(false);
        }
        let mut lowers_some = false;
        for edge in &self.edges {
            let change = edge.change_of(weights)?;
            if let Some(rise) = edge.example(Formula::not_negative(change.clone() - 1), solver)? {
                self.examples.push(rise);
                return Ok(false);
            }
            let falls = edge.guard.and(&Formula::not_negative(change.complement()));
            lowers_some = lowers_some || solver.is_possible(&falls)?;
        }
        if lowers_some {
            self.keep_level(weights, solver)?;
        }
        Ok(lowers_some)
    }

    fn keep_level(&mut self, weights: &[i128], solver: &mut Solver) -> Result<(), Exhausted> {
        self.examples.retain(|own| weigh(weights, own) == 0);
        for mut edge in std::mem::take(&mut self.edges) {
            edge.guard = edge.guard.and(&Formula::zero(edge.change_of(weights)?));
            if solver.is_possible(&edge.guard)? {
                self.edges.push(edge);
            }
        }
        Ok(())
    }

    /// Whether some move changes no measure, which no form can mend.
    fn has_standstill(&self, solver: &mut Solver) -> Result<bool, Exhausted> {
        for edge in &self.edges {
            let stays = Formula::all(edge.changes.iter().cloned().map(Formula::zero));
            if solver.is_possible(&edge.guard.and(&stays))? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl Model {
    pub fn rule_out_cycles(&mut self, solver: &mut Solver) -> Result<(), Obstacle> {
        let mut unranked = Unranked {
            edges: Vec::new(),
            examples: Vec::new(),
        };
        for edge in self.edges_of_moves() {
            if solver.is_possible(&edge.guard)? {
                unranked.edges.push(edge);
            }
        }
        if unranked.has_standstill(solver)? {
            return Err(Obstacle::MayNotEnd);
        }
        'ranking: while let Some(edge) = unranked.edges.first() {
            for weights in forms(edge.changes.len()) {
                if unranked.rank_by(&weights, solver)? {
                    continue 'ranking;
                }
            }
            return Err(Obstacle::MayNotEnd);
        }
        Ok(())
    }

    /// A move to where the game is over is on no cycle, and has none.
    fn edges_of_moves(&mut self) -> Vec<Edge> {
        let goes_on = self.domain.and(&!self.ending.at_all());
        let mut edges = Vec::new();
        for step in self.steps.clone() {
            for landing in step.value.iter().filter(|landing| landing.tracks.is_some()) {
                let lands = [
                    goes_on.clone(),
                    step.guard.clone(),
                    !landing.ending.at_all(),
                ];
                edges.push(self.edge(Formula::all(lands), &landing.place));
            }
        }
        edges
    }

    /// The measures are the coordinates, or those of a bag: its stones and its piles.
    fn edge(&mut self, mut guard: Formula, after: &[Linear]) -> Edge {
        let before = self.place();
        if let Shape::Coordinates { .. } = self.shape {
            let changes = after
                .iter()
                .zip(&before)
                .map(|(to, from)| to - from)
                .collect();
            return Edge { guard, changes };
        }
        let mut measures = |piles: &[Linear], others: &[Linear]| {
            let (mut stones, mut count) = (Linear::default(), Linear::default());
            for (at, pile) in piles.iter().enumerate() {
                if others.get(at) != Some(pile) {
                    let is_there = Linear::var(self.translator.new_var(Reach::ENDLESS));
                    guard = guard.and(&indicates(&is_there, pile));
                    (stones, count) = (&stones + pile, &count + &is_there);
                }
            }
            [stones, count]
        };
        let (to, from) = (measures(after, &before), measures(&before, after));
        let changes = to.iter().zip(&from).map(|(to, from)| to - from).collect();
        Edge { guard, changes }
    }
}

/// That a flag is 1 if a pile has stones, and 0 if not.
fn indicates(flag: &Linear, pile: &Linear) -> Formula {
    let is_empty = Formula::zero(pile.clone()).and(&Formula::zero(flag.clone()));
    let is_there = Formula::not_negative(pile.clone() - 1).and(&Formula::zero(flag.clone() - 1));
    is_empty.or(&is_there)
}

fn weigh(weights: &[i128], changes: &[i128]) -> i128 {
    let terms = weights
        .iter()
        .zip(changes)
        .map(|(w, c)| w.saturating_mul(*c));
    terms.fold(0, i128::saturating_add)
}

/// The weights to try: the sum of all measures, each alone, and then ever larger combinations.
fn forms(measures: usize) -> impl Iterator<Item = Vec<i128>> {
    let alone = move |at: usize| {
        let weight = |own| i128::from(own == at % measures) * if at < measures { 1 } else { -1 };
        (0..measures).map(weight).collect()
    };
    let combinations = (1..).flat_map(move |largest: i128| {
        let choices = 2 * largest + 1;
        let weights = move |code: i128| {
            let digit = |at: u32| code / choices.pow(at) % choices - largest;
            (0..measures as u32).map(digit).collect::<Vec<_>>()
        };
        let all = (0..choices.pow(measures as u32)).rev().map(weights);
        all.filter(move |own| own.iter().any(|weight| weight.abs() == largest))
    });
    let simple = std::iter::once(vec![1; measures]).chain((0..2 * measures).map(alone));
    simple.chain(combinations.take(if measures == 1 { 0 } else { FORMS }))
}
