//! Pictures of a table, as text or as a PNG.
//!
//! A [`Window`] says what to draw. It is settled against the table into a `crop`, whose positions
//! are counted into the `bin`s of a `chart`, one for each cell. The chart is then written as a
//! `sheet` of text, or painted as an `image` or a bare `raster`.

mod bin;
mod board;
mod canvas;
mod chart;
mod crop;
mod error;
mod image;
mod legend;
mod palette;
mod raster;
mod scale;
mod sheet;
mod strips;
mod text;
mod window;

pub use board::draw_board;
pub(crate) use crop::check_cuts;
pub use error::{CutError, Error, SpareRange, WindowError};
pub use image::{MAX_PIXELS, plot};
pub use raster::{Key, Raster, Side, raster};
pub use text::show;
pub use window::{Cut, Window};
