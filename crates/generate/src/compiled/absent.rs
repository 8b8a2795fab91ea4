//! What stands in for the compiled engine in a build without it. No value of these types exists.

use std::ops::Range;

use pilebase_rules::Game;

use super::Unsupported;
use crate::engines::graph::Status;
use crate::engines::rows::{Known, Ring};
use crate::plan::Engine;
use crate::plan::rows::Program;

const ABSENT: Unsupported = "this build lacks the feature `compiled`";

pub(crate) enum Scanner {}

impl Scanner {
    pub fn new(_: &Game, _: &Program, _: &Ring, _: Engine) -> Result<Scanner, Unsupported> {
        Err(ABSENT)
    }

    pub fn scan(&mut self, _: &mut Ring, _: u64, _: &[i64], _: Known, _: Range<usize>) -> usize {
        match *self {}
    }
}

pub(crate) enum Expander {}

impl Expander {
    pub fn new(_: &Game, _: Engine) -> Result<Expander, Unsupported> {
        Err(ABSENT)
    }

    pub fn expand(&mut self, _: &[i64]) -> Option<Status<'_>> {
        match *self {}
    }
}
