//! Finding the settings of a table that holds what this one does not.
//!
//! The rules do not say how the parameters bound the table, so they are tried. A trial works out
//! only the positions and the openings, and only if that is quick.

use pilebase::position::{Coordinates, Positions};
use pilebase::value::Valuation;
use pilebase_rules::Game;
use pilebase_rules::interpreter::Walker;

use crate::Solution;

/// Trying parameters reads the rules some hundred times, which is quick only up to these sizes.
const MAX_TEXT: usize = 1 << 14;
const MAX_PARAMETERS: usize = 16;
/// The loop steps spent on looking for an opening in one trial.
const OPENING_STEPS: u64 = 1 << 16;

/// The most cells of a table that is suggested without a word on its size.
const HUGE: u64 = 1 << 34;
/// The most bytes of a parameter's value that a suggestion repeats.
const LONGEST_VALUE: usize = 1 << 10;

/// How to get a table that holds a position.
#[derive(Debug)]
pub enum Remedy {
    /// Solve the same rules with these settings, if that is within reach.
    Generate(Box<LargerTable>),
    /// Raise some of these parameters. The rules are too long or too slow to try how far.
    Raise(Vec<String>),
    /// Edit the rules, because no number parameter bounds the table.
    EditRules,
    /// Widen the axes of a game that was defined in Rust.
    WidenAxes,
    /// There is none: the table grows towards it, and passes a limit first.
    TooLarge {
        /// Whether the game has one axis, so that a proved period would have answered.
        lacks_period: bool,
    },
    /// There is none: however the table grows, it comes no nearer.
    Never,
}

/// The least table that holds a position, as what must be set beside the rules' own defaults.
#[derive(Debug)]
pub struct LargerTable {
    /// Each parameter's name and value. A value is a number, or a list in square brackets, which
    /// ends in `...` if it is too long to repeat.
    pub parameters: Vec<(String, String)>,
    /// Whether misère play must be asked for.
    pub misere: bool,
    /// The kind of value, if it must be asked for.
    pub valuation: Option<Valuation>,
    /// The rules under these settings.
    pub game: Game,
    /// A raised parameter that moves or end lines read too, so that the game may be another.
    pub also_in_play: Option<String>,
}

impl LargerTable {
    /// The size of that table. Classes are not counted until it is solved, so those are estimated.
    pub fn cells(&self) -> u64 {
        let Some(classes) = self.game.numbering().classes() else {
            return self.game.numbering().cells();
        };
        let sizes = self.game.axes().iter().map(|axis| axis.wide_size());
        let images = classes.symmetries().elements().len() as u128;
        u64::try_from(sizes.fold(1, u128::saturating_mul) / images).unwrap_or(u64::MAX)
    }

    /// Whether people should hear of its size before they start on it.
    pub fn is_huge(&self) -> bool {
        self.cells() > HUGE
    }
}

/// What a table lacks.
#[derive(Clone, Copy)]
pub(super) enum Lack<'a> {
    Position(&'a [i64]),
    Opening(i64),
}

impl Lack<'_> {
    fn is_held_by(self, game: &Game) -> bool {
        match self {
            Lack::Position(position) => match game.numbering().classes() {
                Some(classes) => classes.coordinates().check(position).is_ok(),
                None => game.numbering().index(position).is_some(),
            },
            Lack::Opening(opening) => {
                let mut position = Vec::new();
                let is_listed = quick_walker(game).opening(opening, &mut position);
                is_listed == Ok(true) && Lack::Position(&position).is_held_by(game)
            }
        }
    }

    /// Whether a table that grew further would hold it, given the `largest` that there can be.
    fn is_approached(self, present: &Game, largest: &Game) -> bool {
        match (self, present.positions(), largest.positions()) {
            (Lack::Opening(opening), ..) => quick_walker(largest).is_past_openings(opening),
            (
                Lack::Position(position),
                Positions::Coordinates(present),
                Positions::Coordinates(largest),
            ) => {
                let mut excesses = excesses(present, position).zip(excesses(largest, position));
                present == largest || excesses.all(|(before, after)| after <= 0 || after < before)
            }
            (Lack::Position(_), Positions::Coordinates(_) | Positions::Bags(_), _) => true,
        }
    }
}

