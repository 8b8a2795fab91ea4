//! Text as people save it: UTF-8 or UTF-16, with or without a byte order mark, and any line ends.

use crate::Error;

const BYTE_ORDER_MARK: char = '\u{feff}';
/// What old DOS programs put at the end of a file.
const END_OF_FILE: char = '\u{1a}';
/// All that ends a line, besides LF and CR LF.
const OTHER_LINE_ENDS: [char; 4] = ['\r', '\u{85}', '\u{2028}', '\u{2029}'];

/// How a file's bytes stand for text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// Also ASCII.
    Utf8,
    /// What Windows calls Unicode.
    Utf16Le,
    /// Its big-endian form.
    Utf16Be,
}

impl Encoding {
    /// The encoding that the first bytes show, and the length of its byte order mark.
    pub fn sniff(bytes: &[u8]) -> (Encoding, usize) {
        match bytes {
            [0xef, 0xbb, 0xbf, ..] => (Encoding::Utf8, 3),
            [0xff, 0xfe, ..] => (Encoding::Utf16Le, 2),
            [0xfe, 0xff, ..] => (Encoding::Utf16Be, 2),
            // Without a mark, an ASCII character shows UTF-16 by its zero byte.
            [1..=255, 0, ..] => (Encoding::Utf16Le, 0),
            [0, 1..=255, ..] => (Encoding::Utf16Be, 0),
            _ => (Encoding::Utf8, 0),
        }
    }
}

/// Decodes a file. What is not valid becomes U+FFFD, which only a comment may hold.
pub fn decode(bytes: &[u8]) -> Result<String, Error> {
    let (encoding, mark) = Encoding::sniff(bytes);
    let bytes = &bytes[mark..];
    let text = match encoding {
        Encoding::Utf8 => String::from_utf8_lossy(bytes).into_owned(),
        Encoding::Utf16Le => decode_utf16(bytes, u16::from_le_bytes),
        Encoding::Utf16Be => decode_utf16(bytes, u16::from_be_bytes),
    };
    if text.contains('\0') {
        return Err(Error::new("this is not a text file")
            .with_help("save it as plain text, in UTF-8 or UTF-16"));
    }
    Ok(text)
}

fn decode_utf16(bytes: &[u8], read_unit: fn([u8; 2]) -> u16) -> String {
    let (pairs, odd_byte) = bytes.as_chunks();
    let units: Vec<u16> = pairs.iter().copied().map(read_unit).collect();
    let mut text = String::from_utf16_lossy(&units);
    if !odd_byte.is_empty() {
        text.push(char::REPLACEMENT_CHARACTER);
    }
    text
}

/// The text as a table stores it: no byte order mark, and every line ended by LF.
pub(crate) fn normalise(text: &str) -> String {
    let mut text = text
        .trim_start_matches(BYTE_ORDER_MARK)
        .trim_end_matches(END_OF_FILE)
        .replace("\r\n", "\n")
        .replace(OTHER_LINE_ENDS, "\n");
    if !text.ends_with('\n') {
        text.push('\n');
    }
    text
}

/// An expression that was given on its own, where the end of a line ends only a comment.
pub(crate) fn on_one_line(text: &str) -> String {
    let text = normalise(text);
    let lines: Vec<&str> = text.lines().map(without_comment).collect();
    lines.join(" ")
}

/// A `#` in quotes starts no comment.
pub(crate) fn without_comment(line: &str) -> &str {
    let mut is_quoted = false;
    let starts_comment = |c: char| {
        is_quoted ^= c == '"';
        c == '#' && !is_quoted
    };
    line.split_once(starts_comment)
        .map_or(line, |(code, _)| code)
}
