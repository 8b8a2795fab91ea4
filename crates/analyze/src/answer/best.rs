//! Lists of moves: those that win, those that keep the value, or all.

use std::cmp::Ordering;
use std::collections::{BTreeMap, HashMap, HashSet};

use pilebase::value::Valuation;
use pilebase::{Outcome, Value};

use super::moves::{MoveCoverage, MoveFilter, MoveSearch, Reach};
use super::{Adviser, Choice, PartNotation, Position, SumPart};
use crate::Error;

/// The most moves that are held at once, for any one purpose. Others stream by.
const MAX_HELD: usize = 1 << 16;
/// How many moves that leave the table an [`Advice`] names.
const MAX_NAMED: usize = 10;

/// Which moves to list. Wins come fastest first, and all else in the order of the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveList {
    /// Those that win; in a lost position with remoteness, the longest defences.
    Winning,
    /// Those that win, or else draw, or else defend the longest. Without remoteness, no defence is
    /// longer than another.
    Best,
    /// Every legal move, in the order of the rules.
    All,
}

impl MoveList {
    fn may_have_moves(self, valuation: Valuation, value: Value) -> bool {
        match (self, value.outcome()) {
            (MoveList::Best | MoveList::All, _) | (_, Outcome::Win) => true,
            (MoveList::Winning, Outcome::Lose) => valuation.ranks_defences(),
            (MoveList::Winning, Outcome::Draw) => false,
        }
    }

    /// Every move that wins is listed, however slowly it does. Of the defences, only the best are.
    fn has(self, valuation: Valuation, before: Value, after: Value) -> bool {
        match (self, before.outcome()) {
            (MoveList::All, _) => true,
            (_, Outcome::Win) => after.outcome() == Outcome::Lose,
            (_, Outcome::Lose | Outcome::Draw) => valuation.is_best(before, after),
        }
    }
}

/// What a list of moves could not settle.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Advice {
    /// The first few moves that may belong in the list, and whose targets are outside the table.
    pub outside: Vec<Choice>,
    /// How many more of them there are.
    pub more_outside: u64,
    /// Whether there were too many moves to try, so that others may belong in the list.
    pub cut: bool,
}

type Visitor<'a> = &'a mut dyn FnMut(&Choice) -> bool;

impl Adviser<'_> {
    /// Visits the moves of a list, part by part, while `visit` returns `true`.
    ///
    /// Of plays with the same name and the same result, only the first is given.
    pub fn list_moves(
        &mut self,
        position: &Position,
        list: MoveList,
        mut visit: impl FnMut(&Choice) -> bool,
    ) -> Result<Advice, Error> {
        self.check_moves()?;
        let valuation = self.solution.valuation();
        let value = self.value(position)?;
        let mut advice = Advice::default();
        if !list.may_have_moves(valuation, value) {
            return Ok(advice);
        }
        let wanted = |after: Option<Value>| after.is_none_or(|it| list.has(valuation, value, it));
        for reach in [Reach::Near, Reach::Wide] {
            let mut has_listed = false;
            advice = Advice::default();
            let coverage = self.moves_of_parts(position, list, &wanted, reach, &mut |choice| {
                if choice.value.is_none() {
                    advice.add_outside(choice);
                    return true;
                }
                has_listed = true;
                visit(choice)
            })?;
            advice.cut = coverage == MoveCoverage::Cut;
            if has_listed || !advice.cut {
                break;
            }
        }
        Ok(advice)
    }

    /// Visits all the moves that an [`Advice`] names or counts, while `visit` returns `true`.
    pub fn moves_outside(
        &mut self,
        position: &Position,
        mut visit: impl FnMut(&Choice) -> bool,
    ) -> Result<(), Error> {
        self.moves_of_parts(
            position,
            MoveList::All,
            &|after| after.is_none(),
            Reach::Near,
            &mut visit,
        )?;
        Ok(())
    }

    fn moves_of_parts(
        &mut self,
        position: &Position,
        list: MoveList,
        wanted: MoveFilter,
        reach: Reach,
        visit: Visitor,
    ) -> Result<MoveCoverage, Error> {
        let value = self.value(position)?;
        let mut coverage = MoveCoverage::Whole;
        let mut known = KnownMoves::new(position);
        for (index, part) in position.parts().enumerate() {
            let search = MoveSearch {
                position,
                value,
                part: index,
                wanted,
                reach,
            };
            let mut goes_on = true;
            let mut offer = |choice: &Choice| {
                goes_on = visit(choice);
                goes_on
            };
            if !known.replay(part, index, &mut offer) {
                let mut record = |choice: &Choice| {
                    known.record(choice);
                    offer(choice)
                };
                let walked = match list {
                    MoveList::Winning | MoveList::Best => self.best_first(search, &mut record)?,
                    MoveList::All => self.distinct_moves(search, &mut |choice| record(&choice))?,
                };
                known.finish(part);
                if walked == MoveCoverage::Cut {
                    coverage = MoveCoverage::Cut;
                }
            }
            if !goes_on {
                break;
            }
        }
        Ok(coverage)
    }

    /// The wanted moves of a part, by their haste. Each walk hands on those of one haste as they
    /// come, and holds as many of the next as it has room for. Mostly one walk is enough.
    fn best_first(&mut self, search: MoveSearch, visit: Visitor) -> Result<MoveCoverage, Error> {
        let valuation = self.solution.valuation();
        let mut streamed = 0;
        loop {
            let mut waiting = WaitingMoves::default();
            let mut goes_on = true;
            let coverage = self.distinct_moves(search, &mut |choice| {
                let haste = choice.value.map_or(0, |after| valuation.haste(after));
                match haste.cmp(&streamed) {
                    Ordering::Less => {}
                    Ordering::Equal => goes_on = visit(&choice),
                    Ordering::Greater => waiting.add(haste, choice),
                }
                goes_on
            })?;
            goes_on = goes_on && waiting.by_haste.values().flatten().all(&mut *visit);
            match waiting.first_dropped {
                Some(haste) if goes_on => streamed = haste,
                _ => return Ok(coverage),
            }
        }
    }

    /// The wanted moves of a part, without plays that repeat one of the first.
    fn distinct_moves(
        &mut self,
        search: MoveSearch,
        visit: &mut dyn FnMut(Choice) -> bool,
    ) -> Result<MoveCoverage, Error> {
        if search.moving_part().notation == PartNotation::Coordinates {
            return self.choices(search, visit);
        }
        let mut seen = HashSet::new();
        self.choices(search, &mut |choice| {
            let play = (choice.name.clone(), choice.target.clone());
            let is_new = if seen.len() < MAX_HELD {
                seen.insert(play)
            } else {
                !seen.contains(&play)
            };
            !is_new || visit(choice)
        })
    }

    /// Why the table cannot judge a move of [`Advice::outside`], and which table could.
    pub fn why_outside(&mut self, choice: &Choice) -> Option<Error> {
        self.value_reached(&choice.target).err()
    }
}

