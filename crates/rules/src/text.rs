//! Text as people save it: UTF-8 or UTF-16, with or without a byte order mark, and any line ends.

use crate::Error;
pub use crate::error::{nearest, printable};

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
    let wide = |unit: fn([u8; 2]) -> u16| {
        let (units, odd) = bytes.as_chunks();
        let units: Vec<u16> = units
            .iter()
            .map(|&pair| unit(pair))
            .chain(odd.iter().map(|_| 0xfffd))
            .collect();
        String::from_utf16_lossy(&units)
    };
    let text = match encoding {
        Encoding::Utf8 => String::from_utf8_lossy(bytes).into_owned(),
        Encoding::Utf16Le => wide(u16::from_le_bytes),
        Encoding::Utf16Be => wide(u16::from_be_bytes),
    };
    if text.contains('\0') {
        return Err(Error::new("this is not a text file")
            .with_help("save it as plain text, in UTF-8 or UTF-16"));
    }
    Ok(text)
}

/// The text as a table stores it: no byte order mark, and every line ended by LF.
pub(crate) fn normalise(text: &str) -> String {
    let mut text = text
        .trim_start_matches('\u{feff}')
        .trim_end_matches('\u{1a}')
        .replace("\r\n", "\n");
    text = text.replace(['\r', '\u{85}', '\u{2028}', '\u{2029}'], "\n");
    if !text.ends_with('\n') {
        text.push('\n');
    }
    text
}