fn quick_walker(game: &Game) -> Walker<'_> {
    let mut walker = Walker::new(game);
    walker.limit_work(OPENING_STEPS);
    walker
}

/// By how much a position passes the top of each axis, and the bound of each `where` term.
fn excesses(coordinates: &Coordinates, position: &[i64]) -> impl Iterator<Item = i128> {
    let axes = coordinates.axes().iter().zip(position);
    let terms = coordinates.constraints().iter().map(move |term| {
        let factors = term.coefficients.iter().zip(position);
        let products = factors.map(|(&a, &b)| i128::from(a) * i128::from(b));
        products.fold(-i128::from(term.bound), i128::saturating_add)
    });
    axes.map(|(axis, &own)| i128::from(own) - i128::from(axis.high()))
        .chain(terms)
}

impl Remedy {
    pub(super) fn find(solution: &Solution, lack: Lack) -> Remedy {
        let Some(game) = solution.game() else {
            return Remedy::WidenAxes;
        };
        let numbers = numbers_in_extent(game);
        let names = numbers.iter().map(|number| number.name.into()).collect();
        let trial = Trial::new(game, numbers, lack);
        trial
            .and_then(|trial| trial.remedy())
            .unwrap_or(Remedy::Raise(names))
    }
}

/// A number parameter that may bound the table, with a value for it.
#[derive(Clone, Copy, PartialEq)]
struct TableBound<'g> {
    name: &'g str,
    value: i64,
}

fn numbers_in_extent(game: &Game) -> Vec<TableBound<'_>> {
    let in_extent = &game.program().parameters_in_extent;
    let number = |(name, value): (_, &str)| {
        Some(TableBound {
            name,
            value: value.parse().ok()?,
        })
    };
    let all = game
        .parameters()
        .filter(|(name, _)| in_extent.iter().any(|own| own == name));
    all.filter_map(number).collect()
}

/// Trying takes too long.
struct TooSlow;

/// What some bounds make of the table.
enum Fit {
    Holds,
    Lacks(Box<Game>),
    /// The rules refuse them, mostly for their size.
    Refused,
}

/// A game's settings, with the parameters that bound its table free to grow.
struct Trial<'g> {
    game: &'g Game,
    lack: Lack<'g>,
    /// The parameters that differ from their defaults.
    changed: Vec<(String, String)>,
    /// The parameters that bound the table, at their present values.
    bounds: Vec<TableBound<'g>>,
}

