//! A user's expressions about all positions: a claim to prove, or a count or a sum to work out.

use pilebase::value::Valuation;
use pilebase::{Outcome, Value};
use pilebase_automata::{Budget, Exhausted, Numeration, Reading, Totals};
use pilebase_rules::family::OpenRules;
use pilebase_rules::ir::{Expr, Slot};
use pilebase_rules::linear::{Linear, Var};

use crate::Obstacle;
use crate::logic::{Formula, Solver};
use crate::model::{Model, holds_landing, note_escapes};
use crate::translate::{
    Case, Cases, Ending, Fault, Item, Landing, Reach, Shape, Translated, Translator,
};
use crate::values::Values;

/// What to ask, of which positions.
#[derive(Clone, Debug)]
pub struct Question {
    /// Of the openings, in place of every position.
    pub openings: bool,
    /// Only where this expression holds.
    pub condition: Option<String>,
    /// What is asked.
    pub about: About,
}

/// What a [`Question`] asks. An expression may read `grundy`, if those are the values.
#[derive(Clone, Debug)]
pub enum About {
    /// Whether exactly the positions with an outcome satisfy an expression, at every size.
    Exactly(Outcome, String),
    /// Whether every position satisfies one, at every size.
    All(String),
    /// The sum of an expression over the positions with an outcome, or over all, at the sizes that
    /// are set.
    Sum(Option<Outcome>, String),
}

impl Question {
    /// Checks its expressions against rules whose tables hold this kind of value.
    pub fn check(
        &self,
        rules: &OpenRules,
        valuation: Valuation,
    ) -> Result<(), pilebase_rules::Error> {
        let opening = rules.program.opening.as_ref().filter(|_| self.openings);
        let mut names = Vec::from_iter(value_name(rules, valuation));
        names.extend(opening.map(|opening| opening.name.as_str()));
        let (About::Exactly(_, text) | About::All(text) | About::Sum(_, text)) = &self.about;
        for text in self.condition.iter().chain([text]) {
            rules.expression(text, &names)?;
        }
        Ok(())
    }
}

/// What an expression calls a position's value, unless the rules have that name for something else.
fn value_name(rules: &OpenRules, valuation: Valuation) -> Option<&'static str> {
    let name = valuation.name();
    let is_valid = |text: &str| rules.expression(text, &[]).is_ok();
    let is_declared = is_valid(name) || is_valid(&format!("len({name})"));
    (valuation.has_number() && !is_declared).then_some(name)
}

/// Where a claim is wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counterexample {
    /// The number of the opening, if the claim is about those.
    pub opening: Option<i128>,
    /// Otherwise the coordinates or the piles.
    pub position: Vec<i128>,
    /// Either, as messages name it.
    pub place: String,
    /// Its true value.
    pub value: Value,
}

/// One case of what a question is about.
#[derive(Clone)]
struct Subject {
    landing: Landing,
    /// Of a claim, one case where it holds. Of a sum, the cases of its term.
    said: Cases<Linear>,
}

/// A question as formulas. They read the value's code from the model's variable for it.
pub(crate) struct Posed {
    question: Question,
    /// The one numeration that they and the rules' are for, if they are not for any.
    pub numeration: Option<Numeration>,
    /// The variables that tell the things asked about apart: the tracks, or an opening's number.
    keys: Vec<Var>,
    subjects: Cases<Subject>,
    faults: Vec<Fault>,
}

impl Posed {
    pub fn new(model: &Model, question: &Question, valuation: Valuation) -> Translated<Posed> {
        let mut poser = Poser::new(model, question, valuation);
        let mut translator = model.translator.clone();
        translator.faults.clear();
        let (keys, landings) = match question.openings {
            true => poser.openings(&mut translator)?,
            false => (model.tracks(), poser.positions()),
        };
        let subjects = translator.then(landings, |own, landing| {
            let place = landing.place.clone();
            own.at(&model.shape, &place, |own| poser.subjects(own, landing))
        })?;
        Ok(Posed {
            question: question.clone(),
            numeration: translator.numeration(),
            keys,
            subjects,
            faults: translator.faults,
        })
    }

    /// That the variables are those of something asked about, with its value, and pass a test.
    fn some(&self, model: &Model, values: &Values, test: impl Fn(&Subject) -> Formula) -> Formula {
        let code = Linear::var(model.value_var());
        Case::some(&self.subjects, |own| {
            values.landing_has(&own.landing, &code).and(&test(own))
        })
    }

    /// Refuses a question whose expressions fail somewhere that `given` holds.
    fn rule_out_faults(
        &self,
        model: &Model,
        values: &Values,
        given: &Formula,
        solver: &mut Solver,
    ) -> Translated<()> {
        let mut given = given.clone();
        if !self.question.openings {
            given = given.and(&values.relation(&model.tracks(), model.value_var()));
        }
        for fault in &self.faults {
            let fails = fault.formula.and(&given);
            if let Some(least) = solver.least(&fails, &self.keys)? {
                return Err(Obstacle::Fails {
                    line: fault.line.clone(),
                    fault: fault.what,
                    place: self.describe(model, &least),
                });
            }
        }
        Ok(())
    }

