//! A sparse table that is ready for its file, in chunks that may be on disk and on other ranks.

use pilebase::Layout;
use pilebase::format::head;
use pilebase::format::header::Geometry;
use pilebase::format::keys::Keys;

use super::bits::Bits;
use crate::Error;
use crate::team::{Parcels, Team};
use crate::work::{Column, Site};
use crate::write::file::{Contents, FileWriter};
use crate::write::{Description, Output, Written};

/// One rank's share of a table.
pub(crate) struct SparseTable {
    pub(super) keys: Keys,
    /// The bits in a cell.
    pub(super) width: u8,
    /// The directory, the buckets, the low bits and the cells.
    pub(super) sections: [Column<u64>; 4],
    /// Whether the later ranks have more.
    pub(super) is_shared: bool,
}

impl SparseTable {
    /// Meanwhile the other ranks must [hand in](SparseTable::hand_in) their shares.
    pub fn write(
        &self,
        table: &Description,
        output: &mut dyn Output,
        site: Site,
    ) -> Result<Written, Error> {
        let team = if self.is_shared {
            site.team
        } else {
            Team::ALONE
        };
        let site = Site { team, ..site };
        let [directory, buckets, lows, cells] = &self.sections;
        let mut file = FileWriter::new(output);
        file.start(table, self.contents())?;
        write_directory(directory, site, &mut file)?;
        write_bits(buckets, site, &mut file)?;
        write_bits(lows, site, &mut file)?;
        file.end_keys()?;
        write_bits(cells, site, &mut file)?;
        file.finish()
    }

    pub fn hand_in(&self, team: Team) -> Result<(), Error> {
        (self.sections.iter()).try_for_each(|section| each_chunk(section, team, |_| Ok(())))
    }

    fn contents(&self) -> Contents<'static> {
        let (classes, width) = (self.keys.classes, self.width);
        Contents {
            geometry: Geometry {
                width,
                layout: Layout::Sparse,
                row_stride: classes,
                leaf_shift: 0,
                node_shift: 0,
            },
            top: &[],
            nodes: &[],
            data_length: head::data_length(classes, width),
            keys: Some(self.keys.clone()),
        }
    }
}

fn write_directory(section: &Column<u64>, site: Site, file: &mut FileWriter) -> Result<(), Error> {
    let mut before = 0;
    each_chunk(section, site.team, |chunk| {
        let (firsts, classes) = chunk.split_at(chunk.len() - 1);
        file.words(&firsts.iter().map(|own| before + own).collect::<Vec<_>>())?;
        before += classes[0];
        Ok(())
    })
}

fn write_bits(section: &Column<u64>, site: Site, file: &mut FileWriter) -> Result<(), Error> {
    let mut bits = Bits::default();
    each_chunk(section, site.team, |chunk| {
        site.monitor.report_again()?;
        bits.append_chunk(chunk);
        bits.drain(|words| file.words(words))
    })?;
    file.words(bits.rest().as_slice())
}

/// On the first rank, visits the chunks of all in order. The others send theirs.
fn each_chunk(
    section: &Column<u64>,
    team: Team,
    mut visit: impl FnMut(&[u64]) -> Result<(), Error>,
) -> Result<(), Error> {
    let counts = team.numbers(section.chunks().len() as u64)?;
    let (mut buffer, mut sent, mut received) = (Vec::new(), Parcels::new(), Parcels::new());
    for chunk in section.chunks().filter(|_| team.is_first()) {
        visit(section.get(chunk, &mut buffer)?)?;
    }
    for (rank, &count) in counts.iter().enumerate().skip(1) {
        for chunk in 0..count as usize {
            sent.clear();
            if rank == team.own() {
                (sent.items).extend_from_slice(section.get(chunk, &mut buffer)?);
            }
            (0..team.count()).for_each(|_| sent.seal());
            team.exchange(&sent, &mut received)?;
            if team.is_first() {
                visit(&received.items)?;
            }
        }
    }
    Ok(())
}
