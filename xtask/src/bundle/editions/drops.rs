//! Finds the places where editions drop a value at different times, and the program could tell.

use proc_macro2::Span;
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{BinOp, Block, Expr, FnArg, Pat, Signature, Stmt};

use super::closures::takes_part_of;
use super::destructors::Destructor::{self, Effect, ExclusiveGuard};
use super::destructors::{Destructors, is_unwrapping};
use crate::bundle::syntax::std_macros::arguments;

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
    destructor: Option<Destructor>,
    /// It is a guard itself, so its fields are those of what it guards.
    is_guard: bool,
}

pub struct Search<'d> {
    known: &'d Destructors<'d>,
    /// The variables in scope.
    variables: Vec<Variable>,
    pub found: Vec<Rescoped>,
}

impl<'d> Search<'d> {
    pub fn new(known: &'d Destructors<'d>) -> Self {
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
        self.variables.push(Variable { name: name.to_owned(), destructor, is_guard });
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
            _ => self.variable(value).and_then(|index| self.variables[index].destructor),
        };
        moved.max(self.known.of_value(value))
    }

    fn variable(&self, expr: &Expr) -> Option<usize> {
        let Expr::Path(path) = expr else { return None };
        self.variables.iter().rposition(|variable| path.path.is_ident(&variable.name))
    }

    /// Notes that `target` holds `value` after `target = value` or `target.push(value)`.
    fn store(&mut self, target: &Expr, value: &Expr) {
        if let Some(index) = self.variable(target)
            && self.known.of_value(value) == Some(Effect)
        {
            (self.variables[index].destructor, self.variables[index].is_guard) =
                (Some(Effect), false);
        }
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

    /// Whether `code` takes a guard of `source` that conflicts with `held`, by itself or in a
    /// method that it calls on `self`.
    fn takes_again(&self, source: &str, held: Destructor, code: &str) -> bool {
        let own_methods =
            methods_on("self", code).into_iter().filter(|_| source.starts_with("self"));
        let bodies = own_methods.filter_map(|name| self.known.code_of(name)).chain([code]);
        let mut taken = bodies.flat_map(|body| methods_on(source, body));
        taken.any(|name| conflict(held, self.known.guard_of(name)))
    }

    /// Notes temporaries that are still there while the code `meanwhile` runs, until 2024.
    fn overlap(&mut self, span: Span, temporaries: Vec<Temporary>, meanwhile: &str) {
        for Temporary { destructor, source } in temporaries {
            let (shows_in_older, shows_in_newer) = if destructor == Effect {
                let does_something = meanwhile.contains(['(', '!']);
                (does_something, does_something)
            } else {
                let acquired = self.known.acquired_by(meanwhile);
                let is_taken_again =
                    source.is_some_and(|it| self.takes_again(&it, destructor, meanwhile));
                let may_conflict = conflict(destructor, acquired.strongest);
                (may_conflict, may_conflict && (acquired.tries || is_taken_again))
            };
            self.found.push(Rescoped { span, edition: 2024, shows_in_older, shows_in_newer });
        }
    }
}

impl Visit<'_> for Search<'_> {
    /// Items are definitions of their own.
    fn visit_item(&mut self, _: &syn::Item) {}

    /// Until 2024, `println!("{}", { loud().n })` prints before it drops.
    fn visit_macro(&mut self, call: &syn::Macro) {
        for argument in arguments(call) {
            if matches!(argument, Expr::Block(_))
                && call.path.get_ident().is_some_and(|name| name.to_string().contains("print"))
            {
                self.overlap(argument.span(), self.temporaries(&argument), "print()");
            }
            self.visit_expr(&argument);
        }
    }

    fn visit_local(&mut self, local: &syn::Local) {
        visit::visit_local(self, local);
        let value = local.init.as_ref().map(|init| &*init.expr);
        self.bind(&local.pat, value.and_then(|value| self.held_by(value)), value);
    }

    /// Until 2024, the borrow in `if let Some(v) = memo.borrow().get(k) { … } else { … }` lasts
    /// through the `else`.
    fn visit_expr_if(&mut self, choice: &syn::ExprIf) {
        if let (Expr::Let(test), Some((_, otherwise))) = (&*choice.cond, &choice.else_branch) {
            let mut temporaries = self.temporaries(&test.expr);
            let unmatched =
                self.known.of_value(&test.expr).filter(|_| !takes_the_content(&test.pat));
            temporaries.extend(
                unmatched.map(|destructor| Temporary { destructor, source: guarded(&test.expr) }),
            );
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
        let strongest = locals.iter().filter_map(|local| local.destructor).max();
        let (Some(tail), Some(local)) = (tail(block), strongest) else { return };
        for temporary in self.temporaries(tail) {
            // Where one `Drop` has an effect and the other releases a lock or a borrow, their order
            // shows only if the first takes one too.
            let destructor = match (temporary.destructor, local) {
                (Effect, other) | (other, Effect) => other,
                _ => continue,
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
        match expr {
            Expr::Assign(assignment) => self.store(&assignment.left, &assignment.right),
            Expr::MethodCall(call) => {
                call.args.iter().for_each(|it| self.store(&call.receiver, it))
            }
            _ => {}
        }
    }

    /// Until 2021, `move || job.1.len()` takes all of `job`, and drops it with the closure.
    fn visit_expr_closure(&mut self, closure: &syn::ExprClosure) {
        let mut holders =
            self.variables.iter().filter(|it| it.destructor.is_some() && !it.is_guard);
        if holders.any(|variable| takes_part_of(closure, &variable.name)) {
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

fn conflict(held: Destructor, taken: Option<Destructor>) -> bool {
    taken.is_some_and(|taken| taken.max(held) == ExclusiveGuard)
}

/// Whether it is `Some(x)` or `Ok(x)`, so that what fails to match holds nothing of note.
fn takes_the_content(pattern: &Pat) -> bool {
    let Pat::TupleStruct(variant) = pattern else { return false };
    (variant.path.is_ident("Some") || variant.path.is_ident("Ok"))
        && matches!(variant.elems.first(), Some(Pat::Ident(_) | Pat::Wild(_)))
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
        Expr::If(choice) => {
            if let Expr::Let(test) = &*choice.cond {
                all(&mut one(&test.expr), !takes_the_content(&test.pat));
            }
        }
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
    expr.to_token_stream().to_string()
}
