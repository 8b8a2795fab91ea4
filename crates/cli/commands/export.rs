//! `pilebase export`.

use std::fs;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use pilebase::Layout;
use pilebase_analyze::Solution;
use pilebase_analyze::export::{self, BfileTerms, CLayouts, CName, Counted, Error};
use pilebase_generate::Generator;
use pilebase_rules::text::printable;

use crate::failure::{Failure, remark};
use crate::support::destination::Destination;
use crate::support::options::LayoutChoice;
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
    /// Write to this file; `-` is standard output, as without this option
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// With `--format c`: what the header's names start with [default: the name of TABLE]
    #[arg(long)]
    name: Option<CName>,
    /// With `--format c`: how values are stored [default: whichever is shorter]
    #[arg(long)]
    layout: Option<LayoutChoice>,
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
    let mut destination = Destination::open(args.output.as_deref().unwrap_or(Path::new("-")))?;
    if args.format == ExportFormat::Npy && destination.is_terminal() {
        return Err(Failure::usage(
            "npy is binary, and the output is a terminal\n  help: add `-o FILE.npy`",
        ));
    }
    let solution = args.source.open()?;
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
    };
    destination.finish()
}

/// Runs an export, and gives its result and the bytes that it wrote.
fn write<T>(
    destination: &mut Destination,
    export: impl FnOnce(&mut BufWriter<Counted<&mut Destination>>) -> Result<T, Error>,
) -> Result<(T, u64), Failure> {
    let mut out = BufWriter::with_capacity(BUFFER_BYTES, Counted::new(&mut *destination));
    let result = export(&mut out).and_then(|result| Ok(out.flush().map(|()| result)?));
    let bytes = out.get_ref().bytes;
    drop(out);
    match result {
        Ok(result) => Ok((result, bytes)),
        Err(Error::Solution(pilebase_analyze::Error::Io(error))) => Err(destination.failure(error)),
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
        if self.layout.is_some() && self.format != ExportFormat::C {
            return refuse("--layout is for `--format c`");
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

    /// Its size is reported, since judges limit that of a submission.
    fn write_header(
        &self,
        solution: &Solution,
        mut destination: Destination,
    ) -> Result<(), Failure> {
        let wanted = self.layout.and_then(LayoutChoice::layout);
        let mut compact = solution.table()?;
        let laid_out;
        if wanted != Some(Layout::Dense) && compact.layout() != Layout::Compact {
            laid_out = Generator::new().layout(Layout::Compact).lay_out(compact)?;
            compact = &laid_out;
        }
        let layouts = match wanted {
            None => CLayouts::Either(compact),
            Some(Layout::Dense) => CLayouts::Dense,
            Some(_) => CLayouts::Compact(compact),
        };
        let name = self.c_name();
        let (layout, bytes) = write(&mut destination, |out| {
            export::c(solution, layouts, &name, out)
        })?;
        let place = destination
            .path()
            .map_or("a header".into(), Path::to_string_lossy);
        let summary = format!("{}, {bytes} bytes ({layout})", printable(&place));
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
