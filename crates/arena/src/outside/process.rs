//! An engine's child process. It cannot block us, fill our memory or outlive us.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::panic::AssertUnwindSafe;
use std::process::{Child, Command, ExitStatus};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::system::{is_out_of_resources, oom_kills, was_ended_by_system};
use super::tail::Tail;
use crate::{PlayerError, Program};
use anyply_search::lock;

/// Unless the user sets a timeout, an engine gets this long to get ready.
pub(super) const READY_TIMEOUT: Duration = Duration::from_secs(10);
/// How often the stop signal is polled.
pub(super) const POLL_PERIOD: Duration = Duration::from_millis(10);
const MAX_LINE_BYTES: u64 = 1 << 16;
const LINES_QUEUED: usize = 64;
/// Output is a flood once one answer passes this many bytes, and this many more for each second.
const FLOOD_BYTES: u64 = 8 << 20;
const FLOOD_BYTES_PER_SECOND: u64 = 1 << 18;
/// How long a program gets to exit by itself.
const EXIT_TIME: Duration = Duration::from_millis(300);
const EXIT_POLL: Duration = Duration::from_millis(2);

/// A running program that is sent lines, and told to `quit` when this is dropped.
pub(super) struct Process {
    child: Child,
    watchdog: Option<Child>,
    input: Sender<String>,
    output: Receiver<String>,
    output_tail: Tail,
    error_tail: Arc<Mutex<Tail>>,
    error_reader: AssertUnwindSafe<JoinHandle<()>>,
    /// When it was last sent a line, and the bytes that it has written since.
    asked: Instant,
    received: u64,
    /// [`oom_kills`] when it started.
    oom_kills: Option<u64>,
}

impl Process {
    /// Starts `program`.
    pub fn start(program: &Program) -> Result<Self, PlayerError> {
        Self::spawn(program).map_err(|error| {
            let cause = format!("could not be started: {error}");
            if is_out_of_resources(&error) {
                PlayerError::System(cause)
            } else {
                PlayerError::Failed(cause)
            }
        })
    }

    fn spawn(program: &Program) -> io::Result<Self> {
        let (input, to_write) = mpsc::channel::<String>();
        let (read, output) = mpsc::sync_channel(LINES_QUEUED);
        let ((its_stdin, mut writer), (reader, its_stdout)) = (io::pipe()?, io::pipe()?);
        let ((errors, its_stderr), error_tail) = (io::pipe()?, Arc::<Mutex<Tail>>::default());
        // Each thread ends when its pipe or its channel closes.
        let tail = error_tail.clone();
        let error_reader = thread::Builder::new().spawn(move || {
            for line in lines(errors) {
                lock(&tail).push(&line);
            }
        })?;
        thread::Builder::new().spawn(move || {
            to_write.iter().try_for_each(|line| writer.write_all(line.as_bytes()))
        })?;
        thread::Builder::new().spawn(move || lines(reader).try_for_each(|line| read.send(line)))?;
        let mut command = Command::new(&program.path);
        command.args(&program.arguments).stdin(its_stdin).stdout(its_stdout).stderr(its_stderr);
        let mut watchdog = spawn_watchdog(&mut command);
        let child = command.spawn().inspect_err(|_| release(&mut watchdog))?;
        Ok(Process {
            child,
            watchdog,
            input,
            output,
            output_tail: Tail::default(),
            error_tail,
            error_reader: AssertUnwindSafe(error_reader),
            asked: Instant::now(),
            received: 0,
            oom_kills: oom_kills(),
        })
    }

    /// Sends a line. If the program has gone, the next [`receive`](Self::receive) says so.
    pub fn send(&mut self, line: &str) {
        (self.asked, self.received) = (Instant::now(), 0);
        let _ = self.input.send(line.replace(char::is_control, " ") + "\n");
    }

