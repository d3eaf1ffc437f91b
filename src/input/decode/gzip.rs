//! Reads a gzip file: any number of members, and then perhaps the zeros with which tapes and `dd` fill a block.
//!
//! `flate2::MultiGzDecoder` reads the members, but takes such zeros for a damaged header. `gzip -d` accepts them, and
//! `docs/formats.md` promises the same. So `flate2` decodes each member, and this file steps from one to the next.

use std::io::{self, BufRead, BufReader, Read};

use flate2::bufread::GzDecoder;

const BUFFER_BYTES: usize = 32 << 10;

/// Unpacks the members of a gzip file, one after another.
pub struct GzipMembers<R> {
    /// The member that is being read, or `None` after the last.
    member: Option<GzDecoder<BufReader<R>>>,
}

impl<R: Read> GzipMembers<R> {
    pub fn new(packed: R) -> Self {
        Self { member: Some(GzDecoder::new(BufReader::with_capacity(BUFFER_BYTES, packed))) }
    }
}

impl<R: Read> Read for GzipMembers<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.member {
            let length = member.read(buffer)?;
            if length > 0 || buffer.is_empty() {
                return Ok(length);
            }
            let packed = member.get_mut();
            let has_another_member = packed.fill_buf()?.first().is_some_and(|&byte| byte != 0);
            if has_another_member {
                self.member = self.member.take().map(|finished| GzDecoder::new(finished.into_inner()));
            } else {
                skip_final_zeros(packed)?;
                self.member = None;
            }
        }
        Ok(0)
    }
}

/// Reads to the end. Zeros with more data after them are an error: they are a hole, in which members may have been
/// lost.
fn skip_final_zeros(rest: &mut impl BufRead) -> io::Result<()> {
    loop {
        let bytes = rest.fill_buf()?;
        if bytes.is_empty() {
            return Ok(());
        }
        if bytes.iter().any(|&byte| byte != 0) {
            return Err(io::Error::new(io::ErrorKind::InvalidData, "data follows the zeros at its end"));
        }
        let length = bytes.len();
        rest.consume(length);
    }
}
