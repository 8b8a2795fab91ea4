//! Damage is found, is never answered from, and never makes the reader panic.

use pilebase::Table;
use pilebase::format::BLOCK;

use crate::exercise::{exercise, seal};
use crate::*;

fn is_whole(bytes: &[u8]) -> bool {
    Table::from_bytes(bytes)
        .and_then(|table| table.verify())
        .is_ok()
}

fn each_flip(
    bytes: &[u8],
    offsets: impl Iterator<Item = usize>,
    mut visit: impl FnMut(&[u8], usize),
) {
    let mut bytes = bytes.to_vec();
    for bit in offsets.flat_map(|offset| 8 * offset..8 * offset + 8) {
        bytes[bit / 8] ^= 1 << (bit % 8);
        visit(&bytes, bit);
        bytes[bit / 8] ^= 1 << (bit % 8);
    }
}

#[test]
fn verify_finds_every_flipped_bit() {
    for bytes in FIXTURES {
        each_flip(bytes, 0..bytes.len(), |flipped, bit| {
            assert!(!is_whole(flipped), "bit {bit}")
        });
    }
}

#[test]
fn every_other_length_is_refused_on_opening() {
    for bytes in FIXTURES {
        let longer = [bytes, &[0; 70]].concat();
        for length in 1..=longer.len() {
            let opened = Table::from_bytes(&longer[..length]);
            assert_eq!(
                matches!(opened, Err(Error::WrongLength { .. })),
                length != bytes.len(),
                "{length}"
            );
        }
    }
}

#[test]
fn checked_lookups_never_answer_wrongly() {
    for bytes in [MERGE, FIBONACCI, KAYLES, DRAWS, REMOTENESS, TIC_TAC_TOE] {
        // With each section in a block of its own, checking one cannot stand in for checking
        // another.
        let bytes = rebuild(bytes, |_, sections| {
            *sections = sections
                .drain(..)
                .flat_map(|section| [(*b"fill", vec![0xf7; BLOCK]), section])
                .collect();
        });
        let table = open(&bytes);
        let truths: Vec<_> = sample(&table, 60)
            .into_iter()
            .map(|at| (table.value(&at).unwrap(), at))
            .collect();
        let mut misled = 0;
        let is_fill = |offset: usize| bytes[offset..].starts_with(&[0xf7; 64]);
        each_flip(
            &bytes,
            (0..bytes.len()).filter(|&offset| !is_fill(offset)),
            |flipped, bit| {
                let Ok(checked) = Table::from_bytes(flipped).map(Table::checked) else {
                    return;
                };
                for (truth, at) in &truths {
                    if checked.table().value(at).ok() != Some(*truth) {
                        misled += 1;
                        assert!(checked.value(at).is_err(), "bit {bit}, {at:?}");
                    }
                }
            },
        );
        assert!(
            misled >= truths.len(),
            "the flips must reach the values that are asked for"
        );
    }
}

#[test]
fn a_damaged_block_fails_every_time_and_spares_the_others() {
    let (whole, all) = (open(CANDY), bags::within(40, 40, 40));
    let data = whole.head().data.start;
    let last = all.last().unwrap();
    // The bytes around the edge of the first block, where one load spans two.
    each_flip(CANDY, BLOCK - 9..BLOCK + 9, |flipped, bit| {
        let checked = open(flipped).checked();
        let (hit, spared) = (
            &all[bit - 8 * data],
            if bit / 8 < BLOCK { last } else { &all[0] },
        );
        assert_ne!(
            checked.table().bag_value(hit).unwrap(),
            whole.bag_value(hit).unwrap()
        );
        for _ in 0..2 {
            assert_eq!(
                checked.bag_value(spared).unwrap(),
                whole.bag_value(spared).unwrap()
            );
            assert!(matches!(
                checked.bag_value(hit),
                Err(Error::Checksum { .. })
            ));
        }
    });
}

#[test]
fn random_bytes_are_refused() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..5000 {
        let mut bytes = MERGE[..random.usize(..=16)].to_vec();
        bytes.extend((0..random.usize(..300)).map(|_| random.u8(..) & random.u8(..)));
        assert!(!exercise(&bytes) && !exercise(&seal(&bytes)));
    }
}

#[test]
fn changed_tables_never_panic_even_under_right_checksums() {
    let mut random = fastrand::Rng::with_seed(3);
    let edges = [
        0,
        1,
        2,
        32,
        56,
        64,
        255,
        1 << 32,
        1 << 52,
        i64::MAX as u64,
        1 << 63,
        u64::MAX,
    ];
    for bytes in FIXTURES {
        let (table, mut opened) = (open(bytes), 0);
        for _ in 0..2000 {
            let mut body = bytes[..table.head().body].to_vec();
            for _ in 0..random.usize(1..=3) {
                let end = if random.bool() {
                    table.head().rules.start
                } else {
                    body.len() - 8
                };
                let (at, length) = (random.usize(8..end), [1, 1, 4, 8][random.usize(..4)]);
                let number = if random.bool() {
                    edges[random.usize(..edges.len())]
                } else {
                    random.u64(..)
                };
                body[at..at + length].copy_from_slice(&number.to_le_bytes()[..length]);
            }
            exercise(&[&body, &bytes[body.len()..]].concat());
            opened += usize::from(exercise(&seal(&body)));
        }
        assert!(opened > 200, "only {opened} got past the head");
    }
}
