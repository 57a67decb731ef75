//! Settles `cfg` in the text, and drops the attributes that do nothing in a bundle.

use std::ops::Range;
use std::rc::Rc;

use super::plan::Edit;
use super::writer::{Setting, Writer};
use crate::bundle::cargo::SOLUTION;
use crate::bundle::source::cfg::{self, Truth};
use crate::bundle::source::lexer::Class;
use crate::bundle::source::{Source, Spot};
use crate::settings::Edition;

impl Writer<'_, '_> {
    /// The attribute, if it is one, whose `#` is token `hash`.
    pub fn attribute(&mut self, source: &Rc<Source>, hash: usize, setting: &Setting) {
        let is_inner = source.at(hash + 1) == "!";
        let open = hash + 1 + usize::from(is_inner);
        if source.at(open) != "[" {
            return;
        }
        let close = source.partner(open);
        let is_of_hosted_root =
            is_inner && source.id == 0 && setting.level.depth == 0 && self.layout.wrapper.is_some();
        if is_of_hosted_root || self.is_idle(source, open + 1..close, setting) && !setting.in_macro
        {
            let is_last = source.is(close + 1, Class::Close) || close + 1 == source.tokens.len();
            let cut = if is_inner && source.krate != SOLUTION || is_last {
                Edit::CutItem
            } else {
                Edit::CutPart
            };
            self.plan.edit_at(source, hash..close + 1, cut);
        } else if source.reads(open + 1, &["macro_export", "("]) && source.krate != SOLUTION {
            self.plan.edit_at(source, open + 2..close, Edit::CutItem);
        } else if source.id == 0 && source.at(open + 1) == "forbid" && !self.layout.order.is_empty()
        {
            // What is forbidden could not be allowed in the libraries.
            self.plan.edit_at(source, open + 1..open + 2, Edit::Text("deny".to_owned()));
        }
    }

    /// Whether the attribute in `meta` can go. If it cannot, its conditions are settled.
    fn is_idle(&mut self, source: &Rc<Source>, meta: Range<usize>, setting: &Setting) -> bool {
        let open = meta.start + 1;
        let parts = if source.at(open) == "(" { source.arguments(open) } else { Vec::new() };
        match (source.at(meta.start), &parts[..]) {
            ("cfg", _) => {
                self.settle_part(source, parts.first(), setting) == Some(Truth::Known(true))
            }
            ("cfg_attr", [condition, rest @ ..]) => {
                let truth = self.settle_part(source, Some(condition), setting);
                let busy = rest
                    .iter()
                    .filter(|meta| !self.is_idle(source, (*meta).clone(), setting))
                    .count();
                if let (Some(Truth::Known(true)), [only], false) = (&truth, rest, setting.in_macro)
                {
                    self.plan.edit_at(source, meta.start..only.start, Edit::CutPart);
                    self.plan.edit_at(source, only.end..meta.end, Edit::CutItem);
                }
                busy == 0 || truth == Some(Truth::Known(false))
            }
            ("path", _) => true,
            _ if source.krate == SOLUTION => false,
            ("allow" | "expect", _) => parts.iter().all(|lint| only_warns(source.at(lint.start))),
            (name, _) => IDLE.split_ascii_whitespace().any(|idle| idle == name),
        }
    }

    /// Settles the predicate of the `cfg!` whose bracket is token `open`.
    pub fn settle(&mut self, source: &Rc<Source>, open: usize, setting: &Setting) {
        self.settle_part(source, source.arguments(open).first(), setting);
    }

    fn settle_part(
        &mut self,
        source: &Rc<Source>,
        tokens: Option<&Range<usize>>,
        setting: &Setting,
    ) -> Option<Truth> {
        let spot = Spot { source: source.clone(), tokens: tokens?.clone() };
        let crates = &self.tree.sources.graph.crates;
        let truth = self.for_caller(spot.clone(), setting, |krate| {
            cfg::evaluate(spot.text().parse().ok()?, &crates[krate])
        });
        let bare = |text: &str| text.replace(char::is_whitespace, "");
        match &truth {
            Some(truth) if bare(truth.written()) != bare(spot.text()) => {
                self.plan.edit(&spot, Edit::Text(truth.written().to_owned()));
            }
            None if bare(spot.text()).contains("feature=$")
                && !crates[source.krate].features.is_empty() =>
            {
                let place = spot.place();
                self.warnings.insert(format!(
                    "{place}: a feature that a macro's argument names is always off in the bundle"
                ));
            }
            _ => {}
        }
        truth
    }

    /// A `feature = "…"` that a macro is given, or puts together, for a `cfg`. Only one that is on
    /// needs a change.
    pub fn loose_feature(&mut self, source: &Rc<Source>, index: usize, setting: &Setting) {
        let stands_alone =
            matches!(source.before(index), "(" | "," | "[" | "{" | ":" | ";" | "if" | "=>");
        let is_named_argument =
            source.before(index) == "," && source.at(index.wrapping_sub(2)).contains("{feature");
        if stands_alone
            && !is_named_argument
            && source.at(index + 1) == "="
            && source.at(index + 2).starts_with('"')
        {
            let spot = Spot { source: source.clone(), tokens: index..index + 3 };
            let crates = &self.tree.sources.graph.crates;
            let name = source.at(index + 2).trim_matches('"');
            if self.for_caller(spot.clone(), setting, |krate| crates[krate].features.contains(name))
            {
                self.plan.edit(&spot, Edit::Text("all()".to_owned()));
            }
        }
    }
}

/// For docs, lints and tools, or valid only at the root of a crate.
const IDLE: &str = "doc warn deny forbid must_use deprecated rustfmt clippy diagnostic no_std no_main \
    feature recursion_limit type_length_limit crate_name crate_type no_builtins debugger_visualizer";

/// Whether the lint is known not to be an error by default, so that allowing warnings covers it.
fn only_warns(lint: &str) -> bool {
    let families =
        ["clippy", "rustdoc", "unused", "non_", "dead_code", "deprecated", "missing_", "reason"];
    families.iter().any(|family| lint.starts_with(family))
}

/// The lints to allow in the libraries: warnings, and whatever else would now stop them.
pub fn silenced(solution: &Source, edition: Edition) -> Vec<&str> {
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
