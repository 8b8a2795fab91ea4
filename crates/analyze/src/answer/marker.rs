//! Choosing among the positions of a span: by compiled code where there is any, and one by one
//! where that gives up.

use std::ops::Range;

use pilebase_rules::interpreter::{MarkedRow, RowEvaluator};

use super::select::number_of;
use super::{Expression, Selected, Selection};
use crate::scan::SpanCursor;
use crate::{Error, Solution};

/// One thread's use of a compiled expression.
pub(super) struct OnRows<'a> {
    evaluate: Box<RowEvaluator<'a>>,
    reads_number: bool,
}

impl<'a> OnRows<'a> {
    pub fn of(expression: &'a Expression) -> Option<OnRows<'a>> {
        let formula = expression.on_rows.as_ref()?;
        Some(OnRows {
            evaluate: formula.evaluator(),
            reads_number: formula.reads_variable(),
        })
    }
}

/// One thread's working memory for a selection.
pub(super) struct RowMarker<'a> {
    solution: &'a Solution,
    selection: Selection,
    condition: Option<OnRows<'a>>,
    cursor: SpanCursor<'a>,
    /// The span in hand, and a bit for each of its positions that may be chosen.
    pub cells: Range<u64>,
    pub marks: Vec<u64>,
    /// Whether the marks take the condition into account.
    pub is_exact: bool,
    /// The marks that the last expression left.
    pub kept: Vec<u64>,
    codes: Vec<u32>,
    /// The number of each value in the span, or nothing if no expression has read them yet.
    numbers: Vec<i64>,
}

impl<'a> RowMarker<'a> {
    pub fn new(solution: &'a Solution, selection: &'a Selection) -> RowMarker<'a> {
        RowMarker {
            solution,
            selection: selection.clone(),
            condition: selection.condition.as_ref().and_then(OnRows::of),
            cursor: SpanCursor::new(solution.numbering()),
            cells: 0..0,
            marks: Vec::new(),
            is_exact: false,
            kept: Vec::new(),
            codes: Vec::new(),
            numbers: Vec::new(),
        }
    }

    /// Takes up a span, whose first position is given.
    pub fn mark(&mut self, first: &[i64], cells: Range<u64>) -> Result<(), Error> {
        match self.selection.outcome {
            Some(outcome) => self
                .solution
                .marks(cells.clone(), outcome, &mut self.marks)?,
            None => mark_all(cells.end - cells.start, &mut self.marks),
        }
        self.cells = cells;
        self.numbers.clear();
        self.is_exact = self.selection.condition.is_none();
        if let Some(mut condition) = self.condition.take() {
            let evaluated = self.evaluate(&mut condition, first);
            self.condition = Some(condition);
            if evaluated?.is_some() {
                std::mem::swap(&mut self.marks, &mut self.kept);
                self.is_exact = true;
            }
        }
        Ok(())
    }

    /// The sum of an expression over the marked positions, unless the code gives up.
    pub fn evaluate(
        &mut self,
        expression: &mut OnRows,
        first: &[i64],
    ) -> Result<Option<i128>, Error> {
        if expression.reads_number && self.numbers.is_empty() {
            self.solution.codes(self.cells.clone(), &mut self.codes)?;
            let valuation = self.solution.valuation();
            let number = |&code| number_of(valuation.decode(code));
            self.numbers.extend(self.codes.iter().map(number));
            self.numbers.resize(64 * self.marks.len(), 0);
        }
        self.kept.clone_from(&self.marks);
        Ok((expression.evaluate)(MarkedRow {
            first,
            marks: &mut self.kept,
            variable: &self.numbers,
        }))
    }

    /// Visits the chosen positions of the span, and says whether `visit` always returned `true`.
    pub fn each(
        &mut self,
        first: &[i64],
        visit: &mut impl FnMut(Selected) -> Result<bool, Error>,
    ) -> Result<bool, Error> {
        self.cursor.start(first, self.cells.start);
        let outcome = self.selection.outcome;
        self.solution.each_marked(
            &mut self.cursor,
            &self.marks,
            outcome,
            &mut |position, value| {
                let item = Selected::at(position, value);
                Ok(!(self.is_exact || self.selection.admits(item)?) || visit(item)?)
            },
        )
    }
}

fn mark_all(count: u64, marks: &mut Vec<u64>) {
    marks.clear();
    marks.resize((count / 64) as usize, u64::MAX);
    marks.extend((!count.is_multiple_of(64)).then(|| !(u64::MAX << (count % 64))));
}
