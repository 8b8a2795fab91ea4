//! The automata against plain arithmetic.

use fastrand::Rng;
use pilebase_automata::{
    Automaton, Budget, Comparison, Exhausted, Numeration, Reading, Sample, Side, UNKNOWN,
};

const NUMERATIONS: [Numeration; 7] = [
    Numeration::Base(2),
    Numeration::Base(3),
    Numeration::Base(10),
    Numeration::Base(16),
    Numeration::Metallic(1),
    Numeration::Metallic(2),
    Numeration::Metallic(3),
];

/// A constraint on the tracks 0, 1 and 2.
#[derive(Debug)]
struct Constraint {
    terms: Vec<(usize, i128)>,
    constant: i128,
    comparison: Comparison,
}

impl Constraint {
    fn random(rng: &mut Rng, largest_constant: i128) -> Constraint {
        let mut terms: Vec<_> = (0..3).map(|track| (track, rng.i128(-2..=2))).collect();
        terms.retain(|&(_, coefficient)| coefficient != 0);
        Constraint {
            terms,
            constant: rng.i128(-largest_constant..=largest_constant),
            comparison: [Comparison::Zero, Comparison::NotNegative][rng.usize(..2)],
        }
    }

    fn value(&self, point: &[u128; 3]) -> i128 {
        let terms = self
            .terms
            .iter()
            .map(|&(track, c)| c * point[track] as i128);
        self.constant + terms.sum::<i128>()
    }

    fn holds(&self, point: &[u128; 3]) -> bool {
        match self.comparison {
            Comparison::Zero => self.value(point) == 0,
            Comparison::NotNegative => self.value(point) >= 0,
        }
    }

    fn automaton(&self, numeration: Numeration) -> Automaton {
        linear(numeration, &self.terms, self.constant, self.comparison)
    }
}

fn linear(
    numeration: Numeration,
    terms: &[(usize, i128)],
    constant: i128,
    is: Comparison,
) -> Automaton {
    Automaton::linear(numeration, terms, constant, is, &Budget::unlimited()).unwrap()
}

fn has(set: &Automaton, point: &[u128; 3]) -> bool {
    let numbers: Vec<u128> = set.tracks().iter().map(|&track| point[track]).collect();
    set.label(&numbers) != 0
}

fn cube(side: u128) -> impl Iterator<Item = [u128; 3]> {
    (0..side.pow(3)).map(move |n| [n / side / side, n / side % side, n % side])
}

/// The points of the cube of this side.
fn bounded(numeration: Numeration, side: u128) -> Automaton {
    let below = |track| {
        linear(
            numeration,
            &[(track, -1)],
            side as i128 - 1,
            Comparison::NotNegative,
        )
    };
    let and = |a: Automaton, b: Automaton| a.and(&b, &Budget::unlimited()).unwrap();
    (0..3).map(below).reduce(and).unwrap()
}

#[test]
fn digits_give_their_number_back() {
    assert_eq!(Numeration::FIBONACCI.digits(12), [1, 0, 1, 0, 1]);
    assert_eq!(Numeration::Metallic(2).digits(16), [2, 0, 2]);
    for numeration in NUMERATIONS {
        for number in (0..500).chain([u128::from(u64::MAX)]) {
            assert_eq!(numeration.number(&numeration.digits(number)), Some(number));
        }
    }
}

#[test]
fn linear_constraints_are_exact_on_both_sides_of_their_edge() {
    let mut rng = Rng::with_seed(1);
    for numeration in NUMERATIONS {
        for largest in [3, 40, 1000, 10i128.pow(12)] {
            let constraint = Constraint::random(&mut rng, largest);
            let set = constraint.automaton(numeration);
            for _ in 0..2000 {
                let bits = rng.u32(1..64);
                let mut point = [(); 3].map(|()| rng.u128(..1 << bits));
                if let Some(&(track, coefficient)) = constraint.terms.first() {
                    let to_edge = constraint.value(&point) / coefficient + rng.i128(-1..=1);
                    point[track] = (point[track] as i128 - to_edge).unsigned_abs();
                }
                let context = format!("{constraint:?} at {point:?} in {numeration}");
                assert_eq!(has(&set, &point), constraint.holds(&point), "{context}");
            }
        }
    }
}

