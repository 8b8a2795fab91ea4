//! The sections of a sparse table, from its representatives and their codes in any order.
//!
//! Each becomes an entry of a few bytes in the *part* that its key starts with. Keys are spread
//! evenly, so each part can then be sorted within the cache, by the rank that owns it.

mod bits;
mod digits;
mod encoder;
mod entries;
mod keys;
mod table;

use pilebase::format::keys::{BUCKETS_IN_A_GROUP, Keys};
use pilebase::value::code_width;

use crate::packing::Packed;
use crate::progress::Stage;
use crate::work::{Bins, Workshop, piece_bits};
use crate::{Error, RulesError, threads};
pub(crate) use digits::{Patterns, Seen};
use encoder::{Encoder, Piece};
use entries::Widths;
use keys::KeyMaker;
pub(crate) use table::SparseTable;

/// A part has about 2^`PART` buckets.
const PART: u32 = 15;
const POSITIONS_IN_A_TASK: usize = 1 << 14;
const POSITIONS_IN_A_BATCH: usize = 1 << 9;

/// What must be known of all the classes before any has a key.
pub(crate) struct Totals {
    pub classes: u64,
    pub positions: u64,
    /// That of each thread of this rank.
    pub seen: Vec<Seen>,
}

/// The table of representatives that one rank has in memory, with so many `positions` in their classes.
pub(crate) fn of_all<const W: usize>(
    shop: &Workshop,
    patterns: &Patterns,
    representatives: &[Packed<W>],
    positions: u64,
    code: impl Fn(usize) -> u32 + Sync,
) -> Result<SparseTable, Error> {
    shop.monitor.enter(Stage::Writing, None);
    let mut seen: Vec<Seen> = (0..shop.threads).map(|_| patterns.none_seen()).collect();
    let tasks = representatives.chunks(POSITIONS_IN_A_TASK).enumerate();
    let code_bits = threads::share(&mut seen, tasks, |seen, (task, some)| {
        patterns.note(some, seen);
        let places = (task * POSITIONS_IN_A_TASK..).take(some.len());
        Ok(places.fold(0, |all, place| all | code(place)))
    })?;
    let width = code_width(code_bits.into_iter().fold(0, u32::max));
    let classes = representatives.len() as u64;
    let totals = Totals {
        classes,
        positions,
        seen,
    };
    let mut collector = Collector::new(shop, patterns, totals, width)?;
    collector.add(representatives, code)?;
    collector.finish()
}

/// All ranks must take each of its steps together.
pub(crate) struct Collector<'a> {
    shop: &'a Workshop<'a>,
    keys: Keys,
    key_maker: KeyMaker,
    widths: Widths,
    parts: Bins<'a>,
}

impl<'a> Collector<'a> {
    /// A cell has `width` bits.
    pub fn new(
        shop: &'a Workshop<'a>,
        patterns: &Patterns,
        totals: Totals,
        width: u8,
    ) -> Result<Collector<'a>, Error> {
        if totals.classes == 0 {
            let error = RulesError::new("the `where` lines leave no position in the table");
            return Err(error.with_help("check the parameters").into());
        }
        let seen = totals.seen.into_iter().reduce(Seen::union);
        let seen = shop.team.pool(&seen.map_or(Vec::new(), |own| own.0))?;
        let digits = patterns.digits(&seen, totals.classes);
        let keys = Keys::new(digits, totals.classes, totals.positions);
        // Each part starts a group of the directory.
        let part_bits = piece_bits(keys.bucket_bits, PART, BUCKETS_IN_A_GROUP.ilog2());
        let widths = Widths {
            key: keys.digits.bits() - part_bits,
            low: keys.low_bits,
            code: width.into(),
        };
        let mut parts = Bins::new(shop);
        parts.begin(shop, part_bits, widths.bytes())?;
        Ok(Collector {
            shop,
            key_maker: KeyMaker::new(&keys, patterns.packing),
            keys,
            widths,
            parts,
        })
    }

    /// Takes some representatives, and the code of the one at each place.
    pub fn add<const W: usize>(
        &mut self,
        positions: &[Packed<W>],
        code: impl Fn(usize) -> u32 + Sync,
    ) -> Result<(), Error> {
        let (key_maker, widths, monitor) = (&self.key_maker, self.widths, self.shop.monitor);
        let tasks = positions.chunks(POSITIONS_IN_A_TASK).enumerate();
        threads::share(&mut self.parts.trays, tasks, |tray, (task, positions)| {
            let (mut keys, mut first) = (Vec::new(), task * POSITIONS_IN_A_TASK);
            for batch in positions.chunks(POSITIONS_IN_A_BATCH) {
                key_maker.keys(batch, &mut keys);
                widths.deal(keys.iter().copied().zip((first..).map(&code)), tray)?;
                first += batch.len();
            }
            monitor.report_again()
        })?;
        self.parts.deliver(self.shop)
    }

    pub fn finish(self) -> Result<SparseTable, Error> {
        let (shop, parts, keys) = (self.shop, &self.parts, self.keys);
        let monitor = shop.monitor;
        monitor.enter(Stage::Writing, None);
        let bytes = keys.length + keys.classes * u64::from(self.widths.code) / 8;
        let section = || shop.column(0, bytes / shop.team.count() as u64);
        let mut sections = [section()?, section()?, section()?, section()?];
        let encoders = 0..shop.threads_for(keys.classes);
        let mut encoders: Vec<_> = encoders.map(|_| Encoder::new(self.widths)).collect();
        for run in parts.runs(shop) {
            let pieces = threads::share(&mut encoders, run, |own, part| {
                monitor.report_again()?;
                own.encode(parts, part)
            })?;
            let mut whole = Piece::default();
            pieces.into_iter().for_each(|piece| whole.append(&piece));
            for (section, chunk) in sections.iter_mut().zip(whole.into_chunks()) {
                section.push(&[&chunk], 1)?;
            }
        }
        let [directory, buckets, lows, cells] = sections.map(|own| own.finish());
        Ok(SparseTable {
            keys,
            width: self.widths.code as u8,
            sections: [directory?, buckets?, lows?, cells?],
            is_shared: !shop.team.is_alone(),
        })
    }
}
