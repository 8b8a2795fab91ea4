//! The generator: its options, its report and its progress callback.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::rc::Rc;
use std::time::Duration;
use std::{fs, thread};

use pilebase_generate::{CustomGame, Error, Game, Generator, Layout, Outcome, Settings};
use pilebase_generate::{Table, ValueKind};

use crate::{BACHET, Checks, solve};

#[test]
fn every_kind_of_value() -> Checks {
    let grundy = solve(BACHET, &Settings::new().value(ValueKind::Grundy));
    let remoteness = solve(BACHET, &Settings::new().value(ValueKind::Remoteness));
    let misere = solve(BACHET, &Settings::new().misere(true));
    assert_eq!(grundy.value(&[99])?.grundy(), Some(3));
    assert_eq!(remoteness.value(&[8])?.remoteness(), Some(4));
    assert_eq!(misere.outcome(&[5])?, Outcome::Lose);
    assert!(misere.is_misere());
    assert_eq!(misere.rules()?, Some(BACHET));
    Ok(())
}

#[test]
fn a_file_has_the_bytes_of_a_table_in_memory() -> Checks {
    let game = Game::read("files/queen.game", &Settings::new())?;
    for (layout, threads) in [(Layout::Dense, 0), (Layout::Compact, 2)] {
        let generator = Generator::default().layout(layout).threads(threads);
        let report = generator.write(&game, "queen.ptb")?;
        let table = generator.threads(1).solve(&game)?;
        assert_eq!(fs::read("queen.ptb")?, table.as_bytes());
        assert_eq!(report.bytes(), fs::metadata("queen.ptb")?.len());
        assert_eq!((report.layout(), table.layout()), (layout, layout));
    }
    Ok(())
}

#[test]
fn a_reduction_gets_a_note() -> Checks {
    let game = Game::read("files/reduced.game", &Settings::new())?;
    let report = Generator::new().write(&game, "reduced.ptb")?;
    assert!(!report.notes().is_empty());
    assert_eq!(Table::read("reduced.ptb")?.outcome(&[4])?, Outcome::Lose);
    Ok(())
}

#[test]
fn the_callback_runs_on_this_thread_and_may_borrow_from_it() -> Checks {
    let calls = Rc::new(Cell::new(0));
    let caller = thread::current().id();
    let generator = Generator::new().threads(2).progress(|progress| {
        assert_eq!(thread::current().id(), caller);
        assert!(progress.done <= progress.total);
        assert_eq!(progress.total, 100_000);
        calls.set(calls.get() + 1);
        ControlFlow::Continue(())
    });
    generator.solve(&slow_game())?;
    assert!(calls.get() > 0);
    Ok(())
}

#[test]
fn a_cancelled_run_leaves_the_old_file() -> Checks {
    fs::copy("files/kayles.ptb", "old.ptb")?;
    let answer = Rc::new(ControlFlow::Break(()));
    let generator = Generator::new().progress(move |_| *answer);
    let result = generator.write(&slow_game(), "old.ptb");
    assert!(matches!(result, Err(Error::Cancelled)), "{result:?}");
    assert_eq!(fs::read("old.ptb")?, fs::read("files/kayles.ptb")?);
    Ok(())
}

/// A game that takes long enough for the callback to be due, on a machine of any speed.
fn slow_game() -> CustomGame<'static> {
    CustomGame::new([("n", 0..=99_999)], |position, moves| {
        if position[0] % 20_000 == 0 {
            thread::sleep(Duration::from_millis(50));
        }
        moves.to(&[position[0] - 1]);
    })
}