impl Advice {
    fn add_outside(&mut self, choice: &Choice) {
        if self.outside.len() < MAX_NAMED {
            self.outside.push(choice.clone());
        } else {
            self.more_outside += 1;
        }
    }
}

/// Moves whose turn has not come. Every haste in it has all of its moves.
#[derive(Default)]
struct WaitingMoves {
    by_haste: BTreeMap<u32, Vec<Choice>>,
    count: usize,
    /// The least haste for whose moves there was no room.
    first_dropped: Option<u32>,
}

impl WaitingMoves {
    fn add(&mut self, haste: u32, choice: Choice) {
        if self.first_dropped.is_some_and(|dropped| haste >= dropped) {
            return;
        }
        self.by_haste.entry(haste).or_default().push(choice);
        self.count += 1;
        if self.count > MAX_HELD
            && let Some((slowest, moves)) = self.by_haste.pop_last()
        {
            self.count -= moves.len();
            self.first_dropped = Some(slowest);
        }
    }
}

/// The moves of the parts so far, while there is room. Equal parts of one sum have the same moves.
struct KnownMoves<'p> {
    moves: HashMap<SumPart<'p>, Vec<Choice>>,
    /// Those of the part in hand.
    latest: Vec<Choice>,
    /// How many more parts and moves may be held. At 0, `latest` lacks some.
    room: usize,
}

impl<'p> KnownMoves<'p> {
    fn new(position: &Position) -> KnownMoves<'p> {
        KnownMoves {
            moves: HashMap::new(),
            latest: Vec::new(),
            room: if position.part_count() > 1 {
                MAX_HELD
            } else {
                0
            },
        }
    }

    /// Visits the moves of a part as those of the one at `index`. Returns whether they are known.
    fn replay(&mut self, part: SumPart<'p>, index: usize, visit: Visitor) -> bool {
        let Some(moves) = self.moves.get_mut(&part) else {
            return false;
        };
        for choice in moves {
            choice.part = index;
            if !visit(choice) {
                break;
            }
        }
        true
    }

    fn record(&mut self, choice: &Choice) {
        if self.room > 0 {
            self.room -= 1;
            self.latest.push(choice.clone());
        }
    }

    /// Keeps what was recorded as the moves of a part, or starts afresh if it did not all fit.
    fn finish(&mut self, part: SumPart<'p>) {
        let latest = std::mem::take(&mut self.latest);
        if self.room > 0 {
            self.room -= 1;
            self.moves.insert(part, latest);
        } else {
            self.moves.clear();
            self.room = MAX_HELD;
        }
    }
}
