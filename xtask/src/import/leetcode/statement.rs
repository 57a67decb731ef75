//! Finds the examples in a statement's text, and what it says of their answers.

/// A statement as plain text.
pub struct Statement<'a>(pub &'a str);

#[derive(Debug, Default)]
pub struct Example {
    pub input: String,
    /// The lines from `Output` to the next blank line or heading.
    output: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Input,
    Output,
    Other,
}

/// The headings of leetcode.com and leetcode.cn.
const HEADINGS: [(Section, &[&str]); 3] = [
    (Section::Input, &["Input", "输入"]),
    (Section::Output, &["Output", "输出"]),
    (Section::Other, &["Explanation", "Example", "Constraints", "Note", "解释", "示例", "提示"]),
];

/// The most lines that one answer is taken to span.
const ANSWER_LINES: usize = 100;

impl Example {
    /// What the answer might be, shortest first: prose may follow it with no heading between.
    pub fn answers(&self) -> impl Iterator<Item = String> {
        (1..=self.output.len().min(ANSWER_LINES)).map(|lines| self.output[..lines].concat())
    }
}

impl Statement<'_> {
    pub fn examples(&self) -> Vec<Example> {
        let mut examples = Vec::new();
        let mut input = String::new();
        let mut section = Section::Other;
        for line in self.0.lines() {
            let (heading, text) = heading(line.trim());
            match heading {
                Some(Section::Input) => input.clear(),
                Some(Section::Output) if section == Section::Input => {
                    examples
                        .push(Example { input: std::mem::take(&mut input), output: Vec::new() });
                }
                _ => {}
            }
            section = match heading {
                Some(Section::Output) if section != Section::Input => Section::Other,
                _ => heading.unwrap_or(section),
            };
            match (section, examples.last_mut()) {
                (Section::Input, _) if !text.is_empty() => input.extend([text, "\n"]),
                (Section::Output, Some(last)) if !text.is_empty() => last.output.push(text.into()),
                (Section::Output, Some(last)) if !last.output.is_empty() => {
                    section = Section::Other
                }
                _ => {}
            }
        }
        examples
    }

    pub fn frees_order(&self) -> bool {
        self.on_order().next().is_some()
    }

    /// Whether it frees the order only within the answer's inner lists.
    pub fn frees_inner_order(&self) -> bool {
        let is_inner = |sentence: String| has(&sentence, &["in the lists", "in each", "列表中的"]);
        self.frees_order() && self.on_order().all(is_inner)
    }

    /// The sentences that free the order of the answer, and not just of some moves in the task.
    fn on_order(&self) -> impl Iterator<Item = String> {
        self.sentences().filter(|sentence| {
            let has = |phrases: &[&str]| has(sentence, phrases);
            let is_immaterial = has(&["order"]) && has(&["does not matter", "doesn't matter"]);
            let is_free = has(&["any order", "任意顺序", "任何顺序", "任意 顺序"]) || is_immaterial;
            is_free && has(&["return", "answer", "output", "result", "返回", "答案"])
        })
    }

    pub fn allows_several_answers(&self) -> bool {
        let phrases = [
            "return any ",
            " any of them",
            "also a valid answer",
            "also accepted",
            "also be accepted",
        ];
        self.sentences().any(|sentence| has(&sentence, &phrases))
    }

    fn sentences(&self) -> impl Iterator<Item = String> {
        let sentences = self.0.split(['\n', '。']).flat_map(|line| line.split(". "));
        sentences.map(|words| words.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase())
    }
}

fn has(sentence: &str, phrases: &[&str]) -> bool {
    phrases.iter().any(|phrase| sentence.contains(phrase))
}

/// The section that `line` starts, if any, and the text after its heading.
fn heading(line: &str) -> (Option<Section>, &str) {
    for (section, words) in HEADINGS {
        for after in words.iter().filter_map(|word| line.strip_prefix(word)) {
            let after = after.trim_start();
            let text = after.strip_prefix([':', '：']);
            if text.is_some() || after.is_empty() || section == Section::Other {
                return (Some(section), text.unwrap_or(after).trim_start());
            }
        }
    }
    (None, line)
}
