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

use std::borrow::Cow;
use std::fmt::Write;

use encoding_rs::Encoding;
use memchr::{memchr, memchr2, memchr2_iter, memmem};

use super::recorded_game::{
    BoardSize, GameFlaw, RecordedGame, RecordedNotation, RecordedResult, RecordedRules, USUAL_GOMOKU_SIZE, unescape,
};
use super::recorded_moves::Point;
use crate::game::Player;
use crate::input::encoding_named;

/// The value of the property `GM` for gomoku.
const GOMOKU: &str = "4";
/// On a board with no side longer than this, the point `tt` is a pass.
const MAX_SIDE_WITH_TT_PASS: usize = 19;
/// The row and the column of the point `tt`.
const TT: u16 = coordinate(b't');
const PLAIN_MOVE_LENGTH: usize = ";B[hh]".len();
/// The end of a value is sought byte by byte for this long, since most values are too short to repay a call.
const SHORT_VALUE_LENGTH: usize = 8;

/// Whether `text` starts with a parenthesis, a node and a property.
pub fn starts_game(text: &[u8]) -> bool {
    let Some(tree) = text.strip_prefix(b"(") else { return false };
    let Some(node) = tree.trim_ascii_start().strip_prefix(b";") else { return false };
    let property = node.trim_ascii_start();
    let name_length = property.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
    name_length > 0 && property[name_length..].trim_ascii_start().starts_with(b"[")
}

/// The encoding that the first property `CA` of a file names, as in `CA[Shift_JIS]`.
pub fn named_encoding(head: &[u8]) -> Option<&'static Encoding> {
    let is_property = |&at: &usize| matches!(head[..at].trim_ascii_end().last(), Some(b']' | b';'));
    let value = &head[memmem::find_iter(head, b"CA[").find(is_property)? + "CA[".len()..];
    encoding_named(std::str::from_utf8(&value[..memchr(b']', value)?]).ok()?).ok()
}

/// The length of the whole games at the start of `bytes`.
///
/// It goes from one parenthesis to the next. To learn whether one is in a value, it looks back to the nearest bracket,
/// which is most often the byte before.
pub fn whole_length(bytes: &[u8]) -> usize {
    let mut whole_length = 0;
    let mut depth = 0_usize;
    let mut is_in_value = false;
    let mut previous = 0;
    for at in memchr2_iter(b'(', b')', bytes) {
        // Between games, brackets mean nothing.
        is_in_value = depth > 0 && ends_in_value(&bytes[previous..at]).unwrap_or(is_in_value);
        previous = at;
        if is_in_value {
            continue;
        }
        if bytes[at] == b'(' {
            depth += 1;
        } else if depth > 0 {
            depth -= 1;
            if depth == 0 {
                whole_length = at + 1;
            }
        }
    }
    whole_length
}

/// Whether a value is open at the end of `bytes`. `None` if they have no bracket that tells.
fn ends_in_value(mut bytes: &[u8]) -> Option<bool> {
    loop {
        let bracket = bytes.iter().rposition(|&byte| byte == b'[' || byte == b']')?;
        if bytes[bracket] == b'[' {
            return Some(true);
        }
        bytes = &bytes[..bracket];
        let backslashes = bytes.iter().rev().take_while(|&&byte| byte == b'\\').count();
        if backslashes % 2 == 0 {
            return Some(false);
        }
    }
}

/// Reads the game at the start of `text`, and returns its length. Any other text before the next game counts as a
/// damaged game.
pub fn read_game(text: &str, game: &mut RecordedGame) -> usize {
    if !text.starts_with('(') {
        game.note_flaw(GameFlaw::Damaged);
        return memchr(b'(', text.as_bytes()).unwrap_or(text.len());
    }
    let mut main_line =
        MainLine { game, is_gomoku: false, rule: "", size: None, black_starts: None, first_bad_move: None };
    let length = read_tree(text, &mut main_line);
    if length.is_none() {
        main_line.game.flaw = Some(GameFlaw::CutShort);
    }
    main_line.finish();
    length.unwrap_or(text.len())
}

/// The last three capitals of a property's name, after as many zeros as it lacks. No longer name is read.
type Name = [u8; 3];

