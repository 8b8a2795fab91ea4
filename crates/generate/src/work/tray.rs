//! One thread's items in each of many bins, in a bounded amount of memory.
//!
//! A bin's latest items wait in a page of their own, and those few pages stay in the cache. A page
//! that is full is copied to a pool. A pool that is full goes to the work folder, bin by bin.

use std::ops::Range;

use bytemuck::Pod;

use super::folder::Folder;
use super::record::Record;
use crate::Error;
use crate::memory::{Allowance, Items};

/// The bytes of a page, if memory allows.
const PAGE: Range<usize> = 64..2048;
/// Room after a waiting page for the spare bytes of its last item.
const SLACK: usize = 32;
/// The pool grows by so many bytes at most.
const SLAB: usize = 4 << 20;
/// A bin counts as long with so many bytes, and then each time that it has doubled.
const LONG_BIN: usize = 1 << 20;

/// What the bins are to hold.
#[derive(Clone)]
pub(crate) struct Shape {
    pub bins: usize,
    /// This rank's. The others are emptied often, and never go to the disk.
    pub own: Range<usize>,
    /// The bytes of an item.
    pub item: usize,
}

pub(crate) struct Tray<'a> {
    folder: &'a Folder<'a>,
    /// The bytes that it may hold.
    room: usize,
    shape: Shape,
    /// The bytes of a page, which are whole items.
    page: usize,
    waiting: Items<u8>,
    /// The bytes in each bin's waiting page.
    filled: Vec<u32>,
    pool: Pool,
    /// Each bin's pages in the pool, and how many make it long.
    pages: Vec<Vec<u32>>,
    long_at: Vec<usize>,
    long: Vec<usize>,
    /// The pages of this rank's bins.
    own_pages: usize,
    /// Each has a chunk for each of this rank's bins.
    spills: Vec<Record>,
}

impl<'a> Tray<'a> {
    pub fn new(folder: &'a Folder, room: usize) -> Tray<'a> {
        Tray {
            folder,
            room,
            shape: Shape {
                bins: 0,
                own: 0..0,
                item: 1,
            },
            page: 0,
            waiting: Items::Few(Vec::new()),
            filled: Vec::new(),
            pool: Pool::new((room / 8).clamp(PAGE.end, SLAB), !folder.is_nowhere()),
            pages: Vec::new(),
            long_at: Vec::new(),
            long: Vec::new(),
            own_pages: 0,
            spills: Vec::new(),
        }
    }

    /// Empties all bins. As much of the pool is kept as was last in use.
    pub fn begin(&mut self, shape: Shape) -> Result<(), Error> {
        let page = (self.room / 4 / shape.bins).clamp(PAGE.start, PAGE.end);
        self.page = page - page % shape.item;
        if self.waiting.len() < shape.bins * (self.page + SLACK) {
            self.waiting = Items::zeroed(shape.bins * (self.page + SLACK))?;
        }
        self.filled = vec![0; shape.bins];
        self.pool.begin(self.page);
        self.pages = vec![Vec::new(); shape.bins];
        self.long_at = vec![LONG_BIN / self.page; shape.bins];
        self.long.clear();
        self.own_pages = 0;
        self.spills.clear();
        self.shape = shape;
        Ok(())
    }

    /// Adds items, each to its bin. Of a `T` that is longer than an item, the first bytes count.
    #[inline(always)]
    pub fn add<T: Pod>(
        &mut self,
        mut items: impl Iterator<Item = (usize, T)>,
    ) -> Result<(), Error> {
        while let Some(bin) = self.add_until_full(&mut items) {
            self.turn_page(bin)?;
        }
        Ok(())
    }

    /// Gives the bin whose page is full, unless the items end first.
    #[inline(always)]
    fn add_until_full<T: Pod>(
        &mut self,
        items: &mut impl Iterator<Item = (usize, T)>,
    ) -> Option<usize> {
        let (waiting, filled) = (&mut self.waiting[..], &mut self.filled[..]);
        let (page, length) = (self.page, self.shape.item);
        for (bin, item) in items {
            let used = filled[bin] as usize;
            waiting[bin * (page + SLACK) + used..][..size_of::<T>()]
                .copy_from_slice(bytemuck::bytes_of(&item));
            filled[bin] = (used + length) as u32;
            if used + length == page {
                return Some(bin);
            }
        }
        None
    }

    /// Adds whole items to one bin.
    pub fn extend(&mut self, bin: usize, mut bytes: &[u8]) -> Result<(), Error> {
        while !bytes.is_empty() {
            let used = self.filled[bin] as usize;
            let piece;
            (piece, bytes) = bytes.split_at(bytes.len().min(self.page - used));
            self.waiting[bin * (self.page + SLACK) + used..][..piece.len()].copy_from_slice(piece);
            self.filled[bin] += piece.len() as u32;
            if used + piece.len() == self.page {
                self.turn_page(bin)?;
            }
        }
        Ok(())
    }

    fn turn_page(&mut self, bin: usize) -> Result<(), Error> {
        let page = &self.waiting[bin * (self.page + SLACK)..][..self.page];
        self.pages[bin].push(self.pool.store(page)?);
        self.filled[bin] = 0;
        if !self.shape.own.contains(&bin) {
            return Ok(());
        }
        self.own_pages += 1;
        if self.pages[bin].len() == self.long_at[bin] {
            self.long.push(bin);
        }
        if self.own_pages * self.page > self.room - self.waiting.len().min(self.room / 2) {
            self.spill()?;
        }
        Ok(())
    }

    fn spill(&mut self) -> Result<(), Error> {
        let mut writer = self.folder.writer()?;
        for bin in self.shape.own.clone() {
            writer.push_pieces(self.in_memory(bin))?;
            self.empty(bin);
        }
        self.spills.push(writer.finish()?);
        Ok(())
    }

    /// A bin that has grown long, and may be worth rewriting without its repeats.
    pub fn next_long(&mut self) -> Option<usize> {
        self.long.pop()
    }

    /// Replaces what a long bin has in memory.
    pub fn rewrite(&mut self, bin: usize, bytes: &[u8]) -> Result<(), Error> {
        self.empty(bin);
        self.long_at[bin] = LONG_BIN.max(2 * bytes.len()) / self.page;
        self.extend(bin, bytes)
    }

    /// The pieces of what a bin has in memory.
    pub fn in_memory(&self, bin: usize) -> impl Iterator<Item = &[u8]> {
        let waiting = &self.waiting[bin * (self.page + SLACK)..][..self.filled[bin] as usize];
        let full = self.pages[bin].iter().map(|&page| self.pool.get(page));
        full.chain([waiting])
    }

    /// Drops those pieces.
    pub fn empty(&mut self, bin: usize) {
        if self.shape.own.contains(&bin) {
            self.own_pages -= self.pages[bin].len();
        }
        self.pool.free.append(&mut self.pages[bin]);
        self.filled[bin] = 0;
    }

    pub fn bytes_in_memory(&self, bin: usize) -> usize {
        self.pages[bin].len() * self.page + self.filled[bin] as usize
    }

    /// The bytes of one of this rank's bins.
    pub fn bytes(&self, bin: usize) -> usize {
        let spilled = (self.spills.iter()).map(|own| own.length(bin - self.shape.own.start));
        self.bytes_in_memory(bin) + spilled.sum::<usize>()
    }

    pub fn spills(&self) -> usize {
        self.spills.len()
    }

    /// Copies what a bin has in memory to the start of `room`, and gives the rest of that.
    pub fn copy_from_memory<'r>(&self, bin: usize, mut room: &'r mut [u8]) -> &'r mut [u8] {
        for piece in self.in_memory(bin) {
            let own;
            (own, room) = room.split_at_mut(piece.len());
            own.copy_from_slice(piece);
        }
        room
    }

    /// The same for all of one of this rank's bins.
    pub fn copy<'r>(&self, bin: usize, mut room: &'r mut [u8]) -> Result<&'r mut [u8], Error> {
        let chunk = bin - self.shape.own.start;
        for spill in &self.spills {
            let own;
            (own, room) = room.split_at_mut(spill.length(chunk));
            spill.read(chunk, own)?;
        }
        Ok(self.copy_from_memory(bin, room))
    }
}

