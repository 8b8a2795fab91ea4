//! A proof's automaton as a drawing for Graphviz.
//!
//! A user's text appears only in the caption, through [`quoted`].

mod diagram;

use std::collections::BTreeMap;
use std::io::{self, Write};

use pilebase::Axis;
use pilebase::format::automaton::Automaton;
use pilebase::position::Positions;
use pilebase_proof::numeration_of;
use pilebase_rules::text::printable;

use super::Error;
use crate::Solution;
use diagram::{Diagram, Edge, Node, Verdict};

/// The most letters in a line of an edge's label.
const LETTERS_IN_A_LINE: usize = 4;
/// The most bytes in a line of the caption, which may be of a parameter with a million items.
const LONGEST_LINE: usize = 400;

/// Writes the drawing of the solution's automaton.
pub fn dot(solution: &Solution, out: &mut impl Write) -> Result<(), Error> {
    let automaton = solution.automaton().ok_or(Error::NoProof)?;
    automaton.check()?;
    let diagram = Diagram::of(&automaton);
    let caption = quoted(&caption(solution, &automaton));
    writeln!(out, "digraph {{\n    label = {caption};\n    rankdir = LR;")?;
    for start in 0..diagram.starts {
        writeln!(out, "    start{start} [shape = point];")?;
        writeln!(out, "    start{start} -> {start};")?;
    }
    for (at, node) in diagram.nodes.iter().enumerate() {
        write_node(at, node, out)?;
        write_edges(at, node, &automaton, out)?;
    }
    Ok(writeln!(out, "}}")?)
}

/// What the game is, and how to read the drawing.
fn caption(solution: &Solution, automaton: &Automaton) -> Vec<String> {
    let mut lines = Vec::new();
    let description = solution.game().map(|game| game.description());
    lines.extend(description.filter(|text| !text.is_empty()));
    if solution.is_misere() {
        lines.push("Misere play.".into());
    }
    let is_held = |(name, _): &(&str, &str)| !automaton.sizes.lines().any(|size| size == *name);
    let held = solution.parameters().filter(is_held);
    lines.extend(held.map(|(name, value)| format!("{name} = {value}")));

    let numbers = match solution.positions() {
        Positions::Coordinates(coordinates) => {
            Vec::from_iter(coordinates.axes().iter().map(number_of_axis)).join(", ")
        }
        Positions::Bags(_) => format!("{} piles", automaton.tracks),
    };
    let numeration = numeration_of(automaton);
    lines.push(format!(
        "An edge reads a digit each of {numbers} in {numeration}, the most significant first."
    ));
    lines.push(match (automaton.gives_grundy, automaton.registers) {
        (false, _) => "A position is won unless its digits end in a double circle.".into(),
        (true, 0) => "The digits of a position end at its Grundy value.".into(),
        (true, _) => "On the path that ends in a double circle, the digits after / are the Grundy \
                      value."
            .into(),
    });
    if automaton.lead > 0 {
        lines.push(format!("Start with {} leading 0.", automaton.lead));
    }
    lines
}

/// An axis that starts below 0 is counted from its start.
fn number_of_axis(axis: &Axis) -> String {
    match axis.low() {
        0.. => axis.name().into(),
        low => format!("{} + {}", axis.name(), low.unsigned_abs()),
    }
}

fn write_node(at: usize, node: &Node, out: &mut impl Write) -> io::Result<()> {
    let (shape, label) = match node.verdict {
        None => ("circle", String::new()),
        Some(Verdict::Spelt) => ("doublecircle", String::new()),
        Some(Verdict::Outcome(outcome)) => ("doublecircle", outcome.to_string()),
        Some(Verdict::Grundy(grundy)) => ("doublecircle", grundy.to_string()),
    };
    writeln!(out, "    {at} [shape = {shape}, label = \"{label}\"];")
}

/// One arrow to each target, with all the letters that lead there.
fn write_edges(
    source: usize,
    node: &Node,
    automaton: &Automaton,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut letters: BTreeMap<usize, Vec<String>> = BTreeMap::new();
    for edge in &node.edges {
        let own = letters.entry(edge.target).or_default();
        own.push(spell(edge, automaton));
    }
    for (target, letters) in letters {
        let lines = letters
            .chunks(LETTERS_IN_A_LINE)
            .map(|line| line.join(", "));
        let label = quoted(&Vec::from_iter(lines));
        writeln!(out, "    {source} -> {target} [label = {label}];")?;
    }
    Ok(())
}

/// Such as `011`, or `011/0` with a digit of the value. The digits from ten on are `a` to `f`.
fn spell(edge: &Edge, automaton: &Automaton) -> String {
    let radix = automaton.weights.radix();
    let digit = |place: u32| format!("{:x}", edge.letter / radix.pow(place) % radix);
    let digits: String = (0..automaton.tracks as u32).rev().map(digit).collect();
    match edge.value_digit {
        Some(digit) => format!("{digits}/{digit:x}"),
        None => digits,
    }
}

/// A label that shows these lines as they are. Each is a string of its own, since Graphviz limits
/// the length of one.
fn quoted(lines: &[String]) -> String {
    let escaped = Vec::from_iter(lines.iter().map(|line| escaped(line)));
    format!("\"{}\"", escaped.join("\\n\"\n        + \""))
}

/// Graphviz gives a meaning to `"`, to `\` as in `\N`, and to `&` as in `&lt;`.
fn escaped(line: &str) -> String {
    let (start, rest) = line.split_at(line.floor_char_boundary(LONGEST_LINE));
    let shown = printable(start).into_owned() + if rest.is_empty() { "" } else { "..." };
    shown
        .replace('\\', "\\\\")
        .replace('"', "\\\"")
        .replace('&', "&amp;")
}
