//! Seeded libraries and solutions: the bundle prints what the separate crates print, and calls what
//! the whole bundle calls.
//!
//! Every item yields a number made from those of a few earlier items, which it names in one of the
//! many ways that Rust has. Names come from a small pool, so they collide all the time.
//! Beside those items stand types whose impls compete, and code that mixes them.

mod generator;
mod items;
mod routes;
mod shadows;
mod sources;
mod typed_code;
mod typed_library;

use judge_tests::{Project, Ran, cargo_in};

use generator::{CRATES, Generator};
use typed_code::Coder;
use typed_library::Library;

const ITEMS: usize = 30;

fn project(seed: u64) -> String {
    let mut generator = Generator::new(seed);
    let typed = Library::new(&mut generator.random);
    let mut case = format!("--- lib/src/typed.rs\n{}", typed.text);
    let (text, shadowed) = shadows::module(&mut generator.random);
    case += &format!("--- lib/src/shadows.rs\n{text}");
    generator.text[1][0] += "pub mod shadows;\npub mod typed;\n";
    for (krate, name) in CRATES[..2].iter().enumerate() {
        for count in 1..=ITEMS {
            items::add_item(&mut generator, krate);
            if count % 4 == 0 {
                items::add_reexport(&mut generator, krate);
            }
            if count % 3 == 0 {
                let shape = routes::SHAPES[count / 3 % routes::SHAPES.len()];
                routes::add_route(&mut generator, krate, shape);
            }
        }
        let [root, one, two, three] = &generator.text[krate];
        case +=
            &format!("--- {name}/src/lib.rs\npub mod one;\npub mod three {{\n{three}}}\n{root}");
        case +=
            &format!("--- {name}/src/one.rs\npub mod two;\n{one}--- {name}/src/one/two.rs\n{two}");
    }
    let mut numbers: Vec<String> = (0..8).map(|_| generator.reference(2, 0, "crate")).collect();
    // The solution takes about half of the routes, which leaves others to be pruned.
    for index in 0..generator.items.len() {
        if !generator.items[index].below.is_empty() && generator.random.chance(0.5) {
            numbers.push(generator.reference_to(index, 2, 0, "crate"));
        }
    }
    let mut coder = Coder { random: &mut generator.random, library: &typed };
    numbers.extend((0..8).map(|_| {
        format!(
            "{{ use lib::typed::*; use std::ops::{{Add, BitOr, Mul, Shl}}; {} }}",
            coder.number()
        )
    }));
    numbers.extend(shadowed.iter().map(|name| format!("lib::shadows::{name}()")));
    let prints: String =
        numbers.iter().map(|number| format!("println!(\"{{}}\", {number});\n")).collect();
    case + &format!("--- src/main.rs\n{}fn main() {{\n{prints}}}\n", generator.text[2][0])
        + "--- lib/Cargo.toml\n[package]\nname = \"lib\"\nedition = \"2021\"\n\
           [dependencies]\nbase = { path = \"../base\" }\n"
}

/// `LADLE_SEEDS` sets how many are tried.
#[test]
fn a_generated_bundle_prints_what_cargo_run_does() {
    let seeds = std::env::var("LADLE_SEEDS").map_or(10, |count| count.parse().unwrap());
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    std::thread::scope(|scope| {
        for first in 0..threads {
            scope.spawn(move || (first as u64..seeds).step_by(threads).for_each(check));
        }
    });
}

fn check(seed: u64) {
    let text = project(seed);
    let project = Project::from_text(&text);
    let mut cargo = cargo_in(project.scratch.root());
    let expected = Ran::of(cargo.args(["run", "--quiet"]).env("RUSTFLAGS", "-Awarnings"), b"");
    assert_eq!(expected.status, Some(0), "seed {seed}:\n{text}\n{}", expected.stderr);
    let bundle = project.bundle(&["--no-check"]).exits(0).stdout;
    let (output, calls) = project.output_and_calls_of(&bundle);
    assert_eq!(output, expected.stdout, "seed {seed}:\n{text}");
    let whole = project.bundle(&["--no-check", "--no-prune"]).exits(0).stdout;
    assert_eq!(calls.differences_from(&project.calls_of(&whole)), [""; 0], "seed {seed}:\n{text}");
    assert!(
        !bundle.contains("fn spare_") && !bundle.contains("fn spare("),
        "seed {seed}:\n{bundle}"
    );
    let typed = |text: &str| text.matches(" for T").count();
    assert!(typed(&bundle) < typed(&text), "seed {seed} has lost no impl:\n{bundle}");
}
