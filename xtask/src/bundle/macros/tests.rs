use super::*;
use crate::syntax::Lexed;

fn lexed(text: &str) -> Lexed {
    Lexed::new(text.to_owned()).unwrap()
}

fn rules(text: &str) -> MacroRules {
    MacroRules::new(&lexed(text), Dialect::default()).unwrap()
}

fn expansion(text: &str, arguments: &str) -> Option<String> {
    let tokens = rules(text).expand(&lexed(arguments), &Budget::new(10_000))?;
    Some(printed(&tokens, |_| "lib".to_owned()).split_whitespace().collect())
}

#[test]
fn repetitions_nest_and_may_end_in_a_separator() {
    let rules = "($($name:ident: $($n:literal)*),* $(,)?) => { $($(f($name, $n);)*)* }";
    assert_eq!(expansion(rules, "a: 1 -2, b:, c: 3,").unwrap(), "f(a,1);f(a,-2);f(c,3);");
}

#[test]
fn an_operator_is_one_token() {
    let rules = "(= $($t:tt)*) => { short }; ($a:tt $b:tt) => { two }";
    for (arguments, wanted) in
        [("=> 'a", "two"), ("== a", "two"), ("<<= &&", "two"), ("= > 'a", "short")]
    {
        assert_eq!(expansion(rules, arguments).unwrap(), wanted, "{arguments}");
    }
}

#[test]
fn a_fragment_may_hold_commas() {
    let rules = "($t:ty, $e:expr) => { $crate::f::<$t>($e * 2) }";
    let expected = "lib::f::<Map<A,B>>((|a,b|a+b)*2)";
    assert_eq!(expansion(rules, "Map<A, B>, |a, b| a + b").unwrap(), expected);
}

#[test]
fn a_type_may_end_inside_a_token() {
    let expanded = expansion("(<$t:ty> $e:expr) => { $e as $t }", "<Vec<u8>> a >> 1");
    assert_eq!(expanded.unwrap(), "(a>>1)asVec<u8>");
}

#[test]
fn the_first_rule_that_matches_wins() {
    let rules = "($e:expr) => { value }; (_) => { blank }; ($($t:tt)+) => { other }";
    let results = ["1 + 2", "_", "let x", ""].map(|arguments| expansion(rules, arguments));
    assert_eq!(
        results.each_ref().map(Option::as_deref),
        [Some("value"), Some("blank"), Some("other"), None]
    );
}

#[test]
fn a_doc_comment_is_an_attribute() {
    let text = "(#[$doc:meta] $name:ident) => { documented }; ($name:ident) => { bare }";
    assert_eq!(expansion(text, "/// Words.\na").unwrap(), "documented");
    assert_eq!(expansion(text, "// Words.\na").unwrap(), "bare");
    assert!(reads_docs(&lexed(text)));
    assert!(!reads_docs(&lexed("($(#[$any:meta])* $name:ident) => { $(#[$any])* }")));
}

#[test]
fn a_list_is_split_only_if_each_entry_stands_alone() {
    let entries = |template: &str| {
        let rules = rules(&format!("() => {{}}; ($name:ident; $($rest:tt)*) => {{ {template} }}"));
        rules.split_list("list", &lexed("a; b;"), &Budget::new(100)).map(|list| list.entries)
    };
    assert_eq!(entries("struct $name; list!($($rest)*);"), Some(vec![0..2, 2..4]));
    assert_eq!(entries("const $name: u8 = count!($($rest)*); list!($($rest)*);"), None);
}

#[test]
fn a_repetition_is_a_list_only_if_it_is_all_that_the_macro_makes() {
    let split = |template: &str| {
        rules(&format!("($($name:ident;)*) => {{ {template} }}")).split_list(
            "list",
            &lexed("a; b;"),
            &Budget::new(100),
        )
    };
    assert_eq!(
        split("$(struct $name;)*"),
        Some(SplitList { entries: vec![0..2, 2..4], is_recursive: false })
    );
    assert_eq!(split("enum All { $($name),* }"), None);
    assert_eq!(split("$(struct $name;)* const N: usize = count!($($name)*);"), None);
}

#[test]
fn growth_is_bounded() {
    let (rules, budget) = (rules("($($t:tt)*) => { $($t $t)* }"), Budget::new(1000));
    let doubled = |tokens: &Vec<Token>| rules.expand(tokens, &budget);
    assert!(std::iter::successors(Some(lexed("x").to_vec()), doubled).count() < 12);
}
