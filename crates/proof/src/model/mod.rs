//! A game at every size, as formulas, and the three things that must hold of it: no move fails
//! (`floor`), play ends (`order`), and each value follows from the moves (`sentence`).
//!
//! The first variables are the tracks of a position. Then come two for values, and the sizes.

mod extent;
mod floor;
mod order;
mod sentence;

use pilebase_automata::Budget;
use pilebase_rules::family::{Family, OpenRules, Size};
use pilebase_rules::ir::{Expr, Rule};
use pilebase_rules::linear::{Linear, Var};
use pilebase_rules::text::printable;

pub(crate) use extent::{holds_landing, note_escapes};

use crate::Obstacle;
use crate::logic::Formula;
use crate::translate::{Case, Cases, Ending, Item, Landing, Reach, Shape, Translated, Translator};

/// One case of a move, with the landing of each of its parts.
pub(crate) type Step = Case<Vec<Landing>>;

/// A size, or a bound that is not linear in the sizes.
#[derive(Clone, Debug)]
pub(crate) struct SizeVar {
    pub var: Var,
    /// What it is under the settings, unless that overflows.
    pub value: Option<i64>,
}

#[derive(Clone, Debug)]
pub(crate) struct Model {
    pub rules: OpenRules,
    /// The sizes that are variables.
    pub free: Vec<Size>,
    pub shape: Shape,
    pub is_misere: bool,
    pub translator: Translator,
    pub sizes: Vec<SizeVar>,
    /// That the table of the sizes holds the position. The formulas below mean something only there.
    pub domain: Formula,
    /// The proof is for the tables in which no size is less than this, or than it is now.
    pub floor: i64,
    pub ending: Ending,
    /// The moves of a position where the game goes on.
    pub steps: Vec<Step>,
}

impl Model {
    pub fn new(family: &Family, free: &[Size], budget: Budget) -> Translated<Model> {
        let rules = family.open(free)?;
        refuse_sizes_in_ends(&rules)?;
        let shape = extent::shape(&rules.extent)?;
        let mut model = Model {
            rules,
            free: free.into(),
            shape,
            is_misere: family.is_misere(),
            translator: Translator::new(budget),
            sizes: Vec::new(),
            domain: Formula::TRUE,
            floor: 0,
            ending: Ending(Vec::new()),
            steps: Vec::new(),
        };
        model.declare_variables();
        model.translate_extent()?;
        model.translate_play()?;
        Ok(model)
    }

    /// The variables of a position.
    pub fn tracks(&self) -> Vec<Var> {
        (0..self.shape.tracks()).collect()
    }

    /// The variable of a position's value.
    pub fn value_var(&self) -> Var {
        self.shape.tracks()
    }

    /// The variable of another value.
    fn spare_var(&self) -> Var {
        self.value_var() + 1
    }

    /// The coordinates or the piles of a position.
    pub fn place(&self) -> Vec<Linear> {
        let number = |track| Linear::var(track) + self.shape.origin(track);
        self.tracks().into_iter().map(number).collect()
    }

    /// That some table holds the position.
    pub fn reach(&self) -> Formula {
        self.domain.clone().shadow_on(&self.tracks())
    }

    fn declare_variables(&mut self) {
        for _ in 0..=self.spare_var() {
            self.translator.new_var(Reach::ENDLESS);
        }
        for ((_, slot), size) in self.rules.sizes().into_iter().zip(&self.free) {
            let var = self.translator.new_var(Reach::ENDLESS);
            self.translator.bind(slot, Item::Number(Linear::var(var)));
            let value = Some(size.value);
            self.sizes.push(SizeVar { var, value });
        }
        let place = self.place();
        self.translator.enter(&self.shape, &place);
    }

    fn translate_play(&mut self) -> Translated<()> {
        let (rules, shape) = (&self.rules, &self.shape);
        self.translator.minds_overflow = true;
        let translator = &mut self.translator;
        self.ending = translator.under(&self.domain, |own| own.ending(&rules.program))?;
        let goes_on = self.domain.and(&!self.ending.at_all());
        let lines = match shape {
            Shape::Coordinates { .. } => &rules.program.moves,
            Shape::Bags { .. } => &rules.program.plays,
        };
        for rule in lines {
            let steps = translator.under(&goes_on, |own| {
                let steps = steps_of(own, rules, shape, rule)?;
                own.then(steps, |own, landings| {
                    for landing in &landings {
                        extent::note_escapes(own, rules, shape, landing)?;
                    }
                    Ok(Case::only(landings))
                })
            })?;
            for step in steps {
                translator.budget.spend(step.guard.conjuncts().len() << 6)?;
                let guard = step.guard.given(&goes_on);
                self.steps
                    .extend((!guard.is_false()).then_some(Step { guard, ..step }));
            }
        }
        self.translator.minds_overflow = false;
        Ok(())
    }
}

fn steps_of(
    translator: &mut Translator,
    rules: &OpenRules,
    shape: &Shape,
    rule: &Rule,
) -> Translated<Vec<Step>> {
    let name = printable(&rule.name);
    match *shape {
        Shape::Coordinates { .. } => {
            translator.line = format!("move `{name}`");
            translator.moves(&rules.program, shape, rule, &rule.clauses)
        }
        Shape::Bags { count } => {
            translator.line = format!("play `{name}`");
            let hands = hands(translator, count, rule.with.len())?;
            translator.then(hands, |own, picked| {
                for (&slot, &at) in rule.with.iter().zip(&picked) {
                    own.bind(slot, Item::Number(Linear::var(at)));
                }
                own.plays(&rules.program, shape, (rule, &picked), &rule.clauses)
            })
        }
    }
}

/// The ways to pick up so many different piles, as the indices of their tracks.
fn hands(translator: &mut Translator, count: usize, piles: usize) -> Translated<Cases<Vec<usize>>> {
    let mut hands = Case::only(Vec::new());
    for _ in 0..piles {
        hands = translator.then(hands, |_, picked| {
            let pick = |at: usize| {
                let is_there = Formula::not_negative(Linear::var(at) - 1);
                Case::when(is_there, [&picked[..], &[at]].concat())
            };
            Ok((0..count)
                .filter(|at| !picked.contains(at))
                .map(pick)
                .collect())
        })?;
    }
    Ok(hands)
}

/// Answers past a table's edge use its own end lines and `reduce`, so those must be the same at
/// every size.
fn refuse_sizes_in_ends(rules: &OpenRules) -> Translated<()> {
    let program = &rules.program;
    let ends = || program.ends.iter().map(|end| &end.condition);
    for (name, slot) in rules.sizes() {
        let reads = |expr: &Expr| expr.has_term(&mut |term| *term == Expr::Variable(slot));
        if ends()
            .chain(program.reduce.iter().map(|(own, _)| own))
            .any(reads)
        {
            return Err(Obstacle::EndReadsSize(printable(name).into()));
        }
    }
    Ok(())
}
