//! Pixels, with rectangles and text, and their encoding as a PNG.

use std::io::{self, Write};

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};

use super::palette::{Colour, blend};

/// The size of a character, in pixels.
pub(super) const LETTER: usize = get_raster_width(FontWeight::Regular, RasterHeight::Size16);
pub(super) const LINE: usize = 16;

pub(super) const PAPER: Colour = [255, 255, 255];

/// What falls outside the canvas is dropped.
pub(super) struct Canvas {
    width: usize,
    height: usize,
    pixels: Vec<Colour>,
}

impl Canvas {
    pub fn new(width: usize, height: usize) -> Canvas {
        Canvas {
            width,
            height,
            pixels: vec![PAPER; width * height],
        }
    }

    /// Repaints a rectangle. `paint` gets each pixel's place in the rectangle, and its colour so far.
    pub fn paint(
        &mut self,
        (left, top): (usize, usize),
        (width, height): (usize, usize),
        paint: impl Fn(usize, usize, Colour) -> Colour,
    ) {
        for y in top..self.height.min(top + height) {
            for x in left..self.width.min(left + width) {
                let pixel = &mut self.pixels[y * self.width + x];
                *pixel = paint(x - left, y - top, *pixel);
            }
        }
    }

    pub fn fill(&mut self, corner: (usize, usize), size: (usize, usize), colour: Colour) {
        self.paint(corner, size, |_, _, _| colour);
    }

    /// A line just outside a rectangle.
    pub fn outline(
        &mut self,
        (left, top): (usize, usize),
        (width, height): (usize, usize),
        colour: Colour,
    ) {
        let is_edge = |x, y| x == 0 || y == 0 || x == width + 1 || y == height + 1;
        self.paint((left - 1, top - 1), (width + 2, height + 2), |x, y, old| {
            if is_edge(x, y) { colour } else { old }
        });
    }

    /// A character that the font lacks becomes a question mark.
    pub fn text(&mut self, (left, top): (usize, usize), text: &str, colour: Colour) {
        let glyph = |letter| get_raster(letter, FontWeight::Regular, RasterHeight::Size16);
        for (at, glyph) in text
            .chars()
            .filter_map(|letter| glyph(letter).or(glyph('?')))
            .enumerate()
        {
            let ink = |x: usize, y: usize| f64::from(glyph.pixel(x, y).unwrap_or(0)) / 200.0;
            self.paint(
                (left + at * LETTER, top),
                (glyph.width(), glyph.height()),
                |x, y, old| blend(&[old, colour], ink(x, y)),
            );
        }
    }

    pub fn write(&self, out: impl Write) -> io::Result<()> {
        let mut encoder = png::Encoder::new(out, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        Ok(writer.finish()?)
    }
}

pub(super) fn text_width(text: &str) -> usize {
    text.chars().count() * LETTER
}
