//! Running and timing processes in a scratch folder.

use std::fs::{self, File};
use std::io::Read;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");
pub const PILEBASE: &str = env!("CARGO_BIN_EXE_pilebase");

/// The programs in `benches/baseline`.
const BASELINES: [&str; 4] = ["plain", "grundy", "general", "irregular"];

/// A command is repeated until it has run this often, or for this many seconds.
const RUNS: usize = 15;
const PATIENCE: f64 = 6.0;

pub struct Bench {
    /// On the disk of the build, because `/tmp` may be in memory.
    folder: TempDir,
}

#[derive(Clone, Default)]
pub struct Timing {
    /// The median, and the greatest peak of memory.
    pub seconds: f64,
    pub mebibytes: f64,
    /// The start of the last run's output.
    pub output: String,
}

impl Timing {
    pub fn time(&self) -> String {
        if self.seconds < 1.0 {
            format!("{:.1} ms", 1e3 * self.seconds)
        } else {
            format!("{:.2} s", self.seconds)
        }
    }

    pub fn memory(&self) -> String {
        format!("{:.0} MiB", self.mebibytes)
    }
}

impl Bench {
    pub fn new() -> Bench {
        let bench = Bench {
            folder: TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap(),
        };
        for name in BASELINES {
            let source = format!("{ROOT}/benches/baseline/{name}.c");
            let built = Command::new("cc")
                .args(["-O2", "-o"])
                .arg(bench.path(name))
                .arg(source)
                .status();
            assert!(
                built.is_ok_and(|status| status.success()),
                "the baseline needs a C compiler, `cc`"
            );
        }
        bench
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn size(&self, name: &str) -> u64 {
        fs::metadata(self.path(name)).unwrap().len()
    }

    /// The command for a line of words. `pilebase` is the binary, `< FILE` at the end is the input, and
    /// `ROOT` is the project's folder. A file after `-o` is removed first, off the clock.
    fn command(&self, line: &str) -> Command {
        let (line, input) = line
            .split_once(" < ")
            .map_or((line, None), |(line, input)| (line, Some(input)));
        let words: Vec<String> = line
            .split_whitespace()
            .map(|word| word.replace("ROOT", ROOT))
            .collect();
        if let Some(pair) = words.windows(2).find(|pair| pair[0] == "-o") {
            let _ = fs::remove_file(self.path(&pair[1]));
            File::open(self.folder.path()).unwrap().sync_all().unwrap();
        }
        let mut command = Command::new(match words[0].as_str() {
            "pilebase" => PILEBASE.into(),
            own if BASELINES.contains(&own) => self.path(own),
            other => other.into(),
        });
        command.args(&words[1..]).current_dir(self.folder.path());
        command.stdin(input.map_or(Stdio::null(), |name| {
            File::open(self.path(name)).unwrap().into()
        }));
        command
            .stdout(File::create(self.path("stdout")).unwrap())
            .stderr(File::create(self.path("stderr")).unwrap());
        command
    }

    pub fn kill_after(&self, line: &str, time: Duration) {
        let mut child = self.command(line).spawn().unwrap();
        std::thread::sleep(time);
        child.kill().unwrap();
        child.wait().unwrap();
    }

    #[allow(clippy::zombie_processes, reason = "`wait4` reaps the child")]
    pub fn once(&self, line: &str) -> Timing {
        let mut command = self.command(line);
        let start = Instant::now();
        let child = command.spawn().unwrap();
        // SAFETY: all zeros is a valid `rusage`, and both pointers are to live locals.
        #[allow(unsafe_code)]
        let (status, usage) = unsafe {
            let (mut status, mut usage) = (-1, std::mem::zeroed::<libc::rusage>());
            libc::wait4(child.id() as i32, &mut status, 0, &mut usage);
            (status, usage)
        };
        let seconds = start.elapsed().as_secs_f64();
        assert_eq!(
            status,
            0,
            "{line}: {}",
            fs::read_to_string(self.path("stderr")).unwrap()
        );
        let mut output = Vec::new();
        File::open(self.path("stdout"))
            .unwrap()
            .take(1000)
            .read_to_end(&mut output)
            .unwrap();
        let unit = if cfg!(target_os = "macos") {
            1048576.0
        } else {
            1024.0
        };
        Timing {
            seconds,
            mebibytes: usage.ru_maxrss as f64 / unit,
            output: String::from_utf8_lossy(&output).trim().into(),
        }
    }

    /// Times some lines, taking them in turn.
    pub fn race<const N: usize>(&self, lines: [&str; N]) -> [Timing; N] {
        self.race_all(&lines).try_into().ok().unwrap()
    }

    pub fn race_all(&self, lines: &[&str]) -> Vec<Timing> {
        let mut runs: Vec<Vec<Timing>> = vec![Vec::new(); lines.len()];
        for _ in 0..RUNS {
            for (line, own) in lines.iter().zip(&mut runs) {
                if own.iter().map(|run| run.seconds).sum::<f64>() < PATIENCE {
                    own.push(self.once(line));
                }
            }
        }
        let summary = |mut own: Vec<Timing>| {
            own.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
            Timing {
                mebibytes: own.iter().map(|run| run.mebibytes).fold(0.0, f64::max),
                ..own[(own.len() - 1) / 2].clone()
            }
        };
        runs.into_iter().map(summary).collect()
    }

    /// Stops the benchmark unless a table has as many losses as the baseline printed.
    pub fn check(&self, table: &str, baseline: &Timing) {
        assert_eq!(
            self.once(&format!("pilebase list {table} --count")).output,
            baseline.output,
            "{table} is wrong"
        );
    }
}

pub fn is_installed(program: &str) -> bool {
    Command::new(program).arg("--help").output().is_ok()
}

pub fn header(columns: &[&str]) {
    println!(
        "\n| {} |\n|{}",
        columns.join(" | "),
        " --- |".repeat(columns.len())
    );
}

pub fn row(cells: &[&dyn std::fmt::Display]) {
    println!(
        "|{}",
        cells
            .iter()
            .map(|cell| format!(" {cell} |"))
            .collect::<String>()
    );
}

pub fn ratio(a: f64, b: f64) -> String {
    if a < 20.0 * b {
        format!("{:.2}", a / b)
    } else {
        format!("{:.0}", a / b)
    }
}

pub fn bytes(count: u64) -> String {
    match count {
        ..1_000_000 => format!("{:.1} kB", count as f64 / 1e3),
        _ => format!("{:.1} MB", count as f64 / 1e6),
    }
}
