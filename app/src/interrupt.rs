//! Turns each way of asking a program to end into one [`Signal`].

use anyply_search::Signal;

/// The status by which shells know a program that Ctrl-C killed.
const KILLED_BY_CTRL_C: i32 = 130;

/// Where a handler cannot be set, the program's own stays in charge, or the signal still kills.
pub(crate) fn install() -> Signal {
    let interrupt = Signal::new();
    let raised = interrupt.clone();
    let _ = ctrlc::set_handler(move || {
        if raised.is_raised() {
            std::process::exit(KILLED_BY_CTRL_C);
        }
        raised.raise();
    });
    #[cfg(unix)]
    let _ = raise_on_termination(interrupt.clone());
    interrupt
}

/// Unlike Ctrl-C, these do not kill the second time: `timeout` and a closing terminal send two.
#[cfg(unix)]
fn raise_on_termination(interrupt: Signal) -> std::io::Result<()> {
    use std::os::unix::process::ExitStatusExt;

    use signal_hook::consts::{SIGHUP, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([0; 0])?;
    let wanted = signals.handle();
    std::thread::Builder::new().spawn(move || signals.forever().for_each(|_| interrupt.raise()))?;
    wanted.add_signal(SIGTERM)?;
    // Under `nohup` a hangup is ignored, and a handler would undo that. Safe code cannot ask
    // whether it is, but a child inherits the answer.
    let child = std::process::Command::new("/bin/sh").args(["-c", "kill -s HUP $$"]).status()?;
    if child.signal() == Some(SIGHUP) { wanted.add_signal(SIGHUP) } else { Ok(()) }
}
