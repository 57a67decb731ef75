//! Asks LeetCode's GraphQL endpoint for a problem.

use anyhow::{Result, bail, ensure};
use serde_json::{Value, json};

use super::http::{self, Reply};
use crate::import::draft::ProblemDraft;
use crate::import::leetcode;

const QUERY: &str = include_str!("../../extension/question.graphql");

/// Asks the site for the problem at `url`.
pub fn fetch(url: &str, slug: &str) -> Result<ProblemDraft> {
    leetcode::from_question(&ask(url, slug)?, slug)
}

/// The `question` object of the site's reply.
fn ask(url: &str, slug: &str) -> Result<Value> {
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
