//! Finds, in the syntax of a function or an expansion, the code to which editions give different
//! rules. Whether a rule matters there is for the compiler to say.

use syn::visit::{self, Visit};
use syn::{BinOp, Block, Expr, FnArg, Item, ReceiverKind, Signature, Stmt, UnOp};

use super::candidates::{Closure, IfLet, IntoIter, SpotCandidate, Tail};
use super::closures::Captures;
use super::shapes::{binds_whole, is_place, is_value, may_make_temporary, operands};
use super::variables::{Declared, Variables};
use crate::bundle::std_library;
use crate::syntax::{Token, TokenClass, Tokens, parse, std_macros};

pub struct SpotFinder<'t> {
    tokens: &'t [Token],
    /// Whether a token that edition 2021, or 2024, has a rule for moves across that edition.
    crosses: &'t dyn Fn(&Token, u16) -> bool,
    /// Whether to report the last expression of a block with variables, given its `{`. That is of
    /// no use in code that moves up, for which there is no rewrite.
    has_tails: &'t dyn Fn(&Token) -> bool,
    variables: Variables,
    closures: Vec<Captures>,
    pub found: Vec<SpotCandidate>,
}

impl<'t> SpotFinder<'t> {
    pub fn new(
        tokens: &'t [Token],
        crosses: &'t dyn Fn(&Token, u16) -> bool,
        has_tails: &'t dyn Fn(&Token) -> bool,
    ) -> Self {
        let (variables, closures, found) = (Variables::default(), Vec::new(), Vec::new());
        SpotFinder { tokens, crosses, has_tails, variables, closures, found }
    }

    pub fn function(&mut self, type_parameters: Vec<String>, signature: &Signature, body: &Block) {
        self.variables.type_parameters = type_parameters;
        for input in &signature.inputs {
            match input {
                FnArg::Receiver(own) => {
                    let declared = match &own.kind {
                        ReceiverKind::Reference(..) => Declared::Reference,
                        ReceiverKind::Typed(_, of) => self.variables.of_type(of),
                        _ => Declared::Unknown,
                    };
                    self.variables.all.push(("self".to_owned(), declared));
                }
                FnArg::Typed(typed) => {
                    self.variables.bind_as(&typed.pat, self.variables.of_type(&typed.ty));
                }
            }
        }
        self.visit_block(body);
    }

    /// What a macro call becomes. It may stand anywhere, so its last expression is an operand.
    pub fn expansion(&mut self, statements: &[Stmt]) {
        for statement in statements {
            match statement {
                Stmt::Expr(expr, None) => self.visit_expr(expr),
                other => self.visit_stmt(other),
            }
        }
    }

    fn crosses(&self, index: usize, since: u16) -> bool {
        (self.crosses)(&self.tokens[index], since)
    }

    /// An expression at whose end every edition has dropped its temporaries.
    fn terminated(&mut self, expr: &Expr) {
        match expr {
            Expr::Group(group) => self.terminated(&group.expr),
            Expr::Block(inner) => self.visit_block(&inner.block),
            Expr::Unsafe(inner) => self.visit_block(&inner.block),
            Expr::If(choice) => self.choice(choice, choice.else_branch.is_some()),
            other => self.visit_expr(other),
        }
    }

    fn scoped(&mut self, read: impl FnOnce(&mut Self)) {
        let outer = self.variables.all.len();
        read(self);
        self.variables.all.truncate(outer);
    }

    /// `is_operand` says that a larger expression runs on after the block, and `is_plain` that the
    /// block has neither a label nor `unsafe`.
    fn block(&mut self, block: &Block, is_operand: bool, is_plain: bool) {
        self.scoped(|search| block.stmts.iter().for_each(|it| search.visit_stmt(it)));
        let open = parse::index_of(block.brace_token.span.open());
        let Some((last, others)) = block.stmts.split_last() else { return };
        let (may_make_temporary, is_value) = match last {
            Stmt::Expr(expr, None) => (may_make_temporary(expr), is_value(expr)),
            Stmt::Macro(call) => (call.semi_token.is_none(), false),
            _ => (false, false),
        };
        let has_variables = others.iter().any(|it| matches!(it, Stmt::Local(_) | Stmt::Macro(_)));
        let is_of_use = is_operand || has_variables && (self.has_tails)(&self.tokens[open]);
        if may_make_temporary && is_of_use && self.crosses(open, 2024) {
            let close = self.tokens.partner(open);
            let mut start = parse::range_of(last).start;
            while self.tokens.at(start) == "#" {
                start = self.tokens.after(start + 1);
            }
            self.found.push(SpotCandidate::Tail(Tail {
                tokens: start..close,
                block: open..close + 1,
                is_operand,
                is_bare_value: is_plain && is_value && others.is_empty(),
                operands: match last {
                    Stmt::Expr(expr, _) if is_operand => operands(expr, others).unwrap_or_default(),
                    _ => Vec::new(),
                },
            }));
        }
    }

