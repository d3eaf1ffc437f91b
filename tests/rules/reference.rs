//! Slow and obvious versions of the rules, which share no code with the crate.

// Two test binaries include this file, and each uses a part of it.
#![allow(dead_code)]

use std::collections::{BTreeMap, HashSet};

use gridtally::game::Rules;
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

/// SplitMix64.
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((mixed ^ mixed >> 31) % bound as u64) as usize
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    pub fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items: Vec<T> = items.into_iter().collect();
        (1..items.len()).for_each(|index| items.swap(index, self.below(index + 1)));
        items
    }
}

pub fn flags(rules: Rules) -> String {
    let (gravity, exact) =
        (if rules.has_gravity() { "--gravity" } else { "" }, if rules.is_exact() { "--exact" } else { "" });
    format!("--board {}x{} --connect {} {gravity} {exact}", rules.width(), rules.height(), rules.connect())
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    pub rules: Rules,
    pub cells: Vec<char>,
}

impl Grid {
    pub fn new(rules: Rules) -> Self {
        Self { rules, cells: vec!['.'; rules.width() * rules.height()] }
    }

    fn at(&self, row: isize, column: isize) -> char {
        let is_inside =
            (0..self.rules.height() as isize).contains(&row) && (0..self.rules.width() as isize).contains(&column);
        if is_inside { self.cells[row as usize * self.rules.width() + column as usize] } else { '#' }
    }

    pub fn has_line(&self, mark: char) -> bool {
        (0..self.cells.len()).any(|cell| {
            let (row, column) = ((cell / self.rules.width()) as isize, (cell % self.rules.width()) as isize);
            [(0, 1), (1, 0), (1, 1), (1, -1)].into_iter().any(|(down, right)| {
                let length = (0..).take_while(|step| self.at(row + step * down, column + step * right) == mark).count();
                let is_whole_run = self.at(row - down, column - right) != mark;
                is_whole_run
                    && (length == self.rules.connect() || (length > self.rules.connect() && !self.rules.is_exact()))
            })
        })
    }

    pub fn result(&self) -> &'static str {
        match (self.has_line('X'), self.has_line('O'), self.cells.contains(&'.')) {
            (true, true, _) => "Both",
            (true, ..) => "X",
            (_, true, _) => "O",
            (.., true) => "Pending",
            _ => "Draw",
        }
    }

    pub fn mover(&self) -> char {
        if self.cells.iter().filter(|&&cell| cell != '.').count() % 2 == 0 { 'X' } else { 'O' }
    }

    /// The grid after `mark` plays a cell or a column, if that is possible.
    pub fn with(&self, choice: usize, mark: char) -> Option<Self> {
        let fits =
            |cell: &usize| if self.rules.has_gravity() { cell % self.rules.width() == choice } else { *cell == choice };
        let cell = (0..self.cells.len()).rev().filter(fits).find(|&cell| self.cells[cell] == '.')?;
        let mut next = self.clone();
        next.cells[cell] = mark;
        Some(next)
    }

    pub fn children(&self) -> Vec<(usize, Self)> {
        let choices = if self.result() == "Pending" { self.cells.len() } else { 0 };
        (0..choices).filter_map(|choice| Some((choice, self.with(choice, self.mover())?))).collect()
    }

    /// 1 if X wins under perfect play, -1 if O does, else 0.
    pub fn value(&self, known: &mut std::collections::HashMap<Self, i8>) -> i8 {
        if let Some(&value) = known.get(self) {
            return value;
        }
        let values: Vec<i8> = self.children().iter().map(|(_, child)| child.value(known)).collect();
        let best = if self.mover() == 'X' { values.iter().max() } else { values.iter().min() };
        let value = best.copied().unwrap_or(i8::from(self.has_line('X')) - i8::from(self.has_line('O')));
        *known.entry(self.clone()).or_insert(value)
    }

    pub fn reachable(rules: Rules) -> HashSet<Self> {
        let (mut seen, mut open) = (HashSet::new(), vec![Self::new(rules)]);
        while let Some(grid) = open.pop() {
            if seen.insert(grid.clone()) {
                open.extend(grid.children().into_iter().map(|(_, child)| child));
            }
        }
        seen
    }

    /// Why play cannot have led here, as far as the last move shows, or nothing. X starts.
    pub fn problem(&self) -> &'static str {
        let cells_of = |mark| (0..self.cells.len()).filter(move |&cell| self.cells[cell] == mark);
        let (last, next) = match cells_of('X').count().checked_sub(cells_of('O').count()) {
            Some(0) => ('O', 'X'),
            Some(1) => ('X', 'O'),
            _ => return "turn-order",
        };
        let (width, has_gravity) = (self.rules.width(), self.rules.has_gravity());
        let is_below_a_stone = |cell: usize| cell >= width && self.cells[cell - width] != '.';
        if has_gravity && cells_of('.').any(is_below_a_stone) {
            return "floating";
        }
        let without = |cell: usize| {
            let mut earlier = self.clone();
            earlier.cells[cell] = '.';
            earlier
        };
        let earlier: Vec<Self> =
            cells_of(last).filter(|&cell| !(has_gravity && is_below_a_stone(cell))).map(without).collect();
        if self.has_line(next) {
            "after-end"
        } else if *self == Self::new(self.rules) || earlier.iter().any(|grid| grid.result() == "Pending") {
            ""
        } else if earlier.is_empty() {
            "turn-order"
        } else {
            "after-end"
        }
    }

    pub fn spelt(&self) -> String {
        self.cells.chunks(self.rules.width()).map(String::from_iter).collect::<Vec<_>>().join("/")
    }
}

pub fn letter_counts(word: &str) -> BTreeMap<String, usize> {
    let mut counts = BTreeMap::new();
    word.nfc()
        .collect::<String>()
        .graphemes(true)
        .for_each(|letter| *counts.entry(letter.to_owned()).or_default() += 1);
    counts
}

/// The letters in every word, sorted.
pub fn common_letters(words: &[String]) -> Vec<String> {
    let bags: Vec<_> = words.iter().map(|word| letter_counts(word)).collect();
    let fewest = |letter: &String| bags.iter().map(|bag| bag.get(letter).copied().unwrap_or(0)).min().unwrap();
    bags[0].keys().flat_map(|letter| vec![letter.clone(); fewest(letter)]).collect()
}

pub fn rows_and_columns(width: usize, height: usize) -> Vec<Vec<usize>> {
    let rows = (0..height).map(|row| (0..width).map(|column| row * width + column).collect());
    rows.chain((0..width).map(|column| (0..height).map(|row| row * width + column).collect())).collect()
}

/// Marks the card call by call. `None` is a cell that needs no call. Gives the call, its ball and the score.
pub fn replay(card: &[Option<u32>], calls: &[u32], ways: &[Vec<usize>]) -> Option<(u32, u32, u128)> {
    let mut left = card.to_vec();
    calls.iter().zip(1..).find_map(|(&ball, call)| {
        left.iter_mut().filter(|cell| **cell == Some(ball)).for_each(|cell| *cell = None);
        let has_won = ways.iter().any(|way| way.iter().all(|&cell| left[cell].is_none()));
        has_won.then(|| {
            (call, ball, u128::from(ball) * left.iter().flatten().map(|&number| u128::from(number)).sum::<u128>())
        })
    })
}
