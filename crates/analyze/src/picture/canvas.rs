//! Pixels, with rectangles and text, and their encoding as a PNG.

use std::io::{self, Write};

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};

use super::palette::{Colour, blend};

/// The size of a character, in pixels.
pub(super) const LETTER: usize = get_raster_width(FontWeight::Regular, RasterHeight::Size16);
pub(super) const LINE: usize = 16;

pub(super) const PAPER: Colour = [255, 255, 255];
pub(super) const INK: Colour = [25, 25, 25];
pub(super) const FAINT: Colour = [95, 95, 95];

/// The font's intensity from which a pixel is all ink. It is below 255, for bolder letters.
const FULL_INK: f64 = 200.0;

/// What falls outside the canvas is dropped.
pub(super) struct Canvas {
    width: usize,
    height: usize,
    pixels: Vec<Colour>,
}

/// Some pixels, counted from the top left of the canvas.
#[derive(Clone, Copy)]
pub(super) struct Rectangle {
    pub left: usize,
    pub top: usize,
    pub width: usize,
    pub height: usize,
}

impl Rectangle {
    pub fn new(left: usize, top: usize, width: usize, height: usize) -> Rectangle {
        Rectangle {
            left,
            top,
            width,
            height,
        }
    }

    /// The first column of pixels after it.
    pub fn right(self) -> usize {
        self.left + self.width
    }

    /// The first row of pixels after it.
    pub fn bottom(self) -> usize {
        self.top + self.height
    }
}

impl Canvas {
    pub fn new(width: usize, height: usize) -> Canvas {
        Canvas {
            width,
            height,
            pixels: vec![PAPER; width * height],
        }
    }

    /// Repaints a rectangle. `paint` gets each pixel's place in it, and its colour so far.
    pub fn paint(&mut self, area: Rectangle, paint: impl Fn(usize, usize, Colour) -> Colour) {
        for y in area.top..self.height.min(area.bottom()) {
            for x in area.left..self.width.min(area.right()) {
                let pixel = &mut self.pixels[y * self.width + x];
                *pixel = paint(x - area.left, y - area.top, *pixel);
            }
        }
    }

    pub fn fill(&mut self, area: Rectangle, colour: Colour) {
        self.paint(area, |_, _, _| colour);
    }

    /// A faint line just outside a rectangle.
    pub fn outline(&mut self, area: Rectangle) {
        let (left, top) = (area.left - 1, area.top - 1);
        let (width, height) = (area.width + 2, area.height + 2);
        self.fill(Rectangle::new(left, top, width, 1), FAINT);
        self.fill(Rectangle::new(left, area.bottom(), width, 1), FAINT);
        self.fill(Rectangle::new(left, top, 1, height), FAINT);
        self.fill(Rectangle::new(area.right(), top, 1, height), FAINT);
    }

    /// A character that the font lacks becomes a question mark.
    pub fn text(&mut self, left: usize, top: usize, text: &str, colour: Colour) {
        let raster = |letter| get_raster(letter, FontWeight::Regular, RasterHeight::Size16);
        let glyphs = text
            .chars()
            .filter_map(|letter| raster(letter).or(raster('?')));
        for (at, glyph) in glyphs.enumerate() {
            let area = Rectangle::new(left + at * LETTER, top, glyph.width(), glyph.height());
            self.paint(area, |x, y, old| {
                let intensity = f64::from(glyph.pixel(x, y).unwrap_or(0));
                blend(&[old, colour], intensity / FULL_INK)
            });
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

/// The stripes of cells that hold no position.
pub(super) fn hatch(x: usize, y: usize) -> Colour {
    const STRIPE: Colour = [175, 175, 175];
    const SPACING: usize = 6;
    if (x + y).is_multiple_of(SPACING) {
        STRIPE
    } else {
        PAPER
    }
}
