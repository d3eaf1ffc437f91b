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

use super::recorded_game::{
    BoardSize, GameFlaw, RecordedGame, RecordedNotation, RecordedResult, RecordedRules, USUAL_GOMOKU_SIZE,
};
use crate::input::line_end;

/// Each tag is compared with all those before it, so a damaged file must not have too many.
const MAX_TAGS: usize = 1000;

/// Whether `text` starts with a tag. A name of one letter is more likely a player's mark in a list of moves.
pub fn starts_game(text: &[u8]) -> bool {
    read_tag(text).is_some_and(|tag| tag.name.len() > 1)
}

/// Reads the game at the start of `text`, and returns it with its length.
pub fn read_game(text: &[u8]) -> (RecordedGame, usize) {
    let mut game = RecordedGame::default();
    let tags_length = read_tags(text, &mut game);
    let moves_length = read_moves(&text[tags_length..], &mut game);
    (game, tags_length + moves_length)
}

/// A tag such as `[Black "ann"]`.
struct Tag<'a> {
    name: &'a [u8],
    /// Without its quotes and escapes.
    value: Vec<u8>,
    /// The length of the whole tag as it is written.
    length: usize,
}

/// Reads the tag at the start of `text`, if there is one.
fn read_tag(text: &[u8]) -> Option<Tag<'_>> {
    let inside = text.strip_prefix(b"[")?;
    let name_length = inside.iter().take_while(|&&byte| byte.is_ascii_alphanumeric() || byte == b'_').count();
    let (name, after_name) = inside.split_at(name_length);
    if !name.first()?.is_ascii_uppercase() {
        return None;
    }
    let mut bytes = after_name.strip_prefix(b" ")?.trim_ascii_start().strip_prefix(b"\"")?.iter();
    let mut value = Vec::new();
    loop {
        let byte = *bytes.next()?;
        // Not every writer escapes a quote in a name, so only a quote before the `]` ends the value.
        if byte == b'"'
            && let Some(after_tag) = bytes.as_slice().trim_ascii_start().strip_prefix(b"]")
        {
            return Some(Tag { name, value, length: text.len() - after_tag.len() });
        }
        match byte {
            b'\n' => return None,
            b'\\' => value.push(*bytes.next()?),
            _ => value.push(byte),
        }
    }
}

/// Gives `game` what the tags at the start of `text` say, and returns their length.
fn read_tags(text: &[u8], game: &mut RecordedGame) -> usize {
    let mut rest = text;
    let mut names_seen = Vec::new();
    let mut size = Some(USUAL_GOMOKU_SIZE);
    while let Some(Tag { name, value, length }) = read_tag(rest) {
        // A tag that comes again belongs to the next game.
        if names_seen.contains(&name) || names_seen.len() == MAX_TAGS {
            break;
        }
        match name {
            b"Black" => game.players[0] = value,
            b"White" => game.players[1] = value,
            b"Result" => game.result = parse_result(&value),
            // PlayOK gives the size second, as in `61,15`.
            b"GameType" => size = value.split(|&byte| byte == b',').nth(1).and_then(BoardSize::parse).or(size),
            b"Size" | b"BoardSize" => size = BoardSize::parse(&value),
            b"FEN" => game.note_flaw(GameFlaw::SetupStones),
            _ => {}
        }
        names_seen.push(name);
        rest = rest[length..].trim_ascii_start();
    }
    game.rules = size.map(|size| RecordedRules::gomoku(size, RecordedNotation::Squares));
    text.len() - rest.len()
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
enum MoveToken<'a> {
    /// A move, a move number, a choice of colour or a result.
    Word(&'a [u8]),
    OpenVariation,
    CloseVariation,
    /// A bracket that cannot stand here.
    Stray,
    /// White space, a comment, or an annotation such as `$1`.
    Ignored,
}

/// The token at the start of `text`, and its length. `None` at the end of the text, or at the next game's first tag.
fn next_token(text: &[u8]) -> Option<(MoveToken<'_>, usize)> {
    let word_length = text.iter().take_while(|byte| !byte.is_ascii_whitespace() && !b"{}();[".contains(byte)).count();
    Some(match *text.first()? {
        b'[' if read_tag(text).is_some() => return None,
        b'[' | b'}' => (MoveToken::Stray, 1),
        b'(' => (MoveToken::OpenVariation, 1),
        b')' => (MoveToken::CloseVariation, 1),
        b'{' => (MoveToken::Ignored, memchr::memchr(b'}', text).map_or(text.len(), |end| end + 1)),
        b';' | b'%' => (MoveToken::Ignored, line_end(text, 0)),
        b'$' => (MoveToken::Ignored, word_length),
        byte if byte.is_ascii_whitespace() => (MoveToken::Ignored, 1),
        _ => (MoveToken::Word(&text[..word_length]), word_length),
    })
}

/// Gives `game` the moves at the start of `text`, and returns their length.
fn read_moves(text: &[u8], game: &mut RecordedGame) -> usize {
    let mut at = 0;
    let mut open_variations = 0_usize;
    let mut has_ended = false;
    let mut empty_turns = EmptyTurns::default();
    while !has_ended && let Some((token, length)) = next_token(&text[at..]) {
        at += length;
        match token {
            MoveToken::OpenVariation => open_variations += 1,
            MoveToken::CloseVariation if open_variations > 0 => open_variations -= 1,
            MoveToken::CloseVariation | MoveToken::Stray => game.note_flaw(GameFlaw::Damaged),
            MoveToken::Ignored => {}
            MoveToken::Word(_) if open_variations > 0 => {}
            MoveToken::Word(word) if ends_game(word) => {
                game.result = game.result.or(parse_result(word));
                has_ended = true;
            }
            MoveToken::Word(word) => add_turn(bare_move(word), game, &mut empty_turns),
        }
    }
    // A game whose tags give a result should repeat it after its last move.
    let lacks_result = game.result.is_some() && at == text.len();
    if !has_ended && (lacks_result || open_variations > 0) {
        game.flaw = Some(GameFlaw::CutShort);
    }
    if empty_turns.before_last_stone % 2 == 1 {
        game.swap_players();
    }
    at
}

/// A word without a move number before it or an annotation after it: `h8` for `12.h8!?`.
fn bare_move(word: &[u8]) -> &[u8] {
    let mut bare = word;
    if word.first().is_some_and(u8::is_ascii_digit)
        && let Some(dot) = memchr::memrchr(b'.', word)
    {
        bare = &word[dot + 1..];
    }
    bare.split(|byte| b"!?".contains(byte)).next().unwrap_or_default()
}

/// Counts the turns that placed no stone. Each gives the next stone to the other seat.
#[derive(Default)]
struct EmptyTurns {
    before_last_stone: usize,
    since_last_stone: usize,
}

/// Takes what a player did in one turn: a stone, a choice of colour or a pass.
fn add_turn(turn: &[u8], game: &mut RecordedGame, empty_turns: &mut EmptyTurns) {
    match turn.to_ascii_lowercase().as_slice() {
        // The word was only a move number.
        b"" => {}
        b"white" | b"black" | b"swap" => empty_turns.since_last_stone += 1,
        b"--" if empty_turns.since_last_stone > 0 => empty_turns.since_last_stone += 1,
        b"--" | b"pass" => game.note_flaw(GameFlaw::Pass),
        _ => {
            empty_turns.before_last_stone += std::mem::take(&mut empty_turns.since_last_stone);
            game.add_move(&[turn]);
        }
    }
}
