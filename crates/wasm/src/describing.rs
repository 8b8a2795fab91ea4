//! What is told of a game and of a table before any question.

use pilebase::Axis;
use pilebase::position::{Numbering, Positions};
use pilebase_analyze::Solution;
use pilebase_analyze::answer::{PartNotation, Position, SumPart};
use pilebase_front::catalogue;
use pilebase_front::json::parameters_json;
use pilebase_generate::inspect::{gains_from_compiling, warnings};
use pilebase_generate::{Game, Settings};
use pilebase_proof::numeration_of;
use pilebase_rules::ir::Field;
use serde_json::{Value, json};

use crate::asking::typed;
use crate::errors::{Remark, Thrown};

/// A position that is worth a first look is about so far from the low ends.
const NEAR_THE_CORNER: [i64; 4] = [10, 14, 5, 3];
const SMALL_BAG: u64 = 60;

pub fn games() -> Result<Value, Thrown> {
    let entry = |name: &str| {
        let rules = catalogue::rules_or_text(name)?;
        let description = Game::new(&rules, &Settings::new())?.description();
        Ok(json!({ "name": name, "description": description, "rules": rules }))
    };
    catalogue::names().map(entry).collect()
}

pub fn game(game: &Game) -> Value {
    json!({
        "description": game.description(),
        "parameters": parameters_json(game.parameters()),
        "valueKind": game.valuation().name(),
        "misere": game.is_misere(),
        "warnings": Vec::from_iter(warnings(game).iter().map(Remark::new)),
        "irregular": gains_from_compiling(game),
    })
}

pub fn table(solution: &Solution) -> Value {
    let game = solution.game();
    let fields = game.map_or(&[][..], |game| &game.program().fields);
    let period = solution.period().map(|own| {
        json!({ "preperiod": own.preperiod(), "length": own.length(), "theorem": own.theorem().to_string() })
    });
    let proof = solution.automaton().map(|own| {
        let (numeration, sizes) = (
            numeration_of(&own).to_string(),
            Vec::from_iter(own.sizes.lines()),
        );
        json!({ "numeration": numeration, "states": own.labels.len(), "sizes": sizes })
    });
    json!({
        "axes": Vec::from_iter(solution.axes().iter().map(axis)),
        "fields": Vec::from_iter(fields.iter().map(field)),
        "bags": bags(solution),
        "valueKind": solution.valuation().name(),
        "layout": solution.layout().to_string(),
        "misere": solution.is_misere(),
        "rules": game.map(Game::text),
        "parameters": parameters_json(solution.parameters()),
        "settings": game.map(settings),
        "starts": solution.notation().starts(),
        "example": typed(solution, &example(solution)),
        "period": period,
        "proof": proof,
        "cells": solution.cells(),
        "byteLength": solution.bytes(),
    })
}

fn axis(axis: &Axis) -> Value {
    json!({ "name": axis.name(), "low": axis.low(), "high": axis.high() })
}

fn field(field: &Field) -> Value {
    json!({ "name": field.name, "first": field.first, "shape": field.shape, "symbols": field.symbols })
}

fn bags(solution: &Solution) -> Option<Value> {
    match solution.positions() {
        Positions::Coordinates(_) => None,
        Positions::Bags(own) => {
            Some(json!({ "count": own.count, "total": own.total, "size": own.size }))
        }
    }
}

/// The options that make this game of its rules.
fn settings(game: &Game) -> Value {
    let changed = game.changed_parameters();
    let mut settings = json!({
        "parameters": parameters_json(changed.iter().map(|(name, value)| (&**name, &**value))),
        "misere": game.is_misere(),
    });
    if let Some(valuation) = game.changed_valuation() {
        settings["value"] = valuation.name().into();
    }
    settings
}

/// The start, or else a small position of the table.
fn example(solution: &Solution) -> Position {
    if let Some(start) = solution.notation().start() {
        return start;
    }
    let mut numbers = Vec::new();
    match solution.numbering() {
        Numbering::Ranks(_) => {
            solution
                .numbering()
                .position(SMALL_BAG.min(solution.cells() - 1), &mut numbers);
        }
        Numbering::Grid(_) | Numbering::Classes(_) => numbers = small_coordinates(solution),
    }
    let notation = PartNotation::of(solution.positions());
    Position::from_iter([SumPart {
        notation,
        numbers: &numbers,
    }])
}

/// A `where` line may leave out the first that are tried.
fn small_coordinates(solution: &Solution) -> Vec<i64> {
    let near = |offsets: [i64; 4]| {
        let places = solution.axes().iter().zip(offsets.into_iter().cycle());
        Vec::from_iter(
            places.map(|(axis, offset)| axis.low().saturating_add(offset).min(axis.high())),
        )
    };
    let [a, b, c, d] = NEAR_THE_CORNER;
    let is_kept = |position: &Vec<i64>| match solution.positions() {
        Positions::Coordinates(coordinates) => coordinates.keeps(position),
        Positions::Bags(_) => false,
    };
    let mut tried = [[a, b, c, d], [b, a, c, d], [d, c, a, b], [2; 4], [1; 4]]
        .into_iter()
        .map(near);
    tried.find(is_kept).unwrap_or_else(|| near([0; 4]))
}
