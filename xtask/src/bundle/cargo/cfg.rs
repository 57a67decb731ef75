//! Settles the `cfg` options of a crate as far as Cargo would, and leaves the rest for the site.

use super::{Crate, platforms};
use crate::syntax::cfg::{Cfg, CfgOptions};

/// Set in a generator, where it lets ladle alter the draws of `algo::Random`. No site sets it.
pub const GENERATOR_CFG: &str = "ladle_generator";

impl CfgOptions for Crate {
    fn option(&self, name: &str, value: Option<&str>) -> Cfg {
        match name {
            "feature" => return value.is_some_and(|value| self.features.contains(value)).into(),
            "true" => return Cfg::True,
            "test" => return self.is_under_test.into(),
            GENERATOR_CFG => return self.is_in_generator.into(),
            "false" | "doc" | "doctest" | "docsrs" | "miri" | "clippy" => {
                return Cfg::False;
            }
            _ => {}
        }
        let written = value.map_or(name.to_owned(), |value| format!("{name} = {value:?}"));
        if self.cfgs.iter().any(|set| set.replace(' ', "") == written.replace(' ', "")) {
            return Cfg::True;
        }
        if !self.third_party {
            return Cfg::Unsettled(written);
        }
        let is_the_sites = name.starts_with("target_")
            || matches!(name, "unix" | "windows" | "panic" | "debug_assertions")
            || self.site_cfgs.iter().any(|known| known == name);
        match value.and_then(|value| platforms::settled(name, value)) {
            Some(settled) => settled.into(),
            None if is_the_sites => Cfg::Unsettled(written),
            // A published crate's own switches are set by its build script or by nobody.
            None => Cfg::False,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::settings::Edition;
    use crate::syntax::Lexed;
    use crate::syntax::cfg::evaluate;

    fn settled(predicate: &str, third_party: bool) -> Option<String> {
        let mut krate = Crate::new("lib", "lib.rs".as_ref(), Edition(2021));
        krate.features.insert("on".to_owned());
        krate.cfgs.push("built".to_owned());
        krate.site_cfgs.push("ONLINE_JUDGE".to_owned());
        krate.third_party = third_party;
        let cfg = evaluate(&Lexed::new(predicate.to_owned()).unwrap(), &krate)?;
        Some(cfg.written().to_owned())
    }

    #[test]
    fn cargos_options_are_settled_and_the_sites_are_left() {
        for (predicate, wanted) in [
            (r#"all(feature = "on", built, unix,)"#, Some("unix")),
            (r#"any(feature = "off", test, ladle_generator)"#, Some("any()")),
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
