//! The general path: any game in any layout, a record at a time.

use super::labels::{Labels, UnknownLabels};
use super::options::Moves;
use super::source::Source;
use super::verdict::{Arbiter, Extras, Verdict};
use crate::game::IllegalMove;
use crate::game::notation::{Move, MoveList, Reader};
use crate::game::referee::Fault;
use crate::input::{Fields, Record, Records};
use crate::output::Sink;
use crate::pipeline::Judged;
use crate::text::excerpt;

pub struct General<'a> {
    pub options: &'a Moves,
    pub extras: Extras,
    pub labels: Labels,
}

/// How one input is read.
pub struct Plan {
    pub reader: Reader,
    pub source: Source,
    /// The column of `--expect`.
    pub expect: Option<usize>,
}

/// One thread's room to judge games in.
#[derive(Default)]
pub struct Scratch {
    pub list: MoveList,
    arbiter: Option<Box<Arbiter>>,
    pub verdict: Verdict,
    pub unknown_labels: UnknownLabels,
    /// With `--long`: where each row of the game so far starts, the game's id, and room to read a row again.
    rows: Vec<usize>,
    id: Vec<String>,
    fields: Fields,
}

impl General<'_> {
    pub fn judge(&self, plan: &Plan, scratch: &mut Scratch, record: &Record, sink: &mut Sink<Verdict>) {
        scratch.list.clear();
        plan.source.append(record, &plan.reader, &mut scratch.list);
        self.rule(scratch);
        self.add_game(plan, &mut scratch.verdict, &mut scratch.unknown_labels, record, record, sink);
    }

    /// Judges the move list in `scratch` into its verdict.
    #[inline]
    pub fn rule(&self, scratch: &mut Scratch) {
        let arbiter = scratch.arbiter.get_or_insert_with(|| Box::new(Arbiter::new(self.options.rules)));
        arbiter.rule(&scratch.list.moves, self.options.skip_illegal, &self.extras, &mut scratch.verdict);
    }

    /// Gives `record` its row. `culprit` is the record that holds the faulty move, if there is one.
    #[inline]
    pub fn add_game(
        &self,
        plan: &Plan,
        verdict: &mut Verdict,
        unknown: &mut UnknownLabels,
        record: &Record,
        culprit: &Record,
        sink: &mut Sink<Verdict>,
    ) {
        verdict.recorded = plan.expect.and_then(|column| self.labels.read(record.field(column), unknown));
        if let Some((fault, index)) = verdict.fault {
            sink.problem(culprit, fault.code(), || explain(fault, index, culprit, plan));
        } else if let Some(recorded) = verdict.mismatch() {
            sink.problem(record, "mismatch", || {
                format!("the log records {}, but the moves give {}", recorded.name(), verdict.result())
            });
        }
        sink.push(record, None, verdict);
    }

    /// A row for each move. The cutter has seen to it that no game spans two chunks.
    pub fn judge_long(
        &self,
        plan: &Plan,
        scratch: &mut Scratch,
        records: &mut Records,
        sink: &mut Sink<Verdict>,
    ) -> Judged {
        let (chunk, layout) = (records.chunk(), records.layout());
        let mut finish_game = |scratch: &mut Scratch| -> Judged {
            let Some(&first) = scratch.rows.first() else { return Ok(()) };
            self.rule(scratch);
            let faulty = scratch.verdict.fault.map_or(first, |(_, index)| scratch.rows[index]);
            let mut spare = Fields::default();
            let mut rows = [(first, &mut scratch.fields), (faulty, &mut spare)].map(|(offset, fields)| {
                let mut records = Records::new(chunk, layout, fields);
                records.seek(offset);
                records
            });
            let [first_row, faulty_row] = &mut rows;
            if let Some(record) = first_row.read()? {
                let culprit = if faulty == first { None } else { faulty_row.read()? };
                self.add_game(
                    plan,
                    &mut scratch.verdict,
                    &mut scratch.unknown_labels,
                    &record,
                    &culprit.unwrap_or(record),
                    sink,
                );
            }
            scratch.rows.clear();
            scratch.list.clear();
            Ok(())
        };
        while let Some(row) = records.read()? {
            let id = || layout.id.iter().map(|&column| row.field(column));
            if !id().eq(&scratch.id) {
                finish_game(scratch)?;
                scratch.id.resize(layout.id.len(), String::new());
                scratch.id.iter_mut().zip(id()).for_each(|(kept, cell)| cell.clone_into(kept));
            }
            scratch.rows.push(row.offset);
            match row.flaw {
                Some(_) => scratch.list.push(Some(Move::Broken)),
                None => plan.source.append(&row, &plan.reader, &mut scratch.list),
            }
        }
        finish_game(scratch)
    }
}

/// What is wrong with the move at `index`, and what might mend it.
fn explain(fault: Fault, index: usize, record: &Record, plan: &Plan) -> String {
    let (number, moves, reader) = (index + 1, excerpt(&plan.source.text(record)), plan.reader);
    match (fault, record.flaw, &plan.source) {
        (_, Some(flaw), _) => flaw.to_owned(),
        (_, _, Source::List(column)) if !record.has(*column) => {
            "the record has no moves field; add one, empty if no move was made".to_owned()
        }
        (Fault::Unreadable, ..) => format!(
            "move {number} of {moves} cannot be read as {}; mend it, or pass the right --notation",
            reader.notation.name()
        ),
        (Fault::Illegal(IllegalMove::OffBoard), ..) => {
            format!(
                "move {number} of {moves} is off the {}x{} board; check --base and --game",
                reader.rules.width(),
                reader.rules.height()
            )
        }
        (Fault::Illegal(IllegalMove::AfterEnd), ..) => {
            format!("move {number} of {moves} comes after the end of the game, and is not counted")
        }
        (Fault::Illegal(illegal), ..) => {
            format!("move {number} of {moves} is illegal: {illegal}; if the player tried again, pass --on-illegal skip")
        }
    }
}
