//! Settling a window against a table: which axes are drawn, and over what ranges.

use pilebase::position::{BagBounds, Coordinates, Positions};
use pilebase_rules::text::{nearest, printable};

use super::window::{Cut, Window};
use super::{SpareRange, WindowError};
use crate::Solution;

/// An axis, narrowed to the window. Bags have three stand-ins, their [`measures`].
#[derive(Clone, Debug)]
pub(super) struct AxisExtent {
    pub name: String,
    pub low: i64,
    pub high: i64,
    /// Whether the user gave it, so that all of it must be drawn.
    pub is_chosen: bool,
}

/// What is drawn, by index into the extents.
#[derive(Clone, Copy, Debug)]
pub(super) enum Arrangement {
    /// One extent against another.
    Map { rows: usize, columns: usize },
    /// One extent, broken into rows like text.
    Wrapped(usize),
    /// One extent against the numbers in its values.
    Scatter(usize),
}

/// A window that suits its table.
#[derive(Clone, Debug)]
pub(super) struct Crop {
    pub extents: Vec<AxisExtent>,
    pub arrangement: Arrangement,
    /// What holds on the extents that are not drawn: `c = 0`.
    pub conditions: Vec<String>,
}

impl Crop {
    pub fn new(solution: &Solution, window: &Window) -> Result<Crop, WindowError> {
        match solution.positions() {
            Positions::Coordinates(coordinates) => Crop::of_axes(solution, coordinates, window),
            Positions::Bags(bounds) => Crop::of_bags(bounds, window),
        }
    }

    /// How far down and across some coordinates are from the low corner, if they are in the picture.
    /// A single axis runs across.
    pub fn place_of(&self, position: &[i64]) -> Option<(u64, u64)> {
        let (down, across) = match self.arrangement {
            Arrangement::Map { rows, columns } => (Some(rows), columns),
            Arrangement::Wrapped(axis) | Arrangement::Scatter(axis) => (None, axis),
        };
        let is_shown = |(axis, extent): (usize, &AxisExtent)| match position[axis] {
            own if Some(axis) == down || axis == across => extent.contains(own),
            own => own == extent.low,
        };
        let offset = |axis: usize| position[axis].abs_diff(self.extents[axis].low);
        let is_inside = self.extents.iter().enumerate().all(is_shown);
        is_inside.then(|| (down.map_or(0, offset), offset(across)))
    }

    fn of_axes(
        solution: &Solution,
        coordinates: &Coordinates,
        window: &Window,
    ) -> Result<Crop, WindowError> {
        let mut extents = extents_of_axes(coordinates);
        let ranged = narrow(&mut extents, &window.cuts)?;
        if window.scatter && !solution.valuation().has_number() {
            return Err(WindowError::NothingToScatter);
        }
        let sides = if window.is_of_one_axis() { 1 } else { 2 };
        if let Some(&spare) = ranged.get(sides) {
            return Err(extents[spare].has_no_side(window));
        }
        let drawn = fill_sides(ranged, sides, open(&extents));
        let first = drawn.first().copied().unwrap_or(0);
        let arrangement = match drawn[..] {
            [rows, columns] => Arrangement::Map { rows, columns },
            _ if window.scatter => Arrangement::Scatter(first),
            _ => Arrangement::Wrapped(first),
        };
        // An axis that is not drawn stays at its least value.
        let conditions = arrangement
            .left_out(&extents)
            .map(AxisExtent::fixed_at_low)
            .collect();
        Ok(Crop {
            extents,
            arrangement,
            conditions,
        })
    }

    fn of_bags(bounds: BagBounds, window: &Window) -> Result<Crop, WindowError> {
        let mut extents = extents_of_bags(bounds);
        let ranged = narrow(&mut extents, &window.cuts)?;
        if window.is_of_one_axis() {
            return Err(WindowError::BagsOnOneAxis);
        }
        // Bags always make a map, if need be along a measure that is fixed.
        let drawn = fill_sides(ranged, 2, open(&extents).chain(0..extents.len()));
        let arrangement = Arrangement::Map {
            rows: drawn[0],
            columns: drawn[1],
        };
        // The third measure only filters the bags.
        let filters = arrangement
            .left_out(&extents)
            .filter(|extent| extent.is_chosen);
        let conditions = filters.map(AxisExtent::as_filter).collect();
        Ok(Crop {
            extents,
            arrangement,
            conditions,
        })
    }
}

/// Whether the cuts name different axes of the table, and stay inside it.
pub(crate) fn check_cuts(solution: &Solution, cuts: &[Cut]) -> Result<(), WindowError> {
    let mut extents = match solution.positions() {
        Positions::Coordinates(coordinates) => extents_of_axes(coordinates),
        Positions::Bags(bounds) => extents_of_bags(bounds),
    };
    narrow(&mut extents, cuts).map(drop)
}

