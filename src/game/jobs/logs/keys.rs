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
//! tic-tac-toe     misses, fingerprint                        first moves, a byte each
//! other boards    misses, line, length and win, cell bit     first moves plus one, 10 bits each
//! ```
//!
//! The cell bit says whether the numbers of the moves are cells, which under gravity they need not be.
//!
//! A report counts openings too, and a key with both the opening and the misses would be new for nearly every game.
//! So each game then has a second wide key, with only its first moves and its ending.

use std::ops::Range;

use fearless_simd::{Simd, dispatch};

use super::needs::VerdictNeeds;
use crate::engine::{VerdictCache, VerdictKey};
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
/// How many games the kernel of tic-tac-toe plays at once.
const TIC_TAC_TOE_LANES: usize = 32;
/// How many games are read before they are played.
const READ_AT_ONCE: usize = 32;
/// The lowest bit of a wide key that the first moves leave free.
const CLASS_SHIFT: u32 = MAX_KEY_PLIES as u32 * CELL_OR_PLY_BITS;
/// No game that the kernel for gravity plays is as long as this.
pub const MAX_KEPT_PLIES: usize = 64;

/// The kernel that plays the games, with its boards.
pub enum PlayKernel {
    TicTacToe(Box<[PackedGame; Batch::CAPACITY]>),
    Gravity(Box<GravityKernel>),
    NoGravity(NoGravityKernel),
}

impl PlayKernel {
    /// `None` if each game must be replayed to work out what is needed.
    pub fn new(rules: Rules, needs: &VerdictNeeds) -> Option<Self> {
        let key_plies = needs.leading_plies().max(needs.plies_counted_apart().unwrap_or(0));
        if rules.with_exact(false) == Rules::TIC_TAC_TOE {
            let fits_in_key = key_plies <= rules.cell_count();
            return fits_in_key.then(|| Self::TicTacToe(Box::new([UNREAD_GAME; Batch::CAPACITY])));
        }
        if needs.mistakes || key_plies > MAX_KEY_PLIES {
            return None;
        }
        if let Some(kernel) = GravityKernel::new(rules) {
            return Some(Self::Gravity(Box::new(kernel)));
        }
        // The kernel for boards without gravity does not say which plies the misses were.
        if needs.each_ply { None } else { NoGravityKernel::new(rules, needs.review).map(Self::NoGravity) }
    }

    pub fn is_tic_tac_toe(&self) -> bool {
        matches!(self, Self::TicTacToe(_))
    }
}

/// A game with gravity as the kernel played it, for a job that makes keys of its plies.
#[derive(Clone, Copy)]
pub struct KeptGame {
    /// `None` unless the game was read and is legal.
    pub ending: Option<Ending>,
    pub plies: usize,
    /// Cells or columns. Those from `plies` on mean nothing.
    pub moves: [u8; MAX_KEPT_PLIES],
}

