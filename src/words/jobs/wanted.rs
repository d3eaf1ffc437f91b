//! Which words a search lists: those that have a shape and some letters, and that a rack can spell.

use std::ops::RangeInclusive;

use crate::error::{Result, stop};
use crate::text::excerpt;
use crate::words::Bag;
use crate::words::fast::alphabet::Alphabet;
use crate::words::fast::prefilter::Sieve;
use crate::words::letters::Letter;
use crate::words::mask::Mask;
use crate::words::read::options::{Counter, WordOptions};
use crate::words::read::tile_values::rack_of;
use crate::words::spelt::Spelt;
use crate::words::tiles::{Play, TileRack};

/// What a search asks for, as it was typed.
#[derive(Clone, Debug, Default)]
pub struct Wish {
    pub shape: Option<String>,
    pub required: String,
    pub excluded: String,
    pub only: Option<String>,
    pub rack: Option<String>,
    pub tile_values: Option<Vec<(String, u32)>>,
}

impl Wish {
    /// Every letter that it names.
    pub fn letters(&self) -> String {
        let optional = [&self.shape, &self.only, &self.rack].into_iter().flatten();
        optional.chain([&self.required, &self.excluded]).map(|letters| letters.replace(['?', '*'], "")).collect()
    }
}

struct Hand {
    /// The letters on all its tiles.
    letters: Bag,
    /// The most letters that its blanks can stand for.
    blank_letters: usize,
    valued: Option<TileRack>,
}

/// A wish under the rules for letters.
pub struct Wanted {
    mask: Option<Mask>,
    required: Bag,
    /// The letters that the mask spells out.
    in_mask: Bag,
    excluded: Bag,
    only: Option<Bag>,
    hand: Option<Hand>,
    lengths: RangeInclusive<usize>,
}

/// One thread's room to test a word in.
#[derive(Default)]
pub struct WantedScratch {
    pub counter: Counter,
    spelt: Spelt,
}

impl Wanted {
    pub fn new(wish: &Wish, options: &WordOptions) -> Result<Self> {
        let (rules, bag) = (options.rules, |letters: &str| Bag::of(letters, options.rules));
        // A list of letters may be typed with commas or spaces between them.
        let listed = |letters: &str| bag(&letters.replace([',', ' '], ""));
        let mask = wish.shape.as_ref().map(|shape| Mask::new(shape, rules));
        let hand = wish.rack.as_ref().map(|rack| {
            let (tiles, blanks) = (rack.replace('?', ""), rack.matches('?').count());
            let Some(values) = &wish.tile_values else {
                if tiles.contains('[') && tiles.contains(']') {
                    stop!(Usage, "the rack {} has a tile of several letters, which needs --tiles", excerpt(rack));
                }
                return Ok(Hand { letters: bag(&tiles), blank_letters: blanks, valued: None });
            };
            let valued = rack_of(&tiles, blanks, values, rules)?;
            let letters = bag(&tiles.replace(['[', ']'], ""));
            Ok(Hand { letters, blank_letters: blanks * valued.longest_tile(), valued: Some(valued) })
        });
        let hand = hand.transpose()?;
        let by_mask = mask.as_ref().map_or(0..=usize::MAX, Mask::lengths);
        let by_hand = hand.as_ref().map_or(usize::MAX, |hand| hand.letters.len() + hand.blank_letters);
        Ok(Self {
            required: listed(&wish.required),
            in_mask: bag(&mask.as_ref().map(Mask::letters).unwrap_or_default()),
            excluded: listed(&wish.excluded),
            only: wish.only.as_deref().map(listed),
            lengths: options.min_length.max(*by_mask.start())..=options.max_length.min(*by_mask.end()).min(by_hand),
            mask,
            hand,
        })
    }

    fn is_barred(&self, letter: Letter) -> bool {
        self.excluded.count(letter) > 0 || self.only.as_ref().is_some_and(|only| only.count(letter) == 0)
    }

    /// A sieve that lets through every word that passes, and few others.
    pub fn sieve(&self, alphabet: &Alphabet) -> Sieve {
        let counts = |letter: char| {
            let letter = Letter::Single(letter);
            let held = self.hand.as_ref().map_or(usize::MAX, |hand| hand.letters.count(letter));
            (self.required.count(letter).max(self.in_mask.count(letter)), if self.is_barred(letter) { 0 } else { held })
        };
        let mut sieve =
            Sieve::new(alphabet, counts, self.hand.as_ref().map_or(0, |hand| hand.blank_letters), self.lengths.clone());
        let has_lane = |(letter, _)| matches!(letter, Letter::Single(letter) if alphabet.letters.contains(&letter));
        // The sieve would let a blank stand for a letter that is barred.
        let is_plain = |hand: &Hand| hand.valued.is_none() && self.excluded.is_empty() && self.only.is_none();
        sieve.is_exact =
            self.mask.is_none() && self.hand.as_ref().is_none_or(is_plain) && self.required.entries().all(has_lane);
        sieve
    }

    /// The word's length and how the rack lays it, if it passes.
    #[inline]
    pub fn test(
        &self,
        word: &str,
        options: &WordOptions,
        WantedScratch { counter, spelt }: &mut WantedScratch,
    ) -> Option<(usize, Play)> {
        // Most words of a dictionary are too long for a rack, which ASCII shows without counting.
        if word.len() > *self.lengths.end() && word.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            return None;
        }
        let (splitter, bag) = counter.parts(options);
        if let Some(mask) = &self.mask {
            (!mask.rules_out(word)).then_some(())?;
            spelt.fill(word, splitter);
            mask.fits(spelt).then_some(())?;
        }
        bag.fill(word, splitter);
        let has_barred = || bag.entries().any(|(letter, _)| self.is_barred(letter));
        if !self.lengths.contains(&bag.len()) || self.required.missing_from(bag) > 0 || has_barred() {
            return None;
        }
        let Some(hand) = &self.hand else { return Some((bag.len(), Play::default())) };
        let blanks = Some(bag.missing_from(&hand.letters)).filter(|&blanks| blanks <= hand.blank_letters)?;
        let play = match &hand.valued {
            Some(rack) => {
                spelt.fill(word, splitter);
                rack.best_play(spelt)?
            }
            None if bag.entries().any(|(letter, count)| letter.is_joiner() && count > hand.letters.count(letter)) => {
                return None;
            }
            None => Play { blanks, score: 0 },
        };
        Some((bag.len(), play))
    }
}
