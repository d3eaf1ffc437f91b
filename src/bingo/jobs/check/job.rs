//! The options of `bingo check`, and its run.

use super::claim::{Claim, columns};
use super::finder::{CardFinder, OrFlaw};
use crate::bingo::read::deck::DeckOptions;
use crate::engine::{Request, Runnable, View};
use crate::error::{Result, stop};
use crate::output::{Query, Rows, Totals};
use crate::setters::setters;
use crate::text::excerpt;

/// Checks the claim of one card: a row that says whether it has won. It is the command `bingo check`.
#[derive(Clone, Debug)]
pub struct Check {
    card: String,
    deck: DeckOptions,
    on_last_call: bool,
}

/// What a check writes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ClaimOutput {
    Row,
    /// Nothing, because the caller draws the claim.
    Nothing,
}

impl Check {
    /// `card` is the card's id or, in a deck without ids, its place from 1.
    pub fn new(card: &str, deck: DeckOptions) -> Self {
        Self { card: card.trim().to_owned(), deck, on_last_call: false }
    }

    setters! {
        /// The claim is good only if the last call completed the pattern, and no earlier one.
        on_last_call: bool,
    }

    /// Reads the deck, and returns the verdict on the card.
    pub(crate) fn find_claim(self, request: Request, output: ClaimOutput) -> Result<(Claim, Totals)> {
        let query = &request.query;
        if !(query.conditions.is_empty() && query.unique.is_empty() && query.by.is_empty()) {
            stop!(Usage, "a claim is one row, which cannot be filtered or counted");
        }
        let selection = request.select(&[])?;
        let columns = columns(&self.deck);
        let mut run = request.start(&selection);
        let mut finder = CardFinder::new(self.deck, &self.card, self.on_last_call);
        let claim = only_claim(run.read_inputs(&mut finder)?, &self.card)?;
        let mut ending = run.end()?;
        if output == ClaimOutput::Row {
            ending.write_table(&Rows::of(&columns, [&claim]))?;
        }
        Ok((claim, ending.finish()?))
    }
}

fn only_claim(mut claims: Vec<OrFlaw<Claim>>, card: &str) -> Result<Claim> {
    let card = excerpt(card);
    if claims.len() > 1 {
        stop!(
            Usage,
            "the deck has more than one card {card}; see `gridtally bingo audit`, or name the right column with --id"
        );
    }
    match claims.pop() {
        Some(Ok(claim)) => Ok(claim),
        Some(Err(flaw)) => stop!(BadRecord, "the card {card} cannot be checked: {}", flaw.message),
        None => stop!(Usage, "the deck has no card {card}; give its id or, in a deck without ids, its place from 1"),
    }
}

impl Runnable for Check {
    fn view(&self, _: &Query) -> View {
        View::Table
    }

    fn run(self, request: Request) -> Result<Totals> {
        let (_, totals) = self.find_claim(request, ClaimOutput::Row)?;
        Ok(totals)
    }
}
