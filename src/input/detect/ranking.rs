//! Tries every reading under every layout, and picks the best.
//!
//! A reading that a name or a flag points to beats any that is guessed. Among equals, the one with the
//! most points per record wins, after each has paid for the lines that it passes over and for its
//! unusual choices.

use super::grade::{Grade, Grader};
use super::proposal::{Header, Proposal};
use super::proposer::{Proposer, has_words};
use super::record_kind::RecordKind;
use super::sample::Sample;
use super::sample_records::{Candidate, ProposedInput, RECORDS_READ, SampleRecords};
use super::score::{FEW_RECORDS, Score, Scored, hopeless_shortfall};
use super::vocabulary::Vocabulary;
use crate::error::{Error, ErrorKind, Result};
use crate::input::chunk::Chunk;
use crate::input::layout::{Framing, Layout};
use crate::input::options::{NO_DELIMITER, ReadOptions};
use crate::input::record::Fields;
use crate::input::records::{OverLimit, Records};
use crate::text::{excerpt, joined};

/// What it costs to pass over a line on a guess: more than a faulty record, and less than an odd one.
const PASSING_OVER: f64 = 1.5;
/// A reading that has found nothing in this many records is not graded further.
const QUICK_LOOK: usize = 100;
const MAX_RIVALS: usize = 3;
/// Remedies are tried on samples up to this length.
const REMEDY_BYTES: usize = 1 << 20;

/// An input, and where its preamble and its records start.
#[derive(Clone, Copy)]
pub struct SampledInput<'a> {
    pub sample: &'a Sample,
    pub preamble: &'a str,
    pub start: usize,
}

impl<'a> SampledInput<'a> {
    pub fn under(self, proposal: &'a Proposal) -> ProposedInput<'a> {
        ProposedInput { sample: self.sample, proposal, preamble: self.preamble }
    }
}

/// The winner of a contest.
pub struct Detection<W> {
    pub candidate: Candidate<W>,
    pub(super) proposal: Proposal,
    pub(super) preamble: String,
    pub(super) score: Score,
    /// The closest reading that would change the answers, and the flags that choose it.
    pub(super) rival: Option<(Candidate<W>, String)>,
    pub notices: Vec<String>,
    /// The flags that would pin it.
    pub flags: Vec<String>,
}

impl<W> Detection<W> {
    pub fn is_in_doubt(&self) -> bool {
        self.rival.is_some()
    }
}

pub struct Contest<'a, S> {
    pub record_kind: &'a S,
    pub options: &'a ReadOptions,
    pub vocabulary: Vocabulary<'a>,
}

impl<'a, S: RecordKind> Contest<'a, S> {
    pub fn new(record_kind: &'a S, options: &'a ReadOptions) -> Self {
        Self { record_kind, options, vocabulary: record_kind.vocabulary() }
    }

    /// The layouts that an input could have, the most telling first. With `like`, only those that are like it.
    pub fn proposals(&self, input: SampledInput, like: Option<&Proposal>) -> Vec<Proposal> {
        let (is_subjects, options) = (|text: &str| self.record_kind.is_data(text), self.options);
        let proposer = Proposer {
            sample: input.sample,
            start: input.start,
            options,
            vocabulary: &self.vocabulary,
            is_subjects: &is_subjects,
        };
        let after_hint = Proposer { start: proposer.delimiter_hint().0, ..proposer };
        let mut proposals = match (like.map(|like| like.layout.framing), options.delimiter) {
            _ if input.sample.table.is_some() => {
                Vec::from_iter(input.sample.table.and_then(|table| proposer.known_table(table)))
            }
            (Some(Framing::Table { delimiter }), _) => proposer.tables(Some(delimiter)),
            (Some(framing @ (Framing::Lines | Framing::Blocks)), _) => after_hint.plain(framing),
            (Some(Framing::Dictionary), _) => Vec::from_iter(proposer.dictionary()),
            (Some(_), _) => proposer.documents(),
            (None, _) if options.records.is_some() => match options.records.as_deref() {
                Some("lines") => after_hint.plain(Framing::Lines),
                Some("blocks") => after_hint.plain(Framing::Blocks),
                _ => proposer.documents(),
            },
            (None, Some(NO_DELIMITER)) => {
                [after_hint.plain(Framing::Lines), after_hint.plain(Framing::Blocks)].concat()
            }
            (None, Some(delimiter)) => {
                [proposer.documents(), proposer.tables(Some(delimiter)), after_hint.plain(Framing::Blocks)].concat()
            }
            (None, None) => {
                let documents = proposer.documents();
                // The commas of JSON are no delimiters.
                let is_json = documents.iter().any(|json| {
                    json.layout.framing != Framing::JsonValues(crate::input::Within::Nothing)
                        || json.layout.split != crate::input::Split::Whole
                });
                let tables = if is_json { Vec::new() } else { proposer.tables(None) };
                let (headed, bare): (Vec<_>, Vec<_>) = tables.into_iter().partition(|table| table.layout.has_header);
                let (lines, blocks) = (after_hint.plain(Framing::Lines), after_hint.plain(Framing::Blocks));
                [documents, Vec::from_iter(proposer.dictionary()), headed, lines, bare, blocks].concat()
            }
        };
        proposals.retain(|proposal| like.is_none_or(|like| like.is_like(proposal)));
        proposals
    }

