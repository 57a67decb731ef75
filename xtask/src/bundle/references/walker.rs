//! Walks the syntax of a definition, telling the names of items from those of variables.

use syn::parse::Parse;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, Block, Expr, Pat, Stmt};

use super::paths::Recorder;
use super::{Mistake, References, SelfType, proc_macros, words};
use crate::bundle::ast::Syntax;
use crate::bundle::cargo::CrateId;
use crate::bundle::def_map::{Code, DefId, DefKind, DefMap, Position};
use crate::bundle::resolve::{Namespace, Res};
use crate::bundle::source::builtins::{self, BuiltinCall, CallSite};
use crate::bundle::std_library;
use crate::bundle::syntax::attributes::Attributes;
use crate::bundle::syntax::{Path, Span, Symbol, Token, Tokens, parse, std_macros};

/// How many variables a name can be compared with for the price of one step.
const LOCALS_PER_STEP: usize = 128;

/// What a macro's call stands for, and so how its expansion is parsed.
#[derive(Clone, Copy)]
enum Fragment {
    Statements,
    Type,
    Pattern,
}

struct Walker<'s> {
    recorder: Recorder<'s>,
    map: &'s DefMap<'s>,
    /// What the syntax that is being walked was parsed from.
    code: Code,
    /// The variables in scope. Hygiene keeps a macro's names apart from variables, which the
    /// expansions here do not, so in an expansion no name is taken for a variable.
    locals: Vec<Symbol>,
    /// The expansions that are still to be walked. Recursion could run out of stack.
    waiting: Vec<(Code, Fragment, Position)>,
}

pub fn walk(recorder: Recorder, id: DefId) -> References {
    let (sema, code) = (recorder.sema, recorder.sema.map[id].code);
    let mut walker =
        Walker { recorder, map: sema.map, code, locals: Vec::new(), waiting: Vec::new() };
    sema.ast.with(id, |syntax| match syntax {
        Some(Syntax::Item(item)) => visit::visit_item(&mut walker, item),
        Some(Syntax::ImplItem(item)) => walker.visit_impl_item(item),
        Some(Syntax::TraitItem(item)) => walker.visit_trait_item(item),
        Some(Syntax::ForeignItem(item)) => walker.visit_foreign_item(item),
        None => words::scan(&mut walker.recorder, code, false),
    });
    while let Some((code, fragment, position)) = walker.waiting.pop() {
        walker.expansion(code, fragment, position);
    }
    walker.recorder.found
}

