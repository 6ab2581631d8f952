//! Reads through zstd compression, in which the large game collections are published.

use std::io::{self, BufRead, Read};

use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

/// `source`, decompressed if it starts like zstd.
pub(super) fn unpacked(mut source: impl BufRead + Send + 'static) -> Box<dyn Read + Send> {
    match source.fill_buf() {
        // The second is a skippable frame, with which parallel compressors start.
        Ok([0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..]) => {
            Box::new(Frames { source, decoder: FrameDecoder::new() })
        }
        _ => Box::new(source),
    }
}

/// The decoder's own reader stops after one frame, and a file may have many.
struct Frames<R> {
    source: R,
    decoder: FrameDecoder,
}

impl<R: BufRead> Frames<R> {
    /// Starts the next frame, and says whether the source had anything left.
    fn next_frame(&mut self) -> io::Result<bool> {
        let stored = self.decoder.get_checksum_from_data();
        if stored.is_some() && stored != self.decoder.get_calculated_checksum() {
            return Err(damaged());
        }
        if self.source.fill_buf()?.is_empty() {
            return Ok(false);
        }
        match self.decoder.reset(&mut self.source) {
            Ok(()) => {}
            Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame {
                length,
                ..
            })) => drop(io::copy(&mut (&mut self.source).take(length.into()), &mut io::sink())?),
            Err(error) => return Err(io::Error::other(format!("cannot decompress: {error}"))),
        }
        Ok(true)
    }
}

impl<R: BufRead> Read for Frames<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.decoder.can_collect() == 0 {
            if !self.decoder.is_finished() {
                let one_block = BlockDecodingStrategy::UptoBlocks(1);
                self.decoder.decode_blocks(&mut self.source, one_block).map_err(|_| damaged())?;
            } else if !self.next_frame()? {
                return Ok(0);
            }
        }
        self.decoder.read(buffer)
    }
}

fn damaged() -> io::Error {
    io::Error::other("the compressed data is damaged or cut short")
}
