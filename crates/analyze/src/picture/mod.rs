//! Pictures of a table, as text or as a PNG.
//!
//! A [`Window`] says what to draw. It is settled against the table into a frame of two scales,
//! the positions are tallied into the frame's cells, and the cells are painted.

mod canvas;
mod chart;
mod error;
mod frame;
mod image;
mod palette;
mod scale;
mod tally;
mod text;
mod window;

pub use error::{Error, SpareRange, WindowError};
pub use image::{MAX_PIXELS, plot};
pub use text::show;
pub use window::{Cut, Window};
