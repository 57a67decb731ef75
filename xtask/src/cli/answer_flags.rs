//! The flags of `new` that say which answers are right, and the keys that they set.

use anyhow::{Result, ensure};
use toml_edit::Value;

use super::terminal::{self, GOOD};
use super::tolerance;
use crate::files;
use crate::import::problem_file;
use crate::settings::{Compare, Settings};
use crate::workspace::{Problem, Workspace};

#[derive(clap::Args, Default, PartialEq)]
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
    order: Option<Order>,
    /// LeetCode: the order within inner lists
    #[arg(long, value_name = "ORDER")]
    inner_order: Option<Order>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Order {
    Any,
    Fixed,
}

impl AnswerFlags {
    pub fn are_given(&self) -> bool {
        *self != Self::default()
    }

    pub fn is_more_than_a_tolerance(&self) -> bool {
        *self != Self { tolerance: self.tolerance, ..Self::default() }
    }

    pub fn check(&self, problem: &Problem) -> Result<()> {
        let has_driver = problem.site.as_ref().is_some_and(|site| site.driver);
        ensure!(
            has_driver || self.inner_order.is_none(),
            "--inner-order is for LeetCode; where the order within a line is free, \
             use --several-answers or --checker"
        );
        Ok(())
    }

    /// Edits the problem's settings, and says so.
    pub fn apply(&self, workspace: &Workspace, problem: &Problem) -> Result<()> {
        let path = problem.settings_file();
        let file = files::shown(&path);
        let keys = self.keys(&problem.settings);
        if self.order == Some(Order::Fixed) && problem.compare() == Compare::Unordered {
            fix_order(workspace, problem)?;
        } else if keys.is_empty() {
            return terminal::result(format_args!("The order is fixed already in {file}"));
        }
        let Settings { abs_tolerance, rel_tolerance, .. } = problem.settings;
        for (key, value) in keys {
            let replaced = match problem.settings.compare {
                Some(old) if key == "compare" && old != Compare::Unordered => {
                    format!(", in place of \"{}\"", name_of(old))
                }
                _ if key == "tolerance" && abs_tolerance.or(rel_tolerance).is_some() => {
                    ", in place of the one for an absolute or a relative error".to_owned()
                }
                _ => String::new(),
            };
            match self.tolerance.filter(|_| key == "tolerance") {
                Some(tolerance) => tolerance::set(problem, tolerance)?,
                None => problem_file::set(&path, key, value.clone())?,
            }
            terminal::result(format_args!(
                "{GOOD}Set{GOOD:#} {key} = {value} in {file}{replaced}"
            ))?;
        }
        Ok(())
    }

    fn keys(&self, settings: &Settings) -> Vec<(&'static str, Value)> {
        let mode = (self.order == Some(Order::Any)).then_some("unordered");
        let several = (self.several_answers || self.one_answer).then_some(self.several_answers);
        let settled =
            |flag: Option<Order>, is_open: bool| (flag.is_some() && is_open).then(|| false.into());
        let keys = [
            ("tolerance", self.tolerance.map(problem_file::scientific)),
            ("ignore_case", self.ignore_case.then(|| true.into())),
            ("several_answers", several.map(Value::from)),
            ("compare", mode.map(Value::from)),
            ("order_undecided", settled(self.order, settings.order_undecided)),
            ("unordered_inner", self.inner_order.map(|order| (order == Order::Any).into())),
            ("inner_order_undecided", settled(self.inner_order, settings.inner_order_undecided)),
        ];
        keys.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
    }
}

/// Brings back the comparison that the problem has when its settings name none.
fn fix_order(workspace: &Workspace, problem: &Problem) -> Result<()> {
    let path = problem.settings_file();
    let file = files::shown(&path);
    problem_file::remove(&path, "compare")?;
    match workspace.open(&problem.entry)?.compare() {
        // The site itself frees the order.
        Compare::Unordered => {
            problem_file::set(&path, "compare", "lines".into())?;
            terminal::result(format_args!("{GOOD}Set{GOOD:#} compare = \"lines\" in {file}"))
        }
        default => terminal::result(format_args!(
            "{GOOD}Removed{GOOD:#} compare = \"unordered\" from {file}; the default is \"{}\"",
            name_of(default)
        )),
    }
}

fn name_of(mode: Compare) -> String {
    format!("{mode:?}").to_lowercase()
}

#[cfg(test)]
mod tests {
    use clap::{Args, Command, FromArgMatches};

    use super::*;

    fn lines(typed: &str, is_undecided: bool) -> String {
        let command = AnswerFlags::augment_args(Command::new("new").no_binary_name(true));
        let flags = AnswerFlags::from_arg_matches(&command.get_matches_from(typed.split(' ')));
        let mut settings = Settings::default();
        (settings.order_undecided, settings.inner_order_undecided) = (is_undecided, is_undecided);
        let keys = flags.unwrap().keys(&settings).into_iter();
        Vec::from_iter(keys.map(|(key, value)| format!("{key}={value}"))).join(" ")
    }

    #[test]
    fn each_flag_settles_its_own_order_and_no_other() {
        for (typed, is_undecided, wanted) in [
            ("--order any", true, "compare=\"unordered\" order_undecided=false"),
            ("--order fixed", true, "order_undecided=false"),
            ("--order fixed", false, ""),
            ("--inner-order any", true, "unordered_inner=true inner_order_undecided=false"),
            ("--inner-order fixed", false, "unordered_inner=false"),
            ("--one-answer --ignore-case", true, "ignore_case=true several_answers=false"),
        ] {
            assert_eq!(lines(typed, is_undecided), wanted, "{typed}");
        }
    }
}
