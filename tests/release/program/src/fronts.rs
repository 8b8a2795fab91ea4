//! The typed fronts of the two founding games.

use pilebase::games::{Fibonacci, Merge, MergeMove};
use pilebase::{Outcome, Table};

use crate::Checks;

#[test]
fn merge() -> Checks {
    let table = Table::read("files/merge.ptb")?;
    let merge = Merge::new(&table)?;
    assert_eq!(merge.outcome(&[3, 4])?, Outcome::Lose);
    assert_eq!(merge.outcome(&[2, 0, 1, 1])?, Outcome::Win);
    assert_eq!(merge.winning_move(&[3, 4])?, None);
    assert_eq!(merge.winning_move(&[1, 1, 2])?, Some(MergeMove::Take(2)));
    assert_eq!(merge.winning_move(&[1, 1])?, Some(MergeMove::Merge(0, 1)));
    Ok(())
}

#[test]
fn fibonacci() -> Checks {
    let table = Table::read("files/fibonacci.ptb")?;
    let fibonacci = Fibonacci::new(&table)?;
    assert_eq!(fibonacci.outcome(18, 4)?, Outcome::Lose);
    assert_eq!(fibonacci.outcome(18, 1_000_000)?, Outcome::Win);
    assert_eq!(fibonacci.winning_move(18, 4)?, None);
    assert_eq!(fibonacci.winning_move(18, 18)?, Some(5));
    assert_eq!(fibonacci.opening_outcome(1)?, Outcome::Win);
    assert_eq!(fibonacci.opening_outcome(13)?, Outcome::Lose);
    assert_eq!(fibonacci.opening_move(13)?, None);
    assert_eq!(fibonacci.opening_move(20)?, Some(2));
    Ok(())
}
