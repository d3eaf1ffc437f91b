//! The options of `merge`, and its run: it finds which kind of table the parts are, and adds them up.

use super::csv_rows::Apostrophes;
use super::games::GameCounts;
use super::part::Part;
use super::row::PartCell;
use super::sum::TableSum;
use super::winners::{add_winner, is_bingo_summary, prize_column, refuse_prize};
use crate::bingo::jobs::summary::FirstAndLast;
use crate::engine::{Opener, Request, Runnable, View};
use crate::error::{Error, Result, stop};
use crate::game::jobs::moves::is_miss_column;
use crate::game::jobs::standings::StandingsOptions;
use crate::input::Input;
use crate::output::{ColumnType, Heading, Listener, Listing, Query, Totals};
use crate::setters::setters;
use crate::text::{excerpt, joined};

/// The columns that follow the keys of a count table.
const COUNT_AND_SHARE: [&str; 2] = ["count", "share"];

/// Adds up stored count tables or bingo summaries. It is the command `merge`.
#[derive(Clone, Debug, Default)]
pub struct Merge {
    pub(crate) raw: bool,
    /// Whether an empty file is a part without rows, as in JSON Lines, which has no header. Otherwise it is refused,
    /// since a part that failed leaves an empty file.
    pub(crate) parts_may_be_empty: bool,
    /// The columns that name who moved first and second, if the output is their standings.
    pub(crate) standings: Option<[String; 2]>,
    pub(crate) seat_advantage: bool,
    pub(crate) head_to_head: bool,
}

impl Merge {
    setters! {
        /// The parts were written with `--raw`, so an apostrophe in them belongs to the text.
        raw: bool,
        /// The standings fit the worth of moving first beside the ratings.
        seat_advantage: bool,
        /// The standings have a row for each player and opponent.
        head_to_head: bool,
    }

    /// Ranks the players of tables that were counted by these two columns and by `result`.
    #[must_use]
    pub fn standings(self, first: impl Into<String>, second: impl Into<String>) -> Self {
        Self { standings: Some([first.into(), second.into()]), ..self }
    }
}

impl Runnable for Merge {
    fn view(&self, _: &Query) -> View {
        View::Table
    }

    fn run(self, request: Request) -> Result<Totals> {
        if request.query != Query::default() {
            stop!(Usage, "merge adds up whole tables; filter and count when the parts are made");
        }
        if self.standings.is_none() && (self.seat_advantage || self.head_to_head) {
            stop!(Usage, "--seat-advantage and --head-to-head need --standings FIRST_COL,SECOND_COL");
        }
        let opener = Opener::new(&request.inputs.options, request.listener);
        let sources = request.inputs.sources.into_iter();
        let mut opened =
            sources.filter_map(|source| opener.open(source).and_then(|input| self.open_part(input)).transpose());
        let Some(first) = opened.next().transpose()? else { return Ok(Totals::default()) };

        let mut listing = Listing::new(request.writer);
        let records = self.merge(Parts { first, rest: &mut opened }, &mut listing, request.listener)?;
        listing.finish()?;
        Ok(Totals { records, ..Totals::default() })
    }
}

