//! The message about a game's fault: what is wrong with the move, and what would mend it.

use crate::game::read::formats::RecordedGame;
use crate::game::read::log::USUAL_NOTATIONS;
use crate::game::read::log::schema::{LogSchema, LoggedGame, MoveColumns};
use crate::game::read::moves::MoveReader;
use crate::game::replay::{self, Fault};
use crate::game::{Game, IllegalMove};
use crate::input::Record;
use crate::text::excerpt;

/// Explains the `fault` of the move at `index`. `logged` is the game as `schema` read it from `record`.
pub fn explain_fault(fault: Fault, index: usize, record: &Record, logged: &LoggedGame, schema: &LogSchema) -> String {
    let row = logged.row_of(record, index);
    if let Some(flaw) = row.flaw {
        return flaw.to_owned();
    }
    if matches!(schema.moves, MoveColumns::List(column) if !row.has_field(column)) {
        return "the record has no moves field; add one, empty if no move was made".to_owned();
    }
    if RecordedGame::of(record).is_some_and(|game| game.ends_in_forfeit) && index + 1 == logged.list.moves.len() {
        return format!(
            "the episode marks move {} as INVALID, which is a forfeit; --on-illegal lose scores it so",
            index + 1
        );
    }
    // A gap in the numbers of the moves ends the list with an unreadable move.
    if fault == Fault::Unreadable
        && index + 1 == logged.list.moves.len()
        && let Some(ply) = logged.list.missing_ply
    {
        return format!(
            "the game has no move numbered {ply}; check that none of its moves was lost, and that they stand together"
        );
    }

    let the_move = format!("move {} of {}", index + 1, excerpt(&schema.moves.text_in(&row)));
    let rules = schema.reader.rules;
    let hint = || hint(fault, record, schema);
    match fault {
        Fault::Unreadable => format!("{the_move} cannot be read as {}{}", schema.reader.notation.name(), hint()),
        Fault::TurnOrder => format!("{the_move} is by the player who made the move before; check for a lost move"),
        Fault::Illegal(IllegalMove::OffBoard) => {
            format!("{the_move} is off the {}x{} board{}", rules.width(), rules.height(), hint())
        }
        Fault::Illegal(IllegalMove::AfterEnd) => {
            format!("{the_move} comes after the end of the game, and is not counted")
        }
        Fault::Illegal(illegal) => format!("{the_move} is illegal: {illegal}{}", hint()),
    }
}

/// The end of the message. It names a flag only if the game is legal with that flag.
fn hint(fault: Fault, record: &Record, schema: &LogSchema) -> String {
    if schema.has_own_rules {
        return String::new();
    }
    let reader = schema.reader;
    if fault == Fault::Illegal(IllegalMove::OffBoard) {
        let base = 1 - reader.base;
        if is_legal(record, &schema.with_reader(MoveReader { base, ..reader }), OnIllegal::Stop) {
            return format!("; it is legal with --base {base}");
        }
    }
    if fault == Fault::Unreadable {
        for notation in USUAL_NOTATIONS {
            let other_reader = MoveReader { notation, base: notation.usual_base(), ..reader };
            if is_legal(record, &schema.with_reader(other_reader), OnIllegal::Stop) {
                return format!("; it reads as --notation {}", notation.name());
            }
        }
    }
    if is_legal(record, schema, OnIllegal::Skip) {
        return "; if the player tried again, pass --on-illegal skip".to_owned();
    }
    "; mend it in the log".to_owned()
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum OnIllegal {
    Stop,
    Skip,
}

/// Whether the record reads as a game that has no fault, and more legal moves than skipped ones.
fn is_legal(record: &Record, schema: &LogSchema, on_illegal: OnIllegal) -> bool {
    let mut logged = LoggedGame::default();
    schema.read(record, &mut logged);
    let mut game = Game::new(schema.reader.rules);
    let replay = replay::replay(&mut game, &logged.list.moves, logged.list.movers(), on_illegal == OnIllegal::Skip);
    replay.fault.is_none() && game.plies() > replay.skipped
}
