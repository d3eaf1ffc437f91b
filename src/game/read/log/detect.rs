//! Games as a subject of detection: the notations and bases that are open, and how well each reads.

use super::columns::{self, LIST_NAMES, LONG_NAMES, MOVE_STEMS, OWN_NAME};
use super::schema::{Log, LogSchema, Source};
use crate::error::{Result, stop};
use crate::game::jobs::moves::options::Moves;
use crate::game::moves::{Move, MoveList};
use crate::game::notation::Notation;
use crate::game::read::formats::MOVES_COLUMN;
use crate::game::read::moves::Reader;
use crate::game::replay::Fault;
use crate::game::{Game, IllegalMove, Rules, replay};
use crate::input::{Candidate, Grade, Grader, Layout, Record, RecordKind, SampleRecords, Vocabulary};

const ID_NAMES: [&str; 9] = ["gameid", "id", "game", "gamenumber", "gameno", "matchid", "uuid", "match", "episode"];
/// No game is written at greater length, so a longer text is not parsed to find that out.
const LONGEST_TRIED: usize = 2 << 20;

impl RecordKind for Moves {
    type Schema = LogSchema;
    type Scratch = (Log, Option<Box<Game>>);

    fn vocabulary(&self) -> Vocabulary<'_> {
        let players = self.standings.iter().chain(&self.players).flatten();
        Vocabulary {
            names_may_be_data: false,
            noun: "game",
            fix: "write moves like [[0,0],[1,1]], 51937 or b2 a1, or name their columns with --moves",
            columns: if self.long { &[&LIST_NAMES, &LONG_NAMES] } else { &[&LIST_NAMES, &[OWN_NAME]] },
            stems: &MOVE_STEMS,
            flagged: self.move_columns.iter().chain(&self.expect).chain(players).map(String::as_str).collect(),
            ids: &ID_NAMES,
            lists: &["games", "matches"],
        }
    }

    fn is_data(&self, text: &str) -> bool {
        self.moves_in(text, &mut MoveList::default()).is_some_and(|(moves, is_on_board)| moves > 0 && is_on_board)
    }

    fn candidates(&self, sample_records: &SampleRecords) -> Result<Vec<Candidate<LogSchema>>> {
        if sample_records.layout.has_own_rules {
            // Each game's reader is chosen when it is judged.
            let schema = LogSchema {
                source: Source::List(MOVES_COLUMN),
                reader: Reader::new(self.rules, Notation::Pairs, 1),
                long: None,
                has_own_rules: true,
            };
            return Ok(vec![sample_records.candidate(schema, &[MOVES_COLUMN])?.named(true).pinned(true)]);
        }
        let mut candidates = Vec::new();
        for found in columns::find(self, sample_records)? {
            let (source, long) = &found.schema;
            let mut readers = self.readers();
            readers.retain(|reader| !matches!(source, Source::RowAndColumn(_)) || reader.notation == Notation::Pairs);
            if readers.is_empty() {
                stop!(Usage, "a row and a column are --notation pairs");
            }
            let is_pinned = readers.len() == 1 && (found.is_named() || sample_records.layout.whole_column().is_some());
            for reader in readers {
                let schema = LogSchema { source: source.clone(), reader, long: *long, has_own_rules: false };
                let is_unusual = self.base.is_none() && reader.base != reader.notation.usual_base();
                let candidate = found.with(schema).unusual(is_unusual).pinned(is_pinned);
                let variants =
                    [self.padded(&candidate, sample_records), with_numbered_players(&candidate, sample_records)];
                candidates.extend([candidate].into_iter().chain(variants.into_iter().flatten()));
            }
        }
        Ok(candidates)
    }

    fn grade(&self, schema: &LogSchema, record: &Record, (log, game): &mut Self::Scratch, grader: &mut Grader) {
        if schema.has_own_rules {
            return grader.add(Grade::SOUND, ());
        }
        if schema.source.columns().iter().any(|&column| record.field(column).len() > LONGEST_TRIED) {
            return grader.add(Grade::UNREADABLE, ());
        }
        schema.read(record, log);
        let (list, game) = (&log.list, game.get_or_insert_with(|| Box::new(Game::new(self.rules))));
        let replay = replay::replay(game, &list.moves, list.movers(), self.skip_illegal);
        let is_off_board = |attempt: &Move| attempt.is_readable() && attempt.on_board(self.rules).is_none();
        let off_board = Grade::MISFIT.because("has moves off the board");
        let grade = match replay.fault {
            _ if list.missing.is_some() => Grade::FAULTY.because("lacks some of its moves"),
            Some((Fault::Unreadable, _)) => Grade::UNREADABLE,
            _ if !self.skip_illegal && !list.moves.iter().all(|attempt| attempt.is_readable()) => Grade::UNREADABLE,
            _ if list.is_bare_pair && self.notation.is_none() => Grade::MISFIT.expected(),
            None if replay.skipped > game.plies() => Grade::MISFIT.because("has more moves skipped than played"),
            None if list.moves.iter().any(is_off_board) => off_board.expected(),
            _ if list.moves.iter().any(is_off_board) => off_board,
            Some((Fault::Illegal(IllegalMove::Floating), _)) => {
                Grade::MISFIT.because("has floating stones; rows count from the top")
            }
            Some(_) => Grade::FAULTY.because("has illegal moves"),
            None if list.moves.is_empty() => Grade::ODD.because("has no moves"),
            None if list.moves.len() == 1 => Grade::FAULTY.because("is one move long"),
            None if replay.skipped > 0 => Grade::FAULTY.expected(),
            None => Grade::SOUND,
        };
        grader.add(grade, (game.played(), replay.fault.map(|(fault, _)| fault.code())));
    }

    fn flags(&self, schema: &LogSchema, layout: &Layout) -> Vec<String> {
        if schema.has_own_rules {
            return Vec::new();
        }
        let Reader { notation, base, padding, .. } = schema.reader;
        let base = matches!(notation, Notation::Pairs | Notation::Cells).then(|| format!("--base {base}"));
        let moves = layout.column_flag("--moves", schema.source.columns());
        let padding = padding.map(|padding| format!("--padding={padding}"));
        [moves, Some(format!("--notation {}", notation.name())), base, padding].into_iter().flatten().collect()
    }

    fn hints(&self) -> Vec<(String, Self)> {
        let mut hints = Vec::new();
        let mut add = |is_open: bool, flag: &str, moves: Self| hints.extend(is_open.then(|| (flag.to_owned(), moves)));
        add(!self.long, "--long", self.clone().long(true));
        for base in [0, 1] {
            add(self.base == Some(1 - base), &format!("--base {base}"), self.clone().base(base));
        }
        for notation in [Notation::Cells, Notation::Pairs, Notation::Algebraic] {
            let is_open = self.notation.map_or(notation == Notation::Pairs, |chosen| chosen != notation);
            add(is_open, &format!("--notation {}", notation.name()), self.clone().notation(notation));
        }
        add(!self.skip_i && self.rules.width() > 8, "--skip-i", self.clone().skip_i(true));
        add(!self.skip_illegal, "--on-illegal skip", self.clone().skip_illegal(true));
        for (name, rules) in [("connect-four", Rules::CONNECT_FOUR), ("gomoku", Rules::GOMOKU)] {
            add(self.rules == Rules::TIC_TAC_TOE, &format!("--game {name}"), Self { rules, ..self.clone() });
        }
        hints
    }
}

