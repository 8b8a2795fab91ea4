//! Where an export or a picture goes: `-o FILE`, `-o -`, or a path to a pipe or a descriptor.

use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};

use pilebase_generate::atomic::{AtomicFile, open_stream};

use super::signals;
use crate::failure::Failure;

pub enum Destination {
    StandardOutput,
    /// It takes bytes as they come.
    Stream(File, PathBuf),
    /// It appears whole or not at all.
    File(Box<AtomicFile>, PathBuf),
}

impl Destination {
    /// Call it before any solving, so that none is lost to a path that cannot be written.
    pub fn open(path: &Path) -> Result<Destination, Failure> {
        Destination::stream(path)?.map_or_else(|| Destination::file(path), Ok)
    }

    /// `None` if the path is that of a file.
    pub fn stream(path: &Path) -> Result<Option<Destination>, Failure> {
        if path == "-" {
            return Ok(Some(Destination::StandardOutput));
        }
        Ok(open_stream(path)?.map(|stream| Destination::Stream(stream, path.into())))
    }

    pub fn file(path: &Path) -> Result<Destination, Failure> {
        signals::clean_up_on_exit()?;
        Ok(Destination::File(
            AtomicFile::create(path)?.into(),
            path.into(),
        ))
    }

    pub fn is_terminal(&self) -> bool {
        match self {
            Destination::StandardOutput => io::stdout().is_terminal(),
            Destination::Stream(stream, _) => stream.is_terminal(),
            Destination::File(..) => false,
        }
    }

    /// `None` for the standard output.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Destination::StandardOutput => None,
            Destination::Stream(_, path) | Destination::File(_, path) => Some(path),
        }
    }

    /// How a command ends when a write to this has failed.
    pub fn failure(&self, error: io::Error) -> Failure {
        match self.path() {
            Some(path) if error.kind() != ErrorKind::BrokenPipe => {
                Failure::Failed(format!("cannot write {path:?}: {error}"))
            }
            _ => error.into(),
        }
    }

    pub fn finish(mut self) -> Result<(), Failure> {
        self.flush().map_err(|error| self.failure(error))?;
        match self {
            Destination::StandardOutput | Destination::Stream(..) => Ok(()),
            Destination::File(file, _) => Ok(file.commit()?),
        }
    }
}

impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Destination::StandardOutput => io::stdout().write(bytes),
            Destination::Stream(stream, _) => stream.write(bytes),
            Destination::File(file, _) => file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Destination::StandardOutput => io::stdout().flush(),
            Destination::Stream(..) | Destination::File(..) => Ok(()),
        }
    }
}
