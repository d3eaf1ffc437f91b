//! Builds the tables that `retrieval` reads.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::retrieval::{BAND_BYTES, FIRST_LEAF, ZERO, equation};

/// The bytes from which a `Retrieval` gives these scores. At least two must differ.
pub fn encode(scores: &[(u64, i32)]) -> Vec<u8> {
    let leaf = |score: i32| (score + ZERO) as u8;
    let tree = huffman_tree(scores.iter().map(|&(_, score)| leaf(score)));
    let parent = |child: u8| {
        let branch = tree.as_flattened().iter().position(|&other| other == child)?;
        Some(((branch / 2) as u8, branch % 2 == 1))
    };
    let path = |&(key, score): &(u64, i32)| {
        std::iter::successors(parent(leaf(score)), |&(node, _)| parent(node)).map(move |(node, bit)| (key, node, bit))
    };
    let steps: Vec<(u64, u8, bool)> = scores.iter().flat_map(path).collect();
    // The equations may contradict each other unless there are some more bits than equations.
    let sizes = (1030..).step_by(5).map(|per_mille| steps.len() * per_mille / 8000 + BAND_BYTES);
    let bits = sizes.into_iter().find_map(|bytes| solve(&steps, bytes)).expect("the sizes have no end");
    [&[tree.len() as u8], tree.as_flattened(), &bits].concat()
}

fn huffman_tree(leaves: impl Iterator<Item = u8>) -> Vec<[u8; 2]> {
    let mut counts = BTreeMap::<u8, usize>::new();
    leaves.for_each(|leaf| *counts.entry(leaf).or_default() += 1);
    assert!(counts.len() <= FIRST_LEAF.into());
    let (mut roots, mut tree) = (Vec::from_iter(counts.into_iter().map(|(leaf, count)| (count, leaf))), Vec::new());
    while roots.len() > 1 {
        roots.sort_unstable();
        let (rarest, next) = (roots.remove(0), roots.remove(0));
        roots.push((rarest.0 + next.0, tree.len() as u8));
        tree.push([rarest.1, next.1]);
    }
    tree
}

/// Gaussian elimination. Each bit keeps the one equation that starts at it.
fn solve(steps: &[(u64, u8, bool)], bytes: usize) -> Option<Vec<u8>> {
    let mut equations: Vec<_> =
        steps.par_iter().map(|&(key, node, parity)| (equation(key, node, bytes), parity)).collect();
    equations.par_sort_unstable();
    let mut rows = vec![(0_u128, false); 8 * bytes];
    for ((start, mut chosen), mut parity) in equations {
        let mut bit = 8 * start;
        while chosen != 0 {
            (bit, chosen) = (bit + chosen.trailing_zeros() as usize, chosen >> chosen.trailing_zeros());
            if rows[bit].0 == 0 {
                rows[bit] = (chosen, parity);
            }
            (chosen, parity) = (chosen ^ rows[bit].0, parity ^ rows[bit].1);
        }
        if parity {
            return None;
        }
    }
    let (mut table, mut later_bits) = (vec![0; bytes], 0_u128);
    for (bit, &(chosen, parity)) in rows.iter().enumerate().rev() {
        let value = ((later_bits << 1 & chosen).count_ones() % 2 == 1) ^ parity;
        later_bits = later_bits << 1 | u128::from(value);
        table[bit / 8] |= u8::from(value) << (bit % 8);
    }
    Some(table)
}
