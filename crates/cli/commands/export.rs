//! `pilebase export`.

use std::fs;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use pilebase::Layout;
use pilebase_analyze::Solution;
use pilebase_analyze::export::{self, BfileTerms, CName, Counted, Error};
use pilebase_front::proving::{NO_RULES, automaton, stand_in};
use pilebase_front::{Fault, header};
use pilebase_proof::Obstacle;
use pilebase_rules::text::printable;

use crate::failure::{Failure, remark};
use crate::support::destination::Destination;
use crate::support::options::LayoutChoice;
use crate::support::proving;
use crate::support::source::{Opened, TableArgs};

const BUFFER_BYTES: usize = 1 << 16;

const EXAMPLES: &str = "Examples:
  pilebase export wythoff --set size=200 --format c -o wythoff.h
  pilebase export wythoff --prove --format c -o wythoff.h      for every size
  pilebase export wythoff --format dot | dot -Tsvg > wythoff.svg
  pilebase export kayles --format csv
  pilebase export wythoff --value grundy --set size=100 --format npy -o wythoff.npy
  pilebase export fibonacci --format bfile
  pilebase export squares --format bfile --losing";

/// Write a table as a C header, CSV, a NumPy array or an OEIS b-file, or draw its proof
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// What to write
    #[arg(long)]
    format: ExportFormat,
    /// Write to this file; `-` is standard output, as without this option
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// With `--format c`: what the header's names start with [default: the name of TABLE]
    #[arg(long)]
    name: Option<CName>,
    /// With `--format c`: how values are stored [default: whichever is shorter, or with a proof
    /// not at all]
    #[arg(long)]
    layout: Option<LayoutChoice>,
    /// With `--format c`: seek a proof if TABLE has none, so that the header answers at every size
    #[arg(long)]
    prove: bool,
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
    /// The automaton of a proof, for Graphviz; one is sought if TABLE has none
    Dot,
}

pub fn run(args: Args) -> Result<(), Failure> {
    args.check()?;
    let mut destination = Destination::open(args.output.as_deref().unwrap_or(Path::new("-")))?;
    if args.format == ExportFormat::Npy && destination.is_terminal() {
        return Err(Failure::usage(
            "npy is binary, and the output is a terminal\n  help: add `-o FILE.npy`",
        ));
    }
    let solution = args.open()?;
    let terms = if args.losing {
        BfileTerms::Losses
    } else {
        BfileTerms::Values
    };
    match args.format {
        ExportFormat::C => return args.write_header(&solution, destination),
        ExportFormat::Csv => write(&mut destination, |out| export::csv(&solution, out))?,
        ExportFormat::Npy => write(&mut destination, |out| export::npy(&solution, out))?,
        ExportFormat::Bfile => write(&mut destination, |out| export::bfile(&solution, terms, out))?,
        ExportFormat::Dot => write(&mut destination, |out| export::dot(&solution, out))?,
    };
    destination.finish()
}

/// Runs an export, and gives its result and the bytes that it wrote.
fn write<T, E: Into<Fault>>(
    destination: &mut Destination,
    export: impl FnOnce(&mut BufWriter<Counted<&mut Destination>>) -> Result<T, E>,
) -> Result<(T, u64), Failure> {
    let mut out = BufWriter::with_capacity(BUFFER_BYTES, Counted::new(&mut *destination));
    let result = export(&mut out).map_err(E::into);
    let result = result.and_then(|result| Ok(out.flush().map(|()| result).map_err(Error::from)?));
    let bytes = out.get_ref().bytes;
    drop(out);
    match result {
        Ok(result) => Ok((result, bytes)),
        Err(Fault::Export(Error::Solution(pilebase_analyze::Error::Io(error)))) => {
            Err(destination.failure(error))
        }
        Err(error) => Err(error.into()),
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        let help = match error {
            Error::Solution(error) => return error.into(),
            Error::DamagedIndex | Error::NoProof => return Failure::Failed(error.to_string()),
            Error::NoSequence => {
                "add a line such as `opening n in 0..=size -> [n, n]`, or use `--format csv`"
            }
            Error::DrawInSequence | Error::GapInSequence | Error::ArrayTooLarge => {
                "use `--format csv`"
            }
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
        if self.layout.is_some() && self.format != ExportFormat::C {
            return refuse("--layout is for `--format c`");
        }
        if self.prove && !matches!(self.format, ExportFormat::C | ExportFormat::Dot) {
            return refuse(
                "--prove is for `--format c` and `--format dot`; the other formats end at the \
                 table's edge",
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

    /// The table, with a proof if the export needs one.
    fn open(&self) -> Result<Solution, Failure> {
        let is_drawing = self.format == ExportFormat::Dot;
        if !self.prove && !is_drawing {
            return self.source.open();
        }
        let solution = match self.source.open_if_small()? {
            Opened::Table(solution) => *solution,
            Opened::TooLarge(_, failure) if self.wanted_layout().is_some() => return Err(failure),
            Opened::TooLarge(family, _) => {
                return stand_in(&family).map_err(|obstacle| self.not_proved(obstacle));
            }
        };
        let period_will_do = solution.period().is_some() && !is_drawing;
        if solution.automaton().is_some() || period_will_do {
            return Ok(solution);
        }
        let section = self.seek_proof(&solution)?;
        Ok(solution.with_automaton(section)?)
    }

    fn seek_proof(&self, solution: &Solution) -> Result<Vec<u8>, Failure> {
        let Some(game) = solution.game() else {
            return Err(Failure::Failed(format!("not proved: {NO_RULES}")));
        };
        automaton(game).map_err(|obstacle| self.not_proved(obstacle))
    }

    fn not_proved(&self, obstacle: Obstacle) -> Failure {
        let help = if self.format == ExportFormat::Dot {
            "only a proof has an automaton to draw; `pilebase plot` draws the table"
        } else {
            "without --prove, the header holds the table and ends at its edge"
        };
        match proving::unless_rules_fail(obstacle) {
            Ok(obstacle) => Failure::Failed(format!("not proved: {obstacle}\n  help: {help}")),
            Err(failure) => failure,
        }
    }

    fn wanted_layout(&self) -> Option<Layout> {
        self.layout.and_then(LayoutChoice::layout)
    }

    /// Its size is reported, since judges limit that of a submission.
    fn write_header(
        &self,
        solution: &Solution,
        mut destination: Destination,
    ) -> Result<(), Failure> {
        let name = self.c_name();
        let (layout, bytes) = write(&mut destination, |out| {
            header::write(solution, self.wanted_layout(), &name, out)
        })?;
        let place = destination
            .path()
            .map_or("a header".into(), Path::to_string_lossy);
        let form = layout.map_or("automaton".into(), |layout| layout.to_string());
        let summary = format!("{}, {bytes} bytes ({form})", printable(&place));
        destination.finish()?;
        remark("wrote", summary);
        Ok(())
    }

    /// The name given, or else one like that of the file or the game.
    fn c_name(&self) -> CName {
        if let Some(name) = &self.name {
            return name.clone();
        }
        let path = Path::new(&self.source.table);
        let stem = path.file_stem().filter(|_| path.exists());
        CName::like(&stem.unwrap_or(path.as_os_str()).to_string_lossy())
    }
}
