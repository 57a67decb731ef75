//! Finds the places where editions drop a value at different times, and the program could tell.

use proc_macro2::{Span, TokenStream};
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{BinOp, Block, Expr, FnArg, Pat, Signature, Stmt};

use super::calls::arguments;
use super::destructors::Destructor::{self, Effect, ExclusiveGuard};
use super::destructors::{Destructors, is_unwrapping};

/// A place where a value with a destructor is dropped at another time from `edition` on.
pub struct Rescoped {
    pub span: Span,
    pub edition: u16,
    /// It may show if the code is compiled in an older edition than its own.
    pub shows_in_older: bool,
    /// It may show in a newer one. That is rarer, as a guard that goes sooner is seldom missed.
    pub shows_in_newer: bool,
}

/// A value that no variable holds.
struct Temporary {
    destructor: Destructor,
    /// For a guard, the `cell` of `cell.borrow()`.
    source: Option<String>,
}

struct Variable {
    name: String,
    destructor: Destructor,
    /// It is a guard itself, so its fields are those of what it guards.
    is_guard: bool,
}

pub struct Search<'d> {
    known: &'d Destructors<'d, 'd>,
    /// The variables in scope that have a destructor.
    variables: Vec<Variable>,
    pub found: Vec<Rescoped>,
}

impl<'d> Search<'d> {
    pub fn new(known: &'d Destructors<'d, 'd>) -> Self {
        Search { known, variables: Vec::new(), found: Vec::new() }
    }

    /// `of_self` is the destructor of the type that has this function.
    pub fn function(&mut self, signature: &Signature, body: &Block, of_self: Option<Destructor>) {
        for parameter in &signature.inputs {
            match parameter {
                FnArg::Typed(typed) => self.bind(&typed.pat, self.known.of_type(&typed.ty), None),
                FnArg::Receiver(own) if own.reference.is_none() => self.add("self", of_self, false),
                FnArg::Receiver(_) => {}
            }
        }
        self.visit_block(body);
        self.variables.clear();
    }

    fn add(&mut self, name: &str, destructor: Option<Destructor>, is_guard: bool) {
        let variable = |destructor| Variable { name: name.to_owned(), destructor, is_guard };
        self.variables.extend(destructor.map(variable));
    }

    fn bind(&mut self, pattern: &Pat, destructor: Option<Destructor>, value: Option<&Expr>) {
        match (pattern, value) {
            (Pat::Type(typed), _) => {
                self.bind(&typed.pat, destructor.max(self.known.of_type(&typed.ty)), value);
            }
            (Pat::Tuple(names), Some(Expr::Tuple(values))) => {
                for (name, value) in names.elems.iter().zip(&values.elems) {
                    self.bind(name, self.held_by(value), Some(value));
                }
            }
            (Pat::Ident(name), _) => {
                let is_compound = matches!(value, Some(Expr::Tuple(_) | Expr::Struct(_)));
                self.add(
                    &name.ident.to_string(),
                    destructor,
                    destructor < Some(Effect) && !is_compound,
                );
            }
            (Pat::Wild(_), _) => {}
            _ => self.add("", destructor, false),
        }
    }

    /// The destructor of a value that is new, or is moved out of variables.
    fn held_by(&self, value: &Expr) -> Option<Destructor> {
        let moved = match value {
            Expr::Tuple(tuple) => tuple.elems.iter().filter_map(|part| self.held_by(part)).max(),
            Expr::Struct(literal) => {
                literal.fields.iter().filter_map(|field| self.held_by(&field.expr)).max()
            }
            _ => self.variable(value).map(|variable| variable.destructor),
        };
        moved.max(self.known.of_value(value))
    }

    fn variable(&self, expr: &Expr) -> Option<&Variable> {
        let Expr::Path(path) = expr else { return None };
        self.variables.iter().rfind(|variable| path.path.is_ident(&variable.name))
    }

    /// The temporaries that outlive `expr`.
    fn temporaries(&self, expr: &Expr) -> Vec<Temporary> {
        let mut all = Vec::new();
        each_operand(expr, &mut |operand, is_borrowed| {
            if let Some(destructor) = self.known.of_value(operand).filter(|_| is_borrowed) {
                all.push(Temporary { destructor, source: guarded(operand) });
            }
            all.extend(self.temporaries(operand));
        });
        all
    }

    /// Notes temporaries that are still there while the code `meanwhile` runs, until 2024.
    fn overlap(&mut self, span: Span, temporaries: Vec<Temporary>, meanwhile: &str) {
        for Temporary { destructor, source } in temporaries {
            let (shows_in_older, shows_in_newer) = if destructor == Effect {
                let does_something = meanwhile.contains(['(', '!']);
                (does_something, does_something)
            } else {
                let conflicts = |other: Option<Destructor>| {
                    other.is_some_and(|other| other.max(destructor) == ExclusiveGuard)
                };
                let acquired = self.known.acquired_by(meanwhile);
                let on_source = source.iter().flat_map(|source| methods_on(source, meanwhile));
                let is_taken_again =
                    on_source.into_iter().any(|name| conflicts(self.known.guard_of(name)));
                let may_conflict = conflicts(acquired.strongest);
                (may_conflict, may_conflict && (acquired.tries || is_taken_again))
            };
            self.found.push(Rescoped { span, edition: 2024, shows_in_older, shows_in_newer });
        }
    }
}

