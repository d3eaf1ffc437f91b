//! Reads a game by comparing it with a template, whatever punctuation its log uses.
//!
//! On 3x3 every number is one character, so a game's length tells its number of moves and with that
//! every byte but the digits. The templates are learnt from an example, and each is tried on the
//! general parser before it is trusted.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32};

use super::{NO_MOVE, OFF_BOARD, Slot, slot_byte};
use crate::game::moves::MoveList;
use crate::game::notation::Notation;
use crate::game::read::moves::Reader;
use crate::simd::load;

const LONGEST: usize = 96;
/// One more than a game can have: enough to see a move after the end.
const MOVES_READ: usize = 10;

/// The punctuation of a move list: `[[`, `,`, `],[` and `]]` for `[[0,0],[2,0]]`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Punctuation {
    opening: String,
    /// Between a move's two characters, if it has two.
    inner: Option<String>,
    between: String,
    closing: String,
    /// The lowest value of a move's first character: `0`, or `a` or `A` for a letter.
    lowest: u8,
}

impl Punctuation {
    /// Moves as text, each given by its characters' offsets from their lowest.
    fn spell(&self, moves: impl Iterator<Item = (u8, u8)>) -> String {
        let spelt = moves.map(|(first, second)| {
            let second = self.inner.as_ref().map_or(String::new(), |inner| format!("{inner}{second}"));
            format!("{}{second}", char::from(self.lowest + first))
        });
        format!("{}{}{}", self.opening, spelt.collect::<Vec<_>>().join(&self.between), self.closing)
    }
}

/// A text fits if each byte is from `lowest` to `lowest + range`. Past its end, any byte does.
#[derive(Clone)]
#[repr(align(32))]
struct Template {
    lowest: [u8; LONGEST],
    range: [u8; LONGEST],
    padding: Slot,
}

/// Moves one character of each move to that move's byte of a 16-byte half, and gives it its value.
struct Gather {
    sources: [u8; LONGEST],
    keep: [u8; LONGEST],
    values: [u8; 16],
}

pub struct Spelling {
    /// By the text's length.
    templates: Vec<Option<Template>>,
    first: Gather,
    second: Option<Gather>,
    vectors: usize,
}

impl Spelling {
    /// The punctuation of a game of at least two moves, if each of its numbers is one character.
    pub fn punctuation_of(text: &str, reader: &Reader, list: &mut MoveList) -> Option<Punctuation> {
        reader.read(text, list);
        let pieces: Vec<&str> = text.split(|character: char| character.is_ascii_alphanumeric()).collect();
        let per_move = if matches!(reader.notation, Notation::Pairs | Notation::Algebraic) { 2 } else { 1 };
        let is_plain =
            list.movers().is_empty() && list.moves.len() >= 2 && pieces.len() == list.moves.len() * per_move + 1;
        is_plain.then(|| Punctuation {
            opening: pieces[0].to_owned(),
            inner: (per_move == 2).then(|| pieces[1].to_owned()),
            between: pieces[per_move].to_owned(),
            closing: pieces[pieces.len() - 1].to_owned(),
            lowest: match text.as_bytes()[pieces[0].len()] {
                b'a'..=b'z' => b'a',
                b'A'..=b'Z' => b'A',
                _ => b'0',
            },
        })
    }

