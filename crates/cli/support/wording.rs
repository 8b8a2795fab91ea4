//! The errors of lookups and analyses, with their remedies worded as options and commands.
//!
//! The library gives each cause, and knows nothing of the command line. What it leaves to say
//! always comes last, so a message is the library's own and then a hint.

use std::path::MAIN_SEPARATOR;

use pilebase_analyze::answer::{
    LargerTable, Misread, Misspelling, Mistake, NoBestMove, Remedy, Unanswerable,
};
use pilebase_analyze::{Error, ProofStatus, verify};
use pilebase_front::wording::{EDIT_RULES, NEVER, WIDEN_AXES, out_of_reach, too_large};
use pilebase_front::{Fault, catalogue};
use pilebase_proof::Obstacle;
use pilebase_rules::text::{is_in_name, printable};

use crate::failure::Failure;

/// Words errors about one game.
#[derive(Clone, Copy)]
pub struct Wording<'a> {
    /// What a suggested command calls the game.
    game: &'a str,
}

impl<'a> Wording<'a> {
    /// For a game whose name is not known, or not at hand.
    pub const UNNAMED: Wording<'static> = Wording { game: "GAME" };

    pub fn named(game: &'a str) -> Wording<'a> {
        Wording { game }
    }

    /// How a command ends on this error.
    #[cold]
    pub fn failure(self, error: Error) -> Failure {
        match error {
            Error::Io(error) => error.into(),
            Error::Table(error) => error.into(),
            Error::File(_) | Error::Rules(_) | Error::Unanswerable(_) => {
                Failure::Failed(self.error(&error))
            }
        }
    }

    pub fn error(self, error: &Error) -> String {
        format!("{error}{}", self.hint(error))
    }

    pub fn misread(self, misread: &Misread) -> String {
        match misread {
            Misread::Spelling(why) => misspelling(why),
            Misread::Other(error) => self.error(error),
        }
    }

    pub fn mistake(self, mistake: &Mistake) -> String {
        match mistake {
            Mistake::Misspelt(why) => misspelling(why),
            Mistake::UnknownTarget(why) => self.unanswerable(why),
            Mistake::LeavesTable(why) => format!("{mistake}{}", self.hint(why)),
            _ => mistake.to_string(),
        }
    }

    pub fn no_best_move(self, error: &NoBestMove) -> String {
        match error {
            NoBestMove::ValueNotKept => format!("{error}; check it with `pilebase verify --deep`"),
            NoBestMove::TooManyMoves => error.to_string(),
            NoBestMove::LeavesTable(why) | NoBestMove::Other(why) => {
                format!("{error}{}", self.hint(why))
            }
        }
    }

    pub fn unanswerable(self, why: &Unanswerable) -> String {
        format!("{why}{}", self.way_to_answer(why))
    }

    /// What follows an error's own message.
    fn hint(self, error: &Error) -> String {
        match error {
            Error::Unanswerable(why) => self.way_to_answer(why),
            Error::Table(error) => table_hint(error),
            Error::File(_) | Error::Rules(_) | Error::Io(_) => String::new(),
        }
    }

    fn way_to_answer(self, why: &Unanswerable) -> String {
        match why {
            Unanswerable::Beyond { remedy, proof, .. }
            | Unanswerable::OpeningBeyond { remedy, proof, .. } => {
                format!(
                    "\n  help: {}{}",
                    self.remedy(remedy),
                    note_on_proof(proof, remedy)
                )
            }
            Unanswerable::SumWithoutGrundy { obstacle: None, .. } => {
                "\n  help: name the game with `--value grundy`".into()
            }
            Unanswerable::MovesWithoutGrundy => "; generate the table with `--value grundy`".into(),
            Unanswerable::NoOpenings => "; leave out --openings".into(),
            Unanswerable::SumWithoutGrundy { .. }
            | Unanswerable::Below(_)
            | Unanswerable::OffBoard(_)
            | Unanswerable::Unreachable(_)
            | Unanswerable::GameOver { .. }
            | Unanswerable::MovesWithoutRules => String::new(),
        }
    }

    fn remedy(self, remedy: &Remedy) -> String {
        match remedy {
            Remedy::Generate(table) => self.larger_table(table),
            Remedy::Raise(names) => format!(
                "raising {} may give a table that holds it; set it as in {}",
                names.join(" or "),
                self.generate_with_some_parameter()
            ),
            Remedy::EditRules => format!(
                "{EDIT_RULES} (`pilebase info TABLE --rules` prints them), and run \
                 `pilebase generate`"
            ),
            Remedy::WidenAxes => WIDEN_AXES.into(),
            Remedy::TooLarge { lacks_period } => suggest_pattern(&too_large(*lacks_period)),
            Remedy::Never => NEVER.into(),
        }
    }

    fn larger_table(self, table: &LargerTable) -> String {
        if let Some(cause) = out_of_reach(table) {
            return suggest_pattern(&cause);
        }
        let mut options = Vec::new();
        for (name, value) in &table.parameters {
            options.push(set_option(name, value));
        }
        if table.misere {
            options.push("--misere".into());
        }
        if let Some(valuation) = table.valuation {
            options.push(format!("--value {valuation}"));
        }
        let mut advice = format!("generate a larger table with {}", self.generate(&options));
        if table.is_huge() {
            let cells = table.cells() as f64;
            advice += &format!("; at {cells:.1e} cells, `pilebase pattern` may serve better");
        }
        // A built-in game says what its parameters mean.
        if let Some(name) = &table.also_in_play
            && catalogue::name_of(&table.game).is_none()
        {
            advice += &format!(
                "\n  note: moves or end lines read `{name}` too, so that may be another game"
            );
        }
        advice
    }

    fn generate_with_some_parameter(self) -> String {
        self.generate(&[set_option("NAME", "VALUE")])
    }

    /// The command that solves the game with these options, in backticks.
    fn generate(self, options: &[String]) -> String {
        let options: String = options.iter().map(|option| format!(" {option}")).collect();
        let game = shell_word(&printable(self.game));
        format!("`pilebase generate {game}{options} -o FILE`")
    }
}

fn note_on_proof(proof: &ProofStatus, remedy: &Remedy) -> String {
    match (proof, remedy) {
        (ProofStatus::Found | ProofStatus::Failed(Obstacle::OutOfReach), _)
        | (_, Remedy::WidenAxes | Remedy::Never) => String::new(),
        (ProofStatus::NotSought, _) => {
            "\n  note: a table that is generated with --prove answers past its edge".into()
        }
        (ProofStatus::Failed(obstacle), _) => {
            format!("\n  note: past the edge nothing is proved: {obstacle}")
        }
    }
}

fn suggest_pattern(cause: &str) -> String {
    format!("{cause}; `pilebase pattern` may find the rule in this one")
}

fn set_option(name: &str, value: &str) -> String {
    format!("--set {}", shell_word(&format!("{name}={value}")))
}

/// Text that a shell passes on as it is.
fn shell_word(text: &str) -> String {
    if text
        .chars()
        .all(|c| is_in_name(c) || "./:=-+,@".contains(c) || c == MAIN_SEPARATOR)
    {
        return text.into();
    }
    format!("'{}'", text.replace('\'', r"'\''"))
}

pub fn table_error(error: &pilebase::Error) -> String {
    format!("{error}{}", table_hint(error))
}

/// The command for the table that the query crate's message ends by asking for, if it does.
fn table_hint(error: &pilebase::Error) -> String {
    let larger = || Wording::UNNAMED.generate_with_some_parameter();
    let command = match error {
        pilebase::Error::Outside { value, high, .. } if value > high => larger(),
        pilebase::Error::LeftOut => larger(),
        pilebase::Error::OtherRules { game, .. } => Wording::named(game).generate(&[]),
        _ => return String::new(),
    };
    format!(" with {command}")
}

pub fn misspelling(why: &Misspelling) -> String {
    match why {
        Misspelling::Ambiguous {
            fits_axes: true, ..
        } => format!("{why}, or pass --coordinates"),
        _ => why.to_string(),
    }
}

/// A command that knows its game's name uses [`Wording::failure`] wherever a position may be
/// outside the table.
impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        Wording::UNNAMED.failure(error)
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Failure {
        match fault {
            Fault::Rules(error) => error.into(),
            Fault::Expression(error) => Failure::usage(error),
            Fault::Solution(error) => error.into(),
            Fault::Generate(error) => error.into(),
            Fault::Export(error) => error.into(),
        }
    }
}

impl From<verify::Error> for Failure {
    fn from(error: verify::Error) -> Failure {
        match error {
            verify::Error::Wrong(_) => {
                Failure::Failed(format!("{error}; regenerate it with `pilebase generate`"))
            }
            verify::Error::NoRules => Failure::Failed(error.to_string()),
            verify::Error::Other(error) => error.into(),
        }
    }
}
