//! The legend of an image: a column of keys.

use super::canvas::{Canvas, FAINT, INK, LINE, Rectangle, hatch, text_width};
use super::palette::{Colour, LegendKey, blend};

/// A swatch is a square of one line. This is its side and the gap after it, both ways.
const SWATCH_PITCH: usize = LINE + 8;
/// A ramp has three lines: its title, its colours and its labels.
const RAMP_LINE_PITCH: usize = LINE + 3;
const RAMP_HEIGHT: usize = 3 * LINE + 16;
const RAMP_WIDTH: usize = 126;

pub(super) struct Legend {
    pub keys: Vec<LegendKey>,
    /// What a hatched cell means, if there are any.
    pub absence: Option<&'static str>,
}

impl Legend {
    pub fn width(&self) -> usize {
        let swatch_width = |label: &str| SWATCH_PITCH + text_width(label);
        let widths = self.keys.iter().map(|key| match key {
            LegendKey::Swatch { label, .. } => swatch_width(label),
            LegendKey::Ramp { title, .. } => RAMP_WIDTH.max(text_width(title)),
        });
        widths
            .chain(self.absence.map(swatch_width))
            .max()
            .unwrap_or(0)
    }

    /// With a line for the hatching, whether or not there is any.
    pub fn height(&self) -> usize {
        self.keys.iter().map(key_height).sum::<usize>() + LINE
    }

    pub fn draw(&self, canvas: &mut Canvas, left: usize, mut top: usize) {
        for key in &self.keys {
            match key {
                LegendKey::Swatch { colour, label } => {
                    draw_swatch(canvas, left, top, label, |_, _| *colour);
                }
                LegendKey::Ramp {
                    colours,
                    title,
                    from,
                    to,
                } => {
                    canvas.text(left, top, title, INK);
                    draw_ramp(canvas, left, top + RAMP_LINE_PITCH, colours, [from, to]);
                }
            }
            top += key_height(key);
        }
        if let Some(label) = self.absence {
            draw_swatch(canvas, left, top, label, hatch);
        }
    }
}

fn key_height(key: &LegendKey) -> usize {
    match key {
        LegendKey::Swatch { .. } => SWATCH_PITCH,
        LegendKey::Ramp { .. } => RAMP_HEIGHT,
    }
}

fn draw_swatch(
    canvas: &mut Canvas,
    left: usize,
    top: usize,
    label: &str,
    colour_at: impl Fn(usize, usize) -> Colour,
) {
    let square = Rectangle::new(left, top, LINE, LINE);
    canvas.paint(square, |x, y, _| colour_at(x, y));
    canvas.outline(square);
    canvas.text(left + SWATCH_PITCH, top, label, INK);
}

/// A bar of colours, with a label below each end.
fn draw_ramp(
    canvas: &mut Canvas,
    left: usize,
    top: usize,
    colours: &[Colour],
    [from, to]: [&str; 2],
) {
    let bar = Rectangle::new(left, top, RAMP_WIDTH, LINE);
    canvas.paint(bar, |x, _, _| {
        blend(colours, x as f64 / (RAMP_WIDTH - 1) as f64)
    });
    canvas.outline(bar);
    canvas.text(left, top + RAMP_LINE_PITCH, from, FAINT);
    canvas.text(
        bar.right() - text_width(to),
        top + RAMP_LINE_PITCH,
        to,
        FAINT,
    );
}
