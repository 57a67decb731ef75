//! Sets overflow checks package by package, over the user's `[profile.release.package]`.
//!
//! Cargo refuses two overrides that match one package, such as `algo` and `algo@0.1.0`. So a package
//! that the user's configuration names gets its settings under that same key.

use std::collections::BTreeSet;

use cargo_metadata::PackageId;
use rustc_hash::FxHashMap;
use toml_edit::Key;

/// Cargo's arguments. `configured` has the user's keys, and `checked` has the packages that get
/// overflow checks, each as `name@version`.
pub fn arguments(
    configured: &BTreeSet<String>,
    checked: &FxHashMap<PackageId, String>,
) -> Vec<String> {
    let setting = |key: &str, setting: &str| {
        format!("--config=profile.release.package.{}.{setting}", Key::new(key))
    };
    let mut arguments = Vec::new();
    for key in configured {
        let is_checked = checked.iter().any(|(id, spec)| matches(key, id, spec));
        arguments.push(setting(key, "debug-assertions=false"));
        arguments.push(setting(key, &format!("overflow-checks={is_checked}")));
    }
    for (id, spec) in checked {
        if !configured.iter().any(|key| matches(key, id, spec)) {
            arguments.push(setting(spec, "overflow-checks=true"));
        }
    }
    arguments
}

/// A key is a package's id, or its name with as much of its version as the user cares to give.
fn matches(key: &str, id: &PackageId, spec: &str) -> bool {
    let is_start = |start: &str, whole: &str, separators: &[char]| {
        whole
            .strip_prefix(start)
            .is_some_and(|rest| rest.is_empty() || rest.starts_with(separators))
    };
    let url = key.strip_prefix("path+").unwrap_or(key);
    is_start(&key.replace(':', "@"), spec, &['@', '.'])
        || is_start(&format!("path+{url}"), &id.repr, &['#', '@', '.'])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn settings(configured: &[&str]) -> Vec<String> {
        let id = PackageId { repr: "path+file:///cp/algo#0.12.0".to_owned() };
        let checked = FxHashMap::from_iter([(id, "algo@0.12.0".to_owned())]);
        let all = arguments(&configured.iter().map(|&key| key.to_owned()).collect(), &checked);
        all.iter().map(|it| it.replace("--config=profile.release.package.", "")).collect()
    }

    #[test]
    fn a_package_has_one_override_however_the_user_spells_it() {
        let urls = ["path+file:///cp/algo#0.12.0", "file:///cp/algo"];
        for key in ["algo", "algo@0", "algo@0.12", "algo@0.12.0", "algo:0.12.0"].iter().chain(&urls)
        {
            let own = |setting| format!("{}.{setting}", Key::new(*key));
            assert_eq!(
                settings(&[key]),
                ["debug-assertions=false", "overflow-checks=true"].map(own)
            );
        }
    }

    #[test]
    fn other_packages_have_no_checks() {
        for key in ["*", "alg", "algo2", "algo@0.1", "file:///cp"] {
            let own = |setting| format!("{}.{setting}=false", Key::new(key));
            let checked = "\"algo@0.12.0\".overflow-checks=true".to_owned();
            assert_eq!(
                settings(&[key]),
                [own("debug-assertions"), own("overflow-checks"), checked]
            );
        }
    }
}
