//! What stands in for the code in a build without it. No value of these types exists.

use std::convert::Infallible;
use std::marker::PhantomData;

use pilebase_rules::Game;

use super::Stop;
use crate::Error;
use crate::compiled::{self, Unsupported};
use crate::engines::general::itinerary::Stretch;
use crate::engines::general::pass::{Tally, Task};
use crate::engines::keys::{Cipher, SharedKeys};
use crate::options::Options;
use crate::plan::general::GeneralPlan;
use crate::progress::Monitor;

pub(in crate::engines::general) struct Machine<'a>(Infallible, PhantomData<&'a ()>);
pub(in crate::engines::general) type Runner<'a> = Machine<'a>;

impl<'a> Machine<'a> {
    pub fn new(
        _: &Game,
        _: &GeneralPlan,
        _: Cipher,
        _: Task,
        options: &Options,
    ) -> Result<Machine<'a>, Unsupported> {
        compiled::allowed(options).and(Err(Unsupported::Absent))
    }

    pub fn runner(&self, _: SharedKeys, _: &Monitor) -> Result<Runner<'a>, Error> {
        match self.0 {}
    }

    pub fn run(&mut self, _: &mut Stretch, _: &mut Vec<u64>) -> Result<Stop, Error> {
        match self.0 {}
    }

    pub fn finish(self) -> Tally {
        match self.0 {}
    }
}
