//! Tells which kind of table the parts are, and adds them up.

use super::part::{Cell, Part};
use crate::bingo::Win;
use crate::error::{Error, Result, stop};
use crate::jobs::bingo::summary::{Extremes, Winner};
use crate::jobs::setters::setters;
use crate::jobs::{Request, Runnable, View};
use crate::output::{Counts, Heading, Listing, Origin, Query, Tally, Totals, Type, Value};
use crate::pipeline::Opener;
use crate::text::{decimal, excerpt, joined};

/// Adds up stored count tables or bingo summaries. It is the command `merge`.
#[derive(Clone, Debug, Default)]
pub struct Merge {
    pub(crate) raw: bool,
    /// JSON Lines has no header, so a part without groups is an empty file.
    pub(crate) parts_may_be_empty: bool,
}

impl Merge {
    setters! {
        /// The parts were written with `--raw`, so an apostrophe in them belongs to the text.
        raw: bool,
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
        let opener = Opener::new(&request.inputs.options, request.listener);
        let parts = request.inputs.sources.into_iter().map(|source| Part::read(opener.open(source)?, self.raw));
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
        match &header[..] {
            _ if header.iter().eq(extremes.table().headings().iter().map(|heading| &heading.name)) => {
                each_row(&mut |row| add_winner(row, &mut extremes))?;
                listing.write(&extremes.table())?;
            }
            [keys @ .., count, share] if !keys.is_empty() && count == "count" && share == "share" => {
                let mut sum = Sum {
                    keys: keys.iter().map(|name| Heading::new(name, Type::Text)).collect(),
                    counts: Counts::default(),
                };
                each_row(&mut |row| sum.add(row))?;
                sum.write(&mut listing)?;
            }
            [] => stop!(Unrecognised, "{first_name} is empty; did its part of the job fail?"),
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
    let (call, number) = (narrow(call.whole_number("call")?)?, narrow(number.whole_number("number")?)?);
    let origin = match card.text.parse().ok().filter(|_| card.is_number) {
        Some(ordinal) => Origin::named(None, ordinal),
        None => Origin::named(Some(card.text.clone()), 0),
    };
    let winner = Winner { origin, win: Win { call, number, score: score.whole_number("score")? }, tied };
    match place.text.as_str() {
        "first" => extremes.add_first(winner),
        "last" => extremes.add_last(winner),
        place => stop!(Unrecognised, "the place {} is neither first nor last", excerpt(place)),
    }
    Ok(())
}

/// CSV does not say which keys are numbers, so all are counted as text, and parts of both formats agree.
struct Sum {
    keys: Vec<Heading>,
    counts: Counts,
}

impl Sum {
    fn add(&mut self, row: &[Cell]) -> Result<()> {
        let [keys @ .., count, _share] = row else { return Ok(()) };
        for (heading, _) in self.keys.iter_mut().zip(keys).filter(|(_, key)| key.is_number) {
            heading.kind = Type::Integer;
        }
        self.counts.add(keys.iter().map(|key| Value::Text(&key.text)), count.whole_number("count")?);
        self.counts.check_limits()
    }

    fn write(self, listing: &mut Listing) -> Result<()> {
        let tally = Tally::new(self.keys, self.counts);
        let headings = tally.headings();
        let rows = tally.rows().map(|row| {
            row.zip(&headings).map(|(value, heading)| match value {
                Value::Text(text) if heading.kind.is_numeric() => {
                    text.parse().ok().map(Value::Integer).or(decimal(text).map(Value::Decimal)).unwrap_or(value)
                }
                _ => value,
            })
        });
        listing.write_all(headings.clone(), rows)
    }
}
