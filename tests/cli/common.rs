//! Running the binary in a scratch folder, and the oracles that several files use.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::{fs, thread};

pub const SHIPPED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tables");

/// A scratch folder to run commands in.
pub struct Desk(tempfile::TempDir);

#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Desk {
    pub fn new() -> Desk {
        Desk(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Desk {
        fs::write(self.path(name), bytes).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// The names in the folder, hidden ones too, in order.
    pub fn files(&self) -> Vec<String> {
        let mut names: Vec<_> = fs::read_dir(&self.0)
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// `line` is split at spaces, except inside single quotes.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pilebase"));
        for (at, piece) in line.split('\'').enumerate() {
            if at % 2 == 1 {
                command.arg(piece)
            } else {
                command.args(piece.split_whitespace())
            };
        }
        self.piped(command)
    }

    fn piped(&self, mut command: Command) -> Command {
        command
            .current_dir(&self.0)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    /// Writes `r.game`, in which `;` stands for the end of a line.
    pub fn rules(&self, rules: &str) -> &Desk {
        self.write("r.game", rules.replace("; ", "\n"))
    }

    /// Runs a script of the shell, in which `pilebase` is the command.
    pub fn shell(&self, script: &str) -> Run {
        let mut shell = Command::new("sh");
        let script = format!("pilebase() {{ \"$0\" \"$@\"; }}; {script}");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_pilebase")]);
        Run::of(self.piped(shell), b"")
    }

    pub fn feed(&self, line: &str, input: impl AsRef<[u8]>) -> Run {
        Run::of(self.command(line), input.as_ref())
    }

    pub fn run(&self, line: &str) -> Run {
        self.feed(line, "")
    }

    /// Starts a command to be talked to a line at a time.
    pub fn talk(&self, line: &str) -> Talk {
        let mut child = self.command(line).spawn().unwrap();
        Talk {
            out: BufReader::new(child.stdout.take().unwrap()),
            child,
        }
    }
}

pub fn run(line: &str) -> Run {
    Desk::new().run(line)
}

pub fn feed(line: &str, input: impl AsRef<[u8]>) -> Run {
    Desk::new().feed(line, input)
}

impl Run {
    fn of(mut command: Command, input: &[u8]) -> Run {
        let mut child = command.spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let output = thread::scope(|scope| {
            // The command may rightly stop before it has read everything.
            scope.spawn(move || stdin.write_all(input));
            child.wait_with_output().unwrap()
        });
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run {
            status: output.status.code(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    /// The output of a run that must have succeeded.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.status, Some(0), "{}", self.err);
        self.out
    }

    #[track_caller]
    pub fn json(self) -> serde_json::Value {
        serde_json::from_str(&self.ok()).unwrap()
    }

    /// The output of a run that must have ended with this status and said this.
    #[track_caller]
    pub fn fails(self, status: i32, cause: &str) -> String {
        assert!(
            self.status == Some(status) && self.err.contains(cause),
            "wanted {status} and `{cause}`: {self:?}"
        );
        self.out
    }
}

pub struct Talk {
    pub child: Child,
    pub out: BufReader<ChildStdout>,
}

impl Talk {
    pub fn ask(&mut self, question: &str) -> String {
        writeln!(self.child.stdin.as_mut().unwrap(), "{question}").unwrap();
        let mut answer = String::new();
        self.out.read_line(&mut answer).unwrap();
        answer
    }

    /// Ends the input and says whether the command then succeeded.
    pub fn end(mut self) -> bool {
        drop(self.child.stdin.take());
        self.child.wait().unwrap().success()
    }
}

pub fn spaced(numbers: &[i64]) -> String {
    if numbers.is_empty() {
        "0".into()
    } else {
        numbers
            .iter()
            .map(i64::to_string)
            .collect::<Vec<_>>()
            .join(" ")
    }
}

pub fn numbers(text: &str) -> Vec<i64> {
    text.split_whitespace()
        .filter_map(|word| word.parse().ok())
        .collect()
}

/// The output of a batch with `--moves`: each value, and the lines of its moves.
pub fn answers(out: &str) -> Vec<(&str, Vec<&str>)> {
    let mut answers: Vec<(&str, Vec<&str>)> = Vec::new();
    for line in out.lines() {
        if line.contains("->") {
            answers.last_mut().unwrap().1.push(line)
        } else {
            answers.push((line, Vec::new()))
        }
    }
    answers
}

/// Piles largest first, without the empty ones.
pub fn bag(piles: impl IntoIterator<Item = i64>) -> Vec<i64> {
    let mut bag: Vec<_> = piles.into_iter().filter(|&pile| pile > 0).collect();
    bag.sort_by(|a, b| b.cmp(a));
    bag
}

/// Every bag of at most `total` stones, with no pile above `largest`.
pub fn bags(total: i64, largest: i64) -> Vec<Vec<i64>> {
    let starting = |first: i64| {
        bags(total - first, first)
            .into_iter()
            .map(move |rest| [vec![first], rest].concat())
    };
    [vec![]]
        .into_iter()
        .chain((1..=largest.min(total)).flat_map(starting))
        .collect()
}

/// A game on bags, solved by trying every move of the whole position.
pub struct Brute<F>(F, HashMap<Vec<i64>, bool>);

impl<F: Fn(&[i64]) -> Vec<Vec<i64>>> Brute<F> {
    pub fn new(moves: F) -> Brute<F> {
        Brute(moves, HashMap::new())
    }

    pub fn wins(&mut self, position: &[i64]) -> bool {
        if let Some(&known) = self.1.get(position) {
            return known;
        }
        let wins = self.0(position).iter().any(|next| !self.wins(next));
        self.1.insert(position.to_vec(), wins);
        wins
    }
}

/// The closed form of merge.
pub fn merge_wins(ones: i64, rest: i64) -> bool {
    match rest {
        0 | 2 => ones % 3 != 0,
        1 => (ones + 1) % 3 != 0,
        _ => ones % 2 != 0 || rest % 2 != 0,
    }
}

pub fn word(wins: bool) -> &'static str {
    if wins { "win" } else { "lose" }
}

/// The same text in each way that people save it.
pub fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let mut forms = vec![
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.into_bytes(),
        text.trim_end().into(),
    ];
    let swaps = [
        ("\n", "\r"),
        ("\n", " \n\n"),
        (" ", "\t"),
        (" ", "\u{a0}"),
        (" ", "\u{3000}"),
    ];
    forms.extend(swaps.map(|(old, new)| text.replace(old, new).into_bytes()));
    forms
}

/// From 4, play may go round 4, 3, 4, 3 for ever, and the first winning move does just that.
pub const ROUNDABOUT: &str = "
let graph = [[], [0], [1], [4], [3, 2]]
state n in 0..=4
move go for to in graph[n] -> [to]
";
