//! A second reader, written from docs/format.md and sharing no code with the first.

use std::collections::HashMap;

use pilebase_generate::{Game, Generator, Settings};

use crate::{block, corpus};

pub fn crc(bytes: &[u8]) -> u64 {
    let bit = |crc: u32, _| (crc >> 1) ^ ((crc & 1) * 0xEDB8_8320);
    (!bytes
        .iter()
        .fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), bit)))
    .into()
}

struct Cursor<'a>(&'a [u8]);

impl<'a> Cursor<'a> {
    fn bytes(&mut self, count: u64) -> &'a [u8] {
        self.0.split_off(..count as usize).unwrap()
    }

    fn number(&mut self, size: u64) -> u64 {
        self.bytes(size)
            .iter()
            .rev()
            .fold(0, |number, &byte| number << 8 | u64::from(byte))
    }

    fn list(&mut self, size: u64) -> Vec<usize> {
        (0..self.number(8))
            .map(|_| self.number(size) as usize)
            .collect()
    }

    fn signed(&mut self) -> i64 {
        self.number(8) as i64
    }
}

fn load(bytes: &[u8], offset: u64, size: u64) -> u64 {
    Cursor(&bytes[offset as usize..]).number(size)
}

struct Reader<'a> {
    axes: Vec<(i64, i64)>,
    terms: Vec<(Vec<i64>, i64)>,
    bags: Option<[i64; 3]>,
    /// Value kind, misère, width, layout, stride, leaf shift, node shift.
    fields: [u64; 7],
    symmetries: Vec<Vec<usize>>,
    /// The axes and the list of each digit.
    digits: Vec<(Vec<usize>, Vec<usize>)>,
    sections: HashMap<&'a [u8], &'a [u8]>,
}

fn read(file: &[u8]) -> Reader<'_> {
    let mut at = Cursor(file);
    assert_eq!(
        at.bytes(8),
        [0x89, 0x50, 0x54, 0x42, 0x0D, 0x0A, 0x1A, 0x0A]
    );
    let [version, header, sections, body, zero, checksum] =
        [4, 2, 2, 8, 4, 4].map(|size| at.number(size));
    assert_eq!((version, zero), (1, 0));
    assert_eq!(
        checksum,
        crc(&[
            &file[..28],
            &file[32..(32 + header + 24 * sections) as usize]
        ]
        .concat())
    );
    assert_eq!(file.len() as u64, body + 4 * body.div_ceil(16384));
    for (k, block) in (0..).zip(file[..body as usize].chunks(16384)) {
        assert_eq!(crc(block), load(file, body + 4 * k, 4));
    }

    let (mut axes, mut terms) = (Vec::new(), Vec::new());
    for _ in 0..at.number(8) {
        let name = at.number(8);
        at.bytes(name);
        axes.push((at.signed(), at.signed()));
    }
    for _ in 0..at.number(8) {
        terms.push((
            (0..at.number(8)).map(|_| at.signed()).collect(),
            at.signed(),
        ));
    }
    let bags = (at.number(1) == 1).then(|| [(); 3].map(|()| at.signed()));
    let fields = [4, 1, 1, 4, 8, 1, 1].map(|size| at.number(size));
    let (mut symmetries, mut digits) = (Vec::new(), Vec::new());
    if fields[3] == 2 {
        at.number(8);
        symmetries.extend((0..at.number(8)).map(|_| at.list(1)));
        digits.extend((0..at.number(8)).map(|_| (at.list(1), at.list(2))));
    }
    assert_eq!((file.len() - at.0.len()) as u64, 32 + header);

    let entry = |_| {
        let (tag, [flags, offset, length]) =
            (at.bytes(4), [4, 8, 8].map(|size| at.number(size) as usize));
        assert_eq!(
            (flags, offset % 64),
            (
                matches!(tag, b"TOPS" | b"NODE" | b"KEYS" | b"AXES" | b"DATA").into(),
                0
            )
        );
        (tag, &file[offset..offset + length])
    };
    Reader {
        axes,
        terms,
        bags,
        fields,
        symmetries,
        digits,
        sections: (0..sections).map(entry).collect(),
    }
}

fn bags_within(t: i64, c: i64, s: i64) -> u64 {
    match () {
        _ if s == 0 || c == 0 => 1,
        _ if s > t => bags_within(t, c, s - 1),
        _ => bags_within(t, c, s - 1) + bags_within(t - s, c - 1, s),
    }
}

