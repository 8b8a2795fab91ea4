//! Between a proved automaton and the section of a table that holds it, as docs/format.md has it.
//!
//! A graph accepts a position beside its value, and a lookup has only the position. So the stored
//! automaton follows every state that some digits of the value could have led to, and keeps those
//! digits in a register for each. Nim needs one register, and Lasker's Nim, where the value may be
//! one more or less than the heap, a few.

use foldhash::HashMap;
use pilebase::format::automaton::{self, HEAD_BYTES, MAX_REGISTERS, MAX_STATES, Weights};
use pilebase::value::Valuation;
use pilebase_automata::{Automaton, Budget, Exhausted, Numeration, Reading, State, Track};
use pilebase_rules::family::Size;

use crate::Obstacle;
use crate::values::Values;

/// The most transitions, each counted once more for each register, which keeps a section to 32 MB.
const MOST_ENTRIES: usize = 1 << 24;

/// The register that another is copied from, and the digit that is added to it.
type Update = [u8; 2];

/// A stored automaton, before it is bytes.
#[derive(Default)]
struct Listing {
    labels: Vec<u32>,
    next: Vec<State>,
    /// For each transition, with as many as its next state uses.
    updates: Vec<Vec<Update>>,
}

impl Listing {
    fn of_labels(automaton: &Automaton, letters: &[Vec<u8>]) -> Listing {
        let steps = |state| {
            letters
                .iter()
                .map(move |letter| automaton.step(state, letter))
        };
        Listing {
            labels: automaton.labels().into(),
            next: (0..automaton.states()).flat_map(steps).collect(),
            updates: Vec::new(),
        }
    }

    fn of_graph(graph: &Automaton, letters: &[Vec<u8>]) -> Result<Listing, Obstacle> {
        let mut listing = Listing::default();
        let mut candidates: Vec<Vec<State>> = vec![vec![0]];
        let mut numbers = HashMap::from_iter([(vec![0], 0)]);
        while let Some(own) = candidates.get(listing.labels.len()).cloned() {
            let accepted = own.iter().position(|&state| graph.labels()[state] != 0);
            listing.labels.push(accepted.map_or(0, |at| at as u32 + 1));
            for letter in letters {
                let (next, updates) = advance(graph, &own, letter).into_iter().unzip();
                let number = numbers.entry(next).or_insert_with_key(|next: &Vec<State>| {
                    candidates.push(next.clone());
                    candidates.len() - 1
                });
                listing.next.push(*number);
                listing.updates.push(updates);
            }
            if own.len() > MAX_REGISTERS || !fits(candidates.len(), letters.len(), own.len()) {
                return Err(Obstacle::TooLargeToStore);
            }
        }
        Ok(listing)
    }

    fn registers(&self) -> usize {
        self.updates.iter().map(Vec::len).max().unwrap_or(0)
    }

    /// The places of zeros after which more of them change nothing.
    fn lead(&self, letters: usize) -> usize {
        let after_zeros =
            |&state: &State| Some(self.next[state * letters]).filter(|&own| own != state);
        std::iter::successors(Some(0), after_zeros)
            .take(MAX_REGISTERS + 1)
            .count()
            - 1
    }
}

fn fits(states: usize, letters: usize, registers: usize) -> bool {
    states <= MAX_STATES
        && states.saturating_mul(letters).saturating_mul(registers + 1) <= MOST_ENTRIES
}

/// The live states that some lead to, in order, by a letter and any digit of the value. Two ways to
/// one state would give a position two values, so there is one to each.
fn advance(graph: &Automaton, states: &[State], letter: &[u8]) -> Vec<(State, Update)> {
    let dead = graph.dead_state();
    let mut letter = [letter, &[0]].concat();
    let mut next = Vec::new();
    for (register, &state) in states.iter().enumerate() {
        for digit in 0..graph.numeration().radix() as u8 {
            let last = letter.len() - 1;
            letter[last] = digit;
            next.push((graph.step(state, &letter), [register as u8, digit]));
        }
    }
    next.retain(|&(state, _)| Some(state) != dead);
    next.sort_unstable();
    next
}

