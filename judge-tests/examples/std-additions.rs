//! Lists what each release has added to the standard library, from a toolchain's documentation.
//!
//! ```text
//! cargo run -p judge-tests --example std-additions -- "$(rustc --print sysroot)" \
//!     > xtask/src/compile/too_new/additions/documented.txt
//! ```
//!
//! `additions/mod.rs`, beside that file, describes the lines.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{env, fs};

/// The oldest Rust of any site. What it has is left out.
const OLDEST: u32 = 75;
const WIDTH: usize = 160;
/// Other platforms and processors, and what is not for use.
const LEFT_OUT: [&str; 5] = ["intrinsics", "prelude", "wasi", "wasip2", "darwin"];

#[derive(Default)]
struct Releases {
    /// By module and name.
    items: BTreeMap<(String, String), u32>,
    /// By kind of line, the name of the owner and the member's, and then by the owner's module.
    members: BTreeMap<(&'static str, String, String), BTreeMap<String, u32>>,
    /// Stable types and traits, by name and then by module.
    types: BTreeMap<String, BTreeMap<String, u32>>,
    /// The HTML of each impl's header.
    impls: BTreeMap<String, u32>,
}

fn main() {
    let sysroot = PathBuf::from(env::args_os().nth(1).expect("give the sysroot of a toolchain"));
    let mut releases = Releases::default();
    for krate in ["std", "core", "alloc"] {
        releases.read_module(&sysroot.join("share/doc/rust/html").join(krate), krate, 0);
    }
    println!("# Made by judge-tests/examples/std-additions.rs. Corrections go in by_hand.txt.");
    releases.print();
}

impl Releases {
    /// `since` is the release that brought the module itself.
    fn read_module(&mut self, folder: &Path, module: &str, since: u32) {
        for entry in fs::read_dir(folder).expect("run `rustup component add rust-docs`") {
            let path = entry.unwrap().path();
            let file = path.file_name().unwrap().to_str().unwrap();
            let (kind, name) = match file.split('.').collect::<Vec<_>>()[..] {
                [name] => ("mod", name),
                [kind, name, "html"] if !matches!(kind, "keyword" | "attr") => (kind, name),
                _ => continue,
            };
            let page = if kind == "mod" { path.join("index.html") } else { path.clone() };
            let page = fs::read_to_string(page).unwrap_or_default();
            // A page with no heading only leads to another.
            let Some((_, page)) = page.split_once("class=\"main-heading\"") else { continue };
            let heading = page.split("<section").next().unwrap();
            let is_unstable = heading.split("docblock").next().unwrap().contains("stab unstable");
            let is_foreign = module.ends_with("::arch") && kind == "mod" && name != "x86_64";
            // Thousands of AVX-512's functions are masked forms of others.
            let is_masked = module.ends_with("x86_64") && name.contains("_mask");
            let parent = module.rsplit("::").next().unwrap();
            if is_unstable && kind == "struct" {
                // `Atomic<T>` is unstable, and has the methods of `AtomicU8`.
                self.read_type(page, parent, name, 0);
            }
            if is_unstable || is_foreign || is_masked || LEFT_OUT.contains(&name) {
                continue;
            }
            let stable = stable_since(heading).unwrap_or(since);
            if kind != "primitive" && stable > since {
                let name = if kind == "macro" { format!("{name}!") } else { name.to_owned() };
                // `std::arch` shows no pages for what it takes from `core::arch`.
                for module in [module.to_owned(), module.replace("core::arch", "std::arch")] {
                    self.items.insert((module, name.clone()), stable);
                }
            }
            match kind {
                "mod" => self.read_module(&path, &format!("{module}::{name}"), stable.max(since)),
                "fn" => {
                    if let Some(release) = const_since(heading).filter(|&it| it > stable) {
                        let owner = format!("std{}", &module[module.find("::").unwrap()..]);
                        self.add_member("const", "", &owner, name, release);
                    }
                }
                // An alias's page repeats that of its type.
                "type" => {}
                _ => {
                    let modules = self.types.entry(name.to_owned()).or_default();
                    keep_earliest(modules, parent.to_owned(), stable);
                    self.read_type(page, parent, name, stable);
                }
            }
        }
    }

