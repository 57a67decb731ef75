//! The facts about each known site. `docs/sites.md` says which are unconfirmed.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::facts::{Api, Numbering, Site};
use crate::base::settings::{Compare, Edition, PageRule, RustVersion};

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
        pages: Vec::new(),
        form: None,
        upload: false,
        language: "Rust".to_owned(),
        target: None,
        features: BTreeMap::new(),
        is_stable: true,
        api: None,
        has_cph_submit: false,
        extension_hosts: &[],
        has_whole_contest_page: false,
        numbering: None,
        may_give_crlf: false,
    }
}

pub fn known() -> Vec<Site> {
    let list = |words: &[&str]| words.iter().map(|&word| word.to_owned()).collect();
    let rust = |minor| Some(RustVersion { minor });
    let linux = || Some("x86_64-unknown-linux-gnu".to_owned());
    vec![
        Site {
            aliases: list(&["boj"]),
            hosts: list(&["acmicpc.net"]),
            editions: vec![Edition(2021), Edition(2024)],
            source_limit: Some(512 << 10),
            compare: Compare::Lines,
            pages: pages(BAEKJOON_PAGES),
            language: "Rust {edition}".to_owned(),
            target: linux(),
            extension_hosts: &["*.acmicpc.net"],
            numbering: Some(Numbering { first: 1000, path: "/problem/" }),
            ..plain("baekjoon")
        },
        Site {
            aliases: list(&["cf"]),
            hosts: list(&["codeforces.com", "codeforces.net", "codeforces.ml", "codeforc.es"]),
            rustc: rust(89),
            editions: vec![Edition(2021), Edition(2024)],
            source_limit: Some(64 << 10),
            cfg: list(&["ONLINE_JUDGE"]),
            stack: Some(256 << 20),
            pages: pages(CODEFORCES_PAGES),
            language: "Rust {edition}".to_owned(),
            target: Some("x86_64-pc-windows-msvc".to_owned()),
            api: Some(Api::CodeforcesStatus),
            has_cph_submit: true,
            extension_hosts: &["*.codeforces.com"],
            has_whole_contest_page: true,
            may_give_crlf: true,
            ..plain("codeforces")
        },
        Site {
            aliases: list(&["lc"]),
            hosts: list(&["leetcode.com", "leetcode.cn"]),
            rustc: rust(88),
            editions: vec![Edition(2024)],
            opt_level: 2,
            crates: crates("itertools@0.14 rand@0.8 regex@1"),
            driver: true,
            pages: pages(LEETCODE_PAGES),
            target: linux(),
            api: Some(Api::LeetcodeQuestions),
            extension_hosts: &["leetcode.com", "leetcode.cn"],
            ..plain("leetcode")
        },
        Site {
            hosts: list(&["atcoder.jp"]),
            rustc: rust(89),
            editions: vec![Edition(2024)],
            source_limit: Some(512 << 10),
            cfg: list(&["atcoder"]),
            crates: crates(ATCODER_CRATES),
            pages: pages(ATCODER_PAGES),
            target: linux(),
            features: features(ATCODER_FEATURES),
            extension_hosts: &["atcoder.jp"],
            ..plain("atcoder")
        },
        Site {
            hosts: list(&["cses.fi"]),
            rustc: rust(75),
            source_limit: Some(128_000),
            pages: pages(CSES_PAGES),
            upload: true,
            target: linux(),
            has_cph_submit: true,
            ..plain("cses")
        },
        Site {
            hosts: list(&["kattis.com"]),
            source_limit: Some(128 << 10),
            ignore_case: true,
            pages: pages(KATTIS_PAGES),
            target: linux(),
            ..plain("kattis")
        },
        Site {
            hosts: list(&["judge.yosupo.jp"]),
            rustc: rust(94),
            editions: vec![Edition(2024)],
            source_limit: Some(1 << 20),
            pages: pages(&[["/problem/{id}", "{id}", ""]]),
            target: linux(),
            ..plain("library-checker")
        },
    ]
}

/// Every name that some known site passes to `--cfg`.
pub fn known_cfgs() -> &'static [String] {
    static OPTIONS: LazyLock<Vec<String>> =
        LazyLock::new(|| known().into_iter().flat_map(|site| site.cfg).collect());
    &OPTIONS
}

/// A type that a site's driver declares, and of which a library may have a copy.
#[derive(Debug)]
pub struct DriverType {
    pub name: &'static str,
    /// Its fields or its variants, in order.
    pub parts: &'static [&'static str],
    /// The functions that the driver gives it.
    pub functions: &'static [&'static str],
}

pub const DRIVER_TYPES: &[DriverType] = &[
    DriverType { name: "ListNode", parts: &["val", "next"], functions: &["new"] },
    DriverType { name: "TreeNode", parts: &["val", "left", "right"], functions: &["new"] },
    DriverType { name: "NestedInteger", parts: &["Int", "List"], functions: &[] },
];

fn crates(list: &str) -> BTreeMap<String, String> {
    let pairs = list.split_whitespace().filter_map(|package| package.split_once('@'));
    pairs.map(|(name, version)| (name.to_owned(), version.to_owned())).collect()
}

fn features(rows: &[(&str, &str)]) -> BTreeMap<String, Vec<String>> {
    let words = |list: &str| list.split_whitespace().map(str::to_owned).collect();
    rows.iter().map(|&(package, list)| (package.to_owned(), words(list))).collect()
}

