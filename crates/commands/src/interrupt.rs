//! Turns Ctrl-C, SIGTERM and SIGHUP into one [`Signal`].

use anyply_search::Signal;

/// Installs the handlers. If one cannot be set, the program's own handler or the default action
/// stays.
pub(crate) fn install() -> Signal {
    let interrupt = Signal::new();
    #[cfg(any(unix, windows))]
    raise_on_ctrl_c(interrupt.clone());
    #[cfg(unix)]
    let _ = raise_on_termination(interrupt.clone());
    interrupt
}

#[cfg(any(unix, windows))]
fn raise_on_ctrl_c(interrupt: Signal) {
    /// The conventional exit status of a program that Ctrl-C killed.
    const KILLED_BY_CTRL_C: i32 = 130;
    let _ = ctrlc::set_handler(move || {
        if interrupt.is_raised() {
            std::process::exit(KILLED_BY_CTRL_C);
        }
        interrupt.raise();
    });
}

/// Unlike Ctrl-C, these do not kill the second time: `timeout` and a closing terminal send two.
#[cfg(unix)]
fn raise_on_termination(interrupt: Signal) -> std::io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([0; 0])?;
    let wanted = signals.handle();
    std::thread::Builder::new().spawn(move || signals.forever().for_each(|_| interrupt.raise()))?;
    wanted.add_signal(SIGTERM)?;
    if anyply_io::ignores_hangup() { Ok(()) } else { wanted.add_signal(SIGHUP) }
}
