//! `algo` and the tool each read LeetCode's text, and neither may depend on the other. Both are
//! held to the cases here, so that `cargo run` reads a case as `judge` does.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use algo::leetcode::{ListNode, NestedInteger, TreeNode};
use algo::random::Random;
use xtask::internals::{Settings, Signature};

// These are private to `algo`.
#[allow(dead_code, clippy::collapsible_if)]
#[path = "../../../../templates/algo/src/leetcode/read.rs"]
#[rustfmt::skip]
mod read;
#[path = "../../../../templates/algo/src/leetcode/show.rs"]
#[rustfmt::skip]
mod show;

use read::Reader;
use show::ToText;

/// Cases for one list of parameters.
struct Kind {
    types: &'static [&'static str],
    by_algo: fn(&str) -> Result<String, String>,
    /// Each text, and its values as the site prints them, with a space between.
    good: &'static [(&'static str, &'static str)],
    bad: &'static [&'static str],
    /// Not the site's text, so the tool refuses it. Released programs take it, so `algo` goes on
    /// to.
    loose: &'static [(&'static str, &'static str)],
}

macro_rules! kind {
    ($($type:ty),+; $good:expr; $bad:expr $(; $($loose:expr),*)?) => {
        Kind {
            types: &[$(stringify!($type)),+],
            by_algo: |text| {
                let mut reader = Reader::new(text);
                let values = [$(reader.argument::<$type>()?.text()),+];
                reader.end().map(|()| values.join(" "))
            },
            good: &$good,
            bad: &$bad,
            loose: &[$($($loose),*)?],
        }
    };
}

