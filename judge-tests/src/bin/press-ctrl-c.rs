//! Does what a terminal does on Ctrl-C, to the process whose id is given and to all beside it.

fn main() {
    let id = std::env::args().nth(1).and_then(|id| id.parse().ok()).expect("a process id");
    assert!(press(id), "{}", std::io::Error::last_os_error());
}

#[cfg(unix)]
fn press(id: u32) -> bool {
    // SAFETY: it takes only integers.
    unsafe { libc::killpg(id as libc::pid_t, libc::SIGINT) == 0 }
}

/// Only a process on a console can send it Ctrl-C, so this one moves there.
#[cfg(windows)]
fn press(id: u32) -> bool {
    use windows_sys::Win32::System::Console::{
        AttachConsole, CTRL_C_EVENT, FreeConsole, GenerateConsoleCtrlEvent, SetConsoleCtrlHandler,
    };
    // SAFETY: they take only integers, and no handler.
    unsafe {
        FreeConsole();
        AttachConsole(id) != 0
            && SetConsoleCtrlHandler(None, 1) != 0
            && GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0) != 0
    }
}
