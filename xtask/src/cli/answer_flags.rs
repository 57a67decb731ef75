//! The flags of `new` that say which answers are right, and the lines that tell what they did.

use std::path::Path;

use super::terminal::GOOD;
use super::tolerance;
use crate::base::files;
use crate::import::answer_rules::{AnswerRules, Overridden, SettingsEdit};

#[derive(clap::Args)]
#[command(next_help_heading = "Which answers are right, also for a problem that exists")]
pub struct AnswerFlags {
    /// The error that is allowed in a number, absolute or relative, such as 1e-6
    #[arg(long, value_name = "ERROR", value_parser = tolerance::parse)]
    tolerance: Option<f64>,
    /// Letter case is free
    #[arg(long)]
    ignore_case: bool,
    /// Other answers than the stored one may be right, so only a checker can reject one
    #[arg(long)]
    several_answers: bool,
    /// Only the stored answer is right
    #[arg(long, conflicts_with = "several_answers")]
    one_answer: bool,
    /// The order of the lines, or of the list that a LeetCode method returns
    #[arg(long)]
    order: Option<OrderFlag>,
    /// LeetCode: the order within inner lists
    #[arg(long, value_name = "ORDER")]
    inner_order: Option<OrderFlag>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum OrderFlag {
    Any,
    Fixed,
}

impl AnswerFlags {
    pub fn rules(&self) -> AnswerRules {
        let names_a_count = self.several_answers || self.one_answer;
        AnswerRules {
            tolerance: self.tolerance,
            ignore_case: self.ignore_case,
            several_answers: names_a_count.then_some(self.several_answers),
            any_order: self.order.map(|order| order == OrderFlag::Any),
            any_inner_order: self.inner_order.map(|order| order == OrderFlag::Any),
        }
    }
}

/// The line for an edit of the settings in `file`.
pub fn worded(edit: &SettingsEdit, file: &Path) -> String {
    let file = files::shown(file);
    match edit {
        SettingsEdit::Set { assignment, overrides } => {
            let in_place_of = match overrides {
                None => String::new(),
                Some(Overridden::Mode(old)) => format!(", in place of \"{}\"", old.name()),
                Some(Overridden::OneKindOfTolerance) => {
                    ", in place of the one for an absolute or a relative error".to_owned()
                }
            };
            format!("{GOOD}Set{GOOD:#} {assignment} in {file}{in_place_of}")
        }
        SettingsEdit::RemovedUnordered { default } => format!(
            "{GOOD}Removed{GOOD:#} compare = \"unordered\" from {file}; the default is \"{}\"",
            default.name()
        ),
        SettingsEdit::OrderWasFixed => format!("The order is fixed already in {file}"),
    }
}
