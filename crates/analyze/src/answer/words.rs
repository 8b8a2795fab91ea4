//! The numbers on a line, however people separate them: spaces, commas, brackets or quotes.
//!
//! A comma may also group thousands. Where that reading is possible it is never chosen, and
//! never silently passed over: the line is refused.

use std::ops::Range;

use super::{Excerpt, Misspelling};

/// A number of at most so many digits cannot overflow.
pub(super) const SAFE_DIGITS: usize = i64::MAX.ilog10() as usize;
/// The bytes of the longest number with a sign and its thousands grouped.
const LONGEST_GROUPED: usize = "-9,223,372,036,854,775,807".len();
/// What DOS ends a text file with.
const END_OF_FILE: u8 = 0x1a;
/// The no-break, thin, figure, punctuation and hair spaces.
const GROUPING_SPACES: [char; 7] = [
    '\u{a0}', '\u{202f}', '\u{2006}', '\u{2007}', '\u{2008}', '\u{2009}', '\u{200a}',
];
/// How far the full-width forms of East Asian keyboards are from their ASCII characters.
const FULL_WIDTH_OFFSET: u32 = '\u{ff01}' as u32 - '!' as u32;

/// One line, taken apart. It is used again for the next, so that reading allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct Words {
    pub(super) numbers: Vec<i64>,
    /// Each `name=`, in order.
    pub(super) names: Vec<NumberName>,
    /// What stands between the `+` signs, as ranges of `numbers`. A blank line has none.
    pub(super) parts: Vec<Range<usize>>,
    /// Numbers that were written as `1,234`, outside brackets or beside others.
    pub(super) doubtful: Vec<Range<usize>>,
    pub(super) empty_cells: EmptyCells,
}

/// Where commas or semicolons, outside brackets, have nothing between them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum EmptyCells {
    #[default]
    None,
    /// As in `3,5,`, which is how a spreadsheet fills up a short row.
    AtTheEnd,
    /// As in `,5` or `3,,5`; or the line has nothing but empty cells.
    InPlaceOfANumber,
}

/// The `a` of `a=5`.
#[derive(Clone, Debug)]
pub(super) struct NumberName {
    pub text: String,
    /// Which of the line's numbers it names.
    pub index: usize,
}

impl Words {
    /// The numbers on a line that holds nothing else.
    pub fn plain_numbers(&mut self, line: &[u8]) -> Result<&[i64], Box<Misspelling>> {
        self.split(line)?;
        if let Some(run) = self.doubtful.first() {
            return Err(Box::new(Misspelling::Ambiguous {
                numbers: self.numbers[run.clone()].to_vec(),
                fits_axes: false,
            }));
        }
        if !self.names.is_empty() || self.parts.len() > 1 {
            return Err(Box::new(Misspelling::NotOnlyNumbers));
        }
        Ok(&self.numbers)
    }

    /// Those of the last line.
    pub fn numbers(&self) -> &[i64] {
        &self.numbers
    }

    /// Whether a line holds nothing but spaces.
    pub(super) fn is_blank(&mut self, line: &[u8]) -> bool {
        self.split(line).is_ok() && self.parts.is_empty() && self.empty_cells == EmptyCells::None
    }

    /// Whether the last line had an empty cell before a number, or in place of all.
    pub fn lacks_a_number(&self) -> bool {
        self.empty_cells == EmptyCells::InPlaceOfANumber
    }

    /// Whether these numbers are all of one part.
    pub(super) fn is_whole_part(&self, run: &Range<usize>) -> bool {
        let ends = |range: &Range<usize>| (range.start, range.end);
        self.parts.binary_search_by_key(&ends(run), ends).is_ok()
    }

    /// Replaces the words by those of a line.
    #[inline]
    pub(super) fn split(&mut self, line: &[u8]) -> Result<(), Box<Misspelling>> {
        self.numbers.clear();
        self.names.clear();
        self.parts.clear();
        self.doubtful.clear();
        self.empty_cells = EmptyCells::None;
        if self.split_usual(line) {
            return Ok(());
        }
        self.numbers.clear();
        self.split_any(line)
    }

