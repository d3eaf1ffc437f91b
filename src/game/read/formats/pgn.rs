//! Gomoku in the style of chess's PGN, as PlayOK writes it: tags, numbered moves and a result.
//!
//! ```text
//! [Black "ann"]
//! [White "bob"]
//! [GameType "61,15"]
//!
//! 1. h8 i8 2. h9 {a comment} (2. g7) i9 1-0
//! ```
//!
//! After an opening of three or five stones a player may choose a colour. That choice stands among the moves as `white`
//! or `black`, perhaps with `--` for a turn that is skipped. The tags name the seats, so the names change places if the
//! second seat ends up with the black stones.

use std::hint::select_unpredictable;
use std::ops::Range;

use memchr::{memchr, memrchr, memrchr2};

use super::recorded_game::{
    BoardSize, GameFlaw, RecordedGame, RecordedNotation, RecordedResult, RecordedRules, USUAL_GOMOKU_SIZE, unescape,
};
use super::recorded_moves::{MovesText, Point};
use crate::input::{Ending, line_end, line_start};
use crate::text::byte_set;

/// Each tag is compared with all those before it, so a damaged file must not have too many.
const MAX_TAGS: usize = 1000;
/// What c-gomoku-cli writes in the place of the moves, so that the rating tools of chess take its files.
const CHESS_FILLERS: [&str; 2] =
    ["1. d4 Nf6 2. c4 e6 3. Nf3 d5 4. Nc3 Bb4 5. Bg5", "1. d4 Nf6 2. c4 e6 3. Nf3 d5 4. Nc3 Bb4"];
const ENDS_WORD: [bool; 256] = byte_set(b" \t\n\x0C\r{}();[");

/// Whether `text` starts with a tag. A name of one letter is more likely a player's mark in a list of moves.
pub fn starts_game(text: &[u8]) -> bool {
    read_tag(text, 0).is_some_and(|tag| tag.name.len() > 1)
}

/// The length of some whole games at the start of `bytes`.
pub fn whole_length(bytes: &[u8]) -> usize {
    last_sure_start(bytes).unwrap_or_else(|| last_start_by_reading(bytes))
}

/// The last place where a game starts whatever came before: a tag that opens a line, outside any comment, after
/// something that cannot be part of a tag.
fn last_sure_start(bytes: &[u8]) -> Option<usize> {
    let mut search_end = bytes.len();
    loop {
        let open = memrchr(b'[', &bytes[..search_end])?;
        search_end = open;
        let before = &bytes[..open];
        let follows_moves = before.ends_with(b"\n") && !matches!(before.trim_ascii_end().last()?, b']' | b'\\');
        if follows_moves && read_tag(bytes, open).is_some() {
            match memrchr2(b'{', b'}', before) {
                Some(brace) if before[brace] == b'{' => search_end = brace,
                _ => return Some(open),
            }
        }
    }
}

/// The start of the last game, found by reading all those before it. It is 0 if there are none.
fn last_start_by_reading(bytes: &[u8]) -> usize {
    // Only ASCII decides where a game ends, so other bytes can make way for some that are valid.
    let text: String = bytes.iter().map(|&byte| if byte.is_ascii() { char::from(byte) } else { '~' }).collect();
    let last_line = line_start(bytes, bytes.len());
    let mut game = RecordedGame::default();
    let mut rest = text.trim_ascii_start();
    let mut last_start = 0;
    loop {
        game.clear(MovesText::IfNeeded);
        rest = rest[read_game(rest, Ending::MoreFollows, &mut game)..].trim_ascii_start();
        let start = text.len() - rest.len();
        if rest.is_empty() {
            return last_start;
        }
        // On the last line, what looks like a result may be inside a tag whose end has not been read yet.
        if start <= last_line || read_tag(bytes, start).is_some() {
            last_start = start;
        }
    }
}