    /// `runs_on` says that more of the same statement may run after the `if` branch or in its place.
    fn choice(&mut self, choice: &syn::ExprIf, runs_on: bool) {
        self.scoped(|search| {
            search.terminated(&choice.cond);
            search.visit_block(&choice.then_branch);
        });
        choice.else_branch.iter().for_each(|(_, other)| self.terminated(other));
        let start = parse::index_of(choice.if_token.span);
        if let Expr::Let(test) = &*choice.cond
            && runs_on
            && !is_place(&test.expr)
            && self.crosses(start, 2024)
        {
            let then = parse::range_of(test).end;
            let then = then..self.tokens.after(then);
            let end = match &choice.else_branch {
                Some((_, other)) if matches!(**other, Expr::If(_)) => parse::range_of(other).end,
                Some(_) => self.tokens.after(then.end + 1),
                None => then.end,
            };
            let equals = parse::index_of(test.eq_token.span);
            self.found.push(SpotCandidate::IfLet(IfLet { tokens: start..end, equals, then }));
        }
    }

    /// Notes that only a part of the variable at the root of `place` may be used.
    fn note_part(&mut self, place: &Expr) {
        if let Some(variable) = self.variables.find(place) {
            self.closures.iter_mut().for_each(|closure| closure.note_part(variable));
        }
    }

    fn note_use(&mut self, variable: Option<usize>) {
        if let Some(variable) = variable {
            self.closures.iter_mut().for_each(|closure| closure.note_use(variable));
        }
    }
}

impl Visit<'_> for SpotFinder<'_> {
    /// An item in a block is a definition of its own.
    fn visit_item(&mut self, _: &Item) {}

    fn visit_block(&mut self, block: &Block) {
        self.block(block, false, false);
    }

    fn visit_expr_block(&mut self, inner: &syn::ExprBlock) {
        self.block(&inner.block, true, inner.label.is_none());
    }

    fn visit_expr_unsafe(&mut self, inner: &syn::ExprUnsafe) {
        self.block(&inner.block, true, false);
    }

    fn visit_expr_if(&mut self, choice: &syn::ExprIf) {
        self.choice(choice, true);
    }

    fn visit_stmt(&mut self, statement: &Stmt) {
        match statement {
            Stmt::Expr(expr, _) => self.terminated(expr),
            other => visit::visit_stmt(self, other),
        }
    }

    /// A macro may declare variables, but only by the names that it is given.
    fn visit_stmt_macro(&mut self, call: &syn::StmtMacro) {
        self.visit_macro(&call.mac);
        let open = parse::arguments_of(&call.mac);
        if !std_library::is_macro(self.tokens.at(open - 2)) {
            let stands_alone = |&index: &usize| {
                self.tokens.is_name(index)
                    && !matches!(self.tokens.before(index), "." | "::")
                    && !matches!(self.tokens.at(index + 1), "(" | "::" | "!")
            };
            let words = self.tokens.inside(open).filter(stands_alone);
            words.for_each(|index| self.variables.may_be_declared(self.tokens.at(index)));
        }
    }

    fn visit_local(&mut self, local: &syn::Local) {
        if let Some(init) = &local.init {
            self.terminated(&init.expr);
            init.diverge.iter().for_each(|(_, other)| self.terminated(other));
            if !binds_whole(&local.pat) {
                self.note_part(&init.expr);
            }
        }
        self.variables.bind(&local.pat, local.init.as_ref().map(|init| &*init.expr));
    }

    fn visit_expr_let(&mut self, test: &syn::ExprLet) {
        self.visit_expr(&test.expr);
        self.note_part(&test.expr);
        self.variables.bind(&test.pat, None);
    }

    fn visit_expr_while(&mut self, repeated: &syn::ExprWhile) {
        self.scoped(|search| visit::visit_expr_while(search, repeated));
    }

    fn visit_expr_for_loop(&mut self, repeated: &syn::ExprForLoop) {
        self.visit_expr(&repeated.expr);
        self.scoped(|search| {
            search.variables.bind(&repeated.pat, None);
            search.visit_block(&repeated.body);
        });
    }

