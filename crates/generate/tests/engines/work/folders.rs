//! What is in a work folder is trusted only as far as it can be checked.

use std::cell::Cell;
use std::ops::ControlFlow;

use pilebase_generate::{Layout, Progress, Settings, Stage};
use tempfile::TempDir;

use super::*;

const ROWS: &str =
    "param step = 3\nstate a, b in 0..=999\nmove a -> [a - 2, b]\nmove b -> [a, b - step]";

/// A table's path, and its work folder.
struct Desk {
    root: TempDir,
    table: PathBuf,
    work: PathBuf,
}

impl Desk {
    fn new() -> Desk {
        let root = tempfile::tempdir().unwrap();
        let (table, work) = (root.path().join("t.ptb"), root.path().join("work"));
        Desk { root, table, work }
    }

    fn generator<'a>(&self, generator: Generator<'a>) -> Generator<'a> {
        generator.layout(Layout::Dense).work(&self.work)
    }

    fn stop(&self, game: &Game, times: usize, chance: u32) {
        for _ in 0..times {
            let stopped = self.generator(interrupted(chance)).write(game, &self.table);
            assert!(matches!(stopped, Err(Error::Cancelled)));
        }
    }

    /// Gives the notes of a run that must make the right table, and leave nothing else.
    #[track_caller]
    fn finish(&self, game: &Game) -> String {
        let report = self.generator(Generator::new()).write(game, &self.table);
        let expected = made(Generator::new().layout(Layout::Dense), game);
        assert_same(game, &expected, &Ok(fs::read(&self.table).unwrap()));
        assert_eq!(files(self.root.path()), [&*self.table, &self.work]);
        assert!(files(&self.work).is_empty());
        report.unwrap().notes().join("\n")
    }

    fn file(&self, word: &str) -> PathBuf {
        let mut all = files(&self.work).into_iter().chain(files(self.root.path()));
        let has_word = |own: &PathBuf| own.file_name().unwrap().to_str().unwrap().contains(word);
        all.find(has_word).unwrap()
    }
}

type Damage = fn(&mut Vec<u8>);

const DAMAGES: [Damage; 6] = [
    |bytes| bytes[3] ^= 1,
    |bytes| *bytes.iter_mut().rev().nth(20).unwrap() ^= 1,
    |bytes| *bytes.iter_mut().rev().nth(9).unwrap() ^= 0x80,
    |bytes| bytes.truncate(bytes.len() / 2),
    |bytes| bytes.fill(0),
    Vec::clear,
];

fn damage(path: &Path, change: Damage) {
    let mut bytes = fs::read(path).unwrap();
    change(&mut bytes);
    fs::write(path, bytes).unwrap();
}

#[test]
fn damaged_work_is_named_and_done_again() {
    let cases = [
        (small_board(), 20, 1, "level7"),
        (small_board(), 20, 1, "values9"),
        (game(ROWS), 1, 900, "snapshot"),
        (game(ROWS), 1, 900, ".tmp"),
    ];
    for (game, times, chance, word) in &cases {
        for change in DAMAGES {
            let desk = Desk::new();
            desk.stop(game, *times, *chance);
            damage(&desk.file(word), change);
            let notes = desk.finish(game);
            assert!(
                notes.contains("is not used") && notes.contains("damaged"),
                "{word}: {notes}"
            );
        }
    }
}

#[test]
fn a_record_under_another_name_is_not_used() {
    let (desk, game) = (Desk::new(), small_board());
    desk.stop(&game, 12, 1);
    fs::copy(desk.file("level9"), desk.file("level10")).unwrap();
    assert!(desk.finish(&game).contains("or has been renamed"));
}

#[test]
fn work_from_other_rules_or_settings_is_kept_until_a_run_succeeds() {
    let with = |settings: Settings| Game::new(ROWS, &settings).unwrap();
    let others = [
        game(&ROWS.replace("a - 2", "a - 5")),
        with(Settings::new().set("step", "4")),
        with(Settings::new().misere(true)),
    ];
    for other in others {
        let desk = Desk::new();
        desk.stop(&game(ROWS), 1, 500);
        desk.stop(&other, 1, 500);
        let notes = desk.finish(&game(ROWS));
        assert!(
            notes.contains("other rules") && notes.contains("resuming"),
            "{notes}"
        );
        assert!(!notes.contains("done again"), "{notes}");

        desk.stop(&game(ROWS), 1, 500);
        let notes = desk.finish(&other);
        assert!(
            notes.contains("other rules") && !notes.contains("resuming"),
            "{notes}"
        );
    }
}

#[test]
fn an_unfinished_table_is_removed_from_wherever_it_was_begun() {
    let (desk, elsewhere, game) = (Desk::new(), tempfile::tempdir().unwrap(), game(ROWS));
    let stopped = desk
        .generator(interrupted(500))
        .write(&game, elsewhere.path().join("t.ptb"));
    assert!(stopped.is_err() && files(elsewhere.path()).len() == 1);
    assert!(desk.finish(&game).contains("missing"));
    assert!(files(elsewhere.path()).is_empty());
}

#[test]
fn other_files_in_the_folder_are_left_alone() {
    let (desk, game) = (Desk::new(), small_board());
    desk.stop(&game, 3, 1);
    let own =
        ["notes.txt", "pilebase-notes.saved", "pilebase-x.part"].map(|own| desk.work.join(own));
    own.iter().for_each(|path| fs::write(path, "mine").unwrap());
    let generator = desk.generator(Generator::new());
    generator.write(&game, &desk.table).unwrap();
    assert_eq!(files(&desk.work), own);
}

#[test]
fn a_short_run_saves_nothing() {
    let desk = Desk::new();
    for game in [small_board(), game(ROWS)] {
        let report = Generator::new().write(&game, &desk.table).unwrap();
        assert!(report.notes().is_empty());
        assert_eq!(files(desk.root.path()), [&*desk.table]);
    }
}

#[test]
fn two_runs_cannot_share_a_folder_and_progress_tells_of_it() {
    let desk = Desk::new();
    let endless = game(
        "state row[40] in 0..=1\nstart row = 0\nsymmetry row = reversed(row)\n\
         move fill for i in 0..40 if row[i] == 0 -> row[i] = 1",
    );
    let last = Cell::new(None);
    let watch = |progress: Progress| {
        let second = desk.generator(Generator::new()).solve(&small_board());
        assert!(matches!(second, Err(Error::Busy { .. })));
        last.set(Some(progress));
        match progress.level {
            Some(4..) => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        }
    };
    let generator = Generator::new().memory(1 << 16).progress(watch);
    let stopped = desk.generator(generator).solve(&endless);
    assert!(matches!(stopped, Err(Error::Cancelled)));
    let last = last.get().unwrap();
    assert_eq!(last.stage, Stage::Searching);
    assert!(last.disk > 0 && last.positions > last.total, "{last:?}");
}
