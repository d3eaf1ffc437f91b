//! Plays a batch of games, and gives each a key. Two games have the same key only if they get the same row.

use std::ops::Range;

use fearless_simd::{Simd, dispatch};

use crate::game::fast::log_reader::GameReader;
use crate::game::fast::{
    Asked, Ending, FAULTY, FINGERPRINT_BITS, FOREIGN, LINE_BITS, MissTable, Played, Rows, Slot, Spelling, Stacks,
    UNKNOWN_SLOT, slot_of,
};
use crate::game::jobs::moves::verdict_builder::Extras;
use crate::game::{Rules, fast as kernel};
use crate::input::Batch;
use crate::simd;

/// Enough for any number of plies, and for any cell.
const NUMBER_BITS: u32 = 10;
const SLOT_CELL_BITS: u32 = 4;
const READ_AT_ONCE: usize = 32;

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
        if extras.counts_mistakes() || extras.opening_plies() > (u64::BITS / NUMBER_BITS) as usize {
            return None;
        }
        let rows = || Rows::new(rules).filter(|_| !extras.review).map(Self::Rows);
        Stacks::new(rules).map(|stacks| Self::Stacks(Box::new(stacks))).or_else(rows)
    }
}

/// What is known of each game of a batch.
pub struct Keys {
    /// Tic-tac-toe's fingerprints. On other boards, a legal game's is its length and whether it was won, and any
    /// other's is `FOREIGN`.
    pub fingerprints: [u16; Batch::CAPACITY],
    /// How the game ended, and how it opened. Left out where the fingerprint says it all.
    pub keys: [u128; Batch::CAPACITY],
    pub uses_keys: bool,
    boards: Boards,
    rules: Rules,
    played: Vec<Played>,
}

impl Keys {
    pub fn new(boards: Boards, rules: Rules, extras: &Extras) -> Self {
        let tells_more = match boards {
            Boards::TicTacToe(_) => false,
            _ => extras.win_line || (extras.plies && 2 * rules.cells() >= FAULTY.into()),
        };
        Self {
            fingerprints: [0; Batch::CAPACITY],
            keys: [0; Batch::CAPACITY],
            uses_keys: tells_more || extras.review || extras.opening_plies() > 0,
            boards,
            rules,
            played: (0..READ_AT_ONCE).map(|_| Played::default()).collect(),
        }
    }

    /// A tic-tac-toe game's cells.
    #[inline(always)]
    pub fn slot(&self, game: usize) -> Option<&Slot> {
        if let Boards::TicTacToe(slots) = &self.boards { slots.get(game) } else { None }
    }

    pub fn fill(
        &mut self,
        reader: &mut GameReader,
        spelling: Option<&Spelling>,
        batch: &Batch,
        text: &str,
        extras: &Extras,
    ) {
        let count = batch.count();
        if let (Boards::TicTacToe(slots), Some(spelling)) = (&mut self.boards, spelling) {
            dispatch!(simd::level(), simd => reader.read_slots(simd, spelling, batch, text, &mut slots[..count]));
        } else {
            // Reading has no branch that is hard to predict, so it goes faster apart from playing.
            for first in (0..count).step_by(READ_AT_ONCE) {
                reader.read(batch, text, first, &mut self.played);
                dispatch!(simd::level(), simd => self.play(simd, first..count.min(first + READ_AT_ONCE), extras));
            }
        }
        if let Boards::TicTacToe(slots) = &self.boards {
            let whole = count.next_multiple_of(32);
            kernel::fingerprint(&slots[..whole], &mut self.fingerprints[..whole]);
            if self.uses_keys {
                dispatch!(simd::level(), _simd => add_extras(&slots[..count], &self.fingerprints, extras, &mut self.keys));
            }
        }
    }

    /// Plays the `games` that have just been read. Those of tic-tac-toe only get their slots.
    #[inline(always)]
    fn play<S: Simd>(&mut self, simd: S, games: Range<usize>, extras: &Extras) {
        let (asked, mut endings) = (Asked { line: extras.win_line, misses: extras.review }, [None; READ_AT_ONCE]);
        let played = &self.played[..games.len()];
        match &mut self.boards {
            Boards::TicTacToe(slots) => {
                return slots[games].iter_mut().zip(played).for_each(|(slot, played)| *slot = slot_of(played));
            }
            Boards::Stacks(stacks) => stacks.play_all(simd, played, asked, &mut endings),
            Boards::Rows(rows) => {
                for (played, ending) in played.iter().zip(&mut endings) {
                    *ending = rows.play(simd, played, asked);
                }
            }
        }
        // If the plies do not show, they matter only for who moved last, and whether the board is full.
        let (shows_plies, cells) = (extras.plies, self.rules.cells());
        let length = |plies: usize| if shows_plies { plies } else { plies % 2 + 2 * usize::from(plies == cells) };
        let brief = |played: &Played, ending: Ending| (2 * length(played.count)) as u16 + u16::from(ending.is_won);
        for ((fingerprint, played), ending) in self.fingerprints[games.clone()].iter_mut().zip(played).zip(&endings) {
            *fingerprint = ending.map_or(FOREIGN, |ending| brief(played, ending) % FAULTY);
        }
        for ((key, played), ending) in
            self.keys[games].iter_mut().zip(played).zip(endings).take_while(|_| self.uses_keys)
        {
            *key = ending.map_or(0, |ending| key_of(played, ending, brief(played, ending), extras));
        }
    }
}

#[inline(always)]
fn key_of(played: &Played, ending: Ending, brief: u16, extras: &Extras) -> u128 {
    let ending =
        (u64::from(ending.misses) << LINE_BITS | u64::from(ending.line)) << (NUMBER_BITS + 1) | u64::from(brief);
    let opening = played.moves().iter().take(extras.opening_plies());
    let opening = opening.fold(0, |key, &number| key << NUMBER_BITS | (u64::from(number) + 1));
    joined(ending << 1 | u64::from(played.are_cells), opening)
}

#[inline(always)]
fn joined(ending: u64, opening: u64) -> u128 {
    u128::from(ending) << u64::BITS | u128::from(opening)
}

/// Adds to each fingerprint what a review or an opening tells games apart by.
#[inline(always)]
fn add_extras(slots: &[Slot], fingerprints: &[u16], extras: &Extras, keys: &mut [u128]) {
    let misses = extras.review.then(MissTable::get);
    for ((key, &fingerprint), slot) in keys.iter_mut().zip(fingerprints).zip(slots) {
        let plies = kernel::plies_of(fingerprint);
        let add_cell =
            |key: u64, (ply, &cell): (usize, &u8)| key << SLOT_CELL_BITS | if ply < plies { cell.into() } else { 0 };
        let misses = u64::from(misses.map_or(0, |misses| misses.of(slot, plies)));
        let opening = slot[..extras.opening_plies()].iter().enumerate().fold(0, add_cell);
        *key = joined(misses << FINGERPRINT_BITS | u64::from(fingerprint), opening);
    }
}
