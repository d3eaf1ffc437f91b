//! The templates of one thread, which it learns from the games that they fail to read.
//!
//! A thread starts with no template, so the general parser reads its first games. After 24 of them, the longest becomes
//! the example for a template, which reads the games that are written like it and are no longer. Longer games, and
//! games that are written another way, still go to the general parser, and make further templates.

use std::ops::Range;

use fearless_simd::{Simd, dispatch};

use super::general::GeneralParser;
use super::inference::infer_template;
use super::template::{ListTemplate, TemplateScratch};
use super::tokens::{MAX_LIST_BYTES, with_margins};
use crate::game::fast::game_moves::GameMoves;
use crate::game::read::moves::MoveReader;
use crate::simd;

/// A game that fits no template is tried on them all, so there are few. Lists that are padded to one length need a
/// template for each number of moves, and this is enough for tic-tac-toe.
const MAX_TEMPLATES: usize = 10;
/// The number of unread games after which the first template is inferred.
const FIRST_WAIT: u64 = 24;
/// Inferring takes as long as parsing hundreds of games, so the wait doubles after every few attempts.
const ATTEMPTS_PER_DOUBLING: u64 = 3;
/// Keeps the wait from overflowing.
const MAX_DOUBLINGS: u64 = 40;

/// A template, and the game from which it was inferred.
struct LearntTemplate {
    template: ListTemplate,
    example: String,
}

/// The templates of one thread.
pub struct TemplateSet {
    parser: GeneralParser,
    /// The first is tried inline, and the others through a call.
    learnt: Vec<LearntTemplate>,
    scratch: Box<TemplateScratch>,
    /// How often it has tried to infer a template.
    attempts: u64,
    /// The number of unread games since the last attempt.
    unread_count: u64,
    /// The one of those games with the most moves, which will be the next example, and the number of its moves.
    longest_unread: (String, usize),
}

impl TemplateSet {
    /// An empty set, for a log that the general path reads with `reader`. With `x_must_start`, it reads no game that O
    /// starts.
    pub fn new(reader: MoveReader, x_must_start: bool) -> Self {
        Self {
            parser: GeneralParser::new(reader, x_must_start),
            learnt: Vec::new(),
            scratch: Box::default(),
            attempts: 0,
            unread_count: 0,
            longest_unread: Default::default(),
        }
    }

    /// Reads each list into the game that comes with it. A game gets no moves if its list is `None` or fits no
    /// template. A list is a whole field or line of `bytes`, with 128 bytes after it.
    #[inline(always)]
    pub fn read_all<'g, S: Simd>(
        &mut self,
        simd: S,
        bytes: &[u8],
        lists: impl Iterator<Item = (Option<Range<usize>>, &'g mut GameMoves)>,
    ) {
        let Some((LearntTemplate { template: first, .. }, others)) = self.learnt.split_first() else {
            for (_, game) in lists {
                game.count = 0;
            }
            return;
        };
        let scratch = &mut *self.scratch;
        let has_long_numbers = first.has_long_numbers();
        for (list, game) in lists {
            let Some(list) = list else {
                game.count = 0;
                continue;
            };
            let fits_first = if has_long_numbers {
                first.read::<S, true>(simd, bytes, list.clone(), scratch, game)
            } else {
                first.read::<S, false>(simd, bytes, list.clone(), scratch, game)
            };
            if !fits_first && !read_with_any(others, bytes, list, scratch, game) {
                game.count = 0;
            }
        }
    }

    /// Reads one list into `game`, and returns whether it fits any template.
    pub fn read(&mut self, bytes: &[u8], list: Range<usize>, game: &mut GameMoves) -> bool {
        read_with_any(&self.learnt, bytes, list, &mut self.scratch, game)
    }

    /// Reads a list with the general parser, and returns whether the kernels can play it. `written` is the list as the
    /// templates see it, which for a whole line has its spaces.
    pub fn read_generally(&mut self, list: &str, written: &str, game: &mut GameMoves) -> bool {
        let is_read = self.parser.read(list, game);
        if is_read {
            self.learn_from(written, game.count);
        }
        is_read
    }

    /// Takes note of a game that the general parser had to read. Every so often, this makes a template.
    fn learn_from(&mut self, list: &str, move_count: usize) {
        let (example, most_moves) = &mut self.longest_unread;
        if move_count > *most_moves && list.len() <= MAX_LIST_BYTES && list.is_ascii() {
            // Its batch may have been read before the latest template was made.
            if fits_any(&self.learnt, list, &mut self.scratch) {
                return;
            }
            list.clone_into(example);
            *most_moves = move_count;
        }
        self.unread_count += 1;
        let doublings = (self.attempts / ATTEMPTS_PER_DOUBLING).min(MAX_DOUBLINGS);
        if self.unread_count == FIRST_WAIT << doublings {
            self.unread_count = 0;
            self.attempts += 1;
            let (example, _) = std::mem::take(&mut self.longest_unread);
            if let Some(template) = infer_template(&mut self.parser, &example) {
                self.insert(LearntTemplate { template, example });
            }
        }
    }

    /// A new template replaces the first whose example it can read, since earlier ones are quicker to try. If there is
    /// none it goes at the end, where in a full set it replaces the last.
    fn insert(&mut self, new: LearntTemplate) {
        let only_new = std::slice::from_ref(&new);
        let superseded = self.learnt.iter().position(|old| fits_any(only_new, &old.example, &mut self.scratch));
        if let Some(index) = superseded {
            self.learnt[index] = new;
        } else {
            self.learnt.truncate(MAX_TEMPLATES - 1);
            self.learnt.push(new);
        }
    }
}

/// Reads a list with the first template that it fits, and returns whether there is one.
#[inline(never)]
fn read_with_any(
    templates: &[LearntTemplate],
    bytes: &[u8],
    list: Range<usize>,
    scratch: &mut TemplateScratch,
    game: &mut GameMoves,
) -> bool {
    dispatch!(simd::level(), simd => {
        for LearntTemplate { template, .. } in templates {
            let fits = if template.has_long_numbers() {
                template.read::<_, true>(simd, bytes, list.clone(), scratch, game)
            } else {
                template.read::<_, false>(simd, bytes, list.clone(), scratch, game)
            };
            if fits {
                return true;
            }
        }
        false
    })
}

fn fits_any(templates: &[LearntTemplate], list: &str, scratch: &mut TemplateScratch) -> bool {
    let (bytes, list) = with_margins(list);
    read_with_any(templates, &bytes, list, scratch, &mut GameMoves::default())
}
