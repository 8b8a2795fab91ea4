//! One type for the bytes behind a table, wherever they live.

use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::fmt;

/// The bytes behind a [`Table`](crate::Table): mapped, loaded or built into the program.
///
/// ```
/// use pilebase::{Storage, Table};
///
/// let bytes = std::fs::read("tests/fixtures/v1-merge-dense.ptb")?;
/// let table: Table = Table::from_bytes(Storage::from(bytes))?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Storage(pub(crate) Backing);

pub(crate) enum Backing {
    Memory(Cow<'static, [u8]>),
    #[cfg(feature = "std")]
    Mapped(memmap2::Mmap),
}

impl AsRef<[u8]> for Storage {
    #[inline]
    fn as_ref(&self) -> &[u8] {
        match &self.0 {
            Backing::Memory(bytes) => bytes,
            #[cfg(feature = "std")]
            Backing::Mapped(map) => map,
        }
    }
}

impl From<Vec<u8>> for Storage {
    fn from(bytes: Vec<u8>) -> Storage {
        Storage(Backing::Memory(Cow::Owned(bytes)))
    }
}

impl From<&'static [u8]> for Storage {
    fn from(bytes: &'static [u8]) -> Storage {
        Storage(Backing::Memory(Cow::Borrowed(bytes)))
    }
}

impl fmt::Debug for Storage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Storage({} bytes)", self.as_ref().len())
    }
}
