//! Runs a transcript's command: `pilebase`, or one of a few tools that look at what it wrote.
//!
//! | Tool | Prints |
//! | --- | --- |
//! | `cat FILE` | The file. |
//! | `checksum FILE` | Its length and checksum. |
//! | `decode FILE.png` | `a picture`, if it decodes. |
//! | `run FILE.c` | What the program prints, once it is compiled as C99. |

use std::fs::{self, File};
use std::io::{BufReader, Seek, Write};
use std::path::Path;
use std::process::Command;

/// How a command ended.
pub struct Answer {
    pub output: String,
    pub remarks: String,
    /// `None` if a signal ended it.
    pub status: Option<i32>,
}

impl Answer {
    fn success(output: String) -> Answer {
        Answer {
            output,
            remarks: String::new(),
            status: Some(0),
        }
    }
}

/// Runs the command with these words in `folder`.
pub fn run(folder: &Path, words: &[&str], input: &[u8]) -> Answer {
    match words {
        [command @ .., "<", file] => run(folder, command, &fs::read(folder.join(file)).unwrap()),
        ["pilebase", arguments @ ..] => pilebase(folder, arguments, input),
        ["cat", file] => look_at(&folder.join(file), |path| fs::read_to_string(path).unwrap()),
        ["checksum", file] => look_at(&folder.join(file), |path| fingerprint(path) + "\n"),
        ["decode", file] => look_at(&folder.join(file), decode_png),
        ["run", file] => run_c(folder, file),
        _ => panic!("{words:?} is no command of a transcript"),
    }
}

/// The length and the 64-bit FNV-1a hash of a file.
///
/// CRC-32 would not do: a table ends with its own, so all small tables would have the same.
pub fn fingerprint(path: &Path) -> String {
    let bytes = fs::read(path).unwrap();
    let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
    for &byte in &bytes {
        hash = (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    }
    format!("{} {hash:016x}", bytes.len())
}

fn pilebase(folder: &Path, arguments: &[&str], input: &[u8]) -> Answer {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input).unwrap();
    file.rewind().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_pilebase"));
    command.args(arguments).env_remove("CLICOLOR_FORCE");
    finish(command.current_dir(folder).stdin(file))
}

/// A file that is not there is status 1, as it is for `cat`.
fn look_at(path: &Path, describe: impl Fn(&Path) -> String) -> Answer {
    if !path.exists() {
        return Answer {
            status: Some(1),
            ..Answer::success(String::new())
        };
    }
    Answer::success(describe(path))
}

fn decode_png(path: &Path) -> String {
    let file = BufReader::new(File::open(path).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    "a picture\n".into()
}

fn run_c(folder: &Path, file: &str) -> Answer {
    let mut compiler = Command::new("cc");
    compiler.args(["-std=c99", "-pedantic-errors", file, "-o", "program"]);
    let compiled = finish(compiler.current_dir(folder));
    if compiled.status != Some(0) {
        return compiled;
    }
    finish(&mut Command::new(folder.join("program")))
}

fn finish(command: &mut Command) -> Answer {
    let output = command.output().unwrap();
    Answer {
        output: String::from_utf8_lossy(&output.stdout).into_owned(),
        remarks: String::from_utf8_lossy(&output.stderr).into_owned(),
        status: output.status.code(),
    }
}
