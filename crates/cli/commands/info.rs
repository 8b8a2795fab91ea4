//! `pilebase info`: what a table holds.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use pilebase::format::automaton::Automaton;
use pilebase::position::{BagBounds, Classes, Positions};
use pilebase::value::Valuation;
use pilebase::{Axis, Period};
use pilebase_analyze::Solution;
use pilebase_front::json::parameters_json;
use pilebase_proof::numeration_of;
use pilebase_rules::ir::Field;
use pilebase_rules::text::printable;
use serde_json::json;

use crate::failure::Failure;
use crate::support::output::{Out, print_json, printing};
use crate::support::source::TableArgs;

const EXAMPLES: &str = "Examples:
  pilebase info merge
  pilebase info octal:0.77                  with its proved period
  pilebase info my.ptb --rules > my.game    get the rules back from a table";

/// Counting the positions that `where` keeps takes a step for each row and for each stretch of
/// cells, so it is done only up to these sizes.
const MAX_COUNTED_ROWS: u64 = 1 << 24;
const MAX_COUNTED_CELLS: u64 = 1 << 40;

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
    if args.rules {
        return printing(|out| print_rules(&solution, out));
    }
    if args.json {
        return print_json(format_args!("{:#}", to_json(&solution)?));
    }
    printing(|out| describe(&solution, out))
}

fn print_rules(solution: &Solution, out: &mut Out) -> Result<(), Failure> {
    let Some(game) = solution.game() else {
        return Err(Failure::failed(
            "this table's game was defined in Rust, so it carries no rules",
        ));
    };
    let is_terminal = io::stdout().is_terminal();
    for c in game.text().chars() {
        match c {
            '\n' | '\t' => write!(out, "{c}")?,
            // These two are spaces to the rules, and an escape in their place would not be. Any
            // other control is in a comment.
            '\u{b}' | '\u{c}' => write!(out, "{}", if is_terminal { ' ' } else { c })?,
            _ => write!(out, "{}", printable(c.encode_utf8(&mut [0; 4])))?,
        }
    }
    Ok(())
}

/// How many positions there are, unless counting them would take long.
fn count_positions(solution: &Solution) -> Result<Option<u64>, Failure> {
    let numbering = solution.numbering();
    let is_large = numbering.rows() > MAX_COUNTED_ROWS || numbering.cells() > MAX_COUNTED_CELLS;
    if numbering.has_gaps() && is_large {
        return Ok(None);
    }
    Ok(Some(solution.count(None)?))
}

fn describe(solution: &Solution, out: &mut Out) -> Result<(), Failure> {
    let description = match solution.game() {
        Some(game) => game.description(),
        None => "defined in Rust; the table carries no rules".into(),
    };
    field(out, "game", description)?;
    field(out, "parameters", parameters_text(solution))?;
    match solution.positions() {
        Positions::Coordinates(coordinates) => {
            field(out, "axes", axes_text(solution, coordinates.axes()))?
        }
        Positions::Bags(bounds) => field(out, "piles", bounds_text(bounds))?,
    }
    field(out, "positions", positions_text(solution)?)?;
    if let Some((classes, keys)) = solution.classes() {
        field(out, "classes", classes_text(classes, keys.classes))?;
    }
    field(out, "start", starts(solution).join(", "))?;
    let play = if solution.is_misere() {
        "misere"
    } else {
        "normal"
    };
    field(out, "play", play)?;
    field(out, "value", value_text(solution))?;
    if let Some(period) = solution.period() {
        field(out, "period", period_text(period))?;
    }
    if let Some(automaton) = solution.automaton() {
        field(out, "proof", proof_text(&automaton))?;
    }
    field(out, "layout", solution.layout())?;
    field(out, "size", format!("{} bytes", solution.bytes()))?;
    Ok(())
}

/// Prints one line of a description, unless it has nothing to say.
fn field(out: &mut Out, name: &str, text: impl Display) -> io::Result<()> {
    let text = text.to_string();
    if text.is_empty() {
        return Ok(());
    }
    writeln!(out, "{:12}{}", format!("{name}:"), printable(&text))
}

fn parameters_text(solution: &Solution) -> String {
    let assignment = |(name, value)| format!("{name}={value}");
    let assignments: Vec<_> = solution.parameters().map(assignment).collect();
    assignments.join(" ")
}

