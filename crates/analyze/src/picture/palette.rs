//! The colours of cells, and the legend that explains them.
//!
//! Colours differ in lightness or along the blue-orange line, which all common kinds of colour
//! blindness keep. No meaning rests on red against green.

use pilebase::{Outcome, ValueKind};

use super::chart::Chart;
use super::frame::Form;
use super::tally::Tally;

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
pub(super) enum Key {
    Swatch(Colour, String),
    /// A run of colours, with a title and the labels of its ends.
    Ramp(&'static [Colour], &'static str, [String; 2]),
}

pub(super) struct Palette<'a> {
    chart: &'a Chart,
    /// The largest number in any cell.
    largest: u64,
}

impl<'a> Palette<'a> {
    pub fn new(chart: &'a Chart) -> Palette<'a> {
        Palette {
            chart,
            largest: chart.tallies.iter().map(Tally::mean).max().unwrap_or(0),
        }
    }

    /// `None` for a cell with no position.
    pub fn colour(&self, tally: &Tally) -> Option<Colour> {
        let mixed = |ramp, pure| tally.share().map_or(pure, |share| blend(ramp, share));
        let along = |ramp| blend(ramp, tally.mean() as f64 / self.largest.max(1) as f64);
        let is_scatter = matches!(self.chart.form, Form::Scatter(_));
        Some(match (self.chart.kind, tally.outcome()?) {
            (ValueKind::Remoteness, Outcome::Draw) => NEVER_ENDS,
            (_, Outcome::Lose) if is_scatter => LOSING_DOT,
            _ if is_scatter => DOT,
            (ValueKind::Grundy, Outcome::Lose) => LOSE,
            (ValueKind::Grundy, _) => self.grundy(tally.mean()),
            (ValueKind::Remoteness, Outcome::Lose) => along(LOSE_IN),
            (ValueKind::Remoteness, Outcome::Win) => along(WIN_IN),
            (_, Outcome::Lose) => mixed(SOME_LOSE, LOSE),
            (_, Outcome::Draw) => mixed(SOME_DRAW, DRAW),
            (_, Outcome::Win) => WIN,
        })
    }

    fn grundy(&self, value: u64) -> Colour {
        blend(
            GRUNDY,
            value.saturating_sub(1) as f64 / self.largest.saturating_sub(1).max(1) as f64,
        )
    }

    pub fn legend(&self) -> Vec<Key> {
        let (chart, merged) = (self.chart, self.chart.is_merged());
        let occurs = |outcome, mixed: Option<bool>| {
            let fits = |tally: &Tally| mixed.is_none_or(|mixed| mixed == tally.share().is_some());
            chart
                .tallies
                .iter()
                .any(|tally| tally.outcome() == Some(outcome) && fits(tally))
        };
        let swatch = |colour, one: &str, many: &str| {
            Key::Swatch(colour, if merged { many } else { one }.into())
        };
        let ramp = |colours, title, from: u64| {
            Key::Ramp(colours, title, [from.to_string(), self.largest.to_string()])
        };
        let shares = |colours, title| Key::Ramp(colours, title, ["few".into(), "most".into()]);
        let never_ends =
            occurs(Outcome::Draw, None).then(|| swatch(NEVER_ENDS, "draw", "some draw"));
        let mut keys = Vec::new();
        match chart.kind {
            _ if matches!(chart.form, Form::Scatter(_)) => {
                keys.extend([
                    Key::Swatch(LOSING_DOT, "lose".into()),
                    Key::Swatch(DOT, "win".into()),
                ]);
                keys.extend(never_ends);
            }
            ValueKind::Grundy => {
                keys.push(swatch(LOSE, "0 (lose)", "some are 0 (lose)"));
                if self.largest <= FEW && !merged {
                    keys.extend(
                        (1..=self.largest)
                            .map(|value| Key::Swatch(self.grundy(value), value.to_string())),
                    );
                } else if self.largest > 0 {
                    keys.push(ramp(
                        GRUNDY,
                        if merged {
                            "mean Grundy value"
                        } else {
                            "Grundy value"
                        },
                        1,
                    ));
                }
            }
            ValueKind::Remoteness => {
                keys.push(ramp(
                    LOSE_IN,
                    if merged {
                        "some lose, in moves"
                    } else {
                        "lose, in moves"
                    },
                    0,
                ));
                keys.push(ramp(
                    WIN_IN,
                    if merged {
                        "all win, in moves"
                    } else {
                        "win, in moves"
                    },
                    0,
                ));
                keys.extend(never_ends);
            }
            _ => {
                keys.extend(
                    occurs(Outcome::Lose, Some(false)).then(|| swatch(LOSE, "lose", "all lose")),
                );
                keys.extend(
                    occurs(Outcome::Lose, Some(true)).then(|| shares(SOME_LOSE, "some lose")),
                );
                keys.extend(
                    occurs(Outcome::Draw, Some(false)).then(|| swatch(DRAW, "draw", "all draw")),
                );
                keys.extend(
                    occurs(Outcome::Draw, Some(true)).then(|| shares(SOME_DRAW, "some draw")),
                );
                keys.extend(occurs(Outcome::Win, None).then(|| swatch(WIN, "win", "all win")));
            }
        }
        keys
    }
}

/// The colour a fraction of the way along a ramp.
pub(super) fn blend(ramp: &[Colour], fraction: f64) -> Colour {
    let place = fraction.clamp(0.0, 1.0) * (ramp.len() - 1) as f64;
    let at = (place as usize).min(ramp.len() - 2);
    let mix = |from: u8, to: u8| {
        f64::from(from) + (f64::from(to) - f64::from(from)) * (place - at as f64)
    };
    std::array::from_fn(|channel| mix(ramp[at][channel], ramp[at + 1][channel]).round() as u8)
}
