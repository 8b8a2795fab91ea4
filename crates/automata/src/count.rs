//! Counting the members of a set, and adding a linear form over them, one place at a time.

use num_bigint::BigInt;

use crate::diagram::Edge;
use crate::{Automaton, Budget, Exhausted, LARGEST, Track};

/// The steps that adding up one child of a node is worth.
const STEPS_OF_A_CHILD: usize = 4;

/// How many members there are, and what a form adds up to over them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    /// The number of members.
    pub count: BigInt,
    /// The sum of the form.
    pub sum: BigInt,
}

/// The totals of the ways to finish from each edge, with one more place to read than `after`.
struct Place<'a> {
    set: &'a Automaton,
    /// For each track, what a digit 1 here adds to the form.
    worths: Vec<BigInt>,
    /// For each track, its digit here if that is fixed.
    digits: Vec<Option<u8>>,
    after: &'a [Totals],
    of_nodes: Vec<Totals>,
}

impl Place<'_> {
    /// The totals of an edge, over the digits of every track from index `first` on.
    fn totals_from(&self, edge: Edge, first: usize) -> Totals {
        let mut totals = match edge.state() {
            Some(state) => self.after[state].clone(),
            None => self.of_nodes[edge.node()].clone(),
        };
        // A track that is passed over may have any digit.
        let radix = self.set.numeration.radix();
        let passed = first..self.set.place_of(self.set.diagram.track(edge));
        for index in passed.filter(|&index| self.digits[index].is_none()) {
            let worth = &self.worths[index];
            totals.sum = totals.sum * radix + &totals.count * worth * (radix * (radix - 1) / 2);
            totals.count *= radix;
        }
        totals
    }

    fn totals_of_states(mut self) -> Vec<Totals> {
        let diagram = &self.set.diagram;
        for (node, &track) in diagram.tracks.iter().enumerate() {
            let index = self.set.place_of(track);
            let mut totals = Totals::default();
            for (digit, &child) in diagram.children(node).iter().enumerate() {
                if self.digits[index].is_some_and(|fixed| usize::from(fixed) != digit) {
                    continue;
                }
                let Totals { count, sum } = self.totals_from(child, index + 1);
                totals.sum += sum + &count * &self.worths[index] * digit;
                totals.count += count;
            }
            self.of_nodes.push(totals);
        }
        let roots = self.set.roots.iter();
        roots.map(|&root| self.totals_from(root, 0)).collect()
    }
}

impl Automaton {
    /// The totals of a form over the members in which some other tracks have `fixed` numbers. Their
    /// numbers must all be at most [`LARGEST`].
    pub fn totals(
        &self,
        terms: &[(Track, i128)],
        constant: i128,
        fixed: &[(Track, u128)],
        budget: &Budget,
    ) -> Result<Totals, Exhausted> {
        let coefficient = |track: &Track| {
            let term = terms.iter().find(|(own, _)| own == track);
            term.map_or(0, |&(_, coefficient)| coefficient)
        };
        let of_label = |&label: &u32| Totals {
            count: u8::from(label != 0).into(),
            sum: BigInt::from(if label == 0 { 0 } else { constant }),
        };
        let mut totals: Vec<Totals> = self.labels.iter().map(of_label).collect();
        let weights = self.numeration.weights().take_while(|&w| w <= LARGEST);
        for (place, weight) in weights.enumerate() {
            budget.spend(self.diagram.len() * self.numeration.radix() * STEPS_OF_A_CHILD)?;
            let worth = |track| BigInt::from(weight) * coefficient(track);
            let place = Place {
                set: self,
                worths: self.tracks.iter().map(worth).collect(),
                digits: self.fixed_digits(fixed, place),
                after: &totals,
                of_nodes: Vec::with_capacity(self.diagram.len()),
            };
            totals = place.totals_of_states();
        }
        Ok(totals.swap_remove(0))
    }
}
