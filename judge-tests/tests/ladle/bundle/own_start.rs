//! Solutions that start without Rust's runtime, as basm-rs makes them for Baekjoon.

use judge_tests::{Ran, Scratch};

/// Echoes its input. Unless `call` is inlined, it is reached through an address that is not set.
const START: &str = r#"
pub unsafe fn call(number: usize, a: usize, b: usize, c: usize) -> usize {
    let result;
    core::arch::asm!("syscall", inout("rax") number => result, in("rdi") a, in("rsi") b,
        in("rdx") c, out("rcx") _, out("r11") _);
    result
}
#[no_mangle]
unsafe extern "C" fn _start() {
    let mut buffer = core::mem::MaybeUninit::<[u8; 64]>::uninit();
    let length = call(0, 0, buffer.as_mut_ptr() as usize, 64);
    call(1, 1, buffer.as_ptr() as usize, length);
    call(231, 0, 0, 0);
}"#;

const C_MAIN: &str = r#"#![no_main]
#[no_mangle]
extern "C" fn main() -> i32 { print!("{}", std::io::read_to_string(std::io::stdin()).unwrap()); 0 }"#;

fn solutions() -> [String; 4] {
    let library = "#![crate_type = \"cdylib\"]";
    [
        format!("{library}{START}"),
        format!("{library}#![no_main]{START}"),
        format!(
            "{library}#![cfg_attr(not(windows), no_std)]#[no_link]extern crate std as s;{START}"
        ),
        C_MAIN.to_owned(),
    ]
}

#[test]
#[cfg_attr(not(all(target_os = "linux", target_arch = "x86_64")), ignore = "needs x86-64 Linux")]
fn every_command_runs_what_the_site_would() {
    let scratch = Scratch::empty();
    scratch.write("problem.toml", "site = 'baekjoon'").write("test/1.in", "7\n");
    scratch.write("gen.rs", "fn main() { println!(\"5\") }").write("brute.rs", C_MAIN);
    for solution in solutions() {
        scratch.write("main.rs", &solution).write("test/1.out", "7\n");
        assert_eq!(scratch.ladle(&["bundle", "main.rs"]).exits(0).stdout.trim(), solution);
        scratch.ladle(&["judge", "main.rs"]).exits(0).stdout_has("AC");
        scratch.ladle(&["judge", "main.rs", "--debug"]).exits(0).stdout_has("AC");
        scratch.ladle(&["stress", "main.rs", "--runs", "2", "--debug"]).exits(0);
        for run in [&["run", "main.rs"][..], &["run", "main.rs", "--release"]] {
            assert_eq!(Ran::of(scratch.command().args(run), b"9\n").exits(0).stdout, "9\n");
        }

        scratch.write("test/1.out", "8\n");
        let wrong = scratch.ladle(&["judge", "main.rs"]).exits(1).stdout_has("WA");
        assert!(!wrong.stdout.contains("debug build"), "{wrong:?}");
    }
}
