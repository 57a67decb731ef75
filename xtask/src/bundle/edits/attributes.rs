//! Settles `cfg` in the text, and drops the attributes that do nothing in a bundle.

use std::ops::Range;

use super::tokens::EditContext;
use super::{Edits, TokenEdit, options};
use crate::base::settings::Edition;
use crate::bundle::cargo::CrateId;
use crate::bundle::source::SourceFile;
use crate::syntax::cfg::{self, Cfg};
use crate::syntax::{FileId, Span, TokenClass, Tokens};

/// Plans the edits of the attribute, if it is one, that starts at `hash`.
pub fn attribute(context: &EditContext, hash: Span, edits: &mut Edits) {
    let (id, file) = (hash.file, &context.map.sources[hash.file]);
    let is_inner = file.at(hash.end) == "!";
    let open = hash.end + usize::from(is_inner);
    if file.at(open) != "[" {
        return;
    }
    let (close, is_library) = (file.partner(open), file.krate != CrateId::SOLUTION);
    // A site that puts code before the bundle leaves no place for `#![…]`.
    let is_of_hosted_root = is_inner
        && id == FileId::ENTRY
        && context.level.depth == 0
        && context.layout.wrapper.is_some();
    if is_of_hosted_root || is_inert(context, id, open + 1..close, edits) && !context.is_in_macro {
        let is_last = file.is(close + 1, TokenClass::Close) || close + 1 == file.len();
        let cut =
            if is_inner && is_library || is_last { TokenEdit::CutItem } else { TokenEdit::CutPart };
        edits.add(Span { end: close + 1, ..hash }, cut);
    } else if file.reads(open + 1, &["macro_export", "("]) && is_library {
        edits.add(Span::new(id, open + 2..close), TokenEdit::CutItem);
    } else if id == FileId::ENTRY
        && file.at(open + 1) == "forbid"
        && !context.layout.libraries.is_empty()
    {
        // `#![forbid(x)]` would make an error of the `#[allow(warnings)]` around the libraries.
        edits.replace(Span::token(id, open + 1), "deny");
    }
}

/// Whether the attribute in `meta` can go. If it cannot, its conditions are settled.
fn is_inert(context: &EditContext, id: FileId, meta: Range<usize>, edits: &mut Edits) -> bool {
    let (file, open) = (&context.map.sources[id], meta.start + 1);
    let parts = if file.at(open) == "(" { file.arguments(open) } else { Vec::new() };
    match (file.at(meta.start), &parts[..]) {
        ("cfg", _) => settle(context, id, parts.first(), edits) == Some(Cfg::True),
        ("cfg_attr", [condition, rest @ ..]) => {
            let cfg = settle(context, id, Some(condition), edits);
            let active =
                rest.iter().filter(|&meta| !is_inert(context, id, meta.clone(), edits)).count();
            if let (Some(Cfg::True), [only], false) = (&cfg, rest, context.is_in_macro) {
                edits.add(Span::new(id, meta.start..only.start), TokenEdit::CutPart);
                edits.add(Span::new(id, only.end..meta.end), TokenEdit::CutItem);
            }
            active == 0 || cfg == Some(Cfg::False)
        }
        ("path", _) => true,
        _ if file.krate == CrateId::SOLUTION => false,
        ("allow" | "expect", _) => parts.iter().all(|lint| only_warns(file.at(lint.start))),
        (name, _) => INERT.split_ascii_whitespace().any(|inert| inert == name),
    }
}

/// Replaces a predicate by what is left of it, and gives that.
pub fn settle(
    context: &EditContext,
    id: FileId,
    predicate: Option<&Range<usize>>,
    edits: &mut Edits,
) -> Option<Cfg> {
    let (map, span) = (context.map, Span::new(id, predicate?.clone()));
    let tokens = &map.sources[id][span.range()];
    let cfg = context.for_caller(span, edits, |krate| cfg::evaluate(tokens, &map[krate]));
    if cfg.is_some() {
        let names = span.range().filter(|&index| cfg::names_option(&map.sources[id], index));
        names.for_each(|name| options::note(context, Span::token(id, name), edits));
    }
    let bare = |text: &str| text.replace(char::is_whitespace, "");
    let written = bare(map.sources.text(span));
    match &cfg {
        Some(cfg) if bare(cfg.written()) != written => edits.replace(span, cfg.written()),
        None if (0..tokens.len()).any(|index| tokens.reads(index, &["feature", "=", "$"]))
            && !map.sources.crate_at(span).features.is_empty() =>
        {
            let place = map.sources.place(span);
            edits.warnings.insert(format!(
                "{place}: a feature that a macro's argument names is always off in the bundle"
            ));
        }
        _ => {}
    }
    cfg
}

/// For docs, lints and tools, or valid only at the root of a crate.
const INERT: &str = "doc warn deny forbid must_use deprecated rustfmt clippy diagnostic no_std no_main \
    feature recursion_limit type_length_limit crate_name crate_type no_builtins debugger_visualizer";

/// Whether the lint is known not to be an error by default, so that allowing warnings covers it.
fn only_warns(lint: &str) -> bool {
    let families =
        "clippy rustdoc unused unexpected_cfgs non_ dead_code deprecated missing_ reason";
    families.split(' ').any(|family| lint.starts_with(family))
}

/// The lints to allow in the libraries: warnings, and whatever else would now stop them.
pub fn lints_to_allow(solution: &SourceFile, edition: Edition) -> Vec<&str> {
    let mut lints = vec!["warnings"];
    if edition.0 >= 2024 {
        lints.push("static_mut_refs");
    }
    let mut hash = 0;
    while solution.reads(hash, &["#", "!", "["]) {
        if matches!(solution.at(hash + 3), "deny" | "forbid") && solution.at(hash + 4) == "(" {
            lints.extend(solution.arguments(hash + 4).into_iter().map(|lint| solution.slice(lint)));
        }
        hash = solution.partner(hash + 2) + 1;
    }
    lints
}
