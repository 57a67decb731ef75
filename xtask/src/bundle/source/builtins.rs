//! The built-in macros that read files and Cargo's variables. The site has neither.

use std::path::PathBuf;

use anyhow::Result;

use super::Sources;
use crate::bundle::cargo::CrateId;
use crate::syntax::{FileId, Span, Token, TokenClass, Tokens, parse};

/// Where a call is compiled. In a macro's rules, that is where the macro is called.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct CallSite {
    pub krate: CrateId,
    /// A relative path starts beside this file.
    pub file: FileId,
}

/// A call of `env!`, `include_str!` or the like, with the value of its first argument.
#[derive(Debug, Clone, PartialEq)]
pub struct BuiltinCall {
    /// The macro's name.
    pub name: Span,
    pub argument: String,
    pub site: CallSite,
}

/// What a call should be in the bundle.
#[derive(Debug, PartialEq)]
pub enum BuiltinReplacement {
    Literal(String),
    /// It reads a variable that this machine has, and that neither Cargo nor the site sets.
    LocalVariable,
    Unchanged,
}

pub fn reads_the_machine(name: &str) -> bool {
    matches!(name, "env" | "option_env" | "include_str" | "include_bytes")
}

impl BuiltinCall {
    /// The call whose opening bracket is at `open`, if its argument is a constant.
    pub fn read(sources: &Sources, tokens: &[Token], open: usize, site: CallSite) -> Option<Self> {
        let argument = first_argument(sources, tokens, open, site.krate)?;
        Some(BuiltinCall { name: tokens[open.checked_sub(2)?].span(), argument, site })
    }

    /// The file that it includes, if it is such a call.
    pub fn path(&self, sources: &Sources) -> Option<PathBuf> {
        let folder = sources[self.site.file].path.with_file_name("");
        sources.text(self.name).starts_with("include").then(|| folder.join(&self.argument))
    }

    pub fn replacement(&self, sources: &Sources) -> Result<BuiltinReplacement> {
        let (name, argument) = (sources.text(self.name), self.argument.as_str());
        if let Some(path) = self.path(sources) {
            let error = |message| sources.error(self.name, message);
            let bytes = sources.loader.read(&path).map_err(|why| error(format!("{why:#}")))?;
            return match (name, str::from_utf8(&bytes)) {
                ("include_bytes", _) => {
                    Ok(BuiltinReplacement::Literal(format!("b\"{}\"", bytes.escape_ascii())))
                }
                (_, Ok(text)) => Ok(BuiltinReplacement::Literal(format!("{text:?}"))),
                (_, Err(_)) => Err(error("this file is not UTF-8; save it as that".to_owned())),
            };
        }
        // `option_env!("LOCAL")` is there to differ on the site, so only `env!` reads `[env]`.
        let value = match name {
            "env" => sources.variable(self.site.krate, argument),
            _ => sources.crates[self.site.krate].env.get(argument),
        };
        // One from `[env]` draws a warning of its own.
        let is_configured = sources.graph.settings.variables.contains_key(argument);
        Ok(match (name, value) {
            ("env", Some(value)) => BuiltinReplacement::Literal(format!("{value:?}")),
            (_, Some(value)) => {
                BuiltinReplacement::Literal(format!("::std::option::Option::Some({value:?})"))
            }
            (_, None) if std::env::var_os(argument).is_some() && !is_configured => {
                BuiltinReplacement::LocalVariable
            }
            (_, None) => BuiltinReplacement::Unchanged,
        })
    }
}

/// The file that the `include!` whose bracket is at `open` names.
pub fn included_path(
    sources: &Sources,
    tokens: &[Token],
    open: usize,
    site: CallSite,
) -> Result<PathBuf> {
    let path = BuiltinCall::read(sources, tokens, open, site).and_then(|call| call.path(sources));
    let message = "cannot tell which file this names; use a literal, `concat!` or Cargo's `env!`";
    path.ok_or_else(|| sources.error(tokens[open - 2].span(), message))
}

fn first_argument(
    sources: &Sources,
    tokens: &[Token],
    open: usize,
    krate: CrateId,
) -> Option<String> {
    constant(sources, &tokens[tokens.arguments(open).into_iter().next()?], krate)
}

/// The value of a literal, or of `concat!`, `env!` and `stringify!` around literals.
fn constant(sources: &Sources, tokens: &[Token], krate: CrateId) -> Option<String> {
    let tokens = tokens.unwrapped();
    if let [literal] = tokens {
        return parse::string_value(literal).or_else(|| {
            match syn::parse_str(&literal.text).ok()? {
                syn::Lit::Char(letter) => Some(letter.value().to_string()),
                syn::Lit::Int(number) => Some(number.base10_digits().to_owned()),
                _ => None,
            }
        });
    }
    let last = tokens.len().checked_sub(1).filter(|&last| tokens.is(last, TokenClass::Close))?;
    let open = tokens.partner(last);
    match (tokens.at(open.wrapping_sub(2)), tokens[tokens.inside(open)].unwrapped()) {
        ("concat", _) => {
            let parts = tokens.arguments(open).into_iter();
            parts.map(|part| constant(sources, &tokens[part], krate)).collect()
        }
        ("env", _) => {
            sources.variable(krate, &first_argument(sources, tokens, open, krate)?).cloned()
        }
        ("stringify", [word]) => Some(word.text.to_string()),
        _ => None,
    }
}
