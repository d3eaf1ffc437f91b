//! Times every layout that `tests/layouts` can write, with other fields drawn at random, and prints the slowest.
//!
//! ```sh
//! cargo bench --bench layouts
//! ```
//!
//! A figure is the time to count the records of a large file, over the time that `wc -l` takes for as many bytes. It
//! includes detection. JSON that is stored by columns is read only up to 16 MiB, and is timed at a smaller size.
//!
//! | Variable | Effect |
//! |---|---|
//! | `LAYOUT_SEED` | Draws other fields and other variants of each layout. |
//! | `LAYOUT_ONLY` | Times only those whose name has this text, or all of several that are joined by `&`. |
//! | `LAYOUT_EXAMPLES` | How many of the slowest are shown. |
//! | `LAYOUT_KEEP` | A folder in which the slow files are kept, to be profiled. |
//! | `LAYOUT_DRAWS` | How many inputs are drawn to find the layouts. Fewer miss the rare ones. |

// The modules are those of the test, which uses more of them.
#![allow(dead_code)]

#[path = "../tests/layouts"]
mod shared {
    pub mod boards;
    pub mod bystanders;
    pub mod calls;
    pub mod decks;
    pub mod draw;
    pub mod extras;
    pub mod frame;
    pub mod games;
    pub mod json;
    pub mod moves;
    #[path = "../rules/reference.rs"]
    pub mod reference;
    pub mod tables;
    pub mod text;
    pub mod trial;
    pub mod words;
}

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use gridtally::batch::{CommonLetters, Error, Job, Letters, Run, Totals, WordOptions};
use rayon::prelude::*;
use shared::draw::{Draw, LARGE, setting};
use shared::trial::{Task, Trial};
use shared::{
    boards, bystanders, calls, decks, draw, extras, frame, games, json, moves, reference, tables, text, trial, words,
};

/// So many inputs are drawn to find the layouts. The rarest come up once in some thousands.
const DRAWS: usize = 12_000;
/// A large file repeats this many times the records of a draw, which is more than a processor can learn.
const COPIES_PER_BLOCK: usize = 8;
const LARGE_BYTES: usize = 128 << 20;
/// No log of tic-tac-toe should take more times `wc -l` than this.
const SLOW: f64 = 15.0;

/// The least of several times, in seconds.
fn seconds(runs: usize, mut work: impl FnMut()) -> f64 {
    let time = |_| {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64()
    };
    (0..runs).map(time).fold(f64::INFINITY, f64::min)
}

fn seconds_per_byte_of_wc(path: &Path) -> f64 {
    let line = "g1,ann,bo,5 1 9 3 2 8 4\n";
    std::fs::write(path, line.repeat(LARGE_BYTES / line.len())).unwrap();
    let count_lines =
        || assert!(Command::new("wc").arg("-l").arg(path).stdout(Stdio::null()).status().unwrap().success());
    seconds(7, count_lines) / LARGE_BYTES as f64
}

fn count(task: &Task, path: &Path) -> Result<Totals, Error> {
    fn run(run: Run<impl Job>, path: &Path) -> Result<Totals, Error> {
        run.file(path).for_each_row(|_| {})
    }
    let options = WordOptions::default();
    match task {
        Task::Moves(job) => run(Run::new(job.clone()).summary(), path),
        Task::Boards(job) => run(Run::new(job.clone()).summary(), path),
        Task::Deck(job) => run(Run::new(job.clone()).summary(), path),
        Task::WordList => run(Run::new(Letters::new(options)), path),
        Task::WordGroups => run(Run::new(CommonLetters::new(options)).summary(), path),
        Task::Calls { .. } => unreachable!("a list of calls is never large"),
    }
}

/// A file, and the number of its records.
struct Input {
    text: Vec<u8>,
    records: usize,
}

