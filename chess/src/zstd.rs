//! Streaming zstd decompression, since the large game collections are published in that format.

use std::io::{self, BufRead, Read};

use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

const CUT_SHORT: &str = "the compressed data is cut short";
const DAMAGED: &str = "the compressed data is damaged";
/// The header of an empty last block, and room for a checksum.
const END_OF_FRAME: [u8; 7] = [1, 0, 0, 0, 0, 0, 0];

/// Whether a file that begins with `head` is compressed with zstd.
pub fn is_zstd(head: &[u8]) -> bool {
    // The second is a skippable frame, with which parallel compressors start.
    matches!(head, [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..])
}

/// `source`, decompressed if it starts like zstd.
pub(crate) fn unpacked(mut source: impl BufRead + Send + 'static) -> Box<dyn Read + Send> {
    match source.fill_buf().is_ok_and(is_zstd) {
        true => Box::new(Frames { source, decoder: FrameDecoder::new(), fault: None }),
        false => Box::new(source),
    }
}

/// The decoder's own reader stops after one frame, and a file may have many.
struct Frames<R> {
    source: R,
    decoder: FrameDecoder,
    /// Why the data ended early, to be reported once all that came before has been read.
    fault: Option<&'static str>,
}

impl<R: BufRead> Frames<R> {
    /// Starts the next frame, and says whether the source had anything left.
    fn next_frame(&mut self) -> io::Result<bool> {
        let stored = self.decoder.get_checksum_from_data();
        if stored.is_some() && stored != self.decoder.get_calculated_checksum() {
            return Err(io::Error::other(DAMAGED));
        }
        if self.source.fill_buf()?.is_empty() {
            return Ok(false);
        }
        match self.decoder.reset(&mut self.source) {
            Ok(()) => {}
            Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame {
                length,
                ..
            })) => {
                let skipped =
                    io::copy(&mut (&mut self.source).take(length.into()), &mut io::sink())?;
                self.fault = (skipped < length.into()).then_some(CUT_SHORT);
            }
            Err(FrameDecoderError::ReadFrameHeaderError(_))
                if self.source.fill_buf()?.is_empty() =>
            {
                self.fault = Some(CUT_SHORT);
            }
            Err(error) => return Err(io::Error::other(format!("cannot decompress: {error}"))),
        }
        Ok(true)
    }

    fn next_block(&mut self) -> io::Result<()> {
        let one_block = || BlockDecodingStrategy::UptoBlocks(1);
        if self.decoder.decode_blocks(&mut self.source, one_block()).is_err() {
            self.fault = Some(if self.source.fill_buf()?.is_empty() { CUT_SHORT } else { DAMAGED });
            // The decoder holds back a window of text, often megabytes, until its frame ends.
            let ended = self.decoder.decode_blocks(&END_OF_FRAME[..], one_block());
            ended.map_err(|_| io::Error::other(DAMAGED))?;
        }
        Ok(())
    }
}

impl<R: BufRead> Read for Frames<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.decoder.can_collect() == 0 {
            if let Some(fault) = self.fault {
                return Err(io::Error::other(fault));
            } else if !self.decoder.is_finished() {
                self.next_block()?;
            } else if !self.next_frame()? {
                return Ok(0);
            }
        }
        self.decoder.read(buffer)
    }
}
