//! What a program that carries a table relies on: any alignment, no allocation, any thread.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::hint::black_box;

use pilebase::games::{Fibonacci, Merge};
use pilebase::{Checked, Error, Table, View};

use crate::*;

thread_local!(static ALLOCATIONS: Cell<u64> = const { Cell::new(0) });

struct Counting;

// SAFETY: every call goes to the system's allocator as it came.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: as above.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn allocations<T>(work: impl FnOnce() -> T) -> u64 {
    let before = ALLOCATIONS.get();
    black_box(work());
    ALLOCATIONS.get() - before
}

#[test]
fn lookups_allocate_nothing_even_when_they_fail() {
    assert_eq!(allocations(|| Box::new(1)), 1);
    for bytes in FIXTURES {
        let (table, checked) = (open(bytes), open(bytes).checked());
        for at in sample(&table, 200).iter().chain(&[
            vec![-9, 0],
            vec![6, 126],
            vec![1 << 40],
            vec![1 << 60; 3],
        ]) {
            let through_view = || {
                table
                    .view::<2>()
                    .map(|view| at[..].try_into().map(|at| view.outcome(at)))
            };
            assert_eq!(
                allocations(|| (value(&table, at), checked.value(at), checked.bag_value(at))),
                0
            );
            assert_eq!(allocations(through_view), 0);
            let past_edge = || {
                table
                    .extended()
                    .map(|own| (own.value(at), own.bag_value(at)))
            };
            assert_eq!(allocations(past_edge), 0);
        }
    }
    assert_eq!(allocations_of_fronts(&open(MERGE), &open(FIBONACCI)), 0);
}

fn allocations_of_fronts(merge: &Table<&[u8]>, fibonacci: &Table<&[u8]>) -> u64 {
    let (merge, fibonacci) = (
        Merge::new(merge).unwrap(),
        Fibonacci::new(fibonacci).unwrap(),
    );
    allocations(|| (merge.winning_move(&[1, 1, 2]), fibonacci.opening_move(20)))
}

#[test]
fn bytes_may_have_any_alignment() {
    for bytes in FIXTURES {
        let (aligned, positions) = (open(bytes), sample(&open(bytes), 200));
        for shift in 0..16 {
            let moved = [&[0; 16][..shift], bytes].concat();
            let table = open(&moved[shift..]);
            table.verify().unwrap();
            assert!(
                positions
                    .iter()
                    .all(|at| value(&table, at).unwrap() == value(&aligned, at).unwrap())
            );
        }
    }
}

#[test]
fn threads_share_a_table() {
    fn shared<T: Send + Sync>() {}
    shared::<(Table, Checked, View<2>, Merge, Fibonacci, Error)>();

    let (plain, checked) = (open(CANDY), open(CANDY).checked());
    let bags = sample(&plain, 2000);
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                assert!(
                    bags.iter()
                        .all(|at| checked.bag_value(at).unwrap() == value(&plain, at).unwrap())
                )
            });
        }
    });
}
