//! The engines against each other, and the planner's reading of the rules.

mod agreement;
mod random;
mod reduction;
mod warnings;
mod writing;
