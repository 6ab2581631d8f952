//! Distinguishes a system failure, such as lack of memory, from an engine's own fault.

use std::io::{self, ErrorKind};
use std::process::ExitStatus;

/// ENFILE and EMFILE on Unix, which have no `ErrorKind`.
const TOO_MANY_FILES: [i32; 2] = [23, 24];
const SIGHUP: i32 = 1;
const SIGKILL: i32 = 9;
const SIGTERM: i32 = 15;

pub fn is_out_of_resources(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::OutOfMemory | ErrorKind::WouldBlock)
        || cfg!(unix) && error.raw_os_error().is_some_and(|code| TOO_MANY_FILES.contains(&code))
}

/// How many programs Linux has killed for lack of memory.
pub fn oom_kills() -> Option<u64> {
    let counts = std::fs::read_to_string("/proc/vmstat").ok()?;
    counts.lines().find_map(|line| line.strip_prefix("oom_kill ")?.parse().ok())
}

/// Whether a program was ended at shutdown, or for lack of memory.
pub fn was_ended_by_system(status: ExitStatus, oom_kills_at_start: Option<u64>) -> bool {
    #[cfg(unix)]
    let signal = std::os::unix::process::ExitStatusExt::signal;
    #[cfg(not(unix))]
    let signal = |_: &ExitStatus| None::<i32>;
    match signal(&status) {
        Some(SIGKILL) => oom_kills() > oom_kills_at_start,
        other => matches!(other, Some(SIGHUP | SIGTERM)),
    }
}

#[cfg(unix)]
#[test]
fn a_crash_is_not_a_system_failure() {
    let ended = |signal| std::os::unix::process::ExitStatusExt::from_raw(signal);
    let by_system = |signal| was_ended_by_system(ended(signal), Some(u64::MAX));
    assert_eq!([SIGTERM, SIGKILL, 11].map(by_system), [true, false, false]);
    assert!(is_out_of_resources(&io::Error::from_raw_os_error(24)));
    assert!(!is_out_of_resources(&ErrorKind::NotFound.into()));
}
