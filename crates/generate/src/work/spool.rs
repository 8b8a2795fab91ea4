//! The parcels of many rounds, which wait in the work folder.

use std::ops::Range;

use bytemuck::Pod;

use super::{Column, ColumnWriter, Workshop};
use crate::Error;
use crate::team::Parcels;

pub(crate) struct Spool<T: Pod> {
    items: Column<T>,
    ends: Vec<Vec<usize>>,
}

impl<T: Pod> Spool<T> {
    pub fn rounds(&self) -> Range<usize> {
        self.items.chunks()
    }

    pub fn read(&self, round: usize, parcels: &mut Parcels<T>) -> Result<(), Error> {
        parcels.ends.clone_from(&self.ends[round]);
        parcels.items.resize(self.items.length(round), T::zeroed());
        self.items.read(round, &mut parcels.items)
    }
}

pub(crate) struct SpoolWriter<T: Pod> {
    items: ColumnWriter<T>,
    ends: Vec<Vec<usize>>,
}

impl<T: Pod + Send + Sync> SpoolWriter<T> {
    pub fn new(shop: &Workshop) -> Result<SpoolWriter<T>, Error> {
        Ok(SpoolWriter {
            items: ColumnWriter::new(0, Some(shop.folder.writer()?)),
            ends: Vec::new(),
        })
    }

    pub fn push(&mut self, parcels: &Parcels<T>) -> Result<(), Error> {
        self.ends.push(parcels.ends.clone());
        self.items.push(&[&parcels.items], 1)
    }

    pub fn finish(self) -> Result<Spool<T>, Error> {
        let (items, ends) = (self.items.finish()?, self.ends);
        Ok(Spool { items, ends })
    }
}
