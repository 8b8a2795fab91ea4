//! The moves of a position that only a proof holds.
//!
//! The interpreter still makes every move and gives its name. It needs two things: the rules at a
//! size that holds the position, and a [`Scout`] to pick the few items of a range of 10^18 that
//! leave a wanted value.

use std::sync::Arc;

use pilebase::Value;
use pilebase::format::automaton::Automaton as Stored;
use pilebase::position::Positions;
use pilebase::value::Valuation;
use pilebase_automata::Budget;
use pilebase_rules::Game;
use pilebase_rules::family::{Family, OpenExtent, Size};
use pilebase_rules::interpreter::{ExprEvaluator, LongLoop, Scout, Walker};
use pilebase_rules::linear::Linear;

use crate::logic::{Formula, Solver};
use crate::translate::{Case, Item, Landing, Reach, Shape, Translated, Translator};
use crate::values::Values;
use crate::{Obstacle, store};

/// What the sizes are set to. The first leaves room for `2 * size`, and the last holds any number.
const SIZES: [i64; 2] = [(1 << 61) - 1, i64::MAX];
/// The steps that a scout may take on one loop, which are some seconds.
const SCOUTING_STEPS: u64 = 1 << 27;

/// The loop steps spent on looking for an opening in a list.
const OPENING_STEPS: u64 = 1 << 20;

/// A table's game past its edge.
#[derive(Debug)]
pub struct PastEdge {
    values: Values,
    /// The rules at each of [`SIZES`] that they allow.
    games: Vec<LargeGame>,
    has_fixed_openings: bool,
}

#[derive(Debug)]
struct LargeGame {
    game: Arc<Game>,
    extent: OpenExtent,
}

impl PastEdge {
    /// For the game of a table, and the automaton that was proved for it.
    pub fn new(game: &Game, stored: &Stored) -> Result<PastEdge, Obstacle> {
        let values = store::decode(stored, &Budget::unlimited())?.ok_or(Obstacle::Exhausted)?;
        let family = Family::of(game)?;
        let sizes = |value: i64| {
            let size = |name: &str| Size {
                name: name.into(),
                value,
            };
            Vec::from_iter(stored.sizes.lines().map(size))
        };
        let large = |value: i64| {
            let (game, extent) = family.game_past(game, &sizes(value)).ok()?;
            Some(LargeGame {
                game: game.into(),
                extent,
            })
        };
        Ok(PastEdge {
            values,
            games: SIZES.into_iter().filter_map(large).collect(),
            has_fixed_openings: family.open(&sizes(0))?.has_fixed_openings(),
        })
    }

    /// The coordinates of an opening, unless they change with the size.
    pub fn opening(&self, number: i64) -> Option<Vec<i64>> {
        let largest = self.games.last().filter(|_| self.has_fixed_openings)?;
        largest.opening(number)
    }

    /// The rules at a size that holds coordinates or piles, with the cells of the table. Beside it
    /// is `false` if no size of 64 bits does, so that some moves may be missing.
    pub fn game_for(&self, position: &[i64]) -> Option<(&Arc<Game>, bool)> {
        match self.games.iter().find(|large| large.holds(position)) {
            Some(large) => Some((&large.game, true)),
            None => Some((&self.games.last()?.game, false)),
        }
    }

    /// A scout for the moves of one of its games that leave one of some values, or with `None` any.
    pub fn scout(&self, game: &Arc<Game>, wanted: Option<Vec<Value>>) -> Arc<dyn Scout> {
        Arc::new(MoveScout {
            values: self.values.clone(),
            game: game.clone(),
            wanted,
        })
    }
}

impl LargeGame {
    fn opening(&self, number: i64) -> Option<Vec<i64>> {
        let mut walker = Walker::new(&self.game);
        walker.limit_work(OPENING_STEPS);
        let mut position = Vec::new();
        walker
            .opening(number, &mut position)
            .ok()?
            .then_some(position)
    }

