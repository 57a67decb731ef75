//! Processes on Windows: a job object for each, which no descendant can leave.

use std::os::windows::io::AsRawHandle;
use std::process::{Child, Command, ExitStatus};
use std::ptr::null_mut;
use std::time::Duration;
use std::{io, mem};

use windows_sys::Win32::Foundation::{CompareObjectHandles, HANDLE, WAIT_TIMEOUT};
use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::Pipes::PeekNamedPipe;
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{WaitForMultipleObjects, WaitForSingleObject};

use super::attached::Ending;
use super::job::{Exit, Limits, Usage};
use super::turns::SideActivity;
use crate::base::process::JobObject;

/// Whether the two are one file or pipe, as after `2>&1`. A pipe has no file id to compare.
pub fn is_stdout_stderr() -> bool {
    // SAFETY: it only compares the handles, and takes any.
    unsafe { CompareObjectHandles(io::stdout().as_raw_handle(), io::stderr().as_raw_handle()) != 0 }
}

/// The stack is set when linking.
pub fn set_stack(_command: &mut Command, _bytes: u64) {}

/// The status of an exception, such as 0xC00000FD for a stack overflow, is negative.
pub fn ending(status: ExitStatus) -> Ending {
    let status = status.code().unwrap_or(1);
    Ending { status, killed_by: (status < -0xffff).then(|| format!("exception {status:#010X}")) }
}

/// Runs the program to its end. Ctrl-C is the program's alone to handle.
pub fn become_program(mut command: Command) -> io::Result<i32> {
    let mut child = command.spawn()?;
    // SAFETY: with no handler, it only sets a flag of this process.
    unsafe { SetConsoleCtrlHandler(None, 1) };
    Ok(ending(child.wait()?).status)
}

/// Ending a job leaves no orphans.
pub fn kill_orphans() {}

/// Lets the launcher sleep until a child ends, and notice when the tool has.
pub struct Waiter;

impl Waiter {
    pub fn new() -> io::Result<Self> {
        // SAFETY: it takes only flags. Children inherit them, and so crash with no dialog.
        unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
        Ok(Waiter)
    }

    /// Sleeps until a child ends, for `at_most`. Returns `false` once the tool has gone.
    pub fn pause(&self, children: &[&Process], at_most: Duration) -> bool {
        let handles: Vec<HANDLE> = children.iter().map(|it| it.child.as_raw_handle()).collect();
        let (count, stdin) = (handles.len() as u32, io::stdin().as_raw_handle());
        // SAFETY: the handles are open, and every pointer given to the peek may be null.
        unsafe {
            WaitForMultipleObjects(count, handles.as_ptr(), 0, at_most.as_millis() as u32);
            PeekNamedPipe(stdin, null_mut(), 0, null_mut(), null_mut(), null_mut()) != 0
        }
    }
}

/// A process and its job. Dropping it ends the job.
pub struct Process {
    child: Child,
    job: JobObject,
}

impl Process {
    /// The stack is set when a program is linked, and the other limits are held by measuring.
    pub fn spawn(mut command: Command, _limits: Limits) -> io::Result<Self> {
        let (child, job) = JobObject::spawn(&mut command, None)?;
        Ok(Process { child, job })
    }

    pub fn has_ended(&self) -> bool {
        // SAFETY: the handle is open.
        unsafe { WaitForSingleObject(self.child.as_raw_handle(), 0) != WAIT_TIMEOUT }
    }

    /// The job's CPU time so far, and the process's peak memory.
    pub fn usage(&self) -> Option<Usage> {
        let times = self.job.accounting().ok()?;
        // SAFETY: all zeros is valid for the struct, and the call is told its size.
        let memory = unsafe {
            let mut memory: PROCESS_MEMORY_COUNTERS = mem::zeroed();
            let size = size_of_val(&memory) as u32;
            let is_known = K32GetProcessMemoryInfo(self.child.as_raw_handle(), &mut memory, size);
            (is_known != 0).then_some(memory)?
        };
        let time = |ticks: i64| Duration::from_nanos(ticks as u64 * 100);
        let system = time(times.TotalKernelTime);
        let cpu = time(times.TotalUserTime) + system;
        Some(Usage { cpu, system, memory: memory.PeakWorkingSetSize as u64 })
    }

    pub fn activity(&self) -> SideActivity {
        SideActivity::Unknown
    }

    /// Kills whatever is left of the job, and gives the process's exit and its totals.
    pub fn end(&mut self) -> io::Result<(Exit, Usage)> {
        self.job.terminate()?;
        let status = self.child.wait()?.code().unwrap_or(1);
        Ok((exit_of(status), self.usage().ok_or_else(io::Error::last_os_error)?))
    }
}

fn exit_of(status: i32) -> Exit {
    let name = match status as u32 {
        0xC000_00FD => return Exit::StackOverflow,
        0xC000_0005 => "access violation",
        0xC000_001D => "illegal instruction",
        0xC000_0094 => "division by zero",
        0xC000_0409 => "aborted",
        0xC000_0000..0xC100_0000 => "crashed",
        _ => return Exit::Status(status),
    };
    Exit::Killed(format!("exception {status:#X} ({name})"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_exception_is_told_from_a_status() {
        assert_eq!(exit_of(0xC000_00FD_u32 as i32), Exit::StackOverflow);
        let aborted = Exit::Killed("exception 0xC0000409 (aborted)".to_owned());
        assert_eq!(exit_of(0xC000_0409_u32 as i32), aborted);
        assert_eq!([101, -1].map(exit_of), [101, -1].map(Exit::Status));
    }
}