    pub fn new(punctuation: &Punctuation, reader: &Reader) -> Option<Self> {
        let mut list = MoveList::default();
        let mut read = |text: &str| {
            reader.read(text, &mut list);
            list.moves.iter().map(|&attempt| slot_byte(attempt)).collect::<Option<Vec<u8>>>()
        };
        // The value of each character, from what the general parser makes of each possible move.
        let mut cells = [[0; 10]; 10];
        for (first, second) in (0..10).flat_map(|first| (0..10).map(move |second| (first, second))) {
            cells[usize::from(first)][usize::from(second)] =
                *read(&punctuation.spell([(first, second); 2].into_iter()))?.first()?;
        }
        let (row, column) =
            (0..100).map(|index| (index / 10, index % 10)).find(|&(row, column)| cells[row][column] == 0)?;
        let values =
            |cell: &dyn Fn(usize) -> u8| std::array::from_fn(|digit| if digit < 10 { cell(digit) } else { OFF_BOARD });
        let (first_values, second_values): ([u8; 16], [u8; 16]) =
            (values(&|digit| cells[digit][column]), values(&|digit| cells[row][digit]));
        let cell_of = |(first, second): (u8, u8)| {
            (first_values[usize::from(first)] + second_values[usize::from(second)]).min(OFF_BOARD)
        };

        let spell_all =
            |count: usize, digit: u8| punctuation.spell(std::iter::repeat_n((digit, digit), count)).into_bytes();
        let vectors = spell_all(MOVES_READ, 0).len().div_ceil(32).min(LONGEST / 32);
        let mut templates = vec![None; LONGEST + 1];
        for count in 0..=16 {
            let (lowest, highest) = (spell_all(count, 0), spell_all(count, 9));
            let sample_records = || (0..count as u8).map(|ply| (ply * 7 % 10, ply * 3 % 4));
            let parser_agrees =
                read(&punctuation.spell(sample_records())) == Some(sample_records().map(cell_of).collect());
            // `[[]]` is no way to write an empty list, and an empty line is no record.
            if count > 0 && lowest.len() <= vectors * 32 && parser_agrees {
                templates[lowest.len()] = Some(Template {
                    lowest: std::array::from_fn(|at| lowest.get(at).copied().unwrap_or(0)),
                    range: std::array::from_fn(|at| highest.get(at).map_or(255, |highest| highest - lowest[at])),
                    padding: std::array::from_fn(|ply| if ply < count.min(MOVES_READ) { 0 } else { NO_MOVE }),
                });
            }
        }
        let (lowest, highest) = (spell_all(MOVES_READ, 0), spell_all(MOVES_READ, 9));
        let places: Vec<usize> = (0..lowest.len().min(LONGEST)).filter(|&at| lowest[at] != highest[at]).collect();
        let per_move = 1 + usize::from(punctuation.inner.is_some());
        let gather =
            |character: usize, values| Gather::new(places.iter().copied().skip(character).step_by(per_move), values);
        Some(Self {
            templates,
            first: gather(0, first_values),
            second: (per_move == 2).then(|| gather(1, second_values)),
            vectors,
        })
    }

    /// The vectors that a game takes, and whether a move has two characters: the constants of `read`.
    pub fn shape(&self) -> (usize, bool) {
        (self.vectors, self.second.is_some())
    }

    /// Fills `slot` from the game at `start..end`, which must be 96 bytes or more from the end of
    /// `bytes`. False if the game is spelt some other way.
    #[inline(always)]
    pub fn read<S: Simd, const VECTORS: usize, const TWO: bool>(
        &self,
        simd: S,
        bytes: &[u8],
        start: usize,
        end: usize,
        slot: &mut Slot,
    ) -> bool {
        let Some(Some(template)) = self.templates.get(end - start) else { return false };
        let text = &bytes[start..start + 32 * VECTORS];
        let second = if TWO { self.second.as_ref().unwrap_or(&self.first) } else { &self.first };
        let zero = u8x32::splat(simd, 0);
        let (mut excess, mut firsts, mut seconds) = (zero, zero, zero);
        for vector in 0..VECTORS {
            let at = 32 * vector;
            let digits = load(simd, text, at) - load(simd, &template.lowest, at);
            excess |= digits.saturating_sub(load(simd, &template.range, at));
            firsts |= self.first.pick(simd, digits, at);
            if TWO {
                seconds |= second.pick(simd, digits, at);
            }
        }
        let mut cells = self.first.value(simd, firsts);
        if TWO {
            cells = (cells + second.value(simd, seconds)).min(OFF_BOARD);
        }
        (cells | u8x16::load_array_ref(simd, &template.padding)).store_array(slot);
        excess.simd_eq(0).all_true()
    }
}

impl Gather {
    fn new(places: impl Iterator<Item = usize>, values: [u8; 16]) -> Self {
        let (mut sources, mut keep) = ([0; LONGEST], [0; LONGEST]);
        for (ply, at) in places.enumerate() {
            let target = at / 16 * 16 + ply;
            (sources[target], keep[target]) = ((at % 16) as u8, 15);
        }
        Self { sources, keep, values }
    }

    #[inline(always)]
    fn pick<S: Simd>(&self, simd: S, digits: u8x32<S>, at: usize) -> u8x32<S> {
        digits.swizzle_dyn_within_blocks(load(simd, &self.sources, at)) & load(simd, &self.keep, at)
    }

    #[inline(always)]
    fn value<S: Simd>(&self, simd: S, picked: u8x32<S>) -> u8x16<S> {
        let (low, high) = picked.split();
        u8x16::load_array_ref(simd, &self.values).swizzle_dyn_within_blocks(low | high)
    }
}
