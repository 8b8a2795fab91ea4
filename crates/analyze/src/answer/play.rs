//! A game against the table: whose move is legal, what the table replies, and when it is over.

use pilebase::{Outcome, Value};
use pilebase_rules::ir::Datum;
use pilebase_rules::text::nearest;

use super::best::is_best;
use super::moves::Walk;
use super::words::excerpt;
use super::{Adviser, Choice, Form, Position, Words};
use crate::Error;

/// The positions of one game so far. Each call takes the adviser, so that a table of outcomes
/// can give way to one of remoteness in the middle of a game.
#[derive(Clone, Debug)]
pub struct Match {
    earlier: Vec<Position>,
    position: Position,
}

impl Match {
    /// A game from a position in the table.
    pub fn new(adviser: &mut Adviser, position: Position) -> Result<Match, Error> {
        adviser.check_moves()?;
        adviser.value(&position)?;
        Ok(Match {
            earlier: Vec::new(),
            position,
        })
    }

    /// Where the game stands.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// How many moves have been made.
    pub fn moves_made(&self) -> usize {
        self.earlier.len()
    }

    /// How often the player to move has been here before. Any repeat shows that the game has cycles.
    pub fn repeats(&self) -> usize {
        self.earlier
            .iter()
            .rev()
            .skip(1)
            .step_by(2)
            .filter(|&earlier| *earlier == self.position)
            .count()
    }

    /// The value for the player to move.
    pub fn value(&self, adviser: &mut Adviser) -> Result<Value, Error> {
        adviser.value_reached(&self.position)
    }

    /// The result for the player to move, if the game is over.
    pub fn result(&self, adviser: &mut Adviser) -> Result<Option<Outcome>, Error> {
        if self.legal_moves(adviser, 1)?.is_empty() {
            Ok(Some(self.value(adviser)?.outcome()))
        } else {
            Ok(None)
        }
    }

    /// The first legal moves, up to `most` of them.
    pub fn legal_moves(&self, adviser: &mut Adviser, most: usize) -> Result<Vec<Choice>, Error> {
        self.first_moves(adviser, &|_| true, most)
    }

    /// A move of perfect play; `None` if the game is over.
    ///
    /// Outcomes alone do not say which winning move comes nearer to the end, so a position that
    /// comes round again gets its next one. In time that finds the way out of any cycle.
    pub fn best_move(&self, adviser: &mut Adviser) -> Result<Option<Choice>, Error> {
        let (value, repeats) = (self.value(adviser)?, self.repeats());
        let mut best = self.first_moves(
            adviser,
            &|after| after.is_some_and(|after| is_best(value, after)),
            repeats + 1,
        )?;
        if !best.is_empty() {
            return Ok(Some(best.swap_remove(repeats % best.len())));
        }
        let Some(first) = self.legal_moves(adviser, 1)?.pop() else {
            return Ok(None);
        };
        let outside = self
            .first_moves(adviser, &|after| after.is_none(), 1)?
            .pop()
            .unwrap_or(first);
        Err(match adviser.why_outside(&outside) {
            Some(why) => Error::Refused(format!("the best move leaves the table: {why}")),
            None => Error::Refused(
                "no move keeps the table's value; check it with `pilebase verify --deep`".into(),
            ),
        })
    }

    fn first_moves(
        &self,
        adviser: &mut Adviser,
        wanted: &dyn Fn(Option<Value>) -> bool,
        most: usize,
    ) -> Result<Vec<Choice>, Error> {
        let (position, value, mut found) =
            (&self.position, self.value(adviser)?, Vec::<Choice>::new());
        for part in 0..position.parts().len() {
            adviser.choices(
                Walk {
                    position,
                    value,
                    part,
                    wanted,
                },
                &mut |choice| {
                    let repeats = |other: &Choice| {
                        (other.part, &other.name, &other.target)
                            == (part, &choice.name, &choice.target)
                    };
                    if !found.iter().any(repeats) {
                        found.push(choice);
                    }
                    found.len() < most
                },
            )?;
            if found.len() >= most {
                break;
            }
        }
        Ok(found)
    }

    /// The legal move that a player means by `take k=3`, `take 3`, `-> 17 6` or `17 6`.
    /// In a sum, `part 2:` or `2:` may come first.
    pub fn find(&self, adviser: &mut Adviser, text: &str) -> Result<Choice, Error> {
        let refuse = |why: String| Err(Error::Refused(why));
        let (position, value) = (&self.position, self.value(adviser)?);
        let typed = Typed::new(adviser, position, text)?;
        let (mut found, mut cut) = (Vec::<Choice>::new(), false);
        for part in typed
            .part
            .map_or(0..position.parts().len(), |part| part..part + 1)
        {
            cut |= adviser.choices(
                Walk {
                    position,
                    value,
                    part,
                    wanted: &|_| true,
                },
                &mut |choice| {
                    let same = |other: &Choice| {
                        other.from == choice.from && heaps(&other.target) == heaps(&choice.target)
                    };
                    if typed.matches(&choice) && !found.iter().any(same) {
                        found.push(choice);
                    }
                    found.len() < 2
                },
            )?;
        }
        let text = excerpt(text.trim().as_bytes());
        match &found[..] {
            [] if cut => refuse(format!(
                "`{text}` is not legal, or splits this huge heap too far from its ends"
            )),
            [] if typed.name.is_none() => refuse(format!("no legal move leaves `{text}`")),
            [] => refuse(format!("`{text}` is not a legal move here")),
            [only] => match adviser.why_outside(only) {
                Some(why) => refuse(format!(
                    "that move is legal, but the table cannot play on from it: {why}"
                )),
                None => Ok(only.clone()),
            },
            [one, other, ..] => refuse(format!("`{text}` could be `{one}` or `{other}`")),
        }
    }

