//! The one writer that serves every engine, so that equal rules give equal bytes.
//!
//! An engine gives the table's bits, in order, to a [`Sink`]. From there they pass through:
//!
//! | Module | Step |
//! | --- | --- |
//! | [`padding`], [`packer`] | Rows are padded to the layout's stride, and joined into batches. |
//! | [`relay`] | Batches go to a second thread, once that is worth it. |
//! | [`layout`], [`blocks`] | The dense or the compact layout is chosen and built. |
//! | [`sparse`] | In place of all those, classes are sorted by their keys. |
//! | [`file`] | The head, the sections and the checksums go to an [`Output`]. |
//! | [`atomic`], [`destination`] | An output that is a file appears whole or not at all, and destroys no other. |

pub(crate) mod atomic;
mod blocks;
mod destination;
mod direct;
pub(crate) mod durable;
mod file;
mod layout;
mod packer;
mod padding;
mod relay;
mod sink;
pub(crate) mod sparse;
pub(crate) mod unfinished;

use std::io::{self, Read};
use std::sync::{Mutex, PoisonError};

use pilebase::position::Numbering;
use pilebase::value::Valuation;
use pilebase::{Layout, Period};

use crate::simd::Simd;
use crate::work::{Loader, Saver};
use crate::{Error, memory};
use layout::LayoutWriter;
use packer::Packer;
use padding::Padder;
use relay::Relay;
use sink::Pipeline;
pub(crate) use sink::{Loaded, RowSink, Sink};

/// Below this many bits, a second thread costs more than it saves.
const WORTH_A_THREAD: u64 = 1 << 25;
/// The codes that [`push_codes`] packs at a time.
pub(crate) const CODES_AT_ONCE: usize = 1 << 14;

/// Where a file's bytes go.
pub(crate) trait Output: Send {
    /// Refuses a file of this length if there is no room for it.
    fn reserve(&mut self, length: u64) -> Result<(), Error>;
    /// Takes the file's next bytes.
    fn append(&mut self, bytes: &[u8]) -> Result<(), Error>;
    /// Follows the last bytes.
    fn finish(&mut self) -> Result<(), Error> {
        Ok(())
    }
    /// Saves the bytes so far, or the way to them.
    fn save(&mut self, saver: &mut Saver) -> Result<(), Error>;
    /// Takes those in place of its own, if they are still there and sound.
    fn load(&mut self, loader: &mut Loader, is_sound: &Check) -> Result<bool, Error>;
}

/// Reads the bytes of a file so far, and says whether they are as they were written.
pub(crate) type Check<'a> = dyn Fn(&mut dyn Read) -> io::Result<bool> + 'a;

impl Output for Vec<u8> {
    fn save(&mut self, saver: &mut Saver) -> Result<(), Error> {
        // A file saves its length here, which is never 0.
        saver.number(0)?;
        saver.list(self)
    }

    fn load(&mut self, loader: &mut Loader, _: &Check) -> Result<bool, Error> {
        let is_in_snapshot = loader.number()? == 0;
        if is_in_snapshot {
            *self = loader.list()?;
        }
        Ok(is_in_snapshot)
    }

    fn reserve(&mut self, length: u64) -> Result<(), Error> {
        let length = usize::try_from(length).map_err(|_| memory::refused(length))?;
        memory::reserve(self, length)
    }

    fn append(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.extend_from_slice(bytes);
        Ok(())
    }
}

/// All that a file says besides its cells.
pub(crate) struct Description<'a> {
    pub numbering: &'a Numbering,
    pub valuation: Valuation,
    pub misere: bool,
    pub rules: &'a str,
    /// A line `name=value` for each.
    pub parameters: String,
    /// The bits in a cell.
    pub width: u8,
    pub period: Option<Period>,
    /// The section of a proved automaton, which may be empty.
    pub automaton: &'a [u8],
}

/// How to write. Only the layout has a say in the bytes.
#[derive(Clone, Copy)]
pub(crate) struct WriteOptions {
    /// `None` leaves the choice to the writer.
    pub layout: Option<Layout>,
    /// The threads that the writer may use, with the one that calls the sink.
    pub threads: usize,
    pub simd: Simd,
    /// Whether the file may be one that an earlier run began, so that a new one can wait.
    pub may_resume: bool,
}

/// A finished file.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Written {
    pub cells: u64,
    pub bytes: u64,
    pub layout: Layout,
}

/// Writes the table whose bits `produce` gives to its sink, and says what became of it.
pub(crate) fn write(
    table: &Description,
    options: WriteOptions,
    output: &mut dyn Output,
    produce: impl FnOnce(&mut dyn Sink) -> Result<(), Error>,
) -> Result<Written, Error> {
    let bits = table.numbering.cells() * u64::from(table.width);
    let may_use_thread = options.threads > 1 && bits >= WORTH_A_THREAD;

    let writer = LayoutWriter::new(table, options, output)?;
    let (row, unit) = (writer.padded_row(), writer.batch_unit());
    let writer = Mutex::new(writer);
    std::thread::scope(|scope| {
        let relay = Relay::new(&writer, may_use_thread.then_some(scope));
        let padder = Padder::new(row, Packer::new(&relay, unit, options.simd));
        let mut pipeline = Pipeline { padder, relay };
        let produced = produce(&mut pipeline);
        let Pipeline { padder, mut relay } = pipeline;
        let packed = produced.and_then(|()| padder.finish(&mut relay));
        // If the second thread failed, that is why packing did, so its error comes first.
        relay.writer().and(packed)
    })?;
    let writer = writer.into_inner().unwrap_or_else(PoisonError::into_inner);
    writer.finish()
}

/// Gives a sink these codes, `width` bits each.
pub(crate) fn push_codes(codes: &[u32], width: u8, sink: &mut dyn Sink) -> Result<(), Error> {
    let width = usize::from(width);
    let mut words = Vec::new();
    for codes in codes.chunks(CODES_AT_ONCE) {
        pack_codes(codes, width, &mut words);
        sink.push(&words, codes.len() * width)?;
    }
    Ok(())
}

/// Replaces `words` with the codes end to end, the first in the lowest bits.
fn pack_codes(codes: &[u32], width: usize, words: &mut Vec<u64>) {
    words.clear();
    if width == 1 {
        let pack = |codes: &[u32]| {
            (0..)
                .zip(codes)
                .fold(0, |word, (at, &code)| word | code << at)
        };
        let halves = codes
            .chunks(64)
            .map(|codes| codes.split_at(codes.len().min(32)));
        return words
            .extend(halves.map(|(low, high)| u64::from(pack(high)) << 32 | u64::from(pack(low))));
    }
    let mut word = 0u64;
    let mut used = 0;
    for &code in codes {
        word |= u64::from(code) << used;
        used += width;
        if used >= 64 {
            words.push(word);
            // The top bits of the code did not fit, and start the next word.
            used -= 64;
            word = u64::from(code) >> (width - used);
        }
    }
    words.push(word);
}
