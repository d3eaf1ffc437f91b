//! Plays a batch of games, and gives each a key. Two games have the same key only if they get the same verdict.
//!
//! A key holds only what the output depends on, so that a log has few different keys. Most runs need no more than a
//! *fingerprint*, which is small enough to index an array. On tic-tac-toe, it comes from the kernel that plays the
//! games. On other boards it is twice the game's length, plus one if the game was won:
//!
//! ```text
//! Connect Four, 4 4 5 5 6 6 7, with the column `plies`:   2 * 7 + 1 = 15
//! without it, all wins of A come out alike:               2 * 1 + 1 = 3
//! ```
//!
//! If the output also shows the winning line, the misses or the first moves, each game gets a *wide key* of 128 bits,
//! which is looked up in a hash map:
//!
//! ```text
//!                 high 64 bits                               low 64 bits
//! tic-tac-toe     misses, fingerprint                        first moves, 4 bits each
//! other boards    misses, line, length and win, cell bit     first moves plus one, 10 bits each
//! ```
//!
//! The cell bit says whether the numbers of the moves are cells, which under gravity they need not be.

use std::ops::Range;

use fearless_simd::{Simd, dispatch};

use super::needs::VerdictNeeds;
use crate::game::Rules;
use crate::game::fast::log_reader::LogReader;
use crate::game::fast::{
    self, Ending, EndingRequest, FINGERPRINT_BITS, GameMoves, GravityKernel, LINE_BITS, MIN_FAULTY_FINGERPRINT,
    MIN_UNREAD_FINGERPRINT, MissTable, NoGravityKernel, PackedGame, ShortListParser, UNREAD_GAME, pack_game,
};
use crate::input::Batch;
use crate::simd;

/// Enough for any number of plies, and for any cell.
const CELL_OR_PLY_BITS: u32 = 10;
/// How many first moves fit in a wide key, on boards other than tic-tac-toe's.
const MAX_KEY_PLIES: usize = (u64::BITS / CELL_OR_PLY_BITS) as usize;
/// Enough for a cell of tic-tac-toe.
const PACKED_CELL_BITS: u32 = 4;
/// How many games the kernel of tic-tac-toe plays at once.
const TIC_TAC_TOE_LANES: usize = 32;
/// How many games are read before they are played.
const READ_AT_ONCE: usize = 32;

/// The kernel that plays the games, with its boards.
pub enum PlayKernel {
    TicTacToe(Box<[PackedGame; Batch::CAPACITY]>),
    Gravity(Box<GravityKernel>),
    NoGravity(NoGravityKernel),
}

impl PlayKernel {
    /// `None` if only the general path can work out what is needed.
    pub fn new(rules: Rules, needs: &VerdictNeeds) -> Option<Self> {
        if rules.with_exact(false) == Rules::TIC_TAC_TOE {
            let fits_in_key = needs.leading_plies() <= rules.cell_count();
            return fits_in_key.then(|| Self::TicTacToe(Box::new([UNREAD_GAME; Batch::CAPACITY])));
        }
        if needs.mistakes || needs.leading_plies() > MAX_KEY_PLIES {
            return None;
        }
        if let Some(kernel) = GravityKernel::new(rules) {
            return Some(Self::Gravity(Box::new(kernel)));
        }
        // The kernel for boards without gravity counts no misses.
        if needs.review { None } else { NoGravityKernel::new(rules).map(Self::NoGravity) }
    }

    pub fn is_tic_tac_toe(&self) -> bool {
        matches!(self, Self::TicTacToe(_))
    }
}

/// The keys of the games of one batch, and the buffers to work them out in.
pub struct GameKeys {
    /// From `MIN_FAULTY_FINGERPRINT` up, the game has a fault, and from `MIN_UNREAD_FINGERPRINT` up it is for the
    /// general path. On boards other than tic-tac-toe's, all games with a fault are for the general path.
    pub fingerprints: [u16; Batch::CAPACITY],
    /// These are filled in only if `uses_wide_keys`.
    pub wide_keys: [u128; Batch::CAPACITY],
    /// Whether two games with one fingerprint may get different verdicts.
    pub uses_wide_keys: bool,
    kernel: PlayKernel,
    rules: Rules,
    /// The moves of the games that have been read and not yet played.
    game_moves: Vec<GameMoves>,
}

impl GameKeys {
    pub fn new(kernel: PlayKernel, rules: Rules, needs: &VerdictNeeds) -> Self {
        // The fingerprint of tic-tac-toe has the line and the length. The others have no line, and only short lengths.
        let length_overflows = needs.plies && 2 * rules.cell_count() >= MIN_FAULTY_FINGERPRINT.into();
        let ending_overflows = !kernel.is_tic_tac_toe() && (needs.win_line || length_overflows);
        Self {
            fingerprints: [0; Batch::CAPACITY],
            wide_keys: [0; Batch::CAPACITY],
            uses_wide_keys: ending_overflows || needs.review || needs.leading_plies() > 0,
            kernel,
            rules,
            game_moves: (0..READ_AT_ONCE).map(|_| GameMoves::default()).collect(),
        }
    }

    /// The cells of a game of the batch, if it is tic-tac-toe.
    #[inline(always)]
    pub fn packed_game(&self, game: usize) -> Option<&PackedGame> {
        if let PlayKernel::TicTacToe(packed_games) = &self.kernel { packed_games.get(game) } else { None }
    }

