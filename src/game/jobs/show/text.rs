//! The text of `show`: a title, the board, and a line for each move that is worth a remark.

use super::diagram::draw_position;
use crate::game::Game;
use crate::game::blunder::Blunder;
use crate::game::jobs::logs::formatter::{FormattedMove, MoveFormatter};
use crate::game::jobs::plies::flag_of;
use crate::game::jobs::results::GameResult;
use crate::game::position::MARKS;
use crate::game::review::Ply;
use crate::game::solver::{Evaluation, Evaluator, SolveDetails, SolveRequest};
use crate::text::{joined, printable};

/// One game, and how it is to be shown.
pub struct ShownGame<'a> {
    pub name: &'a str,
    pub result: GameResult,
    /// Each ply, and the name of its player, which may be empty.
    pub plies: &'a [(Ply, String)],
    pub formatter: MoveFormatter,
    pub solves: bool,
    /// Whether every move has a line and a board.
    pub has_steps: bool,
}

impl ShownGame<'_> {
    pub fn text(&self) -> String {
        let rules = self.formatter.rules;
        let cells: Vec<u16> = self.plies.iter().filter_map(|(ply, _)| ply.played_cell()).collect();
        let mut evaluations = Vec::new();
        if self.solves {
            let request = SolveRequest { before_moves: Some(SolveDetails::default()), ..SolveRequest::default() };
            evaluations = Evaluator::new(rules).evaluate_game(&cells, request);
        }

        let mut game = Game::new(rules);
        let mut moves = String::new();
        for (ply, player) in self.plies {
            if let Some(cell) = ply.played_cell() {
                game.play_cell(cell.into()).expect("the replay has allowed the move");
            }
            let remarks = self.remarks_on(ply, &game, &evaluations);
            if self.has_steps {
                moves += &format!("\n{}", self.line_for(ply, player, &remarks));
                if ply.attempt.is_legal {
                    moves += &draw_position(&game, cells.len(), &self.formatter);
                }
            } else if !remarks.is_empty() {
                moves += &self.line_for(ply, player, &remarks);
            }
        }

        let noun = if cells.len() == 1 { "ply" } else { "plies" };
        let title = format!("Game {}: {} after {} {noun}\n", printable(self.name), self.result.name(), cells.len());
        if self.has_steps {
            title + &moves
        } else {
            title + &draw_position(&game, cells.len(), &self.formatter) + &moves
        }
    }

    /// The ply's flag, whether it is a mistake or a foul, and what was better. `game` has just had the ply.
    fn remarks_on(&self, ply: &Ply, game: &Game, evaluations: &[Evaluation]) -> String {
        let (before, after) = ply.evaluations_in(evaluations);
        let flag = flag_of(ply, before, after);
        let mut remarks = Vec::from_iter(flag.map(str::to_owned));
        let is_mistake = after.is_some_and(|after| before.is_mistake(after, ply.mover()) == Some(true));
        if is_mistake && let Some((from, to)) = before.value.zip(after.and_then(|after| after.value)) {
            remarks.push(format!("mistake ({} to {})", from.name(), to.name()));
        }
        if ply.attempt.is_legal
            && let Some(foul) = game.foul()
        {
            remarks.push(format!("forbidden ({})", foul.name()));
        }
        let mut text = joined(remarks, ", ");

        let threw_away_result = is_mistake || after.is_some_and(|after| before.misses_forced_win(after, ply.mover()));
        let blunder = if ply.missed.win {
            Blunder::MissedWin
        } else if ply.missed.block && !ply.faces_two_threats {
            Blunder::MissedBlock
        } else if threw_away_result {
            Blunder::WinToLoss
        } else {
            return text;
        };
        let better = blunder.better_moves(&game.played()[..ply.moves_before.into()], game.rules());
        if !better.is_empty() {
            text += &format!("; better is {}", self.formatter.alternatives(&better));
        }
        text
    }

    /// A line such as `ply 4: O (mcts) plays 7: missed-block; better is 3`.
    fn line_for(&self, ply: &Ply, player: &str, remarks: &str) -> String {
        let mut formatted = FormattedMove::default();
        self.formatter.format_target(ply.attempt.target, &mut formatted);
        let formatted = formatted.value().to_string();
        let tried = if formatted.is_empty() { "?" } else { &formatted };
        let player = if player.is_empty() { String::new() } else { format!(" ({})", printable(player)) };
        let colon = if remarks.is_empty() { "" } else { ": " };
        format!("ply {}: {}{player} plays {tried}{colon}{remarks}\n", ply.moves_before + 1, MARKS[ply.mover()])
    }
}
