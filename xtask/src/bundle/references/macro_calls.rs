//! Walks a macro call in a body: its expansion, or the arguments of one of std's macros.

use syn::parse::Parse;
use syn::{Block, Expr, Pat};

use super::walker::Walker;
use super::{Mistake, expressions, patterns, statements, trait_uses, words};
use crate::base::fault::Fault;
use crate::bundle::def_map::Code;
use crate::bundle::source::builtins::{self, BuiltinCall, CallSite};
use crate::bundle::std_library;
use crate::bundle::types::{StdKind, Type, std_traits};
use crate::syntax::{Path, Span, Symbol, TokenClass, Tokens, parse, std_macros};

/// Deeper than this in expressions, an expansion is walked later, to leave room on the stack.
const INLINE_DEPTH: usize = 256;

/// What a macro's call stands for, and so how its expansion is parsed.
#[derive(Clone, Copy)]
pub enum ExpansionKind {
    Statements,
    Type,
    Pattern,
}

/// Gives the type of the call. The variables that it declares stay in scope.
pub fn walk(walker: &mut Walker, call: &syn::Macro, fragment: ExpansionKind) -> Type {
    let (map, code, open) = (walker.map, walker.code, parse::arguments_of(call));
    let record = map.inner_calls.get(&(code.buffer, code.start + open));
    if let Some(record) = record {
        walker.recorder.position.macros = record.macros;
    }
    let path = parse::path_of(walker.tokens(), &call.path);
    let arguments = code.part(walker.tokens().inside(open));
    let mut callees = walker.recorder.callees(&path);
    walker.recorder.found.called_in_bodies.extend(callees.iter().map(|&id| map[id].name));
    let (known, mut results) = (walker.locals.count(), Vec::new());
    let arms = record.map_or(&[][..], |record| &record.arms);
    for &arm in arms {
        walker.recorder.found.notes.expansions.push(arm);
        let known = walker.locals.count();
        results.push(now_or_later(walker, arm, fragment));
        // The next arm does not see the variables of this one.
        if arms.len() > 1 {
            walker.locals.doubt_from(known);
        }
    }
    if arms.is_empty() && callees.iter().all(|&id| map[id].is_conditional) {
        results.push(match record.and_then(|record| record.included.as_ref()) {
            Some(included) => include(walker, included, walker.tokens()[open - 2].span()),
            // Its statics are definitions of their own.
            None if path.last() == "thread_local" && record.is_some() => Type::UNIT,
            None if callees.is_empty() || std_library::is_macro(&path.last()) => {
                std_call(walker, call, &path, open)
            }
            // The call means one of the bundled macros, whose expansions give its type below. Only
            // a site's crate could supply another.
            None if !walker.recorder.found.uses_site_crate => Type::Never,
            None => unread(walker, arguments),
        });
    }
    for &(callee, expansion) in record.iter().flat_map(|record| &record.expansions) {
        callees.retain(|&other| other != callee);
        walker.recorder.found.notes.expansions.push(expansion);
        results.push(now_or_later(walker, expansion, fragment));
    }
    callees.retain(|&callee| !map.rules_out(arguments, callee));
    if !callees.is_empty() {
        words::scan_call(&mut walker.recorder, arguments, &callees);
        forget_types(walker, arguments);
        results.push(Type::Unknown);
    }
    if results.len() > 1 {
        walker.locals.doubt_from(known);
    }
    Type::join_all(results)
}

