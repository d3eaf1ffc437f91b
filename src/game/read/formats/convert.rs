//! Recognises the games' own formats, and turns an input in one of them into CSV.
//!
//! Each row is written on the line where its game started, with empty lines between the rows. A message about a row
//! therefore gives the right line of the original file. The header counts as line 0.

use super::recorded_game::{RecordedGame, RecordedRules};
use super::row::{HEADER, write_row};
use super::{kaggle, pgn, psq, sgf};
use crate::input::{InputSource, LineEnds, Rewrite, Rewriter, Stream, SubjectFormat, peek_text, rewrite_records};

/// The format of an input that starts with `head`, if it is one of the games' own.
pub fn recognise(head: &[u8]) -> Option<Box<dyn SubjectFormat>> {
    Some(Box::new(GameFormat::detect(head)?))
}

/// What the first game of an input says about its rules, if it is in one of these formats. The input stays unread.
pub fn first_recorded_rules(source: &mut InputSource) -> Option<RecordedRules> {
    let head = peek_text(source)?;
    let format = GameFormat::detect(head.as_bytes())?;
    format.read_first(head.as_bytes())?.game.rules
}

#[derive(Clone, Copy)]
enum GameFormat {
    Psq,
    Sgf,
    Pgn,
    Kaggle,
}

/// A game, and where it is in the text from which it was read.
struct LocatedGame {
    game: RecordedGame,
    start: usize,
    end: usize,
}

impl GameFormat {
    fn detect(head: &[u8]) -> Option<Self> {
        let head = head.trim_ascii_start();
        match head.first()? {
            b'P' if psq::starts_game(head) => Some(Self::Psq),
            b'(' if sgf::starts_game(head) => Some(Self::Sgf),
            b'[' if pgn::starts_game(head) => Some(Self::Pgn),
            b'[' | b'{' if kaggle::starts_game(head) => Some(Self::Kaggle),
            _ => None,
        }
    }

    /// Whether a byte may stand between two games. Kaggle's episodes may be the items of a list.
    fn is_separator(self, byte: u8) -> bool {
        byte.is_ascii_whitespace() || (matches!(self, Self::Kaggle) && b"[,]".contains(&byte))
    }

    /// Reads the first game of `text`. `None` if there are only separators.
    fn read_first(self, text: &[u8]) -> Option<LocatedGame> {
        let start = text.iter().position(|&byte| !self.is_separator(byte))?;
        let text = &text[start..];
        let (game, length) = match self {
            Self::Psq => psq::read_game(text),
            Self::Sgf => sgf::read_game(text),
            Self::Pgn => pgn::read_game(text),
            Self::Kaggle => kaggle::read_game(text),
        };
        Some(LocatedGame { game, start, end: start + length })
    }
}

impl SubjectFormat for GameFormat {
    fn stream_as_csv<'a>(&self, text: Stream<'a>) -> Stream<'a> {
        Box::new(Rewriter::new(GameConverter::new(*self), text, HEADER.to_vec()))
    }

    fn whole_as_csv(&self, text: &[u8]) -> (Vec<u8>, Option<&'static str>) {
        let mut converter = GameConverter::new(*self);
        let mut csv = HEADER.to_vec();
        let is_end_of_input = true;
        rewrite_records(&mut converter, text, is_end_of_input, &mut csv);
        (csv, converter.notice)
    }
}

/// Rewrites the games of one input as rows.
struct GameConverter {
    format: GameFormat,
    /// A game's length is found by reading it, so it is kept here until it is written.
    measured: Option<LocatedGame>,
    lines_read: u64,
    lines_written: u64,
    /// The first notice that any game had.
    notice: Option<&'static str>,
}

impl GameConverter {
    fn new(format: GameFormat) -> Self {
        Self { format, measured: None, lines_read: 0, lines_written: 0, notice: None }
    }
}

impl Rewrite for GameConverter {
    fn length(&mut self, text: &[u8]) -> usize {
        self.measured = self.format.read_first(text);
        self.measured.as_ref().map_or(text.len(), |located| located.end)
    }

    fn rewrite(&mut self, record: &[u8], csv: &mut Vec<u8>) {
        let lines_before_record = self.lines_read;
        self.lines_read += LineEnds::count(record).total();
        let Some(LocatedGame { game, start, .. }) = self.measured.take() else { return };

        let lines_before_game = lines_before_record + LineEnds::count(&record[..start]).total();
        while self.lines_written < lines_before_game {
            csv.push(b'\n');
            self.lines_written += 1;
        }
        self.notice = self.notice.or(game.notice);
        write_row(game, csv);
        self.lines_written += 1;
    }
}