impl<'g> Trial<'g> {
    fn new(
        game: &'g Game,
        numbers: Vec<TableBound<'g>>,
        lack: Lack<'g>,
    ) -> Result<Trial<'g>, TooSlow> {
        let mut trial = Trial {
            game,
            lack,
            changed: Vec::new(),
            bounds: Vec::new(),
        };
        if numbers.is_empty() {
            return Ok(trial);
        }
        let in_extent = &game.program().parameters_in_extent;
        let read = game
            .parameters()
            .filter(|(name, _)| in_extent.iter().any(|own| own == name));
        let text = game.text().len() + read.map(|(_, value)| value.len()).sum::<usize>();
        if text > MAX_TEXT || numbers.len() > MAX_PARAMETERS {
            return Err(TooSlow);
        }
        trial.changed = game.changed_parameters();
        let mut bounds = Vec::new();
        for number in numbers {
            if trial.is_bound(number)? {
                bounds.push(number);
            }
        }
        trial.bounds = bounds;
        Ok(trial)
    }

    /// Whether raising a parameter, by a little or by a lot, changes the table's positions.
    fn is_bound(&self, TableBound { name, value }: TableBound) -> Result<bool, TooSlow> {
        for value in [value.saturating_add(1), doubled(value)] {
            let extent = self.extent(&[TableBound { name, value }])?;
            if extent.is_some_and(|game| game.numbering() != self.game.numbering()) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The parameters that must be set for the bounds to have these values.
    fn parameters(&self, bounds: &[TableBound]) -> Vec<(String, String)> {
        let mut parameters = self.changed.clone();
        for raised in self.raised(bounds) {
            parameters.retain(|(name, _)| name != raised.name);
            parameters.push((raised.name.into(), raised.value.to_string()));
        }
        parameters
    }

    fn raised<'b>(&self, bounds: &[TableBound<'b>]) -> impl Iterator<Item = TableBound<'b>> {
        bounds
            .iter()
            .copied()
            .filter(|bound| !self.bounds.contains(bound))
    }

    /// The positions under these bounds, unless the rules refuse them.
    fn extent(&self, bounds: &[TableBound]) -> Result<Option<Game>, TooSlow> {
        match self.game.extent_with(&self.parameters(bounds)) {
            Err(error) if error.lacks_steps() => Err(TooSlow),
            extent => Ok(extent.ok()),
        }
    }

    fn fit(&self, bounds: &[TableBound]) -> Result<Fit, TooSlow> {
        Ok(match self.extent(bounds)? {
            Some(game) if self.lack.is_held_by(&game) => Fit::Holds,
            Some(game) => Fit::Lacks(game.into()),
            None => Fit::Refused,
        })
    }

    /// Doubles every bound until the table is large enough. If the rules refuse that, it closes in
    /// on the largest bounds that they allow.
    fn remedy(&self) -> Result<Remedy, TooSlow> {
        if self.bounds.is_empty() {
            return Ok(Remedy::EditRules);
        }
        let mut lacking = self.bounds.clone();
        let mut largest = None;
        let mut refused: Option<Vec<TableBound>> = None;
        loop {
            let mut next = lacking.clone();
            for (at, bound) in next.iter_mut().enumerate() {
                let halfway = refused
                    .as_ref()
                    .map(|refused| halfway(bound.value, refused[at].value));
                bound.value = halfway.unwrap_or(doubled(bound.value));
            }
            if next == lacking {
                return Ok(self.out_of_reach(largest.as_deref().unwrap_or(self.game)));
            }
            match self.fit(&next)? {
                Fit::Holds => return self.least_table(next),
                Fit::Lacks(game) => (lacking, largest) = (next, Some(game)),
                Fit::Refused => refused = Some(next),
            }
        }
    }

    fn out_of_reach(&self, largest: &Game) -> Remedy {
        if self.lack.is_approached(self.game, largest) {
            return self.too_large();
        }
        Remedy::Never
    }

    fn too_large(&self) -> Remedy {
        let lacks_period = self.game.axes().len() == 1;
        Remedy::TooLarge { lacks_period }
    }

    /// Takes each of some ample bounds back as far as it goes.
    fn least_table(&self, mut bounds: Vec<TableBound>) -> Result<Remedy, TooSlow> {
        for index in (0..bounds.len()).rev() {
            self.tighten(&mut bounds, index)?;
        }
        let parameters = self.parameters(&bounds);
        // The parameters that no trial worked out may pass a limit.
        let Ok(game) = self.game.with_parameters(&parameters) else {
            return Ok(self.too_large());
        };
        let in_play = &game.program().parameters_in_play;
        let mut raised = self.raised(&bounds).map(|bound| bound.name.to_string());
        Ok(Remedy::Generate(Box::new(LargerTable {
            parameters: parameters.into_iter().map(abridged).collect(),
            misere: game.is_misere() && game.program().misere.is_none(),
            valuation: game.changed_valuation(),
            also_in_play: raised.find(|name| in_play.contains(name)),
            game,
        })))
    }

    /// Lowers one of some ample bounds by bisection, as far as they stay ample.
    fn tighten(&self, bounds: &mut [TableBound], index: usize) -> Result<(), TooSlow> {
        let mut low = self.bounds[index].value;
        let mut high = bounds[index].value;
        while low < high {
            let middle = halfway(low, high);
            bounds[index].value = middle;
            match self.fit(bounds)? {
                Fit::Holds => high = middle,
                Fit::Lacks(_) | Fit::Refused => low = middle + 1,
            }
        }
        bounds[index].value = high;
        Ok(())
    }
}

/// About twice as much, and more even than nothing.
fn doubled(value: i64) -> i64 {
    value.max(0).saturating_mul(2).saturating_add(1)
}

/// Rounded down.
fn halfway(low: i64, high: i64) -> i64 {
    low.saturating_add_unsigned(high.abs_diff(low) / 2)
}

fn abridged((name, mut value): (String, String)) -> (String, String) {
    /// What is kept of a long list.
    const START: usize = 20;
    if value.len() > LONGEST_VALUE {
        value.replace_range(START.., "...");
    }
    (name, value)
}
