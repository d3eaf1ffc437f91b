//! Writes games as rows, each on the line where it started, and reads a row's setting back.

use super::game::{FLAWS, Game, Setting, Spelling};
use super::{kaggle, pgn, psq, sgf};
use crate::input::formats::csv_text::push_row;
use crate::input::formats::rewriter::{Rewrite, Rewriter, rewrite_records};
use crate::input::{LineEnds, Record, Source, Stream, SubjectFormat, peek_text};

/// The last two have no names, so that no flag finds them. The header is line 0.
const HEADER: &[u8] = b"first,second,recorded,moves,,\n";
pub const MOVES_COLUMN: usize = 3;
const SETTING_COLUMN: usize = 4;
const FLAW_COLUMN: usize = 5;
const SPELLINGS: [Spelling; 3] = [Spelling::Pairs, Spelling::Squares, Spelling::Numbers];

/// The format of an input that starts with `head`, if it is one of the games' own.
pub fn recognise(head: &[u8]) -> Option<Box<dyn SubjectFormat>> {
    Some(Box::new(GameFormat::detect(head)?))
}

/// What the first game of an input says of its rules, if it is in a format that does. The input stays unread.
pub fn first_setting(source: &mut Source) -> Option<Setting> {
    let head = peek_text(source)?;
    let (game, ..) = GameFormat::detect(head.as_bytes())?.read(head.as_bytes());
    game?.setting
}

#[derive(Clone, Copy)]
enum GameFormat {
    Psq,
    Sgf,
    Pgn,
    Kaggle,
}

impl GameFormat {
    pub fn detect(head: &[u8]) -> Option<Self> {
        let head = head.trim_ascii_start();
        match head.first()? {
            b'P' if psq::is_header(head) => Some(Self::Psq),
            b'(' if sgf::starts(head) => Some(Self::Sgf),
            b'[' if pgn::starts(head) => Some(Self::Pgn),
            b'[' | b'{' if kaggle::starts(head) => Some(Self::Kaggle),
            _ => None,
        }
    }

    /// The first game of `text`, where it starts, and where it ends.
    fn read(self, text: &[u8]) -> (Option<Game>, usize, usize) {
        let is_between =
            |byte: &u8| byte.is_ascii_whitespace() || (matches!(self, Self::Kaggle) && b"[,]".contains(byte));
        let Some(start) = text.iter().position(|byte| !is_between(byte)) else { return (None, text.len(), text.len()) };
        let (game, length) = [psq::read, sgf::read, pgn::read, kaggle::read][self as usize](&text[start..]);
        (Some(game), start, start + length)
    }
}

impl SubjectFormat for GameFormat {
    fn stream_as_csv<'a>(&self, text: Stream<'a>) -> Stream<'a> {
        Box::new(Rewriter::new(Table::new(*self), text, HEADER.to_vec()))
    }

    fn whole_as_csv(&self, text: &[u8]) -> (Vec<u8>, Option<&'static str>) {
        let (mut table, mut out) = (Table::new(*self), HEADER.to_vec());
        rewrite_records(&mut table, text, true, &mut out);
        (out, table.notice)
    }
}

struct Table {
    format: GameFormat,
    /// The game that was measured last, and where it starts.
    next: (Option<Game>, usize),
    lines_read: u64,
    lines_written: u64,
    notice: Option<&'static str>,
}

impl Table {
    fn new(format: GameFormat) -> Self {
        Self { format, next: (None, 0), lines_read: 0, lines_written: 0, notice: None }
    }
}

impl Rewrite for Table {
    fn length(&mut self, text: &[u8]) -> usize {
        let (game, start, end) = self.format.read(text);
        self.next = (game, start);
        end
    }

    fn rewrite(&mut self, record: &[u8], out: &mut Vec<u8>) {
        let line = self.lines_read + LineEnds::count(&record[..self.next.1]).total();
        self.lines_read += LineEnds::count(record).total();
        let Some(mut game) = self.next.0.take() else { return };
        out.extend((self.lines_written..line).map(|_| b'\n'));
        (self.lines_written, self.notice) = (self.lines_written.max(line) + 1, self.notice.or(game.notice));
        game.players.iter_mut().flatten().filter(|byte| byte.is_ascii_control()).for_each(|byte| *byte = b' ');
        if game.setting.is_some_and(|setting| setting.spelling == Spelling::Pairs) {
            game.moves = [b"[", &game.moves[..], b"]"].concat();
        }
        let recorded = game.recorded.map_or("", |result| ["B", "Draw", "A"][(result + 1) as usize]);
        let setting =
            game.setting.map_or(String::new(), |Setting { width, height, connect, has_gravity, spelling }| {
                format!("{width} {height} {connect} {} {}", u8::from(has_gravity), spelling as u8)
            });
        let (flaw, [first, second]) = (game.flaw.map_or(String::new(), |flaw| (flaw as u8).to_string()), &game.players);
        let names = [first.trim_ascii(), second.trim_ascii(), recorded.as_bytes()];
        push_row(names.into_iter().chain([&game.moves[..], setting.as_bytes(), flaw.as_bytes()]), out);
    }
}

/// The setting of a game in such a table, and why it cannot be judged, if so.
pub fn setting_of(game: &Record) -> (Option<Setting>, Option<&'static str>) {
    let mut numbers = game.field(SETTING_COLUMN).split(' ').map(str::parse::<usize>);
    let mut next = || numbers.next()?.ok();
    let mut setting = || {
        let (width, height, connect, has_gravity) = (next()?, next()?, next()?, next()? == 1);
        Some(Setting { width, height, connect, has_gravity, spelling: *SPELLINGS.get(next()?)? })
    };
    (setting(), game.field(FLAW_COLUMN).parse::<usize>().ok().and_then(|flaw| FLAWS.get(flaw).copied()))
}
