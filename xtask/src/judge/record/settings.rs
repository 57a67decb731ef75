//! The settings that a verdict rests on, from `problem.toml`, `ladle.toml` and the site's facts.

use crate::base::files;
use crate::base::settings::{Config, Settings};
use crate::base::site::Site;
use crate::workspace::Problem;

/// A setting counts unless it is named here, so a new one errs towards "outdated".
pub fn digest(problem: &Problem, config: &Config) -> String {
    let as_written = Settings {
        // These change no verdict, but for the site that they choose.
        title: None,
        url: None,
        site: None,
        multi_test: false,
        validator: None,
        // These show in the cases and the bundle.
        cases: None,
        edition: None,
        minify: false,
        // These count as they are in effect, so stating a default changes nothing.
        time_limit: None,
        memory_limit: None,
        stack_limit: None,
        compare: None,
        ignore_case: None,
        output_limit: problem.settings.output_limit.or(config.output_limit),
        ..problem.settings.clone()
    };
    let limits = (problem.time_limit(), problem.memory_limit(), problem.stack_limit());
    let comparison = (problem.compare(), problem.ignore_case());
    let (build, checker) = (problem.site.as_ref().map(build_facts), problem.foreign_checker());
    files::fingerprint([format!("{as_written:?} {limits:?} {comparison:?} {build:?} {checker:?}")])
}

/// How the site compiles and runs a bundle.
fn build_facts(site: &Site) -> String {
    let Site { rustc, toolchain, opt_level, cfg, crates, features, target, .. } = site;
    let switches = (site.is_stable, site.driver, site.may_give_crlf);
    format!("{:?}", (rustc, toolchain, opt_level, cfg, crates, features, target, switches))
}