    fn visit_expr_match(&mut self, choice: &syn::ExprMatch) {
        self.visit_expr(&choice.expr);
        self.note_part(&choice.expr);
        for arm in &choice.arms {
            self.scoped(|search| {
                let (pattern, guard) = parse::pattern_and_guard(arm);
                search.variables.bind(pattern, None);
                guard.iter().for_each(|guard| search.terminated(guard));
                search.terminated(&arm.body);
            });
        }
    }

    fn visit_expr_closure(&mut self, closure: &syn::ExprClosure) {
        self.closures.push(Captures::new(&self.variables));
        self.scoped(|search| {
            closure.inputs.iter().for_each(|input| search.variables.bind(input, None));
            search.terminated(&closure.body);
        });
        let captures = self.closures.pop().expect("it was pushed above");
        let start = parse::index_of(closure.inputs_begin.span);
        if self.crosses(start, 2021) {
            self.found.push(SpotCandidate::Closure(Closure {
                start,
                body: parse::range_of(&closure.body),
                statement: captures.statement(&self.variables),
                takes_a_part: captures.takes_a_part(&self.variables),
                has_unknown_uses: captures.has_unknown_uses,
            }));
        }
    }

    fn visit_expr_path(&mut self, path: &syn::ExprPath) {
        if let Some(name) = path.path.get_ident().filter(|_| !self.closures.is_empty()) {
            self.note_use(self.variables.named(&name.to_string()));
        }
    }

    fn visit_expr_field(&mut self, field: &syn::ExprField) {
        self.visit_expr(&field.base);
        self.note_part(&field.base);
    }

    fn visit_expr_unary(&mut self, unary: &syn::ExprUnary) {
        self.visit_expr(&unary.expr);
        if matches!(unary.op, UnOp::Deref(_)) {
            self.note_part(&unary.expr);
        }
    }

    fn visit_expr_struct(&mut self, literal: &syn::ExprStruct) {
        visit::visit_expr_struct(self, literal);
        literal.rest.iter().for_each(|rest| self.note_part(rest));
    }

    /// `(a, _) = pair` and `_ = pair` are patterns too.
    fn visit_expr_assign(&mut self, assignment: &syn::ExprAssign) {
        visit::visit_expr_assign(self, assignment);
        if !is_place(&assignment.left) {
            self.note_part(&assignment.right);
        }
    }

    fn visit_expr_method_call(&mut self, call: &syn::ExprMethodCall) {
        visit::visit_expr_method_call(self, call);
        let name = parse::index_of(call.method.span());
        if self.tokens.at(name) == "into_iter"
            && (self.crosses(name, 2021) || self.crosses(name, 2024))
        {
            self.found.push(SpotCandidate::IntoIter(IntoIter {
                receiver: parse::range_of(&call.receiver),
                name,
                may_be_array: self.variables.declared(&call.receiver) == Declared::Unknown,
            }));
        }
    }

    fn visit_expr_binary(&mut self, operation: &syn::ExprBinary) {
        let is_let = |operand: &Expr| matches!(operand, Expr::Let(_));
        if let BinOp::And(and) = operation.op
            && (is_let(&operation.left) || is_let(&operation.right))
        {
            self.found.push(SpotCandidate::NewerSyntax(parse::index_of(and.spans[0]), 2024));
        }
        visit::visit_expr_binary(self, operation);
    }

    fn visit_lit_cstr(&mut self, literal: &syn::LitCStr) {
        self.found.push(SpotCandidate::NewerSyntax(parse::index_of(literal.span()), 2021));
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        let inside = self.tokens.inside(parse::arguments_of(call));
        let name = call.path.segments.last().map(|last| last.ident.to_string()).unwrap_or_default();
        if name == "stringify" {
            return;
        }
        let arguments = std_macros::arguments(call);
        arguments.iter().for_each(|argument| self.visit_expr(argument));
        if arguments.is_empty() && !inside.is_empty() {
            self.found.push(SpotCandidate::Unread(inside.clone()));
        }
        if self.closures.is_empty() {
            return;
        }
        if !std_library::is_macro(&name) || name == "matches" {
            self.closures.iter_mut().for_each(|closure| closure.has_unknown_uses = true);
        }
        for index in inside.filter(|&index| self.tokens.is(index, TokenClass::Literal)) {
            let text = parse::string_value(&self.tokens[index]).unwrap_or_default();
            for name in std_library::captures(&text) {
                self.note_use(self.variables.named(name));
            }
        }
    }
}
