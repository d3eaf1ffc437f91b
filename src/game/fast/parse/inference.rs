//! Makes a template from one game, by changing its tokens and asking the general parser what it reads then.
//!
//! No notation is written out a second time here. A token is a coordinate if changing it by one changes one move and
//! nothing else, and the change in that move is its weight. Take `b2 a1` on a board of 3x3, which is the cells 4 and 6:
//!
//! ```text
//! changed   cells   so
//! c2 a1     5 6     the first token is a coordinate of the first move, with the weight 1
//! b3 a1     1 6     the second is one too, with the weight -3
//! ```
//!
//! Every move must have the same weights. Each coordinate of the first move is then stepped down and up for as long as
//! the move changes by its weight, which gives the ranges `a` to `c` and `1` to `3`. With both at their lowest the move
//! is `a1`, so the formula is `6 + 1 * letter - 3 * digit`, where each counts from its lowest.
//!
//! Last, the example is cut off after each of its moves in turn. The template accepts games of that many moves only if
//! the parser agrees with the formula three times: on the example's own coordinates, with all of them at their lowest,
//! and with all at their highest.

use std::ops::Range;

use fearless_simd::dispatch;

use super::general::GeneralParser;
use super::template::{Coordinate, ListTemplate, MAX_COORDINATES_PER_MOVE, MAX_TAIL_TOKENS, MoveFormula};
use super::tokens::{BAD_NUMBER, Token, TokenBuffer, format_tokens, with_margins};
use crate::game::fast::game_moves::GameMoves;
use crate::game::notation::Notation;
use crate::game::read::moves::MoveReader;
use crate::simd;

/// An example needs two moves to show what stands between them.
const MIN_EXAMPLE_MOVES: usize = 2;
/// A template is kept only if it reads games of at least this many different lengths.
const MIN_ALLOWED_COUNTS: usize = 2;

/// A template for the games that are written like `text`, or `None` if no formula describes how it is written.
pub fn infer_template(parser: &mut GeneralParser, text: &str) -> Option<ListTemplate> {
    let tokens = tokens_of(text, has_long_numbers(parser.reader))?;
    let mut prober = ParserProber { parser, game: GameMoves::default() };
    let game = prober.parse(&tokens)?;
    let move_count = game.moves.len();
    if move_count < MIN_EXAMPLE_MOVES {
        return None;
    }
    let example = prober.find_coordinates(tokens, &game.moves)?;
    let formula = prober.find_formula(&example, &game)?;
    let allowed_counts: Vec<usize> =
        (1..=move_count).filter(|&count| prober.agrees_with(&formula, &example, count)).collect();
    if example.tail().len() > MAX_TAIL_TOKENS || allowed_counts.len() < MIN_ALLOWED_COUNTS {
        return None;
    }
    Some(ListTemplate::new(&example.tokens, &example.positions, formula, &allowed_counts))
}

/// Whether a move on the board can have a number of more than one digit.
fn has_long_numbers(reader: MoveReader) -> bool {
    let rules = reader.rules;
    let base = usize::from(reader.base);
    let highest_number = match reader.notation {
        Notation::Algebraic => rules.height(),
        Notation::Pairs => rules.width().max(rules.height()) - 1 + base,
        Notation::Cells | Notation::Magic => rules.choice_count() - 1 + base,
    };
    highest_number > 9
}

/// The tokens that the kernel would see in `text`. `None` if one of its numbers cannot be a token.
fn tokens_of(text: &str, has_long_numbers: bool) -> Option<Vec<Token>> {
    if !has_long_numbers {
        return Some(text.bytes().map(|value| Token { value, is_number: false }).collect());
    }
    let (bytes, list) = with_margins(text);
    let mut buffer = TokenBuffer::default();
    let count = dispatch!(simd::level(), simd => buffer.tokenise(simd, &bytes, list));
    if buffer.values[..count].contains(&BAD_NUMBER) {
        return None;
    }
    Some((0..count).map(|at| Token { value: buffer.values[at], is_number: buffer.kinds[at] != 0 }).collect())
}

/// A game as the general parser read it, or as a template would.
#[derive(PartialEq, Eq)]
struct ParsedGame {
    moves: Vec<u16>,
    are_cells: bool,
}

