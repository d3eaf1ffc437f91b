//! Chooses which kinds of layout to propose for an input, and in what order.

use super::proposer::Proposer;
use crate::input::detect::context::DetectionContext;
use crate::input::detect::proposal::Proposal;
use crate::input::detect::sample::SampledInput;
use crate::input::layout::{Framing, JsonContainer, JsonSplit};
use crate::input::options::NO_DELIMITER;

/// The layouts that an input could have and that the flags allow. Those with the most structure come first.
pub fn propose_layouts(context: &DetectionContext, input: SampledInput) -> Vec<Proposal> {
    let proposer = Proposer::new(context, input);
    let proposals = match (input.sample.format, context.options.records.as_deref(), context.options.delimiter) {
        (Some(format), ..) => Vec::from_iter(proposer.known_layout(format)),
        (None, Some("lines"), _) => proposer.plain(Framing::Lines),
        (None, Some("blocks"), _) => proposer.plain(Framing::Blocks),
        (None, Some(_json_path), _) => proposer.json(),
        (None, None, Some(NO_DELIMITER)) => [proposer.plain(Framing::Lines), proposer.plain(Framing::Blocks)].concat(),
        (None, None, Some(delimiter)) => {
            [proposer.json(), proposer.tables(Some(delimiter)), proposer.plain(Framing::Blocks)].concat()
        }
        (None, None, None) => all_layouts(&proposer),
    };
    with_folder_columns(proposals, input)
}

fn with_folder_columns(mut proposals: Vec<Proposal>, input: SampledInput) -> Vec<Proposal> {
    for proposal in &mut proposals {
        proposal.layout.folder_columns = input.sample.folder_columns.clone();
    }
    proposals
}

/// The layouts that an input could have if it is to be read like one that has the layout `model`.
pub fn propose_layouts_like(context: &DetectionContext, input: SampledInput, model: &Proposal) -> Vec<Proposal> {
    let proposer = Proposer::new(context, input);
    let mut proposals = match (input.sample.format, model.layout.framing) {
        (Some(format), _) => Vec::from_iter(proposer.known_layout(format)),
        (None, Framing::Subject(_)) => Vec::new(),
        (None, Framing::Table { delimiter }) => proposer.tables(Some(delimiter)),
        (None, framing @ (Framing::Lines | Framing::Blocks)) => proposer.plain(framing),
        (None, Framing::Dictionary) => Vec::from_iter(proposer.dictionary()),
        (None, Framing::JsonLines | Framing::JsonValues(_)) => proposer.json(),
    };
    proposals.retain(|proposal| model.is_like(proposal));
    with_folder_columns(proposals, input)
}

fn all_layouts(proposer: &Proposer) -> Vec<Proposal> {
    let json = proposer.json();
    // The commas of JSON are no delimiters.
    let tables = if json.iter().any(is_surely_json) { Vec::new() } else { proposer.tables(None) };
    let (tables_with_header, tables_without_header): (Vec<_>, Vec<_>) =
        tables.into_iter().partition(|table| table.layout.has_header);
    let dictionary = Vec::from_iter(proposer.dictionary());
    let lines = proposer.plain(Framing::Lines);
    let blocks = proposer.plain(Framing::Blocks);
    [json, dictionary, tables_with_header, lines, tables_without_header, blocks].concat()
}

/// Any JSON layout is sure, except for lists that just follow one another. That one shows only that the text starts
/// with a bracket, as a table's first cell may.
fn is_surely_json(proposal: &Proposal) -> bool {
    proposal.layout.framing != Framing::JsonValues(JsonContainer::Nothing) || proposal.layout.split != JsonSplit::Whole
}
