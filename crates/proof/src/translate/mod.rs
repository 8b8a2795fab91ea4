//! From expressions of the rules to formulas that mean exactly the same.
//!
//! An expression becomes *cases*, each with a guard and a linear form. Whatever would fail is noted
//! as a [`Fault`], with the condition under which it is reached, and has no case. Whatever has no
//! exact automaton is an [`Obstacle`] that names it.

mod cases;
mod conditions;
mod digits;
mod folds;
mod lists;
mod loops;
mod numbers;
mod targets;

pub(crate) use cases::{Case, Cases};
pub(crate) use lists::Item;
pub(crate) use targets::{Ending, Landing, Shape};

use pilebase_automata::{Budget, Numeration};
use pilebase_rules::ir::{Expr, Slot};
use pilebase_rules::linear::{Linear, Var};

use crate::Obstacle;
use crate::logic::{Formula, Inequalities};

/// No table has a longer axis, so no number that stays in 64 bits up to here overflows in a table.
const TABLE_REACH: i128 = pilebase::position::MAX_CELLS as i128;

pub(crate) type Translated<T> = Result<T, Obstacle>;

/// A way in which a line may fail.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub line: String,
    pub what: &'static str,
    /// It fails if any values of the variables make this true.
    pub formula: Formula,
}

/// How large a variable gets.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reach {
    /// In any table that can exist.
    most: i128,
    /// Whether that holds past all tables too.
    is_certain: bool,
}

impl Reach {
    pub const ENDLESS: Reach = Reach {
        most: TABLE_REACH,
        is_certain: false,
    };

    fn up_to(most: i128) -> Reach {
        Reach {
            most,
            is_certain: true,
        }
    }
}

/// The least and the greatest value of a form, as far as its variables [`Reach`].
#[derive(Clone, Copy)]
struct Span {
    least: i128,
    most: i128,
    is_certain: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Translator {
    /// Of each variable so far.
    reaches: Vec<Reach>,
    /// What each slot holds.
    slots: Vec<Item>,
    /// The bag, in any order. A pile of 0 is none.
    pub piles: Vec<Linear>,
    /// Bounds that are not linear in the sizes, and the variable that stands for each.
    pub opaque: Vec<(Expr, Var)>,
    /// What is known where the expression in hand is evaluated. Results hold only there.
    path: Vec<Formula>,
    /// What messages call the statement in hand.
    pub line: String,
    pub faults: Vec<Fault>,
    /// The one numeration that the formulas are for, and what made it so.
    needs: Option<(Numeration, &'static str)>,
    /// The numerations that divisions suggest.
    pub hints: Vec<Numeration>,
    /// Whether to refuse numbers that a table could not work out.
    pub minds_overflow: bool,
    pub budget: Budget,
}

impl Translator {
    pub fn new(budget: Budget) -> Translator {
        Translator {
            reaches: Vec::new(),
            slots: Vec::new(),
            piles: Vec::new(),
            opaque: Vec::new(),
            path: Vec::new(),
            line: String::new(),
            faults: Vec::new(),
            needs: None,
            hints: Vec::new(),
            minds_overflow: false,
            budget,
        }
    }

    pub fn new_var(&mut self, reach: Reach) -> Var {
        self.reaches.push(reach);
        self.reaches.len() - 1
    }

    pub fn bind(&mut self, slot: Slot, item: Item) {
        if self.slots.len() <= slot {
            self.slots.resize(slot + 1, Item::constant(0));
        }
        self.slots[slot] = item;
    }

    /// The numeration that the formulas so far are for, if they are not for any.
    pub fn numeration(&self) -> Option<Numeration> {
        self.needs.map(|(numeration, _)| numeration)
    }

    /// Notes that `what` has an automaton in one numeration only.
    pub fn need(&mut self, numeration: Numeration, what: &'static str) -> Translated<()> {
        let (earlier, other) = *self.needs.get_or_insert((numeration, what));
        if earlier == numeration {
            return Ok(());
        }
        let what =
            format!("{what} in {numeration}, and no automaton also reads {other} in {earlier}");
        Err(self.refusal(what))
    }

    /// Translates something where one more thing is known.
    pub fn under<T>(
        &mut self,
        known: &Formula,
        translate: impl FnOnce(&mut Translator) -> Translated<T>,
    ) -> Translated<T> {
        self.path.push(known.clone());
        let translated = translate(self);
        self.path.pop();
        translated
    }

    /// Notes that the line fails here if a formula holds.
    pub fn fail_if(&mut self, formula: Formula, what: &'static str) {
        if !self.known().rule_out(&formula) {
            self.faults.push(Fault {
                line: self.line.clone(),
                what,
                formula: Formula::all(self.path.iter().cloned().chain([formula])),
            });
        }
    }

    pub fn known(&self) -> Inequalities {
        Inequalities::among(&self.path)
    }

    pub fn refusal(&self, what: impl Into<String>) -> Obstacle {
        Obstacle::Untranslatable {
            line: self.line.clone(),
            what: what.into(),
        }
    }

    fn no_automaton(&self, what: &str) -> Obstacle {
        self.refusal(format!("{what}, which has no automaton"))
    }

    fn span(&self, form: &Linear) -> Span {
        let known = self.known();
        let mut span = Span {
            least: form.constant_term(),
            most: form.constant_term(),
            is_certain: true,
        };
        for &(var, coefficient) in form.terms() {
            let own = self.reaches[var];
            let reach = match known.most(var) {
                Some(most) if most < own.most || !own.is_certain => Reach::up_to(most.max(0)),
                _ => own,
            };
            let extreme = coefficient.saturating_mul(reach.most);
            span.least = span.least.saturating_add(extreme.min(0));
            span.most = span.most.saturating_add(extreme.max(0));
            span.is_certain &= reach.is_certain;
        }
        span
    }

    /// The reach of a variable that is never more than a form.
    fn reach_of(&self, form: &Linear) -> Reach {
        let Span {
            most, is_certain, ..
        } = self.span(form);
        Reach {
            most: most.max(0),
            is_certain,
        }
    }
}
