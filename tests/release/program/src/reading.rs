//! Opening a table, and asking it.

use std::fs;
use std::rc::Rc;

use pilebase::{Layout, Outcome, Storage, Table, Theorem, Value, ValueKind};
use pilebase_rules::Settings;

use crate::{BACHET, Checks, NIM, solve};

const KAYLES: &str = "files/kayles.ptb";

#[test]
fn every_way_to_open_a_table() -> Checks {
    let bytes = fs::read(KAYLES)?;
    let embedded: &'static [u8] = include_bytes!("../files/kayles.ptb");
    check_kayles(Table::read(KAYLES)?)?;
    // SAFETY: nothing writes to this file.
    check_kayles(unsafe { Table::map(KAYLES) }?)?;
    check_kayles(pilebase::include_table!("../files/kayles.ptb")?)?;
    check_kayles(Table::from_bytes(Storage::from(embedded))?)?;
    check_kayles(Table::from_bytes(Storage::from(bytes.clone()))?)?;
    check_kayles(Table::from_bytes(&bytes)?)?;
    check_kayles(Table::from_bytes(Rc::<[u8]>::from(embedded))?)?;
    let shifted = [&[0], embedded].concat();
    check_kayles(Table::from_bytes(&shifted[1..])?)
}

/// The values are those of OEIS A002186.
fn check_kayles<B: AsRef<[u8]>>(table: Table<B>) -> Checks {
    table.verify()?;
    assert_eq!(table.as_bytes(), fs::read(KAYLES)?);
    for (pins, grundy) in (0..).zip([0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6]) {
        assert_eq!(table.value(&[pins])?, Value::from_grundy(grundy));
        assert_eq!(table.view::<1>()?.value([pins])?.grundy(), Some(grundy));
    }
    let checked = table.checked();
    assert_eq!(checked.value(&[5])?, Value::from_grundy(4));
    assert_eq!(checked.outcome(&[0])?, Outcome::Lose);
    assert_eq!(checked.table().outcome(&[1])?, Outcome::Win);
    Ok(())
}

#[test]
fn a_table_from_the_build_script() -> Checks {
    let opened: Result<Table, pilebase::Error> =
        pilebase::include_table!(concat!(env!("OUT_DIR"), "/queen.ptb"),);
    let table = opened?;
    let view = table.view::<2>()?;
    assert_eq!(view.outcome([3, 5])?, Outcome::Lose);
    assert_eq!(view.outcome([4, 5])?, Outcome::Win);
    Ok(())
}

#[test]
fn what_a_table_says_of_itself() -> Checks {
    let table = Table::read("files/fibonacci.ptb")?;
    let [stones, limit] = table.axes() else {
        panic!("two axes")
    };
    assert_eq!((stones.name(), limit.name()), ("stones", "limit"));
    assert_eq!((limit.low(), limit.high(), limit.size()), (1, 200, 200));
    assert_eq!(table.value_kind(), ValueKind::Outcome);
    assert_eq!(table.layout(), Layout::Compact);
    assert!(!table.is_misere());
    assert!(table.rules()?.unwrap().starts_with("# Fibonacci Nim"));
    assert_eq!(table.parameters()?.collect::<Vec<_>>(), [("size", "200")]);
    assert_eq!(table.period()?, None);
    Ok(())
}

#[test]
fn bags() -> Checks {
    let table = solve(NIM, &Settings::new().value(ValueKind::Grundy));
    assert!(table.axes().is_empty());
    assert_eq!(table.bag_outcome(&[2, 0, 3, 1])?, Outcome::Lose);
    assert_eq!(table.bag_value(&[1, 4])?.grundy(), Some(5));
    let checked = table.checked();
    assert_eq!(checked.bag_outcome(&[])?, Outcome::Lose);
    assert_eq!(checked.bag_value(&[6, 3])?.grundy(), Some(5));
    Ok(())
}

#[test]
fn periods() -> Checks {
    let period = Table::read(KAYLES)?.period()?.unwrap();
    assert_eq!((period.preperiod(), period.length()), (71, 12));
    assert_eq!(period.theorem(), Theorem::GuySmith);
    assert_eq!((period.fold(70), period.fold(1_000_000_000_000)), (70, 76));

    let period = solve(BACHET, &Settings::new()).period()?.unwrap();
    assert_eq!((period.preperiod(), period.length()), (0, 4));
    assert_eq!(period.theorem(), Theorem::Window);
    assert_eq!(period.fold(i64::MAX), 3);
    Ok(())
}
