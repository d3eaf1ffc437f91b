//! Games as a record kind: the candidates that the options leave open, the flags that select one, and the hints to
//! try if none fits.

use super::columns::{self, LIST_NAMES, LONG_NAMES, MOVE_STEMS, OWN_OUTPUT_NAME};
use super::counts::RESULT_NAMES;
use super::description::describe_game;
use super::grade::{LogGradeScratch, grade_record};
use super::options::{LogOptions, USUAL_NOTATIONS};
use super::schema::{LogColumns, LogSchema, MoveColumns};
use super::variants;
use crate::error::{Result, stop};
use crate::game::read::formats::MOVES_COLUMN;
use crate::game::read::moves::{MoveList, MoveReader};
use crate::game::{Notation, Rules};
use crate::input::{Candidate, Description, Grader, Layout, Record, RecordKind, SampleRecords, Vocabulary};

const ID_NAMES: [&str; 9] = ["gameid", "id", "game", "gamenumber", "gameno", "matchid", "uuid", "match", "episode"];
/// The columns A to H. On a board no wider than this, `--skip-i` changes nothing.
const COLUMNS_BEFORE_I: usize = 8;

impl RecordKind for LogOptions {
    type Schema = LogSchema;
    type Scratch = LogGradeScratch;

    fn vocabulary(&self) -> Vocabulary<'_> {
        let players = self.standings.iter().chain(&self.players).flatten();
        Vocabulary {
            cells_may_be_any_word: false,
            noun: "game",
            fix: "write moves like [[0,0],[1,1]], 51937 or b2 a1, or name their columns with --moves",
            columns: if self.long {
                &[&LIST_NAMES, &LONG_NAMES]
            } else if self.finds_results {
                &[&LIST_NAMES, &[OWN_OUTPUT_NAME], &RESULT_NAMES]
            } else {
                &[&LIST_NAMES, &[OWN_OUTPUT_NAME]]
            },
            stems: &MOVE_STEMS,
            flagged: self.move_columns.iter().chain(&self.expect).chain(players).map(String::as_str).collect(),
            ids: &ID_NAMES,
            lists: &["games", "matches"],
        }
    }

    fn is_data(&self, text: &str) -> bool {
        self.count_moves(text, &mut MoveList::default()).is_some_and(|count| count.moves > 0 && count.are_on_board)
    }

    fn candidates(&self, sample: &SampleRecords) -> Result<Vec<Candidate<LogSchema>>> {
        if sample.layout.is_subject_format() {
            return Ok(vec![self.own_rules_candidate(sample)?]);
        }
        let mut candidates = Vec::new();
        for columns in columns::candidates(self, sample)? {
            for candidate in self.in_each_notation(&columns, sample)? {
                let padded = variants::with_padding(&candidate, sample);
                let numbered = variants::with_numbered_players(&candidate, sample);
                candidates.push(candidate);
                candidates.extend(padded);
                candidates.extend(numbered);
            }
        }
        Ok(candidates)
    }

    fn grade(&self, schema: &LogSchema, record: &Record, scratch: &mut LogGradeScratch, grader: &mut Grader) {
        grade_record(self, schema, record, scratch, grader);
    }

    fn describe(&self, schema: &LogSchema, record: &Record) -> Vec<Description> {
        vec![describe_game(self, schema, record)]
    }

    fn pinning_flags(&self, schema: &LogSchema, layout: &Layout) -> Vec<String> {
        let mut flags = self.flags(schema, layout);
        if !schema.has_own_rules {
            flags.extend(self.rules.flags());
            let switches = [("--long", self.long), ("--skip-i", self.skip_i), ("--on-illegal skip", self.skip_illegal)];
            flags.extend(switches.into_iter().filter(|&(_, is_set)| is_set).map(|(flag, _)| flag.to_owned()));
        }
        flags
    }

    fn flags(&self, schema: &LogSchema, layout: &Layout) -> Vec<String> {
        let mut flags = Vec::new();
        if schema.has_own_rules || !schema.has_moves() {
            return flags;
        }
        let reader = &schema.reader;
        flags.extend(layout.column_flag("--moves", schema.moves.as_slice()));
        flags.push(format!("--notation {}", reader.notation.name()));
        if matches!(reader.notation, Notation::Pairs | Notation::Cells) {
            flags.push(format!("--base {}", reader.base));
        }
        if let Some(padding) = reader.padding {
            flags.push(format!("--padding={padding}"));
        }
        flags
    }

    fn hints(&self) -> Vec<(String, Self)> {
        let mut hints = Vec::new();
        if !self.long {
            hints.push(("--long".to_owned(), Self { long: true, ..self.clone() }));
        }
        if let Some(base @ (0 | 1)) = self.base {
            let other = 1 - base;
            hints.push((format!("--base {other}"), Self { base: Some(other), ..self.clone() }));
        }
        for notation in USUAL_NOTATIONS {
            let is_untried = match self.notation {
                Some(chosen) => notation != chosen,
                // Pairs without brackets, as in `0 0 2 0`, are read only if the flag says so.
                None => notation == Notation::Pairs,
            };
            if is_untried {
                let flag = format!("--notation {}", notation.name());
                hints.push((flag, Self { notation: Some(notation), ..self.clone() }));
            }
        }
        if !self.skip_i && self.rules.width() > COLUMNS_BEFORE_I {
            hints.push(("--skip-i".to_owned(), Self { skip_i: true, ..self.clone() }));
        }
        if !self.skip_illegal {
            hints.push(("--on-illegal skip".to_owned(), Self { skip_illegal: true, ..self.clone() }));
        }
        if self.rules == Rules::TIC_TAC_TOE {
            for (name, rules) in [("connect-four", Rules::CONNECT_FOUR), ("gomoku", Rules::GOMOKU)] {
                hints.push((format!("--game {name}"), Self { rules, ..self.clone() }));
            }
        }
        hints
    }
}

