//! Gomocup's `.psq`, as Piskvork writes it: the size, a line `x,y,milliseconds` for each move, perhaps the names
//! of Black and White, and a code such as `-1`. A result after that counts seats and not colours, so it is left.

use super::game::{Flaw, Game, Setting, Spelling, number, size};
use crate::input::{line_end, next_line};

const NO_END: &str = "a .psq game lacks its closing line of -1, so it may have been cut short";

fn size_in(header: &[u8]) -> Option<(usize, usize)> {
    let sides = header.strip_prefix(b"Piskvorky ")?.split(|byte| b",\r\n".contains(byte)).next()?;
    size(sides).filter(|_| sides.contains(&b'x'))
}

pub fn is_header(line: &[u8]) -> bool {
    size_in(line).is_some()
}

pub fn read(text: &[u8]) -> (Game, usize) {
    let setting = size_in(text).map(|(width, height)| Setting::gomoku(width, height, Spelling::Pairs));
    let (mut game, mut names, mut has_ended) = (Game { setting, ..Game::default() }, Vec::new(), false);
    let mut at = next_line(text, line_end(text, 0));
    while at < text.len() && !is_header(&text[at..]) {
        let end = line_end(text, at);
        let line = text[at..end].trim_ascii();
        let mut fields = line.split(|&byte| byte == b',');
        let is_numbers = line.iter().all(|byte| byte.is_ascii_digit() || b"-, ".contains(byte));
        match (fields.next(), fields.next()) {
            _ if has_ended || line.is_empty() => {}
            (_, None) if is_numbers => has_ended = line == b"-1" || end < text.len(),
            (Some(x), Some(y)) if is_numbers && names.is_empty() && number(x).and(number(y)).is_some() => {
                game.add_move(&[b"(", y, b",", x, b")"]);
            }
            _ if is_numbers || names.len() == 2 => game.spoil(Flaw::Damaged),
            _ => names.push(line.to_vec()),
        }
        at = next_line(text, end);
    }
    match text[..at].last() {
        _ if has_ended => {}
        Some(b'\n' | b'\r') => game.notice = Some(NO_END),
        _ => game.flaw = Some(Flaw::CutShort),
    }
    // One name may be either player's.
    game.players = names.try_into().unwrap_or_default();
    (game, at)
}
