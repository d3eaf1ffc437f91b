//! Reads a short list of tic-tac-toe moves straight into a packed game, whatever punctuation its log uses.
//!
//! On a board of 3x3 every number is one character. So the length of a list gives the number of its moves, and with
//! that every byte but the moves' own characters. There is a template for each length, with the lowest value of each
//! byte and a range, which is 0 for punctuation. Subtracting the lowest values from the text gives offsets, and the
//! text fits if no offset is above its range.
//!
//! A shuffle then gathers the first character of every move, and another the second. Each is looked up in a table of
//! what it adds to the cell. A character that is off the board adds so much that the sum is too.
//!
//! ```text
//! text       [[0,0],[2,1]]     13 bytes, so two moves
//! lowest     [[0,0],[0,0]]
//! range      0090900090900
//! offsets    0000000020100
//!
//! first characters     0 2     are rows, worth      0 6
//! second characters    0 1     are columns, worth   0 1
//!                              so the cells are     0 7
//! ```
//!
//! The punctuation comes from the sample. The tables come from asking the general parser about every possible move, and
//! each template is tried on that parser before it is trusted.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32};

use super::punctuation::{MoveOffsets, Punctuation};
use crate::game::fast::packed_game::{MAX_PACKED_MOVES, NO_MOVE, OFF_BOARD, PackedGame, pack_move};
use crate::game::read::moves::{MoveList, MoveReader};
use crate::simd::load;

const VECTOR_BYTES: usize = 32;
/// A shuffle moves bytes only within each block of this many.
const BLOCK_BYTES: usize = 16;
/// Three vectors hold a whole game even with spaces, as in `[[0, 0], [2, 1]]`.
const MAX_VECTORS: usize = 3;
const MAX_BYTES: usize = MAX_VECTORS * VECTOR_BYTES;
/// The most moves that get a template. Only the first `MAX_PACKED_MOVES` of them are gathered.
const MAX_TEMPLATE_MOVES: u8 = 16;
/// A move's character is one of ten: a digit, or a letter up to `j`.
const CHARACTERS: usize = 10;
const MAX_OFFSET: u8 = CHARACTERS as u8 - 1;

/// Reads the tic-tac-toe games that are written with one punctuation.
pub struct ShortListParser {
    /// By the length of the text.
    templates: Vec<Option<LengthTemplate>>,
    first: CharacterGather,
    /// `None` if a move is one character.
    second: Option<CharacterGather>,
    /// How many vectors the longest text takes.
    vectors: usize,
}

impl ShortListParser {
    /// The punctuation of a game, if this kernel could read games that are written like it. `list` is scratch.
    pub fn punctuation_of(text: &str, reader: &MoveReader, list: &mut MoveList) -> Option<Punctuation> {
        Punctuation::of(text, reader, list)
    }

    /// `None` if `reader` cannot read every move that is written with this punctuation.
    pub fn new(punctuation: &Punctuation, reader: &MoveReader) -> Option<Self> {
        let mut prober = PunctuationProber { punctuation, reader, list: MoveList::default() };
        let values = prober.find_character_values()?;
        let longest = TextBounds::new(punctuation, MAX_PACKED_MOVES);
        let vectors = longest.lowest.len().div_ceil(VECTOR_BYTES).min(MAX_VECTORS);

        let mut templates = vec![None; MAX_BYTES + 1];
        // A game without moves gets no template. Its text would be `[[]]`, which is not an empty list, or an empty
        // line, which is not a record.
        for count in 1..=MAX_TEMPLATE_MOVES {
            let bounds = TextBounds::new(punctuation, count.into());
            if bounds.lowest.len() <= vectors * VECTOR_BYTES && prober.agrees_with(&values, count) {
                templates[bounds.lowest.len()] = Some(LengthTemplate::new(&bounds, count.into()));
            }
        }

        // A character is at the same position in every game that has it, so the longest game gives them all.
        let positions = longest.character_positions();
        let per_move = punctuation.characters_per_move();
        let gather = |character: usize, values: [u8; 16]| {
            CharacterGather::new(positions.iter().copied().skip(character).step_by(per_move), values)
        };
        let first = gather(0, values.first);
        let second = (per_move == 2).then(|| gather(1, values.second));
        Some(Self { templates, first, second, vectors })
    }

