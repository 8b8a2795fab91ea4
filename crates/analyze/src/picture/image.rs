//! A chart as a PNG: a title, the cells between labelled axes, and a legend on the right.

use pilebase::Outcome;

use super::Error;
use super::canvas::{Canvas, LETTER, LINE, PAPER, text_width};
use super::chart::{Chart, Room};
use super::frame::{Form, Frame};
use super::palette::{Colour, Key, Palette, blend};
use super::scale::{Scale, round_up};
use super::window::Window;
use crate::Solution;

/// The longest side that the cells of a picture may fill.
pub const MAX_PIXELS: u64 = 4096;

/// A cell is at least this many pixels across, so that a lone one is seen, and at most so many.
const SMALLEST: u64 = 2;
const LARGEST: usize = 32;
const MARGIN: usize = 16;
const TICK: usize = 5;
const RAMP: usize = 126;
const INK: Colour = [25, 25, 25];
const FAINT: Colour = [95, 95, 95];

/// Draws a window of a table as a PNG, whose cells fill at most `width` by `height` pixels.
/// An axis that the window does not name is drawn whole.
pub fn plot(
    solution: &Solution,
    window: &Window,
    (width, height): (u64, u64),
) -> Result<Vec<u8>, Error> {
    let (width, height) = (
        width.clamp(SMALLEST, MAX_PIXELS),
        height.clamp(SMALLEST, MAX_PIXELS),
    );
    let frame = Frame::new(solution, window)?;
    let mut room = Room {
        rows: height / SMALLEST,
        columns: width / SMALLEST,
        wrap: 0,
    };
    match frame.form {
        Form::Map { .. } => {}
        Form::Wrapped(axis) => {
            room.wrap = window
                .wrap
                .map_or_else(|| round_up(frame.extents[axis].count().isqrt()), u64::from);
        }
        // Dots may be wider than their cells.
        Form::Scatter(_) => room.columns = width,
    }
    let chart = Chart::new(solution, &frame, room)?;
    let title = solution
        .game()
        .map(|game| game.description())
        .unwrap_or_default();
    let mut png = Vec::new();
    Layout::new(&chart, (width as usize, height as usize), !title.is_empty())
        .draw(&title)
        .write(&mut png)
        .map_err(crate::Error::from)?;
    Ok(png)
}

struct Layout<'a> {
    chart: &'a Chart,
    /// The size of a cell, and the top left corner and size of them all.
    cell: (usize, usize),
    corner: (usize, usize),
    size: (usize, usize),
}

