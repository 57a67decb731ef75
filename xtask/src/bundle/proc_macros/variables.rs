//! Finds the tokens that bind or use a variable or a label, in the order of evaluation.

use syn::parse::{Parse, ParseStream};
use syn::visit::{self, Visit};
use syn::{Block, Expr, ImplItem, Pat, TraitItem};

use crate::bundle::std_library;
use crate::syntax::{Symbol, Token, TokenClass, Tokens, parse, std_macros};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum NameUsage {
    Binds,
    /// It names a variable, or else an item.
    Reads,
    /// It is in a format string.
    Captures,
    /// It is in the arguments of a macro, which may do anything with it.
    Unknown,
}

#[derive(Debug, Clone, Copy)]
pub struct Mention {
    pub index: usize,
    pub name: Symbol,
    pub usage: NameUsage,
    /// It names a field too, as in `Point { x }`.
    pub is_shorthand: bool,
    /// It stands as a new variable does in `let x` or in `input! { x: u8 }`.
    pub looks_declared: bool,
    /// The name of the innermost function around it, by its index. No variable reaches past that.
    pub function: Option<usize>,
}

/// `tokens` are statements, items or members. If they are none of these, every name is
/// [`NameUsage::Unknown`].
pub fn mentions(tokens: &[Token]) -> Vec<Mention> {
    fn all<T: Parse>(input: ParseStream) -> syn::Result<Vec<T>> {
        std::iter::from_fn(|| (!input.is_empty()).then(|| input.parse())).collect()
    }
    let mut finder = MentionFinder { tokens, found: Vec::new(), function: None };
    if let Ok(statements) = parse::parse(tokens, Block::parse_within) {
        statements.iter().for_each(|statement| finder.visit_stmt(statement));
    } else if let Ok(members) = parse::parse(tokens, all::<ImplItem>) {
        members.iter().for_each(|member| finder.visit_impl_item(member));
    } else if let Ok(members) = parse::parse(tokens, all::<TraitItem>) {
        members.iter().for_each(|member| finder.visit_trait_item(member));
    } else if let Ok(pattern) = parse::parse(tokens, Pat::parse_multi_with_leading_vert) {
        finder.visit_pat(&pattern);
    } else {
        finder.scan(0..tokens.len(), NameUsage::Unknown);
    }
    finder.found
}

struct MentionFinder<'t> {
    tokens: &'t [Token],
    found: Vec<Mention>,
    function: Option<usize>,
}

impl MentionFinder<'_> {
    fn add(&mut self, index: usize, name: Symbol, usage: NameUsage) {
        // A capitalised name is a constant or a variant, and `self` is bound once in a function.
        if !name.starts_with(char::is_uppercase)
            && !matches!(name.as_str(), "self" | "_" | "true" | "false")
        {
            let looks_declared = usage == NameUsage::Unknown
                && (self.tokens.at(index + 1) == ":"
                    || matches!(self.tokens.before(index), "let" | "mut"));
            self.found.push(Mention {
                looks_declared,
                index,
                name,
                usage,
                is_shorthand: false,
                function: self.function,
            });
        }
    }

    fn add_token(&mut self, span: proc_macro2::Span, usage: NameUsage) {
        let index = parse::index_of(span);
        self.add(index, self.tokens[index].text.unraw(), usage);
    }

    fn add_captures(&mut self, index: usize) {
        let format = parse::string_value(&self.tokens[index]).unwrap_or_default();
        for name in std_library::captures(&format) {
            self.add(index, Symbol::identifier(name), NameUsage::Captures);
        }
    }

    /// Adds each name that could be a variable's, in tokens that cannot be parsed.
    fn scan(&mut self, range: std::ops::Range<usize>, usage: NameUsage) {
        let tokens = self.tokens;
        for index in range {
            let is_alone = !matches!(tokens.before(index), "." | "::" | "$" | "fn")
                && tokens.at(index + 1) != "::"
                && tokens.call_at(index).is_none();
            if tokens.is(index, TokenClass::Literal) {
                self.add_captures(index);
            } else if tokens.is(index, TokenClass::Lifetime)
                && matches!(tokens.before(index), "break" | "continue")
            {
                self.add(index, tokens[index].text, NameUsage::Reads);
            } else if tokens.is_name(index)
                && is_alone
                && !std_library::may_be_type(tokens.at(index))
            {
                let usage = if tokens.at(index + 1) == "(" { NameUsage::Reads } else { usage };
                self.add(index, tokens[index].text.unraw(), usage);
            }
        }
    }

    fn in_function(&mut self, name: &syn::Ident, walk: impl FnOnce(&mut Self)) {
        let outer = self.function.replace(parse::index_of(name.span()));
        walk(self);
        self.function = outer;
    }

    fn mark_shorthand(&mut self, member: &syn::Member) {
        let syn::Member::Named(name) = member else { return };
        let index = parse::index_of(name.span());
        self.found
            .iter_mut()
            .rev()
            .take(1)
            .for_each(|last| last.is_shorthand = last.index == index);
    }
}