/// Reads the game at the start of `text`, and returns its length.
pub fn read_game(text: &str, ending: Ending, game: &mut RecordedGame) -> usize {
    let mut start = read_tags(text, game);
    start += CHESS_FILLERS.iter().find(|filler| text[start..].starts_with(*filler)).map_or(0, |filler| filler.len());
    start + read_moves(&text[start..], ending, game)
}

/// Where the parts of a tag such as `[Black "ann"]` are.
struct Tag {
    name: Range<usize>,
    /// Without its quotes, but with its escapes.
    value: Range<usize>,
    end: usize,
}

/// Reads the tag at `start`, if there is one.
fn read_tag(bytes: &[u8], start: usize) -> Option<Tag> {
    let offset_of = |rest: &[u8]| bytes.len() - rest.len();
    let inside = bytes[start..].strip_prefix(b"[")?;
    let name_length = inside.iter().take_while(|&&byte| byte.is_ascii_alphanumeric() || byte == b'_').count();
    let (name, after_name) = inside.split_at(name_length);
    if !name.first()?.is_ascii_uppercase() {
        return None;
    }
    let value_start = offset_of(after_name.strip_prefix(b" ")?.trim_ascii_start().strip_prefix(b"\"")?);
    let mut at = value_start;
    loop {
        match *bytes.get(at)? {
            // Not every writer escapes a quote in a name, so only a quote before the `]` ends the value.
            b'"' => {
                if let Some(after_tag) = bytes[at + 1..].trim_ascii_start().strip_prefix(b"]") {
                    let name = offset_of(inside)..offset_of(after_name);
                    return Some(Tag { name, value: value_start..at, end: offset_of(after_tag) });
                }
            }
            b'\n' => return None,
            b'\\' => at += 1,
            _ => {}
        }
        at += 1;
    }
}

/// Gives `game` what the tags at the start of `text` say, and returns their length.
fn read_tags(text: &str, game: &mut RecordedGame) -> usize {
    let bytes = text.as_bytes();
    let mut at = 0;
    let after_white_space = |offset: usize| bytes.len() - bytes[offset..].trim_ascii_start().len();
    let mut size = Some(USUAL_GOMOKU_SIZE);
    let mut rule = "";
    let mut termination = None;
    let mut last_tag: &[u8] = &[];
    game.tag_names.clear();
    while let Some(tag) = read_tag(bytes, at) {
        let name = &bytes[tag.name.clone()];
        // c-gomoku-cli writes its round twice. Any other tag that comes again belongs to the next game.
        if bytes[at..tag.end] == *last_tag {
            at = after_white_space(tag.end);
            continue;
        }
        last_tag = &bytes[at..tag.end];
        let is_repeat = |seen: &Range<usize>| bytes[seen.start] == name[0] && bytes[seen.clone()] == *name;
        if game.tag_names.iter().any(is_repeat) || game.tag_names.len() == MAX_TAGS {
            break;
        }
        let value = || unescape(&text[tag.value.clone()], |_| true);
        match name {
            b"Black" => game.set_player(0, &value()),
            b"White" => game.set_player(1, &value()),
            b"Result" => game.result = parse_result(value().as_bytes()),
            // PlayOK gives the size second, as in `61,15`.
            b"GameType" => size = value().split(',').nth(1).and_then(|side| BoardSize::parse(side.as_bytes())).or(size),
            b"Size" | b"BoardSize" => size = BoardSize::parse(value().as_bytes()),
            b"Termination" => termination = result_in_words(&text[tag.value.clone()]),
            b"Rule" | b"Rules" | b"Variant" => rule = &text[tag.value.clone()],
            b"FEN" => game.note_flaw(GameFlaw::SetupStones),
            _ => {}
        }
        game.tag_names.push(tag.name);
        at = after_white_space(tag.end);
    }
    game.rules = size.map(|size| RecordedRules::gomoku(size, RecordedNotation::Squares));
    if !rule.is_empty() {
        game.follow_rule(rule);
    }
    game.result = termination.or(game.result);
    at
}

