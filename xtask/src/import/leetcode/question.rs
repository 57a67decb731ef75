//! A LeetCode problem, and how it is read from the reply of the site's GraphQL endpoint.

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::{html, statement};

/// A problem as the site shows it.
#[derive(Default)]
pub struct QuestionPage {
    pub title: Option<String>,
    /// As plain text.
    pub statement: String,
    /// The Rust starter code.
    pub code: String,
    /// The examples' inputs, where they are known apart from the statement.
    pub inputs: Vec<String>,
    /// The site's driver for it is not the usual one.
    pub is_manual: bool,
    /// The statement was copied as text, in which `10<sup>5</sup>` is `105`.
    pub is_pasted: bool,
}

/// Whether `code` nests little enough for syn, which would otherwise overflow the stack.
pub fn is_shallow(code: &str) -> bool {
    const LIMIT: usize = 100;
    let is_comment = |line: &&str| line.trim_start().starts_with("//") || line.starts_with(" * ");
    // Brackets that are open, and operators since the last item of a list or a block.
    let (mut brackets, mut operators) = (0_usize, 0);
    code.lines().filter(|line| !is_comment(line)).flat_map(str::chars).all(|c| {
        match c {
            '(' | '[' | '{' => brackets += 1,
            ')' | ']' | '}' => brackets = brackets.saturating_sub(1),
            '<' | '&' | '*' | '!' | '-' | '|' | '=' => operators += 1,
            _ => {}
        }
        if matches!(c, ';' | ',' | '}') {
            operators = 0;
        }
        brackets + operators <= LIMIT
    })
}

pub fn read(question: &Value, slug: &str) -> Result<QuestionPage> {
    let text = |key: &str| question[key].as_str().filter(|text| !text.is_empty());
    let list = |key: &str| question[key].as_array().into_iter().flatten();
    let rust = list("codeSnippets").find(|snippet| snippet["langSlug"] == "rust");
    let code = rust.and_then(|snippet| snippet["code"].as_str());
    let is_withheld = question["isPaidOnly"] == true
        && code.and(text("content").or(text("translatedContent"))).is_none();
    ensure!(!is_withheld, "`{slug}` is a paid problem, which LeetCode shows only after a login");
    let code =
        code.with_context(|| format!("LeetCode offers no Rust starter code for `{slug}`"))?;
    ensure!(is_shallow(code), "the starter code of `{slug}` nests too deep to be read");
    let [english, chinese] =
        ["content", "translatedContent"].map(|key| html::to_text(text(key).unwrap_or_default()));
    // A problem that is only on the Chinese site has one line in English, which says so.
    let is_chinese = !chinese.is_empty() && statement::examples(&english).is_empty();
    let (own, translated) = (text("title"), text("translatedTitle"));
    let title = if is_chinese { translated.or(own) } else { own.or(translated) };
    let title = title.map(|title| match text("questionFrontendId") {
        Some(number) => format!("{number}. {title}"),
        None => title.to_owned(),
    });
    let facts: Value = text("metaData").and_then(|json| json.parse().ok()).unwrap_or_default();
    Ok(QuestionPage {
        title,
        statement: if is_chinese { chinese } else { english },
        code: code.replace("\r\n", "\n"),
        inputs: list("exampleTestcaseList").filter_map(Value::as_str).map(str::to_owned).collect(),
        is_manual: facts["manual"] == true,
        is_pasted: false,
    })
}
