//! Copies tokens to the bundle, applying the plan's edits and descending into modules.

use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;

use anyhow::Result;

use super::layout::{Layout, Level};
use super::minify::Whitespace;
use super::plan::{Edit, Plan};
use crate::bundle::cargo::{CrateId, SOLUTION};
use crate::bundle::map::SourceMap;
use crate::bundle::source::Source;
use crate::bundle::source::lexer::Class;
use crate::bundle::tree::{Content, Kind, NodeId, ScopeId, Tree};

/// What the tokens being copied are inside of.
#[derive(Clone)]
pub struct Setting {
    pub level: Level,
    /// The path of the module, as `module_path!` gives it.
    pub module: Rc<str>,
    /// A macro's arguments or rules, which may be matched token by token.
    pub in_macro: bool,
    /// A macro's rules, which are compiled wherever it is called.
    pub in_rules: bool,
    /// A `stringify!`.
    pub is_quoted: bool,
    /// In the rules of an exported macro, the crates that call it.
    pub callers: Option<Rc<[CrateId]>>,
    pub local_inner: bool,
}

/// What came just before the next gap.
#[derive(Default, PartialEq)]
pub enum Spacing {
    #[default]
    Usual,
    FileStart,
    /// Something was removed, and the gap before it was written.
    AfterCut,
    /// A comment whose line has not been ended.
    AfterComment,
}

pub struct Writer<'w, 's> {
    pub tree: &'w Tree<'s>,
    pub layout: &'w Layout,
    pub plan: Plan,
    pub whitespace: Whitespace,
    pub text: String,
    pub map: SourceMap,
    /// The bytes of each module, less those of the modules in it.
    pub costs: Vec<(NodeId, usize)>,
    pub warnings: BTreeSet<String>,
    pub spacing: Spacing,
}

impl<'w, 's> Writer<'w, 's> {
    pub fn new(tree: &'w Tree<'s>, layout: &'w Layout, plan: Plan, whitespace: Whitespace) -> Self {
        let (text, map, costs, warnings, spacing) = Default::default();
        Writer { tree, layout, plan, whitespace, text, map, costs, warnings, spacing }
    }

    pub fn is_minimal(&self) -> bool {
        self.whitespace == Whitespace::Minimal
    }

    pub fn generated(&mut self, text: &str) {
        self.map.note(self.text.len(), None);
        self.text += text;
    }

    pub fn solution(&mut self) -> Result<()> {
        self.root(SOLUTION)?;
        let has_more = self.text.is_empty() || !self.layout.order.is_empty();
        if has_more && !self.text.ends_with('\n') {
            self.generated("\n");
        }
        Ok(())
    }

    /// Writes a library, and the brace that ends its module.
    pub fn library(&mut self, krate: CrateId) -> Result<()> {
        self.root(krate)?;
        self.generated(if self.is_minimal() { "}\n" } else { "\n}\n" });
        Ok(())
    }

    fn root(&mut self, krate: CrateId) -> Result<()> {
        let Some(root) = self.tree.root_of(krate) else { return Ok(()) };
        let setting = Setting {
            level: Level { krate, depth: 0 },
            module: self.tree.sources.graph.crates[krate].name.as_str().into(),
            in_macro: false,
            in_rules: false,
            is_quoted: false,
            callers: None,
            local_inner: false,
        };
        self.content(root, &setting)
    }

    /// Writes what is between the braces of a module.
    fn content(&mut self, id: NodeId, setting: &Setting) -> Result<()> {
        let Kind::Module(module) = &self.tree[id].kind else { return Ok(()) };
        let (start, inner) = (self.text.len(), self.costs.len());
        let mut indent = String::new();
        match (&module.content, &module.body) {
            (Content::File(source), _) => self.file(source, setting)?,
            (Content::Inline, Some(body)) => {
                self.copy(&body.source, body.tokens.start + 1..body.tokens.end - 1, setting)?;
                let closing = &body.source.text[body.source.gap(body.tokens.end - 1)];
                indent = closing
                    .rsplit_once('\n')
                    .map_or(String::new(), |(_, own)| own.replace(|c| c != '\t', " ") + "    ");
            }
            _ => self.generated(" compile_error!(\"the file of this module is missing\"); "),
        }
        self.imports(module.scope, &indent, setting);
        let inner: usize = self.costs[inner..].iter().map(|(_, bytes)| bytes).sum();
        self.costs.push((id, self.text.len() - start - inner));
        Ok(())
    }

    fn imports(&mut self, scope: ScopeId, indent: &str, setting: &Setting) {
        let is_tight = self.is_minimal() && setting.level.krate != SOLUTION;
        let lines = self.plan.imports.remove(&scope).unwrap_or_default();
        lines.iter().for_each(|line| {
            self.generated(&if is_tight { line.clone() } else { format!("\n{indent}{line}") })
        });
        if setting.level.krate == SOLUTION && setting.level.depth == 0 && !lines.is_empty() {
            self.generated("\n");
        }
    }

