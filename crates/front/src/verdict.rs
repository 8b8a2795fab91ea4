//! Proving a game's values, or a claim about them, at every size.

use std::fmt;
use std::time::Duration;

use pilebase_generate::inspect::prove;
use pilebase_proof::clock::Instant;
use pilebase_proof::{Counterexample, Goal, Obstacle, Proof};
use pilebase_rules::family::Family;
use serde_json::json;

use crate::Fault;
use crate::claims::Claim;
use crate::json::{proof_json, with_value};
use crate::proving::{check_question, small_table};

/// The most cells of a table in which a counterexample is sought, when there is no proof.
const SEARCHED_CELLS: u64 = 1 << 22;
/// The share of the time that the search for a proof gets at first, if there is a claim. A false
/// claim may need a numeration in which the game has no automaton, and a table then refutes it.
const FIRST_SHARE: f32 = 0.05;
/// The share of the time left that a proof may take. The rest is for the claim itself.
const PROOF_SHARE: f32 = 0.75;

/// What came of a search. It displays as one line, which starts with `proved:` or `not proved:`.
pub enum Verdict {
    /// The values are, and so is the claim if there was one.
    Proved {
        /// That of the values.
        proof: Box<Proof>,
        /// Whether there was a claim.
        with_claim: bool,
    },
    /// The claim is false.
    Refuted {
        /// The least place where it is.
        example: Counterexample,
        /// What the expression is there.
        is_claimed: bool,
    },
    /// Nothing is known.
    Open(Obstacle),
}

impl Verdict {
    /// Gives up after about so much `time`. Faulty rules are an error, and no verdict.
    pub fn seek(family: &Family, claim: Option<&Claim>, time: Duration) -> Result<Verdict, Fault> {
        let Some(claim) = claim else {
            let proved = prove(family, &Goal::within(time));
            return unless_rules_fail(proved.map(|proof| Verdict::proved(proof, false)));
        };
        let start = Instant::now();
        check_question(family, &claim.question())?;
        let left = || time.saturating_sub(start.elapsed());
        let obstacle = match decide(family, claim, time.mul_f32(FIRST_SHARE))? {
            Verdict::Open(obstacle) => obstacle,
            decided => return Ok(decided),
        };
        if let Some(example) = counterexample_in_table(family, claim, Instant::now() + left() / 4) {
            return Ok(Verdict::refuted(example, claim));
        }
        if !obstacle.may_yield_to_time() {
            return Ok(Verdict::Open(obstacle));
        }
        decide(family, claim, left())
    }

    fn proved(proof: Proof, with_claim: bool) -> Verdict {
        let proof = proof.into();
        Verdict::Proved { proof, with_claim }
    }

    fn refuted(example: Counterexample, claim: &Claim) -> Verdict {
        Verdict::Refuted {
            is_claimed: claim.is_true_where_wrong(example.value),
            example,
        }
    }

    /// Whether all that was asked is.
    pub fn is_proved(&self) -> bool {
        matches!(self, Verdict::Proved { .. })
    }

    /// What a proof leaves out.
    pub fn caveat(&self) -> Option<&'static str> {
        matches!(self, Verdict::Proved { proof, .. } if proof.leaves_reduction()).then_some(
            "the `reduce` line is checked on small bags only, which is evidence and no proof",
        )
    }

    /// All of the line but its first words.
    pub fn reason(&self) -> String {
        match self {
            Verdict::Open(obstacle) => obstacle.to_string(),
            Verdict::Proved {
                proof,
                with_claim: false,
            } => proof.to_string(),
            Verdict::Proved { proof, .. } => format!("the claim holds, since {proof}"),
            Verdict::Refuted {
                example,
                is_claimed,
            } => format!(
                "the claim is refuted, first at {}: {}, but the claim is {is_claimed}",
                example.place, example.value
            ),
        }
    }

    /// As `prove --json` prints it.
    pub fn to_json(&self) -> serde_json::Value {
        match self {
            Verdict::Proved { proof, .. } => proof_json(proof),
            Verdict::Open(_) => json!({ "proved": false, "reason": self.reason() }),
            Verdict::Refuted { example, .. } => json!({
                "proved": false,
                "reason": self.reason(),
                "counterexample": counterexample_json(example),
            }),
        }
    }

    /// The same, with the line in `text`, the `reason` in any case, and the `caveat`.
    pub fn with_text(&self) -> serde_json::Value {
        let mut object = self.to_json();
        object["text"] = self.to_string().into();
        object["reason"] = self.reason().into();
        object["caveat"] = self.caveat().into();
        object
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let status = if self.is_proved() {
            "proved"
        } else {
            "not proved"
        };
        write!(f, "{status}: {}", self.reason())
    }
}

fn unless_rules_fail(verdict: Result<Verdict, Obstacle>) -> Result<Verdict, Fault> {
    match verdict {
        Err(Obstacle::Rules(error)) => Err(error.into()),
        other => Ok(other.unwrap_or_else(Verdict::Open)),
    }
}

/// Proves the values, and then asks them about a claim.
fn decide(family: &Family, claim: &Claim, time: Duration) -> Result<Verdict, Fault> {
    let (start, question) = (Instant::now(), claim.question());
    let goal = Goal::within(time.mul_f32(PROOF_SHARE)).answering(&question);
    unless_rules_fail(prove(family, &goal).and_then(|proof| {
        Ok(
            match proof.refute(&question, time.saturating_sub(start.elapsed()))? {
                Some(example) => Verdict::refuted(example, claim),
                None => Verdict::proved(proof, true),
            },
        )
    }))
}

/// A claim that cannot be proved may still fail in a small table.
fn counterexample_in_table(
    family: &Family,
    claim: &Claim,
    deadline: Instant,
) -> Option<Counterexample> {
    let solution = small_table(family, SEARCHED_CELLS, deadline)?;
    let first = claim
        .check(&solution)
        .ok()?
        .counterexamples
        .into_iter()
        .next()?;
    Some(Counterexample {
        opening: first.opening.map(i128::from),
        place: match first.opening {
            Some(opening) => format!("opening {opening}"),
            None => solution.describe(&first.position),
        },
        position: first.position.into_iter().map(i128::from).collect(),
        value: first.value,
    })
}

fn counterexample_json(example: &Counterexample) -> serde_json::Value {
    // JSON's readers keep few digits, so a number past 64 bits is written as text.
    let number = |&own: &i128| i64::try_from(own).map_or(json!(own.to_string()), |own| json!(own));
    let place = match &example.opening {
        Some(opening) => json!({ "opening": number(opening) }),
        None => json!({ "position": Vec::from_iter(example.position.iter().map(number)) }),
    };
    with_value(place, example.value)
}
