//! Runs the stages in order, for the edition that suits the solution and its libraries.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Error, Result};

use super::budget::{self, Budget, STEP_LIMIT};
use super::cargo::{CrateId, Graph};
use super::edits::Layout;
use super::print::{Printed, Whitespace, licence};
use super::references::Mistake;
use super::semantics::Semantics;
use super::source::{Loader, Sources};
use super::syntax::{FileId, Span};
use super::{Bundle, Options, collect, editions, edits, liveness, local_settings, print, weights};
use crate::fault::Rejected;
use crate::settings::Edition;

pub enum Outcome {
    Bundled(Box<Bundle>),
    /// The code uses a procedural macro of `krate`, which the site does not provide.
    MissingProcMacro {
        krate: CrateId,
        error: Error,
    },
}

/// Bundles in the oldest edition on offer that will do.
pub fn run(graph: &Graph, loader: &dyn Loader, options: &Options) -> Result<Outcome> {
    let own = graph.solution().edition;
    let usual = options.site.map_or(own, |site| site.edition_for(own));
    let newer_on_offer = |edition| {
        options.site.map(|site| site.edition_for(edition)).filter(|&offered| offered > usual)
    };
    let in_edition = |edition| in_edition(Sources::new(graph, loader, edition), options);

    let (mut outcome, needed) = in_edition(usual)?;
    if let Some((needed, place)) = needed
        && let Some(newer) = newer_on_offer(needed)
    {
        outcome = in_edition(newer)?.0;
        if let Outcome::Bundled(bundle) = &mut outcome {
            bundle.other_edition = Some(usual);
            bundle.warnings.push(format!(
                "{place}: this needs edition {needed}, so hand it in as Rust {newer}"
            ));
        }
    } else if let Outcome::Bundled(bundle) = &mut outcome {
        let editions =
            bundle.renames.libraries.values().map(|&(krate, _)| graph.crates[krate].edition);
        bundle.other_edition = editions.max().and_then(newer_on_offer);
    }
    Ok(outcome)
}

/// Also gives any newer edition that a library is seen to need, and the `file:line` that shows it.
fn in_edition(sources: Sources, options: &Options) -> Result<(Outcome, Option<(Edition, String)>)> {
    let budget = Budget::new(STEP_LIMIT);
    let map = collect::collect(sources, &budget)?;
    let (sources, graph) = (&map.sources, map.sources.graph);
    let sema = Semantics::new(&map, options.supplied, &budget);
    let liveness = liveness::solve(&sema, options.prune)?;
    if let Some(mistake) = liveness.notes.mistakes.first() {
        return Ok((refusal(sources, mistake)?, None));
    }
    let migration = editions::migrate(&sema, &liveness);
    let layout = Layout::new(&sema, &liveness);
    let edits = edits::plan(&sema, &liveness, &migration, &layout)?;
    budget::check(&budget, sources, Span::token(FileId::ENTRY, 0))?;

    let (whitespace, not_minified) = if options.minify {
        print::tightest(&map, &liveness)
    } else {
        (Whitespace::AsWritten, None)
    };
    let notices: Vec<String> =
        layout.libraries.iter().map(|&krate| licence::notice(&map[krate])).collect();
    let Printed { text, source_map, sizes } =
        print::print(&map, &layout, &edits, whitespace, &notices);

    let entry = &graph.solution().root;
    let read = source_map.files.iter().map(|(path, _)| path).chain(&edits.data_files);
    let others: BTreeSet<&PathBuf> =
        read.chain(&graph.inputs).chain(&graph.lock_file).filter(|path| *path != entry).collect();
    let mut bundle = Bundle {
        text,
        edition: sources.edition,
        sources: [entry].into_iter().chain(others).cloned().collect(),
        imports: edits.site_crates.iter().map(|&krate| map[krate].clone()).collect(),
        lock_file: graph.lock_file.clone(),
        modules: weights::of(&sema, &liveness, &sizes),
        items: weights::items(&map, &liveness),
        warnings: migration
            .warnings
            .into_iter()
            .chain(edits.warnings)
            .chain(not_minified)
            .collect(),
        other_edition: None,
        source_map,
        renames: layout.renames(&map, &liveness),
    };
    bundle.warnings.extend(local_settings::warnings(&bundle, sources, options.site));
    let needed = migration.needed.map(|(edition, span)| (edition, sources.place(span)));
    Ok((Outcome::Bundled(Box::new(bundle)), needed))
}

