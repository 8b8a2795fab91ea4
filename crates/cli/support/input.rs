//! Lines of text as people save them: UTF-8 or UTF-16, with or without a byte order mark, and
//! with any line ends. They are read as they come, so the other end may wait for each answer.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::mem;
use std::ops::Range;
use std::path::Path;

use pilebase_rules::text::{Encoding, printable};

use crate::failure::Failure;

/// The most bytes in a line. docs/speed.md states it.
const MAX_LINE: usize = 64 << 20;
/// The most bytes that are read at a time.
const CHUNK: usize = 1 << 16;

/// The lines of a file, or of the standard input.
pub struct InputLines {
    source: Box<dyn Read>,
    name: String,
    chunk: Box<[u8]>,
    decoder: StreamDecoder,
    /// UTF-8, of which all before `start` has been handed out.
    text: Vec<u8>,
    start: usize,
    /// The last line ended in CR, so an LF that comes next is no line of its own.
    after_return: bool,
    ended: bool,
    number: u64,
}

impl InputLines {
    /// Reads a file, or with none or `-` the standard input.
    pub fn open(path: Option<&Path>) -> Result<InputLines, Failure> {
        let Some(path) = path.filter(|&path| path != "-") else {
            return Ok(InputLines::new(io::stdin(), "the input"));
        };
        let name = printable(&path.to_string_lossy()).into_owned();
        let file = File::open(path)
            .map_err(|error| Failure::Failed(format!("cannot read {name}: {error}")))?;
        Ok(InputLines::new(file, &name))
    }

    fn new(source: impl Read + 'static, name: &str) -> InputLines {
        InputLines {
            source: Box::new(source),
            name: name.into(),
            chunk: vec![0; CHUNK].into(),
            decoder: StreamDecoder::default(),
            text: Vec::new(),
            start: 0,
            after_return: false,
            ended: false,
            number: 0,
        }
    }

    /// The next line, without its end. `out` is flushed before any wait for input.
    #[inline]
    pub fn next(&mut self, out: &mut impl Write) -> Result<Option<&[u8]>, Failure> {
        // A line that takes many reads is still searched only once.
        let mut searched = 0;
        loop {
            self.skip_rest_of_line_end();
            let rest = &self.text[self.start..];
            let is_line_end = |&byte: &u8| byte == b'\n' || byte == b'\r';
            if let Some(at) = rest[searched..].iter().position(is_line_end) {
                return Ok(Some(self.hand_out(searched + at)));
            }
            searched = rest.len();
            if self.ended {
                // The last line needs no end.
                return Ok((searched > 0).then(|| self.hand_out(searched)));
            }
            out.flush()?;
            self.fill()?;
        }
    }

    /// Skips the LF of a CR LF, once it can be told whether one follows.
    #[inline]
    fn skip_rest_of_line_end(&mut self) {
        if self.after_return
            && let Some(&byte) = self.text.get(self.start)
        {
            self.after_return = false;
            self.start += usize::from(byte == b'\n');
        }
    }

    /// Gives the next `length` bytes as a line, and steps past its end.
    #[inline]
    fn hand_out(&mut self, length: usize) -> &[u8] {
        let line = self.start..self.start + length;
        self.after_return = self.text.get(line.end) == Some(&b'\r');
        self.start = self.text.len().min(line.end + 1);
        self.number += 1;
        &self.text[line]
    }

    /// The number of the line that was handed out last, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// A failure at the line that was handed out last.
    pub fn fault(&self, cause: impl Display) -> Failure {
        Failure::Failed(format!("line {} of {}: {cause}", self.number, self.name))
    }

