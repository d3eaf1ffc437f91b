//! `words common`: the letters that every word of a group has.

use super::list::{self, Source};
use super::{Counter, LetterCounts, WordOptions};
use crate::error::Result;
use crate::input::{Layout, Record, Records, Sample, line_start};
use crate::output::{Binding, Column, Output, Sink, Value};
use crate::pipeline::{Committed, Job, Judged};
use crate::words::Bag;
use crate::words::alphabet::Alphabet;
use crate::words::kernel::{Intersector, WINDOW};

pub struct Common {
    pub options: WordOptions,
    pub whole_file: bool,
    pub first_word_order: bool,
    /// Whether the output depends on the letters themselves, and on the number of words.
    pub needs_letters: bool,
    pub needs_words: bool,
    /// Whether to add up the common letters, for a report.
    pub counts_letters: bool,
}

pub struct Plan {
    source: Source,
    alphabet: Option<Alphabet>,
}

/// A group so far.
#[derive(Default)]
struct Intersection {
    words: usize,
    common: Bag,
    first_word: String,
}

#[derive(Default)]
pub struct Worker {
    counter: Counter,
    group: Intersection,
    sorted: Vec<char>,
    text: String,
    intersector: Option<Box<Intersector>>,
    lengths: Vec<u16>,
    letters: LetterCounts,
}

#[derive(Default)]
pub struct Total {
    pub letters: LetterCounts,
    /// With `--whole-file`.
    group: Intersection,
    inputs: u64,
}

impl Job for Common {
    type Plan = Plan;
    type Worker = Worker;
    type Total = Total;

    fn plan(&mut self, sample: &Sample) -> Result<(Layout, Plan)> {
        let (layout, source) = list::detect(sample, &self.options, true)?;
        let (mut groups, mut most_words) = (0, 0);
        sample.read(&layout, |record| {
            let mut words = 0;
            let _ = source.read(record, true, |_| words += 1);
            (groups, most_words) = (groups + 1, most_words.max(words));
        });
        if most_words == 1 && groups > 1 && !self.whole_file {
            sample.tell(
                "each line has one word, and is a group by itself; --whole-file finds the letters common to all lines",
            );
        }
        let in_any_order = !(self.first_word_order && self.needs_letters);
        let suits_kernel = source == Source::Line
            && !sample.complete
            && !self.whole_file
            && !self.counts_letters
            && in_any_order
            && self.options.lengths == (0..=usize::MAX);
        let first_line = sample.first_line(layout.start).filter(|_| suits_kernel);
        let alphabet =
            first_line.and_then(|(offset, line)| Alphabet::learn(&sample.text[offset..], line, self.options.rules));
        Ok((layout, Plan { source, alphabet }))
    }

    fn plan_as_flags(&self, layout: &Layout, plan: &Plan) -> String {
        layout.column_flag("--column", plan.source.columns())
    }

    fn judge(&self, plan: &Plan, worker: &mut Worker, record: &Record, sink: &mut Sink) {
        let Worker { counter, group, .. } = worker;
        if !self.whole_file {
            group.words = 0;
        }
        let read = plan.source.read(record, true, |word| {
            if counter.count(word, &self.options) {
                group.add(&mut counter.bag, word, 1);
            }
        });
        if let Err(why) = read {
            sink.problem(record, "unreadable", || why.to_owned());
        }
        match read {
            _ if self.whole_file => sink.pass(1),
            Ok(()) => sink.push(record, &self.finish_group(worker)),
            Err(_) => sink.push(record, &[Value::Empty, Value::Empty, Value::Empty, Value::Word("unreadable")]),
        }
    }

    fn judge_chunk(&self, plan: &Plan, worker: &mut Worker, records: &mut Records, sink: &mut Sink) -> Judged {
        match plan.alphabet.as_ref().zip(records.chunk().kernel_line_end()) {
            Some((alphabet, line_end)) => self.judge_windows(plan, alphabet, line_end, worker, records, sink),
            None => self.judge_before(usize::MAX, plan, worker, records, sink),
        }
    }