impl Reader<'_> {
    fn section(&self, tag: &str) -> &[u8] {
        self.sections
            .get(tag.as_bytes())
            .copied()
            .unwrap_or_default()
    }

    fn cell(&self, position: &[i64]) -> Option<u64> {
        let (mut x, mut cell) = (position.to_vec(), 0);
        if let Some([mut t, mut c, size]) = self.bags {
            x.sort_by(|a, b| b.cmp(a));
            for p in x.into_iter().filter(|&p| p != 0) {
                (c > 0 && (1..=size.min(t)).contains(&p)).then_some(())?;
                cell += bags_within(t, c, p - 1);
                (t, c) = (t - p, c - 1);
            }
            return Some(cell);
        }
        if self.fields[3] == 2 {
            return self.sparse_cell(position);
        }
        if let period @ [_, ..] = self.section("PERD")
            && x[0] > self.axes[0].1
        {
            let (preperiod, length) = (load(period, 0, 8) as i64, load(period, 8, 8) as i64);
            x[0] = preperiod + (x[0] - preperiod) % length;
        }
        for (i, &(low, high)) in self.axes.iter().enumerate() {
            (low..=high).contains(&x[i]).then_some(())?;
            let step = if i + 1 == x.len() {
                self.fields[4]
            } else {
                (high - low + 1) as u64
            };
            cell = cell * step + (x[i] - low) as u64;
        }
        let sum =
            |coefficients: &[i64]| coefficients.iter().zip(&x).map(|(c, x)| c * x).sum::<i64>();
        self.terms
            .iter()
            .all(|(coefficients, bound)| sum(coefficients) <= *bound)
            .then_some(cell)
    }

    fn representative(&self, position: &[i64]) -> Vec<i64> {
        let mut class = vec![position.to_vec()];
        let mut done = 0;
        while let Some(x) = class.get(done).cloned() {
            for symmetry in &self.symmetries {
                let image = symmetry.iter().map(|&from| x[from]).collect();
                if !class.contains(&image) {
                    class.push(image);
                }
            }
            done += 1;
        }
        class.into_iter().min().unwrap()
    }

    /// The key, and how many bits it has.
    fn key(&self, x: &[i64]) -> Option<(u128, u32)> {
        let (mut number, mut greatest) = (0, 0);
        for (axes, list) in &self.digits {
            let (mut digit, mut radix) = (0, 1);
            for &i in axes {
                let (low, high) = self.axes[i];
                (low..=high).contains(&x[i]).then_some(())?;
                let size = u128::from(high.abs_diff(low)) + 1;
                (digit, radix) = (digit * size + u128::from(x[i].abs_diff(low)), radix * size);
            }
            if !list.is_empty() {
                digit = list.binary_search(&(digit as usize)).ok()? as u128;
                radix = list.len() as u128;
            }
            (number, greatest) = (number * radix + digit, greatest * radix + (radix - 1));
        }
        let b = greatest.max(1).ilog2() + 1;
        let odd = 0x9E37_79B9_7F4A_7C15_F39C_C060_5CED_C834_u128 >> (128 - b) | 1;
        Some((number.wrapping_mul(odd) << (128 - b) >> (128 - b), b))
    }

    fn sparse_cell(&self, position: &[i64]) -> Option<u64> {
        let (key, b) = self.key(&self.representative(position))?;
        let (n, keys) = (self.fields[4], self.section("KEYS"));
        let high_bits = n.ilog2().min(b);
        let (buckets, low_bits) = (1u64 << high_bits, u64::from(b - high_bits));
        let marks = 64 * buckets.div_ceil(128);
        let lows = marks + (n + buckets).next_multiple_of(64);
        assert_eq!(
            8 * keys.len() as u64,
            lows + (n * low_bits).next_multiple_of(64) + 64
        );
        let bit = |k: u64| u128::from(keys[k as usize / 8] >> (k % 8) & 1);

        let wanted = key.unbounded_shr(low_bits as u32) as u64;
        let (mut bucket, mut cell) = (wanted / 128 * 128, load(keys, 8 * (wanted / 128), 8));
        while bucket <= wanted {
            if bit(marks + bucket + cell) == 0 {
                bucket += 1;
                continue;
            }
            let is_same = |k| bit(lows + cell * low_bits + k) == key >> k & 1;
            if bucket == wanted && (0..low_bits).all(is_same) {
                return Some(cell);
            }
            cell += 1;
        }
        None
    }

    fn tracks(&self, position: &[i64], tracks: usize) -> Option<Vec<u128>> {
        if self.bags.is_none() {
            let track = |(&x, &(low, _)): (&i64, &(i64, i64))| {
                (x >= low).then(|| (i128::from(x) - i128::from(low.min(0))) as u128)
            };
            return position.iter().zip(&self.axes).map(track).collect();
        }
        let piles = position.iter().filter(|&&pile| pile != 0);
        let mut piles: Vec<u128> = piles
            .map(|&pile| pile.try_into().ok())
            .collect::<Option<_>>()?;
        (piles.len() <= tracks).then_some(())?;
        piles.resize(tracks, 0);
        Some(piles)
    }

    /// The value kind of the automaton, and the code that it gives.
    fn proved(&self, position: &[i64]) -> Option<(u64, u64)> {
        let mut at = Cursor(Some(self.section("AUTO")).filter(|own| !own.is_empty())?);
        let [metallic, a, kind, tracks, registers, lead, _, states] =
            [1, 1, 1, 1, 1, 1, 2, 4].map(|size| at.number(size));
        let (radix, letters) = (a + metallic, (a + metallic).pow(tracks as u32));
        let [label, next, updates] =
            [4, 2 * letters, 2 * letters * registers].map(|size| at.bytes(size * states));
        let mut tracks = self.tracks(position, tracks as usize)?;

        let mut weights = vec![1, u128::from(radix)];
        while let [.., before, last @ ..=0xFFFF_FFFF_FFFF_FFFF_FFFF] = weights[..] {
            weights.push(u128::from(a) * last + u128::from(metallic) * before);
        }
        let reached = weights.partition_point(|w| tracks.iter().any(|t| t >= w));
        let (mut state, mut register) = (0, vec![0; registers as usize]);
        for &w in weights[..reached.max(1) + lead as usize].iter().rev() {
            let letter = tracks
                .iter()
                .fold(0, |letter, t| letter * radix + (t / w) as u64);
            tracks.iter_mut().for_each(|t| *t %= w);
            let step = state * letters + letter;
            let update = |r| {
                let [source, digit] =
                    [0, 1].map(|at| load(updates, 2 * (step * registers + r) + at, 1));
                register[source as usize] + u128::from(digit) * w
            };
            register = (0..registers).map(update).collect();
            state = load(next, 2 * step, 2);
        }
        let code = load(label, 4 * state, 4).checked_sub(1)?;
        Some((
            kind,
            register.get(code as usize).map_or(code, |&own| own as u64),
        ))
    }

    fn answer(&self, position: &[i64]) -> Option<String> {
        let (kind, code) = match self.cell(position) {
            Some(cell) => (self.fields[0], self.code(cell)),
            None => self.proved(position)?,
        };
        Some(match (kind, code) {
            (0, code) => ["win", "lose", "draw"][code as usize].into(),
            (1, grundy) if self.fields[0] == 0 => ["lose", "win"][grundy.min(1) as usize].into(),
            (1, 0) => "lose 0".into(),
            (1, grundy) => format!("win {grundy}"),
            (_, 0) => "draw".into(),
            (_, code) if code % 2 == 1 => format!("win {}", (code - 1) / 2),
            (_, code) => format!("lose {}", (code - 2) / 2),
        })
    }

    fn code(&self, mut place: u64) -> u64 {
        let [_, _, width, layout, _, leaf_shift, node_shift] = self.fields;
        if layout == 1 {
            let leaf = place >> leaf_shift;
            let entry = (load(self.section("TOPS"), 4 * (leaf >> node_shift), 4) << node_shift)
                + leaf % (1 << node_shift);
            place = (load(self.section("NODE"), 4 * entry, 4) << leaf_shift)
                + place % (1 << leaf_shift);
        }
        let bit = place * width;
        (load(self.section("DATA"), bit / 8, 8) >> (bit % 8)) % (1 << width)
    }
}

