//! What the commands share.

pub mod source;

pub const EXAMPLES: &str = "Examples:
  pilebase query merge 1 1 2 --moves";
