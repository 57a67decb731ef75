//! The clipboard: X11's for real, and those of other desktops through stand-ins for their programs.

use std::io::{BufRead, BufReader};
use std::process::Command;
use std::{env, fs};

use judge_tests::{Ran, Scratch};

use super::stand_ins::{ECHO, Running, solved};

fn at_a_desktop(scratch: &Scratch, variable: &str, value: &str, args: &[&str]) -> Ran {
    let path = format!("{}/bin:{}", scratch.root().display(), env::var("PATH").unwrap());
    let mut command = scratch.command();
    command.env_remove("SSH_TTY").env_remove("SSH_CONNECTION").env("PATH", path);
    Ran::of(command.env(variable, value).args(args), b"").exits(0)
}

fn copy(scratch: &Scratch, variable: &str, value: &str) {
    at_a_desktop(scratch, variable, value, &["bundle", "p", "--copy"]).stderr_has("Copied");
}

fn bundle(scratch: &Scratch) -> String {
    scratch.ladle(&["bundle", "p"]).exits(0).stdout_has(ECHO).stdout
}

#[test]
#[cfg_attr(not(all(has = "Xvfb", has = "xclip")), ignore = "needs Xvfb and xclip")]
fn on_x11_the_text_outlives_ladle_and_can_be_added_as_a_case() {
    let options = ["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "8x8x8"];
    let mut server = Running::start(Command::new("Xvfb").args(options));
    let number = BufReader::new(server.child.0.stdout.take().unwrap()).lines().next();
    let display = format!(":{}", number.unwrap().unwrap());
    let pasted = || {
        let mut xclip = Command::new("xclip");
        Ran::of(xclip.args(["-display", &display, "-selection", "clipboard", "-o"]), b"").stdout
    };
    let scratch = solved("");
    copy(&scratch, "DISPLAY", &display);
    assert_eq!(pasted(), bundle(&scratch));
    at_a_desktop(&scratch, "DISPLAY", &display, &["add", "p", "--paste"]);
    assert_eq!(scratch.read("judge-tests/cases/p/2.in"), bundle(&scratch));
}

#[test]
fn wayland_gets_utf8() {
    let scratch = solved("");
    scratch.stand_in("wl-copy", "cat > clipboard");
    copy(&scratch, "WAYLAND_DISPLAY", "stand-in");
    assert_eq!(scratch.read("clipboard"), bundle(&scratch));
}

#[test]
fn wsl_without_powershell_gives_clip_utf16() {
    let scratch = solved("");
    scratch.stand_in("powershell.exe", "exit 1");
    scratch.stand_in("clip.exe", "cat > clipboard");
    copy(&scratch, "WSL_DISTRO_NAME", "stand-in");
    let utf16: Vec<u8> = bundle(&scratch).encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(fs::read(scratch.root().join("clipboard")).unwrap(), utf16);
}

#[test]
fn with_no_clipboard_a_file_is_named_and_an_edit_to_it_stays() {
    let scratch = solved("");
    let [first, second] = ["p", "p.2"].map(|it| format!("judge-tests/saved/submissions/{it}.rs"));
    let copy = || scratch.ladle(&["bundle", "p", "--copy"]).exits(0);
    copy().stderr_has(&format!("no clipboard (no desktop); the bundle is in {first}"));
    assert_eq!(scratch.read(&first), bundle(&scratch));
    scratch.write(&first, "mine");
    copy().stderr_has(&format!("kept {first}")).stderr_has(&format!("the bundle is in {second}"));
    assert_eq!([scratch.read(&first), scratch.read(&second)], ["mine".into(), bundle(&scratch)]);
}

#[test]
#[cfg_attr(not(has = "script"), ignore = "needs script")]
fn over_ssh_the_terminal_is_asked() {
    let scratch = solved("");
    let mut terminal = scratch.command_through("script");
    terminal.env("LADLE", scratch.command().get_program()).env("SHELL", "/bin/sh");
    terminal.args(["-qec", r#""$LADLE" bundle p --copy"#, "/dev/null"]);
    let request = xtask::internals::terminal_request(&bundle(&scratch));
    Ran::of(&mut terminal, b"").exits(0).stdout_has(&request).stdout_has("the bundle is also in");
}
