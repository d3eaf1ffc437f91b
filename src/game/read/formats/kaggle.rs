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

use super::episode_json::{from_item, members, per_agent, unquoted};
use super::recorded_game::{GameFlaw, RecordedGame, RecordedNotation, RecordedResult, RecordedRules};
use crate::input::json::{for_each_item, value_end};

const CONNECT_FOUR: RecordedRules = RecordedRules {
    width: 7,
    height: 6,
    connect: 4,
    has_gravity: true,
    is_exact: false,
    is_renju: false,
    notation: RecordedNotation::Numbers,
};
const TIC_TAC_TOE: RecordedRules = RecordedRules {
    width: 3,
    height: 3,
    connect: 3,
    has_gravity: false,
    is_exact: false,
    is_renju: false,
    notation: RecordedNotation::Numbers,
};

/// Whether `head` starts with an episode, or with a list of them. It may end in the middle of the first.
pub fn starts_game(head: &[u8]) -> bool {
    // This rules out most other JSON without reading it.
    if memchr::memmem::find(head, b"\"configuration\"").is_none() {
        return false;
    }
    let first_item = head.strip_prefix(b"[").unwrap_or(head).trim_ascii_start();
    // A sample may end in the middle of a character.
    let episode = first_item.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    let [configuration, name, moves] = members(episode, ["configuration", "name", "moves"]);
    let is_open_spiel = open_spiel_names(configuration) != ["", ""];
    // Somebody's own log may have kept the configuration beside its moves.
    (is_open_spiel || is_connect_x(name, configuration)) && moves.is_empty()
}

/// Whether a byte may stand between two episodes, which may be the items of a list.
pub fn is_separator(byte: u8) -> bool {
    byte.is_ascii_whitespace() || b"[,]".contains(&byte)
}

/// The length of the whole episodes at the start of `bytes`.
pub fn whole_length(bytes: &[u8]) -> usize {
    let mut length = 0;
    while let Some(gap) = bytes[length..].iter().position(|&byte| !is_separator(byte))
        && let Ok(Some(end)) = value_end(bytes, length + gap)
    {
        length = end;
    }
    length
}

/// Reads the episode at the start of `text`, and returns its length. Only the first `valid_length` bytes are as the
/// file has them.
pub fn read_game(text: &str, valid_length: usize, game: &mut RecordedGame) -> usize {
    let end = value_end(text.as_bytes(), 0);
    // An episode without an end takes all the text.
    let length = if let Ok(Some(end)) = end { end } else { text.len() };
    let keys = ["configuration", "name", "info", "rewards", "statuses", "steps"];
    let [configuration, name, info, rewards, statuses, steps] = members(&text[..length.min(valid_length)], keys);
    let [team_names, action_history] = members(info, ["TeamNames", "actionHistory"]);

    for (seat, team) in per_agent(team_names).into_iter().flatten().enumerate() {
        if team != "null" {
            game.set_player(seat, &unquoted(team));
        }
    }
    game.result = result_from_rewards(rewards, statuses);
    game.rules = rules_of(name, configuration);
    let invalid_agent =
        per_agent(statuses).and_then(|statuses| statuses.iter().position(|&status| status == "\"INVALID\""));
    let moves = game.moves.text_for_parser();
    game.flaw = match end {
        // Stray text has no end of its own, so it also runs to the end of a chunk.
        Ok(None) if text.starts_with('{') => Some(GameFlaw::CutShort),
        Ok(None) | Err(_) => Some(GameFlaw::Damaged),
        Ok(Some(_)) => match write_actions(action_history, steps, moves) {
            Some(_) if game.rules.is_none() => Some(GameFlaw::OtherGame),
            Some(count) if length <= valid_length => {
                // If it is still that agent's turn, the episode has left its action out.
                game.ends_in_forfeit = invalid_agent == Some(count % 2);
                if game.ends_in_forfeit {
                    moves.insert_str(moves.len() - "]".len(), if count == 0 { "-1" } else { ", -1" });
                }
                None
            }
            _ => Some(GameFlaw::Damaged),
        },
    };
    if game.flaw.is_some() {
        moves.clear();
    }
    length
}

/// The values of the configuration that may name a game of OpenSpiel.
fn open_spiel_names(configuration: &str) -> [&str; 2] {
    members(configuration, ["openSpielGameString", "openSpielGameName"])
}

