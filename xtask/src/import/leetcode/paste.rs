//! Tells the statement from the starter code in text that was copied from a problem's page.

use anyhow::{Context, Result, bail};

use super::keywords;
use super::question::{QuestionPage, is_shallow};
use crate::leetcode::parse_source;

/// How many closing lines are tried as the code's last. A statement may hold some code too.
const ENDINGS_TRIED: usize = 20;

pub fn read(text: &str) -> Result<QuestionPage> {
    // A browser copies indentation, and some spaces in examples, as no-break spaces.
    let text = text.replace('\u{a0}', " ").replace("\r\n", "\n").replace('\r', "\n");
    // In a contest, the site adds its mark to whatever is copied.
    let lines: Vec<&str> = text
        .lines()
        .map(|line| line.trim_end().strip_suffix("©leetcode").unwrap_or(line))
        .collect();
    let missing = "the text holds no Rust starter code; choose Rust in the site's editor, and \
                   paste all of its code along with the statement";
    let start = lines.iter().position(|line| starts_code(line.trim())).context(missing)?;
    let endings = (start..lines.len()).rev().filter(|&end| ends_code(lines[end].trim()));
    let is_rust =
        |code: String| is_shallow(&code) && parse_source(&keywords::escaped(&code)).is_ok();
    let end = endings
        .take(ENDINGS_TRIED)
        .find(|&end| is_rust(lines[start..=end].join("\n")))
        .context(missing)?;
    // Only the `struct` before it may have parsed.
    let is_impl = |line: &&&str| line.starts_with("impl ") && line.ends_with('{');
    if let Some(line) = lines[end + 1..].iter().find(|line| !line.trim().is_empty()).filter(is_impl)
    {
        bail!("the starter code is not valid Rust from `{line}` on; paste all of it, or mend it");
    }
    let statement = [&lines[..start], &[""], &lines[end + 1..]].concat();
    Ok(QuestionPage {
        title: statement.iter().take(10).find_map(|line| title(line.trim())),
        statement: statement.join("\n"),
        code: lines[start..=end].join("\n"),
        is_pasted: true,
        ..QuestionPage::default()
    })
}

fn starts_code(line: &str) -> bool {
    let is_item = ["impl ", "struct ", "pub struct "].iter().any(|word| line.starts_with(word));
    (is_item && line.contains('{'))
        || line.starts_with("use std::")
        || line.starts_with("// Definition for")
}

fn ends_code(line: &str) -> bool {
    line.ends_with('}') || line == "*/"
}

/// A line such as `1. Two Sum`, a contest's `Q1. Sum`, or `LCP 01. 猜数字`.
fn title(line: &str) -> Option<String> {
    let (number, _) = line.split_once(". ")?;
    let series =
        ["Q", "LCP ", "LCR ", "LCS ", "面试题 "].iter().find_map(|it| number.strip_prefix(it));
    let is_number = series.unwrap_or(number).split('.').all(|part| part.parse::<u32>().is_ok());
    (is_number && line.len() < 120).then(|| line.to_owned())
}