/// Walks what a call becomes, at the walker's position.
pub fn expansion(walker: &mut Walker, code: Code, fragment: ExpansionKind) -> Type {
    let outer = (walker.code, walker.recorder.position, walker.recorder.is_in_expansion);
    (walker.code, walker.recorder.is_in_expansion) = (code, walker.map.is_expansion(code));
    let (map, tokens) = (walker.map, walker.tokens());
    // The arguments of a call that was expanded are read where the expansion has them.
    let is_replaced = |&open: &usize| {
        let call = (tokens.before(open) == "!")
            .then(|| map.inner_calls.get(&(code.buffer, code.start + open)));
        call.flatten().is_some_and(|call| call.is_replaced(map))
    };
    let skipped: Vec<usize> = (0..tokens.len()).filter(is_replaced).collect();
    walker.depth += 1;
    let walked = match fragment {
        ExpansionKind::Statements => parse::parse_without(tokens, &skipped, Block::parse_within)
            .map(|all| statements::list(walker, &all, &Type::Unknown)),
        ExpansionKind::Type => {
            parse::parse_without(tokens, &skipped, syn::Type::parse).map(|of| walker.walk_type(&of))
        }
        ExpansionKind::Pattern => {
            let pattern =
                parse::parse_without(tokens, &skipped, Pat::parse_multi_with_leading_vert);
            pattern.map(|it| patterns::walk(walker, &it, Type::Unknown)).map(|()| Type::Unknown)
        }
    };
    walker.depth -= 1;
    let result = walked.unwrap_or_else(|_| unread(walker, code));
    (walker.code, walker.recorder.position, walker.recorder.is_in_expansion) = outer;
    result
}

fn now_or_later(walker: &mut Walker, code: Code, fragment: ExpansionKind) -> Type {
    if walker.depth < INLINE_DEPTH {
        return expansion(walker, code, fragment);
    }
    walker.waiting.push((code, fragment, walker.recorder.position));
    forget_types(walker, code);
    Type::Unknown
}

fn unread(walker: &mut Walker, code: Code) -> Type {
    // What an import in there brings is not known, so any item of a word's name may be meant.
    let has_import = walker.map[code].iter().any(|token| token.text == "use");
    words::scan(&mut walker.recorder, code, has_import);
    forget_types(walker, code);
    Type::Unknown
}

/// Code that is not walked may declare any of its words as a variable, as `input!(n: u8)` does.
fn forget_types(walker: &mut Walker, code: Code) {
    let map = walker.map;
    for word in map[code].iter().filter(|token| token.class == TokenClass::Word) {
        walker.charge_for_locals();
        walker.locals.forget_type(word.text.unraw());
    }
}

fn include(walker: &mut Walker, included: &anyhow::Result<Code>, name: Span) -> Type {
    let notes = &mut walker.recorder.found.notes;
    match included {
        Ok(code) => {
            notes.includes.push((name, walker.map.buffers[code.buffer].file));
            now_or_later(walker, *code, ExpansionKind::Statements)
        }
        Err(error) => {
            notes.mistakes.push(Mistake::Located(error.to_string(), Fault::of(error).diagnostics));
            Type::Unknown
        }
    }
}

/// Reads the arguments of one of std's macros, or of the site's.
fn std_call(walker: &mut Walker, call: &syn::Macro, path: &Path, open: usize) -> Type {
    let (tokens, name) = (walker.tokens(), path.last());
    match name.as_str() {
        "stringify" | "cfg" => return Type::PLAIN,
        "write" | "writeln" => {
            let method = Symbol::new("write_fmt");
            walker.recorder.method(method, None, None, tokens[open].span());
            trait_uses::of_word(&mut walker.recorder, method);
        }
        "matches" => {
            if let Ok((value, pattern, guard)) = call.parse_body_with(std_macros::matches_arguments)
            {
                let of = expressions::walk(walker, &value);
                walker.scoped(|walker| {
                    patterns::walk(walker, &pattern, of);
                    guard.iter().for_each(|guard| drop(expressions::walk(walker, guard)));
                });
                return Type::PLAIN;
            }
        }
        name if builtins::reads_the_machine(name) && walker.recorder.is_in_expansion => {
            let file = walker.map.buffers[walker.code.buffer].file;
            let site = CallSite { krate: walker.recorder.krate(), file };
            let read = BuiltinCall::read(&walker.map.sources, tokens, open, site);
            walker.recorder.found.notes.builtin_calls.extend(read);
        }
        _ => {}
    }
    let arguments =
        std_library::is_macro(&name).then(|| call.parse_body_with(std_macros::expressions));
    let Some(Ok(arguments)) = arguments else {
        trait_uses::of_any_type(&mut walker.recorder, &std_traits::needed_by_macro(&name));
        return unread(walker, walker.code.part(tokens.inside(open)));
    };
    for part in tokens.arguments(open) {
        if let [literal] = tokens[part].unwrapped() {
            walker.recorder.format_string(literal);
        }
    }
    let is_repeat = tokens.tree_starts(tokens.inside(open)).any(|index| tokens.at(index) == ";");
    let mut types = Vec::new();
    for argument in &arguments {
        types.push(match argument {
            // `width = 5` in a format is no assignment.
            Expr::Assign(named) if format_index(&name).is_some_and(|index| index < types.len()) => {
                expressions::walk(walker, &named.right)
            }
            other => expressions::walk(walker, other),
        });
    }
    if let Some(index) = format_index(&name).filter(|&index| index < arguments.len()) {
        formatted(walker, &arguments[index], &types[index + 1..]);
    }
    of_std_macro(walker, &name, types, is_repeat)
}

