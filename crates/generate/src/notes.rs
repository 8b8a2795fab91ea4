//! Remarks for people, which arise in the course of a run.

use std::sync::{Mutex, PoisonError};

pub(crate) const UNSPREAD: &str = "the first rank solves this game alone: only one that has a `start` \
    line, and whose every move leads one level further, is shared";

/// Hears of a remark at once, on any thread.
pub(crate) type Listener = fn(&str);

pub(crate) struct Notes {
    listener: Option<Listener>,
    kept: Mutex<Vec<String>>,
}

impl Notes {
    pub fn new(listener: Option<Listener>) -> Notes {
        let kept = Mutex::default();
        Notes { listener, kept }
    }

    /// For what cannot wait until the end, since a long run may have none.
    pub fn remark(&self, note: String) {
        match self.listener {
            Some(listener) => listener(&note),
            None => self.add(note),
        }
    }

    /// For the report.
    pub fn add(&self, note: String) {
        let mut kept = self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        kept.push(note);
    }

    pub fn into_vec(self) -> Vec<String> {
        let kept = self.kept.into_inner();
        kept.unwrap_or_else(PoisonError::into_inner)
    }
}
