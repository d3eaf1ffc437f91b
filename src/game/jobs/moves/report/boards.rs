//! The sections that are drawn as boards: the commonest openings, and the worst blunders.

use std::cmp::Reverse;

use super::results::Games;
use crate::game::Rules;
use crate::game::jobs::moves::examples::Example;
use crate::game::jobs::moves::options::Moves;
use crate::game::jobs::moves::verdict::DRAWN_OPENING;
use crate::game::opening::PackedCells;
use crate::game::position::MARKS;
use crate::output::html::report::{ReportData, percent};
use crate::output::html::{self, Figure, Page, Spot};
use crate::text::{counted, joined};

const MAX_OPENINGS: usize = 6;

fn stones(cells: &[u16], label: impl Fn(usize) -> String) -> Vec<(usize, Spot)> {
    cells.iter().enumerate().map(|(ply, &cell)| (cell.into(), Spot::Stone(ply % 2, label(ply)))).collect()
}

fn size(rules: Rules) -> (usize, usize) {
    (rules.width(), rules.height())
}

pub fn add_openings(page: &mut Page, report_data: &ReportData, options: &Moves, all_games: u128) {
    let (games, plies) = (Games::by(report_data, [DRAWN_OPENING, "result"]), options.drawn_plies());
    let mut commonest: Vec<(u128, u128)> = games.all.iter().filter(|&(_, count)| count > 1).collect();
    commonest.sort_by_key(|&(_, count)| Reverse(count));
    let figure = |&(opening, count): &(u128, u128)| {
        let (cells, mut title) = (PackedCells(opening).cells(plies), String::new());
        options.formatter().moves(&cells, &mut title);
        let [a, b, draws] = games.finished_at(opening);
        let share = |games: u128| format!("{:.0}%", 100.0 * games as f64 / (a + b + draws) as f64);
        let results = (a + b + draws > 0)
            .then(|| format!("A\u{A0}{}, draw\u{A0}{}, B\u{A0}{}", share(a), share(draws), share(b)));
        let played = format!("{}, {}", counted(count, "game"), percent(count, all_games));
        Figure {
            spots: stones(&cells, |ply| (ply + 1).to_string()),
            title,
            lines: [played].into_iter().chain(results).collect(),
        }
    };
    let figures: Vec<Figure> = commonest.iter().take(MAX_OPENINGS).map(figure).collect();
    if !figures.is_empty() {
        let merged = if options.symmetry { ", in any orientation" } else { "" };
        let note =
            format!("The first {plies} moves{merged}, and how the finished games ended. A is blue, and B is orange.");
        page.wide_section("Commonest openings", &note, html::boards(size(options.rules), &figures));
    }
}

pub fn add_blunders(page: &mut Page, options: &Moves, examples: &[Example]) {
    let spelt = |cell: &usize| {
        let mut text = String::new();
        options.formatter().moves(&[*cell as u16], &mut text);
        text
    };
    let figure = |Example { blunder, cells, game, player }: &Example| {
        let (ply, played) = (cells.len() - 1, usize::from(cells[cells.len() - 1]));
        let better = blunder.better_moves(&cells[..ply], options.rules);
        let mut spots = stones(&cells[..ply], |ply| MARKS[ply % 2].to_string());
        spots.extend(better.iter().map(|&cell| (cell, Spot::Better)).chain([(played, Spot::Blunder(ply % 2))]));
        let who = player.as_deref().filter(|name| !name.is_empty()).unwrap_or(["A", "B"][ply % 2]);
        let lines = vec![
            format!("{who} ({}) {}.", MARKS[ply % 2], blunder.describe()),
            format!("Played {}; better is {}.", spelt(&played), joined(better.iter().map(spelt), " or ")),
        ];
        Figure { spots, title: format!("Game {}, ply {}", game.name(), ply + 1), lines }
    };
    if !examples.is_empty() {
        let note = "The move that was played has a question mark, and each better one an exclamation mark.";
        page.wide_section(
            "Worst blunders",
            note,
            html::boards(size(options.rules), &Vec::from_iter(examples.iter().map(figure))),
        );
    }
}