/// `name` is that of the episode.
fn is_connect_x(name: &str, configuration: &str) -> bool {
    name == "\"connectx\"" || members(configuration, ["inarow"]) != [""]
}

/// `None` if the episode is of some other game.
fn rules_of(name: &str, configuration: &str) -> Option<RecordedRules> {
    if let Some(game) = open_spiel_names(configuration).into_iter().map(unquoted).find(|game| !game.is_empty()) {
        let [parameters] = members(configuration, ["openSpielGameParameters"]);
        open_spiel_rules(&game, parameters)
    } else if is_connect_x(name, configuration) {
        let sizes = members(configuration, ["columns", "rows", "inarow"]);
        Some(connect_four_rules(sizes.map(|size| size.parse().ok())))
    } else {
        None
    }
}

/// The rules of a `game` such as `connect_four(rows=5,columns=6)`. The `parameters` override those in its name.
fn open_spiel_rules(game: &str, parameters: &str) -> Option<RecordedRules> {
    let in_name = |key: &str| {
        let value = game.split(['(', ',', ')']).find_map(|part| part.trim().strip_prefix(key)?.strip_prefix('='))?;
        value.parse().ok()
    };
    let parameter = |key: &str| members(parameters, [key])[0].parse().ok().or_else(|| in_name(key));
    // Game Arena wraps each game in a proxy, which changes only how its states are printed.
    match game.split('(').next()?.trim_end_matches("_proxy") {
        "connect_four" => Some(connect_four_rules(["columns", "rows", "x_in_row"].map(parameter))),
        "tic_tac_toe" => Some(TIC_TAC_TOE),
        _ => None,
    }
}

/// Connect Four, with whatever sizes are given.
fn connect_four_rules([width, height, connect]: [Option<usize>; 3]) -> RecordedRules {
    RecordedRules {
        width: width.unwrap_or(CONNECT_FOUR.width),
        height: height.unwrap_or(CONNECT_FOUR.height),
        connect: connect.unwrap_or(CONNECT_FOUR.connect),
        ..CONNECT_FOUR
    }
}

/// The agent with the greater reward has won, if the episode is over.
fn result_from_rewards(rewards: &str, statuses: &str) -> Option<RecordedResult> {
    let [first, second] = per_agent(rewards)?.map(|reward| reward.parse::<f64>().ok());
    let has_reward = first.is_some() || second.is_some();
    if !has_reward || statuses.contains("\"ACTIVE\"") {
        return None;
    }
    // An agent that has failed gets no reward at all, and has lost: `None` is less than any number.
    Some(match first.partial_cmp(&second)? {
        Ordering::Greater => RecordedResult::FirstWins,
        Ordering::Less => RecordedResult::SecondWins,
        Ordering::Equal => RecordedResult::Draw,
    })
}

/// Writes the `moves` as a list such as `[3, 0, 3]`, and returns how many there are. `None` if the list that has them
/// is missing or malformed.
fn write_actions(action_history: &str, steps: &str, moves: &mut String) -> Option<usize> {
    moves.push('[');
    let mut count = 0;
    let mut add = |action: &str| {
        moves.extend([if count == 0 { "" } else { ", " }, action]);
        count += 1;
    };
    if action_history.is_empty() {
        for_each_action(steps, &mut add)?;
    } else {
        for_each_item(action_history, |item| add(&unquoted(&action_history[item]))).ok()?;
    }
    moves.push(']');
    Some(count)
}

/// Calls `visit` with the action of the agent whose turn it was in each step. `None` if the steps are malformed.
fn for_each_action(steps: &str, mut visit: impl FnMut(&str)) -> Option<()> {
    let mut step_count = 0;
    let mut has_movers = true;
    let mut last_action = None;
    for_each_item(steps, |step| {
        // The first step is the empty board. The agent that is idle shows an action of 0 too, so only the turn tells
        // who moved.
        if step_count > 0 {
            let mover = from_item(&steps[step], (step_count - 1) % 2);
            has_movers &= mover.is_some();
            let [action] = members(mover.unwrap_or_default(), ["action"]);
            if let Some(earlier) = last_action.replace(action) {
                visit(earlier);
            }
        }
        step_count += 1;
    })
    .ok()?;
    // An agent that has failed ends the episode with no action.
    if let Some(action) = last_action.filter(|&action| action != "null" && !action.is_empty()) {
        visit(action);
    }
    (step_count > 0 && has_movers).then_some(())
}