    /// The next line, if one comes within `timeout`.
    pub fn receive(&mut self, timeout: Duration) -> Result<Option<String>, PlayerError> {
        let line = match self.output.recv_timeout(timeout) {
            Ok(line) => line,
            Err(RecvTimeoutError::Timeout) => {
                // A program that it started may hold the pipe open after it has died.
                if !matches!(self.child.try_wait(), Ok(Some(_))) {
                    return Ok(None);
                }
                self.output.recv_timeout(EXIT_TIME).map_err(|_| self.exit_error())?
            }
            Err(RecvTimeoutError::Disconnected) => return Err(self.exit_error()),
        };
        self.output_tail.push(&line);
        self.received += line.len() as u64;
        if self.received > FLOOD_BYTES + FLOOD_BYTES_PER_SECOND * self.asked.elapsed().as_secs() {
            return Err(PlayerError::Failed("flooded its output".to_owned()));
        }
        Ok(Some(line))
    }

    /// The error for a `command` that got no answer within `timeout`.
    pub fn no_answer(&self, command: &str, timeout: Duration) -> PlayerError {
        let tail = self.last_lines();
        PlayerError::Unresponsive(format!("did not answer `{command}` within {timeout:?}{tail}"))
    }

    /// A suffix for an error message, quoting the program's last output. Empty if it has written
    /// nothing.
    fn last_lines(&self) -> String {
        let error_tail = lock(&self.error_tail);
        let tails = [("stdout", &self.output_tail), ("stderr", &*error_tail)];
        let written = tails.iter().filter(|(_, tail)| !tail.is_empty());
        written.map(|(name, tail)| format!("; last on {name}: {tail}")).collect()
    }

    fn exit_error(&mut self) -> PlayerError {
        let status = self.wait_briefly();
        poll_briefly(|| self.error_reader.is_finished().then_some(()));
        if status.is_some_and(|status| was_ended_by_system(status, self.oom_kills)) {
            return PlayerError::System(format!("was ended by the system{}", self.last_lines()));
        }
        PlayerError::Failed(match status {
            Some(status) => format!("crashed ({status}){}", self.last_lines()),
            None => format!("closed its output{}", self.last_lines()),
        })
    }

    fn wait_briefly(&mut self) -> Option<ExitStatus> {
        poll_briefly(|| self.child.try_wait().transpose())?.ok()
    }
}

/// What `poll` gives, if it gives anything within [`EXIT_TIME`].
fn poll_briefly<T>(mut poll: impl FnMut() -> Option<T>) -> Option<T> {
    let started = Instant::now();
    loop {
        match poll() {
            None if started.elapsed() < EXIT_TIME => thread::sleep(EXIT_POLL),
            result => return result,
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.send("quit");
        self.wait_briefly();
        // These fail only if it has ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
        release(&mut self.watchdog);
    }
}

/// The lines of `source` with their ends, in any encoding. An overlong one comes in pieces.
fn lines(source: impl Read) -> impl Iterator<Item = String> {
    let mut source = BufReader::new(source);
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        let length = (&mut source).take(MAX_LINE_BYTES).read_until(b'\n', &mut line).ok()?;
        (length > 0).then(|| String::from_utf8_lossy(&line).into_owned())
    })
}

/// Puts `command` in a new process group, led by a shell that kills the group when its input
/// closes. That happens however this program ends, and reaches whatever the engine has started.
/// It also keeps Ctrl-C from the engine, whose death would count as a lost game.
#[cfg(unix)]
fn spawn_watchdog(command: &mut Command) -> Option<Child> {
    use std::os::unix::process::CommandExt;
    use std::process::Stdio;

    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", "read line; kill -s KILL 0"]).process_group(0);
    let watchdog =
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok()?;
    command.process_group(watchdog.id() as i32);
    Some(watchdog)
}

#[cfg(not(unix))]
fn spawn_watchdog(_command: &mut Command) -> Option<Child> {
    None
}

/// Triggers the watchdog: waiting for a child closes its input first.
fn release(watchdog: &mut Option<Child>) {
    if let Some(mut watchdog) = watchdog.take() {
        let _ = watchdog.wait();
    }
}