/// The path of a problem's page, the problem's name, and its form unless that is on the page.
type PageRow = [&'static str; 3];

fn pages(rows: &[PageRow]) -> Vec<PageRule> {
    let rule = |&[path, name, form]: &PageRow| PageRule {
        path: path.to_owned(),
        name: Some(name.to_owned()),
        form: (!form.is_empty()).then(|| form.to_owned()),
    };
    rows.iter().map(rule).collect()
}

const BAEKJOON_PAGES: &[PageRow] = &[
    ["/problem/{id}", "{id}", "/submit/{id}"],
    ["/contest/problem/{contest}/{id}", "contest-{contest}-{id}", ""],
];

/// Rounds, gyms and groups draw their numbers from one series, so their names never meet.
const CODEFORCES_PAGES: &[PageRow] = &[
    ["/contest/{id}/problem/{index}", "{id}{index}", "/contest/{id}/submit/{index}"],
    ["/problemset/problem/{id}/{index}", "{id}{index}", "/problemset/submit/{id}/{index}"],
    ["/gym/{id}/problem/{index}", "{id}{index}", "/gym/{id}/submit/{index}"],
    ["/problemset/gymProblem/{id}/{index}", "{id}{index}", "/gym/{id}/submit/{index}"],
    [
        "/group/{group}/contest/{id}/problem/{index}",
        "{id}{index}",
        "/group/{group}/contest/{id}/submit",
    ],
    [
        "/edu/course/{course}/lesson/{lesson}/{step}/practice/contest/{id}/problem/{index}",
        "{id}{index}",
        "/edu/course/{course}/lesson/{lesson}/{step}/practice/contest/{id}/submit",
    ],
    [
        "/problemsets/acmsguru/problem/{id}/{index}",
        "acmsguru-{index}",
        "/problemsets/acmsguru/submit/{id}/{index}",
    ],
];

const LEETCODE_PAGES: &[PageRow] =
    &[["/problems/{slug}", "{slug}", ""], ["/contest/{contest}/problems/{slug}", "{slug}", ""]];

const ATCODER_PAGES: &[PageRow] = &[[
    "/contests/{contest}/tasks/{task}",
    "{contest}/{task}",
    "/contests/{contest}/submit?taskScreenName={task}",
]];

const CSES_PAGES: &[PageRow] = &[
    ["/problemset/task/{id}", "{id}", "/problemset/submit/{id}/"],
    ["/{course}/task/{id}", "{course}-{id}", "/{course}/submit/{id}/"],
];

const KATTIS_PAGES: &[PageRow] = &[
    ["/problems/{id}", "{id}", "/problems/{id}/submit"],
    [
        "/contests/{contest}/problems/{id}",
        "contest-{contest}/{id}",
        "/contests/{contest}/problems/{id}/submit",
    ],
];

/// As of the language update of 2025.
const ATCODER_CRATES: &str = "
    ac-library-rs@0.2.0 alga@0.9.3 amplify@4.9.0 amplify_derive@4.0.1 amplify_num@0.5.3
    argio@0.2.0 ascii@1.1.0 az@1.2.1 bitset-fixed@0.1.0 bitvec@1.0.1 bstr@1.12.0
    btreemultimap@0.1.1 counter@0.7.0 easy-ext@1.0.2 either@1.15.0 fixedbitset@0.5.7
    getrandom@0.3.3 glidesort@0.1.2 hashbag@0.1.12 im-rc@15.1.0 indexing@0.4.1 indexmap@2.11.0
    itertools-num@0.1.3 itertools@0.14.0 lazy_static@1.5.0 libm@0.2.15 maplit@1.0.2 memoise@0.3.2
    multimap@0.10.1 multiversion@0.8.0 nalgebra@0.34.0 ndarray@0.16.1 num-bigint@0.4.6
    num-complex@0.4.6 num-derive@0.4.2 num-integer@0.1.46 num-iter@0.1.45 num-rational@0.4.2
    num-traits@0.2.19 num@0.4.3 omniswap@0.1.0 once_cell@1.21.3 ordered-float@5.0.0
    pathfinding@4.14.0 permutohedron@0.2.4 petgraph@0.8.2 primal@0.3.3 proconio@0.5.0 rand@0.9.2
    rand_chacha@0.9.0 rand_core@0.9.3 rand_distr@0.5.1 rand_hc@0.4.0 rand_pcg@0.9.0
    rand_xorshift@0.4.0 rand_xoshiro@0.7.0 recur-fn@2.2.0 regex@1.11.2 rpds@1.1.1 rustc-hash@2.1.1
    smallvec@1.15.1 static_assertions@1.1.0 statrs@0.18.0 superslice@1.0.0 tap@1.0.1
    text_io@0.1.13 thiserror@2.0.16 varisat@0.2.2";

/// Those of its manifest, and those that its other crates turn on.
const ATCODER_FEATURES: &[(&str, &str)] = &[
    ("amplify", "c_raw rand stringly_conversions"),
    ("amplify_num", "std"),
    ("either", "use_std"),
    ("getrandom", "std"),
    ("indexing", "experimental_pointer_ranges"),
    ("num-integer", "i128"),
    ("num-iter", "i128"),
    ("num-traits", "i128 libm"),
    ("proconio", "derive"),
    ("rand_core", "os_rng std"),
    ("smallvec", "arbitrary const_generics const_new serde union write"),
];