impl LogOptions {
    /// The only candidate for a format such as SGF. Its reader is a placeholder, since each game gets its own when it
    /// is judged.
    fn own_rules_candidate(&self, sample: &SampleRecords) -> Result<Candidate<LogSchema>> {
        let schema = LogSchema {
            moves: MoveColumns::List(MOVES_COLUMN),
            reader: MoveReader::new(self.rules, Notation::Pairs, 1),
            long: None,
            has_own_rules: true,
            skips_illegal: self.skip_illegal,
        };
        Ok(sample.candidate(schema, &[MOVES_COLUMN])?.named(true).pinned(true))
    }

    /// A candidate for each notation and base in which these columns may be written.
    fn in_each_notation(
        &self,
        columns: &Candidate<LogColumns>,
        sample: &SampleRecords,
    ) -> Result<Vec<Candidate<LogSchema>>> {
        let LogColumns { moves, long } = &columns.schema;
        let mut readers = self.readers();
        if let MoveColumns::RowAndColumn([_, column]) = moves {
            let is_letter =
                |row: &Record| row.field(*column).starts_with(char::is_alphabetic) && row.field(*column).len() == 1;
            let notation = if sample.share(is_letter) > 0.5 { Notation::Algebraic } else { Notation::Pairs };
            readers.retain(|reader| reader.notation == notation);
        }
        if *moves == MoveColumns::NONE {
            readers.truncate(1);
        }
        if readers.is_empty() {
            stop!(Usage, "a row and a column are --notation pairs, or algebraic if the column is a letter");
        }
        let is_pinned = readers.len() == 1 && (columns.is_named() || sample.layout.whole_column().is_some());
        let candidate = |reader: MoveReader| {
            let schema = LogSchema {
                moves: moves.clone(),
                reader,
                long: *long,
                has_own_rules: false,
                skips_illegal: self.skip_illegal,
            };
            let has_unusual_base = self.base.is_none() && reader.base != reader.notation.usual_base();
            columns.with_schema(schema).unusual(has_unusual_base).pinned(is_pinned)
        };
        Ok(readers.into_iter().map(candidate).collect())
    }
}
