//! Gomocup's `.psq` files, as Piskvork writes them.
//!
//! ```text
//! Piskvorky 20x20, 11:11, 0     the header, with the board's size
//! 10,10,0                       a line for each move: its column, its row and its time in milliseconds
//! 11,10,250
//! ann.zip                       perhaps the names of Black and White
//! bob.zip
//! -1                            a closing code
//! ```
//!
//! A result may follow the closing code. It does not say which colour won, only which seat, so it is not read.

use super::recorded_game::{BoardSize, GameFlaw, RecordedGame, RecordedNotation, RecordedRules, parse_number};
use crate::input::{line_end, next_line};

const NO_CLOSING_LINE: &str = "a .psq game lacks its closing line of -1, so it may have been cut short";

/// Whether `text` starts with a game's header.
pub fn starts_game(text: &[u8]) -> bool {
    size_in_header(text).is_some()
}

fn size_in_header(text: &[u8]) -> Option<BoardSize> {
    let size = text.strip_prefix(b"Piskvorky ")?.split(|byte| b",\r\n".contains(byte)).next()?;
    if size.contains(&b'x') { BoardSize::parse(size) } else { None }
}

/// Reads the game at the start of `text`, and returns it with its length. It goes on up to the next header.
pub fn read_game(text: &[u8]) -> (RecordedGame, usize) {
    let rules = size_in_header(text).map(|size| RecordedRules::gomoku(size, RecordedNotation::Pairs));
    let mut game = RecordedGame { rules, ..RecordedGame::default() };
    let mut names = Vec::new();
    let mut is_closed = false;
    let mut at = next_line(text, line_end(text, 0));
    while at < text.len() && !starts_game(&text[at..]) {
        let end = line_end(text, at);
        let line = text[at..end].trim_ascii();
        at = next_line(text, end);
        if is_closed || line.is_empty() {
            continue;
        }
        let is_numbers = line.iter().all(|byte| byte.is_ascii_digit() || b"-, ".contains(byte));
        if is_numbers && !line.contains(&b',') {
            // Another number closes the game only if its line is whole, since it may be the start of a move.
            is_closed = line == b"-1" || end < text.len();
        } else if is_numbers && names.is_empty() {
            add_move(line, &mut game);
        } else if !is_numbers && names.len() < game.players.len() {
            names.push(line.to_vec());
        } else {
            game.note_flaw(GameFlaw::Damaged);
        }
    }
    if !is_closed {
        if matches!(text[..at].last(), Some(b'\n' | b'\r')) {
            game.notice = Some(NO_CLOSING_LINE);
        } else {
            game.flaw = Some(GameFlaw::CutShort);
        }
    }
    // A single name may be either player's, so it is dropped.
    game.players = names.try_into().unwrap_or_default();
    (game, at)
}

fn add_move(line: &[u8], game: &mut RecordedGame) {
    let mut fields = line.split(|&byte| byte == b',');
    let column = fields.next().unwrap_or_default();
    let row = fields.next().unwrap_or_default();
    if parse_number(column).is_some() && parse_number(row).is_some() {
        game.add_move(&[b"(", row, b",", column, b")"]);
    } else {
        game.note_flaw(GameFlaw::Damaged);
    }
}
