//! Follows the macro calls in a body, and the items that blocks declare.

use std::borrow::Cow;

use proc_macro2::TokenStream;
use syn::parse::{ParseStream, Parser};
use syn::visit::Visit;
use syn::{Block, Expr, Item, Lit, Macro, Pat, Stmt, Token};

use super::bodies::Reader;
use super::{Form, Meaning, standard};
use crate::bundle::cargo::SOLUTION;
use crate::bundle::tree::{Kind, Namespace, NodeId, Position, Route, ScopeId, attributes};

/// A statement that is left to read once the block's items are known.
type Later<'a> = (Cow<'a, Stmt>, Position);

impl Reader<'_, '_, '_> {
    /// Reads the statements of a block. Its items are in scope from its start.
    pub fn statements(&mut self, statements: &[Stmt]) {
        let (mut later, outer) = (Vec::new(), self.at.scope);
        self.declare(statements.iter().map(Cow::Borrowed).collect(), outer, &mut later);
        let scope = self.at.scope;
        for (statement, position) in later {
            self.at = Position { scope, ..position };
            match &*statement {
                Stmt::Macro(call) => self.expression_call(&call.mac),
                other => self.statement(other),
            }
        }
    }

    /// Adds the items among `statements` and among what their macros make, and defers the rest.
    fn declare<'a>(
        &mut self,
        statements: Vec<Cow<'a, Stmt>>,
        outer: ScopeId,
        later: &mut Vec<Later<'a>>,
    ) {
        for statement in statements {
            match &*statement {
                Stmt::Item(item) => self.add_local(item, outer),
                Stmt::Macro(call) if self.is_off(&call.attrs, call) => {}
                Stmt::Macro(call) if self.names_a_definition(&call.mac) => {
                    for made in self.expansions(&call.mac, Block::parse_within) {
                        self.at.depth += 1;
                        self.declare(made.into_iter().map(Cow::Owned).collect(), outer, later);
                        self.at.depth -= 1;
                    }
                }
                _ => later.push((statement, self.at)),
            }
        }
    }

    fn add_local(&mut self, item: &Item, outer: ScopeId) {
        if self.is_off(attributes(item), item) {
            return;
        }
        if self.at.scope == outer {
            self.at = self.marker.tree.open_block(self.at);
        }
        let added = self.marker.tree.add_local(item.clone(), self.marker.current, &mut self.at);
        self.marker.adopt_new_nodes();
        match added {
            Ok(id) => self.marker.keep(id),
            Err(error) => self.marker.fail(error),
        }
    }

    fn names_a_definition(&self, call: &Macro) -> bool {
        let ends = self.marker.tree.resolve(&Route::of(&call.path), Namespace::Macro, self.at).ends;
        ends.iter().any(|(target, _)| target.node().is_some())
    }

    pub fn expression_call(&mut self, call: &Macro) {
        for made in self.expansions(call, Block::parse_within) {
            self.within_expansion(|reader| reader.statements(&made));
        }
    }

    pub fn type_call(&mut self, call: &Macro) {
        for made in self.expansions(call, <syn::Type as syn::parse::Parse>::parse) {
            self.within_expansion(|reader| reader.visit_type(&made));
        }
    }

    pub fn pattern_call(&mut self, call: &Macro) {
        for made in self.expansions(call, Pat::parse_multi_with_leading_vert) {
            self.within_expansion(|reader| reader.visit_pat(&made));
        }
    }

    /// A call where an item stands. What it makes has nodes of its own, unless it is opaque.
    pub fn item_call(&mut self, id: NodeId, call: &Macro) {
        let callees = self.callees(call);
        if matches!(self.marker.tree[id].kind, Kind::Call { is_opaque: true }) {
            self.scan_call(call, &callees);
        }
    }

    pub fn within_expansion(&mut self, walk: impl FnOnce(&mut Self)) {
        self.scoped(|reader| {
            reader.at.depth += 1;
            walk(reader);
        });
    }

    /// What the call becomes, for each macro that it may mean. Any other call is read here.
    fn expansions<T>(&mut self, call: &Macro, parser: fn(ParseStream) -> syn::Result<T>) -> Vec<T> {
        let callees = self.callees(call);
        if callees.iter().all(|&id| self.marker.tree[id].is_conditional) {
            self.standard_call(call);
        }
        let mut made = Vec::new();
        for callee in callees {
            let tokens = self.marker.tree.expansion(callee, call, self.at);
            let tree = &*self.marker.tree;
            if tree.krate(tree[callee].position.scope).edition != tree.sources.edition {
                self.marker.expansions.extend(tokens.clone());
            }
            match tokens.and_then(|tokens| parser.parse2(tokens).ok()) {
                Some(syntax) => made.push(syntax),
                None => self.scan_call(call, &[callee]),
            }
        }
        made
    }

    /// Keeps the macros that a call may mean, and returns those that are bundled.
    fn callees(&mut self, call: &Macro) -> Vec<NodeId> {
        let route = Route::of(&call.path);
        let targets = self.route(&route, Namespace::Macro);
        let callees: Vec<NodeId> = targets.iter().filter_map(|target| target.node()).collect();
        let (marker, at) = (&mut *self.marker, self.at);
        let (caller, module) =
            (marker.tree.scopes[at.scope].krate, marker.tree.scopes[at.scope].module);
        for &callee in &callees {
            marker.marks.callers.entry(callee).or_default().insert(caller);
        }
        // The libraries come after the solution, and so in the scope of its macros.
        if let Some(name) = route.bare().filter(|_| caller != SOLUTION)
            && marker.tree.solution_defines(name)
            && marker.tree.textual_macros(name, at).is_empty()
        {
            if callees.is_empty() && standard::is_macro(name) {
                marker.need(&route, Meaning::StandardMacro, at, Form::Plain);
            } else if !marker.tree.lookup(module, name, Namespace::Macro).is_empty() {
                marker.need(&route, Meaning::ImportedMacro, at, Form::Plain);
            }
        }
        callees
    }

    /// Reads the arguments of one of std's macros, or of the site's.
    fn standard_call(&mut self, call: &Macro) {
        let route = Route::of(&call.path);
        match route.last() {
            "stringify" | "cfg" => return,
            "write" | "writeln" => self.marker.use_method("write_fmt", None, self.at.scope),
            "include" => return self.included(call),
            "matches" => {
                if let Ok((value, pattern, guard)) = call.parse_body_with(matches_arguments) {
                    self.visit_expr(&value);
                    return self.scoped(|reader| {
                        reader.visit_pat(&pattern);
                        guard.iter().for_each(|guard| reader.visit_expr(guard));
                    });
                }
            }
            _ => {}
        }
        let arguments =
            call.parse_body_with(expressions).ok().filter(|_| standard::is_macro(route.last()));
        let Some(arguments) = arguments else { return self.scan(call.tokens.clone(), false) };
        for argument in &arguments {
            self.format_string(argument);
            self.visit_expr(argument);
        }
    }

    fn format_string(&mut self, argument: &Expr) {
        match argument {
            Expr::Group(group) => self.format_string(&group.expr),
            Expr::Lit(syn::ExprLit { lit: Lit::Str(text), .. }) => self.captures(text),
            _ => {}
        }
    }

    pub fn captures(&mut self, format: &syn::LitStr) {
        for name in standard::captures(&format.value()) {
            self.route(&Route::word(name, format.span()), Namespace::Value);
        }
    }

    fn included(&mut self, call: &Macro) {
        let sources = self.marker.tree.sources;
        let Some(name) = call.path.segments.last().and_then(|last| sources.spot(last.ident.span()))
        else {
            return;
        };
        let parsed = sources.included(&name).and_then(|source| sources.parse::<Expr>(&source));
        match parsed.and_then(|expr| self.marker.tree.settle().map(|()| expr)) {
            Ok(expr) => {
                self.marker.adopt_new_nodes();
                self.visit_expr(&expr);
            }
            Err(error) => self.marker.fail(error),
        }
    }
}

/// The arguments of a call such as `println!` or `matches!`. None, unless they are expressions.
pub(super) fn arguments(call: &Macro) -> Vec<Expr> {
    let matched = || call.parse_body_with(matches_arguments).map(|(value, ..)| vec![value]);
    call.parse_body_with(expressions).or_else(|_| matched()).unwrap_or_default()
}

/// Expressions between commas, or around the `;` of `vec!`.
fn expressions(input: ParseStream) -> syn::Result<Vec<Expr>> {
    let mut list = Vec::new();
    while !input.is_empty() {
        list.push(input.parse()?);
        if !input.is_empty() && input.parse::<Option<Token![;]>>()?.is_none() {
            input.parse::<Token![,]>()?;
        }
    }
    Ok(list)
}

fn matches_arguments(input: ParseStream) -> syn::Result<(Expr, Pat, Option<Expr>)> {
    let (value, _): (Expr, Token![,]) = (input.parse()?, input.parse()?);
    let pattern = Pat::parse_multi_with_leading_vert(input)?;
    let guard = input.parse::<Option<Token![if]>>()?.map(|_| input.parse()).transpose()?;
    input.parse::<TokenStream>()?;
    Ok((value, pattern, guard))
}
