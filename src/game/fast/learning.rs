//! Makes templates from the games that a log has shown, by asking the general parser what each token does.
//!
//! No notation is known here. A token is a place if changing it changes one move and nothing else. A length
//! of game is read only if the parser agrees on it with every place at its lowest, and at its highest.

use std::ops::Range;

use fearless_simd::{Simd, dispatch};

use super::template::{Coordinate, Formula, LONGEST_TAIL, MAX_MOVES, Played, Template, TemplateScratch};
use super::tokens::{LONGEST_LIST, NO_NUMBER, Token, Tokens, spell};
use crate::game::moves::{Move, MoveList, Mover};
use crate::game::notation::Notation;
use crate::game::read::moves::Reader;
use crate::simd;

const MAX_TEMPLATES: usize = 4;
/// Learning takes as long as parsing hundreds of games, so the lessons come ever more seldom.
const MISSES_PER_LESSON: u64 = 24;
const LESSONS_AT_ONE_PACE: u64 = 3;
const MARGIN: usize = 128;

/// A template, and the example that it was made from.
type Known = (Template, String);

/// The templates of one thread.
pub struct Templates {
    reader: Reader,
    known: Vec<Known>,
    room: Box<TemplateScratch>,
    /// Since the last lesson.
    misses: u64,
    lessons: u64,
    longest_missed: String,
}

impl Templates {
    pub fn new(reader: Reader) -> Self {
        Self { reader, known: Vec::new(), room: Box::default(), misses: 0, lessons: 0, longest_missed: String::new() }
    }

    /// Reads each list that is there, and leaves no moves where none fits. A list is a whole field or line, with
    /// 128 bytes after it.
    #[inline(always)]
    pub fn read_all<'p, S: Simd>(
        &mut self,
        simd: S,
        bytes: &[u8],
        lists: impl Iterator<Item = (Option<Range<usize>>, &'p mut Played)>,
    ) {
        let Some(((first, _), others)) = self.known.split_first() else {
            return lists.for_each(|(_, played)| played.count = 0);
        };
        let (room, squeezes) = (&mut *self.room, first.squeezes());
        for (list, played) in lists {
            let fits = match list {
                Some(list) if squeezes && first.read::<S, true>(simd, bytes, list.clone(), room, played) => true,
                Some(list) if !squeezes && first.read::<S, false>(simd, bytes, list.clone(), room, played) => true,
                Some(list) => read_with_any(others, bytes, list, room, played),
                None => false,
            };
            if !fits {
                played.count = 0;
            }
        }
    }

    pub fn read(&mut self, bytes: &[u8], list: Range<usize>, played: &mut Played) -> bool {
        read_with_any(&self.known, bytes, list, &mut self.room, played)
    }

    /// Notes a legal game that the general parser had to read.
    pub fn miss(&mut self, list: &str) {
        let is_longest = list.len() > self.longest_missed.len() && list.len() <= LONGEST_LIST && list.is_ascii();
        // It may have been missed before the latest lesson.
        if is_longest && any_fits(&self.known, list, &mut self.room) {
            return;
        } else if is_longest {
            list.clone_into(&mut self.longest_missed);
        }
        self.misses += 1;
        if self.misses == MISSES_PER_LESSON << (self.lessons / LESSONS_AT_ONE_PACE).min(40) {
            (self.misses, self.lessons) = (0, self.lessons + 1);
            let example = std::mem::take(&mut self.longest_missed);
            let Some(template) = Parser::new(self.reader).learn(&example) else { return };
            let new = [(template, example)];
            // It takes the place of the first that it covers, since the first is the quickest to try.
            let place = self.known.iter().position(|(_, shorter)| any_fits(&new, shorter, &mut self.room));
            let place = place.unwrap_or(self.known.len().min(MAX_TEMPLATES - 1));
            self.known.splice(place..self.known.len().min(place + 1), new);
        }
    }
}

fn with_margins(list: &str) -> (Vec<u8>, Range<usize>) {
    ([&[b'\n'; MARGIN], list.as_bytes(), &[b'\n'; MARGIN]].concat(), MARGIN..MARGIN + list.len())
}

