//! Finds columns by name, and names them in messages.
//!
//! A name comes either from the user, in a flag, or from a subject's list of *usual names*, such as `moves` and
//! `history`. A usual name is written in lower case, with only letters and digits, and is matched loosely.

use super::definition::Layout;
use super::folder_columns::FILE_COLUMN;
use crate::error::{Result, stop};
use crate::text::{excerpt, is_one_of, joined, shell_word};

/// A message lists no more columns than this.
const MAX_COLUMNS_LISTED: usize = 60;

impl Layout {
    /// The column that a flag names. An exact name comes first, then a name in any case, and then a position from 1.
    pub fn find_column(&self, wanted: &str) -> Option<usize> {
        let wanted = wanted.trim();
        if wanted.is_empty() {
            return None;
        }
        if let Some(column) = self.columns.iter().position(|name| name == wanted) {
            return Some(column);
        }
        let lower_case = wanted.to_lowercase();
        if let Some(column) = self.columns.iter().position(|name| name.to_lowercase() == lower_case) {
            return Some(column);
        }
        let position: usize = wanted.parse().ok()?;
        (1..=self.columns.len()).contains(&position).then(|| position - 1)
    }

    /// The column that `flag` names as `wanted`, or an error that lists the columns there are.
    pub fn require_column(&self, wanted: &str, flag: &str) -> Result<usize> {
        let Some(column) = self.find_column(wanted) else {
            stop!(UnknownColumn, "{flag} names the column {}, but {}", excerpt(wanted), self.describe_columns());
        };
        Ok(column)
    }

    /// As [`Self::require_column`], for a column that stands beside the data. That may also be one that the input has
    /// from its folders.
    pub fn require_side_column(&self, wanted: &str, flag: &str) -> Result<usize> {
        match self.folder_columns.find(wanted.trim()) {
            Some(column) if self.find_column(wanted).is_none() => Ok(column),
            _ => self.require_column(wanted, flag),
        }
    }

    /// The columns that `flag` names, or an error for the first that does not exist.
    pub fn require_columns(&self, wanted: &[String], flag: &str) -> Result<Vec<usize>> {
        let mut columns = Vec::new();
        for name in wanted {
            // The flags that `--explain` prints may be added to a command that has them already.
            let column = self.require_column(name, flag)?;
            if !columns.contains(&column) {
                columns.push(column);
            }
        }
        Ok(columns)
    }

    /// The column that has one of these usual names. An earlier name wins over a later one.
    pub fn find_usual(&self, names: &[&str]) -> Option<usize> {
        names.iter().find_map(|name| self.find_one_usual(name))
    }

    /// Of several columns with the name, the outermost is meant: `moves` wins over `game.moves`.
    fn find_one_usual(&self, name: &str) -> Option<usize> {
        let depth_of = |column: usize| nesting_depth(&self.columns[column]);
        let matches = (0..self.columns.len()).filter(|&column| has_usual_name(&self.columns[column], name));
        let outermost = matches.clone().min_by_key(|&column| depth_of(column))?;
        let depth = depth_of(outermost);
        if depth == 0 {
            return Some(outermost);
        }
        // `id` is a record's own, but `player.id` is somebody else's.
        if name == "id" {
            return None;
        }
        // There is no way to choose between `a.moves` and `b.moves`.
        let is_alone = matches.filter(|&column| depth_of(column) == depth).count() == 1;
        is_alone.then_some(outermost)
    }

    /// Takes the columns whose content shows that they hold `things`, and returns the only one, if any. Several are an
    /// error, because to take the first would silently drop the others.
    pub fn only_column(&self, found: &[usize], things: &str, flag: &str) -> Result<Option<usize>> {
        if let [first, second, ..] = *found {
            let first = excerpt(&self.column_name(first));
            let second = excerpt(&self.column_name(second));
            stop!(Unrecognised, "both {first} and {second} hold {things}; name what to read with {flag}");
        }
        Ok(found.first().copied())
    }

    /// The columns that are named like `move1`, `Move 2-O` or `move_3`, in the order of their numbers. The stem with
    /// the most columns is taken, and the earlier stem on a tie.
    pub fn find_numbered(&self, stems: &[&str]) -> Vec<usize> {
        let mut longest = Vec::new();
        for stem in stems {
            let columns = self.numbered_columns(stem);
            if columns.len() > longest.len() {
                longest = columns;
            }
        }
        longest
    }

