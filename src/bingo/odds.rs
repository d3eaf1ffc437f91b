//! The exact chance that one card has won by each call.
//!
//! Whether a card has won depends only on which of its numbers are marked. So count, by size, the sets
//! of its numbers that hold a winning way: at most 2^24 sets, a bit each. Then the calls that mark
//! exactly such a set are a product of binomials, and every count is a whole number.

use super::winning_sets::WinningSets;

/// The bits of a word whose index has bit 0, 1, … 5 clear.
const WITHOUT: [u64; 6] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0F0F_0F0F_0F0F_0F0F,
    0x00FF_00FF_00FF_00FF,
    0x0000_FFFF_0000_FFFF,
    0xFFFF_FFFF,
];

pub struct CallOdds {
    /// From 1.
    pub call: usize,
    /// Of winning on this very call.
    pub probability: f64,
    pub cumulative: f64,
}

/// The odds at calls 1 to `balls`, for a card with numbers on the cells `numbered`: from 6 to 24 of them.
pub fn odds(winning_sets: &WinningSets, numbered: &[u32], balls: usize) -> Vec<CallOdds> {
    let winning = winning_sets_by_size(winning_sets, numbered);
    let winning_draws = |calls: usize| -> u128 {
        let sizes = winning.iter().enumerate().take(calls + 1);
        sizes.map(|(marked, &sets)| u128::from(sets) * choose(balls - numbered.len(), calls - marked)).sum()
    };
    let at_call = |call: usize| {
        // Over the common denominator, so that a tiny chance is not the difference of two large ones.
        let (draws, all) = (winning_draws(call), choose(balls, call));
        let new = draws * call as u128 - winning_draws(call - 1) * (balls - call + 1) as u128;
        CallOdds { call, probability: new as f64 / (all * call as u128) as f64, cumulative: draws as f64 / all as f64 }
    };
    (1..=balls).map(at_call).collect()
}

fn choose(from: usize, count: usize) -> u128 {
    if count > from {
        0
    } else {
        (0..count).fold(1, |winning_sets, index| winning_sets * (from - index) as u128 / (index + 1) as u128)
    }
}

fn winning_sets_by_size(winning_sets: &WinningSets, numbered: &[u32]) -> Vec<u64> {
    let mut wins = vec![0_u64; 1 << (numbered.len() - 6)];
    for way in winning_sets.iter() {
        let set: usize =
            numbered.iter().enumerate().filter(|(_, cell)| way.contains(cell)).map(|(bit, _)| 1 << bit).sum();
        wins[set / 64] |= u64::from(set != 0) << (set % 64);
    }
    // A set wins if it does without some one of its numbers.
    for word in &mut wins {
        (0..6).for_each(|bit| *word |= (*word & WITHOUT[bit]) << (1 << bit));
    }
    for bit in 0..numbered.len() - 6 {
        for pair in wins.chunks_exact_mut(2 << bit) {
            let (without, with) = pair.split_at_mut(1 << bit);
            with.iter_mut().zip(without).for_each(|(with, without)| *with |= *without);
        }
    }
    let of_size: [u64; 7] = std::array::from_fn(|size| {
        (0..64_u32).filter(|index| index.count_ones() as usize == size).map(|index| 1 << index).sum()
    });
    let mut counts = vec![0; numbered.len() + 1];
    for (index, word) in wins.iter().enumerate() {
        for (size, sets) in of_size.iter().enumerate() {
            counts[index.count_ones() as usize + size] += u64::from((word & sets).count_ones());
        }
    }
    counts
}