#[cold]
#[inline(never)]
fn read_with_any(
    known: &[Known],
    bytes: &[u8],
    list: Range<usize>,
    room: &mut TemplateScratch,
    played: &mut Played,
) -> bool {
    known.iter().any(|(template, _)| {
        dispatch!(simd::level(), simd => match template.squeezes() {
            true => template.read::<_, true>(simd, bytes, list.clone(), room, played),
            false => template.read::<_, false>(simd, bytes, list.clone(), room, played),
        })
    })
}

fn any_fits(known: &[Known], list: &str, room: &mut TemplateScratch) -> bool {
    let (bytes, list) = with_margins(list);
    read_with_any(known, &bytes, list, room, &mut Played::default())
}

struct Parser {
    reader: Reader,
    list: MoveList,
}

impl Parser {
    fn new(reader: Reader) -> Self {
        Self { reader, list: MoveList::default() }
    }

    /// The moves, and whether they are cells. `None` unless they are all alike and on the board, and the
    /// players take turns. A log in which O starts gives `--expect` another meaning, so that is left out too.
    fn moves(&mut self, tokens: &[Token]) -> Option<(Vec<u16>, bool)> {
        self.reader.read(&spell(tokens), &mut self.list);
        let (moves, movers) = (&self.list.moves, self.list.movers());
        let is_cell = |attempt: &Move| matches!(attempt, Move::Cell(_));
        let are_cells = is_cell(moves.first()?);
        let take_turns = movers.first() != Some(&Mover::O)
            && movers.windows(2).all(|pair| pair[0] != pair[1] || pair[0] == Mover::Unknown);
        let number = |attempt: &Move| attempt.on_board(self.reader.rules).filter(|_| is_cell(attempt) == are_cells);
        let numbers: Option<Vec<u16>> = moves.iter().map(|attempt| Some(number(attempt)? as u16)).collect();
        numbers.filter(|_| take_turns).map(|numbers| (numbers, are_cells))
    }

    fn learn(&mut self, text: &str) -> Option<Template> {
        let Reader { rules, notation, base, .. } = self.reader;
        let squeezes = match notation {
            Notation::Algebraic => rules.height() > 9,
            Notation::Pairs => rules.width().max(rules.height()) + usize::from(base) > 10,
            _ => rules.choices() + usize::from(base) > 10,
        };
        let example = tokens_of(text, squeezes)?;
        let (moves, gives_cells) = self.moves(&example).filter(|(moves, _)| (2..=MAX_MOVES).contains(&moves.len()))?;
        let found: Vec<_> =
            (0..example.len()).filter_map(|at| Some((at, self.effect(&example, at, &moves)?))).collect();
        let per_move = found.len() / moves.len();
        let is_regular = (1..=2).contains(&per_move)
            && found.len() == per_move * moves.len()
            && (found.iter().enumerate())
                .all(|(index, &(_, (ply, weight)))| ply == index / per_move && weight == found[index % per_move].1.1);
        let places: Vec<usize> = found.iter().map(|(at, _)| *at).collect();
        let tail = &example[places.last().filter(|_| is_regular)? + 1..];

        let opening = [&example[..=places[2 * per_move - 1]], tail].concat();
        let opening = if self.moves(&opening).is_some() { &opening } else { &example };
        let coordinates = found[..per_move].iter().map(|&(at, (_, weight))| self.coordinate(opening, at, weight));
        let mut formula = Formula { coordinates: coordinates.collect(), origin: 0, gives_cells, squeezes };
        formula.origin = moves[0].wrapping_sub(predict(&formula, &example, &places[..per_move])?[0]);

        let mut agrees = |&count: &usize| {
            let places = &places[..count * per_move];
            let mut game = [&example[..=places[places.len() - 1]], tail].concat();
            let choices: [fn(u8, &Coordinate) -> u8; 3] =
                [|own, _| own, |_, coordinate| coordinate.lowest, |_, coordinate| coordinate.highest];
            choices.iter().all(|choose| {
                for (&at, coordinate) in places.iter().zip(formula.coordinates.iter().cycle()) {
                    game[at].value = choose(game[at].value, coordinate);
                }
                let predicted = predict(&formula, &game, places);
                predicted.is_some() && self.moves(&game) == predicted.map(|moves| (moves, gives_cells))
            })
        };
        let counts: Vec<usize> = (1..=moves.len()).filter(&mut agrees).collect();
        (tail.len() <= LONGEST_TAIL && counts.len() > 1)
            .then(|| Template::new(&example, &places, formula, counts.into_iter()))
    }

