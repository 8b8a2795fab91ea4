//! A decision tree that narrows down which states a beginning may belong to.
//!
//! Each fork asks for the label at one ending that once told two states apart. So a new beginning is
//! compared in full with a state or two, and not with all.

use super::sample::{Ending, UNKNOWN};
use crate::{Label, State};

#[derive(Default)]
pub(super) struct Sorter {
    /// The states that no fork from here on rules out.
    residents: Vec<State>,
    fork: Option<Fork>,
}

struct Fork {
    ending: Ending,
    branches: Vec<(Label, Sorter)>,
}

impl Sorter {
    /// Adds the states that a beginning with these labels may belong to. Gives the forks passed.
    pub fn candidates(
        &self,
        label_at: &impl Fn(&Ending) -> Label,
        found: &mut Vec<State>,
    ) -> usize {
        let mut pending = vec![self];
        let mut forks = 0;
        while let Some(sorter) = pending.pop() {
            found.extend(&sorter.residents);
            let Some(fork) = &sorter.fork else {
                continue;
            };
            forks += 1;
            let label = label_at(&fork.ending);
            let fits = |(own, _): &&(Label, Sorter)| label == UNKNOWN || *own == label;
            pending.extend(fork.branches.iter().filter(fits).map(|(_, branch)| branch));
        }
        forks
    }

    /// Adds a state, given the ending that tells it from each of its candidates.
    pub fn insert(
        &mut self,
        state: State,
        differences: &[(State, Ending)],
        label_of: &impl Fn(State, &Ending) -> Label,
    ) {
        let mut sorter = self;
        loop {
            sorter.fork_if_needed(differences, label_of);
            let label =
                (sorter.fork.as_ref()).map_or(UNKNOWN, |fork| label_of(state, &fork.ending));
            match &mut sorter.fork {
                Some(fork) if label != UNKNOWN => sorter = fork.branch(label),
                _ => return sorter.residents.push(state),
            }
        }
    }

    /// Turns a leaf that has a state into a fork, with that state in a branch.
    fn fork_if_needed(
        &mut self,
        differences: &[(State, Ending)],
        label_of: &impl Fn(State, &Ending) -> Label,
    ) {
        let (None, &[resident]) = (&self.fork, &self.residents[..]) else {
            return;
        };
        let Some((_, ending)) = differences.iter().find(|(other, _)| *other == resident) else {
            return;
        };
        let leaf = std::mem::take(self);
        self.fork = Some(Fork {
            branches: vec![(label_of(resident, ending), leaf)],
            ending: ending.clone(),
        });
    }
}

impl Fork {
    fn branch(&mut self, label: Label) -> &mut Sorter {
        let known = self.branches.iter().position(|(own, _)| *own == label);
        let index = known.unwrap_or_else(|| {
            self.branches.push((label, Sorter::default()));
            self.branches.len() - 1
        });
        &mut self.branches[index].1
    }
}
