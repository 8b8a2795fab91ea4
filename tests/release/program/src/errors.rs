//! Every variant of the two error enums: the types of its fields, and what gives rise to it.

use std::error::Error as _;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use pilebase::games::{Fibonacci, Merge};
use pilebase::{Error, Table};
use pilebase_generate::{Error as GenerateError, Generator};
use pilebase_rules::{Game, Settings};

use crate::{BACHET, Checks, NIM, solve};

/// Compiles only if the variant has these fields, of exactly these types.
macro_rules! has_fields {
    ($variant:path { $($field:ident: $type:ty),+ }) => {
        let _ = |error| {
            if let $variant { $(mut $field,)+ .. } = error {
                $(let _: [*mut $type; 1] = [&raw mut $field];)+
            }
        };
    };
}

/// Checks that a call fails with an error of this pattern.
macro_rules! fails {
    ($call:expr, $($pattern:tt)+) => {
        let error = $call.unwrap_err();
        assert!(matches!(&error, $($pattern)+), "{error:?}");
    };
}

#[test]
fn the_types_of_fields() {
    has_fields!(Error::Io {
        path: PathBuf,
        source: io::Error
    });
    has_fields!(Error::NotAFile {
        path: PathBuf,
        folder: bool
    });
    has_fields!(Error::NewerFormat { version: u32 });
    has_fields!(Error::WrongLength {
        expected: u64,
        actual: u64
    });
    has_fields!(Error::Damaged { part: &'static str });
    has_fields!(Error::Checksum { offset: u64 });
    has_fields!(Error::WrongAxes {
        expected: usize,
        actual: usize
    });
    has_fields!(Error::Outside { name: Arc<str>, value: i64, low: i64, high: i64 });
    has_fields!(Error::WrongShape { bags: bool });
    has_fields!(Error::NegativePile { size: i64 });
    has_fields!(Error::OtherRules { game: &'static str });
    has_fields!(GenerateError::Io {
        path: PathBuf,
        source: io::Error
    });
    has_fields!(GenerateError::Disk {
        path: PathBuf,
        needed: u64,
        available: u64
    });
    has_fields!(GenerateError::Memory {
        needed: u64,
        available: u64
    });
}

#[test]
fn variants_that_a_caller_can_make() {
    let _: [Error; 3] = [Error::Empty, Error::NotATable, Error::LeftOut];
    let _: GenerateError = GenerateError::Cancelled;
    let _: fn(Error) -> GenerateError = GenerateError::Table;
    let _: fn(pilebase_rules::Error) -> GenerateError = GenerateError::Rules;

    let of_rules = Game::new("nonsense", &Settings::new()).unwrap_err();
    assert!(matches!(of_rules.into(), GenerateError::Rules(_)));
    assert!(matches!(
        Error::Empty.into(),
        GenerateError::Table(Error::Empty)
    ));
}

#[test]
fn paths_that_hold_no_table() {
    let error = Table::read("absent.ptb").unwrap_err();
    assert!(error.source().unwrap().is::<io::Error>());
    let Error::Io { path, source, .. } = error else {
        panic!("{error}")
    };
    assert_eq!(path, Path::new("absent.ptb"));
    assert_eq!(source.kind(), io::ErrorKind::NotFound);

    fails!(Table::read("files"), Error::NotAFile { folder: true, .. });
    fails!(Table::read("files/queen.game"), Error::NotATable);
}

#[test]
fn bytes_that_are_no_whole_table() -> Checks {
    let bytes = fs::read("files/kayles.ptb")?;
    let with = |at: usize, byte: u8| [&bytes[..at], &[byte], &bytes[at + 1..]].concat();
    fails!(Table::from_bytes(b""), Error::Empty);
    fails!(
        Table::from_bytes(&bytes[..600]),
        Error::WrongLength {
            expected: 692,
            actual: 600,
            ..
        }
    );
    fails!(
        Table::from_bytes(with(8, 200)),
        Error::NewerFormat { version: 200, .. }
    );
    fails!(Table::from_bytes(with(40, 200)), Error::Damaged { .. });
    Ok(())
}

#[test]
fn damaged_values() -> Checks {
    const DAMAGED: &str = "files/damaged.ptb";
    fails!(Table::read(DAMAGED), Error::Checksum { offset: 0, .. });
    let table = Table::from_bytes(fs::read(DAMAGED)?)?;
    fails!(table.verify(), Error::Checksum { .. });
    let checked = table.checked();
    fails!(checked.outcome(&[2, 2]), Error::Checksum { .. });
    Ok(())
}

#[test]
fn questions_that_a_table_cannot_answer() -> Checks {
    let merge = Table::read("files/merge.ptb")?;
    fails!(
        merge.outcome(&[1]),
        Error::WrongAxes {
            expected: 2,
            actual: 1,
            ..
        }
    );
    fails!(
        merge.view::<3>(),
        Error::WrongAxes {
            expected: 2,
            actual: 3,
            ..
        }
    );
    fails!(
        merge.outcome(&[7, 0]),
        Error::Outside {
            value: 7,
            low: 0,
            high: 6,
            ..
        }
    );
    fails!(merge.value(&[0, -1]), Error::Outside { name, .. } if &**name == "rest");
    fails!(
        merge.view()?.outcome([7, 0]),
        Error::Outside { value: 7, .. }
    );
    fails!(merge.outcome(&[6, 126]), Error::LeftOut);
    fails!(merge.view()?.outcome([6, 126]), Error::LeftOut);
    fails!(
        merge.bag_outcome(&[1]),
        Error::WrongShape { bags: false, .. }
    );
    fails!(
        Merge::new(&merge)?.outcome(&[-2]),
        Error::NegativePile { size: -2, .. }
    );
    fails!(
        Fibonacci::new(&merge),
        Error::OtherRules {
            game: "fibonacci",
            ..
        }
    );

    let nim = solve(NIM, &Settings::new());
    fails!(nim.outcome(&[1]), Error::WrongShape { bags: true, .. });
    fails!(nim.bag_outcome(&[-1]), Error::NegativePile { size: -1, .. });
    fails!(nim.bag_outcome(&[7, 7]), Error::Outside { .. });
    fails!(Merge::new(&nim), Error::OtherRules { game: "merge", .. });
    // A period answers past the end only for a caller who folds.
    fails!(
        Table::read("files/kayles.ptb")?.value(&[201]),
        Error::Outside { .. }
    );
    Ok(())
}

#[test]
fn tables_that_cannot_be_made() -> Checks {
    let (generator, settings) = (Generator::new(), Settings::new());
    let growing = Game::new("state n in 0..=9\nmove up -> [n + 1]", &settings)?;
    fails!(generator.solve(&growing), GenerateError::Rules(error) if error.line() == Some(2));

    let bachet = Game::new(BACHET, &settings)?;
    let error = generator.write(&bachet, "absent/bachet.ptb").unwrap_err();
    assert!(error.source().unwrap().is::<io::Error>());
    assert!(matches!(error, GenerateError::Io { .. }), "{error}");

    fs::write("notes.txt", "not a table")?;
    assert!(generator.write(&bachet, "notes.txt").is_err());
    assert_eq!(fs::read_to_string("notes.txt")?, "not a table");
    Ok(())
}