/// What changing one token does to a game.
#[derive(Clone, Copy, PartialEq, Eq)]
struct TokenEffect {
    /// The one move that changes.
    ply: usize,
    /// What a step up in the token adds to that move.
    weight: u16,
}

/// A game whose coordinates have been found.
struct ExampleGame {
    tokens: Vec<Token>,
    /// The index in `tokens` of each coordinate of each move.
    positions: Vec<usize>,
    /// The weight of each coordinate of a move.
    weights: Vec<u16>,
}

impl ExampleGame {
    /// The tokens after the last coordinate.
    fn tail(&self) -> &[Token] {
        &self.tokens[self.positions[self.positions.len() - 1] + 1..]
    }

    /// The positions of the coordinates of the first `count` moves.
    fn positions_of_first(&self, count: usize) -> &[usize] {
        &self.positions[..count * self.weights.len()]
    }

    /// The tokens of the game if it had stopped after `count` moves.
    fn cut_after(&self, count: usize) -> Vec<Token> {
        let last_coordinate = self.positions[count * self.weights.len() - 1];
        [&self.tokens[..=last_coordinate], self.tail()].concat()
    }
}

/// Finds out how a log is written by giving the general parser games to read.
struct ParserProber<'a> {
    parser: &'a mut GeneralParser,
    game: GameMoves,
}

