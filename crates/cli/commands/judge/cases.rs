//! The input of HDU 4111: the number of cases, then for each the number of piles and their sizes.

use std::fmt::{self, Display};

use crate::failure::{Failure, remark};
use crate::support::input::InputLines;

/// Takes numbers wherever the lines break, as the contest's own reader does.
///
/// A wrong number of piles then shifts every later case, so the first case whose piles do not fill
/// one line casts doubt on the rest. The input may still end where it should by chance, which shows
/// in a count that does not stand on its line as the first did.
#[derive(Default)]
pub struct CaseReader {
    /// How many cases the input announces, once it has.
    announced: Option<i64>,
    done: i64,
    /// How many piles the case in hand announces; `None` between cases.
    wanted_piles: Option<i64>,
    piles: Vec<i64>,
    first_count: Option<CountPlace>,
    first_uneven: Option<UnevenCase>,
    /// Whether a count after that case stands differently from the first.
    looks_shifted: bool,
}

/// A case that has been read to its end.
pub struct WholeCase<'a> {
    /// From 1.
    pub number: i64,
    pub piles: &'a [i64],
}

impl CaseReader {
    /// Takes the number at index `at` of the line that `lines` gave last, and gives the case that
    /// it completes.
    #[inline]
    pub fn take(
        &mut self,
        line: &[i64],
        at: usize,
        lines: &InputLines,
    ) -> Result<Option<WholeCase<'_>>, Failure> {
        let number = line[at];
        if number < 0 {
            return Err(lines.fault(format!("{number} is negative; counts and sizes cannot be")));
        }
        match (self.announced, self.wanted_piles) {
            (None, _) => self.announced = Some(number),
            (Some(cases), None) if self.done == cases => {
                let cause =
                    format!("the input goes on after the {cases} case(s) that it announces");
                return Err(lines.fault(self.with_doubt(&cause)));
            }
            (Some(_), None) => {
                let place = CountPlace {
                    line: lines.number(),
                    starts_line: at == 0,
                    ends_line: at + 1 == line.len(),
                };
                self.start_case(number, place);
            }
            (Some(_), Some(wanted)) => {
                if self.piles.is_empty() {
                    self.check_evenness(wanted, line.len() - at, lines.number());
                }
                self.piles.push(number);
            }
        }
        Ok(self.whole_case())
    }

    fn start_case(&mut self, piles: i64, place: CountPlace) {
        let first = *self.first_count.get_or_insert(place);
        if self.is_in_doubt() && place.breaks_habit_of(first) {
            self.looks_shifted = true;
        }
        self.wanted_piles = Some(piles);
        self.piles.clear();
    }

    fn check_evenness(&mut self, announced: i64, on_line: usize, line: u64) {
        if self.first_uneven.is_none() && on_line as i64 != announced {
            self.first_uneven = Some(UnevenCase {
                case: self.done + 1,
                announced,
                line,
                on_line,
            });
        }
    }

    /// Ends the case in hand, if it has all of its piles.
    fn whole_case(&mut self) -> Option<WholeCase<'_>> {
        if self.wanted_piles != Some(self.piles.len() as i64) {
            return None;
        }
        self.wanted_piles = None;
        self.done += 1;
        Some(WholeCase {
            number: self.done,
            piles: &self.piles,
        })
    }

    /// Whether the cases from some point on may have been shifted.
    pub fn is_in_doubt(&self) -> bool {
        self.first_uneven.is_some()
    }

    /// Checks that the input has ended where it should, and warns if that may be by chance.
    pub fn finish(self, lines: &InputLines) -> Result<(), Failure> {
        let Some(cases) = self.announced else {
            return Err(Failure::failed(
                "the input is empty; it must start with the number of cases",
            ));
        };
        let done = self.done;
        if let Some(wanted) = self.wanted_piles {
            let cause = format!(
                "the input ends after {} of the {wanted} pile(s) of case {}",
                self.piles.len(),
                done + 1
            );
            return Err(lines.fault(self.with_doubt(&cause)));
        }
        if done < cases {
            let cause =
                format!("the input ends after {done} of the {cases} case(s) that it announces");
            return Err(lines.fault(self.with_doubt(&cause)));
        }
        if self.looks_shifted {
            let warning = "the cases are not laid out alike, so a count may be wrong";
            remark("warning", self.with_doubt(warning));
        }
        Ok(())
    }

    /// A message, and the likely start of the trouble.
    fn with_doubt(&self, message: &str) -> String {
        match &self.first_uneven {
            Some(uneven) => format!("{message}; {uneven}"),
            None => message.into(),
        }
    }
}

/// Where a case's number of piles stands.
#[derive(Clone, Copy)]
struct CountPlace {
    line: u64,
    starts_line: bool,
    ends_line: bool,
}

impl CountPlace {
    /// A first count that starts its line sets a habit, for the counts on other lines.
    fn breaks_habit_of(self, first: CountPlace) -> bool {
        let stands_alike = self.starts_line && self.ends_line == first.ends_line;
        first.starts_line && self.line != first.line && !stands_alike
    }
}

/// A case whose piles do not fill the rest of the line that they start on.
struct UnevenCase {
    case: i64,
    announced: i64,
    line: u64,
    on_line: usize,
}

impl Display for UnevenCase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "case {} announces {} pile(s), and line {} has {}",
            self.case, self.announced, self.line, self.on_line
        )
    }
}
