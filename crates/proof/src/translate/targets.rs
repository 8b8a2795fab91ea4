//! Where moves lead, and what the end lines say there.
//!
//! A bag of at most `count` piles is `count` numbers in any order, of which some may be 0. A play
//! on those numbers leaves the bag that the play itself would, so both games have the same values.

use std::mem::replace;

use pilebase::Outcome;
use pilebase_rules::ir::{Clause, Expr, Part, Program, Rule};
use pilebase_rules::linear::{Linear, Var};

use super::{Case, Cases, Item, Translated, Translator};
use crate::logic::{Formula, plain_var};

/// What the tracks of a position are.
#[derive(Clone, Debug)]
pub(crate) enum Shape {
    /// The least coordinate of each axis. A track holds the coordinate, less this if it is negative.
    Coordinates {
        lows: Vec<i64>,
    },
    Bags {
        count: usize,
    },
}

impl Shape {
    pub fn tracks(&self) -> usize {
        match self {
            Shape::Coordinates { lows } => lows.len(),
            Shape::Bags { count } => *count,
        }
    }

    /// The number of the position for which a track holds 0.
    pub fn origin(&self, track: usize) -> i128 {
        match self {
            Shape::Coordinates { lows } => lows[track].min(0).into(),
            Shape::Bags { .. } => 0,
        }
    }

    /// That some coordinates or piles are not less than nothing.
    pub fn admits(&self, place: &[Linear]) -> Formula {
        let low = |at: usize| match self {
            Shape::Coordinates { lows } => i128::from(lows[at]),
            Shape::Bags { .. } => 0,
        };
        let numbers = place.iter().enumerate();
        Formula::all(numbers.map(|(at, own)| Formula::not_negative(own.clone() - low(at))))
    }
}

/// Where the end lines say that the game is over.
#[derive(Clone, Debug)]
pub(crate) struct Ending(pub Vec<(Outcome, Formula)>);

impl Ending {
    pub fn at_all(&self) -> Formula {
        self.with(|_| true)
    }

    pub fn with(&self, wanted: impl Fn(Outcome) -> bool) -> Formula {
        let lines = self.0.iter().filter(|&&(outcome, _)| wanted(outcome));
        Formula::any(lines.map(|(_, holds)| holds.clone()))
    }
}

/// One part of a move's target.
#[derive(Clone, Debug)]
pub(crate) struct Landing {
    /// Its coordinates or piles.
    pub place: Vec<Linear>,
    /// What an automaton reads for it; `None` for a bag of too many piles.
    pub tracks: Option<Vec<Var>>,
    pub ending: Ending,
}

impl Translator {
    /// Translates something that reads another position.
    pub fn at<T>(
        &mut self,
        shape: &Shape,
        place: &[Linear],
        translate: impl FnOnce(&mut Translator) -> Translated<T>,
    ) -> Translated<T> {
        let (slots, piles) = (self.slots.clone(), self.piles.clone());
        self.enter(shape, place);
        let translated = translate(self);
        (self.slots, self.piles) = (slots, piles);
        translated
    }

    /// Makes a position the one that expressions read.
    pub fn enter(&mut self, shape: &Shape, place: &[Linear]) {
        match shape {
            Shape::Coordinates { .. } => {
                for (slot, coordinate) in place.iter().enumerate() {
                    self.bind(slot, Item::Number(coordinate.clone()));
                }
            }
            Shape::Bags { .. } => self.piles = place.into(),
        }
    }

    /// The end lines at the position in hand. Each counts only where no earlier one holds.
    pub fn ending(&mut self, program: &Program) -> Translated<Ending> {
        let mut ending = Ending(Vec::new());
        for end in &program.ends {
            let line = replace(&mut self.line, format!("a `{} if` line", end.outcome));
            let goes_on = !ending.at_all();
            let holds = goes_on.and(&self.condition_where(&goes_on, &end.condition)?);
            ending.0.push((end.outcome, holds));
            self.line = line;
        }
        Ok(ending)
    }

    /// The moves of a `move` line, once all but these of its clauses are satisfied.
    pub fn moves(
        &mut self,
        program: &Program,
        shape: &Shape,
        rule: &Rule,
        clauses: &[Clause],
    ) -> Translated<Cases<Vec<Landing>>> {
        self.clauses(clauses, &mut |own| {
            let parts = rule.parts.iter().map(|part| own.places(part));
            let parts = parts.collect::<Translated<Vec<_>>>()?;
            let targets = own.each_way(parts)?;
            own.then(targets, |own, places| {
                own.land_all(program, shape, places.concat())
            })
        })
    }

    /// The positions of one term of a target.
    fn places(&mut self, part: &Part) -> Translated<Cases<Vec<Vec<Linear>>>> {
        let each = Expr::Comprehension(part.position.clone().into(), part.clauses.clone());
        let lists = self.gathered(&each, false)?;
        Ok(Case::map(lists, |own| {
            own.iter().map(Item::numbers).collect()
        }))
    }

