//! A Cargo project written as one text file: a description, then sections headed `--- PATH`.
//!
//! `--- stdin` and `--- stdout` are the program's input and what `cargo run` prints for it.
//! `--- PATH crlf bom` saves a file as Windows would. A missing manifest is filled in with edition
//! 2021, and the root's depends on every `FOLDER/src/lib.rs`.

use std::fs;
use std::process::Command;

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
        let manifest = self.scratch.read("Cargo.toml");
        let edition = &manifest.split("edition = \"").nth(1).unwrap()[..4];
        let site = Scratch::empty();
        let binary = site.root().join(format!("main{}", std::env::consts::EXE_SUFFIX));
        let mut rustc = Command::new("rustc");
        rustc.args(["-", "--edition", edition, "-Cdebug-assertions=off", "-o"]).arg(&binary);
        let built = Ran::of(rustc.current_dir(site.root()), bundle.as_bytes());
        assert_eq!(built.status, Some(0), "{bundle}\n{}", built.stderr);
        Ran::of(&mut Command::new(binary), self.stdin.as_bytes()).exits(0).stdout
    }
}

fn manifest(name: &str) -> String {
    format!("[package]\nname = \"{name}\"\nversion = \"0.1.0\"\nedition = \"2021\"\n")
}