/// The keys of the games of one batch, and the buffers to work them out in.
pub struct GameKeys {
    /// From `MIN_FAULTY_FINGERPRINT` up, the game has a fault, and from `MIN_UNREAD_FINGERPRINT` up it has no key. On
    /// boards other than tic-tac-toe's, no game with a fault has one.
    pub fingerprints: [u16; Batch::CAPACITY],
    /// What [`Self::refine`] has multiplied the fingerprints by.
    classes: u16,
    /// These are filled in only if `uses_wide_keys`.
    wide_keys: [u128; Batch::CAPACITY],
    /// Whether two games with one fingerprint may get different verdicts.
    uses_wide_keys: bool,
    /// These are filled in only if openings are counted apart.
    opening_keys: [u128; Batch::CAPACITY],
    /// Empty unless each ply is needed.
    kept_games: Vec<KeptGame>,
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
        let no_game = KeptGame { ending: None, plies: 0, moves: [0; MAX_KEPT_PLIES] };
        Self {
            fingerprints: [0; Batch::CAPACITY],
            classes: 1,
            wide_keys: [0; Batch::CAPACITY],
            uses_wide_keys: !needs.each_ply && (ending_overflows || needs.review || needs.leading_plies() > 0),
            opening_keys: [0; Batch::CAPACITY],
            kept_games: vec![no_game; if needs.each_ply { Batch::CAPACITY } else { 0 }],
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

    /// The legal moves of a game of the batch that has a key, if it is tic-tac-toe.
    #[inline(always)]
    pub fn legal_cells(&self, game: usize) -> Option<&[u8]> {
        Some(&self.packed_game(game)?[..fast::plies_of(self.fingerprints[game] / self.classes)])
    }

    /// A game of the batch that is not tic-tac-toe, if each ply is needed.
    #[inline(always)]
    pub fn kept_game(&self, game: usize) -> &KeptGame {
        &self.kept_games[game]
    }

    /// The key of a game of the batch. One whose fingerprint is `limit` or more has none.
    #[inline(always)]
    pub fn key(&self, game: usize, limit: u16) -> VerdictKey {
        match self.fingerprints[game] {
            fingerprint if fingerprint >= limit => VerdictKey::None,
            _ if self.uses_wide_keys => VerdictKey::Wide(self.wide_keys[game].into()),
            fingerprint => VerdictKey::Dense(fingerprint.into()),
        }
    }

    /// Looks up the keys of the first `count` games. The cache must have `limit` dense keys.
    pub fn look_up(&self, count: usize, limit: u16, cache: &mut VerdictCache) {
        if self.uses_wide_keys {
            cache.look_up((0..count).map(|game| self.key(game, limit)));
        } else {
            cache.look_up(self.fingerprints[..count].iter().map(|&fingerprint| VerdictKey::Dense(fingerprint.into())));
        }
    }

    /// The second key of a game that has a first one.
    #[inline(always)]
    pub fn opening_key(&self, game: usize) -> VerdictKey {
        VerdictKey::Wide(self.opening_keys[game].into())
    }

    /// Tells a game apart by one more thing, which is one of up to 16 `classes`. That multiplies the fingerprints, and
    /// so their limit, by `classes`. A game of no class loses its key.
    #[inline(always)]
    pub fn refine(&mut self, game: usize, class: Option<u16>, classes: u16) {
        self.classes = classes;
        self.fingerprints[game] = class.map_or(u16::MAX, |class| self.fingerprints[game] * classes + class);
        self.wide_keys[game] |= u128::from(class.unwrap_or(0)) << CLASS_SHIFT;
    }

    /// Gives one key to all the sound records of a log that has no moves.
    pub fn fill_without_moves(&mut self, batch: &Batch) {
        for (fingerprint, &is_plain) in self.fingerprints.iter_mut().zip(batch.plain()) {
            *fingerprint = if is_plain { 0 } else { MIN_UNREAD_FINGERPRINT };
        }
        self.wide_keys.fill(0);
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
            let packed_games = &packed_games[..count];
            if self.uses_wide_keys {
                let miss_table = needs.review.then(MissTable::get);
                let plies = needs.leading_plies();
                fill_tic_tac_toe_keys(packed_games, &self.fingerprints, miss_table, plies, &mut self.wide_keys);
            }
            if let Some(plies) = needs.plies_counted_apart() {
                fill_tic_tac_toe_keys(packed_games, &self.fingerprints, None, plies, &mut self.opening_keys);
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
            PlayKernel::NoGravity(kernel) => kernel.play_all(simd, game_moves, request, &mut endings),
        }

        if needs.each_ply {
            for ((kept, game_moves), ending) in self.kept_games[games].iter_mut().zip(game_moves).zip(endings) {
                let moves = std::array::from_fn(|ply| game_moves.moves[ply] as u8);
                *kept = KeptGame { ending, plies: game_moves.count, moves };
            }
            return;
        }

        let cell_count = self.rules.cell_count();
        let length_and_win = |game_moves: &GameMoves, ending: Ending, shows_plies: bool| {
            let plies = game_moves.count;
            // If the plies do not show, they matter only for who moved last, and for whether the board is full.
            let length = if shows_plies { plies } else { plies % 2 + 2 * usize::from(plies == cell_count) };
            (2 * length) as u16 + u16::from(ending.is_won)
        };
        let played = || game_moves.iter().zip(&endings);
        // The remainder keeps a long game out of the range of faults. Such games are told apart by their wide keys.
        for (fingerprint, (game_moves, ending)) in self.fingerprints[games.clone()].iter_mut().zip(played()) {
            *fingerprint = ending.map_or(MIN_UNREAD_FINGERPRINT, |ending| {
                length_and_win(game_moves, ending, needs.plies) % MIN_FAULTY_FINGERPRINT
            });
        }
        if self.uses_wide_keys {
            let leading_plies = needs.leading_plies();
            for (key, (game_moves, ending)) in self.wide_keys[games.clone()].iter_mut().zip(played()) {
                let ending = ending.unwrap_or_default();
                *key = wide_key(game_moves, ending, length_and_win(game_moves, ending, needs.plies), leading_plies);
            }
        }
        if let Some(plies) = needs.plies_counted_apart() {
            for (key, (game_moves, ending)) in self.opening_keys[games].iter_mut().zip(played()) {
                let length_and_win = length_and_win(game_moves, ending.unwrap_or_default(), false);
                *key = wide_key(game_moves, Ending::default(), length_and_win, plies);
            }
        }
    }
}

/// The wide key of a legal game on a board other than tic-tac-toe's, with its first `leading_plies` moves.
#[inline(always)]
fn wide_key(game_moves: &GameMoves, ending: Ending, length_and_win: u16, leading_plies: usize) -> u128 {
    let mut high = u64::from(u32::from_le_bytes(ending.miss_counts));
    high = high << LINE_BITS | u64::from(ending.line);
    high = high << (CELL_OR_PLY_BITS + 1) | u64::from(length_and_win);
    high = high << 1 | u64::from(game_moves.are_cells);
    // One is added to each move, so that a move on cell 0 differs from no move.
    let first_moves = game_moves.moves().iter().take(leading_plies);
    let low = first_moves.fold(0, |key, &number| key << CELL_OR_PLY_BITS | (u64::from(number) + 1));
    join_halves(high, low)
}

/// Makes wide keys for tic-tac-toe, by adding the misses and the first `leading_plies` moves to each fingerprint.
fn fill_tic_tac_toe_keys(
    packed_games: &[PackedGame],
    fingerprints: &[u16],
    miss_table: Option<&MissTable>,
    leading_plies: usize,
    keys: &mut [u128],
) {
    // The dispatch only lets the compiler use the processor's wider instructions.
    dispatch!(simd::level(), _simd => {
        for ((key, &fingerprint), packed_game) in keys.iter_mut().zip(fingerprints).zip(packed_games) {
            let plies = fast::plies_of(fingerprint);
            let misses = miss_table.map_or(0, |table| table.misses_in(packed_game, plies));
            // What the packed game has after the last legal move is no part of the opening. A ninth move has no choice.
            let first_eight = u64::from_le_bytes(*packed_game.first_chunk().expect("a packed game is longer"));
            let first_moves = first_eight & simd::low_bits(u8::BITS as usize * plies.min(leading_plies));
            *key = join_halves(misses << FINGERPRINT_BITS | u64::from(fingerprint), first_moves);
        }
    });
}

#[inline(always)]
fn join_halves(high: u64, low: u64) -> u128 {
    u128::from(high) << u64::BITS | u128::from(low)
}
