//! Which positions the table of some sizes holds.

use pilebase::position::FEW_AXES;
use pilebase_automata::Exhausted;
use pilebase_rules::family::{OpenExtent, OpenRules};
use pilebase_rules::interpreter::{ExprEvaluator, describe_bag};
use pilebase_rules::ir::{Expr, Op};
use pilebase_rules::linear::Linear;
use pilebase_rules::text::printable;

use super::{Model, SizeVar};
use crate::Obstacle;
use crate::logic::{Formula, Solver};
use crate::translate::{Case, Landing, Reach, Shape, Translated, Translator};

pub(super) fn shape(extent: &OpenExtent) -> Translated<Shape> {
    match extent {
        OpenExtent::Coordinates { axes, .. } => Ok(Shape::Coordinates {
            lows: axes.iter().map(|axis| axis.low).collect(),
        }),
        OpenExtent::Bags { count, .. } => {
            let count = count
                .as_ref()
                .and_then(|count| ExprEvaluator::new(0).number(count));
            match count.map(usize::try_from) {
                Some(Ok(count @ 1..=FEW_AXES)) => Ok(Shape::Bags { count }),
                Some(Ok(0) | Err(_)) => Err(Obstacle::NoSize),
                Some(Ok(_)) | None => Err(Obstacle::CountlessPiles),
            }
        }
    }
}

/// That the table holds the position in hand, which is not less than nothing.
fn inside(translator: &mut Translator, extent: &OpenExtent) -> Translated<Formula> {
    let mut formulas = Vec::new();
    match extent {
        OpenExtent::Coordinates { axes, conditions } => {
            for (slot, axis) in axes.iter().enumerate() {
                let op = if axis.inclusive {
                    Op::LessEqual
                } else {
                    Op::Less
                };
                let limit = Expr::binary(op, Expr::Variable(slot), axis.high.clone());
                formulas.push(translator.condition(&limit)?);
            }
            for condition in conditions {
                formulas.push(translator.condition(condition)?);
            }
        }
        OpenExtent::Bags { total, size, .. } => {
            let piles = translator.piles.clone();
            let stones = [piles
                .iter()
                .fold(Linear::default(), |sum, pile| &sum + pile)];
            for (bound, numbers) in [(total, &stones[..]), (size, &piles)] {
                let Some(bound) = bound else {
                    continue;
                };
                let bound = translator.number(bound)?;
                let within = |own| Case::some(&bound, |most| Formula::at_most(own, most));
                formulas.extend(numbers.iter().map(within));
            }
        }
    }
    Ok(Formula::all(formulas))
}

/// That the table holds a landing, in conjuncts.
pub(crate) fn holds_landing(
    translator: &mut Translator,
    rules: &OpenRules,
    shape: &Shape,
    landing: &Landing,
) -> Translated<Formula> {
    if landing.tracks.is_none() {
        return Ok(Formula::FALSE);
    }
    translator.at(shape, &landing.place, |own| inside(own, &rules.extent))
}

/// Notes each way in which a landing may be outside the table, with no end line to decide it.
pub(crate) fn note_escapes(
    translator: &mut Translator,
    rules: &OpenRules,
    shape: &Shape,
    landing: &Landing,
) -> Translated<()> {
    let goes_on = !landing.ending.at_all();
    for limit in holds_landing(translator, rules, shape, landing)?.into_conjuncts() {
        translator.fail_if(goes_on.and(&!limit), "leads outside the table");
    }
    Ok(())
}

impl Model {
    pub(super) fn translate_extent(&mut self) -> Translated<()> {
        self.translator.line = "a bound of the table".into();
        for bound in self.natural_bounds() {
            self.free_if_not_linear(bound);
        }
        let inside = inside(&mut self.translator, &self.rules.extent)?;
        self.domain = self.shape.admits(&self.place()).and(&inside);
        Ok(())
    }