#[test]
fn the_page_is_enough_to_read_every_kind_of_table() {
    assert_eq!(crc(b"123456789"), 0xCBF4_3926);
    for table in corpus::TABLES.iter() {
        let reader = read(table.as_bytes());
        let parameters: String = table
            .parameters()
            .unwrap()
            .map(|(name, value)| format!("{name}={value}\n"))
            .collect();
        assert_eq!(
            reader.section("RULE"),
            table.rules().unwrap().unwrap().as_bytes()
        );
        assert_eq!(
            (reader.section("PARM"), reader.fields[1] == 1),
            (parameters.as_bytes(), table.is_misere())
        );
        for position in corpus::questions(table) {
            let expected = corpus::answer(table, &position).map(|value| value.to_string());
            assert_eq!(
                reader.answer(&position),
                expected,
                "{position:?} in {table:?}"
            );
        }
    }
}

#[test]
fn the_example_is_what_the_writer_gives() {
    let table = Generator::new()
        .solve(&Game::new(&block("format.md", "game"), &Settings::new()).unwrap())
        .unwrap();
    let dump = block("format.md", "hex");
    let shown = dump
        .lines()
        .flat_map(|line| line.split("  ").nth(1).unwrap().split(' '));
    assert_eq!(
        shown
            .map(|byte| u8::from_str_radix(byte, 16).unwrap())
            .collect::<Vec<_>>(),
        table.as_bytes()
    );
}