    /// Takes the usual line: short numbers with no leading zero, and spaces. Returns `false` for
    /// any other.
    #[inline]
    fn split_usual(&mut self, line: &[u8]) -> bool {
        let mut at = 0;
        while at < line.len() {
            let start = at;
            let mut number = 0i64;
            while let Some(digit @ b'0'..=b'9') = line.get(at) {
                let digit = i64::from(digit - b'0');
                number = number.wrapping_mul(10).wrapping_add(digit);
                at += 1;
            }
            let digits = at - start;
            let ends_at_space = matches!(line.get(at), None | Some(b' ' | b'\t'));
            if !ends_at_space || digits > SAFE_DIGITS {
                return false;
            }
            if digits > 0 {
                if line[start] == b'0' && digits > 1 {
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

    fn split_any(&mut self, line: &[u8]) -> Result<(), Box<Misspelling>> {
        if line.is_ascii() {
            return LineSplitter::new(self, line).run();
        }
        let text = with_ascii_marks(&String::from_utf8_lossy(line));
        LineSplitter::new(self, text.as_bytes()).run()
    }
}

/// Goes once through a line of any spelling, and fills in its [`Words`].
struct LineSplitter<'a> {
    words: &'a mut Words,
    line: &'a [u8],
    open_brackets: usize,
    /// The index of the first number of the part in hand.
    part_start: usize,
    /// With brackets, a part needs no numbers: `[]` is the empty bag.
    part_has_brackets: bool,
    /// The last word of the part in hand.
    previous_word: &'a [u8],
    /// Whether nothing has come since the last comma or semicolon, or since the start.
    cell_is_empty: bool,
    /// Whether the line has had a comma, a semicolon or a quote.
    has_cells: bool,
}

impl<'a> LineSplitter<'a> {
    fn new(words: &'a mut Words, line: &'a [u8]) -> LineSplitter<'a> {
        LineSplitter {
            words,
            line,
            open_brackets: 0,
            part_start: 0,
            part_has_brackets: false,
            previous_word: &[],
            cell_is_empty: true,
            has_cells: false,
        }
    }

    fn run(mut self) -> Result<(), Box<Misspelling>> {
        let mut at = 0;
        while let Some(&byte) = self.line.get(at) {
            if is_mark(byte) {
                self.take_mark(byte)?;
                at += 1;
            } else {
                at = self.take_word(at)?;
            }
        }
        self.finish()
    }

    /// Takes the name or the number that starts at `start`, and returns where it ends.
    fn take_word(&mut self, start: usize) -> Result<usize, Box<Misspelling>> {
        let rest = &self.line[start..];
        let length = rest.iter().position(|&byte| is_mark(byte));
        let (word, after) = rest.split_at(length.unwrap_or(rest.len()));
        let index = self.words.numbers.len();
        if after.trim_ascii_start().starts_with(b"=") {
            let text = String::from_utf8_lossy(word).into_owned();
            self.words.names.push(NumberName { text, index });
        } else {
            if let Some(groups) = groups_of_thousands(self.line, start) {
                self.words.doubtful.push(index..index + groups);
            }
            self.words.numbers.push(number(word, self.previous_word)?);
        }
        self.previous_word = word;
        self.fill_cell();
        Ok(start + word.len())
    }

    fn take_mark(&mut self, mark: u8) -> Result<(), Box<Misspelling>> {
        match mark {
            _ if opens_bracket(mark) => {
                self.open_brackets += 1;
                self.part_has_brackets = true;
                self.fill_cell();
            }
            _ if closes_bracket(mark) => {
                if self.open_brackets == 0 {
                    return Err(Box::new(Misspelling::UnopenedBracket));
                }
                self.open_brackets -= 1;
            }
            b'=' if !self.follows_name() => return Err(Box::new(Misspelling::EqualsWithoutName)),
            b'+' => self.end_part()?,
            b',' | b';' if self.open_brackets == 0 => self.end_cell(),
            b'"' => self.has_cells = true,
            _ => {}
        }
        Ok(())
    }

    fn fill_cell(&mut self) {
        self.cell_is_empty = false;
        if self.words.empty_cells == EmptyCells::AtTheEnd {
            self.words.empty_cells = EmptyCells::InPlaceOfANumber;
        }
    }

    fn end_cell(&mut self) {
        if self.cell_is_empty && self.words.empty_cells == EmptyCells::None {
            self.words.empty_cells = EmptyCells::AtTheEnd;
        }
        self.cell_is_empty = true;
        self.has_cells = true;
    }

    /// Whether a name is waiting for its number.
    fn follows_name(&self) -> bool {
        let last = self.words.names.last();
        last.is_some_and(|name| name.index == self.words.numbers.len())
    }

    fn is_part_blank(&self) -> bool {
        self.part_start == self.words.numbers.len() && !self.part_has_brackets
    }

    fn end_part(&mut self) -> Result<(), Box<Misspelling>> {
        if self.is_part_blank() {
            return Err(Box::new(Misspelling::LonePlus));
        }
        let end = self.words.numbers.len();
        self.words.parts.push(self.part_start..end);
        self.part_start = end;
        self.part_has_brackets = false;
        self.previous_word = &[];
        Ok(())
    }

    fn finish(mut self) -> Result<(), Box<Misspelling>> {
        if self.open_brackets > 0 {
            return Err(Box::new(Misspelling::UnclosedBracket));
        }
        if let Some(name) = self.name_without_number() {
            let name = Excerpt::new(&name.text);
            return Err(Box::new(Misspelling::NameWithoutNumber(name)));
        }
        let is_line_blank = self.words.parts.is_empty() && self.is_part_blank();
        if is_line_blank {
            if self.has_cells {
                self.words.empty_cells = EmptyCells::InPlaceOfANumber;
            }
            return Ok(());
        }
        self.end_cell();
        self.end_part()
    }

    /// The first name that another name follows, or the end of the line, before any number does.
    fn name_without_number(&self) -> Option<&NumberName> {
        let names = &self.words.names;
        match names.windows(2).find(|pair| pair[0].index == pair[1].index) {
            Some(pair) => pair.first(),
            None => names.last().filter(|_| self.follows_name()),
        }
    }
}

/// How many numbers from `start` on look like one number in groups of three digits, if several do.
fn groups_of_thousands(line: &[u8], start: usize) -> Option<usize> {
    let (before, rest) = line.split_at(start);
    let is_later_group = matches!(before, [.., b'0'..=b'9', b',']);
    if is_later_group {
        return None;
    }

    let in_run = |byte: &&u8| matches!(byte, b'0'..=b'9' | b',' | b'-');
    let within_reach = rest.iter().take(LONGEST_GROUPED + 1);
    let (run, after) = rest.split_at(within_reach.take_while(in_run).count());
    // `[1,234]` is how programs print a list.
    let is_list = before.last().copied().is_some_and(opens_bracket)
        && after.first().copied().is_some_and(closes_bracket);
    if is_list || run.len() > LONGEST_GROUPED {
        return None;
    }

    let run = run.strip_suffix(b",").unwrap_or(run);
    let mut groups = run.split(|&byte| byte == b',');
    if !could_lead_thousands(groups.next()?) {
        return None;
    }
    let mut count = 1;
    for group in groups {
        if group.len() != 3 || group[0] == b'-' {
            return None;
        }
        count += 1;
    }
    (count > 1).then_some(count)
}

/// Whether a word could be the first group of a number: one to three digits, and no leading zero.
fn could_lead_thousands(word: &[u8]) -> bool {
    match word.strip_prefix(b"-").unwrap_or(word) {
        [b'1'..=b'9', rest @ ..] => rest.len() <= 2 && rest.iter().all(u8::is_ascii_digit),
        _ => false,
    }
}

/// The number that a word spells. `previous` is the word before it.
fn number(word: &[u8], previous: &[u8]) -> Result<i64, Box<Misspelling>> {
    let (digits, radix) = match word.strip_prefix(b"-").unwrap_or(word) {
        [b'0', b'x' | b'X', digits @ ..] => (digits, 16),
        [b'0', b'o' | b'O', digits @ ..] => (digits, 8),
        [b'0', b'b' | b'B', digits @ ..] => (digits, 2),
        digits => (digits, 10),
    };
    let is_digit = |&byte: &u8| char::from(byte).is_digit(radix);
    let is_digits = |group: &[u8]| !group.is_empty() && group.iter().all(is_digit);
    if !digits.split(|&byte| byte == b'_').all(is_digits) {
        return Err(Box::new(Misspelling::NotANumber(Excerpt::new(word))));
    }
    if radix == 10 && matches!(word, [b'0', _, _]) && could_lead_thousands(previous) {
        return Err(Box::new(Misspelling::GroupOfThousands {
            before: Excerpt::new(previous),
            group: Excerpt::new(word),
        }));
    }
    let number = magnitude(digits, radix).and_then(|magnitude| {
        if word.starts_with(b"-") {
            0i64.checked_sub_unsigned(magnitude)
        } else {
            i64::try_from(magnitude).ok()
        }
    });
    number.ok_or_else(|| Box::new(Misspelling::TooLarge(Excerpt::new(word))))
}

/// The number that digits and underscores spell, unless it overflows.
fn magnitude(digits: &[u8], radix: u32) -> Option<u64> {
    let mut number = 0u64;
    for digit in digits
        .iter()
        .filter_map(|&byte| char::from(byte).to_digit(radix))
    {
        number = number
            .checked_mul(radix.into())?
            .checked_add(digit.into())?;
    }
    Some(number)
}

/// Whether a byte ends a word.
fn is_mark(byte: u8) -> bool {
    let is_space = matches!(byte, b' ' | b'\t'..=b'\r' | END_OF_FILE);
    let is_punctuation = matches!(byte, b',' | b';' | b'"' | b'+' | b'=');
    is_space || is_punctuation || opens_bracket(byte) || closes_bracket(byte)
}

fn opens_bracket(byte: u8) -> bool {
    matches!(byte, b'(' | b'[' | b'{')
}

fn closes_bracket(byte: u8) -> bool {
    matches!(byte, b')' | b']' | b'}')
}

/// The text with the digits and marks of ASCII. Between two digits, a space that typesetters group
/// thousands with is a comma, so that it is doubted as one.
fn with_ascii_marks(text: &str) -> String {
    let characters: Vec<char> = text.chars().collect();
    let is_digit = |at: usize| {
        characters
            .get(at)
            .is_some_and(|&c| as_ascii(c).is_ascii_digit())
    };
    let plain = |(at, &c): (usize, &char)| {
        let may_group =
            GROUPING_SPACES.contains(&c) && is_digit(at.wrapping_sub(1)) && is_digit(at + 1);
        if may_group { ',' } else { as_ascii(c) }
    };
    characters.iter().enumerate().map(plain).collect()
}

/// The ASCII character that another keyboard or a word processor stands this one in for.
fn as_ascii(c: char) -> char {
    match c {
        '\u{ff01}'..='\u{ff5e}' => char::from((c as u32 - FULL_WIDTH_OFFSET) as u8),
        '\u{2212}' => '-',
        '\u{3001}' => ',',
        // These end a line, so they must not join two positions into one.
        '\u{85}' | '\u{2028}' | '\u{2029}' => c,
        '\u{feff}' => ' ',
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}
