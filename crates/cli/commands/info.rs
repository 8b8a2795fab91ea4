//! `pilebase info`: what a table holds.

use std::io::Write;

use pilebase::position::Numbering;
use pilebase_analyze::Solution;
use pilebase_rules::text::printable;
use serde_json::json;

use crate::failure::Failure;
use crate::support::output::{Out, datum_json, printing};
use crate::support::source::TableArgs;

const EXAMPLES: &str = "Examples:
  pilebase info merge
  pilebase info octal:0.77                  with its proved period
  pilebase info my.ptb --rules > my.game    get the rules back from a table";

/// Describe a table: its game, axes, values and size
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    table: TableArgs,
    /// Print only the rule file that the table was made from
    #[arg(long, conflicts_with = "json")]
    rules: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let solution = args.table.open()?;
    printing(|out| match (args.rules, args.json) {
        (true, _) => rules(&solution, out),
        (_, true) => Ok(writeln!(out, "{:#}", to_json(&solution)?)?),
        _ => describe(&solution, out),
    })
}

fn rules(solution: &Solution, out: &mut Out) -> Result<(), Failure> {
    let why = "this table's game was defined in Rust, so it carries no rules";
    for line in solution
        .table()
        .rules()?
        .ok_or(Failure::Failed(why.into()))?
        .lines()
    {
        writeln!(
            out,
            "{}",
            line.split('\t')
                .map(printable)
                .collect::<Vec<_>>()
                .join("\t")
        )?;
    }
    Ok(())
}

/// Counting the positions that `where` keeps takes a step for each row.
fn positions(solution: &Solution) -> Result<Option<u64>, Failure> {
    let numbering = solution.numbering();
    let is_quick = numbering.rows() <= 1 << 24 && numbering.cells() <= 1 << 40;
    let is_whole = numbering
        .grid()
        .is_none_or(|grid| grid.constraints().is_empty());
    Ok((is_whole || is_quick)
        .then(|| solution.count(None))
        .transpose()?)
}

fn describe(solution: &Solution, out: &mut Out) -> Result<(), Failure> {
    let table = solution.table();
    let mut line = |name: &str, text: String| match text.is_empty() {
        true => Ok(()),
        false => writeln!(out, "{:12}{}", format!("{name}:"), printable(&text)),
    };
    line(
        "game",
        solution.game().map_or(
            "defined in Rust; the table carries no rules".into(),
            |game| game.description(),
        ),
    )?;
    line(
        "parameters",
        table
            .parameters()?
            .map(|(name, value)| format!("{name}={value}"))
            .collect::<Vec<_>>()
            .join(" "),
    )?;
    let axes = table
        .axes()
        .iter()
        .map(|axis| format!("{} in {}..={}", axis.name(), axis.low(), axis.high()));
    line("axes", axes.collect::<Vec<_>>().join(", "))?;
    if let Numbering::Ranks(bags) = solution.numbering() {
        let bounds = bags.bounds();
        line(
            "piles",
            format!(
                "total {}, count {}, size {}",
                bounds.total, bounds.count, bounds.size
            ),
        )?;
    }
    let cells = solution.numbering().cells();
    line(
        "positions",
        match positions(solution)? {
            Some(count) if count == cells => count.to_string(),
            Some(count) => format!("{count} (`where` keeps them of {cells} cells)"),
            None => format!("those that `where` keeps of {cells} cells"),
        },
    )?;
    line(
        "play",
        if table.is_misere() {
            "misere"
        } else {
            "normal"
        }
        .into(),
    )?;
    let bits = table.head().header.geometry.width;
    line(
        "value",
        format!(
            "{}, in {bits} bit{}",
            table.value_kind(),
            if bits == 1 { "" } else { "s" }
        ),
    )?;
    if let Some(period) = solution.period() {
        let (length, preperiod, theorem) = (period.length(), period.preperiod(), period.theorem());
        line(
            "period",
            format!("{length}, preperiod {preperiod}, proved by {theorem}"),
        )?;
    }
    line("layout", table.layout().to_string())?;
    Ok(line("size", format!("{} bytes", table.as_bytes().len()))?)
}

fn to_json(solution: &Solution) -> Result<serde_json::Value, Failure> {
    let table = solution.table();
    let axes = table
        .axes()
        .iter()
        .map(|axis| json!({ "name": axis.name(), "low": axis.low(), "high": axis.high() }));
    let piles = match solution.numbering() {
        Numbering::Ranks(bags) => Some(bags.bounds()),
        Numbering::Grid(_) => None,
    };
    Ok(json!({
        "description": solution.game().map(|game| game.description()),
        "parameters": table.parameters()?.map(|(name, value)| (name, datum_json(value))).collect::<serde_json::Value>(),
        "axes": axes.collect::<Vec<_>>(),
        "piles": piles.map(|bounds| json!({ "total": bounds.total, "count": bounds.count, "size": bounds.size })),
        "positions": positions(solution)?,
        "cells": solution.numbering().cells(),
        "misere": table.is_misere(),
        "value": table.value_kind().to_string(),
        "bits": table.head().header.geometry.width,
        "period": solution.period().map(|period| json!({
            "length": period.length(),
            "preperiod": period.preperiod(),
            "theorem": period.theorem().to_string(),
        })),
        "layout": table.layout().to_string(),
        "bytes": table.as_bytes().len(),
    }))
}
