//! A name that an error can carry: copying it allocates nothing, and threads may share it.

#[cfg(target_has_atomic = "ptr")]
pub(crate) type Name = alloc::sync::Arc<str>;

/// A processor that cannot count references atomically has no `Arc`.
#[cfg(not(target_has_atomic = "ptr"))]
pub(crate) type Name = inline::InlineName;

#[cfg(any(test, not(target_has_atomic = "ptr")))]
mod inline {
    use core::fmt;
    use core::ops::Deref;

    use crate::position::MAX_NAME;

    /// One character more than a name may have, so that one that is cut short is still too long.
    const CAPACITY: usize = MAX_NAME + char::MAX_LEN_UTF8;

    /// A name that is held in place. It reads as a `str`.
    #[derive(Clone, PartialEq, Eq)]
    pub struct InlineName {
        bytes: [u8; CAPACITY],
        length: u16,
    }

    impl From<&str> for InlineName {
        fn from(name: &str) -> InlineName {
            let length = name.floor_char_boundary(CAPACITY);
            let mut bytes = [0; CAPACITY];
            bytes[..length].copy_from_slice(&name.as_bytes()[..length]);
            InlineName {
                bytes,
                length: length as u16,
            }
        }
    }

    impl Deref for InlineName {
        type Target = str;

        fn deref(&self) -> &str {
            // The bytes came from a `str`, and end between two of its characters.
            str::from_utf8(&self.bytes[..self.length.into()]).unwrap_or_default()
        }
    }

    impl fmt::Debug for InlineName {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            fmt::Debug::fmt(&**self, f)
        }
    }

    impl fmt::Display for InlineName {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.pad(self)
        }
    }

    #[test]
    fn a_legal_name_is_kept_and_a_long_one_stays_too_long() {
        for name in ["", "misère", &"x".repeat(MAX_NAME)] {
            assert_eq!(&*InlineName::from(name), name);
        }
        for before in 0..4 {
            let name = "x".repeat(before) + &"🂡".repeat(100);
            assert!(InlineName::from(&*name).len() > MAX_NAME);
        }
    }
}
