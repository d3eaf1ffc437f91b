//! Tells which kind of table the parts are, and adds them up.

use super::games::Games;
use super::part::{Cell, Part};
use super::sum::Sum;
use crate::bingo::Win;
use crate::bingo::called::Won;
use crate::bingo::jobs::summary::{Extremes, Winner};
use crate::engine::{Opener, Request, Runnable, View};
use crate::error::{Error, Result, stop};
use crate::game::jobs::moves::is_miss_column;
use crate::game::jobs::standings::Standings;
use crate::output::{Listing, Origin, Query, Totals};
use crate::setters::setters;
use crate::text::{excerpt, joined};

/// Adds up stored count tables or bingo summaries. It is the command `merge`.
#[derive(Clone, Debug, Default)]
pub struct Merge {
    pub(crate) raw: bool,
    /// JSON Lines has no header, so a part without groups is an empty file.
    pub(crate) parts_may_be_empty: bool,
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
        let parts = request.inputs.sources.into_iter().map(|source| {
            let input = opener.open(source)?;
            let raw = self.raw || input.has_typed_cells();
            Part::read(input, raw)
        });
        let mut parts =
            parts.filter(|part| !part.as_ref().is_ok_and(|part| part.header.is_empty() && self.parts_may_be_empty));
        let Some(first) = parts.next().transpose()? else { return Ok(Totals::default()) };
        let (first_name, header) = (first.name.clone(), first.header.clone());
        let mut parts = [Ok(first)].into_iter().chain(parts).map(|part| match part? {
            part if part.header.is_empty() => {
                stop!(Unrecognised, "{} is empty; did its part of the job fail?", part.name)
            }
            part if part.header != header => stop!(
                Unrecognised,
                "{} has the columns {}, but {first_name} has {}; only tables of one shape can be merged",
                part.name,
                joined(&part.header, ","),
                joined(&header, ",")
            ),
            part => Ok(part),
        });
        let (mut listing, mut totals) = (Listing::new(request.writer), Totals::default());
        let mut each_row = |add: &mut dyn FnMut(&[Cell]) -> Result<()>| {
            parts.try_for_each(|part| part?.for_each(|row| add(row).inspect(|()| totals.records += 1)))
        };
        let mut extremes = Extremes::default();
        let count_column = header.windows(2).rposition(|pair| pair == ["count", "share"]).filter(|&column| column > 0);
        // Only the review's totals may follow the share.
        let count_column = count_column.filter(|&column| header[column + 2..].iter().all(|name| is_miss_column(name)));
        match (&header[..], count_column, &self.standings) {
            (_, Some(count), Some(players)) => {
                let standings = Standings {
                    players,
                    by: &[],
                    misses: &[],
                    fits_seat: self.seat_advantage,
                    head_to_head: self.head_to_head,
                };
                let mut games = Games::new(&header[..count], players).map_err(|error| error.at(&first_name))?;
                each_row(&mut |row| games.add(row, row[count].whole_number("count")?))?;
                listing.write(&standings.table(&games.into_tally(), &[]).told_to(request.listener))?;
            }
            (.., None) if header.iter().eq(extremes.table().headings().iter().map(|heading| &heading.name)) => {
                each_row(&mut |row| add_winner(row, &mut extremes))?;
                listing.write(&extremes.table())?;
            }
            (_, Some(count), None) => {
                let mut sum = Sum::new(&header[..count], &header[count + 2..]);
                each_row(&mut |row| sum.add(row))?;
                sum.write(&mut listing)?;
            }
            ([], ..) => stop!(Unrecognised, "{first_name} is empty; did its part of the job fail?"),
            _ => stop!(
                Unrecognised,
                "{first_name} has the columns {}; merge takes the output of --by or --summary",
                excerpt(&joined(&header, ","))
            ),
        }
        listing.finish().map(|()| totals)
    }
}

fn add_winner(row: &[Cell], extremes: &mut Extremes) -> Result<()> {
    let [place, card, call, number, score, tied] = row else { return Ok(()) };
    let tied = tied.whole_number("tied")?;
    if tied == 0 {
        return Ok(());
    }
    let narrow = |number: u128| u32::try_from(number).map_err(|_| Error::unrecognised("a call or a ball is too large"));
    let call = narrow(call.whole_number("call")?)?;
    let win = match score.text.is_empty() && !number.text.is_empty() {
        true => Won::OnWord { call, word: number.text.as_str().into() },
        false => Won::OnBall(Win {
            call,
            number: narrow(number.whole_number("number")?)?,
            score: score.whole_number("score")?,
        }),
    };
    let origin = match card.text.parse().ok().filter(|_| card.is_number) {
        Some(ordinal) => Origin::named(None, ordinal),
        None => Origin::named(Some(card.text.clone()), 0),
    };
    let winner = Winner { origin, win, tied };
    match place.text.as_str() {
        "first" => extremes.add_first(winner),
        "last" => extremes.add_last(winner),
        place => stop!(Unrecognised, "the place {} is neither first nor last", excerpt(place)),
    }
    Ok(())
}