    /// The move that the token `at` is part of, and what a step up in it adds.
    fn effect(&mut self, example: &[Token], at: usize, moves: &[u16]) -> Option<(usize, u16)> {
        let values = self.values_like(example[at])?;
        [1, -1].into_iter().find_map(|step: i8| {
            let mut changed = example.to_vec();
            changed[at].value = example[at].value.checked_add_signed(step).filter(|value| values.contains(value))?;
            let (others, _) = self.moves(&changed).filter(|(others, _)| others.len() == moves.len())?;
            let mut differing = (0..moves.len()).filter(|&ply| others[ply] != moves[ply]);
            let ply = differing.next().filter(|_| differing.next().is_none())?;
            Some((ply, others[ply].wrapping_sub(moves[ply]).wrapping_mul(step as u16)))
        })
    }

    /// How far the token `at`, which is part of the first move, goes either way in even steps.
    fn coordinate(&mut self, game: &[Token], at: usize, weight: u16) -> Coordinate {
        let (own, values) = (game[at].value, self.values_like(game[at]).unwrap_or_default());
        let mut first_move = |value: u8| {
            let mut changed = game.to_vec();
            changed[at].value = value;
            let steps = u16::from(value).wrapping_sub(own.into());
            self.moves(&changed).map(|(moves, _)| moves[0].wrapping_sub(steps.wrapping_mul(weight)))
        };
        let expected = first_move(own);
        let lowest = (values.start..own).rev().take_while(|&value| first_move(value) == expected).last();
        let highest = (own..values.end).take_while(|&value| first_move(value) == expected).last();
        Coordinate { lowest: lowest.unwrap_or(own), highest: highest.unwrap_or(own), weight }
    }

    fn values_like(&self, token: Token) -> Option<Range<u8>> {
        let has_letters = self.reader.notation == Notation::Algebraic;
        match token.value {
            _ if token.is_number => Some(0..NO_NUMBER),
            b'0'..=b'9' => Some(b'0'..b'9' + 1),
            b'a'..=b'z' if has_letters => Some(b'a'..b'z' + 1),
            b'A'..=b'Z' if has_letters => Some(b'A'..b'Z' + 1),
            _ => None,
        }
    }
}

fn tokens_of(text: &str, squeezes: bool) -> Option<Vec<Token>> {
    if !squeezes {
        return Some(text.bytes().map(|value| Token { value, is_number: false }).collect());
    }
    let ((bytes, list), mut tokens) = (with_margins(text), Tokens::default());
    let count = dispatch!(simd::level(), simd => tokens.squeeze(simd, &bytes, list));
    let token = |at: usize| Token { value: tokens.values[at], is_number: tokens.kinds[at] != 0 };
    (0..count).map(|at| Some(token(at)).filter(|token| token.value != NO_NUMBER)).collect()
}

/// The moves that a template would read. `None` if a place is out of its range.
fn predict(formula: &Formula, tokens: &[Token], places: &[usize]) -> Option<Vec<u16>> {
    let add = |sum: u16, (&at, coordinate): (&usize, &Coordinate)| {
        let value = Some(tokens[at].value).filter(|value| (coordinate.lowest..=coordinate.highest).contains(value))?;
        Some(sum.wrapping_add(u16::from(value - coordinate.lowest).wrapping_mul(coordinate.weight)))
    };
    let one_move = |places: &[usize]| places.iter().zip(&formula.coordinates).try_fold(formula.origin, add);
    places.chunks(formula.coordinates.len()).map(one_move).collect()
}
