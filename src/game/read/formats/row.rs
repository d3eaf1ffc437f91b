//! A recorded game as a row of CSV.
//!
//! The last two columns carry the game's rules and its flaw to the job, as numbers. They have no names, so that no flag
//! finds them. This game of SGF becomes the row below it:
//!
//! ```text
//! (;GM[4]PB[ann]PW[bob]RE[B+R];B[hh];W[ih])
//!
//! first,second,recorded,moves,,
//! ann,bob,A,"[(X,8,8) (O,8,9)]",15 15 5 0 0,
//! ```

use super::recorded_game::{GameFlaw, RecordedGame, RecordedNotation, RecordedResult, RecordedRules};
use crate::input::{Record, push_row};

pub const HEADER: &[u8] = b"first,second,recorded,moves,,\n";
/// The column that has a game's moves.
pub const MOVES_COLUMN: usize = 3;
const RULES_COLUMN: usize = 4;
const FLAW_COLUMN: usize = 5;

/// Every notation, in the order of their numbers.
const NOTATIONS: [RecordedNotation; 3] =
    [RecordedNotation::Pairs, RecordedNotation::Squares, RecordedNotation::Numbers];

/// Appends the row of a game to `csv`.
pub fn write_row(mut game: RecordedGame, csv: &mut Vec<u8>) {
    // A line break in a name would put every later row on the wrong line.
    for byte in game.players.iter_mut().flatten() {
        if byte.is_ascii_control() {
            *byte = b' ';
        }
    }
    // Without brackets, a game of one pair would look like a list of its parts.
    if game.rules.is_some_and(|rules| rules.notation == RecordedNotation::Pairs) {
        game.moves = [b"[", &game.moves[..], b"]"].concat();
    }
    let [first, second] = &game.players;
    let result = match game.result {
        Some(RecordedResult::FirstWins) => "A",
        Some(RecordedResult::SecondWins) => "B",
        Some(RecordedResult::Draw) => "Draw",
        None => "",
    };
    let rules = game.rules.map(format_rules).unwrap_or_default();
    let flaw = game.flaw.map(|flaw| (flaw as u8).to_string()).unwrap_or_default();
    let cells =
        [first.trim_ascii(), second.trim_ascii(), result.as_bytes(), &game.moves, rules.as_bytes(), flaw.as_bytes()];
    push_row(cells, csv);
}

/// The rules of the game in such a row, and the message for its flaw if it cannot be judged.
pub fn rules_and_flaw_of(row: &Record) -> (Option<RecordedRules>, Option<&'static str>) {
    let rules = parse_rules(row.field(RULES_COLUMN));
    let flaw = parse_flaw(row.field(FLAW_COLUMN));
    (rules, flaw.map(GameFlaw::message))
}

fn format_rules(rules: RecordedRules) -> String {
    let gravity = u8::from(rules.has_gravity);
    let notation = rules.notation as u8;
    format!("{} {} {} {gravity} {notation}", rules.width, rules.height, rules.connect)
}

fn parse_rules(cell: &str) -> Option<RecordedRules> {
    let mut numbers = cell.split(' ');
    let mut next_number = || numbers.next()?.parse::<usize>().ok();
    Some(RecordedRules {
        width: next_number()?,
        height: next_number()?,
        connect: next_number()?,
        has_gravity: next_number()? == 1,
        notation: *NOTATIONS.get(next_number()?)?,
    })
}

fn parse_flaw(cell: &str) -> Option<GameFlaw> {
    let number: usize = cell.parse().ok()?;
    GameFlaw::ALL.get(number).copied()
}
