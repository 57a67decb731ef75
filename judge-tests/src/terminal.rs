//! A command that Ctrl-C can be pressed on, apart from the tests' own terminal.

use std::process::{Child, Command};

use crate::{Ran, own_binary};

/// Starts it in a process group of its own.
#[cfg(unix)]
pub fn start_in_own_terminal(command: &mut Command) -> Child {
    use std::os::unix::process::CommandExt;
    // A shell has its background jobs ignore Ctrl-C, and their children inherit that.
    let heed_ctrl_c = || {
        // SAFETY: it installs no handler.
        unsafe { libc::signal(libc::SIGINT, libc::SIG_DFL) };
        Ok(())
    };
    // SAFETY: the closure makes one system call, and allocates nothing.
    unsafe { command.process_group(0).pre_exec(heed_ctrl_c) }.spawn().unwrap()
}

/// Starts it on a hidden console of its own.
#[cfg(windows)]
pub fn start_in_own_terminal(command: &mut Command) -> Child {
    use std::os::windows::process::CommandExt;

    use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;
    use windows_sys::Win32::System::Threading::CREATE_NO_WINDOW;
    // SAFETY: it only clears the flag by which this process, and so its children, ignore Ctrl-C.
    unsafe { SetConsoleCtrlHandler(None, 0) };
    command.creation_flags(CREATE_NO_WINDOW).spawn().unwrap()
}

pub fn press_ctrl_c(child: &Child) {
    Ran::of(Command::new(own_binary("press-ctrl-c")).arg(child.id().to_string()), b"").exits(0);
}
