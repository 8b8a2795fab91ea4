//! Bags are ranked in dictionary order without gaps, whichever bounds bind.

use pilebase::Error;
use pilebase::position::{BagBounds, BagRanks, NumberingFault};

/// Every bag within the bounds, in dictionary order.
pub fn within(total: i64, count: i64, size: i64) -> Vec<Vec<i64>> {
    fn grow(bag: &mut Vec<i64>, [total, count, size]: [i64; 3], all: &mut Vec<Vec<i64>>) {
        all.push(bag.clone());
        for pile in (1..=size.min(total)).filter(|_| count > 0) {
            bag.push(pile);
            grow(bag, [total - pile, count - 1, pile], all);
            bag.pop();
        }
    }
    let mut all = Vec::new();
    grow(&mut Vec::new(), [total, count, size], &mut all);
    all
}

fn bags(total: i64, count: i64, size: i64) -> Result<BagRanks, NumberingFault> {
    BagRanks::new(BagBounds {
        total: total as u64,
        count: count as u64,
        size: size as u64,
    })
}

#[test]
fn ranks_have_no_gaps() {
    const FREE: i64 = i64::MAX;
    let (mut random, mut back) = (fastrand::Rng::with_seed(1), Vec::new());
    let small = within(10, 10, 10);
    let choices = [0, 1, 2, 3, 5, 9, FREE];
    for (total, count, size) in choices
        .into_iter()
        .flat_map(|t| choices.map(|c| choices.map(|s| (t, c, s))))
        .flatten()
    {
        if total == FREE && count.max(size) == FREE {
            continue;
        }
        let (ranks, expected) = (
            bags(total, count, size).unwrap(),
            within(total, count, size),
        );
        assert_eq!(ranks.cells(), expected.len() as u64);
        for (rank, bag) in (0..).zip(&expected) {
            ranks.position(rank, &mut back);
            assert_eq!((ranks.index(bag), &back), (Some(rank), bag));
            back.push(0);
            random.shuffle(&mut back);
            assert_eq!(ranks.locate(&back).unwrap(), rank);
        }
        for bag in small
            .iter()
            .filter(|bag| expected.binary_search(bag).is_err())
        {
            assert_eq!(ranks.index(bag), None);
            assert!(matches!(ranks.locate(bag), Err(Error::Outside { .. })));
        }
    }
}

#[test]
fn bounds_that_make_no_table_are_refused() {
    assert!(matches!(
        bags(1000, 1000, 1000),
        Err(NumberingFault::TooManyCells(_))
    ));
    assert_eq!(
        bags(i64::MAX, i64::MAX, i64::MAX),
        Err(NumberingFault::TooManyCounts)
    );
}
