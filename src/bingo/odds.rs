//! The exact chance that one card has won by each call.
//!
//! Whether a card has won depends only on which of its numbers are marked. Call such a choice of numbers a marking. A
//! card has at most 24 numbers, so a table with one bit for each marking takes 2 MiB. The bit of each winning set is
//! set first. Then, for one number after another, every marking that wins without the number is made to win with it
//! too. What is left is to count the winning markings of each size.
//!
//! Take a card of three numbers `abc` that wins with `ab`. Its winning markings are `ab` and `abc`, one of size 2 and
//! one of size 3. After 4 calls from 10 balls, exactly `ab` is marked if the other 2 calls are among the 7 balls that
//! are not on the card. So `C(7, 2) + C(7, 1)` of the `C(10, 4)` possible draws have won. All these counts are whole
//! numbers, and only the last division is rounded.

use super::winning_sets::WinningSets;

/// A marking has a bit for each number. So many low bits choose a bit in a 64-bit word of the table, and the high bits
/// choose the word.
const NUMBERS_IN_A_WORD: usize = 6;

/// For each of those low numbers, the markings in a word that lack it.
const WITHOUT_NUMBER: [u64; NUMBERS_IN_A_WORD] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0F0F_0F0F_0F0F_0F0F,
    0x00FF_00FF_00FF_00FF,
    0x0000_FFFF_0000_FFFF,
    0x0000_0000_FFFF_FFFF,
];

/// The odds at one call.
pub struct CallOdds {
    /// The place of the call, from 1.
    pub call: usize,
    /// The chance of winning on this very call.
    pub probability: f64,
    /// The chance of having won on this call or before it.
    pub cumulative: f64,
}

/// The odds at calls 1 to `balls`, for a card that has numbers in `numbered_cells`. There must be 6 to 24 of those.
pub fn odds_by_call(winning_sets: &WinningSets, numbered_cells: &[u32], balls: usize) -> Vec<CallOdds> {
    let markings_by_size = count_by_size(&winning_markings(winning_sets, numbered_cells), numbered_cells.len());
    let other_balls = balls - numbered_cells.len();
    let winning_draws = |calls: usize| -> u128 {
        let sizes = markings_by_size.iter().enumerate().take(calls + 1);
        sizes.map(|(size, &markings)| u128::from(markings) * binomial(other_balls, calls - size)).sum()
    };
    let odds_at = |call: usize| {
        let won = winning_draws(call);
        let all = binomial(balls, call);
        // The chances of this call and of the one before are brought to the common denominator `all * call` and
        // subtracted as whole numbers, so that a tiny chance is not the difference of two rounded large ones.
        let newly_won = won * call as u128 - winning_draws(call - 1) * (balls - call + 1) as u128;
        let probability = newly_won as f64 / (all * call as u128) as f64;
        CallOdds { call, probability, cumulative: won as f64 / all as f64 }
    };
    (1..=balls).map(odds_at).collect()
}

/// How many choices of `count` there are among `items`, or `u128::MAX` if they are too many to work out.
pub fn binomial(items: usize, count: usize) -> u128 {
    if count > items {
        return 0;
    }
    let mut choices: u128 = 1;
    for chosen in 0..count.min(items - count) {
        let Some(product) = choices.checked_mul((items - chosen) as u128) else { return u128::MAX };
        choices = product / (chosen + 1) as u128;
    }
    choices
}

/// The table with a bit for each marking, which is set if the marking wins.
fn winning_markings(winning_sets: &WinningSets, numbered_cells: &[u32]) -> Vec<u64> {
    let high_numbers = numbered_cells.len() - NUMBERS_IN_A_WORD;
    let mut table = vec![0_u64; 1 << high_numbers];
    for set in winning_sets.iter() {
        let numbers = numbered_cells.iter().enumerate().filter(|(_, cell)| set.contains(cell));
        let marking: usize = numbers.map(|(number, _)| 1 << number).sum();
        if marking != 0 {
            table[marking / 64] |= 1 << (marking % 64);
        }
    }
    // Marking a low number moves a marking within its word.
    for word in &mut table {
        for (number, without) in WITHOUT_NUMBER.iter().enumerate() {
            *word |= (*word & without) << (1 << number);
        }
    }
    // Marking a high number moves it to a later word.
    for number in 0..high_numbers {
        for words in table.chunks_exact_mut(2 << number) {
            let (without, with) = words.split_at_mut(1 << number);
            for (with, without) in with.iter_mut().zip(without) {
                *with |= *without;
            }
        }
    }
    table
}

/// Counts the markings in a table by how many numbers they mark.
fn count_by_size(table: &[u64], numbers: usize) -> Vec<u64> {
    let mut with_low_numbers = [0_u64; NUMBERS_IN_A_WORD + 1];
    for marking in 0..u64::BITS {
        with_low_numbers[marking.count_ones() as usize] |= 1 << marking;
    }
    let mut counts = vec![0; numbers + 1];
    for (index, word) in table.iter().enumerate() {
        let high_numbers = index.count_ones() as usize;
        for (low_numbers, markings) in with_low_numbers.iter().enumerate() {
            counts[high_numbers + low_numbers] += u64::from((word & markings).count_ones());
        }
    }
    counts
}