    fn describe(&self, model: &Model, keys: &[i128]) -> String {
        match keys {
            [opening] if self.question.openings && model.rules.has_fixed_openings() => {
                format!("opening {opening}")
            }
            [opening] if self.question.openings => format!("opening {opening} at some size"),
            _ => model.describe(keys),
        }
    }

    /// The first in the order of the table.
    pub fn counterexample(
        &self,
        model: &Model,
        values: &Values,
        solver: &mut Solver,
    ) -> Translated<Option<Counterexample>> {
        self.rule_out_faults(model, values, &Formula::TRUE, solver)?;
        if !solver.is_possible(&self.some(model, values, |_| Formula::TRUE))? {
            return Err(Obstacle::NothingSelected);
        }
        let code = model.value_var();
        let is_wrong = self.some(model, values, |subject| {
            let is_claimed = Case::some(&subject.said, |_| Formula::TRUE);
            let is_due = match self.question.about {
                About::Exactly(outcome, _) => values.means(&Linear::var(code), outcome),
                About::All(_) | About::Sum(..) => Formula::TRUE,
            };
            is_claimed
                .and(&!is_due.clone())
                .or(&is_due.and(&!is_claimed))
        });
        let Some(keys) = solver.least(&is_wrong, &self.keys)? else {
            return Ok(None);
        };
        let is_key = |(&var, &own): (&Var, &i128)| Formula::zero(Linear::var(var) - own);
        let is_there = Formula::all(self.keys.iter().zip(&keys).map(is_key)).and(&is_wrong);
        let section = solver.section(&is_there.shadow_on(&[code]), &[code])?;
        let code = section.set.members(code, &section.fixed).next();
        let opening = self.question.openings.then(|| keys[0]);
        Ok(Some(Counterexample {
            opening,
            position: if opening.is_some() {
                Vec::new()
            } else {
                model.position(&keys)
            },
            place: self.describe(model, &keys),
            value: values.decode(
                code.and_then(|code| code.try_into().ok())
                    .ok_or(Exhausted)?,
            ),
        }))
    }

    /// The count and the sum, at the sizes that are set.
    pub fn totals(
        &self,
        model: &Model,
        values: &Values,
        solver: &mut Solver,
    ) -> Translated<Totals> {
        let mut are_set = Vec::new();
        for size in &model.sizes {
            let value = size.value.ok_or(Obstacle::Exhausted)?;
            are_set.push(Formula::zero(Linear::var(size.var) - i128::from(value)));
        }
        let are_set = Formula::all(are_set);
        let code = Linear::var(model.value_var());
        let is_wanted = match self.question.about {
            About::Sum(Some(outcome), _) => values.means(&code, outcome),
            About::Sum(None, _) | About::Exactly(..) | About::All(_) => Formula::TRUE,
        };
        self.rule_out_faults(model, values, &are_set.and(&is_wanted), solver)?;

        // The cases exclude each other, and each term's variables follow from the keys.
        let mut totals = Totals::default();
        for subject in &self.subjects {
            let has_code = values.landing_has(&subject.value.landing, &code);
            for term in &subject.value.said {
                let parts = [&are_set, &is_wanted, &subject.guard, &has_code, &term.guard];
                let mut kept = self.keys.clone();
                kept.extend(term.value.vars());
                kept.sort_unstable();
                kept.dedup();
                let counted = Formula::all(parts.map(Formula::clone)).shadow_on(&kept);
                let section = solver.section(&counted, &kept)?;
                let (terms, constant) = (term.value.terms(), term.value.constant_term());
                let own = section
                    .set
                    .totals(terms, constant, &section.fixed, &solver.budget)?;
                totals.count += own.count;
                totals.sum += own.sum;
            }
        }
        Ok(totals)
    }

    /// The values that a claim states, if it states them all.
    pub fn as_values(
        &self,
        model: &Model,
        valuation: Valuation,
        solver: &mut Solver,
    ) -> Result<Option<Values>, Exhausted> {
        if self.question.openings || self.question.condition.is_some() {
            return Ok(None);
        }
        let Shape::Coordinates { .. } = model.shape else {
            return Ok(None);
        };
        let claimed = Case::some(&self.subjects, |own| {
            Case::some(&own.said, |_| Formula::TRUE)
        });
        let mut tracks = model.tracks();
        let (automaton, reading) = match (&self.question.about, valuation) {
            (About::Exactly(Outcome::Lose, _), Valuation::Outcome) => {
                let held = solver.solve_on(&model.reach(), &tracks)?;
                let losses = solver.solve(&claimed.shadow_on(&tracks))?;
                // The labels of a win and of a loss are 1 and 2.
                (
                    held.join(&losses, |held, lost| held * (1 + lost), &solver.budget)?,
                    Reading::Labels,
                )
            }
            (About::All(_), Valuation::Grundy) => {
                tracks.push(model.value_var());
                (
                    solver.solve_on(&claimed.shadow_on(&tracks), &tracks)?,
                    Reading::Graph,
                )
            }
            _ => return Ok(None),
        };
        Values::new(automaton, reading, valuation, &Budget::unlimited()).map(Some)
    }
}

