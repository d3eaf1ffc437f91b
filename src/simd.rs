//! What the vector kernels share. Each kernel is written once, in safe code over `fearless_simd`,
//! and compiled for every instruction set; [`level`] picks one at run time.
//!
//! A function that takes a `Simd` token must be `#[inline(always)]`: only then is it compiled
//! inside the caller that has the CPU features switched on.

use std::sync::OnceLock;

use fearless_simd::prelude::*;
use fearless_simd::{Level, u8x16, u8x32, u8x64};

/// The best instruction set of this CPU, or the one that `GRIDTALLY_SIMD` caps it to.
pub fn level() -> Level {
    static LEVEL: OnceLock<Level> = OnceLock::new();
    *LEVEL.get_or_init(|| match std::env::var("GRIDTALLY_SIMD").as_deref() {
        Ok("portable") => portable_level(),
        Ok("baseline" | "off") => Level::baseline(),
        _ => Level::new(),
    })
}

/// False under `GRIDTALLY_SIMD=off`, which sends every record through the general parsers.
pub fn kernels_enabled() -> bool {
    static ENABLED: OnceLock<bool> = OnceLock::new();
    *ENABLED.get_or_init(|| std::env::var("GRIDTALLY_SIMD").as_deref() != Ok("off"))
}

/// 128-bit vectors: what an x86 without AVX2 has, and the width of Arm's NEON.
fn portable_level() -> Level {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if let Some(sse) = Level::new().as_sse4_2() {
        return Level::Sse4_2(sse);
    }
    Level::baseline()
}

/// 0, 1, 2 and so on: the index of each byte in a vector.
pub const OFFSETS: [u8; 64] = {
    let mut offsets = [0; 64];
    let mut at = 0;
    while at < 64 {
        offsets[at] = at as u8;
        at += 1;
    }
    offsets
};

/// The bits from each opening quote up to its closing one. `was_inside` is 1 if a quote is open at the start.
///
/// A byte is inside quotes if an odd number of quotes comes up to it, and six shifts give that parity for all 64.
///
/// ```text
/// text    a,"b,c",d
/// quotes  ..1...1..
/// result  ..1111...
/// ```
#[inline(always)]
pub fn between_pairs(quotes: u64, was_inside: u64) -> u64 {
    let mut parity = quotes;
    for shift in [1, 2, 4, 8, 16, 32] {
        parity ^= parity << shift;
    }
    parity ^ was_inside.wrapping_neg()
}

/// The lowest `count` bits, or all of them.
#[inline(always)]
pub fn low_bits(count: usize) -> u64 {
    if count < 64 { (1 << count) - 1 } else { u64::MAX }
}

/// The offset of the first byte from `at` on that is one of `wanted`.
///
/// It tests eight bytes at a time in an ordinary register, which for a short text is quicker than a call to memchr.
/// After an XOR with a wanted byte, a match is 0, and the first 0 is the first byte that subtracting 1 takes from below
/// 128 to above it.
#[inline(always)]
pub fn find_first_of<const N: usize>(wanted: [u8; N], bytes: &[u8], mut at: usize) -> Option<usize> {
    const ONES: u64 = u64::from_le_bytes([0x01; 8]);
    const TOP_BITS: u64 = u64::from_le_bytes([0x80; 8]);
    while let Some(&eight) = bytes.get(at..)?.first_chunk() {
        let mut matches = 0;
        for byte in wanted {
            let differences = u64::from_le_bytes(eight) ^ (ONES * u64::from(byte));
            matches |= differences.wrapping_sub(ONES) & !differences & TOP_BITS;
        }
        if matches != 0 {
            return Some(at + matches.trailing_zeros() as usize / 8);
        }
        at += 8;
    }
    (at..bytes.len()).find(|&offset| wanted.contains(&bytes[offset]))
}

#[inline(always)]
pub fn load_64<S: Simd>(simd: S, bytes: &[u8], at: usize) -> u8x64<S> {
    u8x64::from_slice(simd, &bytes[at..at + 64])
}

#[inline(always)]
pub fn load<S: Simd>(simd: S, bytes: &[u8], at: usize) -> u8x32<S> {
    u8x32::from_slice(simd, &bytes[at..at + 32])
}

/// A 16-entry table in both halves of a vector, for `swizzle_dyn_within_blocks`.
#[inline(always)]
pub fn table<S: Simd>(simd: S, entries: &[u8; 16]) -> u8x32<S> {
    u8x32::block_splat(u8x16::load_array_ref(simd, entries))
}

/// Turns 32 records of 16 bytes into 16 vectors, each with one byte of every record, so that
/// the next step can work on 32 records at once.
#[inline(always)]
pub fn transpose<S: Simd>(simd: S, records: &[[u8; 16]; 32]) -> [u8x32<S>; 16] {
    let low = transpose_half(simd, &records[..16]);
    let high = transpose_half(simd, &records[16..]);
    let mut columns = [u8x32::splat(simd, 0); 16];
    for index in 0..16 {
        columns[index] = low[index].combine(high[index]);
    }
    columns
}

/// Transposes 16 rows of 16 bytes. A byte's index has four bits for its row and four for its column. A perfect shuffle
/// rotates those eight bits by one, so four shuffles swap row and column.
#[inline(always)]
fn transpose_half<S: Simd>(simd: S, records: &[[u8; 16]]) -> [u8x16<S>; 16] {
    let mut rows = [u8x16::splat(simd, 0); 16];
    for index in 0..16 {
        rows[index] = u8x16::load_array_ref(simd, &records[index]);
    }
    shuffle(shuffle(shuffle(shuffle(rows))))
}

/// A perfect shuffle: interleaves the first 128 bytes with the last 128.
#[inline(always)]
fn shuffle<S: Simd>(rows: [u8x16<S>; 16]) -> [u8x16<S>; 16] {
    let mut mixed = rows;
    for index in 0..8 {
        mixed[2 * index] = rows[index].zip_low(rows[index + 8]);
        mixed[2 * index + 1] = rows[index].zip_high(rows[index + 8]);
    }
    mixed
}
