//! The built-in macros that read files and Cargo's variables. The site has neither.

use std::path::PathBuf;

use anyhow::Result;
use syn::Lit;

use super::lexer::Class;
use super::{Sources, Spot};
use crate::bundle::cargo::{CrateId, Graph};
use crate::files;

/// What a built-in macro's call should be in the bundle.
#[derive(PartialEq)]
pub enum Replacement {
    Literal(String),
    /// It reads a variable that this machine has, and that neither Cargo nor the site sets.
    Unknown(String),
    Unchanged,
}

/// The replacement for the macro call whose name is the token at `call`, compiled in `krate`.
pub fn replacement(sources: &Sources, call: &Spot, krate: CrateId) -> Result<Replacement> {
    let graph = sources.graph;
    let name = call.text();
    let Some(argument) = first_argument(graph, call) else {
        return Ok(Replacement::Unchanged);
    };
    // `option_env!("LOCAL")` is there to differ on the site, so only `env!` reads `[env]`.
    let variable = match name {
        "env" => graph.variable(krate, &argument),
        _ => graph.crates[krate].env.get(&argument),
    };
    // One from `[env]` draws a warning of its own.
    let is_set_here =
        std::env::var_os(&argument).is_some() && !graph.settings.variables.contains_key(&argument);
    Ok(Replacement::Literal(match (name, variable) {
        ("env", Some(value)) => format!("{value:?}"),
        ("env" | "option_env", None) if !is_set_here => {
            return Ok(Replacement::Unchanged);
        }
        ("env" | "option_env", None) => return Ok(Replacement::Unknown(argument)),
        ("option_env", Some(value)) => format!("::std::option::Option::Some({value:?})"),
        ("include_str" | "include_bytes", _) => {
            let path = named_file(graph, call)?;
            let bytes = files::read_bytes(&path).map_err(|e| call.error(format_args!("{e:#}")))?;
            sources.data.borrow_mut().push(path);
            match (name, str::from_utf8(&bytes)) {
                ("include_bytes", _) => format!("b\"{}\"", bytes.escape_ascii()),
                (_, Ok(text)) => format!("{text:?}"),
                (_, Err(_)) => return Err(call.error("this file is not UTF-8; save it as that")),
            }
        }
        _ => return Ok(Replacement::Unchanged),
    }))
}

/// The file that the `include!`, or one of its kin, at `call` names.
pub fn named_file(graph: &Graph, call: &Spot) -> Result<PathBuf> {
    let name = first_argument(graph, call).ok_or_else(|| {
        call.error("cannot tell which file this names; use a literal, `concat!` or Cargo's `env!`")
    })?;
    Ok(call.source.path.with_file_name("").join(name))
}

fn first_argument(graph: &Graph, call: &Spot) -> Option<String> {
    let open = call.source.call_at(call.tokens.start)?;
    let tokens = call.source.arguments(open).into_iter().next()?;
    constant(graph, &Spot { source: call.source.clone(), tokens })
}

/// The value of a literal, or of `concat!`, `env!` and `stringify!` around literals.
fn constant(graph: &Graph, spot: &Spot) -> Option<String> {
    let Spot { source, tokens } = spot;
    if !source.is(tokens.end - 1, Class::Close) {
        return match syn::parse_str(spot.text()).ok()? {
            Lit::Str(text) => Some(text.value()),
            Lit::Char(letter) => Some(letter.value().to_string()),
            Lit::Int(number) => Some(number.base10_digits().to_owned()),
            _ => None,
        };
    }
    let open = source.partner(tokens.end - 1);
    let call = Spot::token(source, open.checked_sub(2)?);
    match call.text() {
        "concat" => {
            let part = |tokens| constant(graph, &Spot { source: source.clone(), tokens });
            source.arguments(open).into_iter().map(part).collect()
        }
        "env" => graph.variable(source.krate, &first_argument(graph, &call)?).cloned(),
        "stringify" if source.partner(open) == open + 2 => Some(source.at(open + 1).to_owned()),
        _ => None,
    }
}
