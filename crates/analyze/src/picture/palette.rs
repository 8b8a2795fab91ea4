//! The colours of cells, and the legend that explains them.
//!
//! Colours differ in lightness or along the blue-orange line, which all common kinds of colour
//! blindness keep. No meaning rests on red against green.

use pilebase::Outcome;
use pilebase::value::Valuation;

use super::bin::Bin;
use super::chart::Chart;

pub(super) type Colour = [u8; 3];

const WIN: Colour = [246, 243, 232];
const LOSE: Colour = [10, 22, 56];
const DRAW: Colour = [235, 140, 0];
/// From a lone loss or draw in a cell to nearly all. Both ends stand out from an unmixed neighbour.
const SOME_LOSE: &[Colour] = &[[50, 140, 220], [20, 58, 128]];
const SOME_DRAW: &[Colour] = &[[250, 200, 110], [243, 170, 55]];
/// From small numbers to large.
const GRUNDY: &[Colour] = &[
    [253, 246, 190],
    [190, 225, 165],
    [95, 190, 190],
    [45, 135, 195],
    [75, 85, 175],
];
const WIN_IN: &[Colour] = &[[255, 242, 205], [250, 190, 90], [215, 110, 20]];
const LOSE_IN: &[Colour] = &[[70, 155, 225], [28, 85, 165], LOSE];
const NEVER_ENDS: Colour = [165, 165, 165];
const DOT: Colour = [215, 110, 20];
const LOSING_DOT: Colour = LOSE;

/// Grundy values up to this get an entry each in the legend.
const FEW: u64 = 9;

/// A line of the legend.
pub(super) enum LegendKey {
    /// One colour.
    Swatch { colour: Colour, label: String },
    /// A run of colours, with the labels of its ends.
    Ramp {
        colours: &'static [Colour],
        title: &'static str,
        from: String,
        to: String,
    },
}

pub(super) struct Palette<'a> {
    chart: &'a Chart,
    /// The largest number in any cell.
    largest: u64,
    /// Whether some cell holds several positions.
    is_merged: bool,
}

