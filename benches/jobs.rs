//! Throughput of each job on generated data, and the published counts that are too slow for a test.
//! Every benchmark checks its answer.

// The macro that makes `main` cannot document it.
#![allow(missing_docs)]

use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use gridtally::bingo::{Calls, Card, Cell, Progress};
use gridtally::game::{Game, Rules};
use gridtally::words::{Bag, LetterRules};
use tempfile::TempDir;

const RECORDS: usize = 500_000;

/// Runs a command, with `input` if there is one, and returns its output.
fn run(line: &str, input: Option<&Path>, output: &Path) -> String {
    let words = ["gridtally", "--quiet"].into_iter().chain(line.split(' ')).chain(["-o"]).map(Path::new);
    assert_eq!(gridtally::run(words.chain([output]).chain(input)), ExitCode::SUCCESS, "{line}");
    std::fs::read_to_string(output).unwrap()
}

fn column(table: &str, name: &str) -> Vec<u128> {
    let mut rows = table.lines().map(|row| row.split(',').collect::<Vec<_>>());
    let index = rows.next().unwrap().iter().position(|column| *column == name).unwrap();
    rows.map(|row| row[index].parse().unwrap()).collect()
}

/// How often each key occurs, in the order of the keys.
fn counts(keys: impl Iterator<Item = usize>) -> Vec<u128> {
    let mut counts = std::collections::BTreeMap::new();
    keys.for_each(|key| *counts.entry(key).or_default() += 1);
    counts.into_values().collect()
}

/// The answer of a summary, worked out a record at a time with the library, which uses no kernel.
fn expected(workload: &str, text: &str) -> Vec<u128> {
    let numbers = |text: &str| {
        text.split(|c: char| !c.is_ascii_digit()).filter_map(|word| word.parse().ok()).collect::<Vec<u32>>()
    };
    let outcome = |cells: Vec<u32>| {
        let mut game = Game::new(Rules::TIC_TAC_TOE);
        cells.into_iter().for_each(|cell| game.play(cell as usize).unwrap());
        game.outcome() as usize
    };
    match workload {
        "pairs" => counts(
            text.lines().map(|line| outcome(numbers(line).chunks(2).map(|pair| pair[0] * 3 + pair[1]).collect())),
        ),
        "cells" => {
            counts(text.lines().map(|line| outcome(line.bytes().map(|digit| u32::from(digit - b'1')).collect())))
        }
        "groups" => counts(text.lines().map(|line| {
            let mut bags = line.split(' ').map(|word| Bag::of(word, LetterRules::default()));
            let mut common = bags.next().unwrap();
            bags.for_each(|bag| common.intersect(&bag));
            common.len()
        })),
        _ => {
            let (mut blocks, pattern) = (text.split("\n\n").map(numbers), "rows,columns".parse().unwrap());
            let calls = Calls::new(blocks.next().unwrap());
            let by_call = counts(blocks.map(|card| {
                match Card::new(5, card.into_iter().map(Cell::Number).collect()).unwrap().play(&calls, &pattern) {
                    Ok(Progress::Won(win)) => win.call as usize,
                    other => panic!("{other:?}"),
                }
            }));
            vec![by_call[0], by_call[by_call.len() - 1]]
        }
    }
}

fn summaries(criterion: &mut Criterion) {
    let folder = TempDir::new().unwrap();
    let (input, output) = (folder.path().join("input"), folder.path().join("output"));
    let workloads = [
        ("pairs", "moves", "moves", "count"),
        ("cells", "moves --notation cells", "moves", "count"),
        ("groups", "words", "words common", "count"),
        ("deck", "bingo", "bingo score", "tied"),
    ];
    let mut group = criterion.benchmark_group("summary");
    for (name, data, command, answer) in workloads {
        let text = run(&format!("generate {data} --count {RECORDS}"), None, &input);
        let summarise = || run(&format!("{command} --summary"), Some(&input), &output);
        assert_eq!(column(&summarise(), answer), expected(name, &text), "{name}");
        group.throughput(Throughput::Bytes(text.len() as u64)).bench_function(name, |bencher| bencher.iter(summarise));
    }
}

/// OEIS A061527 to A061530, and John Tromp's table of Connect Four positions.
fn published_counts(criterion: &mut Criterion) {
    let folder = TempDir::new().unwrap();
    let output = folder.path().join("output");
    let published: [(&str, &str, &[u128]); 4] = [
        ("4x4 games", "--board 4x4", &[3_225_291_101_568, 3_106_180_802_304, 8_707_262_054_400]),
        ("4x4 positions", "--board 4x4 --positions", &[9_722_011]),
        ("4x4 optimal games", "--board 4x4 --optimal", &[3_848_888_994_048]),
        ("5x4 positions with gravity", "--board 5x4 --gravity --positions", &[3_945_711]),
    ];
    let mut group = criterion.benchmark_group("enumerate");
    group.sample_size(10).sampling_mode(SamplingMode::Flat).warm_up_time(Duration::from_millis(1));
    for (name, flags, answer) in published {
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                let counts = column(&run(&format!("enumerate --connect 4 --summary {flags}"), None, &output), "count");
                assert_eq!(if answer.len() == 1 { vec![counts.iter().sum()] } else { counts }, answer, "{name}");
            });
        });
    }
}

criterion_group!(benches, summaries, published_counts);
criterion_main!(benches);
