//! A Cargo project written as one text file: a description, then sections headed `--- PATH`.
//!
//! `--- stdin` and `--- stdout` are the program's input and what `cargo run` prints for it.
//! `--- PATH crlf bom` saves a file as Windows would. A missing manifest is filled in with edition
//! 2021, and the root's depends on every `FOLDER/src/lib.rs`. With a description that says
//! `Needs Rust 1.95.`, the project's test is ignored under an older compiler.

use std::fs;
use std::process::Command;

use crate::oracle::{self, CallGraph};
use crate::{Ran, Scratch, repository};

pub struct Project {
    pub scratch: Scratch,
    pub stdin: String,
    pub stdout: String,
}

impl Project {
    /// The project `judge-tests/projects/<name>.case`.
    pub fn named(name: &str) -> Self {
        let path = repository().join("judge-tests/projects").join(format!("{name}.case"));
        Self::from_text(&fs::read_to_string(path).unwrap())
    }

    pub fn from_text(text: &str) -> Self {
        let mut project =
            Project { scratch: Scratch::empty(), stdin: "".into(), stdout: "".into() };
        let mut sections: Vec<(Vec<&str>, String)> = Vec::new();
        for line in text.split_inclusive('\n') {
            match (line.strip_prefix("--- "), sections.last_mut()) {
                (Some(header), _) => {
                    sections.push((header.split_whitespace().collect(), "".into()))
                }
                (None, Some((_, body))) => *body += line,
                (None, None) => {}
            }
        }
        let mut root = "[workspace]\n[dependencies]\n".to_owned();
        let folders =
            sections.iter().filter_map(|(header, _)| header[0].strip_suffix("/src/lib.rs"));
        for name in folders.filter(|name| !name.contains('/')) {
            project.scratch.write(&format!("{name}/Cargo.toml"), manifest(name));
            root += &format!("{name} = {{ path = \"{name}\" }}\n");
        }
        project.scratch.write("Cargo.toml", manifest("case") + &root);
        // With this folder, Cargo asks the compiler about itself once, and not on every call.
        fs::create_dir(project.scratch.root().join("target")).unwrap();
        for (header, mut body) in sections {
            if header.contains(&"crlf") {
                body = body.replace('\n', "\r\n");
            }
            if header.contains(&"bom") {
                body.insert(0, '\u{feff}');
            }
            match header[0] {
                "stdin" => project.stdin = body,
                "stdout" => project.stdout = body,
                path => drop(project.scratch.write(path, body)),
            }
        }
        project
    }

    pub fn bundle(&self, flags: &[&str]) -> Ran {
        Ran::of(self.scratch.command().args(["bundle", "src/main.rs"]).args(flags), b"")
    }

    /// What `bundle` prints when compiled alone, far from the project, in the project's edition.
    pub fn output_of(&self, bundle: &str) -> String {
        self.run(&self.compile(bundle, &["--emit=link", "--crate-name=main"]))
    }

    /// What the oracle for cuts compares of `bundle`.
    pub fn calls_of(&self, bundle: &str) -> CallGraph {
        call_graph(&self.compile(bundle, &[&["--emit=obj"], &oracle::RUSTC_FLAGS[..]].concat()))
    }

    /// Both of these, for the price of one build.
    pub fn output_and_calls_of(&self, bundle: &str) -> (String, CallGraph) {
        let site = self.compile(bundle, &[&["--emit=link,obj"], &oracle::RUSTC_FLAGS[..]].concat());
        (self.run(&site), call_graph(&site))
    }

    /// Gives the folder that has what the compiler made.
    fn compile(&self, bundle: &str, flags: &[&str]) -> Scratch {
        let manifest = self.scratch.read("Cargo.toml");
        let edition = &manifest.split("edition = \"").nth(1).unwrap()[..4];
        let site = Scratch::empty();
        let mut rustc = Command::new("rustc");
        rustc.args(["-", "--edition", edition, "-Cdebug-assertions=off"]).args(flags);
        // Nobody reads the warnings, or the standard library's debug information.
        rustc.args(["-Awarnings", "-Cstrip=debuginfo"]);
        let built = Ran::of(rustc.current_dir(site.root()), bundle.as_bytes());
        assert_eq!(built.status, Some(0), "{bundle}\n{}", built.stderr);
        site
    }

    fn run(&self, site: &Scratch) -> String {
        let binary = site.root().join(format!("main{}", std::env::consts::EXE_SUFFIX));
        Ran::of(&mut Command::new(binary), self.stdin.as_bytes()).exits(0).stdout
    }
}

fn call_graph(site: &Scratch) -> CallGraph {
    CallGraph::read(&fs::read(site.root().join("main.o")).unwrap()).unwrap()
}

fn manifest(name: &str) -> String {
    format!("[package]\nname = \"{name}\"\nversion = \"0.1.0\"\nedition = \"2021\"\n")
}
