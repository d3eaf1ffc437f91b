//! Where bytes go. A regular file is replaced once the run is done. Devices and pipes are written straight.
//!
//! `stream` opens a [`Destination`] of either kind, and `replacement` is the file that is put in place at the end.
//! Until then it is a *draft*. On Linux a draft has no name (`unnamed`). Elsewhere `signals` removes it if the run is
//! interrupted. `overlap` tells whether an output would overwrite an input, and `compression` packs one.

mod compression;
mod overlap;
mod replacement;
#[cfg(unix)]
mod signals;
mod stream;
mod unnamed;

pub use compression::Codec;
pub use overlap::is_same_file;
pub use stream::Destination;
