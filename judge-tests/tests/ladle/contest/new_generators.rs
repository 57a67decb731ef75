//! `new --gen` on a problem with samples.

use std::collections::BTreeSet;
use std::process::Command;

use judge_tests::{Ran, Scratch};
use serde_json::json;

const URL: &str = "https://www.acmicpc.net/problem/1";
const GENERATOR: &str = "solutions/baekjoon/1/gen.rs";
const ARRAY: &str = "4\n7 20 9 7\n";

fn import(scratch: &Scratch, input: &str) -> Ran {
    let task = json!({"name": "Sum", "url": URL, "tests": [{"input": input, "output": input}]});
    scratch.write("task.json", task.to_string()).ladle(&["import", "task.json"]).exits(0)
}

#[test]
fn an_import_fits_a_generator_that_holds_nothing_of_the_users() {
    type Edit = fn(&str) -> String;
    let edits: [(Edit, bool); 4] = [
        (str::to_owned, true),
        (|text| format!("\u{feff}{}", text.replace('\n', "\r\n").replace("    ", "\t")), true),
        (|text| text.replace("1..=100", "1..=9"), false),
        (|text| format!("// n은 50 이하\n{text}"), false),
    ];
    for (edit, is_replaced) in edits {
        let scratch = Scratch::empty();
        let new = scratch.ladle(&["new", URL, "--gen"]).exits(0);
        new.stdout_has("gen.rs  the plain starter (there are no samples)");
        let edited = edit(&scratch.read(GENERATOR));
        scratch.write(GENERATOR, &edited);
        let said = import(&scratch, ARRAY).stdout;
        assert_eq!(said.contains("gen.rs  from the shape of 1 sample"), is_replaced, "{said}");
        let text = scratch.read(GENERATOR);
        assert!(
            if is_replaced { text.contains("vec(n, 1..=20)") } else { text == edited },
            "{text}"
        );
        assert!(!import(&scratch, ARRAY).stdout.contains("gen.rs"));
    }
}

#[test]
fn asking_again_follows_new_samples_but_not_generated_cases() {
    let scratch = Scratch::empty();
    import(&scratch, ARRAY);
    let again = || scratch.ladle(&["new", "1", "--gen"]).exits(0);
    again().stdout_has("Created");
    scratch.write("judge-tests/cases/baekjoon/1/stress-1.in", "1\n99\n");
    again().stdout_has("Exists");
    scratch.write("judge-tests/cases/baekjoon/1/2.in", "1\n30\n");
    again().stdout_has("Replaced").stdout_has("from the shape of 2 samples");
    assert!(scratch.read(GENERATOR).contains("vec(n, 1..=30)"));
}

#[test]
fn a_starter_that_the_user_has_edited_comes_first() {
    let shipped = include_str!("../../../../templates/starters/gen.rs");
    let own = shipped.replace("1..=100", "1..=7");
    for (path, text, said, wanted) in [
        ("gen.rs", shipped, "from the shape", "use algo::prelude::*;"),
        ("gen.rs", &own, "your own starter", "1..=7"),
        ("boj/gen.rs", &own, "your own starter", "1..=7"),
    ] {
        let scratch = Scratch::empty();
        import(scratch.write(&format!("templates/starters/{path}"), text), ARRAY);
        scratch.ladle(&["new", "1", "--gen"]).exits(0).stdout_has(said);
        assert!(scratch.read(GENERATOR).contains(wanted));
    }
}

type Lines<'t> = &'t [Vec<i64>];

fn is_connected(vertices: i64, edges: Lines) -> bool {
    let mut reached = BTreeSet::from([1]);
    for edge in edges.iter().cycle().take(edges.len() * edges.len()) {
        if reached.contains(&edge[0]) || reached.contains(&edge[1]) {
            reached.extend(&edge[..2]);
        }
    }
    reached.into_iter().eq(1..=vertices)
}