/// Which argument of the macro is a format string.
fn format_index(name: &str) -> Option<usize> {
    match name {
        "print" | "println" | "eprint" | "eprintln" | "format" | "format_args" => Some(0),
        "panic" | "unreachable" | "todo" | "unimplemented" => Some(0),
        "write" | "writeln" | "assert" | "debug_assert" => Some(1),
        "assert_eq" | "assert_ne" | "debug_assert_eq" | "debug_assert_ne" => Some(2),
        _ => None,
    }
}

/// Records each trait that `format` asks for, of each argument and each name that it captures.
fn formatted(walker: &mut Walker, format: &Expr, arguments: &[Type]) {
    let literal = match expressions::ungrouped(format) {
        Expr::Lit(literal) => Some(walker.tokens()[parse::index_of(literal.lit.span())]),
        _ => None,
    };
    let text = literal.as_ref().and_then(parse::string_value);
    let mut types = arguments.to_vec();
    let traits = match &text {
        Some(text) => std_traits::formatting(text),
        None => std_traits::FORMATTING.to_vec(),
    };
    for name in text.iter().flat_map(|text| std_library::captures(text)) {
        let variable =
            literal.and_then(|literal| walker.variable(Symbol::identifier(name), literal.span()));
        types.push(variable.filter(|own| own.is_certain).map_or(Type::Unknown, |own| own.of));
    }
    for name in traits {
        types
            .iter()
            .for_each(|of| trait_uses::of_std(&mut walker.recorder, name, vec![of.clone()]));
    }
}

/// Records what the macro needs of its arguments besides formatting, and gives its type.
fn of_std_macro(walker: &mut Walker, name: &str, mut types: Vec<Type>, is_repeat: bool) -> Type {
    let mut need =
        |of, types: &[Type]| trait_uses::of_std(&mut walker.recorder, of, types.to_vec());
    match (name, &types[..]) {
        ("assert" | "debug_assert", [condition, ..]) => {
            need("Not", std::slice::from_ref(condition))
        }
        ("assert_eq" | "assert_ne" | "debug_assert_eq" | "debug_assert_ne", [left, right, ..]) => {
            need("PartialEq", std::slice::from_ref(left));
            [left, right].into_iter().for_each(|of| need("Debug", std::slice::from_ref(of)));
        }
        ("vec", [_, ..]) => {
            if is_repeat {
                types.truncate(1);
                need("Clone", &types);
            }
            return Type::std(StdKind::Slice, vec![Type::join_all(types).or_unknown()]);
        }
        ("vec", []) => return Type::Std(StdKind::Slice, vec![Type::Unknown]),
        ("dbg", _) => {
            need("Debug", &[Type::among(&types)]);
            return Type::among(&types);
        }
        ("try", _) => {
            need("From", &[]);
            return Type::Unknown;
        }
        ("panic" | "unreachable" | "todo" | "unimplemented", _) => return Type::Never,
        // A bundled trait's `write_fmt` may give anything.
        ("write" | "writeln", _) if walker.has_member_named("write_fmt") => return Type::Unknown,
        _ => {}
    }
    Type::FOREIGN
}