    /// The plays of a `play` line, once it has picked up the piles at these indices and all but
    /// these of its clauses are satisfied.
    pub fn plays(
        &mut self,
        program: &Program,
        shape: &Shape,
        (rule, picked): (&Rule, &[usize]),
        clauses: &[Clause],
    ) -> Translated<Cases<Vec<Landing>>> {
        self.clauses(clauses, &mut |own| {
            let put_down = own.gathered(&rule.parts[0].position, false)?;
            own.then(put_down, |own, items| {
                let bag = after_play(&own.piles, picked, items);
                let is_play = Shape::Bags { count: 0 }.admits(&bag);
                let places = own.then(vec![Case::when(is_play, bag)], |own, bag| {
                    own.reduced(program, bag)
                })?;
                own.then(places, |own, place| {
                    own.land_all(program, shape, vec![place])
                })
            })
        })
    }

    /// The coordinates that `reduce` gives a bag, or without that line the bag itself.
    fn reduced(&mut self, program: &Program, bag: Vec<Linear>) -> Translated<Cases<Vec<Linear>>> {
        let Some((position, _)) = &program.reduce else {
            return Ok(Case::only(bag));
        };
        let places = self.at(&Shape::Bags { count: 0 }, &bag, |own| own.item(position))?;
        Ok(Case::map(places, |place| place.numbers()))
    }

    /// The landings of a move's parts, where none is less than nothing.
    pub fn land_all(
        &mut self,
        program: &Program,
        shape: &Shape,
        places: Vec<Vec<Linear>>,
    ) -> Translated<Cases<Vec<Landing>>> {
        if let Shape::Coordinates { lows } = shape
            && places.iter().any(|place| place.len() != lows.len())
        {
            return self.failure("gives the wrong number of coordinates");
        }
        let is_move = Formula::all(places.iter().map(|place| shape.admits(place)));
        self.then(vec![Case::when(is_move, ())], |own, ()| {
            let landings = places.iter().map(|place| own.land(program, shape, place));
            let landings = landings.collect::<Translated<Vec<_>>>()?;
            own.each_way(landings)
        })
    }

    fn land(
        &mut self,
        program: &Program,
        shape: &Shape,
        place: &[Linear],
    ) -> Translated<Cases<Landing>> {
        let ending = self.at(shape, place, |own| own.ending(program))?;
        let fits = self.fitted(place.into(), shape.tracks())?;
        self.then(fits, |own, numbers| {
            let mut case = Case::when(Formula::TRUE, ());
            let tracks = numbers.map(|numbers| {
                let on_track = |(track, number): (usize, Linear)| number - shape.origin(track);
                let numbers = numbers.into_iter().enumerate().map(on_track);
                numbers
                    .map(|number| own.var_for(number, &mut case))
                    .collect()
            });
            let landing = Landing {
                place: place.into(),
                tracks,
                ending: ending.clone(),
            };
            Ok(vec![
                Case::when(Formula::TRUE, landing).within(&case.vars, &case.guard),
            ])
        })
    }

    /// A variable that equals a natural number, by a guard that is added to a case.
    fn var_for(&mut self, number: Linear, case: &mut Case<()>) -> Var {
        plain_var(&number).unwrap_or_else(|| {
            let var = self.new_var(self.reach_of(&number));
            case.vars.push(var);
            case.guard = case.guard.and(&Formula::equal(&Linear::var(var), &number));
            var
        })
    }

    /// Exactly `count` numbers. Each pile past those takes the place of the first that is empty.
    fn fitted(
        &mut self,
        mut piles: Vec<Linear>,
        count: usize,
    ) -> Translated<Cases<Option<Vec<Linear>>>> {
        if piles.len() <= count {
            piles.resize(count, Linear::default());
            return Ok(Case::only(Some(piles)));
        }
        let mut cases = Vec::new();
        let mut none_empty = Formula::TRUE;
        for at in (0..piles.len()).rev() {
            let is_empty = Formula::zero(piles[at].clone());
            let mut fewer = piles.clone();
            fewer.swap_remove(at);
            cases.push(Case::when(none_empty.and(&is_empty), fewer));
            none_empty = none_empty.and(&Formula::not_negative(piles[at].clone() - 1));
        }
        let mut cases = self.then(cases, |own, fewer| own.fitted(fewer, count))?;
        cases.push(Case::when(none_empty, None));
        Ok(cases)
    }
}

/// New piles go where those were that the play picked up, so that the others keep their tracks.
fn after_play(before: &[Linear], picked: &[usize], put_down: Vec<Item>) -> Vec<Linear> {
    let mut put_down = put_down.into_iter().map(Item::into_number);
    // A play without `with` replaces the whole bag.
    let mut after = if picked.is_empty() {
        Vec::new()
    } else {
        before.to_vec()
    };
    for &at in picked {
        after[at] = put_down.next().unwrap_or_default();
    }
    after.extend(put_down);
    after
}
