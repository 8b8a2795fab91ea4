//! Items that all threads of all ranks deal into bins, so that each bin can be taken up alone.
//!
//! Each rank owns a range of the bins, and is sent what the others have for those.

use std::ops::Range;

use bytemuck::Pod;

use super::Workshop;
use super::tray::{Shape, Tray};
use crate::team::{Parcels, portion};
use crate::trace::Work;
use crate::{Error, memory};

/// In a parcel, the bytes of each bin follow their count.
type Length = u32;

pub(crate) struct Bins<'a> {
    /// One for each thread.
    pub trays: Vec<Tray<'a>>,
    count: usize,
    own: Range<usize>,
    sent: Parcels<u8>,
    received: Parcels<u8>,
}

impl<'a> Bins<'a> {
    pub fn new(shop: &Workshop<'a>) -> Bins<'a> {
        let tray = |_| Tray::new(shop.folder, shop.budget.working() / shop.threads);
        Bins {
            trays: (0..shop.threads).map(tray).collect(),
            count: 0,
            own: 0..0,
            sent: Parcels::new(),
            received: Parcels::new(),
        }
    }

    /// Starts afresh, with 2^`bits` bins for items of so many bytes.
    pub fn begin(&mut self, shop: &Workshop, bits: u32, item: usize) -> Result<(), Error> {
        self.count = 1 << bits;
        self.own = shop.team.share(self.count);
        let shape = Shape {
            bins: self.count,
            own: self.own(),
            item,
        };
        (self.trays.iter_mut()).try_for_each(|tray| tray.begin(shape.clone()))
    }

    pub fn own(&self) -> Range<usize> {
        self.own.clone()
    }

    /// Hands what has been dealt to the ranks that own it. All ranks must do so together.
    pub fn deliver(&mut self, shop: &Workshop) -> Result<(), Error> {
        let team = shop.team;
        if team.is_alone() {
            return Ok(());
        }
        self.sent.clear();
        for rank in 0..team.count() {
            if rank != team.own() {
                portion(0..self.count, rank, team.count()).for_each(|bin| self.pack(bin));
            }
            self.sent.seal();
        }
        team.exchange(&self.sent, &mut self.received)?;
        let trays = self.trays.len();
        for mut parcel in self.received.each() {
            for bin in self.own.clone() {
                let Some((length, rest)) = parcel.split_first_chunk() else {
                    break;
                };
                let items;
                (items, parcel) = rest.split_at(Length::from_ne_bytes(*length) as usize);
                self.trays[bin % trays].extend(bin, items)?;
            }
        }
        Ok(())
    }

    fn pack(&mut self, bin: usize) {
        let length: usize = self.trays.iter().map(|own| own.bytes_in_memory(bin)).sum();
        let parcel = &mut self.sent.items;
        parcel.extend((length as Length).to_ne_bytes());
        for tray in &mut self.trays {
            (tray.in_memory(bin)).for_each(|piece| parcel.extend_from_slice(piece));
            tray.empty(bin);
        }
    }

    /// The bytes of one of this rank's bins.
    pub fn bytes(&self, bin: usize) -> usize {
        self.trays.iter().map(|tray| tray.bytes(bin)).sum()
    }

    /// The bytes of them all.
    pub fn all_bytes(&self) -> u64 {
        self.own().map(|bin| self.bytes(bin) as u64).sum()
    }

    /// This rank's bins, in runs that are a window's worth but keep every thread busy.
    pub fn runs(&self, shop: &Workshop) -> impl Iterator<Item = Range<usize>> + use<> {
        let spills = self.trays.iter().map(Tray::spills).sum::<usize>();
        shop.monitor.trace.add(Work::Spills, spills as u64);
        let average = self.all_bytes() / self.own.len().max(1) as u64;
        let fitting = shop.budget.window() as u64 / average.max(1);
        let length = (fitting as usize).max(1).next_multiple_of(shop.threads);
        let end = self.own.end;
        (self.own().step_by(length)).map(move |first| first..end.min(first + length))
    }

    /// The items of one of this rank's bins, in no order.
    pub fn gather<'b, T: Pod>(&self, bin: usize, buffer: &'b mut Vec<T>) -> Result<&'b [T], Error> {
        let items = memory::at_least(buffer, self.bytes(bin) / size_of::<T>())?;
        let mut room = bytemuck::cast_slice_mut(items);
        for tray in &self.trays {
            room = tray.copy(bin, room)?;
        }
        Ok(items)
    }
}
