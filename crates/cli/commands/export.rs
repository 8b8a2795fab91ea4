//! `pilebase export`.

use std::fs;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use pilebase_analyze::Solution;
use pilebase_analyze::export::{self, CName, Error, Terms};
use pilebase_generate::atomic::AtomicFile;

use crate::failure::Failure;
use crate::support::signals;
use crate::support::source::TableArgs;

const EXAMPLES: &str = "Examples:
  pilebase export wythoff --set size=200 --format c -o wythoff.h
  pilebase export kayles --format csv
  pilebase export wythoff --value grundy --set size=100 --format npy -o wythoff.npy
  pilebase export fibonacci --format bfile
  pilebase export squares --format bfile --losing";

/// Write a table as a C header, CSV, a NumPy array or an OEIS b-file
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// What to write
    #[arg(long)]
    format: Format,
    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// With `--format c`: what the header's names start with [default: the name of TABLE]
    #[arg(long)]
    name: Option<CName>,
    /// With `--format bfile`: the losing positions of a one-axis table, in place of its values
    #[arg(long)]
    losing: bool,
    #[command(flatten)]
    source: TableArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// One header with the data and inline lookups, for C99 and C++
    C,
    /// A line for each position
    Csv,
    /// An array with the table's axes, for numpy.load
    Npy,
    /// `n a(n)`: the values of a one-axis table, or the losing openings
    Bfile,
}

pub fn run(args: Args) -> Result<(), Failure> {
    args.check()?;
    let solution = args.source.open()?;
    let Some(path) = &args.output else {
        return Ok(args.write(&solution, io::stdout().lock())?);
    };
    signals::clean_up_on_exit()?;
    let mut file = AtomicFile::create(path)?;
    args.write(&solution, &mut file)
        .map_err(|error| match error {
            Error::Solution(pilebase_analyze::Error::Io(error)) => {
                Failure::Failed(format!("cannot write {path:?}: {error}"))
            }
            other => other.into(),
        })?;
    Ok(file.commit()?)
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        let help = match error {
            Error::Solution(error) => return error.into(),
            Error::DamagedIndex => return Failure::Failed(error.to_string()),
            Error::NoSequence => {
                "add a line such as `opening n in 0..=size -> [n, n]`, or use `--format csv`"
            }
            Error::DrawInSequence => "use `--format csv`",
        };
        Failure::Failed(format!("{error}\n  help: {help}"))
    }
}

impl Args {
    fn check(&self) -> Result<(), Failure> {
        let is_source =
            |path| fs::canonicalize(&self.source.table).is_ok_and(|source| source == path);
        let fault = if self.name.is_some() && self.format != Format::C {
            "--name is for `--format c`"
        } else if self.losing && self.format != Format::Bfile {
            "--losing is for `--format bfile`\n  help: `pilebase list` prints the losing positions of any table"
        } else if self.format == Format::Npy && self.output.is_none() && io::stdout().is_terminal()
        {
            "npy is binary, and standard output is a terminal\n  help: add `-o FILE.npy`"
        } else if self.output.iter().flat_map(fs::canonicalize).any(is_source) {
            "the export would replace the file that it is made from\n  help: give -o another name"
        } else {
            return Ok(());
        };
        Err(Failure::Usage(fault.into()))
    }

    fn write(&self, solution: &Solution, out: impl Write) -> Result<(), Error> {
        let out = &mut BufWriter::with_capacity(1 << 16, out);
        match self.format {
            Format::C => export::c(
                solution,
                &self.name.clone().unwrap_or_else(|| self.default_name()),
                out,
            ),
            Format::Csv => export::csv(solution, out),
            Format::Npy => export::npy(solution, out),
            Format::Bfile => export::bfile(
                solution,
                if self.losing {
                    Terms::Losses
                } else {
                    Terms::Values
                },
                out,
            ),
        }?;
        Ok(out.flush()?)
    }

    fn default_name(&self) -> CName {
        let (table, path) = (&self.source.table, Path::new(&self.source.table));
        CName::like(
            path.file_stem()
                .and_then(|stem| stem.to_str())
                .filter(|_| path.exists())
                .unwrap_or(table),
        )
    }
}
