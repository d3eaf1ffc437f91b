//! A gzip file: any number of members, and then perhaps the zeros with which tapes and `dd` fill a block.

use std::io::{self, BufRead, BufReader, Read};

use flate2::bufread::GzDecoder;

const BUFFER_BYTES: usize = 32 << 10;

/// Holds the member that is being read, and `None` after the last.
pub struct Members<R>(Option<GzDecoder<BufReader<R>>>);

impl<R: Read> Members<R> {
    pub fn new(packed: R) -> Self {
        Self(Some(GzDecoder::new(BufReader::with_capacity(BUFFER_BYTES, packed))))
    }
}

impl<R: Read> Read for Members<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let length = member.read(buffer)?;
            if length > 0 || buffer.is_empty() {
                return Ok(length);
            }
            if member.get_mut().fill_buf()?.first().is_some_and(|&byte| byte != 0) {
                self.0 = self.0.take().map(|member| GzDecoder::new(member.into_inner()));
            } else {
                skip_padding(member.get_mut())?;
                self.0 = None;
            }
        }
        Ok(0)
    }
}

/// Zeros with more data after them are a hole, in which members may have been lost.
fn skip_padding(rest: &mut impl BufRead) -> io::Result<()> {
    loop {
        let bytes = rest.fill_buf()?;
        if bytes.iter().any(|&byte| byte != 0) {
            return Err(io::Error::new(io::ErrorKind::InvalidData, "data follows the zeros at its end"));
        }
        match bytes.len() {
            0 => return Ok(()),
            length => rest.consume(length),
        }
    }
}