impl<'s> Walker<'s> {
    fn tokens(&self) -> &'s [Token] {
        &self.map[self.code]
    }

    fn span(&self, span: proc_macro2::Span) -> Span {
        parse::span_of(self.tokens(), span)
    }

    fn expansion(&mut self, code: Code, fragment: Fragment, position: Position) {
        (self.code, self.recorder.position) = (code, position);
        self.recorder.is_in_expansion = self.map.is_expansion(code);
        self.locals.clear();
        let tokens = self.tokens();
        // The arguments of a call that was expanded are read where the expansion has them.
        let is_replaced = |&open: &usize| {
            let call = (tokens.before(open) == "!")
                .then(|| self.map.inner_calls.get(&(code.buffer, code.start + open)));
            call.flatten().is_some_and(|call| call.is_replaced(self.map))
        };
        let skipped: Vec<usize> = (0..tokens.len()).filter(is_replaced).collect();
        let walked = match fragment {
            Fragment::Statements => parse::parse_without(tokens, &skipped, Block::parse_within)
                .map(|all| self.statements(&all)),
            Fragment::Type => parse::parse_without(tokens, &skipped, syn::Type::parse)
                .map(|of| self.visit_type(&of)),
            Fragment::Pattern => {
                parse::parse_without(tokens, &skipped, Pat::parse_multi_with_leading_vert)
                    .map(|it| self.visit_pat(&it))
            }
        };
        if walked.is_err() {
            words::scan(&mut self.recorder, code, false);
        }
    }

    fn scan(&mut self, syntax: &impl Spanned) {
        words::scan(&mut self.recorder, self.code.part(parse::range_of(syntax)), false);
    }

    fn path(
        &mut self,
        qself: Option<&syn::QSelf>,
        syntax: &syn::Path,
        namespace: Namespace,
    ) -> Vec<Res> {
        syntax.segments.iter().for_each(|segment| self.visit_path_arguments(&segment.arguments));
        let mut path = parse::path_of(self.tokens(), syntax);
        let last = syntax.segments.last().map_or(path.span, |last| self.span(last.ident.span()));
        let Some(qself) = qself else {
            self.recorder.sema.budget.charge(self.locals.len() / LOCALS_PER_STEP);
            let is_local = namespace == Namespace::Value
                && path.bare().is_some_and(|name| self.locals.contains(&name));
            return if is_local { Vec::new() } else { self.recorder.path(&path, namespace, last) };
        };
        self.visit_type(&qself.ty);
        let members = path.segments.split_off(qself.position);
        self.recorder.path(&path, Namespace::Type, last);
        let Recorder { sema, position, ref generics, .. } = self.recorder;
        let self_type = match qself.position {
            0 => SelfType::of_type(sema, self.tokens(), &qself.ty, position, generics),
            _ => SelfType::Foreign,
        };
        self.recorder.members(self_type, &members, last);
        Vec::new()
    }

    /// Runs `walk`, and then forgets the variables and items that it declared.
    fn scoped(&mut self, walk: impl FnOnce(&mut Self)) {
        let (known, position) = (self.locals.len(), self.recorder.position);
        walk(self);
        self.locals.truncate(known);
        self.recorder.position = position;
    }

    fn attributes(&self, first: &Attribute) -> Attributes<'s> {
        let tokens = &self.tokens()[parse::index_of(first.pound_token.span)..];
        Attributes::read(tokens, &self.map[self.recorder.krate()])
    }

    /// Whether `cfg` removes `syntax`. If so it is noted, unless it is part of a macro.
    fn is_disabled(&mut self, attributes: &[Attribute], syntax: &impl Spanned) -> bool {
        let is_off = attributes.first().is_some_and(|first| self.attributes(first).is_off());
        if is_off && !self.recorder.is_in_expansion {
            let Code { start, end, buffer } = self.code.part(parse::range_of(syntax));
            self.recorder
                .found
                .notes
                .disabled
                .push(Span::new(self.map.buffers[buffer].file, start..end));
        }
        is_off
    }

    fn statements(&mut self, statements: &[Stmt]) {
        for statement in statements {
            let attributes = parse::attributes_of(statement);
            if self.is_disabled(attributes, statement) {
                continue;
            }
            match statement {
                Stmt::Local(local) => {
                    local.init.iter().for_each(|init| self.visit_local_init(init));
                    let known = self.locals.len();
                    self.visit_pat(&local.pat);
                    // Under a `cfg`, the variable may not be there to shadow an item.
                    if !attributes.is_empty() {
                        self.locals.truncate(known);
                    }
                }
                Stmt::Expr(expr, _) => self.visit_expr(expr),
                Stmt::Macro(call) => self.visit_macro(&call.mac),
                // It is a definition of its own.
                Stmt::Item(_) => {}
            }
        }
    }

    fn call(&mut self, call: &syn::Macro, fragment: Fragment) {
        let (map, open) = (self.map, parse::arguments_of(call));
        let record = map.inner_calls.get(&(self.code.buffer, self.code.start + open));
        if let Some(record) = record {
            self.recorder.position.macros = record.macros;
        }
        let path = parse::path_of(self.tokens(), &call.path);
        let mut callees = self.recorder.callees(&path);
        if callees.iter().all(|&id| map[id].is_conditional) {
            match record.and_then(|record| record.included.as_ref()) {
                Some(included) => self.include(included, self.tokens()[open - 2].span()),
                None => self.std_call(call, path.last(), open),
            }
        }
        for &(callee, code) in record.iter().flat_map(|record| &record.expansions) {
            callees.retain(|&other| other != callee);
            self.recorder.found.notes.expansions.push(code);
            self.waiting.push((code, fragment, self.recorder.position));
        }
        if !callees.is_empty() {
            words::scan_call(
                &mut self.recorder,
                self.code.part(map[self.code].inside(open)),
                &callees,
            );
        }
    }

    fn include(&mut self, included: &Result<Code, String>, name: Span) {
        let notes = &mut self.recorder.found.notes;
        match included {
            Ok(code) => {
                notes.includes.push((name, self.map.buffers[code.buffer].file));
                self.waiting.push((*code, Fragment::Statements, self.recorder.position));
            }
            Err(message) => notes.mistakes.push(Mistake::Located(message.clone())),
        }
    }

    /// Reads the arguments of one of std's macros, or of the site's.
    fn std_call(&mut self, call: &syn::Macro, name: Symbol, open: usize) {
        let tokens = self.tokens();
        match name.as_str() {
            "stringify" | "cfg" => return,
            "write" | "writeln" => {
                self.recorder.method(Symbol::new("write_fmt"), None, tokens[open].span())
            }
            "matches" => {
                if let Ok((value, pattern, guard)) =
                    call.parse_body_with(std_macros::matches_arguments)
                {
                    self.visit_expr(&value);
                    return self.scoped(|walker| {
                        walker.visit_pat(&pattern);
                        guard.iter().for_each(|guard| walker.visit_expr(guard));
                    });
                }
            }
            name if builtins::reads_the_machine(name) && self.recorder.is_in_expansion => {
                let site = CallSite {
                    krate: self.recorder.krate(),
                    file: self.map.buffers[self.code.buffer].file,
                };
                self.recorder.found.notes.builtin_calls.extend(BuiltinCall::read(
                    &self.map.sources,
                    tokens,
                    open,
                    site,
                ));
            }
            _ => {}
        }
        let arguments =
            std_library::is_macro(&name).then(|| call.parse_body_with(std_macros::expressions));
        let Some(Ok(arguments)) = arguments else {
            return words::scan(&mut self.recorder, self.code.part(tokens.inside(open)), false);
        };
        for part in tokens.arguments(open) {
            if let [literal] = tokens[part].unwrapped() {
                self.recorder.format_string(literal);
            }
        }
        arguments.iter().for_each(|argument| self.visit_expr(argument));
    }

    fn is_trait(&self, path: &syn::Path, results: &[Res]) -> bool {
        match results {
            [Res::Def(id)] => matches!(self.map[*id].kind, DefKind::Trait),
            [Res::Std(path)] => std_library::is_trait(path),
            [] => path.segments.len() == 1 && path.segments[0].ident == "Iterator",
            _ => false,
        }
    }

    fn note_bare_trait(&mut self, syntax: &impl Spanned) {
        let start = self.span(syntax.span());
        self.recorder.found.notes.bare_traits.push(start);
    }

    /// `None` where a `cfg` may remove an argument.
    fn argument_count(&self, call: &syn::ExprMethodCall) -> Option<usize> {
        let tokens = self.tokens();
        let parts = tokens.arguments(parse::index_of(call.paren_token.span.open()));
        let has_attribute = parts.into_iter().any(|part| tokens[part].unwrapped().at(0) == "#");
        (!has_attribute).then_some(call.args.len())
    }
}

