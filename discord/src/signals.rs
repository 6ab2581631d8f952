//! The signals that ask the bot to stop: Ctrl-C and, on Unix, SIGTERM and SIGHUP.

use std::io;
use std::task::Poll;

#[cfg(unix)]
use tokio::signal::unix::{Signal, SignalKind, signal};
#[cfg(windows)]
use tokio::signal::windows::{CtrlC as Signal, ctrl_c};

pub struct StopSignals(Vec<Signal>);

impl StopSignals {
    #[cfg(unix)]
    pub fn new() -> io::Result<Self> {
        let hangup = (!anyply_io::ignores_hangup()).then(SignalKind::hangup);
        let kinds = [SignalKind::interrupt(), SignalKind::terminate()].into_iter().chain(hangup);
        kinds.map(signal).collect::<Result<_, _>>().map(StopSignals)
    }

    #[cfg(windows)]
    pub fn new() -> io::Result<Self> {
        Ok(StopSignals(vec![ctrl_c()?]))
    }

    pub async fn next(&mut self) {
        std::future::poll_fn(|context| {
            let has_come = self.0.iter_mut().any(|signal| signal.poll_recv(context).is_ready());
            if has_come { Poll::Ready(()) } else { Poll::Pending }
        })
        .await
    }
}
