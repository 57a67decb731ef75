//! Which findings about a bundle are warnings, and which are refusals.

use anyhow::{Result, anyhow};

use super::values::{errors, reported, site};
use crate::base::fault::{Blame, Fault};
use crate::base::settings::Edition;
use crate::base::site::Site;
use crate::bundle::{Bundle, Weight};
use crate::compile::too_new::VersionReport;
use crate::compile::{Binary, Compiled, Portability};
use crate::prepare::site_checks::{SiteChecked, combine};
use crate::prepare::{BuildFailure, PreparedBundle, Program};

const TOO_LARGE: &str = "the bundle is 11 bytes, and codeforces takes at most 10";

fn bundle(bytes: usize) -> Bundle {
    Bundle::of_text(&"x".repeat(bytes), Edition(2021))
}

/// A site that takes 10 bytes.
fn small_site() -> Site {
    Site { source_limit: Some(10), ..site("codeforces") }
}

fn with_version<T>(made: T, version: VersionReport) -> SiteChecked<T> {
    SiteChecked { here: Ok(made), platform_warnings: Vec::new(), version }
}

fn only_on_the_site<T>() -> SiteChecked<T> {
    let here = Err(errors("no `unix`", &[2]));
    SiteChecked { here, platform_warnings: Vec::new(), version: VersionReport::default() }
}

fn binary() -> Binary {
    Binary { path: "main".into(), lints: Vec::new() }
}

fn too_new() -> VersionReport {
    VersionReport { too_new: vec!["`is_none_or` is too new".into()], ..VersionReport::default() }
}

fn undecided() -> VersionReport {
    VersionReport { undecided: Some("the search stops".into()), ..VersionReport::default() }
}

#[test]
fn a_program_runs_whatever_the_site_might_refuse_and_warns_in_order() {
    let mut bundle = bundle(11);
    bundle.warnings.push("of bundling".into());
    let mut checked = with_version(binary(), too_new());
    checked.platform_warnings.push("of the platform".into());
    let program = Program::for_site(bundle, checked, None, Some(&small_site())).unwrap();
    assert_eq!(
        program.warnings,
        ["of bundling", "of the platform", "`is_none_or` is too new", TOO_LARGE]
    );
}

#[test]
fn a_search_for_newer_rust_that_is_undecided_stops_only_the_handing_in() {
    let program = Program::for_site(bundle(1), with_version(binary(), undecided()), None, None);
    assert!(program.unwrap().warnings.is_empty());

    for (version, message) in
        [(undecided(), "the search stops"), (too_new(), "`is_none_or` is too new")]
    {
        let checked = with_version(Vec::new(), version);
        let prepared = PreparedBundle::checked(bundle(1), checked, "1.89.0", None);
        assert!(prepared.ensure_fits().is_ok());
        assert_eq!(
            reported(prepared.ensure_acceptable().unwrap_err()),
            Fault::in_solution(message)
        );
    }
}

#[test]
fn a_caveat_refuses_nothing() {
    let version =
        VersionReport { caveat: Some("less thorough".into()), ..VersionReport::default() };
    let checked = with_version(Vec::new(), version);
    let prepared = PreparedBundle::checked(bundle(1), checked, "1.89.0", None);
    assert!(prepared.ensure_acceptable().is_ok());
    assert_eq!(prepared.caveat.as_deref(), Some("less thorough"));
    assert_eq!(prepared.checked_by.as_deref(), Some("rustc 1.89.0"));
}

#[test]
fn what_compiles_only_on_the_site_can_be_handed_in_but_not_judged() {
    let prepared = PreparedBundle::checked(bundle(1), only_on_the_site(), "1.89.0", None);
    assert!(prepared.ensure_acceptable().is_ok());
    assert_eq!(
        prepared.warnings,
        ["it compiles for the site, but cannot be judged here: no `unix`"]
    );
    let fault = reported(Program::for_site(bundle(1), only_on_the_site(), None, None).unwrap_err());
    assert_eq!((fault.blame, fault.diagnostics.len()), (Blame::Setup, 1));
}

#[test]
fn a_bundle_fits_up_to_the_sites_limit() {
    let prepared = |bytes| PreparedBundle::unchecked(bundle(bytes), Some(&small_site()));
    assert!(prepared(10).ensure_acceptable().is_ok());
    assert_eq!(reported(prepared(11).ensure_fits().unwrap_err()), Fault::in_solution(TOO_LARGE));
    assert!(matches!(prepared(11).ensure_acceptable(), Err(BuildFailure::TooLarge(_))));
    assert!(PreparedBundle::unchecked(bundle(11), None).ensure_fits().is_ok());
}

#[test]
fn a_bundle_that_is_too_large_names_its_five_heaviest_modules() {
    let mut bundle = bundle(11);
    let weight = |bytes| Weight { module: format!("algo::m{bytes}"), bytes, chain: Vec::new() };
    bundle.modules = (1..=6).rev().map(weight).collect();
    let prepared = PreparedBundle::unchecked(bundle, Some(&small_site()));
    let message = reported(prepared.ensure_fits().unwrap_err()).message;
    let lines = Vec::from_iter(message.lines());
    assert_eq!(lines[0], format!("{TOO_LARGE}; the heaviest modules are:"));
    assert_eq!((lines[1], lines[5]), ("        6  algo::m6", "        2  algo::m2"));
    assert!(lines[6].starts_with("`bundle --explain` shows"), "{message}");
}

fn portability(is_proven: bool) -> Result<Compiled<Portability>> {
    let mut portability = Portability::default();
    portability.is_proven = is_proven;
    Ok(Ok(portability))
}

/// What comes of a compilation for this machine and a check for the site's platform.
fn combined(here: Compiled<()>, on_site: Result<Compiled<Portability>>) -> String {
    match combine(here, on_site, VersionReport::default()) {
        Ok(Ok(SiteChecked { here: Ok(()), .. })) => "compiles".to_owned(),
        Ok(Ok(SiteChecked { here: Err(_), .. })) => "compiles only on the site".to_owned(),
        Ok(Err(errors)) => format!("fails {}", errors.report),
        Err(error) => format!("cannot tell: {error}"),
    }
}

#[test]
fn what_compiles_here_must_also_pass_the_check_for_the_sites_platform() {
    assert_eq!(combined(Ok(()), portability(false)), "compiles");
    assert_eq!(combined(Ok(()), Ok(Err(errors("there", &[1])))), "fails there");
    assert_eq!(combined(Ok(()), Err(anyhow!("no disk"))), "cannot tell: no disk");
}

#[test]
fn what_fails_here_is_let_through_only_if_it_is_proven_to_compile_for_the_site() {
    let here = || Err(errors("here", &[1]));
    assert_eq!(combined(here(), portability(true)), "compiles only on the site");
    assert_eq!(combined(here(), portability(false)), "fails here");
    assert_eq!(combined(here(), Ok(Err(errors("there", &[1])))), "fails here");
    assert_eq!(combined(here(), Err(anyhow!("no disk"))), "fails here");
    assert_eq!(combined(Err(errors("to link", &[])), portability(true)), "fails to link");
}
