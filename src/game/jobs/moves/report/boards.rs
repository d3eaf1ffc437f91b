//! The sections that are drawn as boards: the commonest openings, and the worst blunders.

use std::cmp::Reverse;

use super::results::ResultHistograms;
use crate::game::jobs::logs::examples::BlunderExample;
use crate::game::jobs::logs::options::Moves;
use crate::game::jobs::logs::verdict::REPORT_OPENING;
use crate::game::jobs::results::ResultCounts;
use crate::game::opening::PackedCells;
use crate::game::position::MARKS;
use crate::output::html::report::{ReportData, percent};
use crate::output::html::{self, BoardFigure, GridSize, Page, Spot};
use crate::text::counted;

pub const BY_OPENING: [&str; 2] = [REPORT_OPENING, "result"];
/// How many openings are drawn.
const MAX_OPENINGS: usize = 6;

/// Draws the commonest openings of those that were played more than once.
pub fn add_openings(page: &mut Page, data: &ReportData, options: &Moves, all_games: u128) {
    let by_opening = ResultHistograms::new(data, BY_OPENING);
    let mut commonest: Vec<_> = by_opening.all.iter().filter(|&(_, games)| games > 1).collect();
    if commonest.is_empty() {
        return;
    }
    commonest.sort_by_key(|&(_, games)| Reverse(games));

    let plies = options.report_opening_plies();
    let mut figures = Vec::new();
    for &(opening, _) in commonest.iter().take(MAX_OPENINGS) {
        let cells = PackedCells(opening).cells(plies);
        figures.push(opening_figure(options, &cells, by_opening.results_at(opening), all_games));
    }
    let merged = if options.symmetry { ", in any orientation" } else { "" };
    let note =
        format!("The first {plies} moves{merged}, and how the finished games ended. A is blue, and B is orange.");
    page.wide_section("Commonest openings", &note, html::boards(grid_size(options), &figures));
}

/// `results` are those of A.
fn opening_figure(options: &Moves, cells: &[u16], results: ResultCounts, all_games: u128) -> BoardFigure {
    let mut lines = vec![format!("{}, {}", counted(results.games(), "game"), percent(results.games(), all_games))];
    if results.finished() > 0.0 {
        let [a, draws, b] = [results.wins, results.draws, results.losses]
            .map(|games| format!("{:.0}%", 100.0 * games as f64 / results.finished()));
        // No-break spaces keep each share on the line of its label.
        lines.push(format!("A\u{A0}{a}, draw\u{A0}{draws}, B\u{A0}{b}"));
    }
    BoardFigure { spots: stones(cells, |ply| (ply + 1).to_string()), title: moves_text(options, cells), lines }
}

pub fn add_blunders(page: &mut Page, options: &Moves, examples: &[BlunderExample]) {
    if examples.is_empty() {
        return;
    }
    let figures: Vec<BoardFigure> = examples.iter().map(|example| blunder_figure(options, example)).collect();
    let note = "The move that was played has a question mark, and each better one an exclamation mark.";
    page.wide_section("Worst blunders", note, html::boards(grid_size(options), &figures));
}

fn blunder_figure(options: &Moves, example: &BlunderExample) -> BoardFigure {
    let ply = example.cells.len() - 1;
    let seat = ply % 2;
    let before = &example.cells[..ply];
    let played = example.cells[ply];
    let better = example.blunder.better_moves(before, options.rules());

    let mut spots = stones(before, |ply| MARKS[ply % 2].to_string());
    spots.extend(better.iter().map(|&cell| (cell, Spot::Better)));
    spots.push((played.into(), Spot::Blunder { seat }));

    let player = if example.player.is_empty() { ["A", "B"][seat] } else { &example.player };
    let better = options.formatter().alternatives(&better);
    let lines = vec![
        format!("{player} ({}) {}.", MARKS[seat], example.blunder.describe()),
        format!("Played {}; better is {better}.", moves_text(options, &[played])),
    ];
    BoardFigure { spots, title: format!("Game {}, ply {}", example.game.name(), ply + 1), lines }
}

/// A stone for each move. `label` makes the text on it from its ply, which counts from 0.
fn stones(cells: &[u16], label: fn(usize) -> String) -> Vec<(usize, Spot)> {
    cells
        .iter()
        .enumerate()
        .map(|(ply, &cell)| (cell.into(), Spot::Stone { seat: ply % 2, text: label(ply) }))
        .collect()
}

fn moves_text(options: &Moves, cells: &[u16]) -> String {
    let mut text = String::new();
    options.formatter().format_moves(cells, &mut text);
    text
}

fn grid_size(options: &Moves) -> GridSize {
    GridSize { columns: options.rules().width(), rows: options.rules().height() }
}
