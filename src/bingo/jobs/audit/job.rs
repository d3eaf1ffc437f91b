//! The options and the columns of `bingo audit`, and its run.

use super::auditor::Auditor;
use crate::bingo::read::card::Flaw;
use crate::bingo::read::deck::DeckOptions;
use crate::engine::{Request, Runnable, View};
use crate::error::Result;
use crate::output::{Column, Query, Totals, Value};
use crate::setters::setters;
use crate::text::counted;

/// Finds what is wrong with a deck: a row for each finding. It is the command `bingo audit`.
#[derive(Clone, Debug)]
pub struct Audit {
    deck: DeckOptions,
    thorough: bool,
}

impl Audit {
    /// All the inputs are one deck.
    pub fn new(deck: DeckOptions) -> Self {
        Self { deck, thorough: false }
    }

    setters! {
        /// Also finds cards that are nearly alike or share a winning line, and faults in tickets' columns and strips.
        thorough: bool,
    }
}

fn columns() -> [Column<Flaw>; 3] {
    [
        Column::record_name("card"),
        Column::label("problem", |flaw| Value::Text(flaw.code)),
        Column::text("detail", |flaw| Value::Text(&flaw.message)),
    ]
}

impl Runnable for Audit {
    fn view(&self, query: &Query) -> View {
        View::usual(query, "problem")
    }

    fn run(self, request: Request) -> Result<Totals> {
        let selection = request.select(&columns())?;
        let listener = request.listener;
        let mut run = request.start(&selection);
        let seen = run.read_inputs(&mut Auditor::new(self.deck, self.thorough))?;
        let left_over = seen.open_strip.ticket_count();
        if left_over > 0 {
            listener.notice(&format!("the last strip has only {}, so it is not checked", counted(left_over, "ticket")));
        }
        run.finish()
    }
}
