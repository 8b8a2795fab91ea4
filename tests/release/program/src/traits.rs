//! Every trait that each type implements, with those that the compiler works out from its fields.

#![allow(dead_code)]

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};

use pilebase::games::{Fibonacci, Merge, MergeMove};
use pilebase::{Axis, Checked, Layout, Outcome, Period, Storage, Table, Theorem};
use pilebase::{Value, ValueKind, View};
use pilebase_generate::{CustomGame, Definition, Generator, Moves, Progress, Report};
use pilebase_rules::{Game, Settings};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Compiles only if the type meets the bounds.
macro_rules! implements {
    ($type:ty: $($bounds:tt)+) => {{
        fn check<T: $($bounds)+>() {}
        check::<$type>();
    }};
}

/// All five stable auto traits.
trait Auto: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}
impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> Auto for T {}

fn values() {
    implements!(Outcome: Auto + Copy + Debug + Eq + Hash + Display);
    implements!(Value: Auto + Copy + Debug + Eq + Hash + Display);
    implements!(ValueKind: Auto + Copy + Debug + Eq + Hash + Display);
    implements!(ValueKind: Serialize + DeserializeOwned);
    implements!(Layout: Auto + Copy + Debug + Eq + Hash + Display);
    implements!(Layout: Serialize + DeserializeOwned);
    implements!(Theorem: Auto + Copy + Debug + Eq + Hash + Display);
    implements!(Period: Auto + Copy + Debug + Eq + Hash);
    implements!(MergeMove: Auto + Copy + Debug + Eq + Hash);
    implements!(Axis: Auto + Clone + Debug + Eq);
}

fn readers<const N: usize>() {
    implements!(Storage: Auto + Debug + AsRef<[u8]> + From<Vec<u8>> + From<&'static [u8]>);
    implements!(Table: Auto + Debug);
    implements!(Checked: Auto + Debug);
    implements!(View<'_, N>: Auto + Copy + Debug);
    implements!(Merge<'_>: Auto + Copy + Debug);
    implements!(Fibonacci<'_>: Auto + Copy + Debug);
}

/// Each trait of a table asks for no more than that one trait of its bytes.
fn readers_of_any_bytes<B: AsRef<[u8]>, C: Clone, Se: Send, Sy: Sync, A: Auto>() {
    implements!(Table<B>: Debug);
    implements!(Checked<B>: Debug);
    implements!(Table<C>: Clone);
    implements!(Table<Se>: Send);
    implements!(Checked<Se>: Send);
    implements!(Table<Sy>: Sync);
    implements!(Checked<Sy>: Sync);
    implements!(Table<A>: Auto);
    implements!(Checked<A>: Auto);
}

fn rules() {
    implements!(Game: Auto + Clone + Debug + Definition + 'static);
    implements!(Settings: Auto + Clone + Debug + Default + Eq + 'static);
}

fn generating() {
    implements!(Generator<'_>: Unpin + Debug + Default);
    implements!(CustomGame<'_>: Unpin + Debug + Definition);
    implements!(Moves: Auto + Debug + 'static);
    implements!(Progress: Auto + Copy + Debug + Eq + 'static);
    implements!(Report: Auto + Clone + Debug + 'static);
}

fn errors() {
    implements!(pilebase::Error: Send + Sync + Unpin + std::error::Error + 'static);
    implements!(pilebase_rules::Error: Auto + Clone + Eq + std::error::Error + 'static);
    implements!(pilebase_generate::Error: Send + Sync + Unpin + std::error::Error + 'static);
    implements!(pilebase_generate::Error: From<pilebase::Error> + From<pilebase_rules::Error>);
}