    /// The upper bounds that no table has below 0.
    fn natural_bounds(&self) -> Vec<Expr> {
        match &self.rules.extent {
            OpenExtent::Coordinates { axes, .. } => {
                let from_zero = axes.iter().filter(|axis| axis.low >= 0);
                from_zero.map(|axis| axis.high.clone()).collect()
            }
            OpenExtent::Bags { total, size, .. } => total.iter().chain(size).cloned().collect(),
        }
    }

    /// A bound such as `piles * stones` becomes a variable of its own. The proof is then for more
    /// tables than the rules have, and so for those too.
    fn free_if_not_linear(&mut self, bound: Expr) {
        let mut trial = self.translator.clone();
        if trial.number(&bound).is_ok() && trial.numeration().is_none() && trial.faults.is_empty() {
            return;
        }
        let var = self.translator.new_var(Reach::ENDLESS);
        let value = self.evaluator().number(&bound);
        self.sizes.push(SizeVar { var, value });
        self.translator.opaque.push((bound, var));
    }

    /// One that knows what the sizes are set to.
    fn evaluator(&self) -> ExprEvaluator {
        let mut evaluator = ExprEvaluator::new(self.rules.program.slots);
        for ((_, slot), size) in self.rules.sizes().into_iter().zip(&self.free) {
            evaluator.set_variable(slot, size.value);
        }
        evaluator
    }

    /// For each track, the most that any table has on it, if there is a most.
    pub fn edges(&self, solver: &mut Solver) -> Result<Vec<Option<u128>>, Exhausted> {
        let spare = Linear::var(self.spare_var());
        let edge = |track| {
            let passes = self.domain.and(&Formula::less(&spare, &Linear::var(track)));
            let is_bound = !passes.shadow_on(&[self.spare_var()]);
            let least = solver.least(&is_bound, &[self.spare_var()])?;
            Ok(least.map(|most| most[0] as u128))
        };
        self.tracks().into_iter().map(edge).collect()
    }

    /// Whether some table holds coordinates or piles.
    pub fn may_hold(&self, position: &[i64], solver: &mut Solver) -> Result<bool, Exhausted> {
        let mut numbers = position.to_vec();
        numbers.resize(numbers.len().max(self.shape.tracks()), 0);
        if numbers.len() > self.shape.tracks() {
            return Ok(false);
        }
        let is_own = |(own, number): (Linear, i64)| Formula::zero(own - i128::from(number));
        let is_there = Formula::all(self.place().into_iter().zip(numbers).map(is_own));
        solver.is_possible(&self.domain.and(&is_there))
    }

    /// The name of each axis, or `None` for bags.
    pub fn axis_names(&self) -> Option<Vec<String>> {
        match &self.rules.extent {
            OpenExtent::Coordinates { axes, .. } => Some(
                axes.iter()
                    .map(|axis| printable(&axis.name).into())
                    .collect(),
            ),
            OpenExtent::Bags { .. } => None,
        }
    }

    /// The coordinates that some tracks stand for, or the piles, largest first.
    pub fn position(&self, tracks: &[i128]) -> Vec<i128> {
        let number = |(track, own): (usize, &i128)| own + self.shape.origin(track);
        let mut numbers: Vec<i128> = tracks.iter().enumerate().map(number).collect();
        if let Shape::Bags { .. } = self.shape {
            numbers.retain(|&pile| pile > 0);
            numbers.sort_unstable_by(|a, b| b.cmp(a));
        }
        numbers
    }

    /// The position on some tracks, as messages name it.
    pub fn describe(&self, tracks: &[i128]) -> String {
        let numbers = self.position(tracks);
        let Some(names) = self.axis_names() else {
            return describe_bag(&numbers);
        };
        let named = names
            .iter()
            .zip(numbers)
            .map(|(name, own)| format!("{name}={own}"));
        Vec::from_iter(named).join(" ")
    }
}
