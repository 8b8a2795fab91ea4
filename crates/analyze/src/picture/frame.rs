//! Settling a window against a table: which axes are drawn, and over what ranges.

use pilebase::ValueKind;
use pilebase::position::Numbering;
use pilebase_rules::text::{nearest, printable};

use super::window::Window;
use super::{SpareRange, WindowError};
use crate::Solution;

/// An axis, narrowed to the window. Bags have three stand-ins: `count`, `total` and `size`.
#[derive(Clone, Debug)]
pub(super) struct Extent {
    pub name: String,
    pub low: i64,
    pub high: i64,
    /// Whether the user gave it, so that all of it must be drawn.
    pub is_chosen: bool,
}

impl Extent {
    pub fn count(&self) -> u64 {
        self.high.abs_diff(self.low) + 1
    }
}

/// What is drawn, by index into the extents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Map { rows: usize, columns: usize },
    Wrapped(usize),
    Scatter(usize),
}

#[derive(Clone, Debug)]
pub(super) struct Frame {
    pub extents: Vec<Extent>,
    pub form: Form,
}

impl Frame {
    pub fn new(solution: &Solution, window: &Window) -> Result<Frame, WindowError> {
        let is_bags = solution.numbering().grid().is_none();
        let mut extents = whole(solution.numbering());
        let mut drawn = narrow(&mut extents, window)?;
        let wanted = if window.wrap.is_some() || window.scatter {
            1
        } else {
            2
        };
        if is_bags && wanted == 1 {
            return Err(WindowError::BagsOnOneAxis);
        }
        if window.scatter && solution.table().value_kind() == ValueKind::Outcome {
            return Err(WindowError::NothingToScatter);
        }
        if drawn.len() > wanted && !is_bags {
            let extra = &extents[drawn[wanted]];
            let spare = SpareRange {
                axis: extra.name.clone(),
                low: extra.low,
            };
            return Err(match wanted {
                1 => WindowError::SecondRange(spare),
                _ => WindowError::ThirdRange(spare),
            });
        }
        if drawn.len() < wanted {
            let open =
                (0..extents.len()).filter(|&at| !extents[at].is_chosen && extents[at].count() > 1);
            let spare = (0..extents.len()).filter(|_| is_bags);
            for at in open.chain(spare) {
                if drawn.len() < wanted && !drawn.contains(&at) {
                    drawn.push(at);
                }
            }
            drawn.sort_unstable();
        }
        let form = match drawn[..] {
            [rows, columns, ..] => Form::Map { rows, columns },
            _ if window.scatter => Form::Scatter(drawn.first().copied().unwrap_or(0)),
            _ => Form::Wrapped(drawn.first().copied().unwrap_or(0)),
        };
        Ok(Frame { extents, form })
    }

    /// What holds on the axes that are not drawn: `c = 0`.
    pub fn conditions(&self, is_bags: bool) -> Vec<String> {
        let is_drawn = |at: usize| match self.form {
            Form::Map { rows, columns } => at == rows || at == columns,
            Form::Wrapped(axis) | Form::Scatter(axis) => at == axis,
        };
        let others = self
            .extents
            .iter()
            .enumerate()
            .filter(|&(at, extent)| !is_drawn(at) && (extent.is_chosen || !is_bags));
        let say = |(
            _,
            Extent {
                name, low, high, ..
            },
        ): (usize, &Extent)| match is_bags && low != high {
            true => format!("{low} <= {name} <= {high}"),
            false => format!("{name} = {low}"),
        };
        others.map(say).collect()
    }
}

fn whole(numbering: &Numbering) -> Vec<Extent> {
    let extent = |name: &str, low, high| Extent {
        name: printable(name).into(),
        low,
        high,
        is_chosen: false,
    };
    match numbering {
        Numbering::Grid(grid) => grid
            .axes()
            .iter()
            .map(|axis| extent(axis.name(), axis.low(), axis.high()))
            .collect(),
        Numbering::Ranks(bags) => {
            let bounds = bags.bounds();
            let measures = [
                ("count", bounds.count),
                ("total", bounds.total),
                ("size", bounds.size),
            ];
            measures
                .map(|(name, most)| extent(name, 0, most as i64))
                .into()
        }
    }
}

/// Applies the cuts, and returns the axes that were given ranges.
fn narrow(extents: &mut [Extent], window: &Window) -> Result<Vec<usize>, WindowError> {
    let mut ranged = Vec::new();
    for cut in &window.cuts {
        let name = printable(&cut.axis);
        let Some(at) = extents.iter().position(|extent| extent.name == name) else {
            let names = extents.iter().map(|extent| extent.name.as_str());
            return Err(WindowError::UnknownAxis {
                nearest: nearest(&name, names.clone()).map(String::from),
                axes: names.map(String::from).collect(),
                axis: name.into(),
            });
        };
        let Extent {
            low: least,
            high: most,
            is_chosen,
            ..
        } = extents[at];
        let (low, high) = (cut.low.unwrap_or(least), cut.high.unwrap_or(most));
        let fault = if is_chosen {
            WindowError::RepeatedAxis { axis: name.into() }
        } else if let Some(outside) = [low, high]
            .into_iter()
            .find(|x| !(least..=most).contains(x))
        {
            WindowError::Outside {
                axis: name.into(),
                value: outside,
                low: least,
                high: most,
            }
        } else if low > high {
            WindowError::EmptyRange { axis: name.into() }
        } else {
            extents[at] = Extent {
                name: name.into(),
                low,
                high,
                is_chosen: true,
            };
            ranged.extend(cut.is_range.then_some(at));
            continue;
        };
        return Err(fault);
    }
    Ok(ranged)
}
