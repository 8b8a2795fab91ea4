//! The values of a game as an automaton, and formulas about them.
//!
//! A value is spoken of by its *code*, as in a table: a Grundy value is its own.

use std::sync::Arc;

use pilebase::value::Valuation;
use pilebase::{Outcome, Value};
use pilebase_automata::{Automaton, Budget, Exhausted, Numeration, Reading};
use pilebase_rules::linear::{Linear, Var};

use crate::logic::{Formula, Given, Predicate};
use crate::translate::{Ending, Landing};

/// The variables for the values of a sum's parts are from here on, past those of any translation.
const FIRST_PART: Var = 1 << 29;
/// More codes than this are not checked one by one.
pub(crate) const MOST_CODES: u32 = 1 << 10;

#[derive(Clone, Debug)]
pub(crate) struct Values {
    /// Outcomes or Grundy values.
    valuation: Valuation,
    /// On the tracks of a position. As labels it gives one more than the code, or 0 where there is
    /// no position. As a graph it has one more track, and accepts the code there.
    automaton: Given,
    /// The positions that have each code; `None` for a graph.
    sets: Option<Vec<Given>>,
}

impl Values {
    pub fn new(
        automaton: Automaton,
        reading: Reading,
        valuation: Valuation,
        budget: &Budget,
    ) -> Result<Values, Exhausted> {
        let sets = match reading {
            Reading::Graph => None,
            Reading::Labels => {
                let codes = automaton.labels().iter().copied().max().unwrap_or(0);
                if codes > MOST_CODES {
                    return Err(Exhausted);
                }
                let set = |code| automaton.relabelled(|label| (label == code + 1).into(), budget);
                let sets = (0..codes).map(|code| Ok(Given(set(code)?.into())));
                Some(sets.collect::<Result<_, _>>()?)
            }
        };
        Ok(Values {
            valuation,
            automaton: Given(Arc::new(automaton)),
            sets,
        })
    }

    pub fn automaton(&self) -> &Automaton {
        &self.automaton.0
    }

    pub fn numeration(&self) -> Numeration {
        self.automaton().numeration()
    }

    pub fn valuation(&self) -> Valuation {
        self.valuation
    }

    /// How many numbers a position is.
    pub fn position_tracks(&self) -> usize {
        self.automaton().tracks().len() - usize::from(self.sets.is_none())
    }

    pub fn is_grundy(&self) -> bool {
        self.valuation.adds_up()
    }

    /// One more than the greatest code; `None` for a graph.
    pub fn codes(&self) -> Option<u32> {
        self.sets.as_ref().map(|sets| sets.len() as u32)
    }

    /// That of a game that is over. With Grundy values it is lost.
    pub fn code_of(&self, outcome: Outcome) -> u32 {
        self.valuation.encode(self.valuation.ended(outcome))
    }

    pub fn decode(&self, code: u64) -> Value {
        if self.is_grundy() {
            return Value::from_wide_grundy(code);
        }
        self.valuation.decode(code as u32)
    }

    /// That a code stands for an outcome.
    pub fn means(&self, code: &Linear, outcome: Outcome) -> Formula {
        match outcome {
            Outcome::Win if self.is_grundy() => Formula::not_negative(code.clone() - 1),
            Outcome::Draw if self.is_grundy() => Formula::FALSE,
            _ => Formula::zero(code.clone() - i128::from(self.code_of(outcome))),
        }
    }

    /// That the position on some tracks has the code in a variable.
    pub fn relation(&self, tracks: &[Var], code: Var) -> Formula {
        self.has_code(tracks, &Linear::var(code))
    }

    /// That the position on some tracks has one of some codes. There must be few in all.
    pub fn code_among(&self, tracks: &[Var], is_wanted: impl Fn(u32) -> bool) -> Formula {
        let wanted = (0..self.codes().unwrap_or(0)).filter(|&code| is_wanted(code));
        Formula::any(wanted.map(|code| self.has_code(tracks, &Linear::constant(code))))
    }

    fn has_code(&self, tracks: &[Var], code: &Linear) -> Formula {
        let holds =
            |set: &Given, vars: Vec<Var>| Formula::Holds(Predicate::Given(set.clone()), vars);
        let Some(sets) = &self.sets else {
            let var = FIRST_PART - 1;
            let is_code = Formula::equal(&Linear::var(var), code);
            let in_graph = holds(&self.automaton, [tracks, &[var]].concat());
            return Formula::exists(&[var], is_code.and(&in_graph));
        };
        let each = (0..).zip(sets).filter(|(_, set)| !set.0.is_empty());
        Formula::any(
            each.map(|(own, set)| {
                Formula::zero(code.clone() - own).and(&holds(set, tracks.into()))
            }),
        )
    }

    /// That an end line holds, and gives this code.
    pub fn ends_with(&self, ending: &Ending, code: &Linear) -> Formula {
        Formula::any(ending.0.iter().map(|(outcome, holds)| {
            Formula::zero(code.clone() - i128::from(self.code_of(*outcome))).and(holds)
        }))
    }

    /// That a landing has a code. Where an end line holds and the automaton has a value, both agree.
    pub fn landing_has(&self, landing: &Landing, code: &Linear) -> Formula {
        let held = landing
            .tracks
            .as_ref()
            .map(|tracks| self.has_code(tracks, code));
        Formula::any(
            held.into_iter()
                .chain([self.ends_with(&landing.ending, code)]),
        )
    }

    /// That the parts of a move together have a code. A graph of sums must be in base 2.
    pub fn worth(&self, parts: &[Landing], code: &Linear) -> Formula {
        let (first, rest) = match parts {
            [] => return Formula::zero(code.clone()),
            [only] => return self.landing_has(only, code),
            [first, rest @ ..] => (first, rest),
        };
        if let (Some(codes), Some(total)) = (self.codes(), code.as_constant()) {
            return Formula::any((0..codes.into()).map(|own: i128| {
                let of_rest = self.worth(rest, &Linear::constant(own ^ total));
                self.landing_has(first, &Linear::constant(own))
                    .and(&of_rest)
            }));
        }
        let vars @ [own, others, total] = [0, 1, 2].map(|at| FIRST_PART + 3 * parts.len() + at);
        let adds_up = Formula::all([
            self.landing_has(first, &Linear::var(own)),
            self.worth(rest, &Linear::var(others)),
            Formula::Holds(Predicate::XOR, vars.into()),
            Formula::equal(&Linear::var(total), code),
        ]);
        Formula::exists(&vars, adds_up)
    }
}
