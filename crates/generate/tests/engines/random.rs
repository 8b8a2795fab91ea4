//! A seeded source of rule files. Most moves lead somewhere earlier, so that the fast engines get their turn.

use fastrand::Rng;

const NAMES: [&str; 3] = ["a", "b", "c"];

pub struct Source {
    rng: Rng,
    /// Each axis's bounds, and the sign of a step towards its solved end.
    axes: Vec<(i64, i64, &'static str)>,
}

impl Source {
    pub fn new(seed: u64) -> Source {
        Source {
            rng: Rng::with_seed(seed),
            axes: Vec::new(),
        }
    }

    /// Fills a template. `{x}` and `{y}` are axes, `{n}` is 1 to 4, `{m}` 0 to 80, `{e}` an expression, `{c}` a condition.
    fn pick(&mut self, templates: &[&str]) -> String {
        let template = templates[self.rng.usize(..templates.len())];
        let (x, y) = (self.axis(), self.axis());
        let mut text = template.replace("{x}", x).replace("{y}", y);
        while let Some(at) = text.find('{') {
            let filling = match &text[at..at + 3] {
                "{n}" => self.rng.i64(1..=4).to_string(),
                "{m}" => self.rng.i64(0..=80).to_string(),
                "{e}" => self.expression(),
                _ => self.condition(),
            };
            text.replace_range(at..at + 3, &filling);
        }
        text
    }

    fn axis(&mut self) -> &'static str {
        NAMES[self.rng.usize(..self.axes.len())]
    }

    fn chance(&mut self, percent: u32) -> bool {
        self.rng.u32(..100) < percent
    }

    #[rustfmt::skip]
    fn expression(&mut self) -> String {
        if self.chance(55) {
            return self.pick(&["{x}", "{x}", "{n}", "{m}", "({x} + {n})", "({x} - {y})", "{n} * {x}", "({x} - {m})"]);
        }
        self.pick(&[
            "({e} + {e})", "({e} - {e})", "({e} * {e})", "({e} / {n})", "({e} % {n})", "({e} / {e})", "({e} % {e})",
            "({e} / -{n})", "min({e}, {e})", "max({e}, {e})", "abs({e})", "(-{e})", "isqrt({e})", "isqrt(abs({e}))",
            "gcd({e}, {e})", "popcount({e})", "is_prime({e})", "({e} & {e})", "({e} ^ {e})", "({e} | {e})",
            "({e} >> {n})", "({e} << {n})", "({n} << {e})", "({e} >> {e})", "({e} ** {n})", "({n} ** {e})",
            "(if {c} then {e} else {e})", "({c})", "sum(digits({e}))", "max(digits(abs({e})))", "len(digits({x}))",
            "digits(abs({x}))[0]", "[3, 1, 4, 1, 5][{e} % 5]", "[2, 7, 1][{e}]", "count(d for d in divisors({e}) if d > 1)",
            "xor(i * {x} for i in 0..{n})", "min(i for i in {x}..{m})", "sorted([{x}, {y}, {m}])[1]", "gcd([{x}, {m}])",
            "any({m} / i == {x} for i in [1, 2, {y}])", "all(p < {m} for p in primes({x}))", "len(powers({n}, {x}))",
            "({x} * 4611686018427387904 / 4611686018427387904)", "sum(f for f in fibonacci({x}))",
        ])
    }

    #[rustfmt::skip]
    fn condition(&mut self) -> String {
        if self.chance(70) {
            return self.pick(&[
                "{x} >= {m}", "{x} < {m}", "{x} == {n}", "{x} == 0", "{x} != {m}", "{x} > {y}", "{x} == {y} + {n}",
                "{x} + {y} <= {m}", "{n} * {x} >= {n} * {y} + {m}", "{n} <= {x} <= {m}", "{x} % 2 == 0", "{x} / {n} >= {y}",
                "{x} / {n} < {m}", "isqrt(abs({x})) >= {y}",
            ]);
        }
        self.pick(&["{e} < {e}", "{e} == {e}", "{e} >= {e}", "{e}", "({c} and {c})", "({c} or {c})", "(not {c})"])
    }