impl Visit<'_> for Search<'_> {
    /// Items are nodes of their own.
    fn visit_item(&mut self, _: &syn::Item) {}

    fn visit_macro(&mut self, call: &syn::Macro) {
        arguments(call).iter().for_each(|argument| self.visit_expr(argument));
    }

    fn visit_local(&mut self, local: &syn::Local) {
        visit::visit_local(self, local);
        let value = local.init.as_ref().map(|init| &*init.expr);
        self.bind(&local.pat, value.and_then(|value| self.held_by(value)), value);
    }

    /// Until 2024, the borrow in `if let Some(v) = memo.borrow().get(k) { … } else { … }` lasts
    /// through the `else`.
    fn visit_expr_if(&mut self, choice: &syn::ExprIf) {
        if let Some((_, otherwise)) = &choice.else_branch {
            let temporaries = tests_in(&choice.cond).flat_map(|test| self.temporaries(test));
            let temporaries: Vec<_> = temporaries.collect();
            if !temporaries.is_empty() {
                self.overlap(choice.if_token.span, temporaries, &text(otherwise));
            }
        }
        visit::visit_expr_if(self, choice);
    }

    /// Until 2024, `b` is dropped after `a` in `{ let a = writer(); writer().write(b) }`.
    fn visit_block(&mut self, block: &Block) {
        let outer = self.variables.len();
        visit::visit_block(self, block);
        let locals = self.variables.split_off(outer);
        let (Some(tail), false) = (tail(block), locals.is_empty()) else { return };
        let has_effect = locals.iter().any(|local| local.destructor == Effect);
        for temporary in self.temporaries(tail) {
            // Of an effect and a guard, the order shows only if the effect takes a guard.
            let destructor = match (temporary.destructor, has_effect) {
                (Effect, false) => locals[0].destructor,
                (own, true) => own,
                (_, false) => continue,
            };
            self.overlap(tail.span(), vec![Temporary { destructor, source: None }], "drop()");
        }
    }

    /// Until 2024, the borrow in `match { memo.borrow().len() } { … }` lasts through the arms.
    fn visit_expr(&mut self, expr: &Expr) {
        each_operand(expr, &mut |operand, _| {
            let is_only_part = matches!(expr, Expr::Block(_) | Expr::Paren(_) | Expr::Group(_));
            if matches!(operand, Expr::Block(_) | Expr::Unsafe(_)) && !is_only_part {
                let temporaries = self.temporaries(operand);
                if !temporaries.is_empty() {
                    let rest = text(expr).replacen(&text(operand), "", 1);
                    self.overlap(operand.span(), temporaries, &rest);
                }
            }
        });
        visit::visit_expr(self, expr);
    }

    /// Until 2021, `move || job.1.len()` takes all of `job`, and drops it with the closure.
    fn visit_expr_closure(&mut self, closure: &syn::ExprClosure) {
        let takes_part = |variable: &Variable| {
            let mut uses = Uses { name: &variable.name, ..Uses::default() };
            uses.moves_part = uses.is_part(&closure.body);
            uses.visit_expr(&closure.body);
            !uses.whole && (uses.moves_part || uses.part && closure.capture.is_some())
        };
        if self.variables.iter().filter(|variable| !variable.is_guard).any(takes_part) {
            let span = closure.or1_token.span;
            self.found.push(Rescoped {
                span,
                edition: 2021,
                shows_in_older: true,
                shows_in_newer: true,
            });
        }
        visit::visit_expr_closure(self, closure);
    }
}

/// How a closure uses one variable.
#[derive(Default)]
struct Uses<'n> {
    name: &'n str,
    whole: bool,
    part: bool,
    moves_part: bool,
}

impl Uses<'_> {
    fn is_whole(&self, expr: &Expr) -> bool {
        matches!(expr, Expr::Path(path) if path.path.is_ident(self.name))
    }

    fn is_part(&self, expr: &Expr) -> bool {
        matches!(expr, Expr::Field(field) if self.is_whole(&field.base) || self.is_part(&field.base))
    }
}

impl Visit<'_> for Uses<'_> {
    fn visit_expr(&mut self, expr: &Expr) {
        if let Expr::Call(call) = expr {
            self.moves_part |= call.args.iter().any(|argument| self.is_part(argument));
        }
        self.whole |= self.is_whole(expr);
        if self.is_part(expr) {
            self.part = true;
        } else {
            visit::visit_expr(self, expr);
        }
    }

