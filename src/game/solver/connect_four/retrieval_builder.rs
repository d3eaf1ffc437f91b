//! Builds the tables that `retrieval` reads and explains.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::retrieval::{BAND_BYTES, Band, FIRST_LEAF, LEAF_OF_ZERO};

/// The equations are likely to contradict each other unless there are a few more bits than equations. The first try
/// has this many bits for every thousand.
const FIRST_BITS_PER_THOUSAND: usize = 1030;
/// Each further try has this many more.
const MORE_BITS_PER_THOUSAND: usize = 5;

/// A key, and the score that the table is to give for it.
#[derive(Clone, Copy)]
pub struct ScoredKey {
    pub key: u64,
    pub score: i32,
}

/// One step of a key's path through the tree.
struct PathStep {
    key: u64,
    node: u8,
    /// Whether the path takes the node's second branch.
    is_odd: bool,
}

/// An equation that starts at a known bit: the bits under `mask` must have this parity.
#[derive(Clone, Copy, Default)]
struct Equation {
    mask: u128,
    is_odd: bool,
}

/// The bytes from which a `RetrievalTable` gives these scores. At least two of the scores must differ.
pub fn encode(entries: &[ScoredKey]) -> Vec<u8> {
    let tree = huffman_tree(entries);
    let steps = path_steps(entries, &tree);
    let mut bits_per_thousand = FIRST_BITS_PER_THOUSAND;
    loop {
        let byte_count = steps.len() * bits_per_thousand / (8 * 1000) + BAND_BYTES;
        if let Some(equations) = eliminate(&steps, byte_count) {
            return [&[tree.len() as u8], tree.as_flattened(), &substitute_back(&equations)].concat();
        }
        bits_per_thousand += MORE_BITS_PER_THOUSAND;
    }
}

fn leaf_of(score: i32) -> u8 {
    (score + LEAF_OF_ZERO) as u8
}

/// The two branches of each node, with the root last.
fn huffman_tree(entries: &[ScoredKey]) -> Vec<[u8; 2]> {
    let mut counts = BTreeMap::<u8, usize>::new();
    for entry in entries {
        *counts.entry(leaf_of(entry.score)).or_default() += 1;
    }
    assert!(counts.len() <= FIRST_LEAF.into(), "the index of a node would look like a leaf");

    // The subtrees that have no parent yet, each as its number of keys and the branch that leads to it.
    let mut subtrees: Vec<(usize, u8)> = counts.into_iter().map(|(leaf, count)| (count, leaf)).collect();
    let mut tree = Vec::new();
    while subtrees.len() > 1 {
        subtrees.sort_unstable();
        let (rarest_count, rarest) = subtrees.remove(0);
        let (next_count, next) = subtrees.remove(0);
        subtrees.push((rarest_count + next_count, tree.len() as u8));
        tree.push([rarest, next]);
    }
    tree
}

/// The steps of all keys, found by climbing from each key's leaf to the root.
fn path_steps(entries: &[ScoredKey], tree: &[[u8; 2]]) -> Vec<PathStep> {
    let mut steps = Vec::new();
    for entry in entries {
        let mut child = leaf_of(entry.score);
        while let Some(node) = tree.iter().position(|branches| branches.contains(&child)) {
            steps.push(PathStep { key: entry.key, node: node as u8, is_odd: tree[node][1] == child });
            child = node as u8;
        }
    }
    steps
}

/// Gaussian elimination. Returns for each bit the one equation that starts at it, or an empty one. `None` if the
/// equations contradict each other.
fn eliminate(steps: &[PathStep], byte_count: usize) -> Option<Vec<Equation>> {
    let mut bands: Vec<(Band, bool)> =
        steps.par_iter().map(|step| (Band::new(step.key, step.node, byte_count), step.is_odd)).collect();
    bands.par_sort_unstable();

    let mut pivots = vec![Equation::default(); 8 * byte_count];
    for (band, is_odd) in bands {
        let mut first_bit = 8 * band.first_byte;
        let mut equation = Equation { mask: band.mask, is_odd };
        while equation.mask != 0 {
            let unused_bits = equation.mask.trailing_zeros();
            first_bit += unused_bits as usize;
            equation.mask >>= unused_bits;
            let pivot = &mut pivots[first_bit];
            if pivot.mask == 0 {
                *pivot = equation;
            }
            // This cancels the first bit, or the whole equation if it has just become the pivot.
            equation.mask ^= pivot.mask;
            equation.is_odd ^= pivot.is_odd;
        }
        // No bits at all cannot have odd parity.
        if equation.is_odd {
            return None;
        }
    }
    Some(pivots)
}

/// Sets the bits from the last to the first, each so that the equation that starts at it holds.
fn substitute_back(pivots: &[Equation]) -> Vec<u8> {
    let mut bytes = vec![0; pivots.len() / 8];
    // The 128 bits from the present one on.
    let mut window = 0_u128;
    for (bit, pivot) in pivots.iter().enumerate().rev() {
        window <<= 1;
        let rest_is_odd = (window & pivot.mask).count_ones() % 2 == 1;
        if rest_is_odd != pivot.is_odd {
            window |= 1;
            bytes[bit / 8] |= 1 << (bit % 8);
        }
    }
    bytes
}