    #[rustfmt::skip]
    fn move_line(&mut self) -> String {
        let lead = self.rng.usize(..self.axes.len());
        let (name, (low, high, sign)) = (NAMES[lead], self.axes[lead]);
        let room = if sign == "-" { format!("({name} - {low})") } else { format!("({high} - {name})") };
        let mut clauses = match self.rng.u32(..10) {
            0..3 => self.pick(&["for k = 1", "for k = {n}", "for k = {n}", "for k = {m} + 1", "for k = ROOM - {n} if k > 0", "for k = max(1, {e})"]),
            3..6 => self.pick(&[
                "for k in 1..=ROOM", "for k in 1..=ROOM", "for k in 1..=700", "for k in 1..=min(ROOM, {y})", "for k in 1..=ROOM / {n}",
                "for t in 0..ROOM, k = ROOM - t", "for j in 0..ROOM, k = j + 1", "for k in 1..=900 if k <= ROOM", "for k in {n}..=ROOM",
                "for k in 1..=max(ROOM, {y})",
            ]),
            _ => self.pick(&[
                "for k in 1..={n}", "for k in 1..={m}", "for k in [{n}, {m} + 1, 64, 65]", "for k in squares(ROOM)", "for k in primes(ROOM)",
                "for r in 1..=isqrt(ROOM), k = r * r", "for k in fibonacci({y})", "for k in powers(2, ROOM)", "for k in 1..={y}",
                "for i in 0..20, k = 2 ** i", "for k in digits(ROOM) if k > 0", "for k in divisors(ROOM)", "for k in 1..=ROOM if k % 3 != 0",
                "for k in [j * j + 1 for j in 0..30]", "for t in 0..ROOM, k = ROOM - t if is_prime(k)", "for k in max(1, {y})..={m}",
                "for i in 1..={n}, j in 0..{m}, k = i + j", "for k in 1..=min({n}, ROOM)", "for k in [[1, 2], [3], []][{x} % 3]",
                "for k in 0..={n}", "for k in 1..=min({m}, {e})", "for r in -20..=isqrt(ROOM), k = r * r if k > 0",
            ]),
        }
        .replace("ROOM", &room);
        if self.chance(30) {
            clauses += &self.pick(&[" if {c}", " if {c}", " if k <= {y}", " if 2 * k > {y}", " if k != {y}", " if k + {y} < {m}"]);
        }
        if sign == "+" && self.chance(85) {
            clauses += &format!(" if k <= {room}");
        }
        let mut target = Vec::new();
        for (axis, (own, (low, high, sign))) in NAMES.into_iter().zip(self.axes.clone()).enumerate() {
            let free = self.pick(&["OWN + {n}", "OWN + k", "2 * k", "{n}", "k", "{e}", "OWN - {y}", "min(OWN, k)"]).replace("OWN", own);
            target.push(match self.rng.u32(..20) {
                _ if axis == lead => format!("{own} {sign} k"),
                0..10 => own.into(),
                10..15 if sign == "-" => self.pick(&["OWN - k", "OWN - k", "OWN - {n}", "OWN - 2 * k"]).replace("OWN", own),
                15..18 if axis > lead => format!("min({high}, {free})"),
                18 if axis > lead => {
                    clauses += &format!(" if {free} <= {high}");
                    free
                }
                19 if self.chance(30) => free,
                19 if self.chance(30) => format!("{low} + ({free}) % {}", high - low + 1),
                _ => own.into(),
            });
        }
        format!("move m {clauses} -> [{}]\n", target.join(", "))
    }

    fn states(&mut self, sizes: &[i64]) -> String {
        for &size in sizes {
            let low = if self.chance(75) {
                0
            } else {
                self.rng.i64(-3..=5)
            };
            let sign = if self.chance(88) { "-" } else { "+" };
            self.axes.push((low, low + size - 1, sign));
        }
        self.axes
            .iter()
            .zip(NAMES)
            .map(|((low, high, _), name)| format!("state {name} in {low}..={high}\n"))
            .collect()
    }

    /// A game on one to three axes, with a row that may cross word and vector boundaries.
    pub fn game(&mut self) -> String {
        let long = [5, 20, 63, 64, 65, 70, 129, 200, 513, 600][self.rng.usize(..10)];
        let short = if long > 150 { 4 } else { 18 };
        let mut sizes = match self.rng.u32(..4) {
            0 => vec![long],
            1 | 2 => vec![self.rng.i64(1..=short), long],
            _ => vec![self.rng.i64(1..=5), self.rng.i64(2..=4), long.min(70)],
        };
        if self.chance(25) {
            self.rng.shuffle(&mut sizes);
        }
        let mut rules = self.states(&sizes);
        if self.chance(15) {
            rules += &self.pick(&[
                "where {x} + {y} <= 60\n",
                "where {x} <= {y} + {n}\n",
                "where {x} + {n} * {y} <= 100\n",
                "where {x} >= {n}\n",
            ]);
        }
        while self.chance(25) {
            rules += &self.pick(&[
                "lose if {c}\n",
                "lose if {c}\n",
                "win if {c}\n",
                "lose if {x} > 62\n",
                "win if {x} > 4\n",
                "draw if {c}\n",
            ]);
        }
        for _ in 0..self.rng.u32(1..=4) {
            rules += &self.move_line();
        }
        rules
            + &self.pick(&[
                "",
                "",
                "",
                "misere\n",
                "misere\n",
                "value grundy\n",
                "value grundy\n",
                "value remoteness\n",
            ])
    }

