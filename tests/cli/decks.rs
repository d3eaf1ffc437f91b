//! The same cards in each layout must score as a replay does.

use crate::reference::{Dice, replay, rows_and_columns};
use crate::support::*;

type Card = Vec<Option<u32>>;

/// Generated cards, with their cells as the table has them.
fn generated(balls: usize) -> Vec<Card> {
    run(&format!("generate bingo --balls {balls} -n 12"))
        .rows()
        .iter()
        .map(|row| row.split(',').skip(1).map(|cell| cell.parse().ok()).collect())
        .collect()
}

fn cells(card: &[Option<u32>], gap: &str, separator: &str) -> String {
    join(card.iter().map(|cell| cell.map_or(gap.to_owned(), |number| number.to_string())), separator)
}

fn check(layouts: &[String], cards: &[Card], balls: u32, pattern: &str, ways: &[Vec<usize>]) {
    let calls = Dice(7).shuffled(1..=balls);
    let expected: Vec<String> = cards.iter().map(|card| replay(card, &calls, ways).unwrap().2.to_string()).collect();
    for deck in layouts {
        for saved in [deck.clone(), format!("\u{FEFF}{}\r\n\r\n", deck.replace('\n', "\r\n"))] {
            assert_eq!(
                pipe(&format!("bingo score --calls {} {pattern}", join(&calls, ",")), &saved).clean().column("score"),
                expected,
                "{deck}"
            );
        }
        assert_eq!(pipe("bingo audit", deck).clean().rows(), [""; 0], "{deck}");
    }
}

#[test]
fn seventy_five_ball_layouts() {
    let by_columns = generated(75);
    let by_rows: Vec<Card> =
        by_columns.iter().map(|card| (0..25).map(|cell| card[cell % 5 * 5 + cell / 5]).collect()).collect();
    let each = |cards: &[Card], row: &dyn Fn(usize, &Card) -> String| {
        lines(cards.iter().enumerate().map(|(index, card)| row(index + 1, card)))
    };
    let name = |column: usize, row: usize| format!("{}{}", &"BINGO"[column..=column], row + 1);
    let grid = |card: &Card, gap: &str, separator: &str| lines(card.chunks(5).map(|row| cells(row, gap, separator)));
    let numbers = |card: &Card| join(card.iter().flatten(), ",");
    let layouts = [
        lines([join((0..25).map(|cell| name(cell / 5, cell % 5)), ",")])
            + &each(&by_columns, &|_, card| cells(card, "FREE", ",")),
        format!("Card ID;Name;{}\n", join((0..25).map(|cell| name(cell % 5, cell / 5)), ";"))
            + &each(&by_rows, &|id, card| format!("00{id};pat;{}", cells(card, "*", ";"))),
        format!("{}\n", join((0..25).filter(|&cell| cell != 12).map(|cell| name(cell / 5, cell % 5)), ","))
            + &each(&by_columns, &|_, card| numbers(card)),
        format!("{}\n", join((1..=25).map(|cell| format!("n{cell}")), ","))
            + &each(&by_rows, &|_, card| cells(card, "0", ",")),
        each(&by_columns, &|_, card| cells(card, "", "\t")),
        each(&by_rows, &|id, card| format!("{id},{}", numbers(card))),
        each(&by_columns, &|_, card| cells(card, "FREE", " ")),
        each(&by_rows, &|id, card| format!(r#"{{"id": {id}, "cells": [{}]}}"#, cells(card, "\"FREE\"", ", "))),
        each(&by_columns, &|_, card| {
            format!(
                "{{{}}}",
                join(
                    card.chunks(5)
                        .zip("BINGO".chars())
                        .map(|(column, letter)| format!("\"{letter}\": [{}]", cells(column, "null", ","))),
                    ","
                )
            )
        }),
        format!(
            "[{}]",
            join(
                by_rows
                    .iter()
                    .map(|card| format!("[[{}]]", join(card.chunks(5).map(|row| cells(row, "0", ",")), "],\n["))),
                ",\n"
            )
        ),
        each(&by_rows, &|id, card| format!("Card {id}\n B  I  N  G  O\n{}", grid(card, "FREE", " "))),
        each(&by_rows, &|_, card| format!("B I N G O\n{}", grid(card, "", " ").trim_end())),
        each(&by_rows, &|_, card| format!("B,I,N,G,O\n{},,,,", grid(card, "", ","))),
        each(&by_rows, &|_, card| {
            format!(
                "| B | I | N | G | O |\n|---|---|---|---|---|\n{}",
                lines(card.chunks(5).map(|row| format!("| {} |", cells(row, "*", " | "))))
            )
        }),
    ];
    check(&layouts, &by_rows, 75, "--pattern rows", &rows_and_columns(5, 5)[..5]);
    pipe("bingo score --calls 1", &layouts[0]).says("--pattern line");
}

#[test]
fn ninety_ball_layouts() {
    let tickets = generated(90);
    let each = |row: &dyn Fn(&Card) -> String| lines(tickets.iter().map(row));
    let grids =
        |gap: &str, separator: &str| each(&|ticket| lines(ticket.chunks(9).map(|row| cells(row, gap, separator))));
    let layouts = [
        each(&|ticket| cells(ticket, "", ",")),
        each(&|ticket| cells(ticket, "0", ";")),
        format!("[{}]", join(tickets.iter().map(|ticket| format!("[\n{}\n]", cells(ticket, "null", ",\n"))), ",")),
        grids(".", " "),
        grids("", ","),
        grids(" ", " "),
    ];
    check(&layouts, &tickets, 90, "", &rows_and_columns(9, 3)[..3]);
    let lists = [
        each(&|ticket| join(ticket.iter().flatten(), ",")),
        each(&|ticket| format!("[{}]", join(ticket.iter().flatten(), ", "))),
    ];
    check(&lists, &tickets, 90, "--pattern blackout", &[(0..27).collect()]);
    pipe("bingo score --calls 1", &lists[0]).refuses("has no rows");
    for strip in tickets.chunks(6) {
        let mut numbers: Vec<u32> = strip.iter().flatten().flatten().copied().collect();
        numbers.sort_unstable();
        assert_eq!(numbers, (1..=90).collect::<Vec<_>>());
    }
}

#[test]
fn an_unknown_order_is_asked_for_only_where_it_matters() {
    let mut dice = Dice(8);
    let deck = lines((0..3).map(|_| join(&dice.shuffled(1..=75)[..25], ",")));
    pipe("bingo score --calls 1 --pattern rows", &deck).refuses("--order");
    for flags in ["--pattern line", "--pattern rows --order columns"] {
        assert_eq!(pipe(&format!("bingo score --calls 1 {flags}"), &deck).clean().rows().len(), 3);
    }
}
