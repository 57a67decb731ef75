//! `problem.toml`, as written. Defaults are applied by [`crate::workspace::Problem`].

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Deserializer, de};

use super::toml;
use super::units::{Edition, Size, Time};
use crate::base::files;

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub title: Option<String>,
    pub url: Option<String>,
    pub site: Option<String>,
    pub time_limit: Option<Time>,
    pub memory_limit: Option<Size>,
    pub output_limit: Option<Size>,
    pub stack_limit: Option<Size>,
    pub compare: Option<Compare>,
    pub ignore_case: Option<bool>,
    #[serde(deserialize_with = "share")]
    pub tolerance: Option<f64>,
    #[serde(deserialize_with = "tolerance")]
    pub abs_tolerance: Option<f64>,
    #[serde(deserialize_with = "share")]
    pub rel_tolerance: Option<f64>,
    pub checker: Option<String>,
    /// The convention of the checker and of the interactor.
    pub checker_protocol: Protocol,
    pub interactor: Option<String>,
    /// The solution talks to the judge, so a case cannot be judged without an interactor.
    pub interactive: bool,
    #[serde(deserialize_with = "file_name")]
    pub input_file: Option<String>,
    #[serde(deserialize_with = "file_name")]
    pub output_file: Option<String>,
    /// LeetCode: the method, or the class, that the site calls.
    pub entry: Option<String>,
    /// LeetCode: the order within inner lists is free.
    pub unordered_inner: bool,
    /// LeetCode: the method returns k, and the answer is the first k elements of its `&mut` list.
    pub first_k: bool,
    /// What a Kattis validator gets after its three paths.
    #[serde(deserialize_with = "words")]
    pub checker_flags: Vec<String>,
    /// The direction of a score.
    pub better: Option<Better>,
    /// The libraries are bundled without their white space.
    pub minify: bool,
    /// The edition to hand in under.
    pub edition: Option<Edition>,
    /// The case folder, from the folder of `problem.toml`.
    #[serde(deserialize_with = "folder")]
    pub cases: Option<PathBuf>,
    /// The input starts with a count of tests, so a generator and a brute force start likewise.
    pub multi_test: bool,
    /// An input may have several right answers, so only a checker can reject an output.
    pub several_answers: bool,
    /// LeetCode: the answer's order may be free, so one in another order is neither right nor wrong.
    pub order_undecided: bool,
    /// LeetCode: likewise for the order within inner lists.
    pub inner_order_undecided: bool,
    /// LeetCode: the functions of the starter code, one a line.
    pub signature: Option<String>,
    /// The program that each generated input must pass.
    pub validator: Option<String>,
}

/// How an output is matched with the answer.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Compare {
    #[default]
    Tokens,
    Lines,
    Exact,
    Unordered,
}

impl Compare {
    /// As `compare` spells it.
    pub fn name(self) -> &'static str {
        match self {
            Compare::Tokens => "tokens",
            Compare::Lines => "lines",
            Compare::Exact => "exact",
            Compare::Unordered => "unordered",
        }
    }
}

/// How a checker or an interactor is called, and what its exit status means.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    #[default]
    Testlib,
    Kattis,
}

/// Which of two scores wins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Better {
    Lower,
    Higher,
}

impl Settings {
    pub const FILE: &str = "problem.toml";

    pub fn read(path: &Path) -> Result<Self> {
        toml::read_or_default(path)
    }

    /// Whether the solution talks to a judge, be there an interactor or not.
    pub fn is_interactive(&self) -> bool {
        self.interactive || self.interactor.is_some()
    }

    /// The case folder that these settings name, if they name one. They are those of `file`.
    pub fn cases_beside(&self, file: &Path) -> Option<PathBuf> {
        Some(files::tidied(&file.with_file_name("").join(self.cases.as_ref()?)))
    }
}

fn tolerance<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<f64>, D::Error> {
    match f64::deserialize(deserializer) {
        Ok(value) if value.is_finite() && value >= 0.0 => Ok(Some(value)),
        _ => {
            Err(de::Error::custom("expected a number of at least 0, without quotes, such as 1e-6"))
        }
    }
}

/// A relative tolerance. Past 1 it would accept nearly any number, so `1e6` is a slip for `1e-6`.
fn share<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<f64>, D::Error> {
    match tolerance(deserializer)? {
        Some(share) if share > 1.0 => Err(de::Error::custom(
            "this would accept nearly any number; six digits are 1e-6, and abs_tolerance may pass 1",
        )),
        share => Ok(share),
    }
}

/// A run reads and writes its named files in a scratch folder, which they must not lead out of.
fn file_name<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    let name = String::deserialize(deserializer)?;
    if matches!(&*name, "" | "." | "..") || name.contains(['/', '\\', ':', '\0']) {
        return Err(de::Error::custom(r#"expected a name with no folder, such as "input.txt""#));
    }
    Ok(Some(name))
}

/// A path that was written on Windows works elsewhere too.
fn folder<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<PathBuf>, D::Error> {
    match String::deserialize(deserializer) {
        Ok(path) if !path.is_empty() => Ok(Some(path.replace('\\', "/").into())),
        _ => Err(de::Error::custom(r#"expected a folder in quotes, such as "tests""#)),
    }
}

/// A list, or one string with spaces as in Kattis's `problem.yaml`.
fn words<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Words {
        Spaced(String),
        Listed(Vec<String>),
    }
    match Words::deserialize(deserializer) {
        Ok(Words::Spaced(words)) => Ok(words.split_whitespace().map(str::to_owned).collect()),
        Ok(Words::Listed(words)) => Ok(words),
        Err(_) => {
            Err(de::Error::custom(r#"expected words in quotes, such as "float_tolerance 1e-6""#))
        }
    }
}
