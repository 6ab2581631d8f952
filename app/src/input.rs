//! Standard input, read on its own thread so that waiting for it can be interrupted.

use std::io::{self, Cursor, Read};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

use anyply_search::Signal;

/// How soon Ctrl-C is noticed while waiting.
const POLL_PERIOD: Duration = Duration::from_millis(25);
const CHUNK_BYTES: usize = 1 << 16;

pub(crate) struct Input {
    chunks: Receiver<io::Result<Vec<u8>>>,
    unread: Cursor<Vec<u8>>,
    interrupt: Signal,
}

impl Input {
    pub fn new(interrupt: Signal) -> Self {
        let (sender, chunks) = sync_channel(0);
        std::thread::spawn(move || {
            let mut buffer = vec![0; CHUNK_BYTES];
            let next = || match io::stdin().read(&mut buffer) {
                Ok(0) => None,
                read => Some(read.map(|length| buffer[..length].to_vec())),
            };
            std::iter::from_fn(next).try_for_each(|chunk| sender.send(chunk))
        });
        Input { chunks, unread: Cursor::default(), interrupt }
    }
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.unread.position() == self.unread.get_ref().len() as u64 {
            if self.interrupt.is_raised() {
                return Err(io::Error::other("interrupted"));
            }
            match self.chunks.recv_timeout(POLL_PERIOD) {
                Ok(chunk) => self.unread = Cursor::new(chunk?),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        self.unread.read(buffer)
    }
}
