//! The distinct blocks of one level, each under an id that counts from 0.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use crate::work::{Loader, Saver};
use crate::{Error, memory};

/// There are 2^`GUESS_BITS` guesses: few enough to stay in the nearest cache.
const GUESS_BITS: u32 = 12;
/// Each word of a digest is rotated this much further than the last, so that equal words differ.
const DIGEST_TURN: usize = 7;
/// 2^64 divided by the golden ratio. Multiplying by it mixes every bit into the top ones.
const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
/// About what a pair takes, with its entry in the hash table.
const PAIR_MEMORY: u64 = 32;

/// The blocks of level 0.
pub(super) struct BaseBlocks {
    block_words: usize,
    /// All the blocks, end to end.
    words: Vec<u64>,
    ids: HashTable<u32>,
    /// The block that last had each digest. It spares most blocks of a regular table the hash.
    guesses: Box<[u32; 1 << GUESS_BITS]>,
}

impl BaseBlocks {
    pub fn new(block_words: usize) -> BaseBlocks {
        BaseBlocks {
            block_words,
            words: Vec::new(),
            ids: HashTable::new(),
            guesses: Box::new([0; _]),
        }
    }

    pub fn block_words(&self) -> usize {
        self.block_words
    }

    pub fn count(&self) -> usize {
        self.words.len() / self.block_words
    }

    pub fn bytes(&self) -> u64 {
        8 * self.words.len() as u64
    }

    pub fn save(&self, saver: &mut Saver) -> Result<(), Error> {
        saver.list(&self.words)
    }

    pub fn load(&mut self, loader: &mut Loader) -> Result<(), Error> {
        let (words, mut block) = (loader.number()? as usize, vec![0; self.block_words]);
        self.reserve(words)?;
        while self.words.len() < words {
            loader.items(&mut block)?;
            self.intern_by_hash(&block);
        }
        Ok(())
    }

    pub fn get(&self, id: u32) -> &[u64] {
        block_at(&self.words, id, self.block_words)
    }

    /// Makes room for new blocks of this many words in all.
    pub fn reserve(&mut self, words: usize) -> Result<(), Error> {
        memory::reserve(&mut self.words, words)
    }

    /// The id of a block, which is added if it is new.
    #[inline(always)]
    pub fn intern(&mut self, block: &[u64]) -> u32 {
        let slot = digest(block);
        let start = self.guesses[slot] as usize * block.len();
        let guess = self.words.get(start..start + block.len());
        if !guess.is_some_and(|guess| equal(guess, block)) {
            self.guesses[slot] = self.intern_by_hash(block);
        }
        self.guesses[slot]
    }

    fn intern_by_hash(&mut self, block: &[u64]) -> u32 {
        let key = hash(block);
        if let Some(&id) = self.ids.find(key, |&id| equal(self.get(id), block)) {
            return id;
        }
        let id = self.count() as u32;
        self.words.extend_from_slice(block);
        let rehash = |&id: &u32| hash(block_at(&self.words, id, self.block_words));
        self.ids.insert_unique(key, id, rehash);
        id
    }
}

/// The blocks of a higher level, each as the ids of its two halves.
#[derive(Default)]
pub(super) struct BlockPairs {
    halves: Vec<[u32; 2]>,
    /// The halves are here again, so that a search touches no other memory.
    ids: HashTable<([u32; 2], u32)>,
}

impl BlockPairs {
    pub fn count(&self) -> usize {
        self.halves.len()
    }

    pub fn memory(&self) -> u64 {
        PAIR_MEMORY * self.count() as u64
    }

    pub fn save(&self, saver: &mut Saver) -> Result<(), Error> {
        saver.list(&self.halves)
    }

    pub fn load(&mut self, loader: &mut Loader) -> Result<(), Error> {
        for pair in loader.list()? {
            self.intern(pair);
        }
        Ok(())
    }

    pub fn get(&self, id: u32) -> [u32; 2] {
        self.halves[id as usize]
    }

    /// The id of a pair, which is added if it is new.
    #[inline]
    pub fn intern(&mut self, pair: [u32; 2]) -> u32 {
        let key = hash_pair(pair);
        if let Some(&(_, id)) = self.ids.find(key, |&(known, _)| known == pair) {
            return id;
        }
        let id = self.count() as u32;
        self.halves.push(pair);
        let rehash = |&(pair, _): &_| hash_pair(pair);
        self.ids.insert_unique(key, (pair, id), rehash);
        id
    }
}

/// Compares without an early exit, which lets it be a few vector instructions.
#[inline(always)]
pub(super) fn equal(a: &[u64], b: &[u64]) -> bool {
    let differences = a.iter().zip(b).map(|(a, b)| a ^ b);
    differences.fold(0, |all, difference| all | difference) == 0
}

/// A cheap hash of [`GUESS_BITS`] bits.
#[inline(always)]
fn digest(block: &[u64]) -> usize {
    let turns = (0..).step_by(DIGEST_TURN);
    let turned = block
        .iter()
        .zip(turns)
        .map(|(word, by)| word.rotate_left(by));
    let folded = turned.fold(0, |all, word| all ^ word);
    (folded.wrapping_mul(GOLDEN) >> (64 - GUESS_BITS)) as usize
}

#[inline]
fn block_at(words: &[u64], id: u32, block_words: usize) -> &[u64] {
    &words[id as usize * block_words..][..block_words]
}

#[inline]
fn hash(value: impl Hash) -> u64 {
    FixedState::default().hash_one(value)
}

#[inline]
fn hash_pair([left, right]: [u32; 2]) -> u64 {
    hash((u64::from(left) << 32) | u64::from(right))
}
