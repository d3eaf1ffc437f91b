//! Counts the classes of the runs, and keeps the smallest example of each layout that fails.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::draw::LARGE;
use crate::trial::{Answer, Class, Trial};

#[derive(Default)]
pub struct Counts {
    right: usize,
    right_with_notice: usize,
    told: usize,
    pub silently_wrong: usize,
    pub large: usize,
    pub large_right: usize,
}

impl Counts {
    pub fn runs(&self) -> usize {
        self.right + self.told + self.silently_wrong
    }

    fn add(&mut self, class: Class, has_notice: bool, is_large: bool) {
        match class {
            Class::Right => self.right += 1,
            Class::Told => self.told += 1,
            Class::SilentlyWrong => self.silently_wrong += 1,
        }
        self.right_with_notice += usize::from(class == Class::Right && has_notice);
        self.large += usize::from(is_large);
        self.large_right += usize::from(class == Class::Right && is_large);
    }

    fn large_share(&self) -> String {
        let percent = (self.large > 0).then(|| 100.0 * self.large_right as f64 / self.large as f64);
        percent.map_or("-".to_owned(), |percent| format!("{percent:.1}%"))
    }
}

#[derive(Default)]
struct Failures {
    count: usize,
    /// The size of the example's files, and its description.
    smallest: Option<(usize, String)>,
}

#[derive(Default)]
pub struct Tally {
    pub all: Counts,
    files: usize,
    by_spelling: BTreeMap<String, Counts>,
    by_container: BTreeMap<String, Counts>,
    failures: BTreeMap<(Class, String), Failures>,
}

impl Tally {
    pub fn add(&mut self, trial: &Trial, answer: &Answer) {
        let (class, is_large) = (trial.class(answer), trial.records == LARGE);
        let has_notice = answer.notices_about_the_input().next().is_some();
        self.files += trial.files.len();
        self.all.add(class, has_notice, is_large);
        self.by_spelling.entry(trial.spelling.clone()).or_default().add(class, has_notice, is_large);
        self.by_container.entry(trial.container.to_owned()).or_default().add(class, has_notice, is_large);
        // A few records may leave a real doubt, so telling it is no failure.
        if class == Class::SilentlyWrong || (class == Class::Told && is_large) {
            let failures = self.failures.entry((class, trial.layout())).or_default();
            let example = (trial.files.iter().map(String::len).sum(), describe(trial, answer));
            failures.count += 1;
            failures.smallest = failures.smallest.take().into_iter().chain([example]).min();
        }
    }

    pub fn print(&self, most_examples: usize) {
        for (class, heading) in [(Class::SilentlyWrong, "Silently wrong"), (Class::Told, "Large, and only told")] {
            let mut layouts: Vec<_> = self.failures.iter().filter(|((of, _), _)| *of == class).map(|it| it.1).collect();
            layouts.sort_by_key(|failures| Reverse(failures.count));
            println!("== {heading}: {} layouts", layouts.len());
            for Failures { count, smallest } in layouts.into_iter().take(most_examples) {
                println!("{count} x {}", smallest.as_ref().unwrap().1);
            }
        }
        print_table("spelling", &self.by_spelling);
        print_table("container", &self.by_container);
        let Counts { right, right_with_notice, told, silently_wrong, .. } = self.all;
        println!("\n{} runs of {} files", self.all.runs(), self.files);
        println!("right {right}, told {told}, silently wrong {silently_wrong}");
        println!("right but with a notice {right_with_notice}; right at {LARGE} records {}", self.all.large_share());
    }
}

fn print_table(heading: &str, table: &BTreeMap<String, Counts>) {
    println!("\n{heading:<36}  right noticed    told  silent  at {LARGE}");
    for (name, counts) in table {
        let Counts { right, right_with_notice, told, silently_wrong, .. } = counts;
        println!("{name:<36}{right:7}{right_with_notice:8}{told:8}{silently_wrong:8}{:>8}", counts.large_share());
    }
}

fn cut(text: &str, most: usize) -> String {
    text.char_indices().nth(most).map_or(text.to_owned(), |(end, _)| format!("{}...", &text[..end]))
}

fn describe(trial: &Trial, answer: &Answer) -> String {
    let agreed = trial.expected.iter().zip(&answer.rows).take_while(|(expected, got)| expected == got).count();
    let rows = |rows: &[String]| {
        let shown: Vec<_> = rows.iter().skip(agreed).take(3).map(|row| cut(row, 70)).collect();
        format!("{} rows; from row {}: {shown:?}", rows.len(), agreed + 1)
    };
    let mut lines = vec![trial.name()];
    lines.extend(trial.files.iter().take(2).map(|file| format!("file      {:?}", cut(file, 300))));
    lines.push(format!("expected  {}", rows(&trial.expected)));
    lines.push(format!("got       {}", rows(&answer.rows)));
    lines.extend(answer.error.iter().map(|error| format!("error     {}", cut(error, 240))));
    lines.extend(answer.notices.iter().take(2).map(|notice| format!("notice    {}", cut(notice, 240))));
    lines.extend(answer.problems.first().map(|problem| format!("problem   {}", cut(&problem.to_string(), 240))));
    lines.join("\n    ")
}
