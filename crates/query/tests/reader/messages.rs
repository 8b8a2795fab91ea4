//! Each way of not being a usable table, or a position of it, has its own message.

use pilebase::{Error, Table};

use crate::exercise::seal;
use crate::*;

#[track_caller]
fn says<T: std::fmt::Debug>(result: Result<T, Error>, words: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(words), "{message}");
}

fn with_unknown_section(flags: u8) -> Vec<u8> {
    let bytes = rebuild(MERGE, |_, sections| {
        sections.insert(1, (*b"NEXT", b"from a later release".into()))
    });
    let mut body = bytes[..open(&bytes).head().body].to_vec();
    let entry = body.windows(4).position(|tag| tag == b"NEXT").unwrap();
    body[entry + 4] = flags;
    seal(&body)
}

#[test]
#[allow(unsafe_code)]
fn files_that_cannot_be_used() {
    let folder = tempfile::tempdir().unwrap();
    let both_say = |path: &std::path::Path, words| {
        says(Table::read(path), words);
        // SAFETY: the file is this test's own, and is not written while it is mapped.
        says(unsafe { Table::map(path) }, words);
    };
    let newer = [&MERGE[..8], &[2, 0, 0, 0], &[0xff; 40]].concat();
    for (bytes, words) in [
        (&b""[..], "the file is empty"),
        (b"state n in 0..=9\n", "not a pilebase table"),
        (&newer, "needs a newer pilebase (its format is 2"),
        (
            &with_unknown_section(1),
            "needs a newer pilebase (its format is 1",
        ),
        (&MERGE[..500], "truncated: it has 500 bytes"),
        (&[MERGE, b"\n"].concat(), "should end at"),
        (
            &[&MERGE[..40], b"!", &MERGE[41..]].concat(),
            "damaged in its header",
        ),
    ] {
        let path = folder.path().join("table.ptb");
        std::fs::write(&path, bytes).unwrap();
        both_say(&path, words);
    }
    both_say(folder.path(), "is a folder");
    both_say(&folder.path().join("missing.ptb"), "cannot read");
}

#[test]
fn reading_a_file_verifies_it() {
    let (file, mut bytes) = (tempfile::NamedTempFile::new().unwrap(), CANDY.to_vec());
    bytes[20_000] ^= 4;
    std::fs::write(&file, bytes).unwrap();
    says(
        Table::read(&file),
        "the block at byte 16384 does not match its checksum",
    );
}

#[test]
fn an_unknown_optional_section_is_skipped() {
    let (bytes, plain) = (with_unknown_section(0), open(MERGE));
    let table = open(&bytes);
    table.verify().unwrap();
    assert_eq!(table.rules().unwrap(), plain.rules().unwrap());
    for position in sample(&plain, 1000) {
        assert_eq!(
            table.value(&position).unwrap(),
            plain.value(&position).unwrap()
        );
    }
}

#[test]
fn positions_that_have_no_answer() {
    let (merge, candy) = (open(MERGE), open(CANDY));
    says(
        merge.outcome(&[7, 0]),
        "ones = 7 is outside the table, which holds 0 to 6; generate a larger one",
    );
    says(merge.outcome(&[6, 126]), "a `where` line leaves it out");
    says(merge.outcome(&[1]), "has 2 coordinate(s), not 1");
    says(merge.view::<3>(), "has 2 coordinate(s), not 3");
    says(merge.bag_outcome(&[1]), "holds no bags");
    says(candy.outcome(&[1]), "holds bags");
    says(candy.bag_outcome(&[30, 11]), "the total = 41 is outside");
    says(candy.bag_outcome(&[3, -1]), "cannot hold -1 stones");
}