/// Numbered pages, in slabs that are added as they are needed.
struct Pool {
    slabs: Vec<Items<u8>>,
    /// The bytes of a slab and of a page.
    slab: usize,
    page: usize,
    /// The pages that have been given out, and those of them that have come back.
    used: usize,
    free: Vec<u32>,
    /// For one that cannot go to the disk, and so has no bound.
    allowance: Option<Allowance>,
}

impl Pool {
    fn new(slab: usize, is_bounded: bool) -> Pool {
        Pool {
            slabs: Vec::new(),
            slab,
            page: slab,
            used: 0,
            free: Vec::new(),
            allowance: (!is_bounded).then(Allowance::default),
        }
    }

    fn begin(&mut self, page: usize) {
        self.slabs
            .truncate(self.used.div_ceil(self.slab / self.page));
        (self.page, self.used) = (page, 0);
        self.free.clear();
    }

    fn place(&self, page: u32) -> (usize, Range<usize>) {
        let in_a_slab = (self.slab / self.page) as u32;
        let start = (page % in_a_slab) as usize * self.page;
        ((page / in_a_slab) as usize, start..start + self.page)
    }

    fn get(&self, page: u32) -> &[u8] {
        let (slab, bytes) = self.place(page);
        &self.slabs[slab][bytes]
    }

    fn store(&mut self, contents: &[u8]) -> Result<u32, Error> {
        let page = self.free.pop().unwrap_or_else(|| {
            self.used += 1;
            self.used as u32 - 1
        });
        let (slab, bytes) = self.place(page);
        if slab == self.slabs.len() {
            if let Some(allowance) = &mut self.allowance {
                allowance.take(self.slab)?;
            }
            self.slabs.push(Items::zeroed(self.slab)?);
        }
        self.slabs[slab][bytes].copy_from_slice(contents);
        Ok(page)
    }
}
