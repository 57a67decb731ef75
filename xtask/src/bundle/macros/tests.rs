use super::*;

fn expansion(rules: &str, arguments: &str) -> Option<String> {
    let origin = Origin { krate: 7, local_inner: false, wide_expr: false };
    let rules = Rules::new(rules.parse().unwrap(), origin).unwrap();
    let stream = rules.expand(arguments.parse().unwrap(), &Budget::default())?;
    Some(printed(stream, &|id| format!("crate{id}")).split_whitespace().collect())
}

#[test]
fn repetitions_nest_and_may_end_in_a_separator() {
    let rules = "($($name:ident: $($n:literal)*),* $(,)?) => { $($(f($name, $n);)*)* }";
    assert_eq!(expansion(rules, "a: 1 -2, b:, c: 3,").unwrap(), "f(a,1);f(a,-2);f(c,3);");
}

#[test]
fn an_operator_is_one_token() {
    let rules = "(= $($t:tt)*) => { short }; ($a:tt $b:tt) => { two }";
    assert_eq!(expansion(rules, "=> 'a").unwrap(), "two");
    assert_eq!(expansion(rules, "= > 'a").unwrap(), "short");
}

#[test]
fn a_fragment_may_hold_commas() {
    let rules = "($t:ty, $e:expr) => { $crate::f::<$t>($e * 2) }";
    let expected = "crate7::f::<Map<A,B>>((|a,b|a+b)*2)";
    assert_eq!(expansion(rules, "Map<A, B>, |a, b| a + b").unwrap(), expected);
}

#[test]
fn a_type_may_end_inside_a_token() {
    assert_eq!(
        expansion("(<$t:ty> $e:expr) => { $e as $t }", "<Vec<u8>> a >> 1").unwrap(),
        "(a>>1)asVec<u8>"
    );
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
fn growth_is_bounded() {
    let origin = Origin { krate: 0, local_inner: false, wide_expr: false };
    let rules = Rules::new("($($t:tt)*) => { $($t $t)* }".parse().unwrap(), origin).unwrap();
    let budget = Budget(Cell::new(1000));
    let doubled = |stream: &TokenStream| rules.expand(stream.clone(), &budget);
    assert!(std::iter::successors(Some("x".parse().unwrap()), doubled).count() < 12);
}
