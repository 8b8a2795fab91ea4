//! The reader without its feature `std`.

#![no_std]

extern crate alloc;

use alloc::vec::Vec;

use pilebase::games::{Fibonacci, Merge, MergeMove};
use pilebase::{Axis, Checked, Error, Layout, Outcome, Period, Storage, Table, Theorem};
use pilebase::{Value, ValueKind, View};

/// This clashes with the handler of `std`, if any dependency links that.
#[panic_handler]
fn halt(_: &core::panic::PanicInfo) -> ! {
    loop {
        core::hint::spin_loop();
    }
}

pub fn embedded() -> Result<Table, Error> {
    pilebase::include_table!("../../files/merge.ptb")
}

pub fn loaded(bytes: Vec<u8>) -> Result<Checked, Error> {
    let table = Table::from_bytes(Storage::from(bytes))?;
    table.verify()?;
    Ok(table.checked())
}

pub fn look_up(table: &Table) -> Result<(Outcome, Value, Value), Error> {
    let view: View<2> = table.view()?;
    Ok((
        view.outcome([2, 2])?,
        table.value(&[2, 2])?,
        table.bag_value(&[2, 2])?,
    ))
}

pub fn describe(table: &Table) -> (&[Axis], ValueKind, Layout) {
    (table.axes(), table.value_kind(), table.layout())
}

pub fn theorem(table: &Table) -> Result<Option<Theorem>, Error> {
    Ok(table.period()?.as_ref().map(Period::theorem))
}

pub fn merge_move(table: &Table) -> Result<Option<MergeMove>, Error> {
    Merge::new(table)?.winning_move(&[1, 1, 2])
}

pub fn fibonacci_move(table: &Table) -> Result<Option<i64>, Error> {
    Fibonacci::new(table)?.opening_move(20)
}

pub fn as_error(error: &Error) -> &(dyn core::error::Error + Send + Sync) {
    error
}
