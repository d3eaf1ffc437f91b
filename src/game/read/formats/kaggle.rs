//! Kaggle's episodes, which may stand alone, in a list, or one on each line.
//!
//! An episode is a JSON object. ConnectX has its board in `configuration`, and its moves in `steps`:
//!
//! ```text
//! {"configuration": {"rows": 6, "columns": 7, "inarow": 4}, "info": {"TeamNames": ["ann", "bob"]},
//!  "rewards": [1, -1], "steps": [[{"action": 0}, {"action": 0}], [{"action": 3}, {"action": 0}], ...]}
//! ```
//!
//! Game Arena plays its games through OpenSpiel. It names the game in `configuration`, and has the moves in
//! `info.actionHistory`.

use std::cmp::Ordering;

use super::episode_json::{JsonObject, ValueEnd, list_items};
use super::recorded_game::{GameFlaw, RecordedGame, RecordedNotation, RecordedResult, RecordedRules};
use crate::input::json::unquote;

const CONNECT_FOUR: RecordedRules =
    RecordedRules { width: 7, height: 6, connect: 4, has_gravity: true, notation: RecordedNotation::Numbers };
const TIC_TAC_TOE: RecordedRules =
    RecordedRules { width: 3, height: 3, connect: 3, has_gravity: false, notation: RecordedNotation::Numbers };
/// The keys of the configuration that may name a game of OpenSpiel.
const OPEN_SPIEL_KEYS: [&str; 2] = ["openSpielGameString", "openSpielGameName"];

/// Whether `head` starts with an episode, or with a list of them. It may end in the middle of the first.
pub fn starts_game(head: &[u8]) -> bool {
    // This rules out most other JSON without reading it.
    if memchr::memmem::find(head, b"\"configuration\"").is_none() {
        return false;
    }
    let first_item = head.strip_prefix(b"[").unwrap_or(head).trim_ascii_start();
    let episode = JsonObject::parse(valid_prefix(first_item));
    let configuration = episode.object("configuration");
    let is_open_spiel = OPEN_SPIEL_KEYS.iter().any(|key| configuration.has(key));
    // Somebody's own log may have kept the configuration beside its moves.
    (is_open_spiel || is_connect_x(&episode, &configuration)) && !episode.has("moves")
}

/// Reads the episode at the start of `bytes`, and returns it with its length.
pub fn read_game(bytes: &[u8]) -> (RecordedGame, usize) {
    let end = ValueEnd::find(bytes);
    let length = end.length_in(bytes);
    let text = valid_prefix(&bytes[..length]);
    let episode = JsonObject::parse(text);
    let info = episode.object("info");
    let mut game = RecordedGame {
        players: team_names(&info).unwrap_or_default(),
        result: result_from_rewards(&episode),
        rules: rules_of(&episode),
        ..RecordedGame::default()
    };
    let is_utf8 = text.len() == length;
    match end {
        ValueEnd::CutShort => game.note_flaw(GameFlaw::CutShort),
        ValueEnd::TooDeep => game.note_flaw(GameFlaw::Damaged),
        ValueEnd::At(_) => match actions(&episode, &info) {
            Some(_) if game.rules.is_none() => game.note_flaw(GameFlaw::OtherGame),
            Some(actions) if is_utf8 => game.moves = format!("[{}]", actions.join(", ")).into_bytes(),
            _ => game.note_flaw(GameFlaw::Damaged),
        },
    }
    (game, length)
}

/// The text up to the first byte that is not UTF-8, since a sample may end in the middle of a character.
fn valid_prefix(bytes: &[u8]) -> &str {
    bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid())
}

fn is_connect_x(episode: &JsonObject, configuration: &JsonObject) -> bool {
    configuration.has("inarow") || episode.get("name") == "\"connectx\""
}

/// `None` if the episode is of some other game.
fn rules_of(episode: &JsonObject) -> Option<RecordedRules> {
    let configuration = episode.object("configuration");
    let open_spiel_game =
        OPEN_SPIEL_KEYS.iter().map(|key| unquote(configuration.get(key))).find(|game| !game.is_empty());
    if let Some(game) = open_spiel_game {
        open_spiel_rules(&game, &configuration.object("openSpielGameParameters"))
    } else if is_connect_x(episode, &configuration) {
        Some(connect_four_rules(&|key| configuration.get(key).parse().ok(), "inarow"))
    } else {
        None
    }
}

/// The rules of a `game` such as `connect_four(rows=5,columns=6)`. The `parameters` override those in its name.
fn open_spiel_rules(game: &str, parameters: &JsonObject) -> Option<RecordedRules> {
    let in_name = |key: &str| {
        let value = game.split(['(', ',', ')']).find_map(|part| part.trim().strip_prefix(key)?.strip_prefix('='))?;
        value.parse().ok()
    };
    let parameter = |key: &str| parameters.get(key).parse().ok().or_else(|| in_name(key));
    match game.split('(').next()? {
        "connect_four" => Some(connect_four_rules(&parameter, "x_in_row")),
        "tic_tac_toe" => Some(TIC_TAC_TOE),
        _ => None,
    }
}

/// Connect Four, with whatever sizes `parameter` gives. `connect_key` is the parameter for the length of a line.
fn connect_four_rules(parameter: &dyn Fn(&str) -> Option<usize>, connect_key: &str) -> RecordedRules {
    RecordedRules {
        width: parameter("columns").unwrap_or(CONNECT_FOUR.width),
        height: parameter("rows").unwrap_or(CONNECT_FOUR.height),
        connect: parameter(connect_key).unwrap_or(CONNECT_FOUR.connect),
        ..CONNECT_FOUR
    }
}

/// The items of a list that has one for each of the two agents.
fn per_agent(list: &str) -> Option<[&str; 2]> {
    list_items(list)?.try_into().ok()
}

fn team_names(info: &JsonObject) -> Option<[Vec<u8>; 2]> {
    let names = per_agent(info.get("TeamNames"))?;
    Some(names.map(|name| if name == "null" { Vec::new() } else { unquote(name).into_bytes() }))
}

/// The agent with the greater reward has won, if the episode is over.
fn result_from_rewards(episode: &JsonObject) -> Option<RecordedResult> {
    let [first, second] = per_agent(episode.get("rewards"))?.map(|reward| reward.parse::<f64>().ok());
    let has_reward = first.is_some() || second.is_some();
    if !has_reward || episode.get("statuses").contains("\"ACTIVE\"") {
        return None;
    }
    // An agent that has failed gets no reward at all, and has lost: `None` is less than any number.
    Some(match first.partial_cmp(&second)? {
        Ordering::Greater => RecordedResult::FirstWins,
        Ordering::Less => RecordedResult::SecondWins,
        Ordering::Equal => RecordedResult::Draw,
    })
}

/// The text of each move. `None` if the list that has them is missing or malformed.
fn actions(episode: &JsonObject, info: &JsonObject) -> Option<Vec<String>> {
    if info.has("actionHistory") {
        return Some(list_items(info.get("actionHistory"))?.into_iter().map(unquote).collect());
    }
    let steps = list_items(episode.get("steps"))?;
    let (_empty_board, steps) = steps.split_first()?;
    let mut actions = Vec::new();
    for (ply, step) in steps.iter().enumerate() {
        // The agent that is idle shows an action of 0 too, so only the turn tells who moved.
        let mover = JsonObject::parse(list_items(step)?.get(ply % 2)?);
        actions.push(mover.get("action").to_owned());
    }
    // An agent that has failed ends the episode with no action.
    actions.pop_if(|last| last == "null" || last.is_empty());
    Some(actions)
}
