//! The kinds of bad move that a review counts.

/// One kind of miss, and the columns that count it.
#[derive(Clone, Copy)]
pub struct MissKind {
    /// Its name in a report.
    pub title: &'static str,
    /// The columns with its count for A and for B.
    pub columns: [&'static str; 2],
    /// The column of the standings with its count for a player.
    pub total_column: &'static str,
    /// Whether it takes perfect play to find.
    pub needs_solver: bool,
}

/// The kind that needs a solver is last, so the kinds that a run counts are always the first few.
pub const MISS_KINDS: [MissKind; 3] = [
    MissKind {
        title: "Missed wins",
        columns: ["missed_wins_a", "missed_wins_b"],
        total_column: "missed_wins",
        needs_solver: false,
    },
    MissKind {
        title: "Missed blocks",
        columns: ["missed_blocks_a", "missed_blocks_b"],
        total_column: "missed_blocks",
        needs_solver: false,
    },
    MissKind { title: "Mistakes", columns: ["mistakes_a", "mistakes_b"], total_column: "mistakes", needs_solver: true },
];

/// Whether a column of this name counts misses.
pub fn is_miss_column(column: &str) -> bool {
    MISS_KINDS.iter().any(|kind| kind.columns.contains(&column))
}
