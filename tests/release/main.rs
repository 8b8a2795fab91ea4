//! What release 0.1.0 promised: programs, commands and rule files written against it keep
//! working, and its tables keep their bytes.
//!
//! | Frozen | Holds | Checked by |
//! | --- | --- | --- |
//! | `program/` | Rust that uses every documented item of the libraries | `libraries.rs` |
//! | `transcripts/` | Commands, with the release's answers | `commands.rs` |
//! | `tables/` | The length and checksum of tables that the release wrote | `tables.rs` |
//! | `files/` | The rules, tables and input that the others read | |
//!
//! A frozen file is never edited or regenerated. When a test here fails, the change under test
//! has broken a user's program, and it is the change that must be mended. A later release adds
//! files of its own. The few answers that are rightly better today are in `amendments.rs`.

mod amendments;
mod commands;
mod libraries;
mod matching;
mod scratch;
mod tables;
mod tools;
mod transcript;
