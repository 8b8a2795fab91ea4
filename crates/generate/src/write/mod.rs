//! The one writer that serves every engine, so that equal rules give equal bytes.
//!
//! An engine pushes the table's bits in order. They are packed into batches, which are laid
//! out, checksummed and written, on a second thread once that is work enough.

pub(crate) mod atomic;
mod blocks;
mod direct;
mod file;
mod layout;
mod packer;

use std::sync::mpsc;

use pilebase::position::Numbering;
use pilebase::{Layout, Period, ValueKind};

use crate::simd::Simd;
use crate::{Error, memory, threads};
use blocks::Blocks;
use layout::LayoutWriter;
use packer::{FAR_BATCH, Flush, NEAR_BATCH, Packer};

/// Below this many bits, a second thread costs more than it saves.
const WORTH_A_THREAD: u64 = 1 << 25;
/// Batches that may wait for the second thread.
const QUEUE: usize = 24;

/// Where a file's bytes go.
pub(crate) trait Output: Send {
    /// Refuses a file of this length if there is no room for it.
    fn reserve(&mut self, length: u64) -> Result<(), Error>;
    fn append(&mut self, bytes: &[u8]) -> Result<(), Error>;
    /// Follows the last bytes.
    fn finish(&mut self) -> Result<(), Error> {
        Ok(())
    }
}

impl Output for Vec<u8> {
    fn reserve(&mut self, length: u64) -> Result<(), Error> {
        memory::reserve(self, usize::try_from(length).unwrap_or(usize::MAX))
    }

    fn append(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.extend_from_slice(bytes);
        Ok(())
    }
}

/// All that a file says besides its cells.
pub(crate) struct Description<'a> {
    pub numbering: &'a Numbering,
    pub kind: ValueKind,
    pub misere: bool,
    pub rules: &'a str,
    pub parameters: String,
    pub width: u8,
    pub period: Option<Period>,
}

#[derive(Clone, Copy)]
pub(crate) struct Options {
    pub layout: Option<Layout>,
    pub threads: usize,
    pub simd: Simd,
}

/// Takes the next so many bits of the table, from the start of some words.
pub(crate) type Sink<'a> = dyn FnMut(&[u64], usize) -> Result<(), Error> + Send + 'a;

/// Writes the table whose bits `produce` gives to its sink.
pub(crate) fn write(
    table: &Description,
    options: Options,
    output: &mut dyn Output,
    produce: impl FnOnce(&mut Sink) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut writer = LayoutWriter::new(table, options, output)?;
    let may_share =
        options.threads > 1 && table.numbering.cells() * u64::from(table.width) >= WORTH_A_THREAD;
    let (packed, written) = std::thread::scope(|scope| {
        let (send_spare, spare) = mpsc::channel();
        let (mut here, mut there) = (Some((&mut writer, send_spare)), None);
        let (here, handover) = (&mut here, &mut there);
        let packed = pack(table, options, produce, &mut move |words| {
            if let Some((writer, send_spare)) =
                here.take_if(|(writer, _)| may_share && writer.is_busy())
            {
                let (send_full, full) = mpsc::sync_channel::<Vec<u64>>(QUEUE);
                let consume = move || {
                    std::iter::from_fn(|| threads::receive(&full)).try_for_each(|words| {
                        writer.batch(&words).map(|()| drop(send_spare.send(words)))
                    })
                };
                *handover = Some((send_full, threads::spawn(scope, consume)));
            }
            match (&mut *here, &*handover) {
                (Some((writer, _)), _) => writer.batch(&words).map(|()| words),
                // The other thread hangs up only when it fails, and then its error is the one to report.
                (None, there) => {
                    there
                        .as_ref()
                        .and_then(|(send_full, _)| send_full.send(words).ok())
                        .ok_or(Error::Cancelled)?;
                    Ok(spare
                        .try_recv()
                        .ok()
                        .filter(|words| words.len() > NEAR_BATCH)
                        .unwrap_or_else(|| vec![0; FAR_BATCH]))
                }
            }
        });
        (
            packed,
            there
                .map(|(_, consumer)| consumer)
                .map_or(Ok(()), threads::join),
        )
    });
    written.and(packed)?;
    writer.finish()
}

/// Runs `produce`, and pads each row that it gives to the layout's stride.
fn pack(
    table: &Description,
    options: Options,
    produce: impl FnOnce(&mut Sink) -> Result<(), Error>,
    flush: &mut impl Flush,
) -> Result<(), Error> {
    let width = u64::from(table.width);
    let row = table.numbering.row_length() * width;
    let padding = layout::row_stride(table, options.layout) * width - row;
    let unit = if options.layout == Some(Layout::Dense) {
        1
    } else {
        Blocks::unit(table.width)
    };
    let (mut packer, mut left) = (Packer::new(NEAR_BATCH, unit, options.simd), row);
    produce(&mut |words, count| {
        if padding == 0 {
            return packer.copy(words, 0, count, flush);
        }
        let mut from = 0;
        while from < count {
            let piece = left.min((count - from) as u64);
            packer.copy(words, from, piece as usize, flush)?;
            (from, left) = (from + piece as usize, left - piece);
            if left == 0 {
                packer.zeros(padding, flush)?;
                left = row;
            }
        }
        Ok(())
    })?;
    packer.finish(flush)
}

/// Gives a sink these codes, `width` bits each.
pub(crate) fn push_codes(codes: &[u32], width: u8, sink: &mut Sink) -> Result<(), Error> {
    let (width, mut words) = (usize::from(width), Vec::new());
    codes.chunks(1 << 14).try_for_each(|codes| {
        words.clear();
        let (mut word, mut used) = (0u64, 0);
        for &code in codes {
            word |= u64::from(code) << used;
            used += width;
            if used >= 64 {
                words.push(word);
                used -= 64;
                word = u64::from(code) >> (width - used);
            }
        }
        words.push(word);
        sink(&words, codes.len() * width)
    })
}
