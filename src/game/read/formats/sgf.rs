//! The Smart Game Format, FF[4]: a tree of nodes in parentheses, each node with properties such as `B[hh]`.
//! The main line takes the first branch at every fork, so it is all that comes before the first `)`.

use super::game::{Flaw, Game, Setting, Spelling, size};

const USUAL_SIDE: usize = 15;
/// On boards up to this side, `tt` is a pass.
const PASS_SIDE: usize = 19;

pub fn starts(head: &[u8]) -> bool {
    let Some(node) = head[1..].trim_ascii_start().strip_prefix(b";").map(<[u8]>::trim_ascii_start) else {
        return false;
    };
    let name = node.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
    name > 0 && node[name..].trim_ascii_start().starts_with(b"[")
}

/// The value that starts at `at`, just after its `[`, and where its `]` is.
fn value(text: &[u8], mut at: usize) -> Option<(Vec<u8>, usize)> {
    let mut value = Vec::new();
    while *text.get(at)? != b']' {
        let is_escaped = text[at] == b'\\';
        at += usize::from(is_escaped);
        value.extend(Some(*text.get(at)?).filter(|byte| !(is_escaped && b"\r\n".contains(byte))));
        at += 1;
    }
    Some((value, at))
}

#[derive(Default)]
struct MainLine {
    game: Game,
    is_gomoku: bool,
    size: Option<(usize, usize)>,
    /// Whether each move is Black's, and its point.
    moves: Vec<(bool, Vec<u8>)>,
}

pub fn read(text: &[u8]) -> (Game, usize) {
    let (mut line, mut name) = (MainLine::default(), Vec::new());
    let (mut at, mut depth, mut is_main, mut follows_value) = (0, 0_usize, true, false);
    while let Some(&byte) = text.get(at).filter(|_| depth > 0 || at == 0) {
        match byte {
            b'(' => depth += 1,
            _ if depth == 0 => {
                let length = text.iter().position(|&byte| byte == b'(').unwrap_or(text.len());
                return (Game { flaw: Some(Flaw::Damaged), ..Game::default() }, length);
            }
            b')' => (depth, is_main) = (depth - 1, false),
            b'[' => {
                let Some((value, end)) = value(text, at + 1) else { break };
                if is_main {
                    line.add(&name, value);
                }
                (at, follows_value) = (end, true);
            }
            b'A'..=b'Z' => {
                name.truncate(if std::mem::take(&mut follows_value) { 0 } else { name.len() });
                name.push(byte);
            }
            // Old files spell a name out in small letters between its capitals.
            b';' | b'a'..=b'z' => {}
            _ if byte.is_ascii_whitespace() => {}
            _ => line.game.spoil(Flaw::Damaged),
        }
        at += 1;
    }
    if depth > 0 {
        (line.game.flaw, at) = (Some(Flaw::CutShort), text.len());
    }
    (line.into_game(), at)
}

impl MainLine {
    fn add(&mut self, name: &[u8], value: Vec<u8>) {
        match name {
            b"B" | b"W" => self.moves.push((name == b"B", value.trim_ascii().to_vec())),
            b"AB" | b"AW" | b"AE" if !value.is_empty() => self.game.spoil(Flaw::SetupStones),
            b"GM" => self.is_gomoku = value.trim_ascii() == b"4",
            b"SZ" if size(&value).is_none() => self.game.spoil(Flaw::Damaged),
            b"SZ" => self.size = size(&value),
            b"PB" => self.game.players[0] = value,
            b"PW" => self.game.players[1] = value,
            b"RE" => {
                self.game.recorded = match value.trim_ascii().to_ascii_lowercase().as_slice() {
                    [b'b'] | [b'b', b'+', ..] => Some(1),
                    [b'w'] | [b'w', b'+', ..] => Some(-1),
                    b"0" | b"draw" | b"jigo" => Some(0),
                    _ => None,
                }
            }
            _ => {}
        }
    }

    fn into_game(self) -> Game {
        let Self { mut game, is_gomoku, size, moves } = self;
        let (width, height) = size.unwrap_or((USUAL_SIDE, USUAL_SIDE));
        game.setting = Some(Setting::gomoku(width, height, Spelling::Pairs));
        if !is_gomoku {
            game.spoil(Flaw::NotGomoku);
        }
        let black_starts = moves.first().is_none_or(|(is_black, _)| *is_black);
        if !black_starts {
            game.swap_players();
        }
        for (is_black, point) in moves {
            let number = |letter: u8| {
                (letter.to_ascii_lowercase() - b'a' + if letter.is_ascii_uppercase() { 27 } else { 1 }).to_string()
            };
            match point[..] {
                [] => game.spoil(Flaw::Pass),
                [b't', b't'] if width.max(height) <= PASS_SIDE => game.spoil(Flaw::Pass),
                [column, row] if column.is_ascii_alphabetic() && row.is_ascii_alphabetic() => {
                    // With its player, so that the referee sees two moves in a row.
                    let opening = if is_black == black_starts { b"(X," } else { b"(O," };
                    game.add_move(&[opening, number(row).as_bytes(), b",", number(column).as_bytes(), b")"]);
                }
                _ => game.spoil(Flaw::Damaged),
            }
        }
        game
    }
}
