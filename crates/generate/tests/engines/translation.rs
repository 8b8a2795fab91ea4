//! A proof's reading of an expression against the interpreter's. No table checks a claim or a count
//! past the edge, so those rest on this alone.

use std::time::Duration;

use pilebase_generate::inspect::prove;
use pilebase_generate::{Game, Settings};
use pilebase_proof::{About, Goal, Obstacle, Question};
use pilebase_rules::family::Family;
use pilebase_rules::interpreter::Formula;

use crate::random::{Source, seeds};

/// An expression that takes longer is passed over.
const TIME: Duration = Duration::from_millis(100);

/// The sum over every position, or the first error.
fn interpreted(game: &Game, term: &mut Formula) -> Result<i128, String> {
    let (mut sum, mut position) = (0, Vec::new());
    for cell in 0..game.numbering().cells() {
        assert!(game.numbering().position(cell, &mut position));
        let value = term.evaluate(&position, &[]);
        sum += i128::from(value.map_err(|error| error.to_string())?);
    }
    Ok(sum)
}

fn proved(rules: &str, term: &str) -> Result<String, Obstacle> {
    let question = Question {
        openings: false,
        condition: None,
        about: About::Sum(None, term.into()),
    };
    let family = Family::new(rules, &Settings::new()).unwrap();
    let proof = prove(&family, &Goal::within(TIME).answering(&question))?;
    Ok(proof.totals(&question, TIME)?.sum.to_string())
}

#[test]
fn sums_of_random_expressions() {
    let (mut sums, mut faults) = (0, 0);
    for seed in seeds(600) {
        let (rules, term) = Source::new(seed).term();
        let game = Game::new(&rules, &Settings::new()).unwrap();
        // Some have a fault in a constant.
        let Ok(mut formula) = Formula::new(&term, Some(&game), &[]) else {
            continue;
        };
        match (proved(&rules, &term), interpreted(&game, &mut formula)) {
            (Ok(sum), Ok(expected)) => {
                assert_eq!(sum, expected.to_string(), "{rules}{term}");
                sums += 1;
            }
            // The numbers of a proof have no bound.
            (Ok(_), Err(error)) => assert!(error.contains("overflow"), "{rules}{term}: {error}"),
            (Err(Obstacle::Fails { place, .. }), expected) => {
                assert!(expected.is_err(), "{rules}{term} is right at {place}");
                faults += 1;
            }
            (Err(_), _) => {}
        }
    }
    println!("{sums} sums and {faults} faults");
    assert!(
        sums >= 150 && faults >= 5,
        "{sums} sums and {faults} faults"
    );
}
