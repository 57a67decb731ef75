//! Lists the procedural macros of a crate from its root file, where the compiler requires them all.

use rustc_hash::FxHashMap;

use super::{Dialect, MacroRules};
use crate::bundle::budget::Budget;
use crate::syntax::attributes::Attributes;
use crate::syntax::cfg::{Cfg, CfgOptions};
use crate::syntax::outline::{self, ItemKind};
use crate::syntax::{Lexed, Symbol, Token, TokenClass, Tokens};

/// How many tokens the file's own `macro_rules!` may match and write, and how deep they may nest.
const TOKEN_LIMIT: usize = 1_000_000;
const DEPTH_LIMIT: usize = 128;

#[derive(Default)]
pub struct Exports {
    pub macros: Vec<ProcMacro>,
    /// No call that could not be expanded may have declared more.
    pub is_complete: bool,
}

pub struct ProcMacro {
    pub name: Symbol,
    pub kind: ProcMacroKind,
    /// As it is written, with any `r#`.
    pub function: Symbol,
    /// The attributes that a derive claims for itself.
    pub helpers: Vec<Symbol>,
    /// When the function exists.
    pub cfg: Cfg,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum ProcMacroKind {
    Attribute,
    Derive,
    FunctionLike,
}

impl Exports {
    /// `text` is the root file of `krate`.
    pub fn read(text: &str, krate: &dyn CfgOptions) -> Self {
        let Ok(file) = Lexed::new(text.to_owned()) else { return Exports::default() };
        let mut reader = ExportReader {
            krate,
            rules: FxHashMap::default(),
            budget: Budget::new(TOKEN_LIMIT),
            exports: Exports { macros: Vec::new(), is_complete: true },
        };
        reader.items(&file, 0);
        reader.exports.is_complete &= !reader.exports.macros.is_empty();
        reader.exports
    }

    pub fn get(&self, name: Symbol) -> Option<&ProcMacro> {
        self.macros.iter().find(|exported| exported.name == name)
    }
}

struct ExportReader<'r> {
    krate: &'r dyn CfgOptions,
    rules: FxHashMap<Symbol, MacroRules>,
    budget: Budget,
    exports: Exports,
}

impl ExportReader<'_> {
    fn items(&mut self, tokens: &[Token], depth: usize) {
        for item in outline::items(tokens) {
            let attributes = Attributes::read(&tokens[item.tokens.clone()], self.krate);
            match item.kind {
                _ if attributes.is_off() => {}
                ItemKind::Function => self.function(tokens[item.name].text, &attributes),
                ItemKind::MacroRules => {
                    let rules =
                        MacroRules::new(&tokens[tokens.inside(item.name + 1)], Dialect::default());
                    self.rules.extend(rules.map(|rules| (tokens[item.name].text, rules)));
                }
                ItemKind::MacroCall => self.call(tokens, item.name, depth),
                _ => {}
            }
        }
    }

    fn function(&mut self, function: Symbol, attributes: &Attributes) {
        for (applies, meta) in &attributes.metas {
            let (kind, names) = match meta.at(0) {
                "proc_macro" => (ProcMacroKind::FunctionLike, vec![function.unraw()]),
                "proc_macro_attribute" => (ProcMacroKind::Attribute, vec![function.unraw()]),
                "proc_macro_derive" => (ProcMacroKind::Derive, names(&meta[1..])),
                _ => continue,
            };
            self.add(kind, function, &names, Cfg::all([attributes.cfg.clone(), applies.clone()]));
        }
    }

    /// `names` are the macro's own, and then as in `attributes(helper, …)`.
    fn add(&mut self, kind: ProcMacroKind, function: Symbol, names: &[Symbol], cfg: Cfg) {
        let Some(&name) = names.first() else { return };
        let helpers = names.iter().skip(2).copied().collect();
        self.exports.macros.push(ProcMacro { name, kind, function, helpers, cfg });
    }

    fn call(&mut self, tokens: &[Token], start: usize, depth: usize) {
        let Some((path, open)) = outline::call_at(tokens, start) else { return };
        let rules = self.rules.get(&path.last()).filter(|_| depth < DEPTH_LIMIT);
        let expansion = rules.and_then(|it| it.expand(&tokens[tokens.inside(open)], &self.budget));
        match (expansion, path.last().as_str()) {
            (Some(expansion), _) => self.items(&expansion, depth + 1),
            // synstructure's `decl_derive!([Name, attributes(helper)] => …)` makes `fn Name`.
            (None, "decl_derive") if tokens.at(open + 1) == "[" => {
                let names = names(&tokens[tokens.inside(open + 1)]);
                let function = names.first().copied().unwrap_or_default();
                self.add(ProcMacroKind::Derive, function, &names, Cfg::True);
            }
            (None, "thread_local" | "lazy_static" | "compile_error") => {}
            (None, _) => self.exports.is_complete = false,
        }
    }
}

fn names(tokens: &[Token]) -> Vec<Symbol> {
    let words = tokens.iter().filter(|token| token.class == TokenClass::Word);
    words.map(|word| word.text.unraw()).collect()
}
