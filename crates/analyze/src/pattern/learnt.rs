//! An automaton that the low part of a table suggests and all the rest bears out, for a game that
//! has no proof.

use pilebase::position::Numbering;
use pilebase_automata::{Automaton, Budget, Numeration, Reading, Side};
use pilebase_proof::{name_of, numerations};

use super::evidence::GuessEvidence;
use super::sample::{BoxSample, Extent, Sample};
use super::subject::each_opening;
use super::topic::Topic;
use super::{Finding, Subject};
use crate::answer::Selection;
use crate::{Error, Solution};

/// The most positions, since each is read digit by digit.
const MOST_POSITIONS: u64 = 1 << 26;
/// The most points to learn from, with those before the axes start.
const MOST_POINTS: usize = 1 << 23;
/// The work that learning may take in one numeration.
const STEPS: u64 = 1 << 21;

/// An automaton that is only observed.
#[derive(Clone, Debug)]
pub struct Learnt {
    /// The expression for each number that it reads.
    pub numbers: Vec<String>,
    /// Its labels are one more than the values, or 0 where there was no position.
    automaton: Automaton,
}

impl Learnt {
    /// How it reads numbers, from their most significant digits.
    pub fn numeration(&self) -> Numeration {
        self.automaton.numeration()
    }

    /// For each state, the state after each letter. The last number's digit changes fastest.
    pub fn next(&self) -> Vec<Vec<usize>> {
        let letters = self.numeration().letters(self.numbers.len());
        let after = |state| {
            let step = |letter: &Vec<u8>| self.automaton.step(state, letter);
            letters.iter().map(step).collect()
        };
        (0..self.automaton.states()).map(after).collect()
    }

    /// For each state, the value of a position that ends there, if any does.
    pub fn values(&self) -> Vec<Option<u32>> {
        let labels = self.automaton.labels().iter();
        labels.map(|label| label.checked_sub(1)).collect()
    }
}

/// One of the numbers that an automaton reads.
struct Track {
    axis: usize,
    /// The coordinate at which it is 0.
    origin: i64,
}

impl Track {
    fn number(&self, position: &[i64]) -> u64 {
        position[self.axis].abs_diff(self.origin)
    }

    fn spell(&self, sample: &BoxSample) -> String {
        match self.origin {
            0 => sample.name(self.axis).into(),
            origin => format!("{} + {}", sample.name(self.axis), origin.unsigned_abs()),
        }
    }
}

/// The smallest automaton that predicts a topic's values, if the evidence outweighs it.
pub(super) fn find(
    solution: &Solution,
    topic: &Topic,
    extent: &Extent,
) -> Result<Option<Finding>, Error> {
    let is_box = match solution.numbering() {
        Numbering::Grid(_) | Numbering::Classes(_) => true,
        Numbering::Ranks(_) => topic.subject == Subject::Openings,
    };
    if !is_box || extent.positions > MOST_POSITIONS {
        return Ok(None);
    }
    let sample = BoxSample::of_low_part(solution, topic, extent)?;
    let tracks = tracks(&sample, extent);
    for automaton in guesses(&sample, &tracks) {
        let evidence = confirm(solution, topic, &tracks, &automaton)?;
        if evidence.is_some_and(|evidence| evidence.outweighs(bits(&automaton))) {
            let mut finding = Finding::of_automaton(topic, &name_of(&automaton), extent.positions);
            let numbers = tracks.iter().map(|track| track.spell(&sample)).collect();
            finding.learnt = Some(Learnt { numbers, automaton });
            return Ok(Some(finding));
        }
    }
    Ok(None)
}

/// One for each axis that is not fixed.
fn tracks(sample: &BoxSample, extent: &Extent) -> Vec<Track> {
    let is_free = |&axis: &usize| sample.low(axis) < sample.reach(axis);
    let track = |axis| Track {
        axis,
        origin: sample.low(axis).min(0),
    };
    (0..extent.ranges.len())
        .filter(is_free)
        .map(track)
        .collect()
}

/// What each numeration makes of the sample, smallest first.
fn guesses(sample: &BoxSample, tracks: &[Track]) -> Vec<Automaton> {
    let Some(labelled) = labelled(sample, tracks) else {
        return Vec::new();
    };
    let learn = |numeration| {
        let guess = labelled.learn(numeration, Reading::Labels, &Budget::new(STEPS, None));
        guess.ok().flatten()
    };
    let mut guesses: Vec<Automaton> = numerations(&[]).into_iter().filter_map(learn).collect();
    guesses.sort_by(|a, b| bits(a).total_cmp(&bits(b)));
    guesses
}

/// The sample as the learner takes it: from 0 on every track.
fn labelled(sample: &BoxSample, tracks: &[Track]) -> Option<pilebase_automata::Sample> {
    let side = |track: &Track| {
        let high = sample.high(track.axis);
        Some(Side {
            length: usize::try_from(high.abs_diff(track.origin))
                .ok()?
                .checked_add(1)?,
            is_closed: high == sample.reach(track.axis),
        })
    };
    let sides: Vec<Side> = tracks.iter().map(side).collect::<Option<_>>()?;
    let points = (sides.iter()).fold(1, |points, side| side.length.saturating_mul(points));
    if sides.is_empty() || points > MOST_POINTS {
        return None;
    }
    let mut labels = vec![0; points];
    sample.all(|position, value| {
        let place = |point, (track, side): (&Track, &Side)| {
            point * side.length + track.number(position) as usize
        };
        labels[tracks.iter().zip(&sides).fold(0, place)] = value.saturating_add(1);
        true
    });
    Some(pilebase_automata::Sample { sides, labels })
}

/// What it takes to write the transitions and the labels down.
fn bits(automaton: &Automaton) -> f64 {
    let radix = automaton.numeration().radix() as f64;
    let (states, letters) = (
        automaton.states() as f64,
        radix.powi(automaton.tracks().len() as i32),
    );
    states * (letters + 1.0) * (states + 1.0).log2()
}

/// What the table says of an automaton; `None` if it is wrong anywhere.
fn confirm(
    solution: &Solution,
    topic: &Topic,
    tracks: &[Track],
    automaton: &Automaton,
) -> Result<Option<GuessEvidence>, Error> {
    let mut evidence = GuessEvidence::default();
    let mut stands = true;
    let mut label_of = automaton.reader();
    let mut numbers = Vec::new();
    let mut visit = |position: &[i64], value: u32| {
        numbers.clear();
        numbers.extend(tracks.iter().map(|track| track.number(position)));
        evidence.count(value, 1);
        stands = label_of(&mut numbers).checked_sub(1) == Some(value);
        stands
    };
    if topic.subject == Subject::Openings {
        each_opening(solution, topic, |n, value| visit(&[n], value))?;
    } else {
        let filter = topic.filter.as_ref();
        let mut selection = filter.map_or_else(Selection::default, |own| own.selection());
        selection.each(solution, |item| {
            Ok(visit(item.position, topic.subject.number(item.value)))
        })?;
    }
    Ok(stands.then_some(evidence))
}
