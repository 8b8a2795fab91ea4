//! Refusing a kind of value that has no sound meaning for the rules.

use pilebase::Outcome;
use pilebase::value::Valuation;

use super::Game;
use crate::Error;
use crate::error::{Span, alternatives};

impl Game {
    pub(super) fn check_meaning(&self) -> Result<(), Error> {
        let first_sum = self.program.first_sum().map(|rule| rule.span);
        if let Some(sum) = first_sum {
            self.check_adds_up(sum)?;
        }
        if self.solved_valuation().needs_normal_play() {
            self.check_normal_play(first_sum)?;
        }
        Ok(())
    }

    /// The outcome of a sum follows from Grundy values. Any number beside it must add up itself.
    fn check_adds_up(&self, sum: Span) -> Result<(), Error> {
        let valuation = self.valuation;
        if valuation.adds_up() || !valuation.has_number() {
            return Ok(());
        }
        let message = format!(
            "{valuation} is refused with sums: the length of a sum's play does not follow from \
             its parts'"
        );
        Err(self.error(Some(sum), message, "ask for `grundy` or `outcome`"))
    }

    /// Every game must end in a loss for the player to move.
    fn check_normal_play(&self, first_sum: Option<Span>) -> Result<(), Error> {
        let refused = match first_sum {
            Some(_) => "sums",
            None => "Grundy values",
        };
        if self.misere {
            let message = format!(
                "{refused} are refused in misère play: mex and XOR hold only where a player \
                 without a move loses"
            );
            let span = self.program.misere.or(first_sum);
            return Err(self.error(span, message, self.way_round_normal_play()));
        }
        let mut ends = self.program.ends.iter();
        if let Some(end) = ends.find(|end| end.outcome != Outcome::Lose) {
            let message = format!(
                "{refused} are refused with `{} if`: they need every game to end in a loss for \
                 the player to move",
                end.outcome
            );
            return Err(self.error(Some(end.span), message, self.way_round_normal_play()));
        }
        Ok(())
    }

    fn way_round_normal_play(&self) -> String {
        if self.has_sums() {
            return "write the game on a whole bag, with `piles` and `play` lines, where no sum is \
                    needed"
                .into();
        }
        let all = Valuation::ALL.into_iter();
        let others = all.filter(|valuation| !valuation.needs_normal_play());
        format!("ask for {}", alternatives(others))
    }
}
