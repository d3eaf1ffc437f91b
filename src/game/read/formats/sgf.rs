//! The Smart Game Format, FF\[4\].
//!
//! A game is a tree in parentheses. Each node starts with `;` and has properties, which are a name and one or more
//! values in brackets. Parentheses inside the game are variations:
//!
//! ```text
//! (;GM[4]SZ[15]PB[ann]PW[bob] ;B[hh] ;W[ih] (;B[hi] ;W[hg]) (;B[gg]))
//! ```
//!
//! Only the main line is read. It takes the first branch at every fork, so it is all that comes before the first `)`.

use super::recorded_game::{
    BoardSize, GameFlaw, RecordedGame, RecordedNotation, RecordedResult, RecordedRules, USUAL_GOMOKU_SIZE,
};

/// The value of the property `GM` for gomoku.
const GOMOKU: &[u8] = b"4";
/// On a board with no side longer than this, the point `tt` is a pass.
const MAX_SIDE_WITH_TT_PASS: usize = 19;

/// Whether `text` starts with a parenthesis, a node and a property.
pub fn starts_game(text: &[u8]) -> bool {
    let Some(tree) = text.strip_prefix(b"(") else { return false };
    let Some(node) = tree.trim_ascii_start().strip_prefix(b";") else { return false };
    let property = node.trim_ascii_start();
    let name_length = property.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
    name_length > 0 && property[name_length..].trim_ascii_start().starts_with(b"[")
}

/// Reads the game at the start of `text`, and returns it with its length. Any other text before the next game counts as
/// a damaged game.
pub fn read_game(text: &[u8]) -> (RecordedGame, usize) {
    if !text.starts_with(b"(") {
        let length = memchr::memchr(b'(', text).unwrap_or(text.len());
        return (RecordedGame { flaw: Some(GameFlaw::Damaged), ..RecordedGame::default() }, length);
    }
    let mut main_line = MainLine::default();
    let length = read_tree(text, &mut main_line);
    if length.is_none() {
        main_line.game.flaw = Some(GameFlaw::CutShort);
    }
    (main_line.into_game(), length.unwrap_or(text.len()))
}

/// Gives `main_line` its properties from the tree that `text` opens with. Returns the tree's length, or `None` if the
/// text ends first.
fn read_tree(text: &[u8], main_line: &mut MainLine) -> Option<usize> {
    let mut at = 1;
    let mut depth = 1_usize;
    let mut is_main_line = true;
    let mut name = Vec::new();
    // A name stays for all its values, so it is cleared only when the next one starts.
    let mut name_has_value = false;
    while depth > 0 {
        let byte = *text.get(at)?;
        at += 1;
        match byte {
            b'(' => depth += 1,
            b')' => {
                depth -= 1;
                is_main_line = false;
            }
            b'[' => {
                let (value, length) = read_value(&text[at..])?;
                at += length;
                name_has_value = true;
                if is_main_line {
                    main_line.add_property(&name, value);
                }
            }
            b'A'..=b'Z' => {
                if name_has_value {
                    name.clear();
                    name_has_value = false;
                }
                name.push(byte);
            }
            // Old files write a name out in small letters between its capitals, as in `PlayerBlack`.
            b';' | b'a'..=b'z' => {}
            _ if byte.is_ascii_whitespace() => {}
            _ => main_line.game.note_flaw(GameFlaw::Damaged),
        }
    }
    Some(at)
}

/// Reads a value from just after its `[`. Returns it without its escapes, and its length up to and with the `]`.
fn read_value(text: &[u8]) -> Option<(Vec<u8>, usize)> {
    let mut value = Vec::new();
    let mut bytes = text.iter();
    loop {
        match *bytes.next()? {
            b']' => return Some((value, text.len() - bytes.len())),
            b'\\' => match *bytes.next()? {
                // An escaped line break only wraps the text.
                b'\r' | b'\n' => {}
                escaped => value.push(escaped),
            },
            byte => value.push(byte),
        }
    }
}

/// The value of a property `B` or `W`.
struct SgfMove {
    is_black: bool,
    /// A letter for the column and one for the row.
    point: Vec<u8>,
}

/// The properties of the main line. The moves are kept until the end, since their meaning depends on the board's size.
#[derive(Default)]
struct MainLine {
    game: RecordedGame,
    is_gomoku: bool,
    size: Option<BoardSize>,
    moves: Vec<SgfMove>,
}

impl MainLine {
    fn add_property(&mut self, name: &[u8], value: Vec<u8>) {
        match name {
            b"B" | b"W" => self.moves.push(SgfMove { is_black: name == b"B", point: value.trim_ascii().to_vec() }),
            b"AB" | b"AW" | b"AE" if !value.is_empty() => self.game.note_flaw(GameFlaw::SetupStones),
            b"GM" => self.is_gomoku = value.trim_ascii() == GOMOKU,
            b"SZ" => match BoardSize::parse(&value) {
                Some(size) => self.size = Some(size),
                None => self.game.note_flaw(GameFlaw::Damaged),
            },
            b"PB" => self.game.players[0] = value,
            b"PW" => self.game.players[1] = value,
            b"RE" => self.game.result = parse_result(&value),
            _ => {}
        }
    }

    fn into_game(self) -> RecordedGame {
        let Self { mut game, is_gomoku, size, moves } = self;
        let size = size.unwrap_or(USUAL_GOMOKU_SIZE);
        game.rules = Some(RecordedRules::gomoku(size, RecordedNotation::Pairs));
        if !is_gomoku {
            game.note_flaw(GameFlaw::NotGomoku);
        }
        let black_starts = moves.first().is_none_or(|first| first.is_black);
        if !black_starts {
            game.swap_players();
        }
        for SgfMove { is_black, point } in moves {
            match point[..] {
                [] => game.note_flaw(GameFlaw::Pass),
                [b't', b't'] if size.width.max(size.height) <= MAX_SIDE_WITH_TT_PASS => game.note_flaw(GameFlaw::Pass),
                [column, row] if column.is_ascii_alphabetic() && row.is_ascii_alphabetic() => {
                    // The move is written with its player, so that the replay notices two in a row by the same one.
                    let mark = if is_black == black_starts { b"X" } else { b"O" };
                    let row = coordinate(row).to_string();
                    let column = coordinate(column).to_string();
                    game.add_move(&[b"(", mark, b",", row.as_bytes(), b",", column.as_bytes(), b")"]);
                }
                _ => game.note_flaw(GameFlaw::Damaged),
            }
        }
        game
    }
}

/// Reads a result such as `B+R`, with Black as the first player.
fn parse_result(value: &[u8]) -> Option<RecordedResult> {
    match value.trim_ascii().to_ascii_lowercase().as_slice() {
        [b'b'] | [b'b', b'+', ..] => Some(RecordedResult::FirstWins),
        [b'w'] | [b'w', b'+', ..] => Some(RecordedResult::SecondWins),
        b"0" | b"draw" | b"jigo" => Some(RecordedResult::Draw),
        _ => None,
    }
}

/// The row or column that a letter stands for: `a` to `z` are 1 to 26, and `A` to `Z` go on from 27.
fn coordinate(letter: u8) -> u8 {
    if letter.is_ascii_uppercase() { letter - b'A' + 27 } else { letter - b'a' + 1 }
}
