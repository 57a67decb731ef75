//! Settles `cfg` predicates as far as Cargo would, and leaves the rest for the site.

use std::ops::Range;

use super::{Class, Token, Tokens, cfg_select, parse, platforms};
use crate::bundle::cargo::Crate;
use crate::site;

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
pub fn evaluate(tokens: &[Token], krate: &Crate) -> Option<Cfg> {
    let tokens = tokens.unwrapped();
    let name = tokens.first().filter(|token| token.class == Class::Word)?.text;
    match tokens.at(1) {
        "" => Some(option(&name, None, krate)),
        "=" => {
            let [value] = tokens[2..].unwrapped() else { return None };
            Some(option(&name, Some(&parse::string_value(value)?), krate))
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

fn option(name: &str, value: Option<&str>, krate: &Crate) -> Cfg {
    match name {
        "feature" => return value.is_some_and(|value| krate.features.contains(value)).into(),
        "true" => return Cfg::True,
        "false" | "test" | "doc" | "doctest" | "docsrs" | "miri" | "clippy" => return Cfg::False,
        _ => {}
    }
    let written = value.map_or(name.to_owned(), |value| format!("{name} = {value:?}"));
    if krate.cfgs.iter().any(|set| set.replace(' ', "") == written.replace(' ', "")) {
        return Cfg::True;
    }
    if !krate.third_party {
        return Cfg::Unsettled(written);
    }
    let is_the_sites = name.starts_with("target_")
        || matches!(name, "unix" | "windows" | "panic" | "debug_assertions")
        || site::is_set_by_a_site(name);
    match value.and_then(|value| platforms::settled(name, value)) {
        Some(settled) => settled.into(),
        None if is_the_sites => Cfg::Unsettled(written),
        // A published crate's own switches are set by its build script or by nobody.
        None => Cfg::False,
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
    tokens.is(index, Class::Word)
        && tokens.at(index) != "_"
        && tokens.at(index + 1) != "("
        && tokens.before(index) != "$"
}

/// The predicates of the attribute or the macro that is named at `name`.
fn predicates_after(tokens: &[Token], name: usize) -> Vec<Range<usize>> {
    let first_argument = |open| Vec::from_iter(tokens.arguments(open).into_iter().next());
    let is_attribute = || {
        tokens.is(name + 1, Class::Open) && matches!(tokens.before(name), "[" | "," | "(" | "$meta")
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
pub fn is_set_by_cargo(tokens: &[Token], index: usize, krate: &Crate) -> bool {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bundle::syntax::Lexed;
    use crate::settings::Edition;

    fn settled(predicate: &str, third_party: bool) -> Option<String> {
        let mut krate = Crate::new("lib", "lib.rs".as_ref(), Edition(2021));
        krate.features.insert("on".to_owned());
        krate.cfgs.push("built".to_owned());
        krate.third_party = third_party;
        let cfg = evaluate(&Lexed::new(predicate.to_owned()).unwrap(), &krate)?;
        Some(cfg.written().to_owned())
    }

    #[test]
    fn cargos_options_are_settled_and_the_sites_are_left() {
        for (predicate, wanted) in [
            (r#"all(feature = "on", built, unix,)"#, Some("unix")),
            (r#"any(feature = "off", test)"#, Some("any()")),
            (
                r#"not(any(local, target_os = "haiku"))"#,
                Some(r#"not(any(local, target_os = "haiku"))"#),
            ),
            ("all($condition)", None),
        ] {
            assert_eq!(settled(predicate, false).as_deref(), wanted, "{predicate}");
        }
    }

    #[test]
    fn a_published_crate_loses_its_own_switches_and_rare_platforms() {
        let predicate = r#"any(local, target_os = "haiku", target_os = "linux", ONLINE_JUDGE)"#;
        assert_eq!(settled(predicate, true).unwrap(), r#"any(target_os = "linux", ONLINE_JUDGE)"#);
        assert_eq!(settled(r#"target_has_atomic = "ptr""#, true).unwrap(), "all()");
    }
}
