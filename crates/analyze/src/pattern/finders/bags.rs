//! Values that depend on a count over a bag: its stones, its piles, or its piles of some sort.

use pilebase_rules::ir::Op;

use super::project::project_each;
use crate::pattern::guess::Guess;
use crate::pattern::sample::BagSample;
use crate::pattern::term::Term;

pub(super) fn find(sample: &BagSample) -> Vec<Guess> {
    let pile = Term::pile;
    let stones = || Term::over_piles(Op::Add, pile());
    // The language gives no maximum of nothing.
    let is_empty = Term::pile_count().equals(0);
    let largest = is_empty.choose(0.into(), Term::over_piles(Op::Max, pile()));
    let features = [
        stones(),
        Term::pile_count(),
        stones() + Term::pile_count(),
        stones() - Term::pile_count(),
        Term::count_piles((pile() % 2).equals(1)),
        Term::count_piles((pile() % 2).equals(0)),
        Term::count_piles(pile().equals(1)),
        Term::count_piles(pile().at_least(2)),
        Term::over_piles(Op::Add, pile() / 2),
        largest,
    ];
    project_each(sample, features)
}
