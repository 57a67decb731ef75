//! Splits the arguments of std's `cfg_select!` into its arms.
//!
//! ```text
//! cfg_select! { unix => { mod unix; } feature = "wide" => wide(1, 2), _ => {} }
//! ```

use std::ops::Range;

use super::cfg::{self, Cfg, CfgOptions};
use super::{Token, TokenClass, Tokens};

pub struct Arm {
    /// All of it, with any comma at its end.
    pub tokens: Range<usize>,
    /// What the call becomes if the arm is chosen. Braces around it are no part of that.
    pub body: Range<usize>,
    /// When it is chosen: its predicate holds, and no earlier one does.
    pub cfg: Cfg,
}

/// `None` if the tokens are no list of arms.
pub fn arms(tokens: &[Token], krate: &dyn CfgOptions) -> Option<Vec<Arm>> {
    let predicates = predicates(tokens);
    if predicates.first()?.start != 0 {
        return None;
    }
    let ends = predicates.iter().skip(1).map(|next| next.start).chain([tokens.len()]);
    let (mut arms, mut otherwise) = (Vec::new(), Cfg::True);
    for (predicate, end) in predicates.iter().zip(ends) {
        let written = predicate.end + 1..end - usize::from(tokens.before(end) == ",");
        if written.is_empty() {
            return None;
        }
        let has_braces =
            tokens.at(written.start) == "{" && tokens.after(written.start) == written.end;
        let own = match &tokens[predicate.clone()] {
            [only] if only.text == "_" => Cfg::True,
            other => cfg::evaluate(other, krate)?,
        };
        arms.push(Arm {
            tokens: predicate.start..end,
            body: if has_braces { tokens.inside(written.start) } else { written },
            cfg: Cfg::all([otherwise.clone(), own.clone()]),
        });
        otherwise = Cfg::all([otherwise, own.negated()]);
    }
    Some(arms)
}

/// The predicate of each arm. It is read backwards from its `=>`, since only a parser could tell
/// where the expression before it ends.
pub fn predicates(tokens: &[Token]) -> Vec<Range<usize>> {
    let before = |arrow: usize| {
        let last = tokens.partner(arrow.checked_sub(1)?);
        let start = match (tokens.before(last), tokens.at(last)) {
            ("=", _) => last.checked_sub(2)?,
            (_, "(") => last.checked_sub(1)?,
            _ => return Some(last..arrow),
        };
        tokens.is(start, TokenClass::Word).then_some(start..arrow)
    };
    let arrows = tokens.tree_starts(0..tokens.len()).filter(|&it| tokens.at(it) == "=>");
    arrows.filter_map(before).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::Lexed;

    /// `test` is off, every feature is on, and the rest is unsettled.
    struct AllFeatures;

    impl CfgOptions for AllFeatures {
        fn option(&self, name: &str, _: Option<&str>) -> Cfg {
            match name {
                "test" => Cfg::False,
                "feature" => Cfg::True,
                _ => Cfg::Unsettled(name.to_owned()),
            }
        }
    }

    fn read(text: &str) -> Option<Vec<String>> {
        let code = Lexed::new(text.to_owned()).unwrap();
        let line = |arm: Arm| format!("{}: {}", arm.cfg.written(), code.slice(arm.body));
        Some(arms(&code, &AllFeatures)?.into_iter().map(line).collect())
    }

    #[test]
    fn an_arm_is_chosen_if_no_earlier_one_is() {
        let text = r#"test => { a; } unix => f::<A, B>(1), not(windows) => if b { c } else { d }
            feature = "on" => { e }, _ => g"#;
        let wanted = [
            "any(): a;",
            "unix: f::<A, B>(1)",
            "all(not(unix), not(windows)): if b { c } else { d }",
            "all(not(unix), not(not(windows))): e",
            "any(): g",
        ];
        assert_eq!(read(text).unwrap(), wanted);
    }

    #[test]
    fn other_tokens_have_no_arms() {
        for text in ["", "=>", "a =>", "a => ,", "a b => c", "a => b => c", "= 1 => a", "1 => a"] {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
