//! The `pilebase` command: arguments and printing, with a file for each command.

mod commands;
mod failure;
mod support;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use commands::*;

/// Tablebases for combinatorial games: write the rules, get the table.
#[derive(Parser)]
#[command(name = "pilebase", version, after_help = support::EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

// Each command's help is on its `Args`.
#[derive(Subcommand)]
enum Command {
    Generate(generate::Args),
    Query(query::Args),
    Judge(judge::Args),
    List(list::Args),
    Info(info::Args),
    Games(games::Args),
    Verify(verify::Args),
    Pattern(pattern::Args),
    Prove(prove::Args),
    Show(show::Args),
    Plot(plot::Args),
    Play(play::Args),
    Export(export::Args),
    Completions(completions::Args),
}

#[global_allocator]
static ALLOCATOR: support::allocator::OrExit = support::allocator::OrExit;

fn main() -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(_) if support::cluster::is_later_rank() => return ExitCode::SUCCESS,
        Err(error) => error.exit(),
    };
    failure::report(match cli.command {
        Command::Generate(args) => generate::run(args),
        Command::Query(args) => query::run(args),
        Command::Judge(args) => judge::run(args),
        Command::List(args) => list::run(args),
        Command::Info(args) => info::run(args),
        Command::Games(args) => games::run(args),
        Command::Verify(args) => verify::run(args),
        Command::Pattern(args) => pattern::run(args),
        Command::Prove(args) => prove::run(args),
        Command::Show(args) => show::run(args),
        Command::Plot(args) => plot::run(args),
        Command::Play(args) => play::run(args),
        Command::Export(args) => export::run(args),
        Command::Completions(args) => completions::run(args),
    })
}