/// Translates the parts of a question.
struct Poser<'a> {
    model: &'a Model,
    question: &'a Question,
    /// The names that an expression may use beside those of the rules, and what each is.
    variables: Vec<(&'a str, Var)>,
}

impl<'a> Poser<'a> {
    fn new(model: &'a Model, question: &'a Question, valuation: Valuation) -> Poser<'a> {
        let value = value_name(&model.rules, valuation).map(|name| (name, model.value_var()));
        Poser {
            model,
            question,
            variables: Vec::from_iter(value),
        }
    }

    /// Each position once: a bag with its largest pile first.
    fn positions(&self) -> Cases<Landing> {
        let (model, place) = (self.model, self.model.place());
        let mut guard = model.domain.clone();
        if let Shape::Bags { .. } = model.shape {
            let is_sorted = place
                .windows(2)
                .map(|pair| Formula::at_most(&pair[1], &pair[0]));
            guard = guard.and(&Formula::all(is_sorted));
        }
        let landing = Landing {
            place,
            tracks: Some(model.tracks()),
            ending: Ending(Vec::new()),
        };
        vec![Case::when(guard, landing)]
    }

    /// The variable of an opening's number, and the openings.
    fn openings(&mut self, translator: &mut Translator) -> Translated<(Vec<Var>, Cases<Landing>)> {
        let (model, program) = (self.model, &self.model.rules.program);
        let Some(opening) = &program.opening else {
            return Err(Obstacle::NothingSelected);
        };
        let is_sum = matches!(self.question.about, About::Sum(..));
        translator.line = "the `opening` line".into();
        if is_sum && !matches!(opening.numbers, Expr::Range { .. }) {
            return Err(translator.refusal("a list, in which a number may come twice"));
        }
        let key = translator.new_var(Reach::ENDLESS);
        self.variables.push((&opening.name, key));
        let has_table = model
            .domain
            .clone()
            .shadow_on(&Vec::from_iter(model.sizes.iter().map(|size| size.var)));
        let landings = translator.then(vec![Case::when(has_table, ())], |own, ()| {
            let numbers = Case::map(own.choices(&opening.numbers)?, Item::into_number);
            own.then(numbers, |own, number| {
                if !own.known().imply(&Formula::not_negative(number.clone())) {
                    return Err(own.refusal("numbers that may be negative"));
                }
                let is_key = Formula::equal(&Linear::var(key), &number);
                own.bind(opening.slot, Item::Number(number));
                own.then(vec![Case::when(is_key, ())], |own, ()| {
                    self.land(own, &opening.position)
                })
            })
        })?;
        Ok((vec![key], landings))
    }

    /// An opening that the table does not decide is an error in a sum, and is passed over in a claim.
    fn land(&self, translator: &mut Translator, position: &Expr) -> Translated<Cases<Landing>> {
        let Model { rules, shape, .. } = self.model;
        let is_sum = matches!(self.question.about, About::Sum(..));
        let places = translator.item(position)?;
        translator.then(places, |own, place| {
            if is_sum {
                own.fail_if(!shape.admits(&place.numbers()), "leads outside the table");
            }
            let landings = own.land_all(&rules.program, shape, vec![place.numbers()])?;
            own.then(
                Case::map(landings, |mut own| own.remove(0)),
                |own, landing| {
                    if is_sum {
                        note_escapes(own, rules, shape, &landing)?;
                    }
                    let is_decided =
                        holds_landing(own, rules, shape, &landing)?.or(&landing.ending.at_all());
                    Ok(vec![Case::when(is_decided, landing)])
                },
            )
        })
    }

    /// The subjects of one landing, which is the position in hand.
    fn subjects(
        &self,
        translator: &mut Translator,
        landing: Landing,
    ) -> Translated<Cases<Subject>> {
        let mut is_selected = Formula::TRUE;
        if let Some(text) = &self.question.condition {
            let condition = self.expression(translator, text, "the condition")?;
            is_selected = translator.condition(&condition)?;
        }
        translator.then(vec![Case::when(is_selected, landing)], |own, landing| {
            let said = match &self.question.about {
                About::Exactly(_, text) | About::All(text) => {
                    let claim = self.expression(own, text, "the claim")?;
                    vec![Case::when(own.condition(&claim)?, Linear::default())]
                }
                About::Sum(_, text) => {
                    let term = self.expression(own, text, "the sum")?;
                    own.number(&term)?
                }
            };
            Ok(Case::only(Subject { landing, said }))
        })
    }

    /// Checks an expression, and gives its variables their meaning.
    fn expression(&self, translator: &mut Translator, text: &str, name: &str) -> Translated<Expr> {
        let names: Vec<&str> = self.variables.iter().map(|&(name, _)| name).collect();
        let (expr, slots): (Expr, Vec<Slot>) = self.model.rules.expression(text, &names)?;
        for (slot, &(_, var)) in slots.into_iter().zip(&self.variables) {
            translator.bind(slot, Item::Number(Linear::var(var)));
        }
        translator.line = name.into();
        Ok(expr)
    }
}