/// The result in a text such as `Black win by five connection`. It is surer than `1-0`, which is a win for Black to
/// some writers and a win for White to others.
fn result_in_words(termination: &str) -> Option<RecordedResult> {
    let (colour, rest) = termination.split_once(' ')?;
    let is_black = colour.eq_ignore_ascii_case("black");
    if !is_black && !colour.eq_ignore_ascii_case("white") {
        return None;
    }
    let has_won = ["win", "won"].iter().any(|verb| rest.starts_with(verb));
    let has_lost = ["resign", "forfeit", "lose", "lost", "play on forbidden"].iter().any(|verb| rest.starts_with(verb));
    (has_won || has_lost).then_some(if is_black == has_won {
        RecordedResult::FirstWins
    } else {
        RecordedResult::SecondWins
    })
}

fn parse_result(word: &[u8]) -> Option<RecordedResult> {
    match word {
        b"1-0" => Some(RecordedResult::FirstWins),
        b"0-1" => Some(RecordedResult::SecondWins),
        b"1/2-1/2" | b"0.5-0.5" | b"1/2" => Some(RecordedResult::Draw),
        _ => None,
    }
}

/// Whether a word ends the moves: it is a result, or says that there is none.
fn ends_game(word: &[u8]) -> bool {
    parse_result(word).is_some() || matches!(word, b"*" | b"0-0")
}

/// A piece of the text after the tags.
enum MoveToken {
    /// A move, a move number, a choice of colour or a result.
    Word,
    OpenVariation,
    CloseVariation,
    /// A bracket that cannot stand here.
    Stray,
    /// White space, a comment, or an annotation such as `$1`.
    Ignored,
}

/// The token at the start of `text`, and its length. `None` at the end of the text, or at the next game's first tag.
#[inline]
fn next_token(text: &[u8]) -> Option<(MoveToken, usize)> {
    let word_length = || text.iter().position(|&byte| ENDS_WORD[usize::from(byte)]).unwrap_or(text.len());
    Some(match *text.first()? {
        b'[' if read_tag(text, 0).is_some() => return None,
        b'[' | b'}' => (MoveToken::Stray, 1),
        b'(' => (MoveToken::OpenVariation, 1),
        b')' => (MoveToken::CloseVariation, 1),
        b'{' => (MoveToken::Ignored, memchr(b'}', text).map_or(text.len(), |end| end + 1)),
        b';' | b'%' => (MoveToken::Ignored, line_end(text, 0)),
        b'$' => (MoveToken::Ignored, word_length()),
        byte if byte.is_ascii_whitespace() => (MoveToken::Ignored, 1),
        _ => (MoveToken::Word, word_length()),
    })
}

/// Gives `game` the moves at the start of `text`, and returns their length.
fn read_moves(text: &str, ending: Ending, game: &mut RecordedGame) -> usize {
    let bytes = text.as_bytes();
    let mut at = 0;
    let mut open_variations = 0_usize;
    let mut has_ended = false;
    let mut empty_turns = EmptyTurns::default();
    while !has_ended {
        // Most of a game is move numbers and squares with one space after each, which are taken in one step.
        if let Some(length) = move_number_length(&bytes[at..]) {
            at += length;
        }
        if open_variations == 0
            && let Some((point, length)) = leading_square(&bytes[at..])
            && matches!(bytes.get(at + length), Some(b' ' | b'\r' | b'\n'))
        {
            add_stone(&text[at..at + length], Some(point), game, &mut empty_turns);
            at += length + 1;
            continue;
        }
        let Some((token, length)) = next_token(&bytes[at..]) else { break };
        let word = &text[at..at + length];
        at += length;
        match token {
            MoveToken::OpenVariation => open_variations += 1,
            MoveToken::CloseVariation if open_variations > 0 => open_variations -= 1,
            MoveToken::CloseVariation | MoveToken::Stray => game.note_flaw(GameFlaw::Damaged),
            MoveToken::Ignored => {}
            MoveToken::Word if open_variations > 0 => {}
            MoveToken::Word if ends_game(word.as_bytes()) => {
                game.result = game.result.or(parse_result(word.as_bytes()));
                has_ended = true;
            }
            MoveToken::Word => {
                add_turn(bare_move(word), game, &mut empty_turns);
                has_ended = word.ends_with('*');
            }
        }
    }
    // A game whose tags give a result should repeat it after its last move.
    let lacks_result = game.result.is_some() && at == text.len() && ending == Ending::EndOfInput;
    if !has_ended && (lacks_result || open_variations > 0) {
        game.flaw = Some(GameFlaw::CutShort);
    }
    if empty_turns.before_last_stone % 2 == 1 {
        game.swap_players();
    }
    at
}

