//! `pilebase export`.

use std::fs;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use pilebase_analyze::Solution;
use pilebase_analyze::export::{self, BfileTerms, CName, Error};
use pilebase_generate::atomic::AtomicFile;

use crate::failure::Failure;
use crate::support::signals;
use crate::support::source::TableArgs;

const BUFFER_BYTES: usize = 1 << 16;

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
    format: ExportFormat,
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
enum ExportFormat {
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
    match args.write(&solution, &mut file) {
        Ok(()) => Ok(file.commit()?),
        Err(Error::Solution(pilebase_analyze::Error::Io(error))) => {
            Err(Failure::Failed(format!("cannot write {path:?}: {error}")))
        }
        Err(error) => Err(error.into()),
    }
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
        let refuse = |message: &str| Err(Failure::Usage(message.into()));
        if self.name.is_some() && self.format != ExportFormat::C {
            return refuse("--name is for `--format c`");
        }
        if self.losing && self.format != ExportFormat::Bfile {
            return refuse(
                "--losing is for `--format bfile`\n  \
                 help: `pilebase list` prints the losing positions of any table",
            );
        }
        let goes_to_terminal = self.output.is_none() && io::stdout().is_terminal();
        if self.format == ExportFormat::Npy && goes_to_terminal {
            return refuse(
                "npy is binary, and standard output is a terminal\n  help: add `-o FILE.npy`",
            );
        }
        if self.would_replace_source() {
            return refuse(
                "the export would replace the file that it is made from\n  \
                 help: give -o another name",
            );
        }
        Ok(())
    }

    fn would_replace_source(&self) -> bool {
        let Some(output) = &self.output else {
            return false;
        };
        match (
            fs::canonicalize(output),
            fs::canonicalize(&self.source.table),
        ) {
            (Ok(output), Ok(source)) => output == source,
            _ => false,
        }
    }

    fn write(&self, solution: &Solution, out: impl Write) -> Result<(), Error> {
        let out = &mut BufWriter::with_capacity(BUFFER_BYTES, out);
        match self.format {
            ExportFormat::C => export::c(solution, &self.c_name(), out)?,
            ExportFormat::Csv => export::csv(solution, out)?,
            ExportFormat::Npy => export::npy(solution, out)?,
            ExportFormat::Bfile if self.losing => export::bfile(solution, BfileTerms::Losses, out)?,
            ExportFormat::Bfile => export::bfile(solution, BfileTerms::Values, out)?,
        }
        Ok(out.flush()?)
    }

    /// The name given, or else one like that of the file or the game.
    fn c_name(&self) -> CName {
        if let Some(name) = &self.name {
            return name.clone();
        }
        let path = Path::new(&self.source.table);
        match path.file_stem().and_then(|stem| stem.to_str()) {
            Some(stem) if path.exists() => CName::like(stem),
            _ => CName::like(&self.source.table),
        }
    }
}