/// As `state` lines declare them.
fn axes_text(solution: &Solution, axes: &[Axis]) -> String {
    let range = |axis: &Axis| format!("{}..={}", axis.low(), axis.high());
    let of_axis = |axis: &Axis| format!("{} in {}", axis.name(), range(axis));
    let of_field = |field: &Field| {
        let lengths: String = field.shape.iter().map(|own| format!("[{own}]")).collect();
        let values = match String::from_iter(&field.symbols) {
            symbols if symbols.is_empty() => range(&axes[field.first]),
            symbols => format!("\"{symbols}\""),
        };
        format!("{}{lengths} in {values}", field.name)
    };
    let texts: Vec<String> = match solution.game() {
        Some(game) => game.program().fields.iter().map(of_field).collect(),
        None => axes.iter().map(of_axis).collect(),
    };
    texts.join(", ")
}

fn classes_text(classes: &Classes, count: u64) -> String {
    match classes.symmetries().elements().len() {
        1 => count.to_string(),
        symmetries => format!("{count} (under {symmetries} symmetries)"),
    }
}

/// Each `start`, as it is typed.
fn starts(solution: &Solution) -> Vec<String> {
    let notation = solution.notation();
    notation
        .starts()
        .iter()
        .map(|own| notation.write_coordinates(own))
        .collect()
}

fn bounds_text(BagBounds { total, count, size }: BagBounds) -> String {
    format!("total {total}, count {count}, size {size}")
}

fn positions_text(solution: &Solution) -> Result<String, Failure> {
    let cells = solution.cells();
    Ok(match count_positions(solution)? {
        Some(count) if count == cells || solution.classes().is_some() => count.to_string(),
        Some(count) => format!("{count} (`where` keeps them of {cells} cells)"),
        None => format!("those that `where` keeps of {cells} cells"),
    })
}

fn value_text(solution: &Solution) -> String {
    let valuation = solution.valuation();
    match solution.cell_width() {
        1 => format!("{valuation}, in 1 bit"),
        bits => format!("{valuation}, in {bits} bits"),
    }
}

fn period_text(period: Period) -> String {
    format!(
        "{}, preperiod {}, proved by {}",
        period.length(),
        period.preperiod(),
        period.theorem()
    )
}

fn proof_text(automaton: &Automaton) -> String {
    let counted = |count: usize, noun: &str| match count {
        1 => format!("1 {noun}"),
        _ => format!("{count} {noun}s"),
    };
    let mut parts = counted(automaton.labels.len(), "state");
    if automaton.registers > 0 {
        parts += &format!(" and {}", counted(automaton.registers, "register"));
    }
    let values = if automaton.gives_grundy {
        "Grundy values"
    } else {
        "outcomes"
    };
    let sizes = Vec::from_iter(automaton.sizes.lines()).join(" and ");
    let numeration = numeration_of(automaton);
    format!("an automaton of {parts} in {numeration} gives the {values} for every larger {sizes}")
}

fn to_json(solution: &Solution) -> Result<serde_json::Value, Failure> {
    let axes: Vec<_> = solution.axes().iter().map(axis_json).collect();
    let piles = match solution.positions() {
        Positions::Coordinates(_) => None,
        Positions::Bags(bounds) => Some(bounds_json(bounds)),
    };
    let mut object = json!({
        "description": solution.game().map(|game| game.description()),
        "parameters": parameters_json(solution.parameters()),
        "axes": axes,
        "piles": piles,
        "positions": count_positions(solution)?,
        "cells": solution.cells(),
        "misere": solution.is_misere(),
        "value": solution.valuation().name(),
        "bits": solution.cell_width(),
        "period": solution.period().map(period_json),
        "proof": solution.automaton().as_ref().map(proof_json),
        "layout": solution.layout().to_string(),
        "bytes": solution.bytes(),
    });
    if let Some((classes, keys)) = solution.classes() {
        object["classes"] = keys.classes.into();
        object["symmetries"] = classes.symmetries().elements().len().into();
        object["starts"] = json!(solution.notation().starts());
    }
    Ok(object)
}

fn axis_json(axis: &Axis) -> serde_json::Value {
    json!({ "name": axis.name(), "low": axis.low(), "high": axis.high() })
}

fn bounds_json(BagBounds { total, count, size }: BagBounds) -> serde_json::Value {
    json!({ "total": total, "count": count, "size": size })
}

fn proof_json(automaton: &Automaton) -> serde_json::Value {
    let valuation = if automaton.gives_grundy {
        Valuation::Grundy
    } else {
        Valuation::Outcome
    };
    json!({
        "value": valuation.name(),
        "numeration": numeration_of(automaton).to_string(),
        "states": automaton.labels.len(),
        "registers": automaton.registers,
        "sizes": Vec::from_iter(automaton.sizes.lines()),
    })
}

fn period_json(period: Period) -> serde_json::Value {
    json!({
        "length": period.length(),
        "preperiod": period.preperiod(),
        "theorem": period.theorem().to_string(),
    })
}
