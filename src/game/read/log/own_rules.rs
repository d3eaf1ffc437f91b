//! How to read a game that says what its rules are, as in SGF.

use super::options::LogOptions;
use super::schema::LogSchema;
use crate::engine::Inputs;
use crate::game::read::formats::{RecordedGame, RecordedNotation, RecordedRules, first_recorded_rules};
use crate::game::read::moves::MoveReader;
use crate::game::{Notation, Rules};
use crate::input::Record;

const NOT_GOMOKU: &str = "the game is not gomoku, since it lacks the property GM[4]; if it is, pass --game gomoku";
const NO_SUCH_BOARD: &str =
    "the game's board is missing, above 26x26 or too small for a line; mend it, or pass --board";

/// What a game says about how it is to be read and judged.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct GameVariant {
    pub rules: Rules,
    notation: RecordedNotation,
}

impl LogOptions {
    /// Takes the rules from the first input, if it has its own. A job does this before it starts, since its columns
    /// and their checks depend on the rules.
    pub fn adopt_rules(&mut self, inputs: &mut Inputs) {
        if let Some(recorded) = inputs.sources.first_mut().and_then(first_recorded_rules)
            && let Some(rules) = self.resolve_rules(recorded)
        {
            self.rules = rules;
        }
    }

    /// The variant of a game that has its own rules, or the flaw that keeps it from being judged.
    #[inline]
    pub fn variant_of(&self, record: &Record) -> Result<GameVariant, &'static str> {
        let game = RecordedGame::of(record).ok_or(NO_SUCH_BOARD)?;
        if game.is_other_game && !self.asks_for_gomoku {
            return Err(NOT_GOMOKU);
        }
        if let Some(flaw) = record.flaw.or(game.flaw.map(|flaw| flaw.message())) {
            return Err(flaw);
        }
        let recorded = game.rules.ok_or(NO_SUCH_BOARD)?;
        let rules = self.resolve_rules(recorded).ok_or(NO_SUCH_BOARD)?;
        Ok(GameVariant { rules, notation: recorded.notation })
    }

    /// The `schema` of a format with its own rules, for the games of one variant.
    pub fn schema_for(&self, variant: GameVariant, schema: &LogSchema) -> LogSchema {
        let reader = match variant.notation {
            RecordedNotation::Pairs => MoveReader::new(variant.rules, Notation::Pairs, 1),
            RecordedNotation::Squares => MoveReader::new(variant.rules, Notation::Algebraic, 1),
            RecordedNotation::Numbers => MoveReader::new(variant.rules, Notation::Cells, 0),
        };
        schema.with_reader(MoveReader { skips_i: self.skip_i, ..reader })
    }

    /// The rules of a game that says what they are, as far as the options leave them open. `None` if there is no
    /// such board.
    #[inline]
    fn resolve_rules(&self, recorded: RecordedRules) -> Option<Rules> {
        let width = if self.fixed_board { self.rules.width() } else { recorded.width };
        let height = if self.fixed_board { self.rules.height() } else { recorded.height };
        let connect = if self.fixed_connect { self.rules.connect() } else { recorded.connect };
        let rules = Rules::new(width, height, connect).ok()?.with_gravity(recorded.has_gravity);
        if self.asks_for_renju || (recorded.is_renju && !self.asks_for_exact) {
            Some(rules.with_renju(true))
        } else {
            Some(rules.with_exact(self.asks_for_exact || recorded.is_exact))
        }
    }
}
