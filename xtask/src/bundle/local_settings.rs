//! Warns where a bundle depends on a Cargo setting of this machine.
//!
//! Such a setting is not carried over, because `--cfg local` is there to be off on the site.

use super::options::Options;
use super::output::Bundle;
use super::source::Sources;
use crate::base::files;
use crate::syntax::{Lexed, Span, TokenClass, Tokens, cfg};

pub fn warnings(bundle: &Bundle, sources: &Sources, options: &Options) -> Vec<String> {
    let graph = sources.graph;
    let settings = &graph.settings;
    if settings.cfgs.is_empty() && settings.variables.is_empty() {
        return Vec::new();
    }
    let Ok(code) = Lexed::new(bundle.text.clone()) else { return Vec::new() };
    let place = |index: usize| {
        let place = bundle.source_map.origin(code.bytes(index).start)?;
        Some(format!("{}:{}", files::shown(place.file), place.line))
    };
    let mut warnings = Vec::new();

    // A published crate's conditions are settled, and so no longer stand in the bundle.
    let published = || sources.files().filter(|(_, file)| graph.crates[file.krate].third_party);
    for (option, origin) in &settings.cfgs {
        let is_on_the_site = options.site.is_some_and(|site| site.cfg.contains(option));
        let name = option.split('=').next().unwrap_or(option).trim();
        let test_in = |code: &Lexed| cfg::options(code).find(|&index| code.at(index) == name);
        let in_bundle = || place(test_in(&code)?).filter(|_| !is_on_the_site);
        let in_published = || {
            let mut settled =
                published().filter(|_| !options.site_cfgs.iter().any(|known| known == name));
            settled.find_map(|(id, file)| Some(sources.place(Span::token(id, test_in(file)?))))
        };
        // `feature = "…"` is settled from the manifest in the user's crates too.
        let in_manifest = || (name == "feature").then(|| files::shown(&bundle.sources[0]));
        if let Some(place) = in_manifest().or_else(in_bundle).or_else(in_published) {
            warnings.push(format!(
                "{place}: `--cfg {option}` is set by {origin}, but not in the bundle; if the site \
                 sets it, add it to the site's `cfg` in ladle.toml, and otherwise use a Cargo \
                 feature for what the bundle should keep"
            ));
        }
    }

    for (name, variable) in &settings.variables {
        let literal = format!("{name:?}");
        let is_it =
            |&index: &usize| code.is(index, TokenClass::Literal) && code.at(index) == literal;
        if let Some(place) = (0..code.tokens.len()).filter(is_it).find_map(place) {
            warnings.push(format!(
                "{place}: {name} is set by [env] in {}, but will not be on the site; \
                 `env!({literal})` puts its value in the bundle",
                files::shown(&variable.file)
            ));
        }
    }
    warnings
}
