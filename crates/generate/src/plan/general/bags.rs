//! A course through bags: by their stones and their number of piles, and then by the dictionary.

use pilebase::position::BagRanks;
use pilebase_rules::linear::Linear;

use crate::plan::measure::{self, Fall};
use crate::plan::survey::{Hop, Survey};

const NAMES: [&str; 2] = ["stones", "piles"];

pub(crate) struct BagCourse {
    pub ranks: BagRanks,
    /// Two forms of the stones and the piles. Levels go by the first, and then by the second.
    pub keys: Vec<Linear>,
    /// Whether a level's bags go from the last in the dictionary to the first.
    pub descending: bool,
}

impl BagCourse {
    /// With whether all the survey's moves lead to earlier bags.
    pub(super) fn new(ranks: &BagRanks, survey: &Survey) -> (BagCourse, bool) {
        let (ties, falls): (Vec<&Hop>, Vec<&Hop>) =
            survey.hops.iter().partition(|hop| fall(hop) == [0, 0]);
        let measure = measure::find(falls.into_iter().map(fall).collect(), &[1, 1]);
        let forms = measure.skew.forms(NAMES.len());
        let keys = measure
            .order
            .iter()
            .map(|step| step.along(forms[step.axis].clone()));

        let later = ties.iter().filter(|hop| hop.to > hop.from).count();
        let earlier = ties.iter().filter(|hop| hop.to < hop.from).count();
        let course = BagCourse {
            ranks: ranks.clone(),
            keys: keys.collect(),
            descending: later > earlier,
        };
        (course, measure.fits && later.max(earlier) == ties.len())
    }

    pub fn describe_order(&self) -> String {
        let describe = |key: &Linear| match key.terms() {
            [(at, 1..)] => format!("{} up", NAMES[*at]),
            [(at, _)] => format!("{} down", NAMES[*at]),
            _ => format!(
                "{} * stones + {} * piles up",
                key.coefficient(0),
                key.coefficient(1)
            ),
        };
        let keys: Vec<String> = self.keys.iter().map(describe).collect();
        keys.join(", then ")
    }
}

fn fall(hop: &Hop) -> Fall {
    let stones = |bag: &[i64]| bag.iter().sum::<i64>();
    let piles = hop.from.len() as i64 - hop.to.len() as i64;
    vec![stones(&hop.from) - stones(&hop.to), piles]
}
