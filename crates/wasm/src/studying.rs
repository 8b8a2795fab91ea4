//! The table as a whole: its pattern, its proof, its picture and its C header.

use std::num::NonZero;

use pilebase::{Storage, Table};
use pilebase_analyze::Solution;
use pilebase_analyze::export::CName;
use pilebase_analyze::picture::{self, Key, Side, Window};
use pilebase_front::verdict::Verdict;
use pilebase_front::wording::Dialect;
use pilebase_front::{header, patterns, proving};
use pilebase_generate::Game;
use pilebase_rules::family::Family;
use serde_json::{Value, json};

use crate::OpenTable;
use crate::errors::Thrown;
use crate::request::View;

pub fn pattern(table: &OpenTable, seconds: f64) -> Result<Value, Thrown> {
    let time = proving::budget(seconds).map_err(Thrown::argument)?;
    Ok(patterns::with_texts(&patterns::find(
        &table.solution,
        &[],
        None,
        time,
    )?))
}

pub fn prove(table: &OpenTable, seconds: f64) -> Result<Value, Thrown> {
    let time = proving::budget(seconds).map_err(Thrown::argument)?;
    Ok(Verdict::seek(&Family::of(rules(table)?)?, None, time)?.with_text())
}

fn rules(table: &OpenTable) -> Result<&Game, Thrown> {
    let game = table.solution.game();
    game.ok_or_else(|| Thrown::new("unsupported", proving::NO_RULES))
}

/// Writes the pixels to `bytes`.
pub fn picture(table: &OpenTable, view: &View, bytes: &mut Vec<u8>) -> Result<Value, Thrown> {
    let cuts = view
        .ranges
        .iter()
        .map(|own| own.parse().map_err(Thrown::argument));
    let window = Window {
        cuts: cuts.collect::<Result<_, _>>()?,
        wrap: view.wrap.and_then(NonZero::new),
        scatter: false,
    };
    let raster = picture::raster(&table.solution, &window, (view.width, view.height))?;
    *bytes = raster.pixels;
    let side = |own: Side| json!({ "pixels": own.pixels, "perPixel": own.per_pixel });
    let key = |own: &Key| json!({ "colours": own.colours, "label": own.label });
    let absence = raster
        .absence
        .map(|label| json!({ "colours": [], "label": label }));
    Ok(json!({
        "rows": side(raster.rows),
        "columns": side(raster.columns),
        "legend": Vec::from_iter(raster.legend.iter().map(key).chain(absence)),
    }))
}

/// Writes the header to `bytes`. It starts from the table's own bytes, so that a proof which some
/// question has led to makes no difference.
pub fn header(
    table: &OpenTable,
    name: &str,
    proves: bool,
    bytes: &mut Vec<u8>,
) -> Result<Value, Thrown> {
    let copy = Table::from_bytes(Storage::from(table.solution.table()?.as_bytes().to_vec()))?;
    let mut solution = match &table.made_from {
        Some(game) => Solution::made_from(game, copy)?,
        None => Solution::new(copy)?,
    };
    if proves && solution.automaton().is_none() && solution.period().is_none() {
        let not_proved = |why| Dialect::JAVASCRIPT.not_proved(&format!("not proved: {why}"));
        let section = proving::automaton(rules(table)?)
            .map_err(|why| Thrown::new("not-proved", not_proved(why)))?;
        solution = solution.with_automaton(section)?;
    }
    header::write(&solution, None, &CName::like(name), bytes)?;
    Ok(Value::Null)
}