    /// A bound that overflows is past every position.
    fn holds(&self, position: &[i64]) -> bool {
        let mut evaluator = ExprEvaluator::new(self.game.program().slots);
        match &self.extent {
            OpenExtent::Coordinates { axes, conditions } => {
                evaluator.set_variables(position);
                let mut highs = axes.iter().zip(position);
                highs.all(|(axis, &own)| {
                    let high = evaluator.number(&axis.high);
                    high.is_none_or(|high| own < high || own == high && axis.inclusive)
                }) && conditions
                    .iter()
                    .all(|own| evaluator.number(own) != Some(0))
            }
            OpenExtent::Bags { total, size, .. } => {
                let stones: i128 = position.iter().copied().map(i128::from).sum();
                let largest = position.iter().copied().max().unwrap_or(0);
                [(total, stones), (size, largest.into())]
                    .into_iter()
                    .all(|(bound, own)| {
                        let bound = bound.as_ref().and_then(|bound| evaluator.number(bound));
                        bound.is_none_or(|bound| own <= bound.into())
                    })
            }
        }
    }
}

#[derive(Debug)]
struct MoveScout {
    values: Values,
    game: Arc<Game>,
    wanted: Option<Vec<Value>>,
}

impl Scout for MoveScout {
    fn items(&self, over: LongLoop) -> Option<Box<dyn Iterator<Item = i64>>> {
        let budget = Budget::new(SCOUTING_STEPS, None);
        let mut translator = Translator::new(budget.clone());
        let offset = translator.new_var(Reach::ENDLESS);
        let item = Linear::var(offset) + i128::from(over.first);
        let is_wanted = self.formula(&mut translator, over, item).ok()?;
        let numeration = self.values.numeration();
        if translator.numeration().is_some_and(|own| own != numeration) {
            return None;
        }
        let section = Solver::new(numeration, budget)
            .section(&is_wanted, &[offset])
            .ok()?;
        let (first, room) = (over.first, over.last.abs_diff(over.first));
        let offsets = section.set.members(offset, &section.fixed);
        let inside = offsets.take_while(move |&own| own <= room.into());
        Some(Box::new(
            inside.map(move |own| first.wrapping_add_unsigned(own as u64)),
        ))
    }
}

impl MoveScout {
    /// That an item of a loop gives a wanted move.
    fn formula(
        &self,
        translator: &mut Translator,
        over: LongLoop,
        item: Linear,
    ) -> Translated<Formula> {
        for (slot, (&number, list)) in over.numbers.iter().zip(over.lists).enumerate() {
            let list = Item::of(list);
            let is_list = matches!(list, Item::List(_));
            translator.bind(
                slot,
                if is_list {
                    list
                } else {
                    Item::constant(number)
                },
            );
        }
        translator.bind(over.slot, Item::Number(item));
        let (program, shape) = (self.game.program(), self.shape());
        let is_play = program
            .plays
            .iter()
            .any(|play| std::ptr::eq(play, over.rule));
        let steps = if is_play {
            translator.piles = over.piles.iter().copied().map(Linear::constant).collect();
            translator.plays(program, &shape, (over.rule, &picked(over)), over.rest)?
        } else {
            translator.moves(program, &shape, over.rule, over.rest)?
        };
        Ok(Case::some(&steps, |parts| self.leaves_wanted(parts)))
    }

    fn leaves_wanted(&self, parts: &[Landing]) -> Formula {
        let Some(wanted) = &self.wanted else {
            return Formula::TRUE;
        };
        let code = |value: &Value| match self.values.is_grundy() {
            true => value.wide_grundy().unwrap_or(0),
            false => Valuation::Outcome.encode(*value).into(),
        };
        Formula::any(
            wanted
                .iter()
                .map(|value| self.values.worth(parts, &Linear::constant(code(value)))),
        )
    }

    fn shape(&self) -> Shape {
        match self.game.positions() {
            Positions::Coordinates(coordinates) => Shape::Coordinates {
                lows: coordinates.axes().iter().map(|axis| axis.low()).collect(),
            },
            Positions::Bags(_) => Shape::Bags {
                count: self.values.position_tracks(),
            },
        }
    }
}

/// Where in the bag the piles are that a play has picked up.
fn picked(over: LongLoop) -> Vec<usize> {
    let mut picked = Vec::new();
    for &slot in &over.rule.with {
        let is_it = |at: &usize| over.piles[*at] == over.numbers[slot] && !picked.contains(at);
        picked.extend((0..over.piles.len()).find(is_it));
    }
    picked
}
