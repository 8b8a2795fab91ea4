//! Lines of text as people save them: UTF-8 or UTF-16, with or without a byte order mark, and
//! with any line ends. They are read as they come, so the other end may wait for each answer.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use pilebase_rules::text::{Encoding, printable};

use crate::failure::Failure;

/// The most bytes in a line. docs/limits.md states it.
const MAX_LINE: usize = 64 << 20;
const CHUNK: usize = 1 << 16;

pub struct Lines {
    source: Box<dyn Read>,
    name: String,
    encoding: Option<Encoding>,
    chunk: Box<[u8]>,
    /// Bytes that cannot be decoded until more have come.
    undecoded: Vec<u8>,
    /// UTF-8, of which all before `start` has been handed out.
    text: Vec<u8>,
    start: usize,
    /// The last line ended in CR, so an LF that comes next is no line of its own.
    after_return: bool,
    ended: bool,
    number: u64,
}

impl Lines {
    /// Reads a file, or with none or `-` the standard input.
    pub fn open(path: Option<&Path>) -> Result<Lines, Failure> {
        let Some(path) = path.filter(|&path| path != "-") else {
            return Ok(Lines::new(io::stdin(), "the input"));
        };
        let name = printable(&path.to_string_lossy()).into_owned();
        let file = File::open(path)
            .map_err(|error| Failure::Failed(format!("cannot read {name}: {error}")))?;
        Ok(Lines::new(file, &name))
    }

    fn new(source: impl Read + 'static, name: &str) -> Lines {
        Lines {
            source: Box::new(source),
            name: name.into(),
            encoding: None,
            chunk: vec![0; CHUNK].into(),
            undecoded: Vec::new(),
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
        let mut searched = 0;
        loop {
            if self.start < self.text.len() && std::mem::take(&mut self.after_return) {
                self.start += usize::from(self.text[self.start] == b'\n');
            }
            let (start, rest) = (self.start, &self.text[self.start..]);
            let found = rest[searched..]
                .iter()
                .position(|&byte| byte == b'\n' || byte == b'\r');
            if let Some(length) = found
                .map(|at| searched + at)
                .or((self.ended && !rest.is_empty()).then_some(rest.len()))
            {
                self.after_return = rest.get(length) == Some(&b'\r');
                (self.start, self.number) =
                    (self.text.len().min(start + length + 1), self.number + 1);
                return Ok(Some(&self.text[start..start + length]));
            }
            if self.ended {
                return Ok(None);
            }
            searched = rest.len();
            out.flush()?;
            self.fill()?;
        }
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
        self.text.drain(..std::mem::take(&mut self.start));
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
        self.undecoded.extend_from_slice(&self.chunk[..length]);
        if self.encoding.is_none()
            && (self.ended || !matches!(self.undecoded[..], [_] | [0xef, 0xbb]))
        {
            let (encoding, mark) = Encoding::sniff(&self.undecoded);
            self.undecoded.drain(..mark);
            self.encoding = Some(encoding);
        }
        match self.encoding {
            None => {}
            Some(Encoding::Utf8) => self.text.append(&mut self.undecoded),
            Some(Encoding::Utf16Le) => self.widen(u16::from_le_bytes),
            Some(Encoding::Utf16Be) => self.widen(u16::from_be_bytes),
        }
        Ok(())
    }

    /// Decodes the whole characters of UTF-16. What is not valid becomes U+FFFD, which no position holds.
    fn widen(&mut self, unit: fn([u8; 2]) -> u16) {
        let mut units: Vec<u16> = self
            .undecoded
            .as_chunks()
            .0
            .iter()
            .map(|&pair| unit(pair))
            .collect();
        units.pop_if(|last| (0xd800..0xdc00).contains(last));
        self.undecoded.drain(..2 * units.len());
        self.text.extend(String::from_utf16_lossy(&units).bytes());
        if self.ended && !self.undecoded.is_empty() {
            self.text.extend("\u{fffd}".bytes());
        }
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
                let (mut lines, mut read) = (
                    Lines::new(Trickle(io::Cursor::new(bytes.into()), step), ""),
                    Vec::new(),
                );
                while let Ok(Some(line)) = lines.next(&mut io::sink()) {
                    read.push(String::from_utf8_lossy(line).into_owned());
                }
                assert_eq!(read, ["1 2", "", "3", "\u{1f0a1}\u{3000}4", "", "5"]);
            }
        }
    }
}
