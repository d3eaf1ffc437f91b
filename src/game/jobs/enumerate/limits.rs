//! Refuses an enumeration that would not finish, and says how many plies would.

use crate::error::{Result, stop};
use crate::game::Rules;
use crate::game::estimate::{PlyEstimate, estimate_positions};
use crate::game::tree::GameTree;

/// At ten million rows a second, more than this takes hours and fills any disk.
const MAX_GAMES_LISTED: f64 = 1e10;
/// A hint suggests a depth that is well within that limit.
const MAX_GAMES_SUGGESTED: f64 = MAX_GAMES_LISTED / 100.0;
const BYTES_PER_GIB: f64 = (1_u64 << 30) as f64;

/// Fails if the estimated number of `games` is too large to list. `plies` has the estimates that it came from.
pub fn check_game_count(rules: Rules, games: f64, plies: &[PlyEstimate]) -> Result<()> {
    if games > MAX_GAMES_LISTED {
        let max_plies = plies.iter().take_while(|ply| ply.paths < MAX_GAMES_SUGGESTED).count().saturating_sub(1);
        stop!(
            Limit,
            "{rules} has about {} games, too many to list; count them with --summary, or try --max-plies {max_plies}",
            format_roughly(games)
        );
    }
    Ok(())
}

/// Fails if a census of `tree` is likely to need more than `max_memory_gib`.
pub fn check_memory(tree: &GameTree, bytes_per_position: f64, max_memory_gib: f64) -> Result<()> {
    // While a layer is made, the one before it is in memory too.
    let mut bytes_by_ply = Vec::new();
    let mut previous_positions = 0.0;
    for positions in estimate_positions(tree) {
        bytes_by_ply.push((positions + previous_positions) * bytes_per_position);
        previous_positions = positions;
    }
    if let Some(ply) = bytes_by_ply.iter().position(|&bytes| bytes > max_memory_gib * BYTES_PER_GIB) {
        let peak_bytes = bytes_by_ply.iter().copied().fold(0.0, f64::max);
        stop!(
            Limit,
            "{} has too many positions: they would take about {} GiB, and --max-memory is {max_memory_gib}; try --max-plies {}",
            tree.rules,
            format_roughly(peak_bytes / BYTES_PER_GIB),
            ply.saturating_sub(1)
        );
    }
    Ok(())
}

/// An estimate as text, with fewer digits the larger it is.
fn format_roughly(number: f64) -> String {
    match number {
        ..10.0 => format!("{number:.2}"),
        ..1e6 => format!("{number:.0}"),
        ..1e300 => format!("10^{:.0}", number.log10()),
        _ => "10^300 or more".to_owned(),
    }
}
