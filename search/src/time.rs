//! The clock that searches read. The standard one panics in a browser, so there the host gives the
//! time.

#[cfg(target_os = "unknown")]
pub use browser::Instant;
#[cfg(not(target_os = "unknown"))]
pub use std::time::Instant;

#[cfg(target_os = "unknown")]
mod browser {
    use std::sync::OnceLock;
    use std::time::Duration;

    static CLOCK: OnceLock<fn() -> Duration> = OnceLock::new();

    /// A reading of the host's clock.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub struct Instant(Duration);

    impl Instant {
        /// Says how to read the time. Only the first call counts.
        pub fn set_clock(clock: fn() -> Duration) {
            CLOCK.get_or_init(|| clock);
        }

        /// The time now. Panics if the host has given no clock.
        pub fn now() -> Self {
            Instant(CLOCK.get().expect("the host has given a clock")())
        }

        /// The time since this reading.
        pub fn elapsed(self) -> Duration {
            Self::now() - self
        }

        /// The time from `earlier` to this reading, or zero if that is later.
        pub fn saturating_duration_since(self, earlier: Self) -> Duration {
            self.0.saturating_sub(earlier.0)
        }
    }

    impl std::ops::Add<Duration> for Instant {
        type Output = Instant;

        fn add(self, time: Duration) -> Instant {
            Instant(self.0 + time)
        }
    }

    impl std::ops::Sub for Instant {
        type Output = Duration;

        fn sub(self, earlier: Self) -> Duration {
            self.saturating_duration_since(earlier)
        }
    }
}
