//! Finds `cfg` predicates, and settles them as far as their options are known.

use std::ops::Range;

use super::{Token, TokenClass, Tokens, cfg_select, parse};

/// The options under which some code is compiled.
pub trait CfgOptions {
    /// What is known of `name`, or of `name = "value"`.
    fn option(&self, name: &str, value: Option<&str>) -> Cfg;
}

/// A predicate, as far as it is settled.
#[derive(Debug, Clone, PartialEq)]
pub enum Cfg {
    True,
    False,
    /// What remains of it, for the site's compiler to decide.
    Unsettled(String),
}

impl From<bool> for Cfg {
    fn from(value: bool) -> Self {
        if value { Cfg::True } else { Cfg::False }
    }
}

impl Cfg {
    /// As a predicate that every compiler reads.
    pub fn written(&self) -> &str {
        match self {
            Cfg::True => "all()",
            Cfg::False => "any()",
            Cfg::Unsettled(rest) => rest,
        }
    }

    /// The `#[cfg]` that says this, and a space, unless it always holds.
    pub fn attribute(&self) -> Option<String> {
        (*self != Cfg::True).then(|| format!("#[cfg({})] ", self.written()))
    }

    pub fn negated(self) -> Self {
        match self {
            Cfg::True => Cfg::False,
            Cfg::False => Cfg::True,
            Cfg::Unsettled(rest) => Cfg::Unsettled(format!("not({rest})")),
        }
    }

    pub fn all(parts: impl IntoIterator<Item = Cfg>) -> Self {
        Self::joined("all", Cfg::True, parts)
    }

    pub fn any(parts: impl IntoIterator<Item = Cfg>) -> Self {
        Self::joined("any", Cfg::False, parts)
    }

    fn joined(operator: &str, neutral: Cfg, parts: impl IntoIterator<Item = Cfg>) -> Self {
        let mut unsettled = Vec::new();
        for part in parts {
            match part {
                Cfg::Unsettled(rest) => unsettled.push(rest),
                settled if settled != neutral => return settled,
                _ => {}
            }
        }
        match unsettled.len() {
            0 => neutral,
            1 => Cfg::Unsettled(unsettled.remove(0)),
            _ => Cfg::Unsettled(format!("{operator}({})", unsettled.join(", "))),
        }
    }
}

/// The predicate in `krate`. `None` if the tokens are no predicate, as a macro's `$condition` is
/// not.
pub fn evaluate(tokens: &[Token], krate: &dyn CfgOptions) -> Option<Cfg> {
    let tokens = tokens.unwrapped();
    let name = tokens.first().filter(|token| token.class == TokenClass::Word)?.text;
    match tokens.at(1) {
        "" => Some(krate.option(&name, None)),
        "=" => {
            let [value] = tokens[2..].unwrapped() else { return None };
            Some(krate.option(&name, Some(&parse::string_value(value)?)))
        }
        "(" if tokens.after(1) == tokens.len() => {
            let parts = tokens.arguments(1).into_iter().map(|part| evaluate(&tokens[part], krate));
            let parts = parts.collect::<Option<Vec<Cfg>>>()?;
            match name.as_str() {
                "all" => Some(Cfg::all(parts)),
                "any" => Some(Cfg::any(parts)),
                "not" => Some(Cfg::all(parts).negated()),
                _ => None,
            }
        }
        _ => None,
    }
}

/// The tokens that name an option in a predicate: `unix` and `feature` in
/// `#[cfg(all(unix, feature = "a"))]`.
pub fn options(tokens: &[Token]) -> impl Iterator<Item = usize> {
    let predicates = (0..tokens.len()).flat_map(|index| predicates_after(tokens, index));
    predicates.flatten().filter(|&index| names_option(tokens, index))
}

/// Whether a token of a predicate names an option.
pub fn names_option(tokens: &[Token], index: usize) -> bool {
    tokens.is(index, TokenClass::Word)
        && tokens.at(index) != "_"
        && tokens.at(index + 1) != "("
        && tokens.before(index) != "$"
}

/// The predicates of the attribute or the macro that is named at `name`.
fn predicates_after(tokens: &[Token], name: usize) -> Vec<Range<usize>> {
    let first_argument = |open| Vec::from_iter(tokens.arguments(open).into_iter().next());
    let is_attribute = || {
        tokens.is(name + 1, TokenClass::Open)
            && matches!(tokens.before(name), "[" | "," | "(" | "$meta")
    };
    match (tokens.at(name), tokens.call_at(name)) {
        ("cfg", Some(open)) => first_argument(open),
        ("cfg" | "cfg_attr", None) if is_attribute() => first_argument(name + 1),
        ("cfg_select", Some(open)) => {
            let shifted = |own: Range<usize>| open + 1 + own.start..open + 1 + own.end;
            cfg_select::predicates(&tokens[tokens.inside(open)]).into_iter().map(shifted).collect()
        }
        _ => Vec::new(),
    }
}

/// Whether the option named at `index` is on for `krate`, and only because Cargo sets it.
pub fn is_set_by_cargo(tokens: &[Token], index: usize, krate: &dyn CfgOptions) -> bool {
    let option = tokens.get(option_at(tokens, index)).unwrap_or_default();
    let is_the_compilers = tokens.at(index) == "true" || tokens.at(index).starts_with("target_");
    !is_the_compilers && evaluate(option, krate) == Some(Cfg::True)
}

/// The whole option whose name is at `index`: `unix`, `feature = "a"` or `feature = $name`.
pub fn option_at(tokens: &[Token], index: usize) -> Range<usize> {
    match (tokens.at(index + 1), tokens.at(index + 2)) {
        ("=", "$") => index..index + 4,
        ("=", "") => index..index + 1,
        ("=", _) => index..tokens.after(index + 2),
        _ => index..index + 1,
    }
}