impl<'a> Layout<'a> {
    fn new(chart: &'a Chart, (width, height): (usize, usize), has_title: bool) -> Layout<'a> {
        let (columns, rows) = (chart.columns.cells(), chart.rows.cells());
        let mut cell = ((width / columns).min(LARGEST), (height / rows).min(LARGEST));
        // Cells are square unless that would leave a thin strip.
        let side = cell.0.min(cell.1);
        if !matches!(chart.form, Form::Scatter(_)) && 3 * columns.min(rows) >= columns.max(rows) {
            cell = (side, side);
        }
        let top = MARGIN + (usize::from(has_title) + 2) * (LINE + 4) + 12;
        let corner = (MARGIN + chart.rows.widest_label() * LETTER + TICK + 4, top);
        Layout {
            chart,
            cell,
            corner,
            size: (cell.0 * columns, cell.1 * rows),
        }
    }

    fn draw(&self, title: &str) -> Canvas {
        let (chart, palette) = (self.chart, Palette::new(self.chart));
        let keys = palette.legend();
        let labels = keys.iter().map(|key| match key {
            Key::Swatch(_, label) => LINE + 8 + text_width(label),
            Key::Ramp(_, title, _) => RAMP.max(text_width(title)),
        });
        let legend_width = labels
            .chain(chart.absence.map(|label| LINE + 8 + text_width(label)))
            .max()
            .unwrap_or(0);
        let legend_height = keys.iter().map(key_height).sum::<usize>() + LINE;
        let legend_left =
            self.corner.0 + self.size.0.max(text_width(&chart.columns.name)) + 2 * MARGIN;
        let width = (legend_left + legend_width)
            .max(MARGIN + text_width(&chart.caption).clamp(480, 2000))
            + MARGIN;
        let height = self.corner.1 + legend_height.max(self.size.1 + TICK + 2 * LINE + 8) + MARGIN;
        let mut canvas = Canvas::new(width, height);
        let headings = [(title, INK), (&chart.caption, FAINT)]
            .into_iter()
            .filter(|(text, _)| !text.is_empty());
        for (line, (text, colour)) in headings.enumerate() {
            canvas.text(
                (MARGIN, MARGIN + line * (LINE + 4)),
                &shorten(text, (width - 2 * MARGIN) / LETTER),
                colour,
            );
        }
        self.axes(&mut canvas);
        self.cells(&mut canvas, &palette);
        legend(
            &mut canvas,
            (legend_left, self.corner.1),
            &keys,
            chart.absence,
        );
        canvas
    }

    /// A wrapped axis reads downwards, like text. Anything else rises.
    fn top_of(&self, offset: usize, height: usize) -> usize {
        self.corner.1
            + if matches!(self.chart.form, Form::Wrapped(_)) {
                offset
            } else {
                self.size.1 - offset - height
            }
    }

    fn cells(&self, canvas: &mut Canvas, palette: &Palette) {
        let (chart, (width, height)) = (self.chart, self.cell);
        let dot = width.min(height).saturating_sub(2).clamp(3, 8);
        // Large cells are parted by a line, so that they can be counted.
        let parted = width.min(height) >= 8;
        // Losses go last, so that no dot covers them.
        let side = |losing| {
            chart
                .tallies
                .iter()
                .enumerate()
                .filter(move |(_, tally)| (tally.outcome() == Some(Outcome::Lose)) == losing)
        };
        for (at, tally) in side(false).chain(side(true)) {
            let (row, column) = (at / chart.columns.cells(), at % chart.columns.cells());
            let (left, top) = (
                self.corner.0 + column * width,
                self.top_of(row * height, height),
            );
            match (chart.form, palette.colour(tally)) {
                (Form::Scatter(_), Some(colour)) => canvas.fill(
                    (left + width / 2 - dot / 2, top + height / 2 - dot / 2),
                    (dot, dot),
                    colour,
                ),
                (_, Some(colour)) => canvas.paint((left, top), self.cell, |x, y, _| {
                    match parted && (x + 1 == width || y == 0) {
                        true => blend(&[colour, PAPER], 0.6),
                        false => colour,
                    }
                }),
                (_, None) if chart.absence.is_some() => {
                    canvas.paint((left, top), self.cell, |x, y, _| hatch(left + x, top + y))
                }
                (_, None) => {}
            }
        }
    }

    fn axes(&self, canvas: &mut Canvas) {
        let (Chart { rows, columns, .. }, (left, top)) = (self.chart, self.corner);
        let bottom = top + self.size.1;
        canvas.outline(self.corner, self.size, FAINT);
        // Each label with its offset in pixels, to the middle of its coordinate.
        let ticks = |scale: &Scale, cell: usize, gap: usize| {
            let indices = scale.ticks((gap as u64 * scale.per_cell).div_ceil(cell as u64));
            let offset =
                |index: u64| ((index as f64 + 0.5) * cell as f64 / scale.per_cell as f64) as usize;
            indices
                .into_iter()
                .map(|index| (scale.label(index), offset(index)))
                .collect::<Vec<_>>()
        };
        for (label, offset) in ticks(rows, self.cell.1, LARGEST) {
            let y = self.top_of(offset, 1);
            canvas.fill((left - 1 - TICK, y), (TICK, 1), FAINT);
            canvas.text(
                (left - TICK - 4 - text_width(&label), y - LINE / 2),
                &label,
                INK,
            );
        }
        for (label, offset) in ticks(
            columns,
            self.cell.0,
            (columns.widest_label() + 2) * LETTER + 4,
        ) {
            canvas.fill((left + offset, bottom + 1), (1, TICK), FAINT);
            canvas.text(
                (
                    (left + offset).saturating_sub(text_width(&label) / 2),
                    bottom + TICK + 3,
                ),
                &label,
                INK,
            );
        }
        canvas.text((MARGIN, top - LINE - 8), &rows.name, INK);
        canvas.text(
            (
                left + self.size.0.saturating_sub(text_width(&columns.name)) / 2,
                bottom + TICK + LINE + 8,
            ),
            &columns.name,
            INK,
        );
    }
}

fn key_height(key: &Key) -> usize {
    match key {
        Key::Swatch(..) => LINE + 8,
        Key::Ramp(..) => 3 * LINE + 16,
    }
}

fn legend(
    canvas: &mut Canvas,
    (left, mut top): (usize, usize),
    keys: &[Key],
    absence: Option<&str>,
) {
    let swatch = |canvas: &mut Canvas, top: usize, label: &str, colour: Option<Colour>| {
        canvas.paint((left, top), (LINE, LINE), |x, y, _| {
            colour.unwrap_or(hatch(x, y))
        });
        canvas.outline((left, top), (LINE, LINE), FAINT);
        canvas.text((left + LINE + 8, top), label, INK);
    };
    for key in keys {
        match key {
            Key::Swatch(colour, label) => swatch(canvas, top, label, Some(*colour)),
            Key::Ramp(colours, title, [from, to]) => {
                canvas.text((left, top), title, INK);
                canvas.paint((left, top + LINE + 3), (RAMP, LINE), |x, _, _| {
                    blend(colours, x as f64 / (RAMP - 1) as f64)
                });
                canvas.outline((left, top + LINE + 3), (RAMP, LINE), FAINT);
                canvas.text((left, top + 2 * LINE + 6), from, FAINT);
                canvas.text(
                    (left + RAMP - text_width(to), top + 2 * LINE + 6),
                    to,
                    FAINT,
                );
            }
        }
        top += key_height(key);
    }
    if let Some(label) = absence {
        swatch(canvas, top, label, None);
    }
}

/// The stripes of cells that hold no position.
fn hatch(x: usize, y: usize) -> Colour {
    if (x + y).is_multiple_of(6) {
        [175, 175, 175]
    } else {
        PAPER
    }
}

fn shorten(text: &str, letters: usize) -> String {
    if text.chars().count() <= letters {
        text.into()
    } else {
        text.chars()
            .take(letters - 3)
            .chain("...".chars())
            .collect()
    }
}
