//! Cuts the definitions out of a header that, like `testlib.h`, is a whole library in one file.
//!
//! | At the top level | Becomes |
//! |---|---|
//! | `int f(int a) { … }` | `int f(int a);` |
//! | `int Stream::read() { … }`, `int Stream::count = 0;` | Nothing |
//! | `Stream inf;`, `int code = 1;` | `extern Stream inf;`, `extern int code;` |
//! | Types, templates, constants, `inline` and `static` functions, directives | The same |
//!
//! This is no parser of C++. What it misreads does not compile, or is defined twice or never, and
//! so does not link. Only a `static` variable could be doubled unnoticed, and that is refused.

use std::ops::Range;

use regex_lite::Regex;

/// The statics of testlib's that keep nothing from one call to the next, so that a second copy does
/// no harm. `vtos` is a function that has one.
const SCRATCH: [&str; 3] =
    ["__testlib_format_buffer", "__testlib_format_buffer_usage_count", "vtos"];

/// `header` with only declarations of what its object file defines, unless that may be unsound.
pub fn of(header: &[u8]) -> Option<Vec<u8>> {
    // One byte is one character here, so places in either text hold for `header` too.
    let text =
        String::from_iter(header.iter().map(|&it| if it.is_ascii() { it as char } else { '?' }));
    let (code, directives) = code_and_directives(&text);
    let is_guarded = text[directives.first()?.clone()].starts_with("#ifndef");
    let reader = HeadReader::new();
    let mut edited = Vec::from_iter(header.iter().map(|&byte| Some(byte)));
    let mut insertions = Vec::new();
    for item in items(&code)? {
        let (head, whole) = (&code[item.head.clone()], &code[item.head.start..item.end]);
        let removed = match reader.kind(head, whole, item.is_function) {
            Kind::Kept => continue,
            Kind::Unsound => return None,
            Kind::Member => item.head.start..item.end,
            Kind::Function => {
                insertions.push((item.end, ";"));
                item.head.end..item.end
            }
            Kind::Variable => {
                insertions.push((item.head.start, "extern "));
                let has_value = code[item.head.end..].starts_with('=');
                if has_value { item.head.end..item.end - 1 } else { continue }
            }
        };
        edited[removed]
            .iter_mut()
            .filter(|byte| **byte != Some(b'\n'))
            .for_each(|byte| *byte = None);
    }
    for place in directives.into_iter().flatten() {
        edited[place] = Some(header[place]);
    }
    let (mut declared, mut copied) = (Vec::new(), 0);
    for (place, insertion) in insertions {
        declared.extend(edited[copied..place].iter().flatten().chain(insertion.as_bytes()));
        copied = place;
    }
    declared.extend(edited[copied..].iter().flatten());
    is_guarded.then_some(declared)
}

/// `text` with spaces for its comments, literals and directives, and the places of the directives.
fn code_and_directives(text: &str) -> (String, Vec<Range<usize>>) {
    let (mut code, mut directives) = (String::new(), Vec::new());
    while let Some(first) = text[code.len()..].chars().next() {
        let (start, rest) = (code.len(), &text[code.len()..]);
        let length = match first {
            '/' if rest.starts_with("/*") => rest[2..].find("*/").map_or(rest.len(), |at| at + 4),
            '/' if rest.starts_with("//") => length_until(rest, b'\n'),
            '#' => length_until(rest, b'\n'),
            '"' | '\'' => length_until(rest, first as u8),
            _ => {
                code.push(first);
                continue;
            }
        };
        directives.extend((first == '#').then_some(start..start + length));
        code.push_str(&" ".repeat(length));
    }
    (code, directives)
}

/// Up to and with the first `end` after the first character that no backslash escapes.
fn length_until(text: &str, end: u8) -> usize {
    let mut at = 1;
    while let Some(&byte) = text.as_bytes().get(at) {
        match byte {
            b'\\' => at += if text[at + 1..].starts_with("\r\n") { 3 } else { 2 },
            _ if byte == end => return at + 1,
            _ => at += 1,
        }
    }
    text.len()
}

/// One declaration or definition at the top level.
struct Item {
    /// What comes before its first `{`, `=` or `;` outside of parentheses.
    head: Range<usize>,
    end: usize,
    /// It ends with a body, and not with a `;`.
    is_function: bool,
}

/// `None` if the brackets do not match, as where an `#if` has two beginnings of one block.
fn items(code: &str) -> Option<Vec<Item>> {
    let (mut items, mut depth) = (Vec::new(), 0_usize);
    let (mut start, mut head_end) = (None, None);
    for (at, c) in code.char_indices().filter(|(_, c)| !c.is_whitespace()) {
        let first = *start.get_or_insert(at);
        // A template's `=` may be that of a default argument.
        let starts_value = c == '=' && !code[first..].starts_with("template");
        if depth == 0 && (matches!(c, '{' | ';') || starts_value) {
            head_end.get_or_insert(at);
        }
        match c {
            '(' | '{' => depth += 1,
            ')' | '}' => depth = depth.checked_sub(1)?,
            _ => {}
        }
        let Some(head) = head_end.map(|end| first..end).filter(|_| depth == 0) else { continue };
        let is_function =
            c == '}' && code[head.clone()].contains('(') && code[head.end..].starts_with('{');
        if is_function || c == ';' {
            items.push(Item { head, end: at + 1, is_function });
            (start, head_end) = (None, None);
        }
    }
    start.is_none().then_some(items)
}

