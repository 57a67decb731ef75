//! Reads the code in a macro's arguments and in its rules, as far as that is Rust.
//!
//! `$( $a + 1 ),*` is read as `a + 1`. Where the tokens are no expression or statement, the
//! reading goes on from the next one, and inside each bracket.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use syn::parse::discouraged::Speculative;
use syn::parse::{Parse, ParseStream, Parser};
use syn::spanned::Spanned;
use syn::visit::Visit;
use syn::{Arm, Expr, ImplItem, Pat, Stmt};

use super::SyntaxFinder;
use crate::compile::too_new::tokens::is_own_syntax;
use crate::syntax::{Symbol, Token, TokenClass, Tokens, is_keyword, parse};

impl SyntaxFinder<'_> {
    pub(super) fn macro_call(&mut self, call: &syn::Macro) {
        let name = call.path.segments.last().map(|it| it.ident.to_string()).unwrap_or_default();
        let open = parse::arguments_of(call);
        let _ = match &name[..] {
            "macro_rules" => return self.rules(open),
            "stringify" => return,
            "addr_of" | "addr_of_mut" => call.parse_body().map(|place| self.address(&place)),
            "thread_local" => call.parse_body_with(|input: ParseStream| self.thread_locals(input)),
            "matches" | "assert_matches" | "debug_assert_matches" => {
                call.parse_body_with(|input: ParseStream| self.matched(input))
            }
            _ => call.parse_body_with(|input: ParseStream| self.any_code(input, false)),
        };
    }

    fn rules(&mut self, open: usize) {
        let mut index = open + 1;
        while index < self.tokens.partner(open) {
            if self.tokens.before(index) == "=>" {
                let mut tokens = Vec::new();
                without_dollars(self.tokens, self.tokens.inside(index), &mut tokens);
                let SyntaxFinder { code, parameters, .. } = *self;
                // The call may stand in an `unsafe` block.
                let (tokens, found, is_unsafe) = (&tokens, &mut *self.found, true);
                let mut finder =
                    SyntaxFinder { code, tokens, parameters, found, is_unsafe, is_in_macro: true };
                let _ = parse::parse(tokens, |input: ParseStream| finder.any_code(input, false));
            }
            index = self.tokens.after(index);
        }
    }

    /// `static A: u8 = const { 1 };` is older here than anywhere else.
    fn thread_locals(&mut self, input: ParseStream) -> syn::Result<()> {
        let tokens = input.parse::<TokenStream>()?.into_iter();
        let others = tokens.filter(|it| !matches!(it, TokenTree::Ident(word) if word == "const"));
        (|input: ParseStream| self.any_code(input, false)).parse2(others.collect())
    }

    /// `value, pattern if guard, message`
    fn matched(&mut self, input: ParseStream) -> syn::Result<()> {
        self.visit_expr(&input.parse()?);
        input.parse::<syn::Token![,]>()?;
        self.visit_pat(&Pat::parse_multi_with_leading_vert(input)?);
        if input.parse::<Option<syn::Token![if]>>()?.is_some() {
            self.visit_expr(&input.parse()?);
        }
        self.any_code(input, false)
    }

    /// `if let … =>` in an arm that could not be read whole, unless a macro has a rule for that.
    fn loose_guard(&mut self, input: ParseStream) {
        let (code, fork) = (self.code, input.fork());
        if let Ok(guard) = fork.parse::<Expr>()
            && fork.peek(syn::Token![=>])
            && !is_own_syntax(code, self.origin(parse::index_of(guard.span())), &["if", "let"])
        {
            self.guard(&guard);
        }
    }

    /// `0..n => x` is taken for an arm only if `has_arms`, since it may be a macro's own syntax.
    fn any_code(&mut self, input: ParseStream, has_arms: bool) -> syn::Result<()> {
        let mut is_after_match = false;
        // To try again at each operand of a long sum would take quadratic time.
        let mut is_in_broken_expr = false;
        while !input.is_empty() {
            is_in_broken_expr &= !starts_statement(input);
            if has_arms && let Some(arm) = attempt::<Arm>(input) {
                self.visit_arm(&arm);
            } else if starts_statement(input)
                && let Some(statement) = attempt::<Stmt>(input)
            {
                self.visit_stmt(&statement);
            } else if starts_statement(input)
                && let Some(item) = attempt::<ImplItem>(input)
            {
                self.visit_impl_item(&item);
            } else if !is_after_match
                && !is_in_broken_expr
                && let Some(expr) = attempt::<Expr>(input)
            {
                self.visit_expr(&expr);
            } else {
                is_in_broken_expr = true;
                match input.parse()? {
                    TokenTree::Punct(end) if ",;=>".contains(end.as_char()) => {
                        is_in_broken_expr = false
                    }
                    TokenTree::Ident(word) if word == "if" => self.loose_guard(input),
                    TokenTree::Ident(word) if word == "match" => is_after_match = true,
                    TokenTree::Group(group) => {
                        let is_body = is_after_match && group.delimiter() == Delimiter::Brace;
                        is_after_match &= !is_body;
                        (|input: ParseStream| self.any_code(input, is_body))
                            .parse2(group.stream())?;
                    }
                    _ => {}
                }
            }
        }
        Ok(())
    }
}

/// Whether the next word could start a `let` or an item.
fn starts_statement(input: ParseStream) -> bool {
    let word = input.cursor().ident().map(|(word, _)| word.to_string());
    input.peek(syn::Token![#]) || word.is_some_and(|it| is_keyword(&it) || it == "macro_rules")
}

/// Moves on only if a `T` comes next.
fn attempt<T: Parse>(input: ParseStream) -> Option<T> {
    let fork = input.fork();
    let node = fork.parse().ok()?;
    input.advance_to(&fork);
    Some(node)
}

fn without_dollars(tokens: &[Token], range: std::ops::Range<usize>, plain: &mut Vec<Token>) {
    let mut index = range.start;
    while index < range.end {
        if tokens.reads(index, &["$", "("]) {
            without_dollars(tokens, tokens.inside(index + 1), plain);
            index = tokens.after(index + 1);
            let has_separator = !matches!(tokens.at(index), "*" | "+" | "?");
            index += 1 + usize::from(has_separator);
        } else if tokens.at(index) == "$" && tokens.is(index + 1, TokenClass::Word) {
            let mut variable = tokens[index + 1].with_span(tokens[index].span());
            variable.text = Symbol::new("variable");
            plain.push(variable);
            index += 2;
        } else if tokens.is(index, TokenClass::Open) {
            let open = plain.len();
            plain.push(tokens[index]);
            without_dollars(tokens, tokens.inside(index), plain);
            let close = plain.len();
            plain.push(tokens[tokens.partner(index)]);
            plain[open].to_partner = (close - open) as i32;
            plain[close].to_partner = -plain[open].to_partner;
            index = tokens.after(index);
        } else {
            plain.push(tokens[index]);
            index += 1;
        }
    }
}
