//! Recognises the games' own formats, and reads their games as records.

use std::ops::Range;

use encoding_rs::Encoding;

use super::recorded_game::{RecordedGame, RecordedResult, RecordedRules};
use super::recorded_moves::MovesText;
use super::{kaggle, pgn, psq, sgf};
use crate::input::{Ending, InputSource, Parsed, Record, SubjectFormat, SubjectRecord, SubjectText, peek_text};

const NO_MOVES: &str = "a game has a result and no moves, and so is Pending; the column recorded has its result";

const COLUMNS: [&str; 4] = ["first", "second", "recorded", "moves"];
/// The column that has a game's moves as text. The jobs do not read it, so it is filled only if a flag names it.
pub const MOVES_COLUMN: usize = 3;

/// The format of an input that starts with `head`, if it is one of the games' own.
pub fn recognise(head: &[u8]) -> Option<&'static dyn SubjectFormat> {
    Some(GameFormat::detect(head)?)
}

/// What the first game of an input says about its rules, if it is in one of these formats. The input stays unread.
pub fn first_recorded_rules(source: &mut InputSource) -> Option<RecordedRules> {
    read_alone(&peek_text(source, recognise)?, None, false)?.rules
}

/// The column `moves` of a record in one of these formats, even if the run has left it empty.
pub fn moves_text(record: &Record) -> Option<String> {
    let format = record.parsed::<ParsedGame>()?.format;
    Some(read_alone(record.text, Some(format), true)?.moves.text().to_owned())
}

/// Reads the first game of `text`, outside any run. Without a `format`, that is detected.
fn read_alone(text: &str, format: Option<GameFormat>, wants_columns: bool) -> Option<RecordedGame> {
    let format = format.or_else(|| GameFormat::detect(text.as_bytes()).copied())?;
    let mut game = RecordedGame::default();
    let source =
        SubjectText { text, valid_length: text.len(), ending: Ending::EndOfInput, is_wanted: &|_| wants_columns };
    format.read_first(source, &mut game)?;
    Some(game)
}

impl RecordedGame {
    /// The game that `record` was read from, if it is in one of these formats.
    #[inline]
    pub fn of<'a>(record: &Record<'a>) -> Option<&'a Self> {
        Some(&record.parsed::<ParsedGame>()?.game)
    }
}

/// What a worker keeps of the record that it has read last.
struct ParsedGame {
    format: GameFormat,
    game: RecordedGame,
}

#[derive(Clone, Copy, Debug)]
enum GameFormat {
    Psq,
    Sgf,
    Pgn,
    Kaggle,
}

impl GameFormat {
    fn detect(head: &[u8]) -> Option<&'static Self> {
        let head = head.trim_ascii_start();
        match head.first()? {
            b'P' if psq::starts_game(head) => Some(&Self::Psq),
            b'(' if sgf::starts_game(head) => Some(&Self::Sgf),
            b'[' if pgn::starts_game(head) => Some(&Self::Pgn),
            b'[' | b'{' if kaggle::starts_game(head) => Some(&Self::Kaggle),
            _ => None,
        }
    }

    /// Whether a byte may stand between two games.
    fn is_separator(self, byte: u8) -> bool {
        match self {
            Self::Kaggle => kaggle::is_separator(byte),
            Self::Psq | Self::Sgf | Self::Pgn => byte.is_ascii_whitespace(),
        }
    }

    /// Replaces `game` with the first game of `source`, and returns where that is. `None` if there are only separators.
    fn read_first(self, source: SubjectText, game: &mut RecordedGame) -> Option<Range<usize>> {
        let start = source.text.bytes().position(|byte| !self.is_separator(byte))?;
        let text = &source.text[start..];
        game.clear(if (source.is_wanted)(MOVES_COLUMN) { MovesText::Always } else { MovesText::IfNeeded });
        let length = match self {
            Self::Psq => psq::read_game(text, game),
            Self::Sgf => sgf::read_game(text, game),
            Self::Pgn => pgn::read_game(text, source.ending, game),
            Self::Kaggle => kaggle::read_game(text, source.valid_length - start, game),
        };
        if game.moves.lacks_text() {
            return self.read_first(SubjectText { is_wanted: &|_| true, ..source }, game);
        }
        if game.moves.is_empty() && game.result.is_some() && game.flaw.is_none() {
            game.notice = Some(NO_MOVES);
        }
        Some(start..start + length)
    }
}

impl SubjectFormat for GameFormat {
    fn name(&self) -> &'static str {
        match self {
            Self::Psq => ".psq",
            Self::Sgf => "SGF",
            Self::Pgn => "PGN",
            Self::Kaggle => "Kaggle episodes",
        }
    }

    fn columns(&self) -> &'static [&'static str] {
        &COLUMNS
    }

    fn named_encoding(&self, head: &[u8]) -> Option<&'static Encoding> {
        if matches!(self, Self::Sgf) { sgf::named_encoding(head) } else { None }
    }

    fn whole_length(&self, bytes: &[u8]) -> usize {
        match self {
            Self::Psq => psq::whole_length(bytes),
            Self::Sgf => sgf::whole_length(bytes),
            Self::Pgn => pgn::whole_length(bytes),
            Self::Kaggle => kaggle::whole_length(bytes),
        }
    }

    fn read(
        &self,
        source: SubjectText,
        parsed: &mut Option<Box<Parsed>>,
        add_field: &mut dyn FnMut(&str),
    ) -> Option<SubjectRecord> {
        let parsed =
            parsed.get_or_insert_with(|| Box::new(ParsedGame { format: *self, game: RecordedGame::default() }));
        let ParsedGame { format, game } = parsed.downcast_mut().expect("a run has the formats of only one subject");
        *format = *self;
        let extent = self.read_first(source, game)?;

        let [first, second] = &game.players;
        for field in [first.as_str(), second, game.result.map_or("", RecordedResult::name), game.moves.text()] {
            add_field(field);
        }
        Some(SubjectRecord { extent, notice: game.notice })
    }
}
