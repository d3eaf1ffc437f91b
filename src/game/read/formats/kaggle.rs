//! Kaggle's episodes, alone, in a list or one a line: ConnectX, and Game Arena's games from OpenSpiel.

use super::game::{Flaw, Game, Setting, Spelling};
use crate::input::formats::json::{self, members_of, unquote};

const CONNECT_FOUR: Setting =
    Setting { width: 7, height: 6, connect: 4, has_gravity: true, spelling: Spelling::Numbers };
const TIC_TAC_TOE: Setting = Setting { width: 3, height: 3, connect: 3, has_gravity: false, ..CONNECT_FOUR };
const GAME_KEYS: [&str; 2] = ["openSpielGameString", "openSpielGameName"];

/// The text up to the first byte that is not UTF-8, which may be where the sample ends.
fn valid(bytes: &[u8]) -> &str {
    bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid())
}

fn members(object: &str) -> Vec<(String, &str)> {
    let value = |start: usize| {
        let end = json::value_end(object.as_bytes(), start).ok().flatten().unwrap_or(object.len());
        object.get(start..end).unwrap_or_default().trim_ascii_end()
    };
    members_of(object, 0).map(|(key, start)| (key, value(start))).collect()
}

/// Nothing if there is no such member.
fn find<'a>(members: &[(String, &'a str)], wanted: &str) -> &'a str {
    members.iter().find(|(key, _)| key == wanted).map_or("", |(_, value)| value)
}

fn items(list: &str) -> Option<Vec<&str>> {
    let mut items = Vec::new();
    list.starts_with('[').then(|| json::items(list, |item| items.push(&list[item])).ok())??;
    Some(items)
}

pub fn starts(head: &[u8]) -> bool {
    if memchr::memmem::find(head, b"\"configuration\"").is_none() {
        return false;
    }
    let episode = members(valid(head.strip_prefix(b"[").unwrap_or(head).trim_ascii_start()));
    let configuration = members(find(&episode, "configuration"));
    let names_game = GAME_KEYS.into_iter().chain(["inarow"]).any(|key| !find(&configuration, key).is_empty());
    // A log of one's own may have kept the configuration beside its moves.
    (names_game || find(&episode, "name") == "\"connectx\"") && find(&episode, "moves").is_empty()
}

fn setting(episode: &[(String, &str)]) -> Option<Setting> {
    let configuration = members(find(episode, "configuration"));
    let sized = |number: &dyn Fn(&str) -> Option<usize>, connect_key: &str| Setting {
        width: number("columns").unwrap_or(CONNECT_FOUR.width),
        height: number("rows").unwrap_or(CONNECT_FOUR.height),
        connect: number(connect_key).unwrap_or(CONNECT_FOUR.connect),
        ..CONNECT_FOUR
    };
    let Some(game) = GAME_KEYS.into_iter().map(|key| unquote(find(&configuration, key))).find(|game| !game.is_empty())
    else {
        let is_connectx = !find(&configuration, "inarow").is_empty() || find(episode, "name") == "\"connectx\"";
        return is_connectx.then(|| sized(&|key| find(&configuration, key).parse().ok(), "inarow"));
    };
    // `connect_four(rows=5,columns=6)`, to which the configuration may add.
    let added = members(find(&configuration, "openSpielGameParameters"));
    let parameter = |key: &str| {
        let written = game.split(['(', ',', ')']).find_map(|part| part.trim().strip_prefix(key)?.strip_prefix('='));
        find(&added, key).parse().ok().or_else(|| written?.parse().ok())
    };
    match game.split('(').next()? {
        "connect_four" => Some(sized(&parameter, "x_in_row")),
        "tic_tac_toe" => Some(TIC_TAC_TOE),
        _ => None,
    }
}

pub fn read(bytes: &[u8]) -> (Game, usize) {
    let end = json::value_end(bytes, 0).map_err(drop);
    let length = end.ok().flatten().unwrap_or(bytes.len());
    let episode = members(valid(&bytes[..length]));
    let (info, mut game) = (members(find(&episode, "info")), Game { setting: setting(&episode), ..Game::default() });
    match (end, actions(find(&info, "actionHistory"), find(&episode, "steps"))) {
        (Ok(None), _) => game.spoil(Flaw::CutShort),
        (Ok(_), Some(_)) if game.setting.is_none() => game.spoil(Flaw::OtherGame),
        (Ok(_), Some(actions)) if valid(&bytes[..length]).len() == length => {
            game.moves = format!("[{}]", actions.join(", ")).into()
        }
        _ => game.spoil(Flaw::Damaged),
    }
    if let Some(&[first, second]) = items(find(&info, "TeamNames")).as_deref() {
        game.players = [first, second].map(|name| if name == "null" { Vec::new() } else { unquote(name).into() });
    }
    // An agent that has failed gets no reward at all, and has lost.
    if let Some(&[first, second]) = items(find(&episode, "rewards")).as_deref() {
        let [first, second] = [first, second].map(|reward| reward.parse::<f64>().ok());
        let is_over = first.or(second).is_some() && !find(&episode, "statuses").contains("\"ACTIVE\"");
        game.recorded = first.partial_cmp(&second).filter(|_| is_over).map(|order| order as i8);
    }
    (game, length)
}

fn actions(history: &str, steps: &str) -> Option<Vec<String>> {
    if !history.is_empty() {
        return Some(items(history)?.into_iter().map(unquote).collect());
    }
    // Step 0 is the empty board. The agent that is idle shows an action of 0 too, so only the turn tells who moved.
    let action =
        |(step, agent): (&&str, usize)| Some(find(&members(items(step)?.get(agent % 2)?), "action").to_owned());
    let mut actions = items(steps)?.get(1..)?.iter().zip(0..).map(action).collect::<Option<Vec<_>>>()?;
    actions.pop_if(|last| last == "null" || last.is_empty());
    Some(actions)
}