    fn read_type(&mut self, page: &str, module: &str, owner: &str, since: u32) {
        for chapter in page.split("<h2 id=\"").filter(|it| !it.starts_with("deref-methods")) {
            let has_impls = ["trait-implementations", "implementors", "foreign-impls"];
            let has_members = ["implementations", "required-", "provided-", "variants"];
            let is = |starts: &[&str]| starts.iter().any(|start| chapter.starts_with(start));
            for section in chapter.split("<section id=\"").skip(1) {
                let (section, after) = section.split_once("</section>").unwrap();
                if after.split("docblock").next().unwrap().contains("stab unstable") {
                    continue;
                }
                let id = section.split('"').next().unwrap();
                if is(&has_impls) && id.starts_with("impl-") {
                    let header = between(section, "class=\"code-header\">", "</h3>").unwrap();
                    let header = header.split("<div class=\"where\"").next().unwrap();
                    let stable = stable_since(section).unwrap_or(0);
                    keep_earliest(&mut self.impls, header.to_owned(), stable);
                } else if is(&has_members)
                    && let Some((_, name)) = id.split_once('.')
                {
                    // A second `new` on a page has the id `method.new-1`.
                    let name = name.split('-').next().unwrap();
                    let stable = stable_since(section).unwrap_or(since);
                    self.add_member("member", module, owner, name, stable);
                    if let Some(release) = const_since(section) {
                        let release = if release > stable { release } else { 0 };
                        self.add_member("const", module, owner, name, release);
                    }
                }
            }
        }
    }

    fn add_member(&mut self, kind: &'static str, module: &str, owner: &str, name: &str, at: u32) {
        let modules = self.members.entry((kind, owner.to_owned(), name.to_owned())).or_default();
        keep_earliest(modules, module.to_owned(), at);
    }

    /// The impls that are newer than all the types and traits in them.
    fn impl_patterns(&self) -> BTreeMap<String, u32> {
        let mut patterns = BTreeMap::new();
        for (header, &since) in &self.impls {
            let Some((header, newest_part)) = self.impl_text(header) else { continue };
            let since = if since > newest_part { since } else { 0 };
            let pattern = with_wildcards(&header);
            // Tuples are shown as `(T₁, T₂, …, Tₙ)`, and are listed by hand.
            let Some((implemented, of)) = pattern.split_once(" for ") else { continue };
            if pattern.contains('…') || pattern.starts_with('!') {
                continue;
            }
            // A call of `collect` does not name the items, so it is new only if no items would do.
            let name = implemented.split('<').next().unwrap();
            if matches!(name, "FromIterator" | "Sum" | "Product") {
                keep_earliest(&mut patterns, format!("{name}<_> for {of}"), since);
            }
            keep_earliest(&mut patterns, pattern, since);
        }
        patterns
    }

    /// The text of a header, and the newest release of what it names. `None` if that is unstable.
    fn impl_text(&self, html: &str) -> Option<(String, u32)> {
        let (mut text, mut newest) = (String::new(), 0);
        let is_in_path = |c: char| c.is_alphanumeric() || c == '_' || c == ':';
        for piece in html.split('<') {
            let (tag, words) = piece.split_once('>').unwrap_or(("", piece));
            let path = between(tag, "title=\"", "\"").unwrap_or("");
            let mut segments = path.rsplit([':', ' ']).filter(|it| !it.is_empty());
            if let (Some(name), Some(module)) = (segments.next(), segments.next()) {
                let modules = self.types.get(name)?;
                newest = newest.max(*modules.get(module)?);
                if text.ends_with("::") {
                    text.truncate(text.trim_end_matches(is_in_path).len());
                }
                // `Range` and `Error` each name several types.
                if modules.len() > 1 && !path.starts_with("trait") {
                    text += &format!("{module}::");
                }
                text += name;
            } else {
                text += &words.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&");
            }
        }
        Some((text, newest))
    }