    /// The constants for [`Self::read`]: how many vectors a game takes, and whether a move has two characters.
    pub fn shape(&self) -> (usize, bool) {
        (self.vectors, self.second.is_some())
    }

    /// Reads `bytes[start..end]` into `game`. If it is written some other way, this returns false and may leave
    /// anything in `game`. There must be at least 96 bytes from `start` on.
    ///
    /// The constants come from [`Self::shape`], though `VECTORS` may be greater than that says.
    #[inline(always)]
    pub fn read<S: Simd, const VECTORS: usize, const TWO_CHARACTERS: bool>(
        &self,
        simd: S,
        bytes: &[u8],
        start: usize,
        end: usize,
        game: &mut PackedGame,
    ) -> bool {
        let Some(Some(template)) = self.templates.get(end - start) else { return false };
        let text = &bytes[start..start + VECTOR_BYTES * VECTORS];
        // The fallbacks are never used. They keep a check that could panic out of the loop over games.
        let second = if TWO_CHARACTERS { self.second.as_ref().unwrap_or(&self.first) } else { &self.first };

        let zero = u8x32::splat(simd, 0);
        let mut above_range = zero;
        let mut first_characters = zero;
        let mut second_characters = zero;
        for vector in 0..VECTORS {
            let at = VECTOR_BYTES * vector;
            let offsets = load(simd, text, at) - load(simd, &template.lowest, at);
            above_range |= offsets.saturating_sub(load(simd, &template.range, at));
            first_characters |= self.first.gather(simd, offsets, at);
            if TWO_CHARACTERS {
                second_characters |= second.gather(simd, offsets, at);
            }
        }

        let mut cells = self.first.look_up(simd, first_characters);
        if TWO_CHARACTERS {
            cells = (cells + second.look_up(simd, second_characters)).min(OFF_BOARD);
        }
        (cells | u8x16::load_array_ref(simd, &template.past_end)).store_array(game);
        above_range.simd_eq(0).all_true()
    }
}

/// The text of a game of some length with every character at its lowest, and with every character at its highest.
struct TextBounds {
    lowest: Vec<u8>,
    highest: Vec<u8>,
}

impl TextBounds {
    fn new(punctuation: &Punctuation, move_count: usize) -> Self {
        Self {
            lowest: punctuation.format(&vec![[0; 2]; move_count]).into_bytes(),
            highest: punctuation.format(&vec![[MAX_OFFSET; 2]; move_count]).into_bytes(),
        }
    }

    /// Where the moves' characters are, as far as the kernel reads.
    fn character_positions(&self) -> Vec<usize> {
        (0..self.lowest.len().min(MAX_BYTES)).filter(|&at| self.lowest[at] != self.highest[at]).collect()
    }
}

/// What a text of one length must be like. It fits if each byte is from `lowest` to `lowest + range`.
#[derive(Clone)]
#[repr(align(32))]
struct LengthTemplate {
    lowest: [u8; MAX_BYTES],
    /// Past the end of the text it is 255, so that any byte fits.
    range: [u8; MAX_BYTES],
    /// 0 for each move and then `NO_MOVE`, to cover whatever was gathered from past the end of the text.
    past_end: PackedGame,
}

impl LengthTemplate {
    fn new(bounds: &TextBounds, move_count: usize) -> Self {
        let mut template = Self { lowest: [0; MAX_BYTES], range: [u8::MAX; MAX_BYTES], past_end: [NO_MOVE; 16] };
        for (at, (&lowest, &highest)) in bounds.lowest.iter().zip(&bounds.highest).enumerate() {
            template.lowest[at] = lowest;
            template.range[at] = highest - lowest;
        }
        template.past_end[..move_count.min(MAX_PACKED_MOVES)].fill(0);
        template
    }
}

