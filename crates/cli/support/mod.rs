//! What the commands share.

pub mod allocator;
pub mod cautions;
pub mod cluster;
pub mod destination;
pub mod input;
pub mod options;
pub mod output;
pub mod progress;
pub mod proving;
pub mod question;
pub mod shipped;
pub mod signals;
pub mod size;
pub mod solving;
pub mod source;
pub mod wording;

pub const EXAMPLES: &str = "Examples:
  pilebase games                          the built-in games
  pilebase query merge 1 1 2 --moves      who wins, and how
  pilebase list fibonacci --openings      the losing openings
  pilebase generate my.game -o my.ptb     solve your own rules

Each command's --help has more.";
