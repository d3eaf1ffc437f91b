//! Finds the words that some letters can spell, without a look at the others.
//!
//! A word's *key* is its letters in sorted order, and the keys make a trie. A search goes down only those branches for
//! which it has a letter left, or a blank. Seven tiles reach at most 128 nodes, however long the list is.
//!
//! ```text
//! root - a - e - t        ate, eat, tea
//!      |   |   \ r - t    rate, tear
//!      |   \ t            at
//!      \ e - e - t        tee
//! ```
//!
//! Each node has a mask of the letters that lead on from it, so most missing branches cost one test of a bit. The
//! letters are really sorted with the commonest first. A blank then mostly stands for a letter near the end of a key,
//! where few branches are left.

use std::cmp::Reverse;
use std::ops::Range;

use hashbrown::HashMap;
use rayon::slice::ParallelSliceMut;

use super::bag::Bag;
use super::letters::Letter;
use super::splitter::Splitter;
use super::tiles::Play;

/// A word with a longer key is never found. That bounds the depth of a search.
pub const MAX_KEY_LETTERS: usize = 1000;

/// The number of a letter among those that the words have.
pub type LetterId = u32;

/// How often a search may use each of its letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LetterUse {
    /// As often as it has the letter, as on a rack.
    Once,
    /// As often as it likes. A key then has each different letter once.
    AnyNumber,
}

/// The words of a list, which are known by their numbers from 0.
pub struct LetterIndex {
    alphabet: LetterIds,
    /// The sorted letters of each word.
    word_letters: Lists,
    /// The numbers of the words, in the order of their keys.
    sorted_words: Vec<u32>,
    /// The root comes first. The children of a node are next to each other, in the order of their letters.
    nodes: Vec<Node>,
}

#[derive(Default)]
struct Node {
    /// The last letter of its key.
    letter: LetterId,
    /// It has the [`bit_of`] the letter of each child.
    child_mask: u64,
    children: Range<u32>,
    /// The words with exactly its key, as a part of `sorted_words`.
    words: Range<u32>,
}

/// The 63 commonest letters have a bit each. All others share this one.
const RARE_LETTERS: u64 = 1 << 63;

#[inline]
fn bit_of(letter: LetterId) -> u64 {
    1 << letter.min(RARE_LETTERS.trailing_zeros())
}

/// Gives each different letter an id.
#[derive(Default)]
struct LetterIds {
    /// Indexed by code point.
    singles: Vec<Option<LetterId>>,
    clusters: HashMap<Box<str>, LetterId>,
    /// Indexed by id.
    is_joiner: Vec<bool>,
}

impl LetterIds {
    #[inline]
    fn get(&self, letter: Letter) -> Option<LetterId> {
        match letter {
            Letter::Single(character) => *self.singles.get(character as usize)?,
            Letter::Cluster(cluster) => self.clusters.get(cluster).copied(),
        }
    }

    /// The ids for the letters of some words, with the lowest for the commonest.
    fn of<'a>(words: impl Iterator<Item = &'a str>, splitter: &mut Splitter) -> Self {
        let mut bag = Bag::default();
        for word in words {
            splitter.split(word, |letter| bag.add(letter));
        }
        let mut letters: Vec<(Letter, usize)> = bag.entries().collect();
        letters.sort_by_key(|&(_, count)| Reverse(count));
        let mut ids = Self::default();
        for (id, (letter, _)) in (0..).zip(letters) {
            ids.is_joiner.push(letter.is_joiner());
            match letter {
                Letter::Single(character) => {
                    ids.singles.resize(ids.singles.len().max(character as usize + 1), None);
                    ids.singles[character as usize] = Some(id);
                }
                Letter::Cluster(cluster) => {
                    ids.clusters.insert(cluster.into(), id);
                }
            }
        }
        ids
    }
}

/// A list of letters for each word, end to end.
#[derive(Default)]
struct Lists {
    letters: Vec<LetterId>,
    ends: Vec<usize>,
}

impl Lists {
    fn push(&mut self, letters: &[LetterId]) {
        self.letters.extend(letters);
        self.ends.push(self.letters.len());
    }

    #[inline]
    fn get(&self, word: u32) -> &[LetterId] {
        let word = word as usize;
        let start = if word == 0 { 0 } else { self.ends[word - 1] };
        &self.letters[start..self.ends[word]]
    }
}

/// The letters that one search has to spell with.
#[derive(Default)]
pub struct LetterSupply {
    /// Each different letter.
    letters: Vec<LetterId>,
    /// It has the [`bit_of`] each of those.
    mask: u64,
    /// How many of a letter are left, and what one is worth. Indexed by id.
    tiles: Vec<(usize, u32)>,
    pub blanks: usize,
    /// Whether a blank may stand for an apostrophe or another such sign.
    pub blanks_cover_joiners: bool,
}

impl LetterSupply {
    pub fn clear(&mut self, index: &LetterIndex) {
        self.tiles.resize(index.alphabet.is_joiner.len(), (0, 0));
        for letter in self.letters.drain(..) {
            self.tiles[letter as usize] = (0, 0);
        }
        self.mask = 0;
        self.blanks = 0;
        self.blanks_cover_joiners = false;
    }

    #[inline]
    pub fn add(&mut self, letter: LetterId, value: u32) {
        let (left, _) = self.tiles[letter as usize];
        if left == 0 {
            self.letters.push(letter);
            self.mask |= bit_of(letter);
        }
        self.tiles[letter as usize] = (left + 1, value);
    }
}