impl Moves {
    /// The readers that the flags leave open, the likeliest first.
    fn readers(&self) -> Vec<Reader> {
        let notations = self
            .notation
            .map_or(vec![Notation::Cells, Notation::Pairs, Notation::Algebraic], |notation| vec![notation]);
        let bases = |notation: Notation| match (notation, self.base) {
            (Notation::Algebraic | Notation::Magic, _) => vec![1],
            (_, Some(base)) => vec![base],
            (_, None) => vec![notation.usual_base(), 1 - notation.usual_base()],
        };
        let reader = |notation, base| Reader {
            ungrouped_pairs: self.notation.is_some(),
            padding: self.padding,
            skips_i: self.skip_i,
            ..Reader::new(self.rules, notation, base)
        };
        notations
            .into_iter()
            .flat_map(|notation| bases(notation).into_iter().map(move |base| reader(notation, base)))
            .collect()
    }

    /// The fewest moves that `text` can be read as, and whether they can all be on the board.
    pub(super) fn moves_in(&self, text: &str, list: &mut MoveList) -> Option<(usize, bool)> {
        let readers = self.readers().into_iter().filter(|_| text.len() <= LONGEST_TRIED);
        let found = readers.filter_map(|reader| {
            reader.read(text, list);
            let is_on_board = list.moves.iter().all(|attempt| attempt.on_board(self.rules).is_some());
            list.moves.iter().all(|attempt| attempt.is_readable()).then_some((list.moves.len(), is_on_board))
        });
        found.min_by_key(|&(moves, is_on_board)| (!is_on_board, moves))
    }

