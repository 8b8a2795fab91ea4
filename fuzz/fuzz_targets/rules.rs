//! The rule parser, its messages, and a few steps of the interpreter.

#![no_main]

use pilebase::Value;
use pilebase_rules::interpreter::Walker;
use pilebase_rules::text::decode;
use pilebase_rules::{Error, Game, Settings};

const WORK: u64 = 2000;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match decode(bytes).and_then(|text| Game::new(&text, &Settings::new())) {
        Ok(game) => walk(&game),
        Err(error) => render(Err::<(), _>(error)),
    }
});

fn render<T>(result: Result<T, Error>) {
    assert!(
        result
            .err()
            .is_none_or(|error| !error.to_string().is_empty())
    );
}

fn walk(game: &Game) {
    // A table stores these, and must give the same game back.
    let settings = game
        .parameters()
        .fold(Settings::new(), |all, (name, value)| all.set(name, value));
    let again = Game::new(game.text(), &settings).expect("a game's own parameters are accepted");
    assert_eq!(again.numbering(), game.numbering());

    let (mut walker, mut position) = (Walker::new(game), Vec::new());
    let last = game.numbering().cells() - 1;
    for cell in [0, last.min(7), last / 2, last] {
        walker.limit_work(WORK);
        if game.numbering().position(cell, &mut position) {
            render(walker.moves(&position, |play| !play.label().is_empty()));
            render(
                walker.value::<Error>(&position, |cell| Ok(Value::from_grundy(cell as u32 % 4))),
            );
        }
    }
    walker.limit_work(WORK);
    render(walker.plays(&[5, 2, 1, 1], |play| !play.label().is_empty()));
    render(walker.reduce(&[5, 2, 1, 1], &mut position));
    render(walker.opening(3, &mut position));
    render(walker.openings(|_, _| true));
}
