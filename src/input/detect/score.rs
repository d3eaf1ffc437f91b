//! Scores one candidate: grades the sample's records with it, and charges it for the lines that it passes over.
//!
//! A score counts the points that are lost, so less is better. Without the charge, a candidate could win by calling
//! every awkward line a title or a header.

use super::candidate::Candidate;
use super::context::DetectionContext;
use super::dyn_record_kind::{AnySchema, GradeFn};
use super::grade::{Grade, Grader};
use super::proposal::{Header, ProposedInput};
use super::propose::has_words;
use super::sample_records::SampleRecords;
use crate::input::chunk::Chunk;
use crate::input::layout::{Framing, Layout};
use crate::input::record::Fields;
use crate::input::records::Records;

/// The points lost for passing over a line on a guess: more than for a faulty record, and fewer than for an odd one.
const GUESSED_LINE_PENALTY: f64 = 1.5;
/// The points lost for a title that may well be a record. It is more than for an odd record, so the record wins.
const DOUBTFUL_TITLE_PENALTY: f64 = 2.5;
/// A candidate that has read nothing in this many records is not graded further.
pub const QUICK_LOOK_RECORDS: usize = 100;
/// An odd line may be a title only if no more than one record in this many is odd. It is clearly one above at least
/// this many records of which none is odd.
const RECORDS_PER_ODD_LINE: usize = 20;
/// A title of more words than this is not suspected of being an entry of a word list.
const MAX_WORDS_IN_ENTRY: usize = 2;

/// How well a candidate reads a sample.
#[derive(Clone)]
pub struct Score {
    pub grades: Grader,
    /// The number of lines of titles and headers.
    lines_passed_over: usize,
    /// The points that are lost for those lines.
    penalty: f64,
}

impl Score {
    /// The points that are lost, by the records and by the lines that are passed over.
    pub fn lost_points(&self) -> f64 {
        self.grades.lost_points() as f64 + self.penalty
    }

    /// The number of records and of lines that are passed over. It is at least 1, to divide by.
    pub fn lines(&self) -> f64 {
        (self.grades.records + self.lines_passed_over).max(1) as f64
    }

    fn pass_over_line(&mut self, penalty: f64) {
        self.lines_passed_over += 1;
        self.penalty += penalty;
    }
}

/// Scores a candidate on `sample_records`, which are the records of `inputs`.
///
/// The result is `None` as soon as the records have lost more than `max_lost_points`. It is also `None` if a title
/// that the layout passes over seems to be a record.
pub fn score_candidate(
    context: &DetectionContext,
    candidate: &Candidate<AnySchema>,
    sample_records: &SampleRecords,
    inputs: &[ProposedInput],
    max_lost_points: f64,
) -> Option<Score> {
    let needs_grouping = candidate.layout.grouped && !sample_records.layout.grouped;
    let grouped_records = needs_grouping.then(|| sample_records.with_layout(&candidate.layout));
    let mut scorer = CandidateScorer {
        layout: &candidate.layout,
        grade: context.record_kind.grade_fn(&candidate.schema),
        score: Score { grades: Grader::default(), lines_passed_over: 0, penalty: 0.0 },
        has_records_like_titles: false,
    };
    scorer.grade_records(grouped_records.as_ref().unwrap_or(sample_records), max_lost_points)?;
    for input in inputs {
        scorer.charge_for_header(input.proposal.header);
        scorer.charge_for_title(input)?;
    }
    Some(scorer.score)
}

/// The score of one candidate while it is added up. A step that gives `None` rules the candidate out.
struct CandidateScorer<'a> {
    layout: &'a Layout,
    grade: GradeFn<'a>,
    score: Score,
    /// Whether some record is an unreadable line of words. Such a line at the top is then no title, but another bad
    /// record.
    has_records_like_titles: bool,
}

impl CandidateScorer<'_> {
    fn grade_records(&mut self, sample_records: &SampleRecords, max_lost_points: f64) -> Option<()> {
        let grades = &mut self.score.grades;
        for (index, record) in sample_records.records().enumerate() {
            let unreadable_before = grades.unreadable_records;
            (self.grade)(&record, grades);
            let is_unreadable = grades.unreadable_records > unreadable_before;
            if is_unreadable && self.layout.framing == Framing::Lines && has_words(record.text) {
                self.has_records_like_titles = true;
            }
            if grades.lost_points() as f64 > max_lost_points {
                return None;
            }
            if index == QUICK_LOOK_RECORDS && !grades.has_readable_record() {
                break;
            }
        }
        Some(())
    }

    fn charge_for_header(&mut self, header: Header) {
        match header {
            Header::None => {}
            Header::Known | Header::Labels => self.score.pass_over_line(0.0),
            Header::Guessed => self.score.pass_over_line(GUESSED_LINE_PENALTY),
        }
    }

    fn charge_for_title(&mut self, input: &ProposedInput) -> Option<()> {
        let ProposedInput { sample, proposal, .. } = input;
        let title = &sample.text[proposal.title.clone()];
        if title.is_empty() {
            return Some(());
        }
        // Above a header or above JSON, a title cannot be a record.
        let may_be_records = proposal.header == Header::None && !proposal.layout.is_json();
        let title_grades = if may_be_records { self.grade_as_records(title) } else { Grader::default() };
        let grades = &self.score.grades;

        let reads_as_record = title_grades.best_points >= Grade::FAULTY.points;
        let is_odd = title_grades.odd_records > 0;
        let has_many_odd_records = grades.odd_records * RECORDS_PER_ODD_LINE > grades.records;
        if reads_as_record || self.has_records_like_titles || (is_odd && has_many_odd_records) {
            return None;
        }

        // A phrase at the top of a short word list may well be one of its entries.
        let is_above_blank_line =
            sample.all_lines(proposal.title.end).next().is_some_and(|(_, next)| next.trim().is_empty());
        let is_sentence = title.split_whitespace().count() > MAX_WORDS_IN_ENTRY;
        let stands_out = grades.odd_records == 0 && grades.records >= RECORDS_PER_ODD_LINE;
        let is_clear = !is_odd || is_above_blank_line || is_sentence || stands_out;
        for _ in 0..title_grades.records.max(1) {
            self.score.pass_over_line(if is_clear { GUESSED_LINE_PENALTY } else { DOUBTFUL_TITLE_PENALTY });
        }
        Some(())
    }

    /// The grades that the lines of a title would get if they were records.
    fn grade_as_records(&mut self, title: &str) -> Grader {
        let layout = Layout { grouped: false, ..self.layout.clone() };
        let mut grades = Grader::default();
        // A line that is over a limit is no record.
        let _ = Records::new(Chunk::from_text(title), &layout, &mut Fields::default())
            .for_each(|line| (self.grade)(line, &mut grades));
        grades
    }
}
