//! Random records, written in every layout that is read, give the true rows or a message. Never neither. A table
//! with no data is right if it is refused.
//!
//! The truth comes from the generators and the naive reference. `cargo test --test layouts -- --nocapture`
//! prints the counts and the smallest example of each failure.
//!
//! | Variable | Effect |
//! |---|---|
//! | `LAYOUT_FILES` | How many inputs are drawn. Files that are given together count as one. |
//! | `LAYOUT_SEED` | Draws other inputs. |
//! | `LAYOUT_ONLY` | Runs only those whose name has this text, or all of several that are joined by `&`. |
//! | `LAYOUT_NUMBERS` | Runs only the inputs with these numbers, as `12,345`, and prints their files whole. |
//! | `LAYOUT_EXAMPLES` | How many failures are shown. |

mod boards;
mod bystanders;
mod calls;
mod decks;
mod draw;
mod extras;
mod frame;
mod games;
mod json;
mod moves;
#[path = "../rules/reference.rs"]
mod reference;
mod tables;
mod tally;
mod text;
mod trial;
mod words;

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use draw::{Draw, setting};
use tally::Tally;
use trial::Trial;

#[test]
fn every_layout_is_read_right_or_its_doubt_is_told() {
    let (inputs, seed) = (setting("LAYOUT_FILES", 2000), setting("LAYOUT_SEED", 1) as u64);
    let only = std::env::var("LAYOUT_ONLY").unwrap_or_default();
    let chosen = std::env::var("LAYOUT_NUMBERS").ok();
    let numbers: Vec<usize> = match &chosen {
        Some(numbers) => numbers.split(',').map(|number| number.parse().unwrap()).collect(),
        None => (0..inputs).collect(),
    };
    let (pools, next, tally) = (games::pools(seed), AtomicUsize::new(0), Mutex::new(Tally::default()));
    let work = || {
        while let Some(&number) = numbers.get(next.fetch_add(1, Ordering::Relaxed)) {
            let trial = Trial::draw(Draw::new(seed, number), &pools);
            if chosen.is_some() {
                println!("{}\n{}", trial.name(), trial.files.concat());
            }
            if only.split('&').all(|part| trial.name().contains(part)) {
                let answer = trial.run();
                tally.lock().unwrap().add(&trial, &answer);
            }
        }
    };
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().map_or(1, usize::from) {
            // A run's workers wait for each other, so two runs must not share a pool.
            scope.spawn(|| rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap().install(work));
        }
    });

    let tally = tally.into_inner().unwrap();
    tally.print(setting("LAYOUT_EXAMPLES", 20));
    assert!(tally.all.runs() > 0, "no layout's name has {only:?}");
    assert_eq!(tally.all.silently_wrong, 0, "some runs were wrong in silence");
    assert!(tally.all.large_right * 100 >= tally.all.large * 97, "under 97% of the large inputs were read right");
}
