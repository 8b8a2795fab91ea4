//! The table reader, on the bytes as they are and with their checksums repaired.

#![no_main]

#[path = "../../crates/query/tests/reader/exercise.rs"]
mod exercise;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    exercise::exercise(bytes);
    exercise::exercise(&exercise::seal(bytes));
});