impl ParserProber<'_> {
    /// Reads a game, if it is one that the kernels can play.
    fn parse(&mut self, tokens: &[Token]) -> Option<ParsedGame> {
        if !self.parser.read(&format_tokens(tokens), &mut self.game) {
            return None;
        }
        Some(ParsedGame { moves: self.game.moves().to_vec(), are_cells: self.game.are_cells })
    }

    /// Reads a game in which the token `at` has another value.
    fn parse_changed(&mut self, tokens: &[Token], at: usize, value: u8) -> Option<Vec<u16>> {
        let mut changed = tokens.to_vec();
        changed[at].value = value;
        Some(self.parse(&changed)?.moves)
    }

    /// Finds the coordinates of a game that has these `moves`. `None` unless every move has the same one or two
    /// weights, and the moves are written in the order of play.
    fn find_coordinates(&mut self, tokens: Vec<Token>, moves: &[u16]) -> Option<ExampleGame> {
        let mut positions = Vec::new();
        let mut effects = Vec::new();
        for at in 0..tokens.len() {
            if let Some(effect) = self.effect_of(&tokens, at, moves) {
                positions.push(at);
                effects.push(effect);
            }
        }
        let per_move = effects.len() / moves.len();
        if !(1..=MAX_COORDINATES_PER_MOVE).contains(&per_move) {
            return None;
        }
        let weights: Vec<u16> = effects[..per_move].iter().map(|effect| effect.weight).collect();
        let regular_effects =
            (0..moves.len()).flat_map(|ply| weights.iter().map(move |&weight| TokenEffect { ply, weight }));
        if !regular_effects.eq(effects) {
            return None;
        }
        Some(ExampleGame { tokens, positions, weights })
    }

    /// What the token `at` does in a game that has these `moves`. `None` if it is not a coordinate.
    fn effect_of(&mut self, tokens: &[Token], at: usize, moves: &[u16]) -> Option<TokenEffect> {
        // At the board's edge, only one of the two steps stays on it.
        self.effect_of_step(tokens, at, 1, moves).or_else(|| self.effect_of_step(tokens, at, -1, moves))
    }

    fn effect_of_step(&mut self, tokens: &[Token], at: usize, step: i8, moves: &[u16]) -> Option<TokenEffect> {
        let value = tokens[at].value.checked_add_signed(step)?;
        if !self.values_like(tokens[at]).contains(&value) {
            return None;
        }
        let changed = self.parse_changed(tokens, at, value)?;
        if changed.len() != moves.len() {
            return None;
        }
        let differing: Vec<usize> = (0..moves.len()).filter(|&ply| changed[ply] != moves[ply]).collect();
        let [ply] = differing[..] else { return None };
        Some(TokenEffect { ply, weight: changed[ply].wrapping_sub(moves[ply]).wrapping_mul(step as u16) })
    }

    /// The values that a token could have as a coordinate: any number, any digit, or any letter of its case. The range
    /// is empty for a token that cannot be one.
    fn values_like(&self, token: Token) -> Range<u8> {
        if token.is_number {
            return 0..BAD_NUMBER;
        }
        let has_letters = self.parser.reader.notation == Notation::Algebraic;
        match token.value {
            b'0'..=b'9' => b'0'..b'9' + 1,
            b'a'..=b'z' if has_letters => b'a'..b'z' + 1,
            b'A'..=b'Z' if has_letters => b'A'..b'Z' + 1,
            _ => Range::default(),
        }
    }

    /// Finds the formula from the first move of the example, which the parser reads as `game`.
    fn find_formula(&mut self, example: &ExampleGame, game: &ParsedGame) -> Option<MoveFormula> {
        // Each range takes many probes, so they are made on a short game if the parser can read that.
        let opening = example.cut_after(MIN_EXAMPLE_MOVES);
        let probed = if self.parse(&opening).is_some() { &opening } else { &example.tokens };
        let positions = example.positions_of_first(1);
        let coordinates: Vec<Coordinate> =
            positions.iter().zip(&example.weights).map(|(&at, &weight)| self.find_range(probed, at, weight)).collect();
        let above_origin = weighted_sum(&coordinates, &example.tokens, positions)?;
        Some(MoveFormula {
            coordinates,
            origin: game.moves[0].wrapping_sub(above_origin),
            gives_cells: game.are_cells,
            has_long_numbers: has_long_numbers(self.parser.reader),
        })
    }

    /// Finds how far the token `at`, a coordinate of the first move, goes down and up while each step is worth
    /// `weight`.
    fn find_range(&mut self, tokens: &[Token], at: usize, weight: u16) -> Coordinate {
        let own = tokens[at].value;
        let values = self.values_like(tokens[at]);
        // The first move with the token at `value`, less what the steps to there should have added.
        let mut move_less_steps = |value: u8| {
            let steps = u16::from(value).wrapping_sub(own.into());
            let moves = self.parse_changed(tokens, at, value)?;
            Some(moves[0].wrapping_sub(steps.wrapping_mul(weight)))
        };
        let expected = move_less_steps(own);
        let lowest = (values.start..own).rev().take_while(|&value| move_less_steps(value) == expected).last();
        let highest = (own..values.end).take_while(|&value| move_less_steps(value) == expected).last();
        Coordinate { lowest: lowest.unwrap_or(own), highest: highest.unwrap_or(own), weight }
    }

    /// Whether the parser reads games of `count` moves as the formula does.
    fn agrees_with(&mut self, formula: &MoveFormula, example: &ExampleGame, count: usize) -> bool {
        let positions = example.positions_of_first(count);
        let own = example.cut_after(count);
        let mut all_lowest = own.clone();
        let mut all_highest = own.clone();
        for (&at, coordinate) in positions.iter().zip(formula.coordinates.iter().cycle()) {
            all_lowest[at].value = coordinate.lowest;
            all_highest[at].value = coordinate.highest;
        }
        [own, all_lowest, all_highest].iter().all(|tokens| {
            let predicted = predict(formula, tokens, positions);
            predicted.is_some() && self.parse(tokens) == predicted
        })
    }
}

/// The game that a template would read from the coordinates at `positions`. `None` if one is out of its range.
fn predict(formula: &MoveFormula, tokens: &[Token], positions: &[usize]) -> Option<ParsedGame> {
    let mut moves = Vec::new();
    for of_move in positions.chunks(formula.coordinates.len()) {
        moves.push(formula.origin.wrapping_add(weighted_sum(&formula.coordinates, tokens, of_move)?));
    }
    Some(ParsedGame { moves, are_cells: formula.gives_cells })
}

/// What the coordinates of one move, at `positions`, add to the origin. `None` if one is out of its range.
fn weighted_sum(coordinates: &[Coordinate], tokens: &[Token], positions: &[usize]) -> Option<u16> {
    let mut sum = 0_u16;
    for (coordinate, &at) in coordinates.iter().zip(positions) {
        let value = tokens[at].value;
        if !(coordinate.lowest..=coordinate.highest).contains(&value) {
            return None;
        }
        sum = sum.wrapping_add(u16::from(value - coordinate.lowest).wrapping_mul(coordinate.weight));
    }
    Some(sum)
}
