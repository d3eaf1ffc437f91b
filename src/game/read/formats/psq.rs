//! Gomocup's `.psq` files, as Piskvork writes them.
//!
//! ```text
//! Piskvorky 20x20, 11:11, 0     the header, with the board's size
//! 10,10,0                       a line for each move: its column, its row and its time in milliseconds
//! 11,10,250
//! ann.zip                       perhaps the names of Black and White
//! bob.zip
//! -1                            a closing code
//! 2,Standard                    perhaps a result, and the league
//! ```
//!
//! The result is 0 for a draw. A win does not say which colour won, only which seat, so it is not read.

use std::hint::select_unpredictable;

use super::recorded_game::{
    BoardSize, GameFlaw, RecordedGame, RecordedNotation, RecordedResult, RecordedRules, parse_number,
};
use super::recorded_moves::Point;
use crate::input::{line_end, line_start, next_line};

const HEADER_START: &[u8] = b"Piskvorky ";
const NO_CLOSING_LINE: &str = "a .psq game lacks its closing line of -1, so it may have been cut short";

/// Whether `text` starts with a game's header.
pub fn starts_game(text: &[u8]) -> bool {
    size_in_header(text).is_some()
}

fn size_in_header(text: &[u8]) -> Option<BoardSize> {
    let size = text.strip_prefix(HEADER_START)?.split(|byte| b",\r\n".contains(byte)).next()?;
    if size.contains(&b'x') { BoardSize::parse(size) } else { None }
}

/// The length of the whole games at the start of `bytes`, which is where the last header starts.
pub fn whole_length(bytes: &[u8]) -> usize {
    let whole_lines = &bytes[..line_start(bytes, bytes.len())];
    let is_header = |&start: &usize| line_start(whole_lines, start) == start && starts_game(&whole_lines[start..]);
    let last_header = memchr::memmem::rfind_iter(whole_lines, HEADER_START).find(is_header).unwrap_or(0);
    if whole_lines[..last_header].trim_ascii().is_empty() { 0 } else { last_header }
}

/// Reads the game at the start of `text`, and returns its length. It goes on up to the next header.
pub fn read_game(text: &str, game: &mut RecordedGame) -> usize {
    let bytes = text.as_bytes();
    game.rules = size_in_header(bytes).map(|size| RecordedRules::gomoku(size, RecordedNotation::Pairs));
    let mut names = 0;
    let mut is_closed = false;
    let mut at = next_line(bytes, line_end(bytes, 0));
    while at < bytes.len() {
        if names == 0
            && !is_closed
            && let Some(length) = add_plain_move(&text[at..], game)
        {
            at = next_line(bytes, at + length);
            continue;
        }
        if starts_game(&bytes[at..]) {
            break;
        }
        let end = line_end(bytes, at);
        let line = text[at..end].trim_ascii();
        at = next_line(bytes, end);
        if is_closed {
            read_result_and_league(line, game);
        }
        if is_closed || line.is_empty() {
            continue;
        }
        let is_numbers = line.bytes().all(is_in_numbers);
        if is_numbers && !line.contains(',') {
            // Another number closes the game only if its line is whole, since it may be the start of a move.
            is_closed = line == "-1" || end < text.len();
        } else if is_numbers && names == 0 {
            add_move(line, game);
        } else if !is_numbers && names < game.players.len() {
            game.set_player(names, line);
            names += 1;
        } else {
            game.note_flaw(GameFlaw::Damaged);
        }
    }
    if !is_closed {
        if text[..at].ends_with(['\n', '\r']) {
            game.notice = Some(NO_CLOSING_LINE);
        } else {
            game.flaw = Some(GameFlaw::CutShort);
        }
    }
    // A single name may be either player's, so it is dropped.
    if names == 1 {
        game.set_player(0, "");
    }
    if let Some(moves) = game.moves.wanted_text() {
        moves.insert(0, '[');
        moves.push(']');
    }
    at
}

/// Reads a line after the closing code, if it is like `0,Freestyle`.
fn read_result_and_league(line: &str, game: &mut RecordedGame) {
    if let Some((result @ ("0" | "1" | "2"), league)) = line.split_once(',')
        && league.trim_ascii_start().starts_with(char::is_alphabetic)
    {
        game.result = (result == "0").then_some(RecordedResult::Draw);
        game.follow_rule(league);
    }
}

/// Whether a byte may stand in a line of numbers.
fn is_in_numbers(byte: u8) -> bool {
    matches!(byte, b'0'..=b'9' | b'-' | b',' | b' ')
}

/// Adds the move on the first line of `text`, if it is written as nearly all are: `11,10,250`. Returns the length of
/// that line.
#[inline]
fn add_plain_move(text: &str, game: &mut RecordedGame) -> Option<usize> {
    let bytes = text.as_bytes();
    let (column, row_start) = coordinate_and_comma(bytes)?;
    let (row, row_length) = coordinate_and_comma(&bytes[row_start..])?;
    let time_start = row_start + row_length;
    let end = time_start + bytes[time_start..].iter().position(|&byte| !is_in_numbers(byte))?;
    if bytes[end] != b'\n' && bytes[end] != b'\r' {
        return None;
    }
    game.moves.points.push(Point { row, column, player: None });
    if let Some(moves) = game.moves.wanted_text() {
        write_move(&text[row_start..time_start - 1], &text[..row_start - 1], moves);
    }
    Some(end)
}

/// The number of one or two digits that `bytes` start with, if a comma follows it, and the length of both.
#[inline]
fn coordinate_and_comma(bytes: &[u8]) -> Option<(u16, usize)> {
    let &[first, second, third] = bytes.first_chunk()?;
    // Either length is as likely as the other, so nothing here branches on it.
    let has_two_digits = second.is_ascii_digit();
    let comma = select_unpredictable(has_two_digits, third, second);
    let [first_digit, second_digit] = [first, second].map(|digit| u16::from(digit.wrapping_sub(b'0')));
    let number = select_unpredictable(has_two_digits, first_digit * 10 + second_digit, first_digit);
    (first.is_ascii_digit() & (comma == b',')).then_some((number, 2 + usize::from(has_two_digits)))
}

/// Adds the move on any line of numbers.
fn add_move(line: &str, game: &mut RecordedGame) {
    let mut fields = line.split(',');
    let column_text = fields.next().unwrap_or_default();
    let row_text = fields.next().unwrap_or_default();
    // A number that is too large stays off the board.
    let coordinate = |text: &str| Some(u16::try_from(parse_number(text.as_bytes())?).unwrap_or(u16::MAX));
    let Some((column, row)) = coordinate(column_text).zip(coordinate(row_text)) else {
        return game.note_flaw(GameFlaw::Damaged);
    };
    game.moves.points.push(Point { row, column, player: None });
    if let Some(moves) = game.moves.wanted_text() {
        write_move(row_text, column_text, moves);
    }
}

/// Appends a move such as `(10,11)` to the text of the `moves`.
fn write_move(row: &str, column: &str, moves: &mut String) {
    moves.extend([if moves.is_empty() { "(" } else { " (" }, row, ",", column, ")"]);
}
