//! What a proof of the game makes of the findings: each is proved, refuted, or left observed.

use std::cell::OnceCell;
use std::time::Duration;

use pilebase::Outcome;
use pilebase::value::Valuation;
use pilebase_automata::clock::Instant;
use pilebase_proof::{About, Goal, Proof, Question, Solve, prove};
use pilebase_rules::family::Family;

use super::sample::Extent;
use super::topic::Topic;
use super::{Finding, Subject, Warrant, learnt};
use crate::{Error, Solution};

/// A pattern that the table bears out and a larger one would not.
#[derive(Clone, Debug)]
pub struct Refuted {
    /// The pattern in words.
    pub statement: String,
    /// The first position where it fails.
    pub place: String,
}

/// The proof of a table's game, which is sought when it is first needed.
pub struct Proofs<'a> {
    solution: &'a Solution,
    solve: Solve<'a>,
    /// For the search, and again for each formula.
    time: Duration,
    proof: OnceCell<Option<Proof>>,
}

impl<'a> Proofs<'a> {
    /// `solve` makes the tables that the search learns from.
    pub fn new(solution: &'a Solution, solve: Solve<'a>, time: Duration) -> Proofs<'a> {
        Proofs {
            solution,
            solve,
            time,
            proof: OnceCell::new(),
        }
    }

    /// Proves or drops the findings of a topic as far as it can. Where no proved formula gives all
    /// the values, it adds the automaton: the proof's, or else one learnt from the table.
    pub(super) fn settle(
        &self,
        topic: &Topic,
        extent: &Extent,
        findings: &mut Vec<Finding>,
    ) -> Result<Vec<Refuted>, Error> {
        let has_period = findings.iter().any(|own| own.warrant.is_some());
        if has_period && findings.len() == 1 {
            return Ok(Vec::new());
        }
        let Some(proof) = self.proof_of(topic.subject) else {
            if !has_period {
                findings.extend(learnt::find(self.solution, topic, extent)?);
            }
            return Ok(Vec::new());
        };
        let mut refuted = Vec::new();
        for finding in std::mem::take(findings) {
            match self.judge(finding, proof) {
                Ok(finding) => findings.push(finding),
                Err(refutation) => refuted.push(refutation),
            }
        }
        let says_all = |own: &Finding| own.warrant.is_some() && !own.is_partial;
        let gives_subject = topic.subject != Subject::Openings || proof.has_fixed_openings();
        if gives_subject && !has_period && !findings.iter().any(says_all) {
            let mut automaton = Finding::of_automaton(topic, &proof.name(), extent.positions);
            automaton.warrant = Some(warrant(proof));
            findings.push(automaton);
        }
        Ok(refuted)
    }

    fn judge(&self, mut finding: Finding, proof: &Proof) -> Result<Finding, Refuted> {
        let Some(claim) = question(&finding).filter(|_| finding.warrant.is_none()) else {
            return Ok(finding);
        };
        match proof.refute(&claim, self.time) {
            Ok(None) => finding.warrant = Some(warrant(proof)),
            Ok(Some(example)) => {
                return Err(Refuted {
                    statement: finding.statement,
                    place: example.place,
                });
            }
            Err(_) => {}
        }
        Ok(finding)
    }

    fn proof_of(&self, subject: Subject) -> Option<&Proof> {
        let proof = self.proof.get_or_init(|| self.seek()).as_ref()?;
        (subject != Subject::Grundy || proof.valuation().adds_up()).then_some(proof)
    }

    /// Grundy values that have no automaton may still have outcomes that do.
    fn seek(&self) -> Option<Proof> {
        let family = Family::of(self.solution.game()?).ok()?;
        let start = Instant::now();
        if family.has_sums() {
            return self.prove(&family, self.time);
        }
        let outcomes = self.prove(&family.with_valuation(Valuation::Outcome), self.time)?;
        if !family.valuation().adds_up() {
            return Some(outcomes);
        }
        let left = self.time.saturating_sub(start.elapsed());
        self.prove(&family, left).or(Some(outcomes))
    }

    fn prove(&self, family: &Family, time: Duration) -> Option<Proof> {
        let mut goal = Goal::within(time);
        if let Some(stored) = self.solution.automaton()
            && stored.gives_grundy == (family.valuation().adds_up() || family.has_sums())
        {
            goal = goal.like(&stored);
        }
        prove(family, &goal, self.solve).ok()
    }
}

fn warrant(proof: &Proof) -> Warrant {
    Warrant {
        range: proof.range(),
        means: proof.name(),
    }
}

/// The finding as a claim, if the rule language can say it.
fn question(finding: &Finding) -> Option<Question> {
    let about = match finding.subject {
        Subject::Draws => About::Exactly(Outcome::Draw, finding.formula.clone()?),
        Subject::Losses | Subject::Openings | Subject::Grundy => {
            About::Exactly(Outcome::Lose, finding.claim.clone()?)
        }
    };
    Some(Question {
        openings: finding.subject == Subject::Openings,
        condition: finding.condition.clone(),
        about,
    })
}
