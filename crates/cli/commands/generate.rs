//! `pilebase generate`.

use crate::failure::Failure;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> Result<(), Failure> {
    Err(Failure::Usage("this command is not built yet".into()))
}
