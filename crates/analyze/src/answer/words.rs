//! The numbers on a line, however people separate them: spaces, commas, brackets or quotes.
//!
//! A comma may also group thousands. Where that reading is possible it is never chosen, and
//! never silently passed over: the line is refused.

use std::ops::Range;

use pilebase_rules::text::printable;

use crate::Error;

/// Why text gives no position.
#[derive(Debug)]
pub enum Misread {
    /// It is not written as a position of this table is. The text gives the cause and the remedy.
    Spelling(String),
    /// It is, but the rules fail on it or have no such opening.
    Other(Error),
}

impl From<Misread> for Error {
    fn from(misread: Misread) -> Error {
        match misread {
            Misread::Spelling(why) => Error::Refused(why),
            Misread::Other(error) => error,
        }
    }
}

/// One line, taken apart. It is used again for the next, so that reading allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct Words {
    pub(super) numbers: Vec<i64>,
    /// For each `name=`, the index of its number.
    pub(super) names: Vec<(usize, String)>,
    /// What stands between the `+` signs, as ranges of `numbers`. A blank line has none.
    pub(super) parts: Vec<Range<usize>>,
    /// Numbers that were written as `1,234`, outside brackets or beside others.
    pub(super) doubtful: Vec<Range<usize>>,
}

impl Words {
    /// The numbers on a line that holds nothing else.
    pub fn plain_numbers(&mut self, line: &[u8]) -> Result<&[i64], Misread> {
        self.split(line)?;
        match (
            self.doubtful.first(),
            self.names.is_empty() && self.parts.len() <= 1,
        ) {
            (Some(run), _) => Err(ambiguous(&self.numbers[run.clone()], "")),
            (None, false) => Err(Misread::Spelling(
                "only numbers belong here, with no `+` or `=`".into(),
            )),
            (None, true) => Ok(&self.numbers),
        }
    }

    #[inline]
    pub(super) fn split(&mut self, line: &[u8]) -> Result<(), Misread> {
        self.numbers.clear();
        self.names.clear();
        self.parts.clear();
        self.doubtful.clear();
        if self.split_plain(line) {
            return Ok(());
        }
        self.numbers.clear();
        if line.is_ascii() {
            return self.split_any(line);
        }
        self.split_any(
            String::from_utf8_lossy(line)
                .chars()
                .map(plain)
                .collect::<String>()
                .as_bytes(),
        )
    }

    /// Takes the usual line: short numbers with no leading zero, and spaces. Returns `false` for any other.
    #[inline]
    fn split_plain(&mut self, line: &[u8]) -> bool {
        let mut at = 0;
        while at < line.len() {
            let (start, mut number) = (at, 0i64);
            while let Some(digit @ b'0'..=b'9') = line.get(at) {
                number = number
                    .wrapping_mul(10)
                    .wrapping_add(i64::from(digit - b'0'));
                at += 1;
            }
            if !matches!(line.get(at), None | Some(b' ' | b'\t')) || at - start > 18 {
                return false;
            }
            if at > start {
                if line[start] == b'0' && at - start > 1 {
                    return false;
                }
                self.numbers.push(number);
            }
            at += 1;
        }
        if !self.numbers.is_empty() {
            self.parts.push(0..self.numbers.len());
        }
        true
    }

    fn split_any(&mut self, line: &[u8]) -> Result<(), Misread> {
        let refuse = |text: &str| Err(Misread::Spelling(text.into()));
        let (mut at, mut first, mut depth, mut bracketed) = (0, 0, 0usize, false);
        let mut previous: &[u8] = &[];
        while let Some(&byte) = line.get(at) {
            if !is_mark(byte) {
                let word = word_at(line, at);
                if line[at + word.len()..].trim_ascii_start().starts_with(b"=") {
                    self.names.push((
                        self.numbers.len(),
                        String::from_utf8_lossy(word).into_owned(),
                    ));
                } else {
                    self.note_grouping(line, at);
                    self.numbers.push(number(word, previous)?);
                }
                (at, previous) = (at + word.len(), word);
                continue;
            }
            match byte {
                b'(' | b'[' | b'{' => (depth, bracketed) = (depth + 1, true),
                b')' | b']' | b'}' if depth == 0 => {
                    return refuse("a bracket is closed that was never opened");
                }
                b')' | b']' | b'}' => depth -= 1,
                b'=' if self
                    .names
                    .last()
                    .is_none_or(|(index, _)| *index != self.numbers.len()) =>
                {
                    return refuse("`=` needs a name before it, as in `a=5`");
                }
                b'+' if first == self.numbers.len() && !bracketed => return refuse(LONE_PLUS),
                b'+' => {
                    self.parts.push(first..self.numbers.len());
                    (first, bracketed, previous) = (self.numbers.len(), false, &[]);
                }
                _ => {}
            }
            at += 1;
        }
        if depth > 0 {
            return refuse("a bracket is not closed; a position must be on one line");
        }
        let follows = self
            .names
            .iter()
            .skip(1)
            .map(|(index, _)| *index)
            .chain([self.numbers.len()]);
        if let Some(((_, name), _)) = self
            .names
            .iter()
            .zip(follows)
            .find(|((index, _), next)| index == next)
        {
            return refuse(&format!(
                "`{}=` needs a number after it",
                excerpt(name.as_bytes())
            ));
        }
        if first < self.numbers.len() || bracketed {
            self.parts.push(first..self.numbers.len());
        } else if !self.parts.is_empty() {
            return refuse(LONE_PLUS);
        }
        Ok(())
    }

