//! Games whose moves come from a closure.

use std::cell::Cell;
use std::fs;
use std::rc::Rc;

use pilebase::Value;
use pilebase_generate::{CustomGame, Error, Generator, Moves, Outcome, ValueKind};

use crate::Checks;

#[test]
fn the_closure_may_borrow_and_need_not_be_send_or_sync() -> Checks {
    let takes = Rc::new([1, 2, 3]);
    let calls = Cell::new(0);
    let game = CustomGame::new([("n", 0..=40)], |position, moves| {
        calls.set(calls.get() + 1);
        for take in takes.iter() {
            moves.to(&[position[0] - take]);
        }
    });
    let table = Generator::new().threads(4).solve(&game)?;
    assert!(calls.get() >= 41);
    assert_eq!(table.value(&[40])?, Value::from_outcome(Outcome::Lose));
    assert_eq!(table.rules()?, None);
    assert_eq!(table.parameters()?.count(), 0);
    assert_eq!(table.as_bytes(), fs::read("files/custom.ptb")?);

    let misere = Generator::new().solve(&game.misere(true))?;
    assert_eq!(misere.outcome(&[37])?, Outcome::Lose);
    Ok(())
}

#[test]
fn sums() -> Checks {
    fn kayles(position: &[i64], moves: &mut Moves) {
        for rest in [position[0] - 1, position[0] - 2] {
            for left in 0..=rest {
                moves.to_sum(&[[left], [rest - left]]);
            }
        }
    }
    let game = CustomGame::new(vec![("pins", 0..=30)], kayles);
    assert!(matches!(
        Generator::new().solve(&game),
        Err(Error::Rules(_))
    ));
    let table = Generator::new().solve(&game.value(ValueKind::Grundy))?;
    assert_eq!(table.value(&[27])?.grundy(), Some(8));
    Ok(())
}

#[test]
fn endings_and_cycles() -> Checks {
    let game = CustomGame::new([("n", -1..=3)], |position, moves| match position[0] {
        -1 => moves.game_over(Outcome::Win),
        0 => moves.to(&[-1]),
        1 => moves.to_end(Outcome::Lose),
        2 => moves.to_end(Outcome::Draw),
        _ => moves.to(position),
    });
    let table = Generator::new().solve(&game.value(ValueKind::Remoteness))?;
    for (n, value) in (-1..).zip(["win 0", "lose 1", "win 1", "draw", "draw"]) {
        assert_eq!(table.value(&[n])?.to_string(), value);
    }
    Ok(())
}

#[test]
fn a_move_above_an_axis_is_an_error() {
    let game = CustomGame::new([("n", 0..=3)], |_, moves| moves.to(&[4]));
    assert!(matches!(
        Generator::new().solve(&game),
        Err(Error::Rules(_))
    ));
}
