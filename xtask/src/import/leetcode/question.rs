//! Asks the site's GraphQL endpoint for a problem, and reads its reply.

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};

use super::{html, statement};
use crate::net::http::{self, Reply};

const QUERY: &str = include_str!("../../../extension/question.graphql");

/// A problem as the site shows it.
#[derive(Default)]
pub struct Question {
    pub title: Option<String>,
    /// As plain text.
    pub statement: String,
    /// The Rust starter code.
    pub code: String,
    /// The examples' inputs, where they are known apart from the statement.
    pub inputs: Vec<String>,
    /// The site's driver for it is not the usual one.
    pub is_manual: bool,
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

/// The `question` object of the site's reply.
pub fn ask(url: &str, slug: &str) -> Result<Value> {
    let is_chinese =
        url.to_lowercase().split('/').take(3).any(|host| host.ends_with("leetcode.cn"));
    let site = if is_chinese { "https://leetcode.cn" } else { "https://leetcode.com" };
    let endpoint = http::base("LADLE_LEETCODE_URL", site) + "/graphql/";
    let request = json!({ "query": QUERY, "variables": { "titleSlug": slug } });
    question_in(&http::post_json(&endpoint, &request, &format!("{site}/problems/{slug}/"))?, slug)
}

fn question_in(reply: &Reply, slug: &str) -> Result<Value> {
    let status = reply.status;
    let Ok(body) = serde_json::from_str::<Value>(&reply.body) else {
        let is_page = reply.body.trim_start().starts_with('<');
        ensure!(is_page, "LeetCode's reply is not JSON (status {status})");
        bail!("LeetCode sent a web page (status {status}), most likely a bot check");
    };
    let question = &body["data"]["question"];
    if !question.is_object() {
        let is_unknown = status == 200 && body["data"].is_object();
        ensure!(!is_unknown, "LeetCode has no problem `{slug}`; check the address");
        let why = body["errors"][0]["message"].as_str().unwrap_or("no reason given");
        bail!("LeetCode refused the request (status {status}): {why:.200}");
    }
    Ok(question.clone())
}

pub fn read(question: &Value, slug: &str) -> Result<Question> {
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
    Ok(Question {
        title,
        statement: if is_chinese { chinese } else { english },
        code: code.replace("\r\n", "\n"),
        inputs: list("exampleTestcaseList").filter_map(Value::as_str).map(str::to_owned).collect(),
        is_manual: facts["manual"] == true,
    })
}
