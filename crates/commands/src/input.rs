//! Standard input, read on its own thread so that waiting for it can be interrupted.

use std::io::{self, Cursor, Read};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyply_search::{Signal, lock};

use crate::host::Host;

/// How soon Ctrl-C is noticed while waiting.
const POLL_PERIOD: Duration = Duration::from_millis(25);
const CHUNK_BYTES: usize = 1 << 16;

pub(crate) struct Input {
    source: Source,
    unread: Cursor<Vec<u8>>,
    interrupt: Signal,
    pub deadline: Deadline,
}

/// A time at which waiting for standard input ends once, as if with an empty line.
#[derive(Clone, Default)]
pub(crate) struct Deadline(Arc<Mutex<Option<Instant>>>);

impl Deadline {
    pub fn set(&self, time: Option<Instant>) {
        *lock(&self.0) = time;
    }

    fn take_if_past(&self) -> bool {
        lock(&self.0).take_if(|time| *time <= Instant::now()).is_some()
    }
}

enum Source {
    Stdin(Receiver<io::Result<Vec<u8>>>),
    Host(Arc<dyn Host>),
}

impl Input {
    pub fn new(host: Option<Arc<dyn Host>>, interrupt: Signal) -> Self {
        let source = host.map_or_else(read_stdin, Source::Host);
        Input { source, unread: Cursor::default(), interrupt, deadline: Deadline::default() }
    }
}

fn read_stdin() -> Source {
    let (sender, chunks) = sync_channel(0);
    std::thread::spawn(move || {
        let mut buffer = vec![0; CHUNK_BYTES];
        let next = || match io::stdin().read(&mut buffer) {
            Ok(0) => None,
            read => Some(read.map(|length| buffer[..length].to_vec())),
        };
        std::iter::from_fn(next).try_for_each(|chunk| sender.send(chunk))
    });
    Source::Stdin(chunks)
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.unread.position() == self.unread.get_ref().len() as u64 {
            if self.interrupt.is_raised() {
                return Err(io::Error::other("interrupted"));
            }
            let chunk = match &self.source {
                Source::Host(host) => host.read_line().map(|line| (line + "\n").into_bytes()),
                Source::Stdin(chunks) => match chunks.recv_timeout(POLL_PERIOD) {
                    Err(RecvTimeoutError::Timeout) if self.deadline.take_if_past() => {
                        Some(b"\n".into())
                    }
                    Err(RecvTimeoutError::Timeout) => continue,
                    chunk => chunk.ok().transpose()?,
                },
            };
            let Some(chunk) = chunk else { break };
            self.unread = Cursor::new(chunk);
        }
        self.unread.read(buffer)
    }
}
