//! What stands in for compiled code in a build without it. No value of these types exists.

pub(crate) enum Code {}

impl Code {
    pub fn caller(&self) -> Caller<'_> {
        Caller(self)
    }
}

pub(crate) struct Caller<'a>(&'a Code);

impl Caller<'_> {
    /// # Safety
    ///
    /// Nothing is asked, since this cannot be reached.
    #[allow(unsafe_code)]
    pub unsafe fn call<A>(&mut self, _: &mut A) -> i64 {
        match *self.0 {}
    }
}
