//! Prints on which move the first mistake comes, on average, for each result in a tic-tac-toe log.
//!
//! ```sh
//! cargo run --example first_mistakes -- data/tournament.csv
//! ```

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::ExitCode;

use gridtally::batch::{Error, Moves, Run, Value};
use gridtally::game::Rules;

fn main() -> ExitCode {
    let Some(path) = std::env::args_os().nth(1) else {
        eprintln!("usage: first_mistakes LOG");
        return ExitCode::FAILURE;
    };
    if let Err(error) = print_means(path.into()) {
        eprintln!("{error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

/// The games of one result that had a mistake.
#[derive(Default)]
struct FirstMistakes {
    games: u128,
    sum_of_plies: u128,
}

fn print_means(log: PathBuf) -> Result<(), Error> {
    let mut by_result = BTreeMap::<String, FirstMistakes>::new();
    let totals = Run::new(Moves::new(Rules::TIC_TAC_TOE))
        .file(log)
        .filter("problem=")
        .select(["result", "first_mistake"])
        .on_notice(|notice| eprintln!("{notice}"))
        .on_problem(|problem| eprintln!("{problem}"))
        .for_each_row(|row| {
            // A game without a mistake has an empty cell.
            if let Some(Value::Text(result)) = row.get("result")
                && let Some(Value::Integer(ply)) = row.get("first_mistake")
            {
                let mistakes = by_result.entry(result.to_owned()).or_default();
                mistakes.games += 1;
                mistakes.sum_of_plies += ply;
            }
        })?;
    for (result, FirstMistakes { games, sum_of_plies }) in by_result {
        println!("{result}: move {:.1}, in {games} games with a mistake", sum_of_plies as f64 / games as f64);
    }
    println!("{} games were read, and {} had a problem", totals.records, totals.problems);
    Ok(())
}
