//! Every game in `games/` against a published value or a theorem, and every example in the manual.

mod bags;
mod boards;
#[cfg(unix)]
mod manual;
mod one_pile;
mod several_piles;
mod sums;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use pilebase::{Outcome, Table, ValueKind};
use pilebase_generate::{Game, Generator, Settings};

/// Declares a test for each game, named as its file with `_` for `-`, and lists them in `CHECKED`.
/// A check is given its own game, so it cannot be listed for one and look at another.
macro_rules! checks {
    ($($(#[$doc:meta])* fn $name:ident($game:ident) $body:block)*) => {
        pub const CHECKED: &[&str] = &[$(stringify!($name)),*];
        $(
            $(#[$doc])*
            #[test]
            fn $name() {
                let $game = $crate::Entry::named(&stringify!($name).replace('_', "-"));
                $body
            }
        )*
    };
}
use checks;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The files of one folder of the project that have this extension, in order.
fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(root().join(folder))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let paths: BTreeSet<_> = paths
        .filter(|path| path.extension().is_some_and(|other| other == extension))
        .collect();
    paths.into_iter().collect()
}

/// A game of the catalogue, with some settings.
struct Entry {
    path: PathBuf,
    settings: Settings,
}

impl Entry {
    fn named(name: &str) -> Entry {
        Entry {
            path: root().join(format!("games/{name}.game")),
            settings: Settings::new(),
        }
    }

    fn with(&self, change: impl FnOnce(Settings) -> Settings) -> Entry {
        Entry {
            path: self.path.clone(),
            settings: change(self.settings.clone()),
        }
    }

    fn set(&self, name: &str, value: impl ToString) -> Entry {
        self.with(|settings| settings.set(name, value))
    }

    fn grundy(&self) -> Entry {
        self.with(|settings| settings.value(ValueKind::Grundy))
    }

    fn game(&self) -> Game {
        Game::read(&self.path, &self.settings).unwrap()
    }

    fn solve(&self) -> Table {
        Generator::new().solve(&self.game()).unwrap()
    }
}

fn loses(table: &Table, position: &[i64]) -> bool {
    table.outcome(position).unwrap() == Outcome::Lose
}

fn grundy(table: &Table, position: &[i64]) -> i64 {
    table.value(position).unwrap().grundy().unwrap().into()
}

/// The Grundy values of a table with one axis, in order.
fn values(table: &Table) -> Vec<i64> {
    positions(table).map(|[n]| grundy(table, &[n])).collect()
}

/// The losing positions of a table with one axis, in order.
fn losses(table: &Table) -> Vec<i64> {
    positions(table)
        .map(|[n]| n)
        .filter(|&n| loses(table, &[n]))
        .collect()
}

/// Every position of a table with `N` axes, in order.
fn positions<const N: usize>(table: &Table) -> impl Iterator<Item = [i64; N]> {
    let numbering = &table.head().header.numbering;
    let mut position = Vec::new();
    (0..numbering.cells()).filter_map(move |cell| {
        let inside = numbering.position(cell, &mut position);
        inside.then_some(position[..].try_into().unwrap())
    })
}

/// Asserts that exactly the losing positions satisfy `claim`.
#[track_caller]
fn assert_losses<const N: usize>(table: &Table, claim: impl Fn([i64; N]) -> bool) {
    assert_eq!(
        positions(table).find(|&position| loses(table, &position) != claim(position)),
        None
    );
}

/// Asserts that `claim` gives every Grundy value.
#[track_caller]
fn assert_grundy<const N: usize>(table: &Table, claim: impl Fn([i64; N]) -> i64) {
    assert_eq!(
        positions(table).find(|&position| grundy(table, &position) != claim(position)),
        None
    );
}

#[test]
fn every_game_has_a_check_a_description_and_a_row_in_the_manual() {
    let checked = [
        bags::CHECKED,
        boards::CHECKED,
        one_pile::CHECKED,
        several_piles::CHECKED,
        sums::CHECKED,
    ]
    .concat();
    let page = fs::read_to_string(root().join("games/README.md")).unwrap();
    for path in files("games", "game") {
        let name = path.file_stem().unwrap().to_str().unwrap();
        assert!(
            checked.contains(&&*name.replace('-', "_")),
            "{name} has no check in tests/catalogue"
        );
        assert!(
            !Entry::named(name).game().description().is_empty(),
            "{name} has no comment at the top"
        );
        assert!(
            page.contains(&format!("\n| `{name}` |")),
            "{name} has no row in games/README.md"
        );
    }
}
