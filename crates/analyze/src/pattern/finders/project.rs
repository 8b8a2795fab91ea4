//! Whether one number worked out from a position, a feature, settles its value.

use super::on_series;
use crate::pattern::evidence::MAX_EXCEPTIONS;
use crate::pattern::guess::Guess;
use crate::pattern::sample::{HOLE, Sample, Series};
use crate::pattern::term::Term;

/// The furthest that a feature may stray from its first value.
const SPREAD: u64 = 1 << 20;

/// The values as a function of a feature.
pub(super) struct FeatureValues {
    /// The least value of the feature.
    pub low: i64,
    /// For each from there on, the value that most positions have, or a [`HOLE`] if there are none.
    pub values: Vec<u32>,
}

/// What the finders for series make of the values as a function of each feature that they nearly
/// are a function of.
pub(super) fn project_each(
    sample: &impl Sample,
    features: impl IntoIterator<Item = Term>,
) -> Vec<Guess> {
    let mut guesses = Vec::new();
    for feature in features {
        if let Some(FeatureValues { low, values }) = project(sample, &feature)
            && let Some(series) = Series::new(sample.topic(), feature, low, &values)
        {
            guesses.extend(on_series(&series));
        }
    }
    guesses
}

/// `None` if more than a few positions disagree, which most features show within a few rows.
pub(super) fn project(sample: &impl Sample, feature: &Term) -> Option<FeatureValues> {
    let mut probe = sample.topic().probe(feature);
    let mut election = Election::default();
    let is_function = sample.all(|position, value| match probe.at(position) {
        Some(x) => election.vote(x, value),
        None => false,
    });
    if is_function { election.result() } else { None }
}

/// A majority vote for each value of a feature.
#[derive(Default)]
struct Election {
    /// The first value of the feature, from which the others spread both ways.
    origin: Option<i64>,
    /// From just below the origin downwards.
    below: Vec<Ballot>,
    /// From the origin upwards.
    above: Vec<Ballot>,
    /// The votes that went against a leader.
    disputes: usize,
}

/// Boyer and Moore's count: a value that has a majority ends up as the leader.
#[derive(Clone, Copy)]
struct Ballot {
    leader: u32,
    lead: u32,
}

impl Election {
    /// Takes the value at a position whose feature is `x`, and says whether to go on.
    #[inline]
    fn vote(&mut self, x: i64, value: u32) -> bool {
        let Some(ballot) = self.ballot(x) else {
            return false;
        };
        if ballot.leader == value {
            ballot.lead += 1;
        } else if ballot.lead == 0 {
            ballot.leader = value;
            ballot.lead = 1;
        } else {
            ballot.lead -= 1;
            self.disputes += 1;
        }
        self.disputes <= MAX_EXCEPTIONS
    }

    /// `None` if `x` strays too far.
    #[inline]
    fn ballot(&mut self, x: i64) -> Option<&mut Ballot> {
        const UNUSED: Ballot = Ballot {
            leader: HOLE,
            lead: 0,
        };
        let origin = *self.origin.get_or_insert(x);
        let distance = x.abs_diff(origin);
        if distance > SPREAD {
            return None;
        }
        let (ballots, at) = if x < origin {
            (&mut self.below, distance as usize - 1)
        } else {
            (&mut self.above, distance as usize)
        };
        if at >= ballots.len() {
            ballots.resize(at + 1, UNUSED);
        }
        Some(&mut ballots[at])
    }

    /// `None` if there was no vote.
    fn result(self) -> Option<FeatureValues> {
        let ballots = self.below.iter().rev().chain(&self.above);
        Some(FeatureValues {
            low: self.origin? - self.below.len() as i64,
            values: ballots.map(|ballot| ballot.leader).collect(),
        })
    }
}
