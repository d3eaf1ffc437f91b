//! Variants of a candidate, which are proposed only if the sample shows signs of them.

use super::options::MAX_GAME_BYTES;
use super::schema::{LogSchema, LoggedGame, MoveColumns};
use crate::game::read::moves::MoveReader;
use crate::input::{Candidate, SampleRecords};

/// The numbers that logs fill their lists with, the likeliest first.
const USUAL_PADDINGS: [i16; 2] = [-1, 0];
/// How many records are searched for padding.
const MAX_PADDED_RECORDS: usize = 100;
/// A record of this length or more is too costly to read twice.
const MAX_PADDED_BYTES: usize = 100_000;
/// Lists must be this long for a single -1 at their end to pass for padding.
const MIN_MOVES_FOR_LONE_PADDING: usize = 5;
/// How many games are searched for players' numbers.
const MAX_NUMBERED_GAMES: usize = 10;

/// The candidate with -1 or 0 as padding, if all lists have one length and some end in that number.
pub fn with_padding(candidate: &Candidate<LogSchema>, sample: &SampleRecords) -> Option<Candidate<LogSchema>> {
    let schema = &candidate.schema;
    if schema.long.is_some() || schema.reader.padding.is_some() {
        return None;
    }
    for padding in USUAL_PADDINGS {
        let is_a_move = padding >= schema.reader.base as i16;
        if is_a_move || !sample.text().contains(&padding.to_string()) {
            continue;
        }
        let padded = schema.with_reader(MoveReader { padding: Some(padding), ..schema.reader });
        let Some(lists) = measure_padding(schema, &padded, sample) else { continue };
        if lists.max_padding > 1 {
            return Some(candidate.with_schema(padded));
        }
        // One -1 at the end of a list may be a move that failed, and one 0 a cell.
        if lists.max_padding == 1 && padding < 0 && lists.length >= MIN_MOVES_FOR_LONE_PADDING {
            let notice = format!("a last {padding} is read as padding; --padding={padding} says so");
            return Some(candidate.with_schema(padded).with_notices([notice]));
        }
    }
    None
}

/// Lists that all have one length.
struct PaddedLists {
    /// The items of each list, with its padding.
    length: usize,
    /// The most items of one list that are padding.
    max_padding: usize,
}

/// Reads the first records under both schemas. `None` if there are no lists, or they differ in length.
fn measure_padding(plain: &LogSchema, padded: &LogSchema, sample: &SampleRecords) -> Option<PaddedLists> {
    let mut plain_game = LoggedGame::default();
    let mut padded_game = LoggedGame::default();
    let mut common_length = None;
    let mut max_padding = 0;
    for record in sample.records().take(MAX_PADDED_RECORDS).filter(|record| record.text.len() < MAX_PADDED_BYTES) {
        plain.read(&record, &mut plain_game);
        padded.read(&record, &mut padded_game);
        let length = plain_game.list.moves.len();
        if *common_length.get_or_insert(length) != length {
            return None;
        }
        max_padding = max_padding.max(length.saturating_sub(padded_game.list.moves.len()));
    }
    Some(PaddedLists { length: common_length?, max_padding })
}

/// The candidate with a player's number before each move, as in `[[1, 3], [2, 4]]`, if those numbers alternate in
/// most of the first games.
pub fn with_numbered_players(candidate: &Candidate<LogSchema>, sample: &SampleRecords) -> Option<Candidate<LogSchema>> {
    let schema = &candidate.schema;
    if !matches!(schema.moves, MoveColumns::List(_)) || sample.text().len() >= MAX_GAME_BYTES {
        return None;
    }
    let numbered = schema.with_reader(MoveReader { numbered_players: true, ..schema.reader });
    let mut logged = LoggedGame::default();
    let mut games = 0;
    let mut alternating = 0;
    for record in sample.records().take(MAX_NUMBERED_GAMES) {
        numbered.read(&record, &mut logged);
        let movers = logged.list.movers();
        if movers.len() <= 2 {
            continue;
        }
        games += 1;
        if movers.windows(3).all(|three| three[0] == three[2] && three[0] != three[1]) {
            alternating += 1;
        }
    }
    (alternating * 2 > games).then(|| candidate.with_schema(numbered).rare(true))
}
