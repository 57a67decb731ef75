//! A small use of a crate with many traits makes a small bundle, which still runs.

use super::{clean_bundle, with_dependency, with_library};

const CODEFORCES_LIMIT: usize = 65_536;

#[track_caller]
fn fits(dependency: &str, main: &str, output: &str, limit: usize) {
    let project = with_dependency(dependency, main);
    let bundle = clean_bundle(&project, &[]);
    assert_eq!(project.output_of(&bundle), output);
    assert!(bundle.len() <= limit, "{} bytes", bundle.len());
}

#[test]
fn one_gcd() {
    let main = r#"use num_integer::Integer; fn main() { print!("{}", 84u64.gcd(&36)); }"#;
    fits("num-integer = \"=0.1.47\"", main, "12", 10_000);
}

#[test]
fn small_fractions_leave_big_ones_out() {
    let main = r#"use num_rational::Rational64;
        fn main() {
            let mut total = Rational64::new(0, 1);
            for k in 1..=10 {
                total = total + Rational64::new(1, k);
            }
            print!("{total}");
        }"#;
    fits("num-rational = \"=0.4.2\"", main, "7381/2520", 30_000);
}

#[test]
fn an_ordered_map() {
    let main = r#"fn main() {
            let mut counts = indexmap::IndexMap::new();
            for word in "b a b".split(' ') {
                *counts.entry(word).or_insert(0) += 1;
            }
            for (word, count) in &counts {
                print!("{word}{count}");
            }
        }"#;
    fits("indexmap = \"=2.15.0\"", main, "b2a1", CODEFORCES_LIMIT);
}

#[test]
fn a_wrapper_that_is_used_for_its_order_and_its_hash() {
    let main = r#"use ordered_float::{NotNan, OrderedFloat};
        use std::collections::{BinaryHeap, HashSet};
        fn main() {
            let mut all = vec![OrderedFloat(2.5f64), OrderedFloat(0.5), OrderedFloat(2.5)];
            all.sort();
            let distinct: HashSet<_> = all.iter().collect();
            let mut heap = BinaryHeap::new();
            heap.push(NotNan::new(all[0].0).unwrap());
            print!("{} {}", distinct.len(), heap.pop().unwrap());
        }"#;
    fits("ordered-float = \"=5.0.0\"", main, "2 0.5", 20_000);
}

#[test]
fn seeded_random_numbers() {
    let main = r#"use rand::{rngs::SmallRng, seq::SliceRandom, Rng, SeedableRng};
        fn main() {
            let mut rng = SmallRng::seed_from_u64(7);
            let mut deck: Vec<u32> = (0..8).collect();
            deck.shuffle(&mut rng);
            print!("{deck:?} {}", rng.random_range(0..1000u32));
        }"#;
    fits("rand = \"=0.9.5\"", main, "[4, 5, 3, 6, 0, 7, 2, 1] 172", CODEFORCES_LIMIT);
}

#[test]
fn big_integers() {
    let main = r#"use num_bigint::BigUint;
        fn main() {
            let mut product: BigUint = "10000000000".parse().unwrap();
            for k in 1..=3u32 {
                product *= k;
            }
            print!("{}", &product * &product + 1u32);
        }"#;
    fits("num-bigint = \"=0.4.8\"", main, "3600000000000000000001", 140_000);
}

#[test]
fn a_method_is_found_among_many_traits_that_share_its_name() {
    let spare = |n| format!("pub trait Spare{n} {{ fn part(&self) -> Unit {{ Unit }} }}\n");
    let library = (0..40).map(spare).collect::<String>()
        + "pub struct Unit; pub struct Bag; pub struct One; pub struct Two;
        impl One { pub fn size(&self) -> u8 { 1 } }
        impl Two { pub fn size(&self) -> u8 { 2 } }
        pub trait Own { fn part(&self) -> One { One } }
        impl Own for Bag {}
        pub trait Blanket { fn part(&self) -> Two { Two } }
        impl<T> Blanket for T {}";
    let main = r#"fn own() -> u8 { use lib::Own; lib::Bag.part().size() }
        fn blanket() -> u8 { use lib::Blanket; lib::Bag.part().size() }
        fn main() { print!("{}{}", own(), blanket()); }"#;
    let project = with_library(main, &library);
    let bundle = clean_bundle(&project, &[]);
    assert_eq!(project.output_of(&bundle), "12");
    assert!(!bundle.contains("Spare"), "{bundle}");
}
