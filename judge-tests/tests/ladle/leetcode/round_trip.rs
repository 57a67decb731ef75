//! Random values go through the generated driver, and must come back as they went in.

use algo::random::Random;
use serde_json::{Value, json};

use super::{TREE, optimised_problem, verdicts};

type Generate = fn(&mut Random, usize) -> Value;

const TYPES: [(&str, Generate); 8] = [
    ("Vec<Vec<i64>>", |random, size| json!([random.vec(size, i64::MIN..=i64::MAX), []])),
    ("Vec<u32>", |random, size| json!(random.vec(size, 0..=u32::MAX))),
    ("f64", |random, size| {
        json!(random.range(-999..=999) as f64 / 7_f64.powi(size as i32 * 3 - 20))
    }),
    ("bool", |random, _| json!(random.range(0..=1) == 1)),
    ("Vec<String>", |random, size| json!([random.string(size, LETTERS), "null"])),
    ("Vec<char>", |random, size| json!(Vec::from_iter(random.string(size, LETTERS).chars()))),
    ("Vec<Option<Box<ListNode>>>", |random, size| {
        json!([[], random.vec(size, i32::MIN..=i32::MAX)])
    }),
    ("Vec<Tree>", |random, size| json!([tree(random, size), tree(random, size / 2)])),
];

const LETTERS: &str = "a ,]=\"\\\n\r\t\0\u{7f}\u{a0}한😀";

fn tree(random: &mut Random, size: usize) -> Vec<Option<i32>> {
    let (mut level_order, mut vacancies) = (Vec::new(), 1);
    while vacancies > 0 && level_order.len() < size {
        let node = (random.range(0..=2) > 0).then(|| random.range(-9..=9));
        vacancies += if node.is_some() { 1 } else { -1 };
        level_order.push(node);
    }
    level_order
}

#[test]
fn every_type_survives_the_driver() {
    let echo = |(index, (name, _))| format!("fn echo{index}(&self, x: {name}) -> {name} {{ x }}\n");
    let methods: String = TYPES.into_iter().enumerate().map(echo).collect();
    let source =
        format!("{TREE} struct Echo; impl Echo {{ fn new() -> Self {{ Echo }}\n{methods} }}");

    let random = &mut Random::new(7);
    let (mut names, mut arguments, mut results) =
        (vec![json!("Echo")], vec![json!([])], vec![json!(null)]);
    for size in (0..20).cycle().take(200) {
        for (index, (_, generate)) in TYPES.iter().enumerate() {
            let value = generate(random, size);
            names.push(json!(format!("echo{index}")));
            arguments.push(json!([value]));
            results.push(value);
        }
    }
    let input = format!("{}\n{}\n", json!(names), json!(arguments));
    let answer = format!("{:#}", json!(results));
    let off_by_one = answer.replacen("true", "false", 1);
    let scratch =
        optimised_problem(&source, "tolerance = 0", &[(&input, &answer), (&input, &off_by_one)]);
    assert_eq!(verdicts(&scratch), "AC WA");
}
