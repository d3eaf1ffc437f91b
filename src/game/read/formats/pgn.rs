//! Gomoku in the style of chess's PGN, as PlayOK writes it: tags such as `[Black "ann"]`, numbered moves, and a result.
//!
//! After an opening of three or five stones a player may choose a colour. That stands among the moves as `white`
//! or `black`, perhaps with `--` for a turn that is skipped. The tags name the seats, so the names change places
//! if the second seat ends up with the black stones.

use super::game::{Flaw, Game, Setting, Spelling, size};
use crate::input::line_end;

const USUAL_SIDE: usize = 15;

/// The name and the value of the tag at the start of `text`, and its length.
fn tag(text: &[u8]) -> Option<(&[u8], Vec<u8>, usize)> {
    let inside = text.strip_prefix(b"[")?;
    let (name, rest) =
        inside.split_at(inside.iter().take_while(|&&byte| byte.is_ascii_alphanumeric() || byte == b'_').count());
    let (mut value, mut bytes) = (Vec::new(), rest.strip_prefix(b" ")?.trim_ascii_start().strip_prefix(b"\"")?.iter());
    // Not every writer escapes a quote in a name.
    while !bytes.as_slice().strip_prefix(b"\"").is_some_and(|after| after.trim_ascii_start().starts_with(b"]")) {
        let byte = *bytes.next().filter(|&&byte| byte != b'\n')?;
        value.push(if byte == b'\\' { *bytes.next()? } else { byte });
    }
    let after = bytes.as_slice()[1..].trim_ascii_start();
    name.first()?.is_ascii_uppercase().then(|| (name, value, text.len() - after.len() + 1))
}

pub fn starts(head: &[u8]) -> bool {
    tag(head).is_some_and(|(name, ..)| name.len() > 1)
}

fn result(token: &[u8]) -> Option<Option<i8>> {
    match token {
        b"1-0" => Some(Some(1)),
        b"0-1" => Some(Some(-1)),
        b"1/2-1/2" | b"0.5-0.5" | b"1/2" => Some(Some(0)),
        b"*" | b"0-0" => Some(None),
        _ => None,
    }
}

pub fn read(text: &[u8]) -> (Game, usize) {
    let (mut game, mut at, mut names, mut sides) = (Game::default(), 0, Vec::new(), Some((USUAL_SIDE, USUAL_SIDE)));
    // A tag that comes again belongs to the next game.
    while let Some((name, value, length)) =
        tag(&text[at..]).filter(|(name, ..)| !names.contains(name) && names.len() < 1000)
    {
        match name {
            b"Black" => game.players[0] = value,
            b"White" => game.players[1] = value,
            b"Result" => game.recorded = result(&value).flatten(),
            b"GameType" => sides = value.split(|&byte| byte == b',').nth(1).and_then(size).or(sides),
            b"Size" | b"BoardSize" => sides = size(&value),
            b"FEN" => game.spoil(Flaw::SetupStones),
            _ => {}
        }
        names.push(name);
        at = text.len() - text[at + length..].trim_ascii_start().len();
    }
    game.setting = sides.map(|(width, height)| Setting::gomoku(width, height, Spelling::Squares));
    let length = read_moves(&text[at..], &mut game);
    (game, at + length)
}

fn read_moves(text: &[u8], game: &mut Game) -> usize {
    let (mut at, mut variations, mut has_ended) = (0, 0_usize, false);
    // The tokens that were no stones, before the last stone and since.
    let (mut skipped, mut markers) = (0, 0);
    while !has_ended && let Some(&byte) = text.get(at) {
        let rest = &text[at..];
        let word = rest.iter().take_while(|byte| !byte.is_ascii_whitespace() && !b"{}();[".contains(byte)).count();
        at += match byte {
            b'[' if tag(rest).is_some() => break,
            b'{' => memchr::memchr(b'}', rest).map_or(rest.len(), |end| end + 1),
            b';' | b'%' => line_end(rest, 0),
            _ => word.max(1),
        };
        let token = &rest[..word];
        let number =
            token.iter().rposition(|&byte| byte == b'.').filter(|_| byte.is_ascii_digit()).map_or(0, |dot| dot + 1);
        let square = token[number..].split(|byte| b"!?".contains(byte)).next().unwrap_or_default();
        match (byte, result(token), square.to_ascii_lowercase().as_slice()) {
            (b'(', ..) => variations += 1,
            (b')', ..) if variations > 0 => variations -= 1,
            (b')' | b'}' | b'[', ..) => game.spoil(Flaw::Damaged),
            _ if variations > 0 || b"$%".contains(&byte) => {}
            (_, Some(result), _) => (game.recorded, has_ended) = (game.recorded.or(result), true),
            (.., b"") => {}
            (.., b"white" | b"black" | b"swap") => markers += 1,
            (.., b"--") if markers > 0 => markers += 1,
            (.., b"--" | b"pass") => game.spoil(Flaw::Pass),
            _ => {
                skipped += std::mem::take(&mut markers);
                game.add_move(&[square]);
            }
        }
    }
    if !has_ended && ((game.recorded.is_some() && at == text.len()) || variations > 0) {
        game.flaw = Some(Flaw::CutShort);
    }
    if skipped % 2 == 1 {
        game.swap_players();
    }
    at
}
