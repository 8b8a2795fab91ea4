//! Reading many cells at once, in either layout.

use std::ops::Range;

use pilebase::position::Numbering;
use pilebase::value::Valuation;
use pilebase::{Outcome, Value};

use crate::{Error, Solution};

/// The most cells in a span.
const SPAN: u64 = 1 << 16;
/// The marks in a word.
const WORD: u64 = u64::BITS as u64;
/// The most cells that are marked at a time. One load holds so many, if a cell is one bit.
const HALF_WORD: u64 = WORD / 2;

impl Solution {
    /// Visits the table's positions in order, as spans of cells within one row, while `visit`
    /// returns `true`. It gets the span's first position and its cells. Cells that `where`
    /// leaves out are in no span. Each position of a class is a span of its own.
    pub fn spans(
        &self,
        visit: impl FnMut(&[i64], Range<u64>) -> Result<bool, Error>,
    ) -> Result<(), Error> {
        if self.classes().is_some() {
            return self.members_in_order(visit);
        }
        self.spans_among(0..self.cells(), visit)
    }

    /// As [`spans`](Solution::spans), for the positions in some cells, in the order of those.
    pub(crate) fn spans_among(
        &self,
        cells: Range<u64>,
        mut visit: impl FnMut(&[i64], Range<u64>) -> Result<bool, Error>,
    ) -> Result<(), Error> {
        if self.classes().is_some() {
            return self.each_member(cells, |position, cell| visit(position, cell..cell + 1));
        }
        let numbering = self.numbering();
        let mut position = Vec::new();
        let length = numbering.row_length();
        for row in cells.start / length..cells.end.div_ceil(length) {
            let kept = kept_cells(numbering, row, &mut position);
            let kept = kept.start.max(cells.start)..kept.end.min(cells.end);
            for first in kept.clone().step_by(SPAN as usize) {
                numbering.position(first, &mut position);
                if !visit(&position, first..kept.end.min(first + SPAN))? {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Replaces `codes` by the codes in some cells of one row.
    pub fn codes(&self, cells: Range<u64>, codes: &mut Vec<u32>) -> Result<(), Error> {
        codes.clear();
        self.pieces(cells, |piece| {
            codes.extend((0..piece.cells).map(|cell| piece.code(cell)));
        })
    }

    /// Replaces `marks` by a bit for each of some cells of one row, set where the outcome is
    /// `wanted`. Cells that `where` leaves out read as a code of 0, so keep to a span.
    pub fn marks(
        &self,
        cells: Range<u64>,
        wanted: Outcome,
        marks: &mut Vec<u64>,
    ) -> Result<(), Error> {
        let marker = Marker::new(self.valuation(), wanted);
        marks.clear();
        marks.resize((cells.end - cells.start).div_ceil(WORD) as usize, 0);
        let mut marked = 0;
        self.pieces(cells, |piece| {
            let mut first = 0;
            while first < piece.cells {
                // Stopping at each half of a word keeps a group of marks within one word.
                let count = (piece.cells - first).min(HALF_WORD - marked % HALF_WORD);
                let group = marker.mark(piece, first, count);
                marks[(marked / WORD) as usize] |= group << (marked % WORD);
                first += count;
                marked += count;
            }
        })
    }

    fn pieces(&self, cells: Range<u64>, mut visit: impl FnMut(PackedCells)) -> Result<(), Error> {
        let width = u64::from(self.cell_width());
        let first = self.stored(cells.start);
        let count = cells.end - cells.start;
        self.store.pieces(first, count, |bytes, first_bit, cells| {
            visit(PackedCells {
                bytes,
                first_bit,
                width,
                cells,
            });
        })
    }

    /// Visits the positions with this outcome, or with `None` all of them, in order, while
    /// `visit` returns `true`.
    pub fn each(
        &self,
        wanted: Option<Outcome>,
        visit: impl FnMut(&[i64], Value) -> Result<bool, Error>,
    ) -> Result<(), Error> {
        match wanted {
            Some(wanted) => self.each_with_outcome(wanted, visit),
            None => self.each_position(visit),
        }
    }

    fn each_position(
        &self,
        mut visit: impl FnMut(&[i64], Value) -> Result<bool, Error>,
    ) -> Result<(), Error> {
        let valuation = self.valuation();
        let mut cursor = SpanCursor::new(self.numbering());
        let mut codes = Vec::new();
        self.spans(|first, cells| {
            cursor.start(first, cells.start);
            self.codes(cells.clone(), &mut codes)?;
            for (cell, &code) in cells.zip(&codes) {
                if !visit(cursor.move_to(cell), valuation.decode(code))? {
                    return Ok(false);
                }
            }
            Ok(true)
        })
    }

    fn each_with_outcome(
        &self,
        wanted: Outcome,
        mut visit: impl FnMut(&[i64], Value) -> Result<bool, Error>,
    ) -> Result<(), Error> {
        let mut cursor = SpanCursor::new(self.numbering());
        let mut marks = Vec::new();
        self.spans(|first, cells| {
            cursor.start(first, cells.start);
            self.marks(cells, wanted, &mut marks)?;
            self.each_marked(&mut cursor, &marks, Some(wanted), &mut visit)
        })
    }

    /// Visits the marked positions of the span that a cursor is at the start of, and says whether
    /// `visit` always returned `true`. They all have the `outcome`, if one is given.
    #[inline]
    pub(crate) fn each_marked(
        &self,
        cursor: &mut SpanCursor,
        marks: &[u64],
        outcome: Option<Outcome>,
        visit: &mut impl FnMut(&[i64], Value) -> Result<bool, Error>,
    ) -> Result<bool, Error> {
        let known = outcome
            .filter(|_| !self.valuation().has_number())
            .map(Value::from_outcome);
        let start = cursor.cell;
        for (index, mut word) in (0..).zip(marks.iter().copied()) {
            while word != 0 {
                let cell = start + WORD * index + u64::from(word.trailing_zeros());
                // This clears the lowest mark: 0b1100 & 0b1011 is 0b1000.
                word &= word - 1;
                let value = known.map_or_else(|| self.value_at(cell), Ok)?;
                if !visit(cursor.move_to(cell), value)? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// How many positions have this outcome, or with `None` how many there are.
    pub fn count(&self, wanted: Option<Outcome>) -> Result<u64, Error> {
        match wanted {
            Some(wanted) => self.count_with_outcome(wanted),
            None => self.count_positions(),
        }
    }

    fn count_positions(&self) -> Result<u64, Error> {
        if let Some((_, keys)) = self.classes() {
            return Ok(keys.positions);
        }
        if !self.numbering().has_gaps() {
            return Ok(self.cells());
        }
        let mut count = 0;
        self.spans(|_, cells| {
            count += cells.end - cells.start;
            Ok(true)
        })?;
        Ok(count)
    }

    fn count_with_outcome(&self, wanted: Outcome) -> Result<u64, Error> {
        let mut count = 0;
        let mut marks = Vec::new();
        self.spans_among(0..self.cells(), |_, cells| {
            self.marks(cells, wanted, &mut marks)?;
            count += count_marks(&marks);
            Ok(true)
        })?;
        Ok(count)
    }
}

/// How many bits are set.
pub(crate) fn count_marks(marks: &[u64]) -> u64 {
    marks.iter().map(|word| u64::from(word.count_ones())).sum()
}

/// The cells of a row that hold positions. `scratch` is working memory.
fn kept_cells(numbering: &Numbering, row: u64, scratch: &mut Vec<i64>) -> Range<u64> {
    let start = row * numbering.row_length();
    match numbering {
        Numbering::Grid(grid) => {
            numbering.position(start, scratch);
            let last_axis = grid.axes().len() - 1;
            let cell_of = |coordinate: i64| start + coordinate.abs_diff(scratch[last_axis]);
            match grid.coordinates().span(scratch, last_axis) {
                Some((low, high)) => cell_of(low)..cell_of(high) + 1,
                None => start..start,
            }
        }
        Numbering::Ranks(_) | Numbering::Classes(_) => start..start + numbering.row_length(),
    }
}

/// Gives the positions of one span's cells, without numbering each afresh where that can be spared.
pub(crate) struct SpanCursor<'a> {
    numbering: &'a Numbering,
    cell: u64,
    position: Vec<i64>,
}

impl<'a> SpanCursor<'a> {
    pub fn new(numbering: &'a Numbering) -> SpanCursor<'a> {
        SpanCursor {
            numbering,
            cell: 0,
            position: Vec::new(),
        }
    }

    /// Starts on a span, whose first `position` is in `cell`.
    pub fn start(&mut self, position: &[i64], cell: u64) {
        position.clone_into(&mut self.position);
        self.cell = cell;
    }

    /// The position in a cell further on in the span.
    #[inline]
    fn move_to(&mut self, cell: u64) -> &[i64] {
        match self.numbering {
            // Along a row only the last coordinate changes.
            Numbering::Grid(_) => {
                let last_axis = self.position.len() - 1;
                self.position[last_axis] += (cell - self.cell) as i64;
            }
            Numbering::Ranks(ranks) => ranks.position(cell, &mut self.position),
            // Such a span has one cell.
            Numbering::Classes(_) => {}
        }
        self.cell = cell;
        &self.position
    }
}

/// Cells that lie side by side in the file. An eight-byte load can read any of them.
#[derive(Clone, Copy)]
struct PackedCells<'a> {
    bytes: &'a [u8],
    first_bit: u64,
    width: u64,
    cells: u64,
}

impl PackedCells<'_> {
    #[inline]
    fn code(self, cell: u64) -> u32 {
        self.bits_from(cell, self.width) as u32
    }

    /// Up to 32 bits, from the start of a cell on.
    #[inline]
    fn bits_from(self, cell: u64, count: u64) -> u64 {
        let bit = self.first_bit + cell * self.width;
        let loaded = self.bytes[(bit / 8) as usize..].first_chunk();
        let word = loaded.map_or(0, |bytes| u64::from_le_bytes(*bytes));
        (word >> (bit % 8)) & ones(count)
    }
}

/// Finds the cells that have one outcome.
struct Marker {
    valuation: Valuation,
    wanted: Outcome,
    /// All ones if the code 0 has that outcome, and else 0.
    marks_of_zeros: u64,
    /// The same for the code 1.
    marks_of_ones: u64,
}

impl Marker {
    fn new(valuation: Valuation, wanted: Outcome) -> Marker {
        let marks_of = |code| {
            let is_wanted = valuation.decode(code).outcome() == wanted;
            if is_wanted { u64::MAX } else { 0 }
        };
        Marker {
            valuation,
            wanted,
            marks_of_zeros: marks_of(0),
            marks_of_ones: marks_of(1),
        }
    }

    /// A bit for each of up to 32 cells from `first` on, set where the outcome is the wanted one.
    #[inline]
    fn mark(&self, piece: PackedCells, first: u64, count: u64) -> u64 {
        // Cells of one bit are marked all at once.
        if piece.width == 1 {
            let codes = piece.bits_from(first, count);
            let marks = (codes & self.marks_of_ones) | (!codes & self.marks_of_zeros);
            return marks & ones(count);
        }
        let mut marks = 0;
        for offset in 0..count {
            let value = self.valuation.decode(piece.code(first + offset));
            marks |= u64::from(value.outcome() == self.wanted) << offset;
        }
        marks
    }
}

/// A word whose lowest `count` bits are set, for a count below 64.
#[inline]
fn ones(count: u64) -> u64 {
    !(u64::MAX << count)
}
