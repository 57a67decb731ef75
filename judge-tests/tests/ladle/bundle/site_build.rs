//! Every command compiles as the site does, whatever this machine has.

use judge_tests::{Project, Ran, Scratch};

use super::{clean_bundle, with_library};

/// `a.rs`, with one case whose answer is `site`.
fn loose(source: &str) -> Scratch {
    let scratch = Scratch::empty();
    scratch.write("a.rs", source).write("test/1.in", "").write("test/1.out", "site");
    scratch
}

fn run(scratch: &Scratch, variables: &[(&str, &str)], words: &str) -> Ran {
    Ran::of(scratch.command().envs(variables.iter().copied()).args(words.split(' ')), b"")
}

#[test]
fn the_check_fails_wherever_a_real_build_does() {
    let generic = "fn f<const N: u8>() { const { assert!(N > 3) } }\nfn main() { f::<1>() }";
    for (source, wanted) in [
        ("#[cfg(debug_assertions)] fn log() {}\nfn main() { log() }", "a.rs:2:13"),
        ("#[cfg(not(ONLINE_JUDGE))] fn log() {}\nfn main() { log() }", "a.rs:2:13"),
        ("fn main() {\n    println!(\"{}\", 1 << 40);\n}", "a.rs:2:20"),
        ("fn main() {\n    println!(\"{}\", [1, 2][2]);\n}", "a.rs:2:20"),
        (generic, "N > 3"),
        ("extern \"C\" { fn nowhere(); }\nfn main() { unsafe { nowhere() } }", "does not link"),
    ] {
        let scratch = loose(source);
        for command in ["bundle", "judge"] {
            scratch.ladle(&[command, "a.rs", "--for", "cf"]).exits(1).stderr_has(wanted);
        }
    }
}

#[test]
fn each_site_sets_its_own_cfg() {
    let scratch = loose("fn main() { if cfg!(atcoder) { println!(\"site\") } }");
    scratch.ladle(&["judge", "a.rs", "--for", "atcoder"]).exits(0);
    scratch.ladle(&["judge", "a.rs", "--for", "cf"]).exits(1).stdout_has("WA");
    scratch
        .ladle(&["judge", "a.rs", "--for", "atcodr"])
        .exits(2)
        .stderr_has("did you mean `atcoder`?");
}

#[test]
fn the_users_variables_reach_neither_the_build_nor_the_run() {
    for reads in [
        "option_env!(\"LOCAL\")",
        "{ macro_rules! m { ($n:expr) => { option_env!($n) } } m!(concat!(\"LO\", \"CAL\")) }",
        "std::env::var(\"LOCAL\").ok().as_deref()",
    ] {
        let scratch =
            loose(&format!("fn main() {{ println!(\"{{}}\", {reads}.unwrap_or(\"site\")); }}"));
        run(&scratch, &[("LOCAL", "here"), ("LADLE_CACHE", "cache")], "judge a.rs").exits(0);
    }
    let scratch = loose("fn main() { println!(env!(\"LOCAL\")); }");
    run(&scratch, &[("LOCAL", "site")], "bundle a.rs").exits(1).stderr_has("`LOCAL` not defined");
}

const UNSTABLE: &str = "#![feature(never_type)]\nfn main() {}";

#[test]
fn a_variable_unlocks_no_unstable_feature() {
    run(&loose(UNSTABLE), &[("RUSTC_BOOTSTRAP", "1")], "bundle a.rs --for boj")
        .exits(1)
        .stderr_has("a.rs:1:1");
}

#[test]
#[cfg_attr(not(has = "nightly"), ignore = "needs rustup's nightly toolchain")]
fn a_nightly_compiler_is_held_to_stable_for_a_site() {
    let (scratch, nightly) =
        (loose(UNSTABLE), [("RUSTUP_TOOLCHAIN", "nightly"), ("RUSTC", "rustc")]);
    run(&scratch, &nightly, "bundle a.rs").exits(0).stderr_has("nightly");
    run(&scratch, &nightly, "bundle a.rs --for boj")
        .exits(1)
        .stderr_has("on the site's stable Rust");
}

#[test]
fn a_cfg_in_rustflags_draws_a_warning_where_it_is_read() {
    let library = "pub fn spare() -> bool { cfg!(unread) }\npub fn f() -> bool {\n    cfg!(any(wide, atcoder))\n}";
    let project = with_library("fn main() { lib::f(); }", library);
    let configure = |path, toml: &str| project.scratch.write(path, toml);
    configure(".cargo/config.toml", "build.rustflags = ['--cfg', 'unread', '--cfg=atcoder']");
    clean_bundle(&project, &["--for", "atcoder"]);
    for toml in [
        "[build]\nrustflags = '-C debuginfo=0 --cfg wide'",
        "[target.'cfg(all())']\nrustflags = ['--cfg=wide']",
    ] {
        configure(".cargo/config.toml", toml);
        project
            .bundle(&[])
            .exits(0)
            .stderr_has("lib/src/lib.rs:3: `--cfg wide` is set by .cargo/config.toml");
    }
    configure(".cargo/config.toml", "");
    run(&project.scratch, &[("RUSTFLAGS", "--cfg wide")], "bundle src/main.rs")
        .stderr_has("set by RUSTFLAGS");
}

#[test]
fn a_variable_of_cargos_is_put_in_or_draws_a_warning() {
    let project = Project::from_text(
        "--- .cargo/config.toml\n[env]\nMODULUS = '7'\nLOCAL = { value = '1', force = true }\n\
         --- src/main.rs\nfn main() { println!(\"{}\", env!(\"MODULUS\")); }\n",
    );
    assert_eq!(project.output_of(&clean_bundle(&project, &[])), "7\n");
    for reads in ["option_env!(\"LOCAL\")", "std::env::var(\"LOCAL\")"] {
        project.scratch.write("src/main.rs", format!("fn main() {{\n    let _ = {reads};\n}}"));
        project
            .bundle(&[])
            .exits(0)
            .stderr_has("src/main.rs:2: LOCAL is set by [env] in .cargo/config.toml");
    }
}

