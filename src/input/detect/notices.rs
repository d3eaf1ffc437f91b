//! The notices for a sample that fits several candidates, or none well.

use super::cost::FEW_RECORDS;
use super::grade::Grader;
use crate::text::joined;

/// The flags that the user would have to pass to get a runner-up instead of the winner.
pub fn flags_to_switch(winner_flags: &[String], runner_up_flags: &[String]) -> String {
    let flags = joined(runner_up_flags.iter().filter(|flag| !winner_flags.contains(flag)), " ");
    // The winner may have a flag, such as one for a title, that the runner-up only lacks.
    if flags.is_empty() { "the plain reading".to_owned() } else { flags }
}

/// The notice that other candidates fit as well. It names only the flags in which they differ from the winner.
pub fn ambiguity_notice(winner_flags: &[String], flags_of_runners_up: &[Vec<String>]) -> String {
    let is_disputed = |flag: &&String| flags_of_runners_up.iter().any(|flags| !flags.contains(flag));
    let disputed = joined(winner_flags.iter().filter(is_disputed), " ");
    let chosen = if disputed.is_empty() { "it stands" } else { &disputed };
    let others = joined(flags_of_runners_up.iter().map(|flags| flags_to_switch(winner_flags, flags)), ", or ");
    format!("the sample fits more than one reading; it is read as {chosen}, and {others} would give other answers")
}

/// The notice that most of the sample reads badly. Of very few records that is said only with a `suggestion`.
pub fn misread_notice(grades: &Grader, suggestion: Option<String>) -> Option<String> {
    let complaint = grades.commonest_complaint()?;
    match suggestion {
        Some(suggestion) => Some(format!("most of the sample {complaint}; {suggestion}")),
        None if grades.records >= FEW_RECORDS => Some(format!("most of the sample {complaint}")),
        None => None,
    }
}