    /// Detects inputs together. The layouts are those of the first, and each is tried on all that can have it.
    pub fn detect(&self, inputs: &[SampledInput]) -> Result<Detection<S::Schema>> {
        let detected = self.rank(inputs).map(|ranked| self.announce(ranked, inputs[0]));
        let grades = detected.as_ref().ok().map(|detected| &detected.score.grades);
        // A few faulty records are what the user is looking for.
        let is_wrong = |grades: &Grader| match grades.records {
            0 => false,
            1..FEW_RECORDS => grades.right == 0 && (grades.best <= Grade::ODD.points || grades.records > 1),
            _ => grades.share_right() < 0.5,
        };
        if !grades.is_none_or(is_wrong) {
            return detected;
        }
        let remedy = self.find_remedy(inputs).map(|flags| format!("it reads well with {flags}"));
        match (detected, remedy) {
            (Err(error), Some(remedy)) => Err(error.and(&remedy)),
            (Err(error), None) => Err(error),
            (Ok(mut detected), remedy) => {
                let is_worth_telling = remedy.is_some() || detected.score.grades.records >= FEW_RECORDS;
                let complaint = detected.score.grades.main_complaint().filter(|_| is_worth_telling);
                let remedy = remedy.map_or(String::new(), |remedy| format!("; {remedy}"));
                detected.notices.extend(complaint.map(|complaint| format!("most of the sample {complaint}{remedy}")));
                Ok(detected)
            }
        }
    }

    fn find_remedy(&self, inputs: &[SampledInput]) -> Option<String> {
        let inputs = &inputs[..inputs.len().min(20)];
        let works = |(_, record_kind): &(String, S)| {
            let ranked = Contest::new(record_kind, self.options).rank(inputs).unwrap_or_default();
            ranked.first().is_some_and(|winner| winner.score.grades.share_right() >= 0.8)
        };
        let is_short = inputs.iter().all(|input| input.sample.text.len() <= REMEDY_BYTES);
        let working = self.record_kind.hints().into_iter().filter(|_| is_short).filter(works).map(|(flags, _)| flags);
        Some(joined(working.take(MAX_RIVALS), ", or with ")).filter(|flags| !flags.is_empty())
    }

    /// The winner without its notices, for a choice between families.
    pub fn best_score(&self, input: SampledInput) -> Option<Score> {
        self.rank(&[input]).ok().map(|mut ranked| ranked.swap_remove(0).score)
    }