    fn print(&self) {
        let mut names = BTreeMap::<(u32, &str, String), BTreeSet<&str>>::new();
        for ((module, name), &since) in &self.items {
            names.entry((since, "item", module.clone())).or_default().insert(name);
        }
        for ((kind, owner, name), modules) in &self.members {
            // The `Entry` of one map may gain a method before that of the other.
            let agree = modules.values().min() == modules.values().max();
            for (module, &since) in modules {
                let owner = if agree { owner.clone() } else { format!("{module}::{owner}") };
                names.entry((since, kind, owner)).or_default().insert(name);
            }
        }
        let mut owners = BTreeMap::<_, Vec<String>>::new();
        for ((since, kind, owner), names) in names {
            owners.entry((since, kind, names)).or_default().push(owner);
        }
        let mut lines = BTreeSet::new();
        for ((since, kind, names), owners) in owners {
            let start = format!("1.{since} {kind} {}", owners.join(","));
            let mut line = start.clone();
            for name in names {
                if line.len() + name.len() >= WIDTH && line != start {
                    lines.insert((since, std::mem::replace(&mut line, start.clone())));
                }
                line += &format!(" {name}");
            }
            lines.insert((since, line));
        }
        for (pattern, since) in self.impl_patterns() {
            lines.insert((since, format!("1.{since} impl {pattern}")));
        }
        for (_, line) in lines.iter().filter(|(since, _)| *since > OLDEST) {
            println!("{line}");
        }
    }
}

fn keep_earliest(releases: &mut BTreeMap<String, u32>, key: String, release: u32) {
    let known = releases.entry(key).or_insert(release);
    *known = release.min(*known);
}

fn stable_since(html: &str) -> Option<u32> {
    minor_after(html, "title=\"Stable since Rust version 1.")
}

fn const_since(html: &str) -> Option<u32> {
    minor_after(html, "onst since 1.")
}

fn minor_after(html: &str, start: &str) -> Option<u32> {
    between(html, start, ".")?.parse().ok()
}

fn between<'t>(text: &'t str, start: &str, end: &str) -> Option<&'t str> {
    Some(text.split_once(start)?.1.split_once(end)?.0)
}

/// `impl<'a, T> From<&'a mut [T]> for Rc<[T]>` gives `From<&mut [_]> for Rc<[_]>`.
fn with_wildcards(header: &str) -> String {
    let (generics, header) = split_generics(header.split_once("impl").unwrap().1);
    let parameters: Vec<&str> = generics
        .split(',')
        .filter_map(|parameter| parameter.split(':').next()?.split_whitespace().last())
        .collect();
    let ends_word = |c: char| !c.is_alphanumeric() && c != '_' && c != '\'';
    let mut pattern = String::new();
    for piece in header.trim().split_inclusive(ends_word) {
        let (word, rest) = piece.split_at(piece.trim_end_matches(ends_word).len());
        pattern += match word {
            _ if word.starts_with('\'') => "'_",
            _ if parameters.contains(&word) => "_",
            _ => word,
        };
        pattern += rest;
    }
    pattern.replace("&'_ ", "&").replace("<'_>", "").replace("'_, ", "")
}

/// `<T, const N: usize> rest` gives what is between the angle brackets, and the rest.
fn split_generics(text: &str) -> (&str, &str) {
    let mut depth = 0;
    for (index, character) in text.char_indices() {
        match character {
            '<' => depth += 1,
            '>' if !text[..index].ends_with('-') => depth -= 1,
            _ => {}
        }
        if depth == 0 {
            return (text.get(1..index).unwrap_or(""), &text[index + 1..]);
        }
    }
    ("", text)
}