/// Gives `main_line` its properties from the tree that `text` opens with. Returns the tree's length, or `None` if the
/// text ends first.
fn read_tree<'a>(text: &'a str, main_line: &mut MainLine<'a>) -> Option<usize> {
    let bytes = text.as_bytes();
    let mut at = 1;
    let mut depth = 1_usize;
    let mut is_main_line = true;
    let mut name = Name::default();
    // A name stays for all its values, so it is cleared only when the next one starts.
    let mut name_is_whole = true;
    while depth > 0 {
        // Most of a game is nodes such as `;B[hh]`, which are taken in one step.
        if name_is_whole && is_main_line {
            let nodes = bytes[at..].as_chunks().0;
            let count = nodes.iter().take_while(|node| is_plain_move(node)).count();
            if let Some(&[_, colour, ..]) = nodes[..count].last() {
                main_line.add_plain_moves(&nodes[..count]);
                name = [0, 0, colour];
                at += count * PLAIN_MOVE_LENGTH;
            }
        }
        let byte = *bytes.get(at)?;
        at += 1;
        match byte {
            b'(' => depth += 1,
            b')' => {
                depth -= 1;
                is_main_line = false;
            }
            b'[' => {
                let end = value_end(bytes, at)?;
                if is_main_line {
                    main_line.add_property(name, &text[at..end]);
                }
                at = end + 1;
                name_is_whole = true;
            }
            b'A'..=b'Z' => {
                name = if name_is_whole { [0, 0, byte] } else { [name[1], name[2], byte] };
                name_is_whole = false;
            }
            // Old files write a name out in small letters between its capitals, as in `PlayerBlack`.
            b';' | b'a'..=b'z' => {}
            _ if byte.is_ascii_whitespace() => {}
            _ => main_line.game.note_flaw(GameFlaw::Damaged),
        }
    }
    Some(at)
}

/// Whether a node is written like `;B[hh]`.
#[inline(always)]
fn is_plain_move(&[semicolon, colour, open, column, row, close]: &[u8; PLAIN_MOVE_LENGTH]) -> bool {
    let is_move = (semicolon == b';') & ((colour == b'B') | (colour == b'W'));
    is_move & (open == b'[') & column.is_ascii_lowercase() & row.is_ascii_lowercase() & (close == b']')
}

/// The offset of the `]` that ends the value whose text starts at `at`.
#[inline]
fn value_end(bytes: &[u8], mut at: usize) -> Option<usize> {
    loop {
        let rest = bytes.get(at..)?;
        let nearby = rest.iter().take(SHORT_VALUE_LENGTH).position(|&byte| byte == b']' || byte == b'\\');
        at += nearby.or_else(|| memchr2(b']', b'\\', rest))?;
        if bytes[at] == b']' {
            return Some(at);
        }
        at += "\\]".len();
    }
}

/// A value without its escapes. An escaped line break only wraps the text.
fn unescaped(value: &str) -> Cow<'_, str> {
    unescape(value, |escaped| escaped != '\r' && escaped != '\n')
}

/// Gathers the properties of the main line into a game.
struct MainLine<'a> {
    game: &'a mut RecordedGame,
    is_gomoku: bool,
    /// The value of `RU`.
    rule: &'a str,
    size: Option<BoardSize>,
    /// `None` before the first move.
    black_starts: Option<bool>,
    /// The first move that is not a point, with the number of points before it.
    first_bad_move: Option<(usize, GameFlaw)>,
}

impl<'a> MainLine<'a> {
    fn add_property(&mut self, name: Name, value: &'a str) {
        match name {
            [0, 0, colour @ (b'B' | b'W')] => self.add_move(colour == b'B', &unescaped(value)),
            [0, b'A', b'B' | b'W' | b'E'] if !unescaped(value).is_empty() => self.game.note_flaw(GameFlaw::SetupStones),
            [0, b'G', b'M'] => self.is_gomoku = unescaped(value).trim_ascii() == GOMOKU,
            [0, b'S', b'Z'] => match BoardSize::parse(unescaped(value).as_bytes()) {
                Some(size) => self.size = Some(size),
                None => self.game.note_flaw(GameFlaw::Damaged),
            },
            [0, b'P', b'B'] => self.game.set_player(0, &unescaped(value)),
            [0, b'P', b'W'] => self.game.set_player(1, &unescaped(value)),
            [0, b'R', b'E'] => self.game.result = parse_result(&unescaped(value)),
            [0, b'R', b'U'] => self.rule = value,
            _ => {}
        }
    }

