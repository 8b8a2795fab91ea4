//! Several ranks, for which threads stand in.

use std::sync::{Barrier, Mutex};
use std::thread;

use pilebase_generate::ranks::Ranks;
use pilebase_generate::{Error, Generator, Report};

use super::levels::random_games;
use super::*;
use crate::random::scale;

/// What each rank has last put out: a parcel for each.
struct Post {
    boxes: Vec<Mutex<Vec<Vec<u8>>>>,
    barrier: Barrier,
}

struct Rank<'a>(usize, &'a Post);

impl Rank<'_> {
    fn swap(&self, parcels: Vec<Vec<u8>>) -> Vec<u8> {
        let Rank(own, post) = *self;
        *post.boxes[own].lock().unwrap() = parcels;
        post.barrier.wait();
        let take = |other: &Mutex<Vec<Vec<u8>>>| std::mem::take(&mut other.lock().unwrap()[own]);
        let received = post.boxes.iter().flat_map(take).collect();
        post.barrier.wait();
        received
    }
}

impl Ranks for Rank<'_> {
    fn own(&self) -> usize {
        self.0
    }

    fn count(&self) -> usize {
        self.1.boxes.len()
    }

    fn neighbours(&self) -> usize {
        self.count()
    }

    fn exchange_numbers(&self, sent: &[u64], received: &mut [u64]) {
        let bytes = self.swap(sent.iter().map(|own| own.to_le_bytes().into()).collect());
        for (number, &bytes) in received.iter_mut().zip(bytes.as_chunks().0) {
            *number = u64::from_le_bytes(bytes);
        }
    }

    fn exchange_bytes(&self, (mut sent, lengths): (&[u8], &[u64]), received: (&mut [u8], &[u64])) {
        let cut = |&length: &u64| sent.split_off(..length as usize).unwrap().to_vec();
        (received.0).copy_from_slice(&self.swap(lengths.iter().map(cut).collect()));
    }
}

/// Each rank has its generator and its game from `equip`. Panics if more than one has an error to tell.
fn together<'g>(
    count: usize,
    path: &Path,
    equip: impl Fn(usize) -> (Generator<'static>, &'g Game) + Sync,
) -> Result<Report, Error> {
    let post = Post {
        boxes: (0..count).map(|_| Mutex::default()).collect(),
        barrier: Barrier::new(count),
    };
    let run = |own: usize| {
        let (rank, (generator, game)) = (Rank(own, &post), equip(own));
        let generator: Generator = generator;
        let generator = generator.ranks(&rank);
        match own {
            0 => generator.write(game, path).map(Some),
            _ => generator.assist(game, path).map(|()| None),
        }
    };
    let mut results: Vec<_> = thread::scope(|scope| {
        let ranks: Vec<_> = (0..count)
            .map(|own| scope.spawn(move || run(own)))
            .collect();
        ranks.into_iter().map(|own| own.join().unwrap()).collect()
    });
    assert!(results.iter().all(|own| own.is_ok() == results[0].is_ok()));
    results.retain(|own| !matches!(own, Ok(None) | Err(Error::Cancelled)));
    assert!(results.len() <= 1, "{results:?}");
    let result = results.pop().unwrap_or(Err(Error::Cancelled));
    result.map(Option::unwrap)
}

fn has_note(report: &Report, words: &str) -> bool {
    report.notes().iter().any(|note| note.contains(words))
}

#[test]
fn random_boards_on_any_number_of_ranks() {
    let (mut shared, mut failed) = (0, 0);
    for (game, number) in random_games(40).zip(0..) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("t.ptb");
        let memory = [1u64 << 30, 2048, 20_000][number % 3];
        // Machines differ.
        let equip = |own| {
            let generator = Generator::new().threads(1 + own % 2);
            (generator.memory(memory << (own % 3)), &game)
        };
        let report = together(2 + number % 4, &path, equip);
        shared += u64::from(report.as_ref().is_ok_and(|own| !has_note(own, "alone")));
        failed += u64::from(report.is_err());
        let actual = report.map(|_| fs::read(&path).unwrap());
        assert_same(
            &game,
            &by_reference(&game),
            &actual.map_err(|own| own.to_string()),
        );
        assert!(files(folder.path()).iter().all(|own| *own == path));
    }
    assert!(
        shared >= 20 * scale() && failed >= 3 * scale(),
        "{shared} {failed}"
    );
}

#[test]
fn a_run_resumes_with_other_numbers_of_ranks() {
    let (folder, game) = (tempfile::tempdir().unwrap(), small_board());
    let path = folder.path().join("t.ptb");
    let (report, stops) = until_done(|attempt| {
        let count = [3, 1, 4, 2, 5][attempt as usize % 5];
        together(count, &path, |_| (interrupted(1), &game))
    });
    assert!(has_note(&report.unwrap(), "resuming"));
    // The positions and the values of 13 levels and an empty one are each saved once.
    assert_eq!(stops, 28);
    assert_same(&game, &by_reference(&game), &Ok(fs::read(&path).unwrap()));
    assert_eq!(files(folder.path()), [path]);
}

#[test]
fn the_first_rank_solves_what_does_not_spread() {
    for rules in [
        "state n in 0..=999\nmove take for k in squares(n) -> [n - k]",
        "state row[5] in 0..=1\nstart row = 0\nmove turn for i in 0..5 -> row[i] = 1 - row[i]",
        "state a, b in 0..=9\nsymmetry [b, a]\nmove left -> [a - 1, b]\nmove right -> [a, b - 1]",
    ] {
        let (folder, game) = (tempfile::tempdir().unwrap(), game(rules));
        let path = folder.path().join("t.ptb");
        let report = together(3, &path, |_| (Generator::new(), &game)).unwrap();
        assert!(has_note(&report, "the first rank solves this game alone"));
        assert_same(&game, &by_reference(&game), &Ok(fs::read(&path).unwrap()));
    }
}

#[test]
fn what_goes_wrong_on_one_rank_ends_all() {
    let (folder, ours) = (tempfile::tempdir().unwrap(), small_board());
    let theirs = game(&ours.text().replace("remoteness", "outcome"));
    let path = folder.path().join("t.ptb");
    let message = |result: Result<Report, Error>| result.unwrap_err().to_string();

    let other_rules = |own| (Generator::new(), if own == 2 { &theirs } else { &ours });
    assert!(message(together(3, &path, other_rules)).contains("different rules"));

    let no_place = folder.path().join("missing/t.ptb");
    let plain = |_| (Generator::new(), &ours);
    assert!(message(together(3, &no_place, plain)).contains("does not exist"));

    let file = tempfile::NamedTempFile::new().unwrap();
    let bad_folder = |own| match own {
        1 => (Generator::new().work(file.path()), &ours),
        _ => (Generator::new(), &ours),
    };
    assert!(message(together(3, &path, bad_folder)).contains("for work in progress"));
    assert!(files(folder.path()).is_empty());
}
