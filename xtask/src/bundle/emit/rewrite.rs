//! The edits that a token calls for by itself: `crate`, `pub(crate)` and the built-in macros.

use std::rc::Rc;

use anyhow::Result;

use super::plan::Edit;
use super::writer::{Setting, Writer};
use crate::bundle::cargo::{CrateId, SOLUTION};
use crate::bundle::source::builtins::{self, Replacement};
use crate::bundle::source::lexer::Class;
use crate::bundle::source::{Source, Spot};
use crate::{files, text};

impl Writer<'_, '_> {
    /// Adds to the plan any edit that starts at token `index`.
    pub fn rewrite(&mut self, source: &Rc<Source>, index: usize, setting: &Setting) -> Result<()> {
        match source.at(index) {
            _ if setting.is_quoted => {}
            "#" => self.attribute(source, index, setting),
            "$" if source.at(index + 1) == "crate" && source.krate != SOLUTION => {
                let root = self.root_in_rules(source.krate, setting);
                self.plan.edit_at(source, index..index + 2, Edit::Text(root));
            }
            "crate" if source.before(index) != "$" => self.crate_keyword(source, index, setting),
            "pub" if source.reads(index + 1, &["(", "crate", ")"]) => {
                self.narrow(source, index, setting)
            }
            "feature" if setting.in_macro => self.loose_feature(source, index, setting),
            "::" | "std" | "core" => {
                let start = index + usize::from(source.at(index) == "::");
                if matches!(source.at(start), "std" | "core") && source.at(start + 1) == "::" {
                    self.call(source, index, start + 2, setting)?;
                }
            }
            _ if source.at(index + 1) == "!" && !matches!(source.before(index), "::" | "$") => {
                self.call(source, index, index, setting)?;
            }
            _ => {}
        }
        Ok(())
    }

    /// What `value` gives for the crate that the tokens are compiled in.
    pub fn for_caller<T: PartialEq>(
        &mut self,
        at: Spot,
        setting: &Setting,
        value: impl Fn(CrateId) -> T,
    ) -> T {
        let callers = setting.callers.as_deref().unwrap_or_default();
        let first = value(callers.first().copied().unwrap_or(at.source.krate));
        if callers.iter().skip(1).any(|&other| value(other) != first) {
            self.warnings.insert(format!(
                "{}: `{}` here means something else to each crate that calls this macro, and the \
                 bundle has only the first meaning",
                at.place(),
                at.text()
            ));
        }
        first
    }

    fn root_in_rules(&self, krate: CrateId, setting: &Setting) -> String {
        match self.layout.wrapper {
            Some(_) if krate == SOLUTION => "crate".to_owned(),
            Some(_) => self.layout.anchor(krate),
            None => self.layout.path(krate, setting.level),
        }
    }

    fn crate_keyword(&mut self, source: &Rc<Source>, index: usize, setting: &Setting) {
        let is_path = matches!(source.at(index + 1), "::" | "as") || source.before(index) == "in";
        if !is_path || source.before(index) == "extern" {
            return;
        }
        let krate = self.for_caller(Spot::token(source, index), setting, |krate| krate);
        let path = match source.at(index + 1) {
            _ if setting.in_rules => self.root_in_rules(krate, setting),
            "as" => self.layout.outer_path(krate, setting.level),
            _ => self.layout.path(krate, setting.level),
        };
        self.plan.edit_at(source, index..index + 1, Edit::Text(path));
    }

    /// Keeps what is private to a library out of the solution's globs and method calls.
    fn narrow(&mut self, source: &Source, index: usize, setting: &Setting) {
        let is_relative_in_macro = setting.in_macro && self.layout.wrapper.is_some();
        if source.krate == SOLUTION || setting.callers.is_some() || is_relative_in_macro {
            return;
        }
        let edit = match setting.level.depth {
            0 if !setting.in_macro => Edit::CutPart,
            1 if !setting.in_macro => Edit::Text("pub(super)".to_owned()),
            _ => Edit::Text(format!("pub(in {})", self.layout.path(source.krate, setting.level))),
        };
        self.plan.edit_at(source, index..index + 4, edit);
    }

    /// A call whose path starts at token `start` and ends in token `name`.
    fn call(
        &mut self,
        source: &Rc<Source>,
        start: usize,
        name: usize,
        setting: &Setting,
    ) -> Result<()> {
        let Some(open) = source.call_at(name) else { return Ok(()) };
        if setting.local_inner && start == name {
            let root = self.root_in_rules(source.krate, setting);
            self.plan.prefixes.insert((source.id, name), format!("{root}::"));
            return Ok(());
        }
        let (call, sources) = (Spot::token(source, name), self.tree.sources);
        // The solution's own lines are where they were. In a macro's rules, the caller's count.
        let has_moved = source.id > 0 && !setting.in_rules && source.is(open + 1, Class::Close);
        let place = || text::line_and_column(&source.text, source.tokens[start].start);
        let edit = match call.text() {
            own if start == name && self.tree.has_macro(own) => return Ok(()),
            "cfg" => {
                self.settle(source, open, setting);
                return Ok(());
            }
            "line" if has_moved => Edit::Text(format!("{}u32", place().0)),
            "column" if has_moved => Edit::Text(format!("{}u32", place().1)),
            "module_path" if has_moved => Edit::Text(format!("{:?}", setting.module)),
            "file" if has_moved => {
                let path = files::tidied(&source.path);
                let inner = path
                    .strip_prefix(&sources.graph.workspace)
                    .ok()
                    .or(path.file_name().map(AsRef::as_ref));
                Edit::Text(format!("{:?}", inner.map(files::slashed).unwrap_or_default()))
            }
            "include" => match sources.included(&call) {
                Err(_) if setting.in_rules => return Ok(()),
                included => Edit::Value(included?),
            },
            "env" | "option_env" | "include_str" | "include_bytes" => {
                let replace = |krate| {
                    builtins::replacement(sources, &call, krate).map_err(|error| error.to_string())
                };
                match self
                    .for_caller(call.clone(), setting, replace)
                    .map_err(crate::fault::Rejected)?
                {
                    Replacement::Literal(literal) => Edit::Text(literal),
                    Replacement::Unchanged => return Ok(()),
                    Replacement::Unknown(variable) => {
                        let place = call.place();
                        self.warnings.insert(format!(
                            "{place}: {variable} is set here, but will not be on the site"
                        ));
                        return Ok(());
                    }
                }
            }
            _ => return Ok(()),
        };
        self.plan.edit_at(source, start..source.partner(open) + 1, edit);
        Ok(())
    }
}
