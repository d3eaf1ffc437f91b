//! The options of `bingo check`, and its run.

use super::claim::{Claim, columns};
use super::finder::{CardFinder, FoundClaim, OrFlaw};
use crate::bingo::read::deck::DeckOptions;
use crate::engine::{Request, Runnable, View};
use crate::error::{Result, stop};
use crate::output::{CallerWriter, Query, Row, TerminalStyle, Totals};
use crate::setters::setters;
use crate::text::{excerpt, printable};

/// Checks the claim of one card: a row that says whether it has won. It is the command `bingo check`.
#[derive(Clone, Debug)]
pub struct Check {
    card: String,
    deck: DeckOptions,
    on_last_call: bool,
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

    /// Reads the deck, writes the card's row, and returns the verdict on it.
    pub(crate) fn find_claim(self, request: Request) -> Result<(Claim, Totals)> {
        let query = &request.query;
        if !(query.conditions.is_empty() && query.unique.is_empty() && query.by.is_empty()) {
            stop!(Usage, "a claim is one row, which cannot be filtered or counted");
        }
        let selection = self.deck.select_cards(request.select(&columns(&self.deck))?)?;
        let listener = request.listener;
        let mut run = request.start(&selection);
        let mut finder = CardFinder::new(self.deck, &self.card, self.on_last_call);
        let FoundClaim { claim, origin, has_faulty_row } = only_claim(run.read_inputs(&mut finder)?, &self.card)?;
        if has_faulty_row {
            listener.notice("this ticket has a row without five numbers; compare it with the paper one");
        }
        if !claim.is_in_play {
            listener.notice(&format!("the card {} is not in play, so its claim is not good", excerpt(&self.card)));
        }
        run.collector.list_picked(&origin, &claim)?;
        Ok((claim, run.finish()?))
    }

    /// As [`Self::find_claim`], but it returns a picture of the card in the place of its row. The columns of `--keep`
    /// stand below that.
    pub(crate) fn draw_claim(self, request: Request, style: TerminalStyle) -> Result<(Claim, String, Totals)> {
        let own_columns = columns(&self.deck).len();
        let mut kept = String::new();
        let writer = CallerWriter::new(|row: Row| {
            for (name, value) in row.columns().zip(row.values()).skip(own_columns) {
                kept += &format!("{}\n", printable(&format!("{name}: {value}")));
            }
            Ok(())
        });
        let (claim, totals) = self.find_claim(Request { writer: &writer, ..request })?;
        let picture = claim.picture(style) + &kept;
        Ok((claim, picture, totals))
    }
}

fn only_claim(mut claims: Vec<OrFlaw<FoundClaim>>, card: &str) -> Result<FoundClaim> {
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
        View::PickedRows
    }

    fn run(self, request: Request) -> Result<Totals> {
        let (_, totals) = self.find_claim(request)?;
        Ok(totals)
    }
}
