//! The table as a whole: patterns, proofs, claims, pictures and its array. Other threads run meanwhile.

use std::io::{self, Write};
use std::num::NonZero;

use numpy::PyArray1;
use pilebase_analyze::export::npy;
use pilebase_analyze::picture::{self, Cut, Window};
use pilebase_front::claims::Claim;
use pilebase_front::json::item_json;
use pilebase_front::verdict::Verdict;
use pilebase_front::{Fault, patterns, proving};
use pilebase_generate::inspect::available_memory;
use pilebase_rules::family::Family;
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use crate::errors::{Raised, UnsupportedError, bad_value};
use crate::source::Source;
use crate::table::NativeTable;

/// The arguments `claim`, `holds`, `where` and `openings`.
type Claimed = (Option<String>, Option<String>, Option<String>, bool);

fn claim((losses, holds, condition, openings): Claimed) -> Option<Claim> {
    Claim::new(losses, holds, condition, openings)
}

fn cuts(ranges: &[String]) -> Result<Vec<Cut>, Raised> {
    (ranges.iter().map(|own| own.parse().map_err(bad_value))).collect()
}

/// The findings, as JSON.
#[pyfunction]
pub fn pattern(
    py: Python,
    table: &NativeTable,
    ranges: Vec<String>,
    condition: Option<&str>,
    seconds: f64,
) -> Result<String, Raised> {
    let (cuts, time) = (cuts(&ranges)?, proving::budget(seconds).map_err(bad_value)?);
    let found = py.detach(|| patterns::find(table.solution(), &cuts, condition, time))?;
    Ok(patterns::with_texts(&found).to_string())
}

/// The verdict, as JSON.
#[pyfunction]
pub fn prove(py: Python, source: Source, claimed: Claimed, seconds: f64) -> Result<String, Raised> {
    py.detach(|| verdict(&source.family()?, claimed, seconds))
}

/// The same for the rules of a table.
#[pyfunction]
pub fn prove_table(
    py: Python,
    table: &NativeTable,
    claimed: Claimed,
    seconds: f64,
) -> Result<String, Raised> {
    let game = table.solution().game();
    let game = game.ok_or_else(|| UnsupportedError::new_err(proving::NO_RULES))?;
    py.detach(|| verdict(&Family::of(game)?, claimed, seconds))
}

fn verdict(family: &Family, claimed: Claimed, seconds: f64) -> Result<String, Raised> {
    let time = proving::budget(seconds).map_err(bad_value)?;
    let verdict = Verdict::seek(family, claim(claimed).as_ref(), time)?;
    Ok(verdict.with_text().to_string())
}

/// How many positions were checked, and each counterexample as JSON.
#[pyfunction]
pub fn check(
    py: Python,
    table: &NativeTable,
    claimed: Claimed,
) -> Result<(u64, Vec<String>), Raised> {
    let claim = claim(claimed).ok_or_else(|| bad_value("give a claim, or holds="))?;
    let verdict = py.detach(|| claim.check(table.solution()))?;
    let examples = verdict.counterexamples.iter();
    let examples = examples.map(|own| item_json(own.opening, &own.position, own.value).to_string());
    Ok((verdict.checked, examples.collect()))
}

/// A PNG.
#[pyfunction]
pub fn plot(
    py: Python,
    table: &NativeTable,
    ranges: Vec<String>,
    wrap: Option<NonZero<u64>>,
    scatter: bool,
    pixels: (u64, u64),
) -> Result<Vec<u8>, Raised> {
    let cuts = cuts(&ranges)?;
    let window = Window {
        cuts,
        wrap,
        scatter,
    };
    Ok(py.detach(|| picture::plot(table.solution(), &window, pixels))?)
}

/// The bytes of a `.npy` file.
#[pyfunction]
pub fn array<'py>(
    py: Python<'py>,
    table: &NativeTable,
) -> Result<Bound<'py, PyArray1<u8>>, Raised> {
    let mut bytes = Bytes(Vec::new());
    bytes.make_room(table.solution().cells())?;
    py.detach(|| npy(table.solution(), &mut bytes))
        .map_err(Fault::from)?;
    Ok(PyArray1::from_vec(py, bytes.0))
}

/// Running out of memory is an error, which Python knows as `MemoryError`.
struct Bytes(Vec<u8>);

impl Bytes {
    fn make_room(&mut self, more: u64) -> PyResult<()> {
        let is_available = available_memory().is_none_or(|room| room >= more);
        let more = usize::try_from(more).ok().filter(|_| is_available);
        let reserved = more.and_then(|more| self.0.try_reserve(more).ok());
        reserved.ok_or_else(|| {
            PyMemoryError::new_err(
                "the array does not fit in memory; ask for parts of it with `outcomes`",
            )
        })
    }
}

impl Write for Bytes {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.capacity() - self.0.len() < bytes.len() {
            self.make_room(bytes.len().max(self.0.len()) as u64)?;
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