impl<'a> Visit<'a> for MentionFinder<'_> {
    fn visit_item_fn(&mut self, function: &'a syn::ItemFn) {
        self.in_function(&function.sig.ident, |finder| visit::visit_item_fn(finder, function));
    }

    fn visit_impl_item_fn(&mut self, method: &'a syn::ImplItemFn) {
        self.in_function(&method.sig.ident, |finder| visit::visit_impl_item_fn(finder, method));
    }

    fn visit_trait_item_fn(&mut self, method: &'a syn::TraitItemFn) {
        self.in_function(&method.sig.ident, |finder| visit::visit_trait_item_fn(finder, method));
    }

    fn visit_pat_ident(&mut self, binding: &'a syn::PatIdent) {
        self.add_token(binding.ident.span(), NameUsage::Binds);
        visit::visit_pat_ident(self, binding);
    }

    fn visit_local(&mut self, local: &'a syn::Local) {
        local.init.iter().for_each(|init| self.visit_local_init(init));
        self.visit_pat(&local.pat);
    }

    fn visit_expr_let(&mut self, test: &'a syn::ExprLet) {
        self.visit_expr(&test.expr);
        self.visit_pat(&test.pat);
    }

    fn visit_expr_for_loop(&mut self, each: &'a syn::ExprForLoop) {
        self.visit_expr(&each.expr);
        each.label.iter().for_each(|label| self.visit_label(label));
        self.visit_pat(&each.pat);
        self.visit_block(&each.body);
    }

    fn visit_label(&mut self, label: &'a syn::Label) {
        self.add_token(label.name.apostrophe, NameUsage::Binds);
    }

    fn visit_expr(&mut self, expr: &'a Expr) {
        match expr {
            Expr::Path(syn::ExprPath { qself: None, path, .. }) => path
                .get_ident()
                .iter()
                .for_each(|name| self.add_token(name.span(), NameUsage::Reads)),
            Expr::Break(syn::ExprBreak { label: Some(label), .. })
            | Expr::Continue(syn::ExprContinue { label: Some(label), .. }) => {
                self.add_token(label.apostrophe, NameUsage::Reads)
            }
            _ => {}
        }
        visit::visit_expr(self, expr);
    }

    fn visit_field_value(&mut self, field: &'a syn::FieldValue) {
        visit::visit_field_value(self, field);
        if field.colon_token.is_none() {
            self.mark_shorthand(&field.member);
        }
    }

    fn visit_field_pat(&mut self, field: &'a syn::FieldPat) {
        visit::visit_field_pat(self, field);
        if field.colon_token.is_none() {
            self.mark_shorthand(&field.member);
        }
    }

    fn visit_macro(&mut self, call: &'a syn::Macro) {
        let (tokens, open) = (self.tokens, parse::arguments_of(call));
        let name = tokens.at(open.wrapping_sub(2));
        if matches!(name, "stringify" | "cfg") {
            return;
        }
        if name == "matches"
            && let Ok((value, pattern, guard)) = call.parse_body_with(std_macros::matches_arguments)
        {
            self.visit_expr(&value);
            self.visit_pat(&pattern);
            return guard.iter().for_each(|expr| self.visit_expr(expr));
        }
        let arguments =
            std_library::is_macro(name).then(|| call.parse_body_with(std_macros::expressions));
        let Some(Ok(arguments)) = arguments else {
            return self.scan(tokens.inside(open), NameUsage::Unknown);
        };
        arguments.iter().for_each(|argument| self.visit_expr(argument));
        for part in tokens.arguments(open).into_iter().filter(|part| part.len() == 1) {
            if !matches!(name, "vec" | "concat" | "dbg") {
                self.add_captures(part.start);
            }
        }
    }
}