/// Makes a large input from two that have one block of records and two, by repeating what the second has more. If that
/// is not one stretch of text, as in JSON by columns, it gives the second as it is.
fn enlarge(one_block: &[u8], two_blocks: &[u8]) -> Input {
    let block_records = LARGE * COPIES_PER_BLOCK;
    let same_start = one_block.iter().zip(two_blocks).take_while(|(left, right)| left == right).count();
    let (start, end) = one_block.split_at(same_start);
    let Some(block) = two_blocks[same_start..].strip_suffix(end) else {
        return Input { text: two_blocks.to_vec(), records: 2 * block_records };
    };
    let blocks = LARGE_BYTES / block.len();
    Input { text: [start, &block.repeat(blocks), end].concat(), records: (1 + blocks) * block_records }
}

/// The seconds for each byte of an input, or `None` if its records are not all found.
fn measure(task: &Task, input: &Input, path: &Path) -> Option<f64> {
    std::fs::write(path, &input.text).unwrap();
    let mut is_whole = true;
    let taken = seconds(2, || is_whole &= count(task, path).is_ok_and(|totals| totals.records == input.records as u64));
    is_whole.then_some(taken / input.text.len() as f64)
}

fn main() {
    let seed = setting("LAYOUT_SEED", 1) as u64;
    let only = std::env::var("LAYOUT_ONLY").unwrap_or_default();
    let keep = std::env::var_os("LAYOUT_KEEP").map(PathBuf::from);
    let pools = games::pools(seed);
    let draw_trial = |number, copies| Trial::draw(Draw::for_timing(seed, number, copies), &pools);

    // The first draw of each layout. Tic-tac-toe is timed apart from the other games.
    let describe = |number: usize| {
        let trial = draw_trial(number, 1);
        let name = trial.name();
        let is_wanted = !matches!(trial.task, Task::Calls { .. }) && only.split('&').all(|part| name.contains(part));
        let is_tic_tac_toe_log = matches!(trial.task, Task::Moves(_)) && name.contains("tic-tac-toe");
        is_wanted.then(|| ((is_tic_tac_toe_log, trial.layout()), number))
    };
    let draws: Vec<_> = (0..setting("LAYOUT_DRAWS", DRAWS)).into_par_iter().filter_map(describe).collect();
    let layouts: BTreeMap<_, _> = draws.into_iter().rev().collect();

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("input");
    let yardstick = seconds_per_byte_of_wc(&path);
    let mut ratios: BTreeMap<&str, Vec<(f64, String)>> = BTreeMap::new();
    for ((is_tic_tac_toe_log, _), number) in layouts {
        let (trial, longer) =
            rayon::join(|| draw_trial(number, COPIES_PER_BLOCK), || draw_trial(number, 2 * COPIES_PER_BLOCK));
        let name = trial.name();
        let input = enlarge(trial.files[0].as_bytes(), longer.files[0].as_bytes());
        let Some(seconds) = measure(&trial.task, &input, &path) else {
            println!("not timed, since it is refused or read as other records: {name}");
            continue;
        };
        let ratio = seconds / yardstick;
        eprintln!("{ratio:7.1}  {name}");
        if let Some(keep) = &keep
            && ratio > SLOW
        {
            std::fs::copy(&path, keep.join(number.to_string())).unwrap();
        }
        let kind = if input.text.len() < LARGE_BYTES / 2 {
            "layouts that cannot be large"
        } else if is_tic_tac_toe_log {
            "logs of tic-tac-toe"
        } else {
            "other layouts"
        };
        ratios.entry(kind).or_default().push((ratio, name));
    }

    for (kind, mut ratios) in ratios {
        ratios.sort_by(|left, right| right.0.total_cmp(&left.0));
        let median = ratios[ratios.len() / 2].0;
        let slow = ratios.iter().filter(|(ratio, _)| *ratio > SLOW).count();
        println!("\n{} {kind}: the median is {median:.1}, and {slow} are above {SLOW}. The slowest:", ratios.len());
        for (ratio, name) in ratios.iter().take(setting("LAYOUT_EXAMPLES", 10)) {
            println!("{ratio:7.1}  {name}");
        }
    }
}