impl LetterIndex {
    pub fn new<'a>(
        words: impl Iterator<Item = &'a str> + Clone,
        splitter: &mut Splitter,
        letter_use: LetterUse,
    ) -> Self {
        let alphabet = LetterIds::of(words.clone(), splitter);
        let mut word_letters = Lists::default();
        let mut different_letters = Lists::default();
        let mut letters = Vec::new();
        for word in words {
            letters.clear();
            splitter.split(word, |letter| letters.extend(alphabet.get(letter)));
            letters.sort_unstable();
            word_letters.push(&letters);
            if letter_use == LetterUse::AnyNumber {
                letters.dedup();
                different_letters.push(&letters);
            }
        }
        let keys = if letter_use == LetterUse::Once { &word_letters } else { &different_letters };
        let numbers = 0..keys.ends.len() as u32;
        let mut sorted_words: Vec<u32> = numbers.filter(|&word| keys.get(word).len() <= MAX_KEY_LETTERS).collect();
        sorted_words.par_sort_unstable_by_key(|&word| keys.get(word));
        let nodes = build_trie(keys, &sorted_words);
        Self { alphabet, word_letters, sorted_words, nodes }
    }

    /// `None` if no word has the letter.
    #[inline]
    pub fn id_of(&self, letter: Letter) -> Option<LetterId> {
        self.alphabet.get(letter)
    }

    /// The letters of a word, sorted.
    #[inline]
    pub fn letters_of(&self, word: u32) -> &[LetterId] {
        self.word_letters.get(word)
    }

    /// Whether a word has each of the `sorted` letters, as often as it is there.
    #[inline]
    pub fn has_all(&self, word: u32, sorted: &[LetterId]) -> bool {
        let mut letters = self.letters_of(word).iter();
        sorted.iter().all(|wanted| letters.any(|letter| letter == wanted))
    }

    /// Calls `visit` with the words of each key that `supply` can spell, and with their play. They come in no order.
    #[inline]
    pub fn search(&self, supply: &mut LetterSupply, visit: &mut impl FnMut(&[u32], Play)) {
        self.search_below(&self.nodes[0], Play::default(), supply, visit);
    }

    fn search_below(&self, node: &Node, play: Play, supply: &mut LetterSupply, visit: &mut impl FnMut(&[u32], Play)) {
        visit(&self.sorted_words[node.words.start as usize..node.words.end as usize], play);
        let children = &self.nodes[node.children.start as usize..node.children.end as usize];
        if play.blanks < supply.blanks {
            for child in children {
                self.lay(child, play, supply, visit);
            }
            return;
        }
        let usable = node.child_mask & supply.mask;
        let mut common_letters = usable & !RARE_LETTERS;
        while common_letters != 0 {
            let earlier_letters = !common_letters & (common_letters - 1);
            self.lay(&children[(node.child_mask & earlier_letters).count_ones() as usize], play, supply, visit);
            common_letters &= common_letters - 1;
        }
        if usable & RARE_LETTERS != 0 {
            for place in 0..supply.letters.len() {
                let letter = supply.letters[place];
                if bit_of(letter) == RARE_LETTERS
                    && let Ok(child) = children.binary_search_by_key(&letter, |child| child.letter)
                {
                    self.lay(&children[child], play, supply, visit);
                }
            }
        }
    }

    /// Goes down to `child` with a tile of its letter, or else with a blank. A tile is never the worse choice.
    #[inline(always)]
    fn lay(&self, child: &Node, play: Play, supply: &mut LetterSupply, visit: &mut impl FnMut(&[u32], Play)) {
        let letter = child.letter as usize;
        let (left, value) = supply.tiles[letter];
        if left > 0 {
            supply.tiles[letter].0 = left - 1;
            self.search_below(child, Play { score: play.score + u64::from(value), ..play }, supply, visit);
            supply.tiles[letter].0 = left;
        } else if play.blanks < supply.blanks && (supply.blanks_cover_joiners || !self.alphabet.is_joiner[letter]) {
            let play = Play { blanks: play.blanks + 1, ..play };
            // Most branches that a last blank opens lead nowhere.
            if play.blanks < supply.blanks || child.child_mask & supply.mask != 0 || !child.words.is_empty() {
                self.search_below(child, play, supply, visit);
            }
        }
    }
}

/// Makes the nodes level by level, so that those near the root, which every search visits, lie together in memory.
fn build_trie(keys: &Lists, sorted_words: &[u32]) -> Vec<Node> {
    // Until a node has its turn, its `words` are all those below it too.
    let mut nodes = vec![Node { words: 0..sorted_words.len() as u32, ..Node::default() }];
    let mut level = 0..1;
    for depth in 0..=MAX_KEY_LETTERS {
        let next_letter = |word: u32| keys.get(word).get(depth).copied();
        for parent in level.clone() {
            let Range { start, end } = nodes[parent].words;
            let first_child = nodes.len() as u32;
            let mut group_start = start;
            nodes[parent].words = start..start;
            let below = &sorted_words[start as usize..end as usize];
            for group in below.chunk_by(|&left, &right| next_letter(left) == next_letter(right)) {
                let words = group_start..group_start + group.len() as u32;
                group_start = words.end;
                if let Some(letter) = next_letter(group[0]) {
                    nodes[parent].child_mask |= bit_of(letter);
                    nodes.push(Node { letter, words, ..Node::default() });
                } else {
                    nodes[parent].words = words;
                }
            }
            nodes[parent].children = first_child..nodes.len() as u32;
        }
        level = level.end..nodes.len();
    }
    nodes
}