enum Kind {
    Kept,
    Function,
    /// It is defined outside its class, which has declared it.
    Member,
    Variable,
    Unsound,
}

struct HeadReader {
    attribute: Regex,
    type_arguments: Regex,
    member: Regex,
}

impl HeadReader {
    fn new() -> Self {
        let regex = |pattern| Regex::new(pattern).expect("the pattern is sound");
        HeadReader {
            attribute: regex(r"__(attribute__|declspec)\s*\(([^()]|\(([^()]|\([^()]*\))*\))*\)"),
            type_arguments: regex(r"<[^<>]*>"),
            member: regex(r"^[^(]*\w::~?\w+\s*(\(|\[|$)"),
        }
    }

    fn without_type_arguments(&self, mut head: String) -> String {
        while let Some(innermost) = self.type_arguments.find(&head).map(|it| it.range()) {
            head.replace_range(innermost, " ");
        }
        head
    }

    fn kind(&self, head: &str, whole: &str, is_function: bool) -> Kind {
        let head = self.attribute.replace_all(head, " ");
        let is_specialised = head.replace(' ', "").starts_with("template<>");
        // Those of `std::function<int(int)> f` are no parameters.
        let head = self.without_type_arguments(head.into_owned());
        let before_parameters = head.split('(').next().unwrap_or_default();
        let has = |wanted: &[&str]| words(before_parameters).any(|word| wanted.contains(&word));
        if has(&["namespace"]) && !has(&["using"]) {
            return Kind::Unsound;
        }
        if has(&["static"]) {
            let has_state = match is_function {
                true => words(whole).filter(|word| *word == "static").count() > 1,
                false => !head.contains('(') && !has(&["const"]),
            };
            return if has_state && !has(&SCRATCH) { Kind::Unsound } else { Kind::Kept };
        }
        let is_template = has(&["template"]) && !(is_specialised && is_function);
        if is_template || has(&["inline", "constexpr", "extern", "typedef", "using"]) {
            return Kind::Kept;
        }
        if has(&["class", "struct", "enum", "union"]) && !is_function {
            let declares_variable =
                whole.rsplit_once('}').is_some_and(|(_, end)| end.trim() != ";");
            return if declares_variable { Kind::Variable } else { Kind::Kept };
        }
        let is_constant = has(&["const"]) && !head.contains('*');
        match is_function {
            _ if self.member.is_match(&head) => Kind::Member,
            true => Kind::Function,
            false if head.contains('(') || head.is_empty() || is_constant => Kind::Kept,
            false => Kind::Variable,
        }
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_')
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn declared(body: &str) -> Option<String> {
        let text = String::from_utf8(of(format!("#ifndef G\n{body}").as_bytes())?).unwrap();
        Some(Vec::from_iter(text.split_whitespace().skip(2)).join(" "))
    }

    #[test]
    fn what_the_object_file_defines_is_only_declared() {
        for (defined, wanted) in [
            ("std::string f(int a = 1) { return \"}\"; /* { 가 */ }", "std::string f(int a = 1) ;"),
            ("template<> T f<std::string>(T a) { g('}'); }", "template<> T f<std::string>(T a) ;"),
            ("std::vector<int>\nS::read() const { } S::~S() {} S::S() : a(1) {}", ""),
            ("const int S::N = 1; bool S::alive = true;", ""),
            (
                "#if A\n__attribute__ ((format (printf, 2, 3)))\n#endif\nvoid S::f() {}",
                "#if A #endif",
            ),
            ("int f() {\n#if A\r\n1;\n#endif\n}", "int f() #if A #endif ;"),
            ("S inf; double p = f<int>();", "extern S inf; extern double p ;"),
            ("const char *all[] = { \"a\" };", "extern const char *all[] ;"),
            ("std::function<int(V<T>)> f;", "extern std::function<int(V<T>)> f;"),
            ("class C { int a; } c;", "extern class C { int a; } c;"),
        ] {
            assert_eq!(declared(defined).as_deref(), Some(wanted), "{defined}");
        }
    }

    #[test]
    fn what_each_program_needs_whole_is_kept() {
        let kept = "struct S { int f() { return 1; } }; enum E { a = 1 }; class C; int f(int); \
                    const int N = 1; inline int g() { } static int h() { } extern S s; \
                    static char __testlib_format_buffer[9]; static S vtos() { static S s; } \
                    template<class T, class U = void> struct A { }; template<class T> T id(T a) { }";
        assert_eq!(declared(kept).as_deref(), Some(kept));
    }

    #[test]
    fn state_that_would_be_doubled_is_refused() {
        for body in [
            "static int n;",
            "static int f() { static int n; }",
            "namespace { int n; };",
            "void f() {",
        ] {
            assert_eq!(declared(body), None, "{body}");
        }
        assert_eq!(of(b"#pragma once\nint n;"), None);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn no_text_makes_it_panic(body in "[a:;=(){}#/*'\"\\\\\r\n 가]{0,24}") {
            let _ = of(format!("#ifndef G\n{body}").as_bytes());
        }
    }
}