    /// The readings that find anything, the best first.
    fn rank(&self, inputs: &[SampledInput]) -> Result<Vec<Scored<S::Schema>>> {
        let (mut ranked, mut failure, mut example) = (Vec::<Scored<S::Schema>>::new(), None, None);
        let mut is_headed_table = false;
        for proposal in self.proposals(inputs[0], None) {
            // Below a header, the rows are no lines of something else.
            let is_beaten = is_headed_table
                || ranked.iter().any(|scored| scored.names > 0 && scored.score.grades.share_right() > 0.5);
            if is_beaten && !proposal.layout.has_header && !proposal.layout.is_json() {
                continue;
            }
            let alike = inputs[1..].iter().filter(|input| input.preamble == inputs[0].preamble).filter_map(|&input| {
                let proposals = self.proposals(input, Some(&proposal)).into_iter();
                Some((
                    input,
                    proposals.min_by_key(|own| {
                        own.title_lines(input.sample).abs_diff(proposal.title_lines(inputs[0].sample))
                    })?,
                ))
            });
            let alike: Vec<_> = [(inputs[0], proposal.clone())].into_iter().chain(alike).collect();
            let proposed_inputs: Vec<_> = alike.iter().map(|(input, proposal)| input.under(proposal)).collect();
            if !proposal.layout.has_header && self.is_hopeless(&proposed_inputs, &ranked) {
                continue;
            }
            let sample_records = SampleRecords::new(&proposed_inputs, None, self.options, self.vocabulary.ids);
            let candidates = self.record_kind.candidates(&sample_records).unwrap_or_else(|error| {
                is_headed_table |= proposal.header == Header::Known && !proposal.layout.is_json();
                failure.get_or_insert(error);
                Vec::new()
            });
            // Three names leave no doubt that this is the table, even if none of its rows can be read.
            is_headed_table |= proposal.header == Header::Known
                && proposal.layout.columns.len() > 2
                && !proposal.layout.is_json()
                && candidates.iter().any(Candidate::is_named);
            if example.is_none() && (!candidates.is_empty() || proposal.layout.framing == Framing::Lines) {
                example = self.nothing_readable(&sample_records, &proposal, inputs[0].sample);
            }
            for candidate in candidates.into_iter().map(|candidate| candidate.rare(proposal.is_rare)) {
                let names = u8::from(candidate.is_named) + u8::from(proposal.is_named);
                let hopeless = hopeless_shortfall(&ranked, names, sample_records.count(), &proposed_inputs);
                let Some(score) = self.score_within(hopeless, &candidate, &sample_records, &proposed_inputs) else {
                    continue;
                };
                let grades = &score.grades;
                let is_empty = sample_records.count() == 0
                    && sample_records.over_limit().is_none()
                    && sample_records.is_complete();
                if grades.best > 0
                    || (candidate.is_pinned && grades.records > 0)
                    || (is_empty && (names > 0 || example.is_none()))
                {
                    ranked.push(Scored { candidate, proposal: proposal.clone(), score, names });
                }
            }
        }
        ranked.sort_by(|left, right| right.names.cmp(&left.names).then(left.cost().total_cmp(&right.cost())));
        let nothing =
            || Error::unrecognised(format!("no {} can be read; {}", self.vocabulary.noun, self.vocabulary.fix));
        match (failure, example) {
            _ if !ranked.is_empty() => Ok(ranked),
            (_, Some(limit)) if limit.kind() == ErrorKind::Limit => Err(limit),
            (failure, example) => Err(failure.or(example).unwrap_or_else(nothing)),
        }
    }

    /// Whether the first records already show that a layout cannot catch up. That spares splitting the rest.
    fn is_hopeless(&self, proposed_inputs: &[ProposedInput], ranked: &[Scored<S::Schema>]) -> bool {
        let bar = |names: u8| hopeless_shortfall(ranked, names, RECORDS_READ + proposed_inputs.len(), proposed_inputs);
        if bar(0) > (2 * QUICK_LOOK) as f64 || proposed_inputs.len() > 1 {
            return false;
        }
        let sample_records =
            SampleRecords::of_first(2 * QUICK_LOOK, proposed_inputs, None, self.options, self.vocabulary.ids);
        let falls_behind = |candidate: &Candidate<S::Schema>| {
            let names = u8::from(candidate.is_named) + u8::from(proposed_inputs[0].proposal.is_named);
            self.score_within(bar(names), candidate, &sample_records, proposed_inputs).is_none()
        };
        self.record_kind.candidates(&sample_records).unwrap_or_default().iter().all(falls_behind)
    }

    /// `None` if the reading makes a record of a line that its layout passes over as a title.
    pub fn score(
        &self,
        candidate: &Candidate<S::Schema>,
        sample_records: &SampleRecords,
        proposed_inputs: &[ProposedInput],
    ) -> Option<Score> {
        self.score_within(f64::INFINITY, candidate, sample_records, proposed_inputs)
    }

    /// The same, but also `None` as soon as the reading lacks more points than `hopeless`.
    fn score_within(
        &self,
        hopeless: f64,
        candidate: &Candidate<S::Schema>,
        sample_records: &SampleRecords,
        proposed_inputs: &[ProposedInput],
    ) -> Option<Score> {
        let regrouped = (candidate.layout.grouped && !sample_records.layout.grouped)
            .then(|| sample_records.under(&candidate.layout));
        let (mut room, mut grades, mut lines_like_titles) = (S::Scratch::default(), Grader::default(), 0);
        for (index, record) in regrouped.as_ref().unwrap_or(sample_records).records().enumerate() {
            let before = grades.unreadable;
            self.record_kind.grade(&candidate.schema, &record, &mut room, &mut grades);
            lines_like_titles += usize::from(
                grades.unreadable > before && candidate.layout.framing == Framing::Lines && has_words(record.text),
            );
            if grades.shortfall() as f64 > hopeless {
                return None;
            }
            if index == QUICK_LOOK && grades.best == 0 {
                break;
            }
        }
        let mut passed_over = (0.0, 0);
        for ProposedInput { sample, proposal, .. } in proposed_inputs {
            let mut pass = |cost: f64| passed_over = (passed_over.0 + cost, passed_over.1 + 1);
            match proposal.header {
                Header::None => {}
                Header::Known | Header::Labels => pass(0.0),
                Header::Guessed => pass(PASSING_OVER),
            }
            let title = &sample.text[proposal.title.clone()];
            if title.is_empty() {
                continue;
            }
            let (mut own, mut fields) = (Grader::default(), Fields::default());
            if proposal.header == Header::None && !proposal.layout.is_json() {
                let layout = Layout { grouped: false, ..candidate.layout.clone() };
                let _ = Records::new(Chunk::from_text(title), &layout, &mut fields).each_before(usize::MAX, |line| {
                    self.record_kind.grade(&candidate.schema, line, &mut room, &mut own)
                });
            }
            if own.best >= Grade::FAULTY.points
                || lines_like_titles > 0
                || (own.odd > 0 && grades.odd * 20 > grades.records)
            {
                return None;
            }
            // A phrase at the top of a short word list may well be one of its entries.
            let is_set_apart =
                sample.all_lines(proposal.title.end).next().is_some_and(|(_, next)| next.trim().is_empty());
            let is_clear = own.odd == 0
                || is_set_apart
                || title.split_whitespace().count() > 2
                || (grades.odd == 0 && grades.records >= 20);
            (0..own.records.max(1)).for_each(|_| pass(if is_clear { PASSING_OVER } else { PASSING_OVER + 1.0 }));
        }
        Some(Score { grades, passed_over })
    }