const UNIX_INPUT: &str = "fn input() -> std::fs::File {
    use std::os::{raw::c_int, unix::io::FromRawFd};
    unsafe { std::fs::File::from_raw_fd(0 as c_int) }
}";

const WINDOWS_INPUT: &str = "fn input() -> std::fs::File {
    use std::os::windows::io::{AsRawHandle, FromRawHandle};
    unsafe { std::fs::File::from_raw_handle(std::io::stdin().as_raw_handle()) }
}";

const MAIN: &str = "fn main() { input(); for _ in [1].windows(1) { println!(\"site\") } }";

/// Whether or not Windows's library is installed, and so with a warning or an error.
#[test]
#[cfg_attr(windows, ignore = "needs a Unix to compile on")]
fn what_windows_lacks_is_named_for_codeforces() {
    let mapped = "extern \"C\" { fn munmap(at: usize, size: usize) -> i32; }\nfn input() { unsafe { munmap(0, 0); } }";
    for (input, place) in [
        (UNIX_INPUT, "a.rs:2:31"),
        (&format!("#[cfg(target_family = \"unix\")]\n{UNIX_INPUT}"), "a.rs:6:13"),
        (mapped, "a.rs:2:23"),
        ("fn input() { std::fs::read(\"/dev/stdin\").ok(); }", "a.rs:1:28"),
    ] {
        let scratch = loose(&format!("{input}\n{MAIN}"));
        for command in ["bundle", "judge"] {
            scratch
                .ladle(&[command, "a.rs", "--for", "cf"])
                .stderr_has(place)
                .stderr_has("compiles for Windows");
        }
        let for_linux = scratch.ladle(&["bundle", "a.rs", "--for", "boj"]).exits(0);
        assert_eq!(for_linux.stderr.lines().count(), 1, "{for_linux:?}");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix to compile on")]
fn code_for_the_site_alone_leads_to_its_library() {
    let ran = loose(&format!("{WINDOWS_INPUT}\n{MAIN}")).ladle(&["bundle", "a.rs", "--for", "cf"]);
    let is_installed = ran.status == Some(0);
    ran.stderr_has(if is_installed {
        "cannot be judged here"
    } else {
        "`rustup target add x86_64-pc-windows-msvc"
    });
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix to compile on")]
fn the_sites_platform_is_named_only_where_it_is_the_cause() {
    let inputs = format!("#[cfg(unix)] {UNIX_INPUT}\n#[cfg(windows)] {WINDOWS_INPUT}");
    let mistaken = loose(&format!("{inputs}\nfn main() {{ input(); let _: u8 = missing(); }}"));
    let ran = mistaken.ladle(&["bundle", "a.rs", "--for", "cf"]).exits(1);
    assert!(ran.stderr.contains("`missing`") && !ran.stderr.contains("Windows"), "{ran:?}");
    let gated = loose(&format!("#[cfg(windows)] fn input() {{}}\n{MAIN}"));
    let ran = gated.ladle(&["bundle", "a.rs", "--for", "cf"]);
    let is_installed = ran.status == Some(0);
    ran.stderr_has(if is_installed { "cannot be judged here" } else { "compiles for Windows" });
}

#[test]
fn code_for_each_platform_draws_no_warning() {
    let scratch =
        loose(&format!("#[cfg(unix)] {UNIX_INPUT}\n#[cfg(windows)] {WINDOWS_INPUT}\n{MAIN}"));
    for site in ["cf", "boj"] {
        assert_eq!(scratch.ladle(&["judge", "a.rs", "--for", site]).exits(0).stderr, "");
    }
}

/// `LADLE_CROSS_RUSTC` is the path of a compiler for Linux that has Windows's standard library too.
#[test]
#[cfg_attr(not(has = "LADLE_CROSS_RUSTC"), ignore = "needs LADLE_CROSS_RUSTC")]
fn with_the_sites_library_its_platform_decides() {
    let rustc = std::env::var("LADLE_CROSS_RUSTC").unwrap();
    let for_codeforces = |input: &str, command| {
        let scratch = loose(&format!("{input}\n{MAIN}"));
        scratch.write(
            "ladle.toml",
            format!("sites.cf = {{ toolchain = '{rustc}', rustc = '1.999' }}"),
        );
        scratch.ladle(&[command, "a.rs", "--for", "cf"])
    };
    for command in ["bundle", "judge", "submit"] {
        for_codeforces(UNIX_INPUT, command)
            .exits(1)
            .stderr_has("a.rs:2:31")
            .stderr_has("compiles for Windows");
    }
    for_codeforces(WINDOWS_INPUT, "bundle").exits(0).stderr_has("cannot be judged here");
    for_codeforces(WINDOWS_INPUT, "judge").exits(2).stderr_has("cannot be judged here");
    let unlinked = "extern \"C\" { fn nowhere(); }\nfn input() { unsafe { nowhere() } }";
    for_codeforces(unlinked, "bundle").exits(1).stderr_has("does not link");
    let mistyped = format!(
        "#[cfg(unix)] {UNIX_INPUT}\n#[cfg(windows)] {}",
        WINDOWS_INPUT.replace("as_raw", "as_rav")
    );
    for_codeforces(&mistyped, "judge").exits(1).stderr_has("`as_rav_handle`");
}