    /// Marks the numbers from `at` on if they look like one number in groups of three digits.
    fn note_grouping(&mut self, line: &[u8], at: usize) {
        let in_run = |byte: &u8| byte.is_ascii_digit() || matches!(byte, b',' | b'-');
        if at > 1 && line[at - 1] == b',' && line[at - 2].is_ascii_digit() {
            return;
        }
        let length = line[at..]
            .iter()
            .take(LONGEST + 1)
            .take_while(|byte| in_run(byte))
            .count();
        let run = &line[at..at + length];
        let mut groups = run
            .strip_suffix(b",")
            .unwrap_or(run)
            .split(|&byte| byte == b',');
        let opens = groups.next().is_some_and(could_lead_thousands);
        let count = groups.try_fold(1, |count, group| {
            (group.len() == 3 && group[0] != b'-').then_some(count + 1)
        });
        // `[1,234]` is how programs print a list.
        let listed = line[..at].last().is_some_and(|byte| b"([{".contains(byte))
            && line
                .get(at + length)
                .is_some_and(|byte| b")]}".contains(byte));
        if let Some(count @ 2..) = count.filter(|_| opens && !listed && length <= LONGEST) {
            self.doubtful
                .push(self.numbers.len()..self.numbers.len() + count);
        }
    }
}

/// The bytes of the longest number with a sign and its thousands grouped.
const LONGEST: usize = "-9,223,372,036,854,775,807".len();

const LONE_PLUS: &str = "`+` needs a position on each side, as in `3 4 + 5 5`";

/// What ends a word. 0x1a is the end-of-file mark of DOS.
fn is_mark(byte: u8) -> bool {
    matches!(
        byte,
        b' ' | b'\t'
            ..=b'\r'
                | 0x1a
                | b','
                | b';'
                | b'"'
                | b'+'
                | b'='
                | b'('
                | b')'
                | b'['
                | b']'
                | b'{'
                | b'}'
    )
}

fn word_at(line: &[u8], at: usize) -> &[u8] {
    line[at..]
        .split(|&byte| is_mark(byte))
        .next()
        .unwrap_or(&[])
}

/// The ASCII character that another keyboard or a word processor stands this one in for.
fn plain(c: char) -> char {
    match c {
        '\u{ff01}'..='\u{ff5e}' => char::from((c as u32 - 0xfee0) as u8),
        '\u{2212}' => '-',
        // Thin spaces are what typesetters group thousands with.
        '\u{2009}' | '\u{202f}' | '\u{3001}' => ',',
        // These end a line, so they must not join two positions into one.
        '\u{85}' | '\u{2028}' | '\u{2029}' => c,
        '\u{feff}' => ' ',
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}

fn could_lead_thousands(word: &[u8]) -> bool {
    let digits = word.strip_prefix(b"-").unwrap_or(word);
    matches!(digits, [b'1'..=b'9', rest @ ..] if rest.len() <= 2 && rest.iter().all(u8::is_ascii_digit))
}

fn number(word: &[u8], previous: &[u8]) -> Result<i64, Misread> {
    let refuse = |why: &str| Misread::Spelling(format!("`{}` {why}", excerpt(word)));
    let (sign, digits) = word
        .strip_prefix(b"-")
        .map_or((1, word), |digits| (-1, digits));
    if !digits
        .split(|&byte| byte == b'_')
        .all(|group| !group.is_empty() && group.iter().all(u8::is_ascii_digit))
    {
        return Err(refuse(
            "is not a whole number; write digits only, as in `1000` or `1_000`",
        ));
    }
    if matches!(word, [b'0', _, _]) && could_lead_thousands(previous) {
        let before = excerpt(previous);
        return Err(refuse(&format!(
            "after `{before}` looks like a group of thousands; write one number with no separator, \
             or two with no leading zeros"
        )));
    }
    let mut digits = digits
        .iter()
        .filter(|&&byte| byte != b'_')
        .map(|digit| sign * i64::from(digit - b'0'));
    digits
        .try_fold(0i64, |number, digit| {
            number.checked_mul(10)?.checked_add(digit)
        })
        .ok_or_else(|| refuse(&format!("is too large; numbers go up to {}", i64::MAX)))
}

/// The start of a user's word, safe to print.
pub(super) fn excerpt(word: &[u8]) -> String {
    let text = String::from_utf8_lossy(&word[..word.len().min(40)]);
    format!(
        "{}{}",
        printable(&text),
        if word.len() > 40 { "..." } else { "" }
    )
}

pub(super) fn ambiguous(numbers: &[i64], or_else: &str) -> Misread {
    let joined = |with: &str| {
        excerpt(
            numbers
                .iter()
                .map(i64::to_string)
                .collect::<Vec<_>>()
                .join(with)
                .as_bytes(),
        )
    };
    let (written, one, several) = (joined(","), joined(""), joined(" "));
    Misread::Spelling(format!(
        "`{written}` may be one number or several; write `{one}` or `{several}`{or_else}"
    ))
}