/// Gathers one character of every move, the first or the second, and looks up what it adds to the cell.
///
/// A shuffle cannot move a byte out of its block of 16. So each block moves the characters that it has to the bytes
/// of their plies, and clears its other bytes. An OR of all the blocks then has every ply's character.
struct CharacterGather {
    /// For each byte, the byte of the same block that it is taken from.
    sources: [u8; MAX_BYTES],
    /// The low four bits for a byte that gets a character, which keeps it within `values`, and 0 for any other.
    masks: [u8; MAX_BYTES],
    /// What the character adds to the cell, by its offset.
    values: [u8; 16],
}

impl CharacterGather {
    /// `positions` has the character's position in the text for each ply.
    fn new(positions: impl Iterator<Item = usize>, values: [u8; 16]) -> Self {
        let mut sources = [0; MAX_BYTES];
        let mut masks = [0; MAX_BYTES];
        for (ply, at) in positions.enumerate() {
            let block_start = at - at % BLOCK_BYTES;
            sources[block_start + ply] = (at % BLOCK_BYTES) as u8;
            masks[block_start + ply] = 0xF;
        }
        Self { sources, masks, values }
    }

    /// Gathers within each block of the `offsets` that are from byte `at` of the text.
    #[inline(always)]
    fn gather<S: Simd>(&self, simd: S, offsets: u8x32<S>, at: usize) -> u8x32<S> {
        offsets.swizzle_dyn_within_blocks(load(simd, &self.sources, at)) & load(simd, &self.masks, at)
    }

    /// Joins the two blocks of `gathered`, and gives the value of each ply's character.
    #[inline(always)]
    fn look_up<S: Simd>(&self, simd: S, gathered: u8x32<S>) -> u8x16<S> {
        let (low, high) = gathered.split();
        u8x16::load_array_ref(simd, &self.values).swizzle_dyn_within_blocks(low | high)
    }
}

/// What each of a move's characters adds to its cell, by the character's offset.
struct CharacterValues {
    first: [u8; 16],
    second: [u8; 16],
}

impl CharacterValues {
    /// The byte that the kernel makes of a move.
    fn cell_of(&self, [first, second]: MoveOffsets) -> u8 {
        (self.first[usize::from(first)] + self.second[usize::from(second)]).min(OFF_BOARD)
    }
}

/// Writes games with one punctuation, and asks the general parser what they mean.
struct PunctuationProber<'a> {
    punctuation: &'a Punctuation,
    reader: &'a MoveReader,
    list: MoveList,
}

impl PunctuationProber<'_> {
    /// The byte of a packed game for each move, or `None` if one is unreadable.
    fn parse(&mut self, moves: &[MoveOffsets]) -> Option<Vec<u8>> {
        self.reader.read(&self.punctuation.format(moves), &mut self.list);
        self.list.moves.iter().map(|&attempt| pack_move(attempt)).collect()
    }

    /// Asks about every possible move. In the move to cell 0 both characters add nothing, so changing one of them
    /// gives a cell that is that character's value.
    fn find_character_values(&mut self) -> Option<CharacterValues> {
        let mut cells = [[0; CHARACTERS]; CHARACTERS];
        for first in 0..=MAX_OFFSET {
            for second in 0..=MAX_OFFSET {
                // The move is made twice, because a list of one may be read differently.
                let game = self.parse(&[[first, second]; 2])?;
                cells[usize::from(first)][usize::from(second)] = *game.first()?;
            }
        }
        let to_cell_zero = cells.as_flattened().iter().position(|&cell| cell == 0)?;
        let mut values = CharacterValues { first: [OFF_BOARD; 16], second: [OFF_BOARD; 16] };
        values.first[..CHARACTERS].copy_from_slice(&cells.map(|by_second| by_second[to_cell_zero % CHARACTERS]));
        values.second[..CHARACTERS].copy_from_slice(&cells[to_cell_zero / CHARACTERS]);
        Some(values)
    }

    /// Whether the parser reads a game of `count` moves as the kernel would.
    fn agrees_with(&mut self, values: &CharacterValues, count: u8) -> bool {
        // The factors are arbitrary. They mix moves that are on the board with moves that are off it.
        let moves: Vec<MoveOffsets> = (0..count).map(|ply| [ply * 7 % 10, ply * 3 % 4]).collect();
        let predicted = moves.iter().map(|&offsets| values.cell_of(offsets)).collect();
        self.parse(&moves) == Some(predicted)
    }
}
