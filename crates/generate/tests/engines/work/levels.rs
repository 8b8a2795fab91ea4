//! Levels on disk.

use pilebase_generate::testing::Work;
use pilebase_generate::{Error, Generator, Outcome};

use super::*;
use crate::compare::game_unless_refused;
use crate::random::{Source, scale, seeds};

/// Random games from a start, nearly all of which have levels.
pub fn random_games(count: u64) -> impl Iterator<Item = Game> {
    let rules = seeds(count).map(|seed| Source::new(seed).levelled_board());
    rules.filter_map(|rules| game_unless_refused(&rules))
}

#[test]
fn random_boards_with_next_to_no_memory() {
    let (mut spilled, mut in_passes, mut failed) = (0, 0, 0);
    for (game, threads) in random_games(60).zip([1, 2, 3].into_iter().cycle()) {
        let folder = tempfile::tempdir().unwrap();
        let generator = Generator::new().memory(1024).threads(threads);
        let solved = generator.work(folder.path()).solve_traced(&game);
        match &solved {
            Ok((_, trace)) => {
                spilled += u64::from(trace.amount(Work::Spills) > 0);
                in_passes += u64::from(trace.amount(Work::Passes) > 0);
            }
            Err(_) => failed += 1,
        }
        let actual = solved.map(|(table, _)| table.as_bytes().to_vec());
        assert_same(
            &game,
            &by_reference(&game),
            &actual.map_err(|own| own.to_string()),
        );
        assert!(files(folder.path()).is_empty());
    }
    let counts = [spilled, in_passes, failed].map(|count| count / scale());
    assert!(
        counts[0] >= 20 && counts[1] >= 15 && counts[2] >= 3,
        "{counts:?}"
    );
}

#[test]
fn random_boards_resume_with_other_memory_and_threads() {
    let mut resumed = 0;
    for game in random_games(20) {
        let folder = tempfile::tempdir().unwrap();
        let (solved, stops) = until_done(|attempt| {
            let generator = interrupted(1 + attempt % 3).threads(1 + attempt as usize % 2);
            let memory = if attempt % 4 == 0 { 4096 } else { 1 << 30 };
            generator
                .memory(memory)
                .work(folder.path())
                .solve_traced(&game)
        });
        if let Ok((_, trace)) = &solved {
            assert_eq!(trace.amount(Work::Restored) > 0, stops > 0);
            resumed += u64::from(stops > 3);
        }
        let actual = solved.map(|(table, _)| table.as_bytes().to_vec());
        assert_same(&game, &by_reference(&game), &actual);
        assert!(files(folder.path()).is_empty());
    }
    assert!(resumed >= 10 * scale(), "{resumed}");
}

#[test]
fn repeated_targets_take_no_room() {
    // Two million moves, of 8 bytes each, lead to 2 positions. Without a folder, nothing can go to the disk.
    let game = game(
        "
state step[2] in 0..=1
state n in 0..=2047
start step = 0, n = 0
move first for k in 0..1000 if step[0] == 0 -> step[0] = 1, n = 1024 + k
move second for k in 0..2000 if step[0] > step[1] -> step[1] = 1, n = k % 2 * 3
",
    );
    let table = Generator::new().threads(1).memory(16 << 20).solve(&game);
    let outcome = table.unwrap().outcome(&[0, 0, 0]);
    assert_eq!(outcome.unwrap(), Outcome::Lose);
}

#[test]
fn without_a_folder_too_little_memory_is_an_error() {
    let solved = Generator::new().memory(4096).solve(&small_board());
    assert!(matches!(
        solved,
        Err(Error::Outgrown {
            depth: Some(1..),
            ..
        })
    ));
}
