//! `moves`: judges move logs.

mod detect;
mod fast;
mod labels;
mod source;
pub mod standings;
mod verdict;
mod wide;

use crate::error::Result;
use crate::game::Rules;
use crate::game::notation::{Move, MoveList, Notation, Reader};
use crate::game::opening::Openings;
use crate::game::solver::Solver;
use crate::input::{Fields, Layout, Record, Records, Sample};
use crate::output::Sink;
use crate::pipeline::{Committed, Job, Judged};
pub use labels::{Labels, UnknownLabels};
use source::Source;
use verdict::{Arbiter, Verdict};
pub use verdict::{REVIEW_COLUMNS, columns};

pub struct Moves {
    pub rules: Rules,
    pub notation: Option<Notation>,
    pub base: Option<u16>,
    pub move_columns: Vec<String>,
    pub long: bool,
    pub skip_illegal: bool,
    pub expect: Option<String>,
    pub labels: Labels,
    /// The rest is set only if some output depends on it.
    pub review: bool,
    pub solver: Option<Solver>,
    pub openings: Option<Openings>,
    pub first_move: bool,
}

pub struct Plan {
    reader: Reader,
    source: Source,
    expect: Option<usize>,
    kernel: Option<fast::Kernel>,
}

#[derive(Default)]
pub struct Worker {
    list: MoveList,
    arbiter: Option<Box<Arbiter>>,
    verdict: Verdict,
    unknown_labels: UnknownLabels,
    /// With `--long`: where each row of the game so far starts, the game's id, and room to read a row again.
    rows: Vec<usize>,
    id: Vec<String>,
    fields: Fields,
    fast: Option<Box<fast::Worker>>,
}

impl Job for Moves {
    type Plan = Plan;
    type Worker = Worker;
    type Total = UnknownLabels;

    fn plan(&mut self, sample: &Sample) -> Result<(Layout, Plan)> {
        let (layout, source, reader) = detect::detect(self, sample)?;
        let expect = self.expect.as_ref().map(|name| layout.require(name, "--expect")).transpose()?;
        let kernel = fast::Kernel::learn(self, sample, &layout, &source, &reader);
        Ok((layout, Plan { reader, source, expect, kernel }))
    }

    fn plan_as_flags(&self, layout: &Layout, plan: &Plan) -> String {
        let Reader { notation, base, .. } = plan.reader;
        let base = if matches!(notation, Notation::Pairs | Notation::Cells) {
            format!(" --base {base}")
        } else {
            String::new()
        };
        format!("{} --notation {}{base}", layout.column_flag("--moves", plan.source.columns()), notation.name())
    }

    fn judge(&self, plan: &Plan, worker: &mut Worker, record: &Record, sink: &mut Sink) {
        worker.list.clear();
        plan.source.append(record, &plan.reader, &mut worker.list);
        self.rule(worker);
        self.report(plan, &worker.verdict, &mut worker.unknown_labels, record, record, sink);
    }

    fn judge_chunk(&self, plan: &Plan, worker: &mut Worker, records: &mut Records, sink: &mut Sink) -> Judged {
        if self.long {
            return self.judge_long(plan, worker, records, sink);
        }
        if let Some(kernel) = &plan.kernel {
            kernel.judge(self, plan, worker, records, sink)?;
        }
        self.judge_before(usize::MAX, plan, worker, records, sink)
    }

    fn collect(&self, worker: &mut Worker, total: &mut UnknownLabels, _: &mut Committed) -> Result<()> {
        total.absorb(&mut worker.unknown_labels);
        Ok(())
    }
}

impl Moves {
    /// Judges the worker's move list into its verdict.
    #[inline]
    fn rule(&self, worker: &mut Worker) {
        let arbiter = worker.arbiter.get_or_insert_with(|| Box::new(Arbiter::new(self.rules)));
        arbiter.rule(self, &worker.list.moves, &mut worker.verdict);
    }

    /// Gives `record` its row. `culprit` is the record that holds the faulty move, if there is one.
    #[inline]
    fn report(
        &self,
        plan: &Plan,
        verdict: &Verdict,
        unknown: &mut UnknownLabels,
        record: &Record,
        culprit: &Record,
        sink: &mut Sink,
    ) {
        let mut values = verdict.values();
        let expected = plan.expect.and_then(|column| self.labels.read(record.field(column), unknown));
        if let Some((fault, index)) = verdict.fault {
            sink.problem(culprit, fault.code(), || verdict::explain(fault, index, culprit, plan));
        } else if let Some(expected) = expected.filter(|&expected| Some(expected) != verdict.outcome) {
            sink.problem(record, "mismatch", || {
                format!("the log records {}, but the moves give {}", expected.name(), verdict.result())
            });
            values[verdict::PROBLEM] = crate::output::Value::Word("mismatch");
        }
        values[verdict::EXPECTED] = crate::output::Value::word_or_empty(expected.map(|expected| expected.name()));
        sink.push(record, &values);
    }

    /// A row for each move. The cutter has seen to it that no game spans two chunks.
    fn judge_long(&self, plan: &Plan, worker: &mut Worker, records: &mut Records, sink: &mut Sink) -> Judged {
        let (chunk, layout) = (records.chunk(), records.layout());
        let mut finish_game = |worker: &mut Worker| -> Judged {
            let Some(&first) = worker.rows.first() else { return Ok(()) };
            self.rule(worker);
            let faulty = worker.verdict.fault.map_or(first, |(_, index)| worker.rows[index]);
            let mut spare = Fields::default();
            let mut rows = [(first, &mut worker.fields), (faulty, &mut spare)].map(|(offset, fields)| {
                let mut records = Records::new(chunk, layout, fields);
                records.seek(offset);
                records
            });
            let [first_row, faulty_row] = &mut rows;
            if let Some(record) = first_row.read()? {
                let culprit = if faulty == first { None } else { faulty_row.read()? };
                self.report(
                    plan,
                    &worker.verdict,
                    &mut worker.unknown_labels,
                    &record,
                    &culprit.unwrap_or(record),
                    sink,
                );
            }
            worker.rows.clear();
            worker.list.clear();
            Ok(())
        };
        while let Some(row) = records.read()? {
            let id = || layout.id.iter().map(|&column| row.field(column));
            if !id().eq(&worker.id) {
                finish_game(worker)?;
                worker.id.resize(layout.id.len(), String::new());
                worker.id.iter_mut().zip(id()).for_each(|(kept, cell)| cell.clone_into(kept));
            }
            worker.rows.push(row.offset);
            match row.flaw {
                Some(_) => worker.list.push(Some(Move::Broken)),
                None => plan.source.append(&row, &plan.reader, &mut worker.list),
            }
        }
        finish_game(worker)
    }
}