    fn flags(&self, scored: &Scored<S::Schema>, sample: &Sample) -> Vec<String> {
        let Candidate { layout, schema, .. } = &scored.candidate;
        let own = scored.proposal.flags(sample).into_iter().chain(layout.column_flag("--id", &layout.id));
        own.chain(self.record_kind.flags(schema, layout)).collect()
    }

    fn announce(&self, mut ranked: Vec<Scored<S::Schema>>, input: SampledInput) -> Detection<S::Schema> {
        let winner = ranked.remove(0);
        let (flags, mut answers) = (self.flags(&winner, input.sample), Vec::new());
        ranked.retain(|other| {
            let is_new = other.is_rival_of(&winner) && !answers.contains(&other.score.grades.answers);
            answers.extend(is_new.then_some(other.score.grades.answers));
            is_new
        });
        let rivals: Vec<Vec<String>> =
            ranked.iter().take(MAX_RIVALS).map(|rival| self.flags(rival, input.sample)).collect();
        let only_in = |rival: &Vec<String>| match joined(rival.iter().filter(|flag| !flags.contains(flag)), " ") {
            // The winner has a flag, such as one for a title, that the rival only lacks.
            own if own.is_empty() => "the plain reading".to_owned(),
            own => own,
        };
        let mut notices: Vec<String> =
            winner.proposal.notices().chain(winner.candidate.notices.iter().cloned()).collect();
        if !rivals.is_empty() {
            let chosen = joined(flags.iter().filter(|flag| rivals.iter().any(|rival| !rival.contains(flag))), " ");
            let chosen = if chosen.is_empty() { "it stands".to_owned() } else { chosen };
            let others = joined(rivals.iter().map(only_in), ", or ");
            notices.push(format!(
                "the sample fits more than one reading; it is read as {chosen}, and {others} would give other answers"
            ));
        }
        let rival = ranked.into_iter().zip(&rivals).map(|(rival, flags)| (rival.candidate, only_in(flags))).next();
        let Scored { candidate, proposal, score, .. } = winner;
        Detection { candidate, proposal, preamble: input.preamble.to_owned(), score, rival, notices, flags }
    }

    /// The error for an input in which nothing can be read, with its first record as the example.
    fn nothing_readable(&self, sample_records: &SampleRecords, proposal: &Proposal, sample: &Sample) -> Option<Error> {
        let line = |offset: usize| {
            sample.line_number(proposal.layout.start + if proposal.layout.rewritten.is_some() { 0 } else { offset })
        };
        let Some(record) = sample_records.records().next().filter(|_| sample_records.first_count() > 0) else {
            let is_cut_short = !sample.is_complete && sample.text.len() > crate::input::RECORD_LIMIT;
            let (offset, message) = match sample_records.over_limit() {
                Some(over) => (over.offset, over.message),
                None => is_cut_short.then_some((0, OverLimit::TOO_LONG))?,
            };
            return Some(Error::new(ErrorKind::Limit, format!("line {}: {message}", line(offset))));
        };
        let (Vocabulary { noun, fix, .. }, flaw) =
            (&self.vocabulary, record.flaw.map_or(String::new(), |flaw| format!(": {flaw}")));
        Some(Error::unrecognised(format!(
            "no {noun} can be read (line {} is {}{flaw}); {fix}",
            line(record.offset),
            excerpt(record.text)
        )))
    }
}
