//! A table from keys to scores that holds no keys, and so takes little more than the entropy of its scores.
//! Asked for a key that it was not built from, it gives an arbitrary score.
//!
//! A score is a path in a Huffman tree. Each step of the path is the parity of some of 128 neighbouring bits,
//! chosen by a hash of the key and the tree's node. Building the table solves those equations, which form a
//! narrow band: a ribbon, as Dillinger and Walzer call it.
//!
//! The bytes are the number of the tree's nodes, two bytes for the branches of each, and then the bits.

use xxhash_rust::xxh3::xxh3_128_with_seed;

/// A branch below this is the index of a node. From here on it is a score, with `ZERO` added.
pub const FIRST_LEAF: u8 = 64;
pub const ZERO: i32 = 128;
pub const BAND_BYTES: usize = 16;

pub struct Retrieval<'a> {
    /// The root is the last.
    tree: &'a [[u8; 2]],
    bits: &'a [u8],
}

/// The first byte of the band of one equation, in a table of `bytes`, and the bits of it that count.
#[inline]
pub fn equation(key: u64, node: u8, bytes: usize) -> (usize, u128) {
    let chosen = xxh3_128_with_seed(&key.to_le_bytes(), node.into());
    let hash = xxh3_128_with_seed(&chosen.to_le_bytes(), 0) as u64;
    (((u128::from(hash) * (bytes - BAND_BYTES + 1) as u128) >> u64::BITS) as usize, chosen)
}

impl<'a> Retrieval<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        let (tree, bits) = bytes[1..].split_at(2 * usize::from(bytes[0]));
        Self { tree: tree.as_chunks().0, bits }
    }

    pub fn get(&self, key: u64) -> i32 {
        let mut node = self.tree.len() as u8 - 1;
        while node < FIRST_LEAF {
            let (start, chosen) = equation(key, node, self.bits.len());
            let band = u128::from_le_bytes(*self.bits[start..].first_chunk().expect("a band is inside the table"));
            node = self.tree[usize::from(node)][(band & chosen).count_ones() as usize % 2];
        }
        i32::from(node) - ZERO
    }
}