#[test]
fn connectives_projection_and_renaming_agree_with_loops() -> Result<(), Exhausted> {
    const SIDE: u128 = 9;
    let mut rng = Rng::with_seed(2);
    let budget = Budget::unlimited();
    for numeration in NUMERATIONS.into_iter().cycle().take(42) {
        let [a, b, c] = [(); 3].map(|()| Constraint::random(&mut rng, 9));
        let holds = |point: &[u128; 3]| (a.holds(point) || !b.holds(point)) && c.holds(point);
        let not_b = b.automaton(numeration).complement(&budget)?;
        let set = a.automaton(numeration).or(&not_b, &budget)?;
        let set = set.and(&c.automaton(numeration), &budget)?;
        let set = set.and(&bounded(numeration, SIDE), &budget)?;

        let shadow = set.project(&[1], &budget)?;
        let turned = set.renamed(&[2, 0, 1], &budget)?;
        let diagonal = set.renamed(&[1, 0, 1], &budget)?;
        for point @ [x, y, z] in cube(SIDE) {
            assert_eq!(has(&set, &point), holds(&point));
            assert_eq!(has(&shadow, &point), (0..SIDE).any(|y| holds(&[x, y, z])));
            assert_eq!(has(&turned, &point), holds(&[z, x, y]));
            assert_eq!(has(&diagonal, &point), holds(&[y, x, y]));
        }

        let members: Vec<_> = cube(SIDE).filter(holds).collect();
        let totals = set.totals(&a.terms, a.constant, &[], &budget)?;
        assert_eq!(totals.count, members.len().into());
        assert_eq!(
            totals.sum,
            members.iter().map(|p| a.value(p)).sum::<i128>().into()
        );
        let example = set.example().map(|numbers| numbers.try_into().unwrap());
        assert_eq!(
            example.is_some_and(|p| members.contains(&p)),
            !members.is_empty()
        );
        let mut firsts: Vec<u128> = members.iter().map(|point| point[0]).collect();
        firsts.dedup();
        assert_eq!(
            Vec::from_iter(set.project(&[1, 2], &budget)?.members(0, &[])),
            firsts
        );

        let on_line = Vec::from_iter((0..SIDE).filter(|&y| holds(&[2, y, 5])));
        let fixed = [(0, 2), (2, 5)];
        let totals = set.totals(&[(1, 1)], 0, &fixed, &budget)?;
        assert_eq!(totals.sum, on_line.iter().sum::<u128>().into());
        assert_eq!(Vec::from_iter(set.members(1, &fixed)), on_line);
    }
    Ok(())
}

#[test]
fn a_hidden_number_may_be_longer_than_the_others() -> Result<(), Exhausted> {
    let budget = Budget::unlimited();
    for numeration in NUMERATIONS {
        let far_above = linear(numeration, &[(0, -3), (1, 1)], -1000, Comparison::Zero);
        let lacking = far_above.project(&[1], &budget)?.complement(&budget)?;
        assert!(lacking.is_empty(), "{numeration}");
    }
    Ok(())
}

#[test]
fn equal_sets_have_equal_automata() -> Result<(), Exhausted> {
    let budget = Budget::unlimited();
    for numeration in NUMERATIONS {
        let multiples = |n: i128| {
            linear(numeration, &[(0, 1), (1, -n)], 0, Comparison::Zero).project(&[1], &budget)
        };
        assert_eq!(multiples(2)?.and(&multiples(3)?, &budget)?, multiples(6)?);
    }
    Ok(())
}

#[test]
fn work_stops_with_the_budget() {
    let terms = [(0, 1009), (1, -1013)];
    let budget = Budget::new(1000, None);
    let set = Automaton::linear(Numeration::FIBONACCI, &terms, 0, Comparison::Zero, &budget);
    assert_eq!(set, Err(Exhausted));
}

fn square(side: usize, label: impl Fn(usize, usize) -> u32) -> Sample {
    let open = Side {
        length: side,
        is_closed: false,
    };
    Sample {
        sides: vec![open; 2],
        labels: (0..side * side)
            .map(|n| label(n / side, n % side))
            .collect(),
    }
}

#[test]
fn a_large_enough_sample_gives_the_very_automaton() -> Result<(), Exhausted> {
    let budget = Budget::unlimited();
    for numeration in [
        Numeration::BINARY,
        Numeration::Base(3),
        Numeration::FIBONACCI,
    ] {
        let member = |x, y| u32::from(x + 1 >= 2 * y);
        let expected = Some(linear(
            numeration,
            &[(0, 1), (1, -2)],
            1,
            Comparison::NotNegative,
        ));
        let whole = square(300, member);
        assert_eq!(whole.learn(numeration, Reading::Labels, &budget)?, expected);
        let half = square(500, |x, y| if x + y < 500 { member(x, y) } else { UNKNOWN });
        assert_eq!(half.learn(numeration, Reading::Labels, &budget)?, expected);

        let sums = square(300, |x, y| (1 + x + y) as u32);
        let adder = linear(numeration, &[(0, 1), (1, 1), (2, -1)], 0, Comparison::Zero);
        assert_eq!(
            sums.learn(numeration, Reading::Graph, &budget)?,
            Some(adder)
        );
    }
    Ok(())
}

#[test]
fn nothing_lies_past_a_closed_side() -> Result<(), Exhausted> {
    let sides = [(3, true), (200, false)].map(|(length, is_closed)| Side { length, is_closed });
    let sample = Sample {
        sides: sides.into(),
        labels: (0..600)
            .map(|n| u32::from(n % 200 % 3 == n / 200))
            .collect(),
    };
    let guess = sample
        .learn(Numeration::BINARY, Reading::Labels, &Budget::unlimited())?
        .unwrap();
    for (x, y) in (0..9).flat_map(|x| (1000..1009).map(move |y| (x, y))) {
        assert_eq!(guess.label(&[x, y]), u32::from(y % 3 == x));
    }
    Ok(())
}
