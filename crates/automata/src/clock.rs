//! The time. WebAssembly has none of its own, so there the host may lend one.

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
pub use std::time::Instant;

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub use lent::{Instant, has_clock, set_clock};

/// Without one, `Instant::now` panics.
#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
pub const fn has_clock() -> bool {
    true
}

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
mod lent {
    use std::ops::Add;
    use std::sync::OnceLock;
    use std::time::Duration;

    static CLOCK: OnceLock<fn() -> Duration> = OnceLock::new();

    /// `clock` gives the time since some moment, and never goes back.
    pub fn set_clock(clock: fn() -> Duration) {
        CLOCK.get_or_init(|| clock);
    }

    /// Without one, `Instant::now` panics.
    pub fn has_clock() -> bool {
        CLOCK.get().is_some()
    }

    /// What is needed of `std::time::Instant`.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub struct Instant(Duration);

    #[allow(missing_docs, reason = "they are as in the standard library")]
    impl Instant {
        pub fn now() -> Instant {
            Instant(CLOCK.get().expect("the host has lent a clock")())
        }

        pub fn elapsed(&self) -> Duration {
            Instant::now().saturating_duration_since(*self)
        }

        pub fn saturating_duration_since(&self, earlier: Instant) -> Duration {
            self.0.saturating_sub(earlier.0)
        }
    }

    impl Add<Duration> for Instant {
        type Output = Instant;

        fn add(self, time: Duration) -> Instant {
            Instant(self.0 + time)
        }
    }
}
