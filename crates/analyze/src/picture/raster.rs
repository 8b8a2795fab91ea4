//! A picture as bare pixels, for a caller that draws the frame and the legend itself.

use super::chart::{Capacity, Chart};
use super::crop::Crop;
use super::palette::{LegendKey, Palette};
use super::scale::Scale;
use super::{Error, MAX_PIXELS, Window};
use crate::Solution;

/// A pixel for each cell of a picture.
pub struct Raster {
    /// Its sides. The first row is at the low end.
    pub rows: Side,
    /// The other.
    pub columns: Side,
    /// Red, green, blue and opacity, row by row. A cell without a position is clear.
    pub pixels: Vec<u8>,
    /// What the colours mean.
    pub legend: Vec<Key>,
    /// What a clear cell means, if there is one that needs a word.
    pub absence: Option<&'static str>,
}

/// One side of a [`Raster`].
pub struct Side {
    /// The pixels along it.
    pub pixels: usize,
    /// The coordinates that share one.
    pub per_pixel: u64,
}

/// A colour or a run of them, and its meaning.
pub struct Key {
    /// From the first to the last.
    pub colours: Vec<[u8; 3]>,
    /// Such as `lose`, or `Grundy value 1 to 9`.
    pub label: String,
}

/// Draws a window of a table in at most `width` by `height` pixels.
pub fn raster(
    solution: &Solution,
    window: &Window,
    (width, height): (u64, u64),
) -> Result<Raster, Error> {
    let capacity = Capacity {
        rows: height.clamp(1, MAX_PIXELS),
        columns: width.clamp(1, MAX_PIXELS),
        wrap: window.wrap.map_or(width, u64::from),
    };
    let chart = Chart::new(solution, &Crop::new(solution, window)?, capacity)?;
    let palette = Palette::new(&chart);
    let pixel = |bin| (palette.colour(bin)).map_or([0; 4], |[r, g, b]| [r, g, b, u8::MAX]);
    Ok(Raster {
        rows: side(&chart.rows),
        columns: side(&chart.columns),
        pixels: chart.bins.iter().flat_map(pixel).collect(),
        legend: palette.legend().into_iter().map(key).collect(),
        absence: chart.absence,
    })
}

fn side(scale: &Scale) -> Side {
    Side {
        pixels: scale.cells(),
        per_pixel: scale.per_cell,
    }
}

fn key(key: LegendKey) -> Key {
    let (colours, label) = match key {
        LegendKey::Swatch { colour, label } => (vec![colour], label),
        LegendKey::Ramp {
            colours,
            title,
            from,
            to,
        } => (colours.into(), format!("{title}: {from} to {to}")),
    };
    Key { colours, label }
}
