//! Little memory, other ranks and interruptions change nothing in a table.

mod folders;
mod levels;
mod ranks;
mod rows;

use std::fs;
use std::path::{Path, PathBuf};

use pilebase_generate::inspect::Engine;
use pilebase_generate::{Error, Game, Generator};

use crate::compare::{game, switched};

/// The bytes of a table, or the message of an error.
type Made = Result<Vec<u8>, String>;

/// Connect Four on 4×3, in which three in a line win.
fn small_board() -> Game {
    game(
        "
state board[3][4] in \".XO\"
state turn in 1..=2
start board = 0, turn = 1
symmetry board = [reversed(row) for row in board]
value remoteness
lose if any(all(cell == 3 - turn for cell in line) for line in lines(board, 3))
draw if all(cell != 0 for row in board, cell in row)
move drop for c in 0..4, r in 0..3 if board[r][c] == 0 and (r == 2 or board[min(r + 1, 2)][c] != 0) -> board[r][c] = turn, turn = 3 - turn
",
    )
}

fn made(generator: Generator, game: &Game) -> Made {
    let table = generator.solve(game).map_err(|error| error.to_string())?;
    Ok(table.as_bytes().to_vec())
}

fn by_reference(game: &Game) -> Made {
    made(Generator::new().engine(Engine::Reference), game)
}

#[track_caller]
fn assert_same(game: &Game, expected: &Made, actual: &Made) {
    // Among classes, engines may name different positions of a cycle.
    let is_cycle = |own: &Made| own.as_ref().is_err_and(|own| own.contains("with a cycle"));
    assert!(
        expected == actual || is_cycle(expected) && is_cycle(actual),
        "{}\nexpected {:?}\nactual {:?}",
        game.text(),
        expected.as_ref().map(Vec::len),
        actual.as_ref().map(Vec::len)
    );
}

/// A generator that saves its work at this chance, and is then cancelled.
fn interrupted(chance: u32) -> Generator<'static> {
    switched(|to| to.interrupt = chance)
}

/// Calls `run` with the number of each attempt until one is not cancelled, and gives how many were.
fn until_done<T>(mut run: impl FnMut(u32) -> Result<T, Error>) -> (Result<T, String>, u32) {
    for attempt in 0..2000 {
        match run(attempt) {
            Err(Error::Cancelled) => {}
            result => return (result.map_err(|error| error.to_string()), attempt),
        }
    }
    panic!("the runs get no further");
}

/// In the order of their names, and none if there is no such folder.
fn files(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten();
    let mut files: Vec<_> = entries.map(|own| own.unwrap().path()).collect();
    files.sort();
    files
}
