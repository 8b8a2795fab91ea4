//! Asks everything of some bytes, to see that nothing panics. The fuzzer shares this file.

use pilebase::games::{Fibonacci, Merge};
use pilebase::position::Positions;
use pilebase::{Axis, Checked, Table};

/// Makes a file of a body, with the length and all the checksums right.
pub fn seal(body: &[u8]) -> Vec<u8> {
    let mut file = body.to_vec();
    if file.len() >= 32 {
        file[16..24].copy_from_slice(&(body.len() as u64).to_le_bytes());
        let count = |at: usize| usize::from(u16::from_le_bytes([body[at], body[at + 1]]));
        let head = body.len().min(32 + count(12) + 24 * count(14));
        let checksum = crc32fast::hash(&[&file[..28], &file[32..head]].concat());
        file[28..32].copy_from_slice(&checksum.to_le_bytes());
    }
    let checksums: Vec<u8> = file
        .chunks(1 << 14)
        .flat_map(|block| crc32fast::hash(block).to_le_bytes())
        .collect();
    [file, checksums].concat()
}

/// Returns whether the bytes opened.
pub fn exercise(bytes: &[u8]) -> bool {
    let Ok(table) = Table::from_bytes(bytes).map_err(|error| error.to_string()) else {
        return false;
    };
    let checked = table.checked();
    let table = checked.table();
    let _ = format!("{checked:?}");
    let _ = table.verify();
    let _ = table.rules();
    let _ = table.parameters().map(Iterator::count);

    let numbering = table.numbering();
    let last = numbering.cells().saturating_sub(1);
    for cell in [0, 1, 63, 64, 513, last / 3, last / 2, last] {
        look_around(&checked, cell.min(last));
    }
    if let Ok(Some(period)) = table.period() {
        assert!(period.fold(i64::MAX) <= table.axes()[0].high());
        look_up(&checked, &[period.fold(i64::MAX)]);
    }
    if let Ok(merge) = Merge::new(table) {
        let _ = [&[1, 1, 2][..], &[], &[i64::MAX, i64::MAX]].map(|piles| merge.winning_move(piles));
    }
    if let Ok(fibonacci) = Fibonacci::new(table) {
        let _ = [i64::MIN, 0, 20].map(|stones| fibonacci.opening_move(stones));
    }
    true
}

/// Looks up the position of a cell, and some that are far from it.
fn look_around(checked: &Checked<&[u8]>, cell: u64) {
    let numbering = checked.table().numbering();
    let mut position = Vec::new();
    if numbering.position(cell, &mut position) {
        assert_eq!(numbering.index(&position), Some(cell));
    }
    if numbering.classes().is_some() {
        position = checked.table().axes().iter().map(Axis::low).collect();
    }
    look_up(checked, &position);
    let places = (0..position.len()).cycle();
    for (at, far) in places.zip([i64::MIN, -1, i64::MAX]) {
        let mut moved = position.clone();
        moved[at] = far;
        look_up(checked, &moved);
    }
    match numbering.positions() {
        Positions::Coordinates(coordinates) => {
            coordinates.span(&position, position.len() - 1);
        }
        Positions::Bags(_) => {}
    }
}

fn look_up(checked: &Checked<&[u8]>, position: &[i64]) {
    let table = checked.table();
    let plain = table
        .value(position)
        .map_err(|error| error.to_string())
        .ok();
    if let Ok(value) = checked.value(position) {
        assert_eq!(Some(value), plain);
    }
    if let Ok(value) = checked.bag_value(position) {
        assert_eq!(Some(value), table.bag_value(position).ok());
    }
    if let Ok(extended) = table.extended() {
        let (value, _) = (extended.value(position), extended.bag_value(position));
        assert!(plain.is_none() || value.is_ok() || table.period().is_ok_and(|own| own.is_some()));
    }
    view::<1>(table, position);
    view::<2>(table, position);
    view::<3>(table, position);
}

fn view<const N: usize>(table: &Table<&[u8]>, position: &[i64]) {
    let (Ok(view), Ok(fixed)) = (table.view::<N>(), position.try_into()) else {
        return;
    };
    let outcome = view.outcome(fixed).ok();
    assert_eq!(view.value(fixed).ok(), table.value(position).ok());
    if let Ok(expected) = table.outcome(position) {
        assert_eq!(outcome, Some(expected));
    }
}