    /// Reads and plays every game of the batch.
    pub fn fill(
        &mut self,
        reader: &mut LogReader,
        short_lists: Option<&ShortListParser>,
        batch: &Batch,
        text: &str,
        needs: &VerdictNeeds,
    ) {
        let count = batch.count();
        if let PlayKernel::TicTacToe(packed_games) = &mut self.kernel
            && let Some(short_lists) = short_lists
        {
            dispatch!(simd::level(), simd => {
                reader.read_packed(simd, short_lists, batch, text, &mut packed_games[..count])
            });
        } else {
            // Reading has no branch that is hard to predict, so it goes faster apart from playing.
            for first in (0..count).step_by(READ_AT_ONCE) {
                reader.read(batch, text, first, &mut self.game_moves);
                dispatch!(simd::level(), simd => self.play(simd, first..count.min(first + READ_AT_ONCE), needs));
            }
        }
        if let PlayKernel::TicTacToe(packed_games) = &self.kernel {
            let padded_count = count.next_multiple_of(TIC_TAC_TOE_LANES);
            fast::fingerprint_games(&packed_games[..padded_count], &mut self.fingerprints[..padded_count]);
            if self.uses_wide_keys {
                // The dispatch only lets the compiler use the processor's wider instructions.
                dispatch!(simd::level(), _simd => {
                    fill_tic_tac_toe_keys(&packed_games[..count], &self.fingerprints, needs, &mut self.wide_keys)
                });
            }
        }
    }

    /// Plays the `games` that have just been read. Those of tic-tac-toe are only packed, and are played later.
    #[inline(always)]
    fn play<S: Simd>(&mut self, simd: S, games: Range<usize>, needs: &VerdictNeeds) {
        let request = EndingRequest { line: needs.win_line, misses: needs.review };
        let game_moves = &self.game_moves[..games.len()];
        let mut endings = [None; READ_AT_ONCE];
        match &mut self.kernel {
            PlayKernel::TicTacToe(packed_games) => {
                for (packed_game, game_moves) in packed_games[games].iter_mut().zip(game_moves) {
                    *packed_game = pack_game(game_moves);
                }
                return;
            }
            PlayKernel::Gravity(kernel) => kernel.play_all(simd, game_moves, request, &mut endings),
            PlayKernel::NoGravity(kernel) => {
                for (game_moves, ending) in game_moves.iter().zip(&mut endings) {
                    *ending = kernel.play(simd, game_moves, request);
                }
            }
        }

        let shows_plies = needs.plies;
        let cell_count = self.rules.cell_count();
        let length_and_win = |game_moves: &GameMoves, ending: Ending| {
            let plies = game_moves.count;
            // If the plies do not show, they matter only for who moved last, and for whether the board is full.
            let length = if shows_plies { plies } else { plies % 2 + 2 * usize::from(plies == cell_count) };
            (2 * length) as u16 + u16::from(ending.is_won)
        };
        // The remainder keeps a long game out of the range of faults. Such games are told apart by their wide keys.
        for ((fingerprint, game_moves), ending) in
            self.fingerprints[games.clone()].iter_mut().zip(game_moves).zip(&endings)
        {
            *fingerprint = ending
                .map_or(MIN_UNREAD_FINGERPRINT, |ending| length_and_win(game_moves, ending) % MIN_FAULTY_FINGERPRINT);
        }
        if self.uses_wide_keys {
            for ((key, game_moves), ending) in self.wide_keys[games].iter_mut().zip(game_moves).zip(endings) {
                *key =
                    ending.map_or(0, |ending| wide_key(game_moves, ending, length_and_win(game_moves, ending), needs));
            }
        }
    }
}

/// The wide key of a legal game on a board other than tic-tac-toe's.
#[inline(always)]
fn wide_key(game_moves: &GameMoves, ending: Ending, length_and_win: u16, needs: &VerdictNeeds) -> u128 {
    let mut high = u64::from(ending.misses);
    high = high << LINE_BITS | u64::from(ending.line);
    high = high << (CELL_OR_PLY_BITS + 1) | u64::from(length_and_win);
    high = high << 1 | u64::from(game_moves.are_cells);
    // One is added to each move, so that a move on cell 0 differs from no move.
    let first_moves = game_moves.moves().iter().take(needs.leading_plies());
    let low = first_moves.fold(0, |key, &number| key << CELL_OR_PLY_BITS | (u64::from(number) + 1));
    join_halves(high, low)
}

/// Makes the wide keys of tic-tac-toe, by adding the misses and the first moves to each fingerprint.
#[inline(always)]
fn fill_tic_tac_toe_keys(packed_games: &[PackedGame], fingerprints: &[u16], needs: &VerdictNeeds, keys: &mut [u128]) {
    let miss_table = needs.review.then(MissTable::get);
    for ((key, &fingerprint), packed_game) in keys.iter_mut().zip(fingerprints).zip(packed_games) {
        let plies = fast::plies_of(fingerprint);
        let misses = u64::from(miss_table.map_or(0, |table| table.misses_in(packed_game, plies)));
        // What the packed game has after the last legal move is no part of the opening.
        let add_cell =
            |key: u64, (ply, &cell): (usize, &u8)| key << PACKED_CELL_BITS | if ply < plies { cell.into() } else { 0 };
        let first_moves = packed_game[..needs.leading_plies()].iter().enumerate().fold(0, add_cell);
        *key = join_halves(misses << FINGERPRINT_BITS | u64::from(fingerprint), first_moves);
    }
}

#[inline(always)]
fn join_halves(high: u64, low: u64) -> u128 {
    u128::from(high) << u64::BITS | u128::from(low)
}
