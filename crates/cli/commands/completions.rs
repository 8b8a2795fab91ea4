//! `pilebase completions`: a script that teaches a shell the commands and their options.

use std::io::Write;

use clap::CommandFactory;
use clap_complete::Shell;

use crate::failure::Failure;
use crate::support::output::printing;

const EXAMPLES: &str = "Examples:
  source <(pilebase completions bash)
  pilebase completions zsh > ~/.zfunc/_pilebase
  pilebase completions fish > ~/.config/fish/completions/pilebase.fish";

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell that will read it
    shell: Shell,
}

pub fn run(args: Args) -> Result<(), Failure> {
    // clap_complete panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(
        args.shell,
        &mut crate::Cli::command(),
        "pilebase",
        &mut script,
    );
    printing(|out| Ok(out.write_all(&script)?))
}