    /// A game whose rows are longer than the row engine takes at once.
    #[rustfmt::skip]
    pub fn long_rows(&mut self) -> String {
        let (size, two) = (self.rng.i64(66_000..140_000), self.chance(60));
        let mut rules = if two { "state r in 0..=2\n".to_string() } else { String::new() };
        rules += &format!("state a in 0..={size}\n");
        self.axes.push((0, size, "-"));
        for _ in 0..self.rng.u32(1..=3) {
            let clauses = self.pick(&[
                "for k = 1", "for k in [{n}, {m} + 1]", "for k in [2047, 2048, 2049, 65535, 65536, 70000]", "for k in powers(3, a)",
                "for k in [{n}, 700, 1500] if a > 1000 * {m}", "for k in fibonacci(a) if a < 2000 * {m}", "for k = 1 + a % 5",
                "for k = a - 1000 * {m} if k > 0", "for k in [1 + i * i * i for i in 0..45]", "for k = 2 if 65530 < a < 65536 + {m}",
            ]);
            let row = if two { self.pick(&["r, ", "r - 1, "]) } else { String::new() };
            rules += &format!("move m {clauses} -> [{row}a - k]\n");
        }
        rules + &self.pick(&["", "", "misere\n", "lose if 65500 <= a <= 65500 + {m}\n", "value grundy\n"])
    }

    /// A game whose rows have several stripes, and whose moves may lead ahead along them.
    #[rustfmt::skip]
    pub fn wide(&mut self) -> String {
        let (rows, size) = (self.rng.i64(1..12), self.rng.i64(2000..9000));
        self.axes = vec![(0, rows, "-"), (0, size, "-")];
        let mut rules = format!("state a in 0..={rows}\nstate b in 0..={size}\n");
        for _ in 0..self.rng.u32(2..=4) {
            rules += &self.pick(&[
                "move m -> [a - {n}, b]\n", "move m -> [a, b - {n}]\n", "move m -> [a - 1, min(SIZE, b + {m})]\n",
                "move m for k in [1, 2048, 3000] -> [a - {n}, b - k]\n", "move m if b > 100 * {m} -> [a - 1, SIZE]\n",
                "move m for k in 1..=a -> [a - k, (b + k * k) % 2500]\n", "move m for k in powers(2, b) -> [a, b - k]\n",
                "move m -> [a - {n}, b / 2]\n", "move m -> [a - 1, min(SIZE, b + 2100)]\n", "lose if b == 97 * a\n", "misere\n",
                "move m for k = 1 + 0 / (b + 1500 * a - 7000 - {m}) -> [a - k, b]\n", "where b + {m} * a <= SIZE\n",
            ]);
        }
        rules.replace("SIZE", &size.to_string())
    }

    /// A game whose moves make sums.
    #[rustfmt::skip]
    pub fn sums(&mut self) -> String {
        let (low, high) = (self.rng.i64(0..=1), self.rng.i64(3..150));
        self.axes.push((low, high, "-"));
        let mut rules = format!("state a in {low}..={high}\n");
        for _ in 0..self.rng.u32(1..=2) {
            rules += &self.pick(&[
                "move s for t = {n}, i in 0..=a - t -> [i] + [a - t - i]\n",
                "move s for t in 1..={n}, i in 1..=(a - t) / 2 -> [i] + [a - t - i]\n",
                "move s for i in 1..a if i != a - i -> [i] + [a - i]\n",
                "move s for i in 1..=(a - {n}) / 2 -> [a - i] + [i]\n",
                "move s for t = {n}, i in {n}..=a - t - {n} -> [i] + [a - t - i]\n",
                "move s for i in 1..=a if a >= {m} -> [i - 1] + [a - i]\n",
                "move s for i in 0..a -> [i - {n}] + [a - i - {n}]\n",
                "move s for i in 1..a if i + {n} >= a - i -> [i] + [a - i]\n",
                "move s for i in 1..min(a, {m}) -> [i] + [a - i]\n",
                "move s for i in 1..a if {c} -> [i] + [a - i]\n",
                "move s for d in divisors(a) if d < a -> sum([d] for i in 0..{n})\n",
                "move s if a > 2 -> sum([a - i] for i in 1..a % 4) + [a / 2]\n",
                "move s for i in 1..a -> [i] + [a + {n}]\n",
            ]);
        }
        while self.chance(55) {
            rules += &self.pick(&[
                "move t -> [a - {n}]\n", "move t for k = {n} if a == k -> [0]\n", "move t for k in 1..=a -> [a - k]\n",
                "move t for k in [1, 3] if a > k -> [a - k]\n", "move t if a < {m} -> [a - 2]\n", "move t if a > 5 -> [1]\n",
                "move t for k in squares(a) -> [a - k]\n", "lose if {c}\n", "value outcome\n",
            ]);
        }
        rules
    }
}
