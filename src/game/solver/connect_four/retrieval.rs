//! A table from keys to scores that holds no keys, and so takes little more than the entropy of its scores. That is
//! how 4.3 million scores fit in 2.4 MB. Asked for a key that it was not built from, it gives an arbitrary score.
//!
//! The table is a Huffman tree of the scores, and a long array of bits. A look-up walks down the tree from its root.
//! At each node, a hash of the key and the node picks a band of 128 neighbouring bits, and a mask over that band. The
//! parity of the bits under the mask says which branch to take. With bands of four bits, one key might go like this:
//!
//! ```text
//!   the bits              1 0 1 1 0 0 1 0                          root
//!   mask at the root        1 1 0 1          0 + 1 + 0 is odd     /    \ odd
//!   mask at the inner node      1 0 1 1      1 + 0 + 1 is even   0    inner
//!                                                                even /   \
//!   The key's score is -1.                                          -1     1
//! ```
//!
//! So every step of every key is a linear equation over the bits, and building the table means solving them all. Each
//! involves only a narrow band, which makes that quick. Dillinger and Walzer call such a system a ribbon.
//!
//! The bytes of a table are the number of the tree's nodes, two bytes for the branches of each node, and then the bits.

use xxhash_rust::xxh3::xxh3_128_with_seed;

/// A branch below this is the index of a node. From here on it is a leaf.
pub const FIRST_LEAF: u8 = 64;
/// A leaf is its score plus this.
pub const LEAF_OF_ZERO: i32 = 128;
pub const BAND_BYTES: usize = size_of::<u128>();

/// The bits whose parity is one step of one key's path.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Band {
    pub first_byte: usize,
    /// Which of the 128 bits from there count.
    pub mask: u128,
}

impl Band {
    /// The band of `key` at `node`, in an array of bits that is `byte_count` long.
    #[inline]
    pub fn new(key: u64, node: u8, byte_count: usize) -> Self {
        let mask = xxh3_128_with_seed(&key.to_le_bytes(), node.into());
        let hash = xxh3_128_with_seed(&mask.to_le_bytes(), 0) as u64;
        // The high half of the product is spread evenly over the places where a band can start.
        let starts = byte_count - BAND_BYTES + 1;
        let first_byte = ((u128::from(hash) * starts as u128) >> u64::BITS) as usize;
        Self { first_byte, mask }
    }
}

/// A view of a table's bytes.
pub struct RetrievalTable<'a> {
    /// Each node's branches for even and for odd parity. The root is the last node.
    tree: &'a [[u8; 2]],
    bits: &'a [u8],
}

impl<'a> RetrievalTable<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        let node_count = usize::from(bytes[0]);
        let (tree, bits) = bytes[1..].split_at(2 * node_count);
        Self { tree: tree.as_chunks().0, bits }
    }

    /// The score of a key that the table was built from.
    pub fn get(&self, key: u64) -> i32 {
        let mut branch = self.tree.len() as u8 - 1;
        while branch < FIRST_LEAF {
            let band = Band::new(key, branch, self.bits.len());
            let bytes = self.bits[band.first_byte..].first_chunk().expect("a band is inside the table");
            let parity = (u128::from_le_bytes(*bytes) & band.mask).count_ones() % 2;
            branch = self.tree[usize::from(branch)][parity as usize];
        }
        i32::from(branch) - LEAF_OF_ZERO
    }
}
