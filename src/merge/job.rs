//! The options of `merge`, and its run: it finds which kind of table the parts are, and adds them up.

use super::csv_rows::Apostrophes;
use super::games::GameCounts;
use super::letters::{find_letter_columns, merge_letters};
use super::part::Part;
use super::parts::Parts;
use super::review::merge_reviews;
use super::sum::{find_count_column, merge_counts};
use super::winners::{is_bingo_summary, merge_bingo_summaries};
use crate::engine::{Opener, Request, Runnable, View};
use crate::error::{Error, Result, stop};
use crate::game::jobs::players::review_table::review_key_count;
use crate::game::jobs::standings::StandingsOptions;
use crate::input::Input;
use crate::output::{Listener, Listing, Query, Totals};
use crate::setters::setters;
use crate::text::{excerpt, joined};

/// Adds up stored count tables, reviews, letter counts or bingo summaries. It is the command `merge`.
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
        let Some(parts) = Parts::open(&mut opened)? else { return Ok(Totals::default()) };

        let mut listing = Listing::new(request.writer);
        let records = self.merge(parts, &mut listing, request.listener)?;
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
        let count_column = find_count_column(header);
        if let Some(players @ [first, second]) = &self.standings {
            let Some(count_column) = count_column else {
                let reason = format!("--standings needs counts, made with --by {first},{second},result");
                return Err(refusal(&parts.first, &reason));
            };
            self.merge_standings(parts, count_column, players, listing, listener)
        } else if let Some(count_column) = count_column {
            merge_counts(parts, count_column, listing)
        } else if is_bingo_summary(header) {
            merge_bingo_summaries(parts, listing)
        } else if let Some(key_count) = review_key_count(header) {
            merge_reviews(parts, key_count, listing)
        } else if let Some(columns) = find_letter_columns(header) {
            merge_letters(parts, &columns, listing)
        } else {
            Err(refusal(&parts.first, why_not_merged(header)))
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

fn refusal(part: &Part, reason: &str) -> Error {
    Error::unrecognised(format!("{} has the columns {}; {reason}", part.name, excerpt(&joined(part.header(), ","))))
}

/// Why a table with this header is not added up, and what to do instead.
fn why_not_merged(header: &[String]) -> &'static str {
    let has = |name: &str| header.iter().any(|column| column == name);
    if has("elo") || has("opponent") {
        "ratings and scores do not add up, so count each part with moves --by FIRST,SECOND,result, and merge those \
         with --standings FIRST,SECOND"
    } else if has("accuracy") || has("decisions") {
        "merge needs every column of a review, so make the parts without --select"
    } else if has("move") && has("wins") {
        "merge does not take the rows of explore, so count each part with moves --by opening,result"
    } else if (has("rack") || has("set")) && has("count") {
        "these are rows for each rack or set, so split the racks and not the word list, and join the outputs"
    } else {
        "merge takes the output of --by or --summary, or all the columns of review or words letters"
    }
}