/// The section, for a position of so many tracks and a proof that leaves these sizes free.
pub(crate) fn encode(values: &Values, tracks: usize, free: &[Size]) -> Result<Vec<u8>, Obstacle> {
    let automaton = values.automaton();
    let radix = values.numeration().radix();
    if !fits(automaton.states(), radix.saturating_pow(tracks as u32), 0) {
        return Err(Obstacle::TooLargeToStore);
    }
    let letters = values.numeration().letters(tracks);
    let listing = match values.codes() {
        Some(_) => Listing::of_labels(automaton, &letters),
        None => Listing::of_graph(automaton, &letters)?,
    };
    let registers = listing.registers();

    let mut bytes = vec![0; HEAD_BYTES];
    (bytes[0], bytes[1]) = match values.numeration() {
        Numeration::Base(base) => (0, base),
        Numeration::Metallic(a) => (1, a),
    };
    bytes[2] = values.is_grundy().into();
    bytes[3] = tracks as u8;
    bytes[4] = registers as u8;
    bytes[5] = listing.lead(letters.len()) as u8;
    bytes[8..].copy_from_slice(&(listing.labels.len() as u32).to_le_bytes());
    bytes.extend(listing.labels.iter().flat_map(|label| label.to_le_bytes()));
    bytes.extend(
        listing
            .next
            .iter()
            .flat_map(|&next| (next as u16).to_le_bytes()),
    );
    for mut updates in listing.updates {
        updates.resize(registers, [0, 0]);
        bytes.extend(updates.as_flattened());
    }
    for size in free {
        bytes.extend(format!("{}\n", size.name).bytes());
    }
    Ok(bytes)
}

/// How a stored automaton reads numbers.
pub fn numeration_of(stored: &automaton::Automaton) -> Numeration {
    match stored.weights {
        Weights::Powers(base) => Numeration::Base(base),
        Weights::Metallic(a) => Numeration::Metallic(a),
    }
}

/// A stored automaton in the middle of a letter.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Progress {
    /// The state, followed by the digits of the position so far.
    transition: usize,
    /// A bit for each register that holds the digits of the value so far.
    matching: u32,
    /// Whether all digits so far are 0.
    is_leading: bool,
}

/// Follows a stored automaton, whose every index is in range.
struct Replay<'a>(&'a automaton::Automaton<'a>);

impl Replay<'_> {
    /// After the last digit of a letter, which in a graph is that of the value.
    fn finish_letter(&self, own: Progress, value_digit: u8) -> Progress {
        let stored = self.0;
        let updates = &stored.updates[own.transition * stored.registers..][..stored.registers];
        let still_matches = |(at, &[source, digit]): (usize, &Update)| {
            (own.matching >> source & u32::from(digit == value_digit)) << at
        };
        Progress {
            transition: u16::from_le_bytes(stored.next[own.transition]).into(),
            matching: updates.iter().enumerate().map(still_matches).sum(),
            ..own
        }
    }

    fn start(&self) -> Progress {
        let letters = self.0.next.len() / self.0.labels.len();
        let first = Progress {
            transition: 0,
            matching: 1,
            is_leading: true,
        };
        (0..self.0.lead).fold(first, |own, _| {
            let transition = own.transition * letters;
            self.finish_letter(Progress { transition, ..own }, 0)
        })
    }

    fn read(&self, mut own: Progress, index: usize, digit: u8) -> Progress {
        let stored = self.0;
        own.is_leading &= digit == 0;
        if index < stored.tracks {
            own.transition = own.transition * stored.weights.radix() + usize::from(digit);
        }
        if index + 1 < self.tracks() {
            own
        } else if own.is_leading {
            // Whatever the file says, leading zeros must change nothing.
            self.start()
        } else {
            self.finish_letter(own, digit)
        }
    }

    fn tracks(&self) -> usize {
        self.0.tracks + usize::from(self.0.registers > 0)
    }

    fn label(&self, own: Progress) -> u32 {
        let label = u32::from_le_bytes(self.0.labels[own.transition]);
        match label.checked_sub(1) {
            Some(register) if self.0.registers > 0 => own.matching >> register & 1,
            _ => label,
        }
    }
}

/// The values that a stored automaton gives; `None` if it is damaged.
pub(crate) fn decode(
    stored: &automaton::Automaton,
    budget: &Budget,
) -> Result<Option<Values>, Exhausted> {
    if stored.check().is_err() {
        return Ok(None);
    }
    let replay = Replay(stored);
    let tracks: Vec<Track> = (0..replay.tracks()).collect();
    let read = |&own: &Progress, index, digit| replay.read(own, index, digit);
    let label = |&own: &Progress| replay.label(own);
    let automaton = Automaton::explore(
        numeration_of(stored),
        &tracks,
        replay.start(),
        read,
        label,
        budget,
    )?;
    let reading = if stored.registers > 0 {
        Reading::Graph
    } else {
        Reading::Labels
    };
    let valuation = if stored.gives_grundy {
        Valuation::Grundy
    } else {
        Valuation::Outcome
    };
    Values::new(automaton, reading, valuation, budget).map(Some)
}