impl<'a> Visit<'a> for Walker<'_> {
    fn visit_block(&mut self, block: &'a Block) {
        let key =
            (self.code.buffer, self.code.start + parse::index_of(block.brace_token.span.open()));
        self.scoped(|walker| {
            if let Some(&scope) = walker.map.blocks.get(&key) {
                walker.recorder.position.scope = scope;
            }
            walker.statements(&block.stmts);
        });
    }

    fn visit_expr(&mut self, expr: &'a Expr) {
        match expr {
            Expr::Path(path) => drop(self.path(path.qself.as_ref(), &path.path, Namespace::Value)),
            Expr::MethodCall(call) => {
                let name = parse::name_of(self.tokens(), &call.method);
                self.recorder.method(
                    name,
                    self.argument_count(call),
                    self.span(call.method.span()),
                );
                visit::visit_expr_method_call(self, call);
            }
            Expr::Struct(literal) => {
                self.path(literal.qself.as_ref(), &literal.path, Namespace::Type);
                literal.fields.iter().for_each(|field| self.visit_field_value(field));
                literal.rest.iter().for_each(|rest| self.visit_expr(rest));
            }
            Expr::Let(test) => {
                self.visit_expr(&test.expr);
                self.visit_pat(&test.pat);
            }
            Expr::If(choice) => {
                self.scoped(|walker| {
                    walker.visit_expr(&choice.cond);
                    walker.visit_block(&choice.then_branch);
                });
                choice.else_branch.iter().for_each(|(_, other)| self.visit_expr(other));
            }
            Expr::ForLoop(each) => {
                self.visit_expr(&each.expr);
                self.scoped(|walker| {
                    walker.visit_pat(&each.pat);
                    walker.visit_block(&each.body);
                });
            }
            Expr::While(_) | Expr::Closure(_) => {
                self.scoped(|walker| visit::visit_expr(walker, expr))
            }
            Expr::Verbatim(tokens) => self.scan(tokens),
            _ => visit::visit_expr(self, expr),
        }
    }

    fn visit_arm(&mut self, arm: &'a syn::Arm) {
        if !self.is_disabled(&arm.attrs, arm) {
            self.scoped(|walker| visit::visit_arm(walker, arm));
        }
    }

    fn visit_pat(&mut self, pattern: &'a Pat) {
        match pattern {
            Pat::Ident(binding) => {
                let name = parse::name_of(self.tokens(), &binding.ident);
                self.recorder.pattern(&Path::name(name, self.span(binding.ident.span())));
                binding.subpat.iter().for_each(|(_, inner)| self.visit_pat(inner));
                self.locals.extend((!self.recorder.is_in_expansion).then_some(name));
            }
            Pat::Path(path) => drop(self.path(path.qself.as_ref(), &path.path, Namespace::Value)),
            Pat::TupleStruct(tuple) => {
                self.path(tuple.qself.as_ref(), &tuple.path, Namespace::Value);
                tuple.elems.iter().for_each(|inner| self.visit_pat(inner));
            }
            Pat::Struct(record) => {
                self.path(record.qself.as_ref(), &record.path, Namespace::Type);
                record.fields.iter().for_each(|field| self.visit_pat(&field.pat));
            }
            Pat::Macro(call) => self.call(&call.mac, Fragment::Pattern),
            _ => visit::visit_pat(self, pattern),
        }
    }

    fn visit_type(&mut self, of: &'a syn::Type) {
        match of {
            syn::Type::Path(path) => {
                let results = self.path(path.qself.as_ref(), &path.path, Namespace::Type);
                if path.qself.is_none() && self.is_trait(&path.path, &results) {
                    self.note_bare_trait(path);
                }
            }
            syn::Type::TraitObject(object) => {
                if object.dyn_token.is_none() {
                    self.note_bare_trait(object);
                }
                visit::visit_type_trait_object(self, object);
            }
            syn::Type::Macro(call) => self.call(&call.mac, Fragment::Type),
            syn::Type::Verbatim(tokens) => self.scan(tokens),
            _ => visit::visit_type(self, of),
        }
    }

    fn visit_generic_argument(&mut self, argument: &'a syn::GenericArgument) {
        use syn::GenericArgument::{AssocConst, AssocType, Constraint, Type};
        visit::visit_generic_argument(self, argument);
        match argument {
            // In `Array<SIZE>`, a constant is written just as a type is.
            Type(given) => {
                if let syn::Type::Path(syn::TypePath { qself: None, path }) =
                    parse::ungrouped(given)
                {
                    let path = parse::path_of(self.tokens(), path);
                    self.recorder.path(&path, Namespace::Value, path.span);
                }
            }
            AssocType(syn::AssocType { ident, .. })
            | AssocConst(syn::AssocConst { ident, .. })
            | Constraint(syn::Constraint { ident, .. }) => {
                let name = parse::name_of(self.tokens(), ident);
                self.recorder.members(SelfType::Foreign, &[name], self.span(ident.span()));
            }
            _ => {}
        }
    }

    /// Reached only for traits: in bounds, and in the header of an impl.
    fn visit_path(&mut self, path: &'a syn::Path) {
        self.path(None, path, Namespace::Type);
    }

    fn visit_generics(&mut self, generics: &'a syn::Generics) {
        let names = generics
            .type_params()
            .map(|it| &it.ident)
            .chain(generics.const_params().map(|it| &it.ident));
        let tokens = self.tokens();
        self.recorder.generics.extend(names.map(|name| parse::name_of(tokens, name)));
        visit::visit_generics(self, generics);
    }

    fn visit_visibility(&mut self, _: &'a syn::Visibility) {}

    fn visit_field(&mut self, field: &'a syn::Field) {
        if !self.is_disabled(&field.attrs, field) {
            visit::visit_field(self, field);
        }
    }

    fn visit_field_value(&mut self, field: &'a syn::FieldValue) {
        if !self.is_disabled(&field.attrs, field) {
            self.visit_expr(&field.expr);
        }
    }

    fn visit_variant(&mut self, variant: &'a syn::Variant) {
        if !self.is_disabled(&variant.attrs, variant) {
            visit::visit_variant(self, variant);
        }
    }

    fn visit_macro(&mut self, call: &'a syn::Macro) {
        self.call(call, Fragment::Statements);
    }

    fn visit_attribute(&mut self, attribute: &'a Attribute) {
        // In a macro's rules, `#[doc = title!()]` stays, and so needs its macro.
        if let syn::Meta::NameValue(pair) = &attribute.meta
            && (self.recorder.is_in_expansion || self.recorder.krate() == CrateId::SOLUTION)
        {
            self.visit_expr(&pair.value);
        }
        let (tokens, hash) = (self.tokens(), parse::index_of(attribute.pound_token.span));
        let end = tokens.after(parse::index_of(attribute.bracket_token.span.open()));
        proc_macros::attribute(&mut self.recorder, &tokens[hash..end]);
    }
}