const CORPUS: &[Kind] = &[
    kind!(i32;
        [("-2147483648", "-2147483648"), ("\u{feff} 0\r\n", "0"), ("Input: n = 7", "7"),
         ("Input\nn =\n7\n", "7"), ("输入：n = 7", "7"), ("7\u{200b}", "7"), ("7。", "7"),
         ("7\nExplanation: it is [7].", "7"), ("7 ©leetcode", "7"), ("7\n解释：七", "7")];
        ["", "2147483648", "1.0", "1e3", "0x10", "1_000", "1,000", "\"1\"", "null",
         "1 2", "= 1", "n = ", "Explanation: 7"];
        ("+1", "1"), ("007", "7")),
    kind!(i64, i64;
        [("9007199254740993\n-1", "9007199254740993 -1"), ("a = 1, b = 2", "1 2"),
         ("a = 1，b = 2", "1 2"), ("1, 2", "1 2"), ("1,b=2", "1 2")];
        ["1", "1,, 2", "1 2 3"];
        ("1,500", "1 500")),
    kind!(u32;
        [("4294967295", "4294967295"), ("n = 00000000000000000000000000001011", "11")];
        ["-1", "4294967296"]),
    kind!(f64;
        [("2", "2.00000"), ("-0.25", "-0.25000"), ("1e-3", "0.00100"), ("2.5E+2", "250.00000")];
        ["1..5", "1e", "half"];
        (".5", "0.50000"), ("1.", "1.00000"), ("01.5", "1.50000"), ("inf", "inf")),
    kind!(bool; [("true", "true"), ("ok = false", "false")]; ["True", "1", "\"true\"", "truth"]),
    kind!(String;
        [(r#""""#, r#""""#), (r#"s = "a = [1], \"b\"\\""#, r#""a = [1], \"b\"\\""#),
         (r#""\ud83d\ude00\/\n\u0001""#, r#""😀/\n\u0001""#), ("\"한\u{a0}，：\"", "\"한\u{a0}，：\""),
         (r#""Explanation: ©leetcode""#, r#""Explanation: ©leetcode""#), ("'a'", r#""a""#)];
        ["a", "\"a", r#""\x""#, r#""\ud83d""#, r#""\u+041""#, "'ab'", "“a”"];
        ("\"a\tb\"", r#""a\tb""#)),
    kind!(Vec<char>;
        [(r#"["a","한"]"#, r#"["a","한"]"#), ("['[', ',']", r#"["[",","]"#)];
        [r#"["ab"]"#, r#"[""]"#, "[a]", r#""ab""#]),
    kind!(Vec<Vec<i32>>, String;
        [("[]\n\"\"", "[] \"\""), ("grid = [[1,\u{a0}2]，\n [ ]], s = \"x\".\n", "[[1,2],[]] \"x\"")];
        ["[1] \"\"", "[[1,]] \"\"", "[[1] \"\"", "[[1 2]] \"\"", "[[,1]] \"\"", "{{1}} \"\""]),
    kind!(Option<Box<ListNode>>;
        [("[]", "[]"), ("head = [1, -2]", "[1,-2]")];
        ["null", "[1,null]", "1->2"]),
    kind!(Option<Rc<RefCell<TreeNode>>>;
        [("[]", "[]"), ("[null]", "[]"), ("[1,null,2,3,null,null,null]", "[1,null,2,3]")];
        ["1", "null", "[null,1]", "[1,null,null,2]", "[1,#]"]),
    kind!(Vec<NestedInteger>; [("[1, [[], -2]]", "[1,[[],-2]]")]; ["1", "[[true]]"]),
];

impl Kind {
    fn signature(&self) -> Signature {
        let parameters = Vec::from_iter(self.types.iter().map(|name| format!("_: {name}")));
        let source = format!("impl Solution {{ fn f({}) {{}} }}", parameters.join(", "));
        Signature::read(&source, Path::new("main.rs"), &Settings::default()).unwrap()
    }
}

/// The tool's reading of `text`, printed by the rules of [`Kind::good`]. The driver's tokens are
/// turned back into text here, so that neither reader is measured by the other.
fn by_tool(kind: &Kind, signature: &Signature, text: &str) -> Option<String> {
    let feed = signature.case(text, "1.in").ok()?.feed;
    let mut rest = &*feed;
    Some(Vec::from_iter(kind.types.iter().map(|name| printed(name, &mut rest))).join(" "))
}

fn printed(name: &str, feed: &mut &str) -> String {
    let (token, rest) = feed.split_once('\n').unwrap();
    *feed = rest;
    let element = match name {
        "f64" => return format!("{:.5}", token.parse::<f64>().unwrap()),
        "String" | "char" => {
            let text;
            (text, *feed) = rest.split_at(token.parse().unwrap());
            return text.text();
        }
        "NestedInteger" if token == "list" => return printed("Vec<NestedInteger>", feed),
        _ if name.starts_with("Vec<") => &name["Vec<".len()..name.len() - 1],
        _ if name.starts_with("Option<") => "i32",
        _ => return token.to_owned(),
    };
    let mut elements = Vec::from_iter((0..token.parse().unwrap()).map(|_| printed(element, feed)));
    while elements.pop_if(|last| last == "null").is_some() {}
    show::list(elements)
}

#[test]
fn both_read_each_case_as_the_corpus_says() {
    for kind in CORPUS {
        let signature = kind.signature();
        let good = kind.good.iter().map(|&(text, values)| (text, Some(values)));
        for (text, values) in good.chain(kind.bad.iter().map(|&text| (text, None))) {
            assert_eq!((kind.by_algo)(text).ok().as_deref(), values, "algo on {text:?}");
            assert_eq!(by_tool(kind, &signature, text).as_deref(), values, "ladle on {text:?}");
        }
        for &(text, values) in kind.loose {
            assert_eq!((kind.by_algo)(text).as_deref(), Ok(values), "algo on {text:?}");
            assert_eq!(by_tool(kind, &signature, text), None, "ladle on {text:?}");
        }
    }
}

#[test]
fn a_damaged_case_that_the_tool_takes_is_read_alike() {
    const PIECES: [&str; 16] =
        ["", "", "[", "]", ",", "，", "\"", "\\", "'", " ", "\n", "0", "1", "-", "null", "k="];
    let (random, mut taken) = (&mut Random::new(3), 0);
    for kind in CORPUS {
        let signature = kind.signature();
        for (text, _) in kind.good.iter().cycle().take(400) {
            let mut letters = Vec::from_iter(text.chars());
            let start = random.range(0..=letters.len());
            let end = letters.len().min(start + random.range(0..=1));
            letters.splice(start..end, PIECES[random.range(0..=PIECES.len() - 1)].chars());
            let text = String::from_iter(letters);
            if let Some(values) = by_tool(kind, &signature, &text) {
                assert_eq!((kind.by_algo)(&text), Ok(values), "{text:?}");
                taken += 1;
            }
        }
    }
    assert!(taken > 500, "only {taken} were compared");
}