    /// Writes a whole file.
    pub fn file(&mut self, source: &Rc<Source>, setting: &Setting) -> Result<()> {
        self.spacing = Spacing::FileStart;
        self.copy(source, 0..source.tokens.len(), setting)?;
        self.last_gap(source);
        Ok(())
    }

    pub fn copy(
        &mut self,
        source: &Rc<Source>,
        tokens: Range<usize>,
        setting: &Setting,
    ) -> Result<()> {
        let mut index = tokens.start;
        while index < tokens.end {
            let key = (source.id, index);
            if !self.plan.edits.contains_key(&key) {
                self.rewrite(source, index, setting)?;
            }
            let edit = self.plan.edits.remove(&key);
            if let Some((end, Edit::CutItem)) = edit {
                self.gap_before_cut(source, index);
                index = end;
                continue;
            }
            self.gap(source, index, setting);
            if let Some(prefix) = self.plan.prefixes.remove(&key) {
                self.generated(&prefix);
            }
            self.map.note(self.text.len(), Some((source.id, source.tokens[index].start)));
            index = match edit {
                Some((end, edit)) => self.apply(edit, source, index..end, setting).map(|()| end)?,
                None => self.token(source, index, setting)?,
            };
        }
        Ok(())
    }

    fn apply(
        &mut self,
        edit: Edit,
        source: &Rc<Source>,
        tokens: Range<usize>,
        setting: &Setting,
    ) -> Result<()> {
        match edit {
            Edit::CutItem | Edit::CutPart => self.spacing = Spacing::AfterCut,
            Edit::Text(text) => self.text += &text,
            Edit::Items(included) => self.file(&included, setting)?,
            Edit::Value(included) => {
                self.text.push('(');
                self.file(&included, setting)?;
                self.generated(")");
            }
            Edit::Body(modules) => {
                for (count, id) in modules.into_iter().enumerate() {
                    self.body(id, count > 0, source, tokens.clone(), setting)?;
                }
            }
        }
        Ok(())
    }

    fn body(
        &mut self,
        id: NodeId,
        is_further: bool,
        source: &Source,
        tokens: Range<usize>,
        outer: &Setting,
    ) -> Result<()> {
        let Kind::Module(module) = &self.tree[id].kind else { return Ok(()) };
        if is_further {
            let start = (0..tokens.start)
                .rev()
                .take_while(|&index| !matches!(source.at(index), "]" | ";" | "{" | "}"));
            let header = source.slice(start.last().unwrap_or(tokens.start)..tokens.start);
            self.generated(&format!(
                "\n{}{header}",
                module.variant.attribute().unwrap_or_default()
            ));
        }
        let mut setting = outer.inside(&self.tree[id].name);
        let is_inline = matches!(module.content, Content::Inline);
        setting.in_macro &= is_inline;
        let is_tight = self.is_minimal() && source.krate != SOLUTION;
        self.text += if is_inline || is_tight { "{" } else { " {" };
        self.content(id, &setting)?;
        if is_inline {
            self.gap(source, tokens.end - 1, &setting);
        } else if !is_tight && !self.text.ends_with('\n') {
            self.text.push('\n');
        }
        self.text.push('}');
        Ok(())
    }

    /// Writes one token, or a bracket that changes the setting and all in it. Returns the next.
    fn token(&mut self, source: &Rc<Source>, index: usize, setting: &Setting) -> Result<usize> {
        self.text += source.at(index);
        let inner = source.is(index, Class::Open).then(|| self.setting_in(source, index, setting));
        let Some(Some(inner)) = inner else { return Ok(index + 1) };
        let close = source.partner(index);
        self.copy(source, index + 1..close, &inner)?;
        self.gap(source, close, &inner);
        self.text += source.at(close);
        Ok(close + 1)
    }

    fn setting_in(&self, source: &Source, open: usize, outer: &Setting) -> Option<Setting> {
        let back = |count| open.wrapping_sub(count);
        let mut inner;
        if source.at(back(2)) == "mod" {
            inner = outer.inside(source.before(open));
        } else if source.at(back(3)) == "macro_rules" || source.at(back(4)) == "macro_rules" {
            inner = Setting { in_macro: true, in_rules: true, ..outer.clone() };
            if let Some(callers) = self.plan.callers.get(&(source.id, back(1))) {
                inner.callers = Some(callers[..].into());
                inner.local_inner = self.plan.local_inner.contains(&(source.id, back(1)));
            }
        } else if source.before(open) == "!" && source.call_at(back(2)).is_some() {
            inner = Setting { in_macro: true, ..outer.clone() };
            inner.is_quoted |= source.at(back(2)) == "stringify";
        } else {
            return None;
        }
        Some(inner)
    }
}

impl Setting {
    fn inside(&self, module: &str) -> Self {
        let level = Level { depth: self.level.depth + 1, ..self.level };
        Setting { level, module: format!("{}::{module}", self.module).into(), ..self.clone() }
    }
}