fn extents_of_axes(coordinates: &Coordinates) -> Vec<AxisExtent> {
    let axes = coordinates.axes().iter();
    axes.map(|axis| AxisExtent::whole(axis.name(), axis.low(), axis.high()))
        .collect()
}

fn extents_of_bags(bounds: BagBounds) -> Vec<AxisExtent> {
    vec![
        AxisExtent::whole("count", 0, bounds.count as i64),
        AxisExtent::whole("total", 0, bounds.total as i64),
        AxisExtent::whole("size", 0, bounds.size as i64),
    ]
}

/// The count, total and size of a bag, which are its places on the extents.
#[inline]
pub(super) fn measures(bag: &[i64]) -> [i64; 3] {
    let largest = bag.first().copied().unwrap_or(0);
    [bag.len() as i64, bag.iter().sum(), largest]
}

impl Arrangement {
    pub fn is_scatter(self) -> bool {
        matches!(self, Arrangement::Scatter(_))
    }

    fn draws(self, extent: usize) -> bool {
        match self {
            Arrangement::Map { rows, columns } => extent == rows || extent == columns,
            Arrangement::Wrapped(drawn) | Arrangement::Scatter(drawn) => extent == drawn,
        }
    }

    fn left_out(self, extents: &[AxisExtent]) -> impl Iterator<Item = &AxisExtent> {
        (0..extents.len())
            .filter(move |&at| !self.draws(at))
            .map(|at| &extents[at])
    }
}

impl AxisExtent {
    fn whole(name: &str, low: i64, high: i64) -> AxisExtent {
        AxisExtent {
            name: printable(name).into(),
            low,
            high,
            is_chosen: false,
        }
    }

    pub fn count(&self) -> u64 {
        self.high.abs_diff(self.low) + 1
    }

    #[inline]
    pub fn contains(&self, x: i64) -> bool {
        (self.low..=self.high).contains(&x)
    }

    fn narrow(&mut self, cut: &Cut) -> Result<(), WindowError> {
        let axis = self.name.clone();
        if self.is_chosen {
            return Err(WindowError::RepeatedAxis { axis });
        }
        let low = cut.low.unwrap_or(self.low);
        let high = cut.high.unwrap_or(self.high);
        if let Some(value) = [low, high].into_iter().find(|&end| !self.contains(end)) {
            return Err(WindowError::Outside {
                axis,
                value,
                low: self.low,
                high: self.high,
            });
        }
        if low > high {
            return Err(WindowError::EmptyRange { axis });
        }
        *self = AxisExtent {
            name: axis,
            low,
            high,
            is_chosen: true,
        };
        Ok(())
    }

    /// The error for a range that comes after all sides of the picture are taken.
    fn has_no_side(&self, window: &Window) -> WindowError {
        let spare = SpareRange {
            axis: self.name.clone(),
            low: self.low,
        };
        if window.is_of_one_axis() {
            WindowError::SecondRange(spare)
        } else {
            WindowError::ThirdRange(spare)
        }
    }

    fn fixed_at_low(&self) -> String {
        format!("{} = {}", self.name, self.low)
    }

    fn as_filter(&self) -> String {
        if self.low == self.high {
            return self.fixed_at_low();
        }
        format!("{} <= {} <= {}", self.low, self.name, self.high)
    }
}

/// Applies the cuts, and returns the extents that were given ranges, in the order of the cuts.
fn narrow(extents: &mut [AxisExtent], cuts: &[Cut]) -> Result<Vec<usize>, WindowError> {
    let mut ranged = Vec::new();
    for cut in cuts {
        let at = find(extents, &printable(&cut.axis))?;
        extents[at].narrow(cut)?;
        if cut.is_range {
            ranged.push(at);
        }
    }
    Ok(ranged)
}

fn find(extents: &[AxisExtent], name: &str) -> Result<usize, WindowError> {
    let names = || extents.iter().map(|extent| extent.name.as_str());
    names()
        .position(|known| known == name)
        .ok_or_else(|| WindowError::UnknownAxis {
            axis: name.into(),
            nearest: nearest(name, names()).map(String::from),
            axes: names().map(String::from).collect(),
        })
}

/// The extents that the user left alone, and that have something to show.
fn open(extents: &[AxisExtent]) -> impl Iterator<Item = usize> {
    (0..extents.len()).filter(|&at| !extents[at].is_chosen && extents[at].count() > 1)
}

/// The extents with ranges, if they are enough for all sides. Otherwise those and the first of
/// `spare`, in the table's order.
fn fill_sides(
    mut drawn: Vec<usize>,
    sides: usize,
    spare: impl Iterator<Item = usize>,
) -> Vec<usize> {
    if drawn.len() >= sides {
        return drawn;
    }
    for at in spare {
        if drawn.len() < sides && !drawn.contains(&at) {
            drawn.push(at);
        }
    }
    drawn.sort_unstable();
    drawn
}