    fn collect(&self, worker: &mut Worker, total: &mut Total, _: &mut Committed) -> Result<()> {
        total.letters.absorb(&mut worker.letters);
        let Intersection { words, common, first_word } = &mut worker.group;
        if self.whole_file && *words > 0 {
            total.group.add(common, first_word, std::mem::take(words));
        }
        Ok(())
    }

    fn end_input(&self, total: &mut Total, binding: &Binding, output: &mut Output) -> Result<()> {
        if !self.whole_file {
            return Ok(());
        }
        total.inputs += 1;
        let mut worker = Worker { group: std::mem::take(&mut total.group), ..Worker::default() };
        output.emit(&binding.origin(&Record::computed(), None, total.inputs), &self.finish_group(&mut worker))?;
        total.letters.absorb(&mut worker.letters);
        Ok(())
    }
}

impl Intersection {
    /// Adds `words` words whose common letters are `bag`, which is spoilt.
    #[inline]
    fn add(&mut self, bag: &mut Bag, first_word: &str, words: usize) {
        if self.words == 0 {
            std::mem::swap(&mut self.common, bag);
            first_word.clone_into(&mut self.first_word);
        } else {
            self.common.intersect(bag);
        }
        self.words += words;
    }
}

fn values(words: usize, common: &str, length: usize) -> [Value<'_>; 4] {
    [Value::count(words), Value::Text(common), Value::count(length), Value::Empty]
}

impl Common {
    pub fn columns() -> Vec<Column> {
        vec![
            Column::name("group"),
            Column::number("words"),
            Column::text("common"),
            Column::number("length"),
            Column::text("problem"),
        ]
    }

    fn finish_group<'a>(&self, worker: &'a mut Worker) -> [Value<'a>; 4] {
        let Worker { counter, group, sorted, text, letters, .. } = worker;
        let (splitter, spare) = counter.parts(&self.options);
        if group.words == 0 {
            group.common.fill("", splitter);
        }
        text.clear();
        match (self.needs_letters, self.first_word_order) {
            (false, _) => {}
            (true, true) => group.common.write_as_in(&group.first_word, splitter, spare, text),
            (true, false) => group.common.write_sorted(sorted, text),
        }
        if self.counts_letters {
            letters.add(&group.common);
        }
        values(group.words, text, group.common.len())
    }

    /// Runs the kernel over the chunk a window at a time, and the general path over what it does not know.
    fn judge_windows(
        &self,
        plan: &Plan,
        alphabet: &Alphabet,
        line_end: u8,
        worker: &mut Worker,
        records: &mut Records,
        sink: &mut Sink,
    ) -> Judged {
        let bytes = records.chunk().text.as_bytes();
        let mut kernel = worker.intersector.take().unwrap_or_default();
        let by_length = sink.takes_classes() && !self.needs_letters && !self.needs_words;
        if by_length && sink.class_count() == 0 {
            (0..=255).for_each(|length| sink.define_class(&values(0, "", length)));
        }
        while let from = records.position()
            && from < bytes.len()
        {
            let Some(last) = memchr::memrchr(line_end, &bytes[from..bytes.len().min(from + WINDOW)]) else {
                self.judge_before(from + 1, plan, worker, records, sink)?;
                continue;
            };
            let (window, to) = (&bytes[from..=from + last], from + last + 1);
            let count = kernel.run(alphabet, window);
            let groups = kernel.groups(count);
            if by_length && groups.iter().fold(true, |all, group| all & group.is_known) {
                worker.lengths.clear();
                worker.lengths.extend(groups.iter().map(|group| u16::from(group.length)));
                sink.push_classes(&worker.lengths);
                records.seek(to);
                continue;
            }
            let start_of =
                |index: usize| groups.get(index).map_or(to, |group| from + line_start(window, group.start.into()));
            for (index, group) in groups.iter().enumerate() {
                if !group.is_known {
                    records.seek(start_of(index));
                    self.judge_before(start_of(index + 1), plan, worker, records, sink)?;
                    continue;
                }
                worker.text.clear();
                kernel.write_common(alphabet, index, &mut worker.text);
                sink.push(&Record::computed(), &values(group.words.into(), &worker.text, group.length.into()));
            }
            records.seek(to);
        }
        worker.intersector = Some(kernel);
        Ok(())
    }
}
