//! The Rust side of benches/batch.py: `rust_lookup TABLE POSITIONS`, where the positions are raw
//! pairs of `i64`. Prints the least nanoseconds a lookup through a view, and through
//! `Table::outcome`.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use pilebase::{Outcome, Table};

fn time(
    positions: &[[i64; 2]],
    look_up: impl Fn([i64; 2]) -> Result<Outcome, pilebase::Error>,
) -> f64 {
    let round = |_| {
        let start = Instant::now();
        black_box(
            positions
                .iter()
                .filter(|&&position| matches!(look_up(position), Ok(Outcome::Win)))
                .count(),
        );
        start.elapsed().as_secs_f64() * 1e9 / positions.len() as f64
    };
    (0..30).map(round).fold(f64::INFINITY, f64::min)
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, table, positions] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        return Err("usage: rust_lookup TABLE POSITIONS".into());
    };
    let table = Table::read(table)?;
    let numbers: Vec<i64> = std::fs::read(positions)?
        .as_chunks()
        .0
        .iter()
        .copied()
        .map(i64::from_ne_bytes)
        .collect();
    let (view, positions) = (table.view()?, numbers.as_chunks().0);
    println!(
        "{} {}",
        time(positions, |at| view.outcome(at)),
        time(positions, |at| table.outcome(&at))
    );
    Ok(())
}