    /// Adds the value of a property `B` or `W`.
    fn add_move(&mut self, is_black: bool, value: &str) {
        let flaw = match *value.trim_ascii().as_bytes() {
            [column, row] if column.is_ascii_alphabetic() && row.is_ascii_alphabetic() => {
                return self.add_point(is_black, column, row);
            }
            [] => GameFlaw::Pass,
            _ => GameFlaw::Damaged,
        };
        self.black_starts.get_or_insert(is_black);
        self.first_bad_move.get_or_insert((self.game.moves.points.len(), flaw));
    }

    fn add_point(&mut self, is_black: bool, column: u8, row: u8) {
        let black_starts = *self.black_starts.get_or_insert(is_black);
        let player = if is_black == black_starts { Player::A } else { Player::B };
        self.game.moves.points.push(Point { row: coordinate(row), column: coordinate(column), player: Some(player) });
    }

    /// Adds one or more nodes for which [`is_plain_move`] holds.
    fn add_plain_moves(&mut self, nodes: &[[u8; PLAIN_MOVE_LENGTH]]) {
        let black_starts = *self.black_starts.get_or_insert(nodes[0][1] == b'B');
        let first_colour = if black_starts { b'B' } else { b'W' };
        self.game.moves.points.extend(nodes.iter().map(move |&[_, colour, _, column, row, _]| Point {
            row: u16::from(row - b'a') + 1,
            column: u16::from(column - b'a') + 1,
            player: Some(if colour == first_colour { Player::A } else { Player::B }),
        }));
    }

    /// Settles what depends on the whole game, such as the meaning of `tt`.
    fn finish(self) {
        let Self { game, is_gomoku, rule, size, black_starts, first_bad_move } = self;
        let size = size.unwrap_or(USUAL_GOMOKU_SIZE);
        game.rules = Some(RecordedRules::gomoku(size, RecordedNotation::Pairs));
        if !rule.is_empty() {
            game.follow_rule(rule);
        }
        game.is_other_game = !is_gomoku;
        if black_starts == Some(false) {
            game.swap_players();
        }
        let is_pass = |point: &Point| point.row == TT && point.column == TT;
        if size.width.max(size.height) <= MAX_SIDE_WITH_TT_PASS
            && let Some(first_pass) = game.moves.points.iter().position(is_pass)
        {
            game.moves.points.retain(|point| !is_pass(point));
            if first_bad_move.is_none_or(|(points_before, _)| first_pass < points_before) {
                game.note_flaw(GameFlaw::Pass);
            }
        }
        if let Some((_, flaw)) = first_bad_move {
            game.note_flaw(flaw);
        }
        write_moves(game);
    }
}

/// Writes the moves as in `[(X,8,8) (O,8,9)]`, if their text is wanted.
fn write_moves(game: &mut RecordedGame) {
    let points = std::mem::take(&mut game.moves.points);
    if let Some(text) = game.moves.wanted_text() {
        text.push('[');
        for (index, Point { row, column, player }) in points.iter().enumerate() {
            let space = if index > 0 { " " } else { "" };
            let mark = if *player == Some(Player::A) { 'X' } else { 'O' };
            // Writing to a string cannot fail.
            let _ = write!(text, "{space}({mark},{row},{column})");
        }
        text.push(']');
    }
    game.moves.points = points;
}

/// Reads a result such as `B+R`, with Black as the first player.
fn parse_result(value: &str) -> Option<RecordedResult> {
    let value = value.trim_ascii();
    match value.as_bytes() {
        [b'B' | b'b'] | [b'B' | b'b', b'+', ..] => Some(RecordedResult::FirstWins),
        [b'W' | b'w'] | [b'W' | b'w', b'+', ..] => Some(RecordedResult::SecondWins),
        _ => ["0", "draw", "jigo"].iter().any(|draw| value.eq_ignore_ascii_case(draw)).then_some(RecordedResult::Draw),
    }
}

/// The row or column that a letter stands for: `a` to `z` are 1 to 26, and `A` to `Z` go on from 27.
const fn coordinate(letter: u8) -> u16 {
    (if letter.is_ascii_uppercase() { letter - b'A' + 27 } else { letter - b'a' + 1 }) as u16
}
