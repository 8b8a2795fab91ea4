//! Games from rule text, their settings, and their faults.

use pilebase::ValueKind;
use pilebase_rules::{Game, Settings};

use crate::{BACHET, Checks, NIM};

#[test]
fn a_game_as_it_is_written() -> Checks {
    let game = Game::new(BACHET, &Settings::default())?;
    let [axis] = game.axes() else {
        panic!("one axis")
    };
    assert_eq!((axis.name(), axis.low(), axis.high()), ("n", 0, 100));
    assert_eq!(game.value_kind(), ValueKind::Outcome);
    assert!(!game.is_misere());
    assert_eq!(game.description(), "Take a few stones.");
    assert_eq!(
        game.parameters().collect::<Vec<_>>(),
        [("size", "100"), ("most", "3")]
    );
    assert!(Game::new(NIM, &Settings::new())?.axes().is_empty());
    Ok(())
}

#[test]
fn settings_change_a_game() -> Checks {
    let settings = Settings::new()
        .set("size", 5)
        .set("most", "2 + 2")
        .set("size", 50);
    let game = Game::new(BACHET, &settings.misere(true).value(ValueKind::Remoteness))?;
    assert_eq!(
        game.parameters().collect::<Vec<_>>(),
        [("size", "50"), ("most", "4")]
    );
    assert_eq!(game.value_kind(), ValueKind::Remoteness);
    assert!(game.is_misere());

    let misere = format!("{BACHET}misere");
    assert!(Game::new(&misere, &Settings::new().misere(false))?.is_misere());
    assert_eq!(Settings::new(), Settings::default());
    assert_ne!(Settings::new().set("size", 1), Settings::new());
    Ok(())
}

#[test]
fn rule_files() -> Checks {
    let settings = Settings::new().set("size", 7);
    assert_eq!(
        Game::read("files/queen.game", &settings)?.axes()[1].high(),
        7
    );
    assert_eq!(
        Game::read("files/saved-utf16.game", &settings)?.axes()[0].high(),
        7
    );
    assert!(Game::read("absent.game", &settings).is_err());
    assert!(Game::read("files/kayles.ptb", &settings).is_err());
    Ok(())
}

#[test]
fn a_fault_in_the_rules_has_a_place() {
    let rules = "state n in 0..=9\nmove take -> [m - 1]";
    let error = Game::new(rules, &Settings::new()).unwrap_err();
    assert_eq!((error.line(), error.column()), (Some(2), Some(15)));
    assert_eq!(error.message().lines().count(), 1);
    assert!(error.to_string().contains(error.message()));
    assert!(error.to_string().contains(error.help().unwrap()));
    assert_eq!(error.clone(), error);
    assert!(error.in_file("mine.game").to_string().contains("mine.game"));
}

#[test]
fn a_fault_in_the_settings_has_none() {
    let error = Game::new(BACHET, &Settings::new().set("sise", 5)).unwrap_err();
    assert_eq!((error.line(), error.column()), (None, None));
}
