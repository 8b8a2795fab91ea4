//! Values and the plain enums: their variants, numbers, words and serde forms.

use std::fmt;

use pilebase::games::MergeMove;
use pilebase::{Layout, Outcome, Theorem, Value, ValueKind};
use serde::Serialize;
use serde::de::{DeserializeOwned, IntoDeserializer};

#[test]
fn values_can_be_constants() {
    const DRAW: Value = Value::from_outcome(Outcome::Draw);
    const THREE: Value = Value::from_grundy(3);
    const SLOW: Value = Value::from_remoteness(Outcome::Lose, 4);
    const fn parts(value: Value) -> (Outcome, Option<u32>, Option<u32>) {
        (value.outcome(), value.grundy(), value.remoteness())
    }
    assert_eq!(parts(DRAW), (Outcome::Draw, None, None));
    assert_eq!(parts(THREE), (Outcome::Win, Some(3), None));
    assert_eq!(parts(SLOW), (Outcome::Lose, None, Some(4)));
    assert_eq!(Value::from_grundy(0).outcome(), Outcome::Lose);
    assert_eq!(Value::from_grundy(u32::MAX).grundy(), Some(u32::MAX));
    assert_eq!(format!("{DRAW}, {THREE}, {SLOW}"), "draw, win 3, lose 4");
    // A constant is a pattern only if its type derives `PartialEq`.
    assert!(matches!(Value::from_remoteness(Outcome::Draw, 9), DRAW));
}

#[test]
fn two_enums_can_be_matched_without_a_wildcard() {
    let score = |outcome| match outcome {
        Outcome::Win => 1,
        Outcome::Lose => -1,
        Outcome::Draw => 0,
    };
    let piles = |play| match play {
        MergeMove::Take(pile) => vec![pile],
        MergeMove::Merge(first, second) => vec![first, second],
    };
    assert_eq!(score(Outcome::Lose), -1);
    assert_eq!(piles(MergeMove::Merge(0, 2)), [0, 2]);
}

#[test]
fn variants_keep_their_numbers() {
    let outcomes = [Outcome::Win, Outcome::Lose, Outcome::Draw];
    let kinds = [ValueKind::Outcome, ValueKind::Grundy, ValueKind::Remoteness];
    assert_eq!(outcomes.map(|outcome| outcome as u8), [0, 1, 2]);
    assert_eq!(kinds.map(|kind| kind as u8), [0, 1, 2]);
    assert_eq!([Layout::Dense as u8, Layout::Compact as u8], [0, 1]);
    assert_eq!([Theorem::Window as u8, Theorem::GuySmith as u8], [0, 1]);
}

#[test]
fn variants_keep_their_words() {
    check_word(Outcome::Win, "win");
    check_word(Outcome::Lose, "lose");
    check_word(Outcome::Draw, "draw");
    check_word(ValueKind::Outcome, "outcome");
    check_word(ValueKind::Grundy, "grundy");
    check_word(ValueKind::Remoteness, "remoteness");
    check_word(Layout::Dense, "dense");
    check_word(Layout::Compact, "compact");
    check_word(Theorem::Window, "the window theorem");
    check_word(Theorem::GuySmith, "the Guy-Smith theorem");
    assert_eq!(
        format!("{:?} {:?}", Outcome::Win, MergeMove::Take(2)),
        "Win Take(2)"
    );
}

#[test]
fn variants_keep_their_serde_forms() {
    check_serde(ValueKind::Outcome, 0, "Outcome");
    check_serde(ValueKind::Grundy, 1, "Grundy");
    check_serde(ValueKind::Remoteness, 2, "Remoteness");
    check_serde(Layout::Dense, 0, "Dense");
    check_serde(Layout::Compact, 1, "Compact");
}

fn check_word(variant: impl fmt::Display, word: &str) {
    assert_eq!(variant.to_string(), word);
    assert_eq!(format!("{variant:>25}"), format!("{word:>25}"));
}

fn check_serde<T>(variant: T, index: u32, name: &str)
where
    T: Serialize + DeserializeOwned + PartialEq + fmt::Debug,
{
    let written = fmt::from_fn(|formatter| variant.serialize(formatter));
    assert_eq!(written.to_string(), name);
    assert_eq!(read::<T>(index), variant);
    assert_eq!(read::<T>(name), variant);
}

fn read<'a, T: DeserializeOwned>(form: impl IntoDeserializer<'a>) -> T {
    T::deserialize(form.into_deserializer()).unwrap()
}
