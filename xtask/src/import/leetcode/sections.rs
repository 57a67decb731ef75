//! Cuts the text of a statement, or of the panel with a submission's result, at its headings.

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Heading {
    Input,
    /// A statement's answer. In the panel it is what the solution returned.
    Output,
    Expected,
    Stdout,
    Explanation,
    Other,
}

/// Those of leetcode.com and leetcode.cn. Each stands alone on its line, or has a colon after it.
const LABELS: [(Heading, &[&str]); 4] = [
    (Heading::Input, &["Input", "Your input", "Last Executed Input", "Last executed input"]),
    (Heading::Input, &["输入", "最后执行的输入"]),
    (Heading::Output, &["Output", "输出"]),
    (Heading::Expected, &["Expected", "预期结果", "预期"]),
];

/// These need only start a line.
const TITLES: [(Heading, &[&str]); 3] = [
    (Heading::Stdout, &["Stdout", "stdout", "标准输出"]),
    (Heading::Explanation, &["Explanation", "解释", "说明"]),
    (Heading::Other, &["Example", "Constraints", "Note", "示例", "提示", "限制", "注意"]),
];

/// The panel's buttons, which are copied along with it.
const BUTTONS: [&str; 4] = ["Use Testcase", "Open Testcase", "添加到测试用例", "查看测试用例"];

/// The most lines that one answer is taken to span.
const ANSWER_LINES: usize = 100;

#[derive(Debug)]
pub struct Section {
    pub heading: Heading,
    pub has_colon: bool,
    /// What follows the heading, without blank lines.
    pub text: String,
}

/// What the answer at the start of `text` might be, likeliest first. Prose may follow it with no
/// heading between, and a statement has its own ways:
///
/// ```text
/// [0,1] or [1,0]        8 (the index of 5)        True        [[1],[2],]
/// ```
pub fn answers_in(text: &str) -> impl Iterator<Item = String> {
    let as_written = text.lines().take(ANSWER_LINES).scan(String::new(), |answer, line| {
        answer.push_str(line);
        Some(answer.clone())
    });
    let respelled = as_written.clone().map(|answer| {
        let remarks = [" or ", "或", " (", "（"].iter().filter_map(|mark| answer.find(mark));
        match answer[..remarks.min().unwrap_or(answer.len())].trim_end() {
            truth @ ("True" | "False") => truth.to_lowercase(),
            value => value.strip_suffix(",]").map_or(value.to_owned(), |open| format!("{open}]")),
        }
    });
    as_written.chain(respelled)
}

/// What comes before the first heading is left out.
pub fn sections(text: &str) -> Vec<Section> {
    let mut sections: Vec<Section> = Vec::new();
    for line in text.split(['\n', '\r']).map(plain).filter(|line| !BUTTONS.contains(&line.trim())) {
        let mut rest = line.trim();
        if let Some((heading, after)) = heading(rest) {
            let after_colon = after.strip_prefix([':', '：']);
            sections.push(Section {
                heading,
                has_colon: after_colon.is_some(),
                text: String::new(),
            });
            rest = after_colon.unwrap_or(after).trim_start();
        }
        if let Some(last) = sections.last_mut().filter(|_| !rest.is_empty()) {
            last.text.extend([rest, "\n"]);
        }
    }
    sections
}

/// The heading that `line` starts with, and the text after it.
fn heading(line: &str) -> Option<(Heading, &str)> {
    let starting = |(heading, words): (Heading, &'static [&str])| {
        words.iter().filter_map(move |word| Some((heading, line.strip_prefix(word)?.trim_start())))
    };
    let is_label = |(_, after): &(_, &str)| after.is_empty() || after.starts_with([':', '：']);
    let labels = LABELS.into_iter().flat_map(starting).filter(is_label);
    labels.chain(TITLES.into_iter().flat_map(starting)).next()
}

/// A line without the Markdown in which some Chinese statements are written, and without marks
/// that cannot be seen. Strings stay as they are.
///
/// ```text
/// > **输出：** `"a*b"`    becomes    输出： "a*b"
/// ```
pub fn plain(line: &str) -> String {
    let line = line.trim_start_matches(|c: char| c.is_whitespace() || c == '>' || c == '#');
    let line = line.strip_prefix("- ").unwrap_or(line);
    let (mut is_quoted, mut is_escaped, mut previous) = (false, false, ' ');
    let is_kept = |&c: &char| {
        is_quoted ^= c == '"' && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        let is_character = std::mem::replace(&mut previous, c) == '\'' && c == '*';
        let is_invisible = c.is_control() && c != '\t' || matches!(c, '\u{200b}' | '\u{feff}');
        is_quoted || is_character || !(is_invisible || matches!(c, '`' | '*'))
    };
    line.chars().filter(is_kept).collect()
}