    /// The same reading with -1 or 0 as padding, if the lists have one length and some end so.
    fn padded(&self, candidate: &Candidate<LogSchema>, sample_records: &SampleRecords) -> Option<Candidate<LogSchema>> {
        let schema = Some(&candidate.schema).filter(|schema| schema.long.is_none() && self.padding.is_none())?;
        let (mut log, mut padded_log) = (Log::default(), Log::default());
        let paddings = [-1, 0].into_iter().filter(|&padding| padding < schema.reader.base as i16);
        paddings.filter(|padding| sample_records.text().contains(&padding.to_string())).find_map(|padding| {
            let padded = LogSchema { reader: Reader { padding: Some(padding), ..schema.reader }, ..schema.clone() };
            let (mut length, mut most_padding) = (None, 0);
            for record in sample_records.records().take(100).filter(|record| record.text.len() < 100_000) {
                schema.read(&record, &mut log);
                padded.read(&record, &mut padded_log);
                if *length.get_or_insert(log.list.moves.len()) != log.list.moves.len() {
                    return None;
                }
                most_padding = most_padding.max(log.list.moves.len().saturating_sub(padded_log.list.moves.len()));
            }
            // One -1 at the end of a list may be a move that failed, and one 0 a cell.
            let is_plausible = most_padding > 1 || (most_padding == 1 && padding < 0 && length > Some(4));
            let notice = (most_padding == 1)
                .then(|| format!("a last {padding} is read as padding; --padding={padding} says so"));
            is_plausible.then(|| candidate.with(padded).with_notices(notice))
        })
    }
}

/// The same reading with a player's number before each move, if the games start so.
fn with_numbered_players(
    candidate: &Candidate<LogSchema>,
    sample_records: &SampleRecords,
) -> Option<Candidate<LogSchema>> {
    let schema =
        LogSchema { reader: Reader { numbered_players: true, ..candidate.schema.reader }, ..candidate.schema.clone() };
    let mut log = Log::default();
    let alternates = |record: Record| {
        schema.read(&record, &mut log);
        let movers = log.list.movers();
        (movers.len() > 2).then(|| movers.windows(3).all(|three| three[0] == three[2] && three[0] != three[1]))
    };
    let is_list = matches!(schema.source, Source::List(_)) && sample_records.text().len() < LONGEST_TRIED;
    let games: Vec<bool> = sample_records.records().take(if is_list { 10 } else { 0 }).filter_map(alternates).collect();
    (games.iter().filter(|&&alternates| alternates).count() * 2 > games.len())
        .then(|| candidate.with(schema).rare(true))
}
