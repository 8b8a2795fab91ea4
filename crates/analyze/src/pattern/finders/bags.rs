//! Values that depend on a count over a bag: its stones, its piles, or its piles of some sort.

use pilebase_rules::ir::Op;

use super::Guess;
use super::project::project;
use crate::pattern::sample::Sample;
use crate::pattern::term::Term;

pub(super) fn find(sample: &Sample) -> Vec<Guess> {
    if !sample.names.is_empty() {
        return Vec::new();
    }
    let (pile, sum) = (
        || Term::Coordinate(0),
        |each: Term| Term::Piles(Op::Add, each.into()),
    );
    let features = [
        sum(pile()),
        Term::pile_count(),
        sum(pile()) + Term::pile_count(),
        sum(pile()) - Term::pile_count(),
        sum((pile() % 2).equals(1)),
        sum((pile() % 2).equals(0)),
        sum(pile().equals(1)),
        sum(pile().at_least(2)),
        sum(pile() / 2),
        Term::pile_count()
            .equals(0)
            .choose(0.into(), Term::Piles(Op::Max, pile().into())),
    ];
    features
        .into_iter()
        .flat_map(|feature| project(sample, feature))
        .collect()
}