impl Merge {
    /// Reads the header of a part. `None` if the part is empty, and may be.
    fn open_part<'a>(&self, input: Input<'a>) -> Result<Option<Part<'a>>> {
        let apostrophes =
            if self.raw || input.has_typed_cells() { Apostrophes::AreText } else { Apostrophes::MayBeGuards };
        let part = Part::open(input, apostrophes)?;
        if !part.header().is_empty() {
            Ok(Some(part))
        } else if self.parts_may_be_empty {
            Ok(None)
        } else {
            stop!(Unrecognised, "{} is empty; did its part of the job fail?", part.name)
        }
    }

    /// Writes the merged table, of the kind that the first part's header shows. Returns the number of rows read.
    fn merge(&self, parts: Parts, listing: &mut Listing, listener: &dyn Listener) -> Result<u64> {
        let header = parts.first.header();
        match (find_count_column(header), &self.standings) {
            (Some(count_column), Some(players)) => {
                self.merge_standings(parts, count_column, players, listing, listener)
            }
            (Some(count_column), None) => merge_counts(parts, count_column, listing),
            (None, None) if is_bingo_summary(header) => merge_bingo_summaries(parts, listing),
            (None, _) => stop!(
                Unrecognised,
                "{} has the columns {}; merge takes the output of --by or --summary",
                parts.first.name,
                excerpt(&joined(header, ","))
            ),
        }
    }

    fn merge_standings(
        &self,
        parts: Parts,
        count_column: usize,
        players: &[String; 2],
        listing: &mut Listing,
        listener: &dyn Listener,
    ) -> Result<u64> {
        let keys = &parts.first.header()[..count_column];
        let mut games = GameCounts::new(keys, players).map_err(|error| error.at(&parts.first.name))?;
        let rows = parts.for_each_row(&mut |row| games.add(row, row[count_column].whole_number("count")?))?;
        let standings = StandingsOptions {
            group_columns: 0,
            has_ranks: false,
            misses: &[],
            fits_seat_advantage: self.seat_advantage,
            head_to_head: self.head_to_head,
        };
        let table = standings.table(&games.into_tally(), &[]);
        table.warn(listener);
        listing.write(&table.rows)?;
        Ok(rows)
    }
}

fn merge_counts(parts: Parts, count_column: usize, listing: &mut Listing) -> Result<u64> {
    let header = parts.first.header();
    // Parquet has the types of its keys even if it has no rows.
    let key = |(column, name)| {
        let is_number = parts.first.number_columns.get(column) == Some(&true);
        Heading::new(name, if is_number { ColumnType::Integer } else { ColumnType::Text })
    };
    let keys = header[..count_column].iter().enumerate().map(key).collect();
    let mut sum = TableSum::new(keys, &header[count_column + COUNT_AND_SHARE.len()..]);
    let prize_column = prize_column(&header[..count_column]);
    let rows = parts.for_each_row(&mut |row| {
        if let Some(column) = prize_column {
            refuse_prize(&row[column])?;
        }
        sum.add(row)
    })?;
    sum.write(listing)?;
    Ok(rows)
}

fn merge_bingo_summaries(parts: Parts, listing: &mut Listing) -> Result<u64> {
    let mut first_and_last = FirstAndLast::default();
    let rows = parts.for_each_row(&mut |row| add_winner(row, &mut first_and_last))?;
    listing.write(&first_and_last.table())?;
    Ok(rows)
}

/// Where the header of a count table has `count`. There must be keys before it, and only the totals of a review may
/// follow the share. The last such pair of names is taken, since keys may have those names too.
fn find_count_column(header: &[String]) -> Option<usize> {
    let column = header.windows(COUNT_AND_SHARE.len()).rposition(|pair| pair == COUNT_AND_SHARE)?;
    let totals = &header[column + COUNT_AND_SHARE.len()..];
    (column > 0 && totals.iter().all(|name| is_miss_column(name))).then_some(column)
}

/// The parts of a job. Each is opened only when the one before it has been read.
struct Parts<'a, 'r> {
    first: Part<'a>,
    rest: &'r mut dyn Iterator<Item = Result<Part<'a>>>,
}

impl Parts<'_, '_> {
    /// Calls `add` with each row of each part, and returns the number of rows. All parts must have the same header.
    fn for_each_row(self, add: &mut dyn FnMut(&[PartCell]) -> Result<()>) -> Result<u64> {
        let first_name = self.first.name.clone();
        let header = self.first.header().to_vec();
        let mut rows = self.first.for_each_row(add)?;
        for part in self.rest {
            let part = part?;
            if part.header() != header {
                return Err(Error::unrecognised(format!(
                    "{} has the columns {}, but {first_name} has {}; only tables of one shape can be merged",
                    part.name,
                    joined(part.header(), ","),
                    joined(&header, ",")
                )));
            }
            rows += part.for_each_row(add)?;
        }
        Ok(rows)
    }
}
