//! Choosing positions or openings by outcome and by a user's expression; counting and adding over them.

use pilebase::{Outcome, Value, ValueKind};
use pilebase_rules::interpreter::{Formula, Walker};

use super::{Adviser, Form, Position};
use crate::{Error, Solution};

/// One position of a selection.
#[derive(Clone, Copy, Debug)]
pub struct Item<'a> {
    /// Its number, if openings were selected.
    pub opening: Option<i64>,
    /// Its coordinates, or its piles.
    pub position: &'a [i64],
    /// What the table holds for it.
    pub value: Value,
}

/// An expression over an [`Item`]: the names of the rules, the opening's, and `grundy` or
/// `remoteness` if the table holds that and the rules have no such name. A draw's remoteness is -1.
#[derive(Clone, Debug)]
pub struct Expression {
    formula: Formula,
    /// Whether the coordinates must be passed as variables, because no rules declare them.
    bare: bool,
    variables: Vec<i64>,
}

impl Expression {
    /// Checks `text` for items of this table, which are `openings` or else positions.
    pub fn new(
        solution: &Solution,
        text: &str,
        openings: bool,
    ) -> Result<Expression, pilebase_rules::Error> {
        let (game, kind) = (solution.game(), solution.table().value_kind());
        let mut names: Vec<&str> = solution
            .table()
            .axes()
            .iter()
            .map(|axis| axis.name())
            .collect();
        names.retain(|_| game.is_none());
        let opening = game.and_then(|game| game.program().opening.as_ref());
        names.extend(
            opening
                .filter(|_| openings)
                .map(|opening| opening.name.as_str()),
        );
        let own = kind.to_string();
        // A declared name is a number or a list.
        let declared = [own.clone(), format!("len({own})")]
            .iter()
            .any(|text| Formula::new(text, game, &names).is_ok());
        names.extend((kind != ValueKind::Outcome && !declared).then_some(own.as_str()));
        Ok(Expression {
            formula: Formula::new(text, game, &names)?,
            bare: game.is_none(),
            variables: Vec::new(),
        })
    }

    /// Its value for one item.
    #[inline]
    pub fn evaluate(&mut self, item: Item) -> Result<i64, Error> {
        self.variables.clear();
        if self.bare {
            self.variables.extend(item.position);
        }
        self.variables.extend(item.opening);
        self.variables.push(
            item.value
                .grundy()
                .or(item.value.remoteness())
                .map_or(-1, i64::from),
        );
        Ok(self.formula.evaluate(item.position, &self.variables)?)
    }
}

/// Some of a table's positions, in order.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// Only those with this outcome.
    pub outcome: Option<Outcome>,
    /// The openings of the rules, in place of every position.
    pub openings: bool,
    /// Only those where this is not 0.
    pub condition: Option<Expression>,
}

impl Selection {
    /// Visits them while `visit` returns `true`.
    pub fn each(
        &mut self,
        solution: &Solution,
        mut visit: impl FnMut(Item) -> Result<bool, Error>,
    ) -> Result<(), Error> {
        let Selection {
            outcome,
            openings,
            condition,
        } = self;
        let mut offer = |item: Item| match condition
            .as_mut()
            .map(|condition| condition.evaluate(item))
            .transpose()?
        {
            Some(0) => Ok(true),
            _ => visit(item),
        };
        if !*openings {
            return solution.each(*outcome, |position, value| {
                offer(Item {
                    opening: None,
                    position,
                    value,
                })
            });
        }
        let Some(game) = solution
            .game()
            .filter(|game| game.program().opening.is_some())
        else {
            return Err(Error::Refused(
                "this game has no `opening` line; leave out --openings".into(),
            ));
        };
        let (mut adviser, mut start, mut go_on) =
            (Adviser::new(solution), Position::default(), Ok(true));
        Walker::new(game).openings(|n, position| {
            start.clear();
            start.push(Form::Coordinates, position);
            go_on = adviser
                .value_reached(&start)
                .and_then(|value| match outcome {
                    Some(outcome) if *outcome != value.outcome() => Ok(true),
                    _ => offer(Item {
                        opening: Some(n),
                        position,
                        value,
                    }),
                });
            matches!(go_on, Ok(true))
        })?;
        go_on.map(drop)
    }

    /// How many there are.
    pub fn count(&mut self, solution: &Solution) -> Result<u64, Error> {
        if !self.openings && self.condition.is_none() {
            return solution.count(self.outcome);
        }
        let mut count = 0;
        self.each(solution, |_| {
            count += 1;
            Ok(true)
        })?;
        Ok(count)
    }

    /// The exact sum of `term` over them. At most 2^52 terms of 64 bits cannot overflow 128.
    pub fn sum(&mut self, solution: &Solution, term: &mut Expression) -> Result<i128, Error> {
        let mut sum = 0;
        self.each(solution, |item| {
            sum += i128::from(term.evaluate(item)?);
            Ok(true)
        })?;
        Ok(sum)
    }
}