    /// Makes a move that this match has given for the present position.
    pub fn make(&mut self, adviser: &mut Adviser, choice: &Choice) -> Result<(), Error> {
        // Of the parts that a split leaves, those without a move would only be clutter.
        let (target, value) = (&choice.target, Value::from_grundy(0));
        let mut kept = Vec::new();
        for (part, left) in target.parts().enumerate() {
            let mut alive = target.parts().len() == 1 && choice.from.is_none();
            if !alive {
                adviser.choices(
                    Walk {
                        position: target,
                        value,
                        part,
                        wanted: &|_| true,
                    },
                    &mut |_| {
                        alive = true;
                        false
                    },
                )?;
            }
            kept.extend(alive.then_some(left));
        }
        let (before, after) = (
            self.position.parts().take(choice.part),
            self.position.parts().skip(choice.part + 1),
        );
        let next = before.chain(kept).chain(after).collect();
        self.earlier
            .push(std::mem::replace(&mut self.position, next));
        Ok(())
    }

    /// Takes back so many moves, or all if there are fewer.
    pub fn take_back(&mut self, moves: usize) {
        if let Some(position) = self
            .earlier
            .drain(self.earlier.len().saturating_sub(moves)..)
            .next()
        {
            self.position = position;
        }
    }
}

/// The parts of a target, in an order that does not depend on how they were written.
fn heaps(position: &Position) -> Vec<&[i64]> {
    let mut parts: Vec<_> = position.parts().map(|part| part.numbers).collect();
    parts.sort_unstable();
    parts
}

/// As much of a move as a player has typed.
struct Typed {
    part: Option<usize>,
    name: Option<String>,
    arguments: Words,
    target: Option<Position>,
}

impl Typed {
    fn new(adviser: &Adviser, position: &Position, text: &str) -> Result<Typed, Error> {
        let parts = position.parts().len();
        let (part, text) = match text.split_once(':') {
            Some((before, text)) => {
                let digits = before
                    .split(|c: char| !c.is_ascii_digit())
                    .find(|digits| !digits.is_empty());
                let part = digits
                    .and_then(|digits| digits.parse().ok())
                    .filter(|part| (1..=parts).contains(part));
                (
                    Some(
                        part.ok_or(Error::Refused(format!(
                            "the parts are numbered from 1 to {parts}"
                        )))? - 1,
                    ),
                    text,
                )
            }
            None => (None, text),
        };
        let first_word = text
            .trim_start()
            .split(|c: char| !c.is_alphanumeric() && c != '_')
            .next()
            .unwrap_or("");
        let names_move = first_word.starts_with(|c: char| !c.is_numeric())
            && !text.trim_start()[first_word.len()..]
                .trim_start()
                .starts_with('=');
        let (label, target) = match text.split_once("->") {
            Some((label, target)) => (label, Some(target)),
            None if names_move => (text, None),
            None => ("", Some(text)),
        };
        let is_bag = position
            .parts()
            .nth(part.unwrap_or(0))
            .is_some_and(|part| part.form == Form::Piles);
        let mut typed = Typed {
            part,
            name: None,
            arguments: Words::default(),
            target: None,
        };
        if names_move {
            let rules = adviser.solution.game().map(|game| game.program());
            let lines = rules.map_or(
                &[][..],
                |rules| if is_bag { &rules.plays } else { &rules.moves },
            );
            let names = || lines.iter().map(|rule| rule.name.as_str());
            if !names().any(|name| name == first_word) {
                let guess = nearest(first_word, names())
                    .map_or(String::new(), |name| format!("; did you mean `{name}`?"));
                return Err(Error::Refused(format!(
                    "there is no move `{}`{guess}",
                    excerpt(first_word.as_bytes())
                )));
            }
            typed.name = Some(first_word.into());
        }
        let arguments = label
            .trim_start()
            .strip_prefix(typed.name.as_deref().unwrap_or(""))
            .unwrap_or(label);
        typed.arguments.split(arguments.as_bytes())?;
        if let Some(text) = target {
            let mut target = Position::default();
            if text.trim() != "nothing" {
                Adviser::new(adviser.solution)
                    .coordinates(!is_bag)
                    .read(text.as_bytes(), &mut target)?;
                if target.parts().len() == 0 {
                    return Err(Error::Refused(
                        "name a move, or the position that it leaves".into(),
                    ));
                }
            }
            typed.target = Some(target);
        }
        Ok(typed)
    }

    fn matches(&self, choice: &Choice) -> bool {
        let Words { numbers, names, .. } = &self.arguments;
        let mut argument_fits = numbers.iter().enumerate().map(|(at, &number)| {
            let binding = match names.iter().find(|(index, _)| *index == at) {
                Some((_, name)) => choice.bindings.iter().find(|(other, _)| other == name),
                None => choice.bindings.get(at),
            };
            binding.is_some_and(|(_, value)| *value == Datum::Number(number))
        });
        let names_list = choice
            .bindings
            .iter()
            .any(|(_, value)| matches!(value, Datum::List(_)));
        self.name.as_ref().is_none_or(|name| *name == choice.name)
            && self.target.as_ref().is_none_or(|target| heaps(target) == heaps(&choice.target))
            // Lists are not compared, so a move that names one is told by its target.
            && (argument_fits.all(|fits| fits) || self.target.is_some() && names_list)
    }
}
