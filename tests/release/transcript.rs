//! Reads a transcript: commands, each with its input and what it must answer.
//!
//! | A line that starts with | Is |
//! | --- | --- |
//! | `$` | A command. Single quotes keep words together, and a last `< FILE` is its input. |
//! | `<` | A line of its standard input. |
//! | `\|` | The next line of its standard output. |
//! | `~` | A line of its standard output, which may have any others around it. Alone, any output. |
//! | `?` | Its exit status, if that is not 0. |
//! | `#` | A comment. |
//!
//! `…` stands for any text within a line. The output of a command with `--json` is compared as
//! JSON, as `matching.rs` says. Standard error holds only messages, and is not compared.

use crate::matching::Piece;

/// A command, and what the release answered.
#[derive(Default)]
pub struct Case {
    pub line_number: usize,
    pub command: String,
    pub input: String,
    pub output: Vec<Piece<String>>,
    pub status: i32,
}

/// The cases of a transcript, in order.
pub fn parse(text: &str) -> Vec<Case> {
    let mut cases = Vec::new();
    for (line_number, line) in (1..).zip(text.lines()) {
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        let (mark, rest) = line.split_once(' ').unwrap_or((line, ""));
        if mark == "$" {
            cases.push(Case {
                line_number,
                command: rest.into(),
                ..Case::default()
            });
        } else {
            cases
                .last_mut()
                .expect("a command comes first")
                .add(mark, rest);
        }
    }
    cases
}

impl Case {
    fn add(&mut self, mark: &str, text: &str) {
        let line = format!("{text}\n");
        match mark {
            "<" => self.input.push_str(&line),
            "|" => self.output.push(Piece::One(line)),
            "~" if text.is_empty() => self.output.push(Piece::Gap),
            "~" => self
                .output
                .extend([Piece::Gap, Piece::One(line), Piece::Gap]),
            "?" => self.status = text.parse().unwrap(),
            _ => panic!("`{mark}` starts no line of a transcript"),
        }
    }
}

/// The words of a command.
pub fn words(command: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for (at, stretch) in command.split('\'').enumerate() {
        let is_quoted = at % 2 == 1;
        if is_quoted {
            words.push(stretch);
        } else {
            words.extend(stretch.split_whitespace());
        }
    }
    words
}