/// A sample, and whether an input is valid for a size. A word that is no number counts as its length.
type Format = (&'static str, fn(Lines, i64) -> bool);

const FORMATS: [Format; 8] = [
    ("5 3\n3 1 4 1 50\n1 3\n2 2\n4 5\n", |lines, _| {
        let (n, queries) = (lines[0][0], &lines[2..]);
        let is_range = |it: &Vec<i64>| 1 <= it[0] && it[0] <= it[1] && it[1] <= n;
        [lines[1].len() as i64, queries.len() as i64] == lines[0][..]
            && queries.iter().all(is_range)
    }),
    ("5\n1 2\n3 1\n3 4\n5 3\n", |lines, _| {
        lines.len() as i64 == lines[0][0] && is_connected(lines[0][0], &lines[1..])
    }),
    ("4 5\n1 2 9\n3 2 -7\n3 4 5000000000\n4 1 8\n1 3 8\n", |lines, _| {
        lines.len() as i64 == lines[0][1] + 1 && is_connected(lines[0][0], &lines[1..])
    }),
    ("3 4\nS.#.\n#...\n..#E\n", |lines, size| {
        let (rows, columns) = (lines[0][0], lines[0][1]);
        lines[1..] == vec![vec![columns]; rows as usize] && rows * columns <= size.max(100)
    }),
    ("6\n50 31 30 9 8 2\n", |lines, _| {
        lines[1].len() as i64 == lines[0][0] && lines[1].is_sorted_by(|a, b| a > b)
    }),
    ("3\n2\n2 1\n4\n3 1 4 2\n3\n1 3 2\n", |lines, size| {
        let tests = || lines[1..].chunks(2);
        tests().count() as i64 == lines[0][0]
            && tests()
                .all(|test| BTreeSet::from_iter(test[1].clone()).into_iter().eq(1..=test[0][0]))
            && tests().map(|test| test[0][0]).sum::<i64>() <= size.max(2)
    }),
    ("5\npush 7\npop\npush 20\ntop\npop\n", |lines, _| {
        lines.len() as i64 == lines[0][0] + 1
            && lines[1..].iter().all(|it| it.len() as i64 == it[0] - 2)
    }),
    // The plain starter.
    ("2024-01-31\n", |lines, _| lines[1].len() as i64 == lines[0][0]),
];

/// They are the modules of one program, which takes one compilation.
#[test]
fn written_generators_compile_with_no_warning_and_print_valid_inputs() {
    let all = Scratch::empty();
    let (mut modules, mut calls) = (String::new(), String::new());
    for (index, (sample, _)) in FORMATS.iter().enumerate() {
        let scratch = Scratch::empty();
        import(&scratch, sample);
        scratch.ladle(&["new", "1", "--gen"]).exits(0);
        all.write(
            &format!("g{index}.rs"),
            scratch.read(GENERATOR).replace("fn main", "pub fn main"),
        );
        modules += &format!("mod g{index};\n");
        calls += &format!("g{index}::main(); println!(\"=\");\n");
    }
    all.write("all.rs", format!("{modules}fn main() {{ {calls} }}"));
    let mut rustc = Command::new("rustc");
    Ran::of(rustc.args(["all.rs", "--edition=2021", "-Dwarnings"]).current_dir(all.root()), b"")
        .exits(0);

    let number = |word: &str| word.parse().unwrap_or(word.len() as i64);
    for (seed, size) in [0, 1, 2, 3, 5, 12, 150].repeat(5).into_iter().enumerate() {
        let mut program = Command::new(all.root().join("all"));
        let printed =
            Ran::of(program.args([seed.to_string(), size.to_string()]), b"").exits(0).stdout;
        assert_eq!(printed.matches("=\n").count(), FORMATS.len());
        for (input, (sample, is_valid)) in printed.split("=\n").zip(FORMATS) {
            let lines = Vec::from_iter(input.lines().map(|it| it.split(' ').map(number).collect()));
            assert!(is_valid(&lines, size), "{sample}gave, at size {size}:\n{input}");
        }
    }
}
