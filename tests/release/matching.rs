//! Compares output with a recording that leaves room for it to grow.
//!
//! `…` stands for any text in a line or in a JSON string, and `"…"` for any items in a JSON list.
//! A JSON object may gain keys. JSON that was recorded with a value on each line must stay so.

use serde_json::{Deserializer, Value};

const ELLIPSIS: char = '…';

/// A part of a recorded sequence.
pub enum Piece<T> {
    /// One item.
    One(T),
    /// Any number of items, or none.
    Gap,
}

/// Whether the output has the recorded lines.
pub fn lines_match(recorded: &[Piece<String>], output: &str) -> bool {
    let lines: Vec<&str> = output.split_inclusive('\n').collect();
    sequence_matches(recorded, &lines, |recorded, line| {
        text_matches(recorded, line)
    })
}

/// Whether the output has the JSON values of the recorded lines.
pub fn json_matches(recorded: &[Piece<String>], output: &str) -> bool {
    let recorded = joined(recorded);
    let (expected, found) = match value_on_each_line(&recorded) {
        Some(expected) => (expected, value_on_each_line(output)),
        None => (
            values(&recorded).expect("the recording is JSON"),
            values(output),
        ),
    };
    found.is_some_and(|found| list_matches(&expected, &found))
}

/// The recorded lines as one text, without the gaps.
pub fn joined(recorded: &[Piece<String>]) -> String {
    let lines = recorded.iter().map(|piece| match piece {
        Piece::One(line) => line.as_str(),
        Piece::Gap => "",
    });
    lines.collect()
}

fn value_on_each_line(text: &str) -> Option<Vec<Value>> {
    text.lines()
        .map(|line| serde_json::from_str(line).ok())
        .collect()
}

fn values(text: &str) -> Option<Vec<Value>> {
    Deserializer::from_str(text)
        .into_iter()
        .map(Result::ok)
        .collect()
}

fn value_matches(recorded: &Value, found: &Value) -> bool {
    match (recorded, found) {
        (Value::String(recorded), Value::String(found)) => text_matches(recorded, found),
        (Value::Array(recorded), Value::Array(found)) => list_matches(recorded, found),
        (Value::Object(recorded), Value::Object(found)) => recorded.iter().all(|(key, value)| {
            found
                .get(key)
                .is_some_and(|other| value_matches(value, other))
        }),
        _ => recorded == found,
    }
}

fn list_matches(recorded: &[Value], found: &[Value]) -> bool {
    let gap = Value::from(ELLIPSIS.to_string());
    let pieces = pieces(recorded, &&gap);
    sequence_matches(&pieces, found, |recorded, item| {
        value_matches(recorded, item)
    })
}

fn text_matches(recorded: &str, found: &str) -> bool {
    let pieces = pieces(recorded.chars(), &ELLIPSIS);
    let found: Vec<char> = found.chars().collect();
    sequence_matches(&pieces, &found, char::eq)
}

/// The items, with a gap for each that equals `gap`.
fn pieces<T: PartialEq>(items: impl IntoIterator<Item = T>, gap: &T) -> Vec<Piece<T>> {
    let piece = |item| {
        if item == *gap {
            Piece::Gap
        } else {
            Piece::One(item)
        }
    };
    items.into_iter().map(piece).collect()
}

fn sequence_matches<P, T>(pieces: &[Piece<P>], items: &[T], fits: impl Fn(&P, &T) -> bool) -> bool {
    // Each number of items that the pieces so far can account for, in ascending order.
    let mut ends = vec![0];
    for piece in pieces {
        let Some(&least) = ends.first() else {
            return false;
        };
        ends = match piece {
            Piece::Gap => (least..=items.len()).collect(),
            Piece::One(recorded) => ends
                .into_iter()
                .filter(|&end| items.get(end).is_some_and(|item| fits(recorded, item)))
                .map(|end| end + 1)
                .collect(),
        };
    }
    ends.contains(&items.len())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::transcript::parse;

    fn recording(lines: &str) -> Vec<Piece<String>> {
        parse(&format!("$ command\n{lines}")).remove(0).output
    }

    #[test]
    fn lines_differ_only_where_the_recording_lets_them() {
        let exact = recording("| win …\n| lose");
        assert!(lines_match(&exact, "win 3\nlose\n"));
        for other in [
            "",
            "win 3\n",
            "win 3\nlose",
            "lose\nwin 3\n",
            "win 3\n\nlose\n",
        ] {
            assert!(!lines_match(&exact, other), "{other:?}");
        }
        let loose = recording("~ a\n~ b");
        assert!(lines_match(&loose, "x\na\ny\nb\nz\n"));
        assert!(!lines_match(&loose, "b\na\n"));
        assert!(!lines_match(&[], "win\n"));
    }

    #[test]
    fn json_may_gain_keys_and_nothing_else() {
        let recorded = recording(r#"| {"a":[1],"b":null}"#);
        assert!(json_matches(&recorded, r#"{"c":0,"b":null,"a":[1]}"#));
        let others = [
            "",
            r#"{"a":[1]}"#,
            r#"{"a":[1,2],"b":null}"#,
            r#"{"a":["1"],"b":null}"#,
            "{\"a\":[1],\n\"b\":null}",
        ];
        for other in others {
            assert!(!json_matches(&recorded, other), "{other:?}");
        }
    }
}
