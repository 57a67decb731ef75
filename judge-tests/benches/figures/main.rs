//! Every figure in docs/performance.md, beside cargo-equip and oj where they are installed.
//!
//! `cargo figures` prints them all, and `cargo figures judging` one section.

mod bundling;
mod first_build;
mod judging;
mod library;
mod race;
mod saving;
mod workspace;

/// The usual size, and ten times that.
const SCALES: [usize; 2] = [1, 10];

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    // `cargo test --all-targets` runs this too, and without `--bench`.
    if !arguments.iter().any(|argument| argument == "--bench") {
        return;
    }
    let sections: [(&str, fn()); 6] = [
        ("bundling", bundling::report),
        ("judging", judging::report),
        ("saving", saving::report),
        ("workspace", workspace::report),
        ("library", library::report),
        ("first-build", first_build::report),
    ];
    for (name, report) in sections {
        if arguments.len() == 1 || arguments.iter().any(|argument| argument == name) {
            println!("\n## {name}");
            report();
        }
    }
}