fn refusal(sources: &Sources, mistake: &Mistake) -> Result<Outcome> {
    match *mistake {
        Mistake::At(span, ref message) => Err(sources.error(span, message)),
        Mistake::Located(ref message) => Err(Rejected(message.clone()).into()),
        Mistake::MissingProcMacro { krate, name, span } => {
            let message = format!(
                "`{name}` is a procedural macro from {}, which cannot be bundled and which the site does not \
                 provide; write out what it makes, or list the crate under the site's `crates` in ladle.toml \
                 if it is there",
                sources.crates[krate].package
            );
            Ok(Outcome::MissingProcMacro { krate, error: sources.error(span, message) })
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::bundle::fixture::Fixture;
    use crate::bundle::on_large_stack;

    /// Each word stands alone, so that any of them can be dropped or put in another's place.
    const LIBRARY: &str = r#"# ! [ no_std ] extern crate self as me ; pub use self :: { a :: * , b :: C as D } ;
        macro_rules ! m { ( $ ( $ i : item ) * ) => { $ ( # [ cfg ( unix ) ] $ i ) * } ; ( $ t : ty , $ e : expr ) => { < $ t > :: f ( $ e ) } }
        # [ macro_export ( local_inner_macros ) ] macro_rules ! l { ( $ ( $ n : ident ; ) * ) => { $ ( impl $ n { pub fn g ( & self ) { $ crate :: f ( ) } } ) * } }
        m ! { pub mod a { pub ( crate ) struct A ( u8 ) ; } pub mod b { pub enum C { V } } } l ! { A ; D ; }
        thread_local ! ( static T : u8 = 1 ) ; extern "C" { fn e ( ) ; } pub trait R < T > where T : Sized { type O ; fn r ( self ) { } }
        type B < T > = [ T ; 1 ] ; impl < T : R < u8 > > R < D > for B < T > { type O = & 'static R ; }
        pub fn f ( x : B < A > ) -> impl Sized { use D :: * ; # [ cfg ( test ) ] let y = m ! ( A , 1 + 2 ) ; [ 1 ] . into_iter ( ) . try_into ( ) ;
        match x { V => print ! ( "{T}" , include_str ! ( "t" ) , env ! ( "E" ) ) , _ => m ! ( A , | | x . 0 . g ( ) ) } }"#;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 200, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        /// A published crate's syntax is not checked, and neither is an expansion's.
        #[test]
        fn broken_code_is_bundled_or_refused_with_its_place(changes: [(u16, Option<u16>); 3], edition in 0..4usize) {
            let mut words: Vec<&str> = LIBRARY.split_whitespace().collect();
            let movable: Vec<usize> = (0..words.len()).filter(|&index| !"()[]{}".contains(words[index])).collect();
            let pick = |number: u16| movable[usize::from(number) % movable.len()];
            for (place, source) in changes {
                words[pick(place)] = source.map_or("", |source| words[pick(source)]);
            }
            let edition = [2015, 2018, 2021, 2024][edition];
            let text = format!("fn main() {{ lib::f() }}\n--- lib/lib.rs {edition}\n{}\n--- lib/t", words.join(" "));
            let mut fixture = Fixture::new(&text);
            fixture.krate("lib").third_party = true;
            match on_large_stack(move || fixture.bundle(false)) {
                Ok(bundle) => prop_assert_eq!(bundle.text.lines().next(), text.lines().next()),
                Err(error) => prop_assert!(error.to_string().starts_with("lib/lib.rs:1:"), "{error}"),
            }
        }
    }
}