    fn visit_local(&mut self, local: &syn::Local) {
        let Some(value) = local.init.as_ref().map(|init| &*init.expr) else { return };
        self.moves_part |= self.is_part(value);
        match &local.pat {
            // `let _ = job;` and `let (a, _) = job;` do not use all of `job`.
            Pat::Wild(_) if self.is_whole(value) => self.part = true,
            Pat::Tuple(_) | Pat::Struct(_) if self.is_whole(value) => self.moves_part = true,
            _ => visit::visit_local(self, local),
        }
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        arguments(call).iter().for_each(|argument| self.visit_expr(argument));
    }
}

/// Gives each part of `expr` whose temporaries outlive `expr`, and whether it is only borrowed.
/// The condition of an `if`, an arm, a loop and a closure all drop their own.
fn each_operand(expr: &Expr, each: &mut dyn FnMut(&Expr, bool)) {
    let mut all = |operands: &mut dyn Iterator<Item = &Expr>, is_borrowed| {
        operands.for_each(|operand| each(operand, is_borrowed));
    };
    let one = |operand| std::iter::once::<&Expr>(operand);
    match expr {
        Expr::MethodCall(call) => {
            let is_taken = is_unwrapping(call) || call.method.to_string().starts_with("into_");
            all(&mut one(&call.receiver), !is_taken);
            all(&mut call.args.iter(), false);
        }
        Expr::Binary(operation) => match operation.op {
            BinOp::And(_) | BinOp::Or(_) => {}
            _ => all(&mut one(&operation.left).chain(one(&operation.right)), false),
        },
        Expr::Macro(call) => {
            // `println!` and `format!` drop their temporaries themselves.
            let passes_them_on = ["write", "writeln", "matches"];
            let is_borrowed = passes_them_on.iter().any(|name| call.mac.path.is_ident(name));
            if is_borrowed || call.mac.path.is_ident("vec") {
                all(&mut arguments(&call.mac).iter(), is_borrowed);
            }
        }
        Expr::Index(index) => {
            all(&mut one(&index.expr), true);
            all(&mut one(&index.index), false);
        }
        Expr::Field(syn::ExprField { base: operand, .. })
        | Expr::Reference(syn::ExprReference { expr: operand, .. })
        | Expr::Unary(syn::ExprUnary { expr: operand, .. })
        | Expr::Match(syn::ExprMatch { expr: operand, .. }) => all(&mut one(operand), true),
        Expr::Paren(syn::ExprParen { expr: operand, .. })
        | Expr::Group(syn::ExprGroup { expr: operand, .. })
        | Expr::Try(syn::ExprTry { expr: operand, .. })
        | Expr::Cast(syn::ExprCast { expr: operand, .. })
        | Expr::Return(syn::ExprReturn { expr: Some(operand), .. }) => {
            all(&mut one(operand), false)
        }
        Expr::Block(syn::ExprBlock { block, .. }) | Expr::Unsafe(syn::ExprUnsafe { block, .. }) => {
            all(&mut tail(block).into_iter(), false);
        }
        Expr::If(choice) => all(&mut tests_in(&choice.cond), false),
        Expr::Assign(assignment) => {
            all(&mut one(&assignment.right).chain(one(&assignment.left)), false);
        }
        Expr::Call(call) => all(&mut call.args.iter(), false),
        Expr::Tuple(tuple) => all(&mut tuple.elems.iter(), false),
        Expr::Array(array) => all(&mut array.elems.iter(), false),
        Expr::Struct(literal) => all(&mut literal.fields.iter().map(|field| &field.expr), false),
        _ => {}
    }
}

/// The value that the condition tests, if it is a `let`.
fn tests_in(condition: &Expr) -> impl Iterator<Item = &Expr> {
    match condition {
        Expr::Let(test) => Some(&*test.expr).into_iter(),
        _ => None.into_iter(),
    }
}

fn tail(block: &Block) -> Option<&Expr> {
    match block.stmts.last()? {
        Stmt::Expr(tail, None) => Some(tail),
        _ => None,
    }
}

/// The `cell` of `cell.borrow()` and of `cell.lock().unwrap()`.
fn guarded(guard: &Expr) -> Option<String> {
    match guard {
        Expr::MethodCall(call) if is_unwrapping(call) => guarded(&call.receiver),
        Expr::MethodCall(call) => Some(text(&call.receiver)),
        _ => None,
    }
}

/// The names of the methods that `code` calls on `receiver`. Both are as [`text`] spells them.
fn methods_on<'c>(receiver: &str, code: &'c str) -> Vec<&'c str> {
    let is_whole = |start: usize| {
        let before = &code[..start];
        !before.ends_with(|c: char| c.is_alphanumeric() || c == '_') && !before.ends_with(". ")
    };
    let call = format!("{receiver} . ");
    let starts = code.match_indices(&call).map(|(start, _)| start).filter(|&start| is_whole(start));
    starts.filter_map(|start| code[start + call.len()..].split(' ').next()).collect()
}

/// Its tokens, with a space between each two.
fn text(expr: &Expr) -> String {
    TokenStream::to_string(&expr.to_token_stream())
}
