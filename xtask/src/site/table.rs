//! The facts about each known site. `docs/sites.md` says which are unconfirmed.

use std::collections::BTreeMap;

use super::Site;
use crate::settings::{Compare, Edition, RustVersion};

/// A site of which nothing special is known.
pub fn plain(name: &str) -> Site {
    Site {
        name: name.to_owned(),
        aliases: Vec::new(),
        hosts: Vec::new(),
        rustc: None,
        toolchain: None,
        editions: vec![Edition(2021)],
        source_limit: None,
        opt_level: 3,
        cfg: Vec::new(),
        stack: None,
        crates: BTreeMap::new(),
        compare: Compare::Tokens,
        ignore_case: false,
        driver: false,
    }
}

pub fn known() -> Vec<Site> {
    let list = |words: &[&str]| words.iter().map(|&word| word.to_owned()).collect();
    let crates =
        |pairs: &[(&str, &str)]| pairs.iter().map(|&(n, v)| (n.into(), v.into())).collect();
    let rust = |minor| Some(RustVersion { minor });
    vec![
        Site {
            aliases: list(&["boj"]),
            hosts: list(&["acmicpc.net"]),
            editions: vec![Edition(2021), Edition(2024)],
            source_limit: Some(512 << 10),
            compare: Compare::Lines,
            ..plain("baekjoon")
        },
        Site {
            aliases: list(&["cf"]),
            hosts: list(&["codeforces.com"]),
            rustc: rust(89),
            editions: vec![Edition(2021), Edition(2024)],
            source_limit: Some(64 << 10),
            cfg: list(&["ONLINE_JUDGE"]),
            stack: Some(256 << 20),
            ..plain("codeforces")
        },
        Site {
            aliases: list(&["lc"]),
            hosts: list(&["leetcode.com", "leetcode.cn"]),
            rustc: rust(88),
            editions: vec![Edition(2024)],
            opt_level: 2,
            crates: crates(&[("rand", "0.8"), ("regex", "1"), ("itertools", "0.14")]),
            driver: true,
            ..plain("leetcode")
        },
        Site {
            hosts: list(&["atcoder.jp"]),
            rustc: rust(89),
            editions: vec![Edition(2024)],
            source_limit: Some(512 << 10),
            crates: crates(&[
                ("ac-library-rs", "0.2.0"),
                ("itertools", "0.14.0"),
                ("num", "0.4.3"),
                ("proconio", "0.5.0"),
                ("rustc-hash", "2.1.1"),
            ]),
            ..plain("atcoder")
        },
        Site {
            hosts: list(&["cses.fi"]),
            rustc: rust(75),
            source_limit: Some(128_000),
            ..plain("cses")
        },
        Site {
            hosts: list(&["kattis.com"]),
            source_limit: Some(128 << 10),
            ignore_case: true,
            ..plain("kattis")
        },
        Site {
            hosts: list(&["judge.yosupo.jp"]),
            rustc: rust(94),
            editions: vec![Edition(2024)],
            source_limit: Some(1 << 20),
            ..plain("library-checker")
        },
    ]
}
