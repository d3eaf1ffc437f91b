//! Plays a batch of games, and gives each a key. Two games have the same key only if they get the same row.

use fearless_simd::{Simd, dispatch};

use super::reading::GameReader;
use crate::game::Rules;
use crate::game::kernel::{
    self, Asked, Ending, FINGERPRINT_BITS, FOREIGN, LINE_BITS, Lapses, Played, Rows, Slot, Spelling, Stacks,
    UNKNOWN_SLOT,
};
use crate::input::Batch;
use crate::jobs::moves::verdict::Extras;
use crate::simd;

/// Enough for any number of plies, and for any cell.
const NUMBER_BITS: u32 = 10;
const SLOT_CELL_BITS: u32 = 4;

pub enum Boards {
    TicTacToe(Box<[Slot; Batch::CAPACITY]>),
    Stacks(Box<Stacks>),
    Rows(Rows),
}

impl Boards {
    /// `None` if only the general referee can tell what `extras` asks.
    pub fn new(rules: Rules, extras: &Extras) -> Option<Self> {
        if rules.with_exact(false) == Rules::TIC_TAC_TOE {
            let fits = extras.opening_plies() <= 9;
            return fits.then(|| Self::TicTacToe(Box::new([UNKNOWN_SLOT; Batch::CAPACITY])));
        }
        if extras.solves() || extras.opening_plies() > (u64::BITS / NUMBER_BITS) as usize {
            return None;
        }
        let rows = || Rows::new(rules).filter(|_| !extras.review).map(Self::Rows);
        Stacks::new(rules).map(|stacks| Self::Stacks(Box::new(stacks))).or_else(rows)
    }
}

/// What is known of each game of a batch.
pub struct Keys {
    /// Tic-tac-toe's fingerprints. On other boards 0 for a legal game, and `FOREIGN` for any other.
    pub fingerprints: [u16; Batch::CAPACITY],
    /// How the game ended, and how it opened. Left out where the fingerprint says it all.
    pub keys: [u128; Batch::CAPACITY],
    pub uses_keys: bool,
    boards: Boards,
    rules: Rules,
}

impl Keys {
    pub fn new(boards: Boards, rules: Rules, extras: &Extras) -> Self {
        let uses_keys = !matches!(boards, Boards::TicTacToe(_)) || extras.review || extras.opening_plies() > 0;
        Self { fingerprints: [0; Batch::CAPACITY], keys: [0; Batch::CAPACITY], uses_keys, boards, rules }
    }

    pub fn fill(
        &mut self,
        reader: &mut GameReader,
        spelling: Option<&Spelling>,
        batch: &Batch,
        text: &str,
        extras: &Extras,
    ) {
        let Boards::TicTacToe(slots) = &mut self.boards else {
            return dispatch!(simd::level(), simd => self.play_each(simd, reader, batch, text, extras));
        };
        let (count, whole) = (batch.count(), batch.count().next_multiple_of(32));
        dispatch!(simd::level(), simd => reader.read_slots(simd, spelling, batch, text, &mut slots[..count]));
        kernel::fingerprint(&slots[..whole], &mut self.fingerprints[..whole]);
        if self.uses_keys {
            dispatch!(simd::level(), _simd => add_extras(&slots[..count], &self.fingerprints, extras, &mut self.keys));
        }
    }

    #[inline(always)]
    fn play_each<S: Simd>(&mut self, simd: S, reader: &mut GameReader, batch: &Batch, text: &str, extras: &Extras) {
        let asked = Asked { line: extras.win_line, lapses: extras.review };
        for game in 0..batch.count() {
            let is_read = reader.read(simd, batch, text, game);
            let ending = match &mut self.boards {
                Boards::Stacks(stacks) if is_read => stacks.play(simd, &reader.played, asked),
                Boards::Rows(rows) if is_read => rows.play(simd, &reader.played, asked),
                _ => None,
            };
            self.fingerprints[game] = if ending.is_some() { 0 } else { FOREIGN };
            if let Some(ending) = ending {
                self.keys[game] = key_of(&reader.played, ending, self.rules, extras);
            }
        }
    }
}

#[inline(always)]
fn key_of(played: &Played, Ending { is_won, line, lapses }: Ending, rules: Rules, extras: &Extras) -> u128 {
    // If the plies do not show, they matter only for who moved last, and whether the board is full.
    let plies =
        if extras.plies { played.count } else { played.count % 2 + 2 * usize::from(played.count == rules.cells()) };
    let ending = (u64::from(lapses) << LINE_BITS | u64::from(line)) << NUMBER_BITS | plies as u64;
    let opening = played.moves().iter().take(extras.opening_plies());
    let opening = opening.fold(0, |key, &number| key << NUMBER_BITS | (u64::from(number) + 1));
    joined(ending << 2 | u64::from(is_won) << 1 | u64::from(played.are_cells), opening)
}

#[inline(always)]
fn joined(ending: u64, opening: u64) -> u128 {
    u128::from(ending) << u64::BITS | u128::from(opening)
}

/// Adds to each fingerprint what a review or an opening tells games apart by.
#[inline(always)]
fn add_extras(slots: &[Slot], fingerprints: &[u16], extras: &Extras, keys: &mut [u128]) {
    let lapses = extras.review.then(Lapses::get);
    for ((key, &fingerprint), slot) in keys.iter_mut().zip(fingerprints).zip(slots) {
        let plies = kernel::plies_of(fingerprint);
        let add_cell =
            |key: u64, (ply, &cell): (usize, &u8)| key << SLOT_CELL_BITS | if ply < plies { cell.into() } else { 0 };
        let lapses = u64::from(lapses.map_or(0, |lapses| lapses.of(slot, plies)));
        let opening = slot[..extras.opening_plies()].iter().enumerate().fold(0, add_cell);
        *key = joined(lapses << FINGERPRINT_BITS | u64::from(fingerprint), opening);
    }
}