    /// Whether these columns are named like `col1`, `col2` and so on: with one stem, and each with its own number.
    pub fn is_series(&self, columns: &[usize]) -> bool {
        columns.windows(2).all(|pair| {
            let names = name_and_number(&self.columns[pair[0]]).zip(name_and_number(&self.columns[pair[1]]));
            names.is_some_and(|((stem, number), (next_stem, next_number))| stem == next_stem && number != next_number)
        })
    }

    fn numbered_columns(&self, stem: &str) -> Vec<usize> {
        let mut numbered = Vec::new();
        for (column, name) in self.columns.iter().enumerate() {
            if let Some((own_stem, number)) = name_and_number(name)
                && is_one_of(own_stem, &[stem])
            {
                numbered.push((number, column));
            }
        }
        numbered.sort_unstable();
        numbered.into_iter().map(|(_, column)| column).collect()
    }

    /// Says which columns there are, in words that can follow "…, but" in a message.
    pub fn describe_columns(&self) -> String {
        let count = self.columns.len();
        let mut description = if self.has_names() {
            let names = joined((0..count.min(MAX_COLUMNS_LISTED)).map(|column| self.column_name(column)), ", ");
            let more = if count > MAX_COLUMNS_LISTED { ", …" } else { "" };
            format!("the columns are: {names}{more}")
        } else if let Some((name, _)) = self.named_word {
            format!("each line has only a word and its {name}")
        } else if count == 1 && self.is_json() {
            "the records are read as whole values, with no columns".to_owned()
        } else if count == 1 {
            "the input is read with no columns (for a table, pass --delimiter, and --header if it has one)".to_owned()
        } else {
            format!("the input has no header, only the columns 1 to {count}")
        };
        if self.folder_columns.names().next().is_some() {
            description += &format!("; its folders add: {}", joined(self.folder_columns.names(), ", "));
        }
        description
    }

    /// A column's name, or its position from 1 if it has none.
    pub fn column_name(&self, column: usize) -> String {
        if column == FILE_COLUMN {
            return "file".to_owned();
        }
        match self.columns.get(column).map(String::as_str).or(self.folder_columns.name(column)) {
            Some(name) if !name.is_empty() => name.to_owned(),
            _ => (column + 1).to_string(),
        }
    }

    /// The flag that selects `columns`, such as `--id round,table`, quoted for a shell if it has to be. It is `None` if
    /// there are no columns, or if the layout has no others to choose from.
    pub fn column_flag(&self, flag: &str, columns: &[usize]) -> Option<String> {
        if columns.is_empty() || (self.columns.len() == 1 && columns == [0]) {
            return None;
        }
        let names = joined(columns.iter().map(|&column| self.name_in_flag(column)), ",");
        Some(format!("{flag} {}", shell_word(&names)))
    }

    /// A column's name, or its position where a flag would split the name, or take it for another column or flag.
    fn name_in_flag(&self, column: usize) -> String {
        let name = self.column_name(column);
        let is_usable = !name.contains(|character: char| character == ',' || character.is_control())
            && !name.starts_with('-')
            && self.columns.iter().position(|other| *other == name) == Some(column);
        if is_usable || column >= self.columns.len() { name } else { (column + 1).to_string() }
    }
}

/// How many objects a column is nested in: 0 for `moves`, and 1 for `game.moves`. The dot of `No.` does not count.
fn nesting_depth(column: &str) -> usize {
    column.trim_end_matches('.').matches('.').count()
}

/// Whether a column has the `usual` name, whatever its case, spacing or parent object, as `log.Game ID` has `gameid`.
pub fn has_usual_name(column: &str, usual: &str) -> bool {
    usual_letters(column).eq(usual.chars())
}

/// The name for which [`has_usual_name`] holds.
pub fn usual_form(column: &str) -> String {
    usual_letters(column).collect()
}

fn usual_letters(column: &str) -> impl Iterator<Item = char> {
    let own_name = column.trim_end_matches('.').rsplit('.').next().unwrap_or(column);
    own_name.chars().filter(|character| character.is_alphanumeric()).map(|letter| letter.to_ascii_lowercase())
}

/// Splits a name into its *stem* and its first number: `Move 12-X (Row-Col)` gives `Move` and 12.
pub fn name_and_number(name: &str) -> Option<(&str, u32)> {
    let first_digit = name.find(|character: char| character.is_ascii_digit())?;
    let (stem, rest) = name.split_at(first_digit);
    let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
    let number = rest[..digits].parse().ok()?;
    Some((stem.trim_end_matches([' ', '_', '-', '.', '#']), number))
}