/// The length of a move number such as `12.` and the space after it, if `bytes` start with those.
#[inline]
fn move_number_length(bytes: &[u8]) -> Option<usize> {
    let digits = bytes.iter().position(|byte| !byte.is_ascii_digit())?;
    (digits > 0 && bytes[digits..].starts_with(b". ")).then_some(digits + ". ".len())
}

/// The square that `bytes` start with, such as `h8` or `H10`, and its length.
#[inline]
fn leading_square(bytes: &[u8]) -> Option<(Point, usize)> {
    let &[letter, first] = bytes.first_chunk()?;
    let second = bytes.get(2).copied().unwrap_or_default();
    if !(letter.is_ascii_alphabetic() & first.is_ascii_digit()) {
        return None;
    }
    // Either length is as likely as the other, so nothing here branches on it.
    let has_two_digits = second.is_ascii_digit();
    let [first, second] = [first, second].map(|digit| u16::from(digit.wrapping_sub(b'0')));
    let row = select_unpredictable(has_two_digits, first * 10 + second, first);
    let column = u16::from(letter.to_ascii_lowercase() - b'a') + 1;
    Some((Point { row, column, player: None }, 2 + usize::from(has_two_digits)))
}

/// A word without a move number before it or a sign after it: `h8` for `12.h8!?`.
fn bare_move(word: &str) -> &str {
    let mut bare = word;
    if word.starts_with(|first: char| first.is_ascii_digit())
        && let Some(dot) = word.bytes().rposition(|byte| byte == b'.')
    {
        bare = &word[dot + 1..];
    }
    &bare[..bare.bytes().position(|byte| b"!?#+*".contains(&byte)).unwrap_or(bare.len())]
}

/// Counts the turns that placed no stone. Each gives the next stone to the other seat.
#[derive(Default)]
struct EmptyTurns {
    before_last_stone: usize,
    since_last_stone: usize,
}

/// Takes what a player did in one turn: a stone, a choice of colour or a pass.
fn add_turn(turn: &str, game: &mut RecordedGame, empty_turns: &mut EmptyTurns) {
    // The word was only a move number.
    if turn.is_empty() {
        return;
    }
    let is = |word: &str| turn.eq_ignore_ascii_case(word);
    if is("white") || is("black") || is("swap") || (is("--") && empty_turns.since_last_stone > 0) {
        empty_turns.since_last_stone += 1;
    } else if is("--") || is("pass") {
        game.note_flaw(GameFlaw::Pass);
    } else {
        let square = leading_square(turn.as_bytes()).filter(|&(_, length)| length == turn.len());
        add_stone(turn, square.map(|(point, _)| point), game, empty_turns);
    }
}

/// Adds the move that is written as `word`. Its `point` is `None` if it is not a plain square.
#[inline(always)]
fn add_stone(word: &str, point: Option<Point>, game: &mut RecordedGame, empty_turns: &mut EmptyTurns) {
    empty_turns.before_last_stone += std::mem::take(&mut empty_turns.since_last_stone);
    match point {
        Some(point) => game.moves.points.push(point),
        None => game.moves.leave_to_parser(),
    }
    if let Some(moves) = game.moves.wanted_text() {
        moves.extend([if moves.is_empty() { "" } else { " " }, word]);
    }
}
