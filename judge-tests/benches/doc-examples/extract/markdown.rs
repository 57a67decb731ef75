//! The code blocks of a Markdown text that rustdoc would test.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};

use super::Expectation;

pub struct Block {
    /// The line on which it starts, from 0.
    pub line_index: usize,
    /// With its hidden lines shown.
    pub code: String,
    pub expectation: Expectation,
}

pub fn rust_blocks(markdown: &str) -> Vec<Block> {
    let options = Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES;
    let mut events = Parser::new_ext(markdown, options).into_offset_iter();
    let mut blocks = Vec::new();
    while let Some((event, range)) = events.next() {
        let expectation = match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(tags))) => expectation(&tags),
            Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)) => expectation(""),
            _ => None,
        };
        let Some(expectation) = expectation else { continue };
        let mut text = String::new();
        while let Some((Event::Text(part), _)) = events.next() {
            text += &part;
        }
        blocks.push(Block {
            line_index: markdown[..range.start].matches('\n').count(),
            code: text.lines().map(|line| unhide(line) + "\n").collect(),
            expectation,
        });
    }
    blocks
}

/// What the tags after a fence ask for, or `None` if the block is no example.
fn expectation(tags: &str) -> Option<Expectation> {
    let tags: Vec<&str> = tags.split([',', ' ', '\t']).filter(|tag| !tag.is_empty()).collect();
    let has = |tag| tags.contains(&tag);
    let is_rustdocs = |tag: &&str| {
        ["should_panic", "no_run", "standalone_crate"].contains(tag)
            || tag.starts_with("edition")
            || tag.starts_with("ignore-")
    };
    let is_rust = has("rust") || tags.iter().all(is_rustdocs);
    if !is_rust || has("ignore") || has("compile_fail") || has("test_harness") {
        None
    } else if has("no_run") {
        Some(Expectation::Compiles)
    } else if has("should_panic") {
        Some(Expectation::Panics)
    } else {
        Some(Expectation::Succeeds)
    }
}

/// `# code` is a line that the page hides, and `##` stands for a `#` that it shows.
fn unhide(line: &str) -> String {
    match line.trim() {
        "#" => String::new(),
        trimmed if trimmed.starts_with("##") => line.replacen("##", "#", 1),
        trimmed => trimmed.strip_prefix("# ").unwrap_or(line).to_owned(),
    }
}