    #[cold]
    fn fill(&mut self) -> Result<(), Failure> {
        self.text.drain(..mem::take(&mut self.start));
        if self.text.len() > MAX_LINE {
            self.number += 1;
            return Err(self.fault(format!(
                "it is longer than {} MiB; put one position on a line",
                MAX_LINE >> 20
            )));
        }
        let length = match self.source.read(&mut self.chunk) {
            Ok(length) => length,
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(()),
            Err(error) => {
                return Err(Failure::Failed(format!(
                    "cannot read {}: {error}",
                    self.name
                )));
            }
        };
        self.ended = length == 0;
        if self.ended {
            self.decoder.finish(&mut self.text);
        } else {
            self.decoder.decode(&self.chunk[..length], &mut self.text);
        }
        Ok(())
    }
}

/// The units of UTF-16 that are the first half of a character.
const HIGH_SURROGATES: Range<u16> = 0xd800..0xdc00;

/// Turns bytes into UTF-8, wherever the reads that bring them end.
#[derive(Default)]
struct StreamDecoder {
    /// `None` until the first bytes have shown it.
    encoding: Option<Encoding>,
    /// Bytes that cannot be decoded until more have come.
    undecoded: Vec<u8>,
}

impl StreamDecoder {
    /// Appends to `text` all that can be decoded once these bytes have come.
    fn decode(&mut self, bytes: &[u8], text: &mut Vec<u8>) {
        self.undecoded.extend_from_slice(bytes);
        // One byte says too little, and so do the first two of UTF-8's byte order mark.
        let is_too_early = matches!(self.undecoded[..], [_] | [0xef, 0xbb]);
        if self.encoding.is_some() || !is_too_early {
            self.decode_whole_characters(text);
        }
    }

    /// Appends the rest. What is not valid becomes U+FFFD, which no position holds.
    fn finish(&mut self, text: &mut Vec<u8>) {
        self.decode_whole_characters(text);
        if !self.undecoded.is_empty() {
            text.extend("\u{fffd}".bytes());
        }
    }

    fn decode_whole_characters(&mut self, text: &mut Vec<u8>) {
        let encoding = self.encoding.get_or_insert_with(|| {
            let (encoding, mark_length) = Encoding::sniff(&self.undecoded);
            self.undecoded.drain(..mark_length);
            encoding
        });
        match encoding {
            Encoding::Utf8 => text.append(&mut self.undecoded),
            Encoding::Utf16Le => self.decode_utf16(u16::from_le_bytes, text),
            Encoding::Utf16Be => self.decode_utf16(u16::from_be_bytes, text),
        }
    }

    fn decode_utf16(&mut self, unit: fn([u8; 2]) -> u16, text: &mut Vec<u8>) {
        let (pairs, _) = self.undecoded.as_chunks();
        let mut units: Vec<u16> = pairs.iter().copied().map(unit).collect();
        units.pop_if(|last| HIGH_SURROGATES.contains(last));
        self.undecoded.drain(..2 * units.len());
        text.extend(String::from_utf16_lossy(&units).bytes());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Gives its bytes a few at a time, as a pipe may.
    struct Trickle(io::Cursor<Vec<u8>>, usize);

    impl Read for Trickle {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.read(&mut buffer[..self.1])
        }
    }

    #[test]
    fn lines_do_not_depend_on_the_encoding_or_on_where_reads_end() {
        let text = "\u{feff}1 2\r\n\r\n3\r\u{1f0a1}\u{3000}4\n\n5";
        let wide =
            |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
        let (little, big) = (wide(u16::to_le_bytes), wide(u16::to_be_bytes));
        for bytes in [
            text.as_bytes(),
            &text.as_bytes()[3..],
            &little,
            &little[2..],
            &big,
            &big[2..],
        ] {
            for step in 1..8 {
                let source = Trickle(io::Cursor::new(bytes.into()), step);
                let mut lines = InputLines::new(source, "");
                let mut read = Vec::new();
                while let Ok(Some(line)) = lines.next(&mut io::sink()) {
                    read.push(String::from_utf8_lossy(line).into_owned());
                }
                assert_eq!(read, ["1 2", "", "3", "\u{1f0a1}\u{3000}4", "", "5"]);
            }
        }
    }
}
