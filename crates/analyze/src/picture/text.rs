//! Fitting a chart to a screen of text.

use super::Error;
use super::chart::{Capacity, Chart};
use super::crop::{Arrangement, Crop};
use super::sheet::{Sheet, Spacing};
use super::window::Window;
use crate::Solution;

/// The lines that go to the caption, the labels, the legend and the next prompt.
const FURNITURE: u64 = 7;
/// A range that the user gives may scroll up to this many lines before it is scaled down. No line
/// has more characters.
const LONGEST: u64 = 1000;
/// Unless the user says otherwise, an axis wraps at a multiple of this.
const ROUND_WRAP: u64 = 10;

/// Draws a window of a table for a screen of `width` by `height` characters, with ANSI colours.
/// An axis that the window does not name is drawn from its start, as far as fits.
pub fn show(
    solution: &Solution,
    window: &Window,
    (width, height): (u64, u64),
) -> Result<String, Error> {
    let whole = Crop::new(solution, window)?;
    // How many columns fit depends on the widths of the labels and numbers, and they on the
    // columns. So the spacing widens until it is enough.
    let mut spacing = Spacing::NARROWEST;
    loop {
        let screen = screen(window, spacing, width, height);
        let mut crop = whole.clone();
        let notes = trim(&mut crop, screen);
        let capacity = Capacity {
            rows: rows(&crop, screen),
            ..screen
        };
        let chart = Chart::new(solution, &crop, capacity)?;
        let sheet = Sheet::new(&chart);
        let needed = spacing.widened_to(sheet.spacing);
        if needed == spacing {
            return Ok(sheet.write(&notes));
        }
        spacing = needed;
    }
}

/// The cells that fit on a screen without scrolling.
fn screen(window: &Window, spacing: Spacing, width: u64, height: u64) -> Capacity {
    let for_cells = width.min(LONGEST).saturating_sub(spacing.indent() as u64);
    let columns = (for_cells / spacing.pitch as u64).max(1);
    let wrap = match window.wrap {
        Some(wrap) => wrap.get(),
        None if columns < ROUND_WRAP => columns,
        None => columns / ROUND_WRAP * ROUND_WRAP,
    };
    Capacity {
        rows: height.saturating_sub(FURNITURE).clamp(1, LONGEST),
        columns,
        wrap,
    }
}

/// Cuts the axes that the user left alone to what fits on a screen, and gives a note for each.
fn trim(crop: &mut Crop, screen: Capacity) -> Vec<String> {
    let mut notes = Vec::new();
    let mut trim_to = |axis: usize, count: u64| {
        let extent = &mut crop.extents[axis];
        if !extent.is_chosen && extent.count() > count {
            notes.push(format!("{} runs on to {}", extent.name, extent.high));
            extent.high = extent.low + (count - 1) as i64;
        }
    };
    match crop.arrangement {
        Arrangement::Map { rows, columns } => {
            trim_to(rows, screen.rows);
            trim_to(columns, screen.columns);
        }
        Arrangement::Wrapped(axis) => trim_to(axis, screen.rows.saturating_mul(screen.wrap)),
        Arrangement::Scatter(axis) => trim_to(axis, screen.columns),
    }
    notes
}

/// The most rows to draw.
fn rows(crop: &Crop, screen: Capacity) -> u64 {
    let unscaled = match crop.arrangement {
        Arrangement::Map { rows, .. } => crop.extents[rows].count(),
        Arrangement::Wrapped(axis) => crop.extents[axis].count().div_ceil(screen.wrap),
        Arrangement::Scatter(_) => return screen.rows,
    };
    // One screen of a range that is far too long says more than a thousand lines of it.
    if unscaled > LONGEST {
        screen.rows
    } else {
        LONGEST
    }
}