impl<'a> Palette<'a> {
    pub fn new(chart: &'a Chart) -> Palette<'a> {
        Palette {
            chart,
            largest: chart.bins.iter().map(Bin::mean).max().unwrap_or(0),
            is_merged: chart.is_merged(),
        }
    }

    /// `None` for a cell with no position.
    pub fn colour(&self, bin: &Bin) -> Option<Colour> {
        let outcome = bin.outcome()?;
        if self.chart.arrangement.is_scatter() {
            return Some(dot_colour(outcome));
        }
        Some(match self.chart.valuation {
            Valuation::Outcome => outcome_colour(outcome, bin.share()),
            Valuation::Grundy if outcome == Outcome::Lose => LOSE,
            Valuation::Grundy => self.grundy_colour(bin.mean()),
            Valuation::Remoteness => self.remoteness_colour(outcome, bin.mean()),
        })
    }

    /// Of a Grundy value from 1 up.
    fn grundy_colour(&self, value: u64) -> Colour {
        let steps = self.largest.saturating_sub(1).max(1);
        blend(GRUNDY, value.saturating_sub(1) as f64 / steps as f64)
    }

    fn remoteness_colour(&self, outcome: Outcome, moves: u64) -> Colour {
        let fraction = moves as f64 / self.largest.max(1) as f64;
        match outcome {
            Outcome::Lose => blend(LOSE_IN, fraction),
            Outcome::Win => blend(WIN_IN, fraction),
            Outcome::Draw => NEVER_ENDS,
        }
    }

    pub fn legend(&self) -> Vec<LegendKey> {
        if self.chart.arrangement.is_scatter() {
            let mut keys = vec![swatch(LOSING_DOT, "lose"), swatch(DOT, "win")];
            keys.extend(self.endless_key());
            return keys;
        }
        match self.chart.valuation {
            Valuation::Outcome => self.outcome_keys(),
            Valuation::Grundy => self.grundy_keys(),
            Valuation::Remoteness => self.remoteness_keys(),
        }
    }

    fn outcome_keys(&self) -> Vec<LegendKey> {
        let shares = |colours, title| LegendKey::Ramp {
            colours,
            title,
            from: "few".into(),
            to: "most".into(),
        };
        let has_pure = |outcome| self.bins_showing(outcome).any(|bin| !bin.is_mixed());
        let has_mixed = |outcome| self.bins_showing(outcome).any(Bin::is_mixed);
        let mut keys = Vec::new();
        if has_pure(Outcome::Lose) {
            keys.push(swatch(LOSE, self.wording("lose", "all lose")));
        }
        if has_mixed(Outcome::Lose) {
            keys.push(shares(SOME_LOSE, "some lose"));
        }
        if has_pure(Outcome::Draw) {
            keys.push(swatch(DRAW, self.wording("draw", "all draw")));
        }
        if has_mixed(Outcome::Draw) {
            keys.push(shares(SOME_DRAW, "some draw"));
        }
        if has_pure(Outcome::Win) {
            keys.push(swatch(WIN, self.wording("win", "all win")));
        }
        keys
    }

    fn grundy_keys(&self) -> Vec<LegendKey> {
        let mut keys = vec![swatch(LOSE, self.wording("0 (lose)", "some are 0 (lose)"))];
        if self.largest <= FEW && !self.is_merged {
            for value in 1..=self.largest {
                keys.push(swatch(self.grundy_colour(value), &value.to_string()));
            }
        } else if self.largest > 0 {
            keys.push(self.ramp(GRUNDY, self.wording("Grundy value", "mean Grundy value"), 1));
        }
        keys
    }

    fn remoteness_keys(&self) -> Vec<LegendKey> {
        let losing = self.wording("lose, in moves", "some lose, in moves");
        let winning = self.wording("win, in moves", "all win, in moves");
        let mut keys = vec![self.ramp(LOSE_IN, losing, 0), self.ramp(WIN_IN, winning, 0)];
        keys.extend(self.endless_key());
        keys
    }

    /// The key for draws among numbers, if there are any.
    fn endless_key(&self) -> Option<LegendKey> {
        let has_draws = self.bins_showing(Outcome::Draw).next().is_some();
        has_draws.then(|| swatch(NEVER_ENDS, self.wording("draw", "some draw")))
    }

    /// The key for the numbers from `least` to the largest.
    fn ramp(&self, colours: &'static [Colour], title: &'static str, least: u64) -> LegendKey {
        LegendKey::Ramp {
            colours,
            title,
            from: least.to_string(),
            to: self.largest.to_string(),
        }
    }

    /// A label for cells of one position each, or for cells of several.
    fn wording(&self, single: &'static str, merged: &'static str) -> &'static str {
        if self.is_merged { merged } else { single }
    }

    fn bins_showing(&self, outcome: Outcome) -> impl Iterator<Item = &Bin> {
        self.chart
            .bins
            .iter()
            .filter(move |bin| bin.outcome() == Some(outcome))
    }
}

fn swatch(colour: Colour, label: &str) -> LegendKey {
    LegendKey::Swatch {
        colour,
        label: label.into(),
    }
}

fn dot_colour(outcome: Outcome) -> Colour {
    match outcome {
        Outcome::Lose => LOSING_DOT,
        Outcome::Win => DOT,
        Outcome::Draw => NEVER_ENDS,
    }
}

/// `share` is the part of the cell that has the outcome, unless that is all of it.
fn outcome_colour(outcome: Outcome, share: Option<f64>) -> Colour {
    match (outcome, share) {
        (Outcome::Lose, None) => LOSE,
        (Outcome::Lose, Some(share)) => blend(SOME_LOSE, share),
        (Outcome::Draw, None) => DRAW,
        (Outcome::Draw, Some(share)) => blend(SOME_DRAW, share),
        (Outcome::Win, _) => WIN,
    }
}

/// The colour a fraction of the way along a ramp.
pub(super) fn blend(ramp: &[Colour], fraction: f64) -> Colour {
    let place = fraction.clamp(0.0, 1.0) * (ramp.len() - 1) as f64;
    let segment = (place as usize).min(ramp.len() - 2);
    let along = place - segment as f64;
    std::array::from_fn(|channel| {
        let from = f64::from(ramp[segment][channel]);
        let to = f64::from(ramp[segment + 1][channel]);
        (from + (to - from) * along).round() as u8
    })
}
