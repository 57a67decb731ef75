//! Runs inside the compiler, as a module that ladle adds to a copy of a macro crate. It calls one
//! of the crate's macros, and writes down the tokens that come back, for `protocol.rs` to read.
//!
//! It has to compile in every edition and with old compilers, and uses only stable interfaces.

extern crate proc_macro;
extern crate std;

pub use self::proc_macro::TokenStream;
use self::proc_macro::{Delimiter, Group, Spacing, Span, TokenTree};
use self::std::collections::HashMap;
use self::std::io::Write;
use self::std::prelude::v1::*;
use self::std::{env, fs, panic, process};

/// How many bytes one reply may have, which is room for some 200,000 tokens.
const REPLY_LIMIT: usize = 4 << 20;

/// Calls the macro of this name, with the arguments of an attribute and with its input.
pub type Dispatch = fn(&str, TokenStream, TokenStream) -> Option<TokenStream>;

/// The number of each token of the input, by its span. Spans cannot be compared, but can be
/// printed.
type Numbers = HashMap<String, usize>;

/// `call` is `name (arguments) (input)`, or nothing once all calls have been made.
pub fn serve(call: TokenStream, dispatch: Dispatch) -> TokenStream {
    let call: Vec<TokenTree> = call.into_iter().collect();
    if call.is_empty() {
        process::exit(0);
    }
    let (mut numbers, mut count) = (Numbers::new(), 0);
    let mut part = |index: usize| match call[index] {
        TokenTree::Group(ref group) => prepare(group.stream(), &mut numbers, &mut count).0,
        _ => TokenStream::new(),
    };
    let (name, arguments, input) = (call[0].to_string(), part(1), part(2));
    let run = panic::AssertUnwindSafe(|| dispatch(name.trim_matches('"'), arguments, input));

    let mut reply = String::new();
    match panic::catch_unwind(run) {
        Ok(Some(output)) => {
            record(output, &numbers, &mut reply);
            if reply.len() > REPLY_LIMIT {
                reply.clear();
                line(&mut reply, "large", "-", "");
            } else {
                line(&mut reply, "done", "-", "");
            }
        }
        Ok(None) => line(&mut reply, "missing", "-", ""),
        Err(payload) => {
            let owned = payload.downcast_ref::<String>().map(String::as_str);
            let message = owned.or(payload.downcast_ref::<&str>().cloned());
            line(&mut reply, "panic", "-", message.unwrap_or(""));
        }
    }
    let path = env::var_os("LADLE_MACRO_REPLIES").unwrap_or_default();
    let file = fs::OpenOptions::new().append(true).open(path);
    if file.and_then(|mut file| file.write_all(reply.as_bytes())).is_err() {
        process::exit(1);
    }
    TokenStream::new()
}

fn key(span: Span) -> String {
    self::std::format!("{:?}", span)
}

/// Numbers the tokens, and turns each `__ladle_group(…)` into an invisible group. Says whether
/// there was one. A stream with none is passed on untouched, and so keeps its spacing for
/// `to_string`.
fn prepare(stream: TokenStream, numbers: &mut Numbers, count: &mut usize) -> (TokenStream, bool) {
    let (mut trees, mut has_changed, mut is_marked) = (Vec::new(), false, false);
    for mut tree in stream.clone() {
        if let TokenTree::Ident(ref word) = tree {
            is_marked = word.to_string() == "__ladle_group";
            if is_marked {
                continue;
            }
        }
        numbers.entry(key(tree.span())).or_insert(*count);
        *count += 1;
        if let TokenTree::Group(ref mut group) = tree {
            let (inner, has_inner_changed) = prepare(group.stream(), numbers, count);
            if is_marked || has_inner_changed {
                let span = group.span();
                *group =
                    Group::new(if is_marked { Delimiter::None } else { group.delimiter() }, inner);
                group.set_span(span);
                has_changed = true;
            }
        }
        is_marked = false;
        trees.push(tree);
    }
    (if has_changed { trees.into_iter().collect() } else { stream }, has_changed)
}

fn record(stream: TokenStream, numbers: &Numbers, reply: &mut String) {
    for tree in stream {
        let own = key(tree.span());
        let origin = match numbers.get(&own) {
            Some(number) => number.to_string(),
            None if own == key(tree.span().resolved_at(Span::mixed_site())) => "mixed".to_string(),
            None => "-".to_string(),
        };
        match tree {
            TokenTree::Ident(word) => line(reply, "word", &origin, &word.to_string()),
            TokenTree::Literal(literal) => line(reply, "literal", &origin, &literal.to_string()),
            TokenTree::Punct(punct) => {
                let kind = if punct.spacing() == Spacing::Joint { "joint" } else { "alone" };
                line(reply, kind, &origin, &punct.as_char().to_string());
            }
            TokenTree::Group(group) => {
                let (open, close) = match group.delimiter() {
                    Delimiter::Parenthesis => ("(", ")"),
                    Delimiter::Bracket => ("[", "]"),
                    Delimiter::Brace => ("{", "}"),
                    Delimiter::None => ("", ""),
                };
                line(reply, "open", &origin, open);
                record(group.stream(), numbers, reply);
                line(reply, "close", &origin, close);
            }
        }
    }
}

fn line(reply: &mut String, kind: &str, origin: &str, text: &str) {
    reply.push_str(&self::std::format!("{} {} {} {}\n", kind, origin, text.len(), text));
}
