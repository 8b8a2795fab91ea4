use pilebase_rules::ir::Unary;

use super::*;

fn ample() -> Budget {
    Budget::new(u64::MAX)
}

/// A path with the axes x and y, each from 0 to 100.
fn plane() -> (Path, Linear, Linear) {
    let mut path = Path::default();
    let x = path.add_variable(Role::Axis, Interval::new(0, 100));
    let y = path.add_variable(Role::Axis, Interval::new(0, 100));
    (path, x, y)
}

#[test]
fn guards_sharpen_ranges_and_cut_off_paths() {
    let (path, x, y) = plane();
    let lead = &x - &y;
    let path = path.assume(lead.clone() - 30, &ample()).unwrap();
    assert_eq!(path.rough_range(&y), Interval::new(0, 100));
    assert_eq!(path.range(&y, &ample()), Interval::new(0, 70));
    assert_eq!(path.range(&y, &Budget::new(0)), Interval::new(0, 100));
    assert!(path.implies(&lead, &ample()));
    assert!(path.assume(y - 71, &ample()).is_none());
}

#[test]
fn a_guard_on_a_quotient_becomes_the_same_guard_on_its_dividend() {
    for divisor in 1..5i64 {
        for sign in [1, -1] {
            let (mut path, x, y) = plane();
            let atom = Atom::Binary(Op::Divide, x - 10, Linear::constant(divisor));
            let quotient = path.add_variable(Role::Atom(atom), Interval::new(-10, 90));
            let guard = (&quotient - &y).times(sign).unwrap() + 2;
            let rewritten = path.without_quotients(guard.clone());
            assert_eq!(rewritten.coefficient(2), 0);
            for (x, y) in (0..30).flat_map(|x| (0..30).map(move |y| (x, y))) {
                let values = [x, y, i64::div_euclid(x - 10, divisor)];
                let holds = |of: &Linear| of.evaluate(&values) >= 0;
                assert_eq!(holds(&rewritten), holds(&guard), "{guard:?} {values:?}");
            }
        }
    }
}

#[test]
fn a_root_is_squared_out_only_if_the_other_side_cannot_be_negative() {
    for (shift, is_rewritten) in [(0, true), (1, false)] {
        let (mut path, x, y) = plane();
        let atom = Atom::Unary(Unary::Isqrt, x);
        let root = path.add_variable(Role::Atom(atom), Interval::new(0, 10));
        let mut path = path.assume((&root - &y) + shift, &ample()).unwrap();
        path.square_out_roots(0, &ample());
        assert_eq!(path.guards()[0].coefficient(0) == 1, is_rewritten);
        assert_eq!(path.loop_range(1, &ample()).1, 10 + shift as i64);
    }
}

#[test]
fn a_fact_never_makes_a_guard_needless() {
    let (path, x, y) = plane();
    let mut path = path.assume(x.clone() - 5, &ample()).unwrap();
    path = path.assume(x.clone() - 9, &ample()).unwrap();
    path = path.assume(y, &ample()).unwrap();
    path.add_fact(x.clone() - 9);
    assert_eq!(path.essential_guards(&ample()), [x - 9]);
}

#[test]
fn dependence_is_followed_through_atoms() {
    let (mut path, x, _) = plane();
    let root = Atom::Unary(Unary::Isqrt, x);
    let root = path.add_variable(Role::Atom(root), Interval::new(0, 10));
    let ones = Atom::Unary(Unary::Popcount, root);
    let ones = path.add_variable(Role::Atom(ones), Interval::new(0, 4));
    assert!(path.depends_on(&ones, 0));
    assert!(!path.depends_on(&ones, 1));
    let order: Vec<Var> = path.atoms([&ones]).iter().map(|&(var, _)| var).collect();
    assert_eq!(order, [2, 3]);
}
