//! Processes on Windows: a job object for each, which no descendant can leave.

use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::ptr::{from_mut, from_ref, null, null_mut};
use std::time::Duration;
use std::{io, mem};

use windows_sys::Win32::Foundation::{
    CompareObjectHandles, HANDLE, HANDLE_FLAG_INHERIT, SetHandleInformation, WAIT_TIMEOUT,
};
use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_BASIC_ACCOUNTING_INFORMATION,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectBasicAccountingInformation,
    JobObjectExtendedLimitInformation, QueryInformationJobObject, SetInformationJobObject,
    TerminateJobObject,
};
use windows_sys::Win32::System::Pipes::PeekNamedPipe;
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    BELOW_NORMAL_PRIORITY_CLASS, CREATE_NO_WINDOW, CREATE_SUSPENDED, IDLE_PRIORITY_CLASS,
    SetPriorityClass, WaitForMultipleObjects, WaitForSingleObject,
};

use super::attached::Ending;
use super::job::{Exit, Limits, Priority, Usage};
use super::turns::Activity;

pub use std::env::current_exe as own_executable;

#[link(name = "ntdll")]
unsafe extern "system" {
    /// std keeps the handle of a new process's thread to itself, so `ResumeThread` is no use.
    fn NtResumeProcess(process: HANDLE) -> i32;
}

/// Gives a process a hidden console of its own, which Ctrl-C in ours does not reach.
pub fn detach(command: &mut Command) {
    command.creation_flags(CREATE_NO_WINDOW);
    // A child gets every inheritable handle, whatever its own streams are. An editor would hold our
    // stdout open, and whoever reads that would wait for the editor to close.
    for stream in
        [io::stdin().as_raw_handle(), io::stdout().as_raw_handle(), io::stderr().as_raw_handle()]
    {
        // SAFETY: it only clears a flag, and fails on a handle that is not open.
        unsafe { SetHandleInformation(stream, HANDLE_FLAG_INHERIT, 0) };
    }
}

/// Whether the two are one file or pipe, as after `2>&1`. A pipe has no file id to compare.
pub fn is_stdout_stderr() -> bool {
    // SAFETY: it only compares the handles, and takes any.
    unsafe { CompareObjectHandles(io::stdout().as_raw_handle(), io::stderr().as_raw_handle()) != 0 }
}

pub fn lower_priority(child: &Child, priority: Priority) {
    let class = match priority {
        Priority::Low => BELOW_NORMAL_PRIORITY_CLASS,
        Priority::Idle => IDLE_PRIORITY_CLASS,
    };
    // SAFETY: the handle is open.
    unsafe { SetPriorityClass(child.as_raw_handle(), class) };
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

fn checked(succeeded: i32) -> io::Result<()> {
    if succeeded == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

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
    job: OwnedHandle,
}

impl Process {
    /// The stack is set when a program is linked, and the other limits are held by measuring.
    pub fn spawn(mut command: Command, _limits: Limits) -> io::Result<Self> {
        let job = new_job()?;
        // Suspended, it cannot start a child before it is in the job.
        let mut child = command.creation_flags(CREATE_SUSPENDED).spawn()?;
        let handle = child.as_raw_handle();
        // SAFETY: both handles are open.
        let started = unsafe {
            checked(AssignProcessToJobObject(job.as_raw_handle(), handle))
                .and_then(|()| checked((NtResumeProcess(handle) >= 0).into()))
        };
        started.inspect_err(|_| drop(child.kill()))?;
        Ok(Process { child, job })
    }

    pub fn has_ended(&self) -> bool {
        // SAFETY: the handle is open.
        unsafe { WaitForSingleObject(self.child.as_raw_handle(), 0) != WAIT_TIMEOUT }
    }

    /// The job's CPU time so far, and the process's peak memory.
    pub fn usage(&self) -> Option<Usage> {
        // SAFETY: all zeros is valid for both structs, and each call is told the size of its own.
        let (times, memory) = unsafe {
            let mut times: JOBOBJECT_BASIC_ACCOUNTING_INFORMATION = mem::zeroed();
            let mut memory: PROCESS_MEMORY_COUNTERS = mem::zeroed();
            let (job, class) = (self.job.as_raw_handle(), JobObjectBasicAccountingInformation);
            let (into, size) = (from_mut(&mut times).cast(), size_of_val(&times) as u32);
            checked(QueryInformationJobObject(job, class, into, size, null_mut())).ok()?;
            let size = size_of_val(&memory) as u32;
            checked(K32GetProcessMemoryInfo(self.child.as_raw_handle(), &mut memory, size)).ok()?;
            (times, memory)
        };
        let time = |ticks: i64| Duration::from_nanos(ticks as u64 * 100);
        let system = time(times.TotalKernelTime);
        let cpu = time(times.TotalUserTime) + system;
        Some(Usage { cpu, system, memory: memory.PeakWorkingSetSize as u64 })
    }

    pub fn activity(&self) -> Activity {
        Activity::Unknown
    }

    /// Kills whatever is left of the job, and gives the process's exit and its totals.
    pub fn end(&mut self) -> io::Result<(Exit, Usage)> {
        // SAFETY: the handle is open.
        checked(unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) })?;
        let status = self.child.wait()?.code().unwrap_or(1);
        Ok((exit_of(status), self.usage().ok_or_else(io::Error::last_os_error)?))
    }
}

fn new_job() -> io::Result<OwnedHandle> {
    // SAFETY: the new handle is checked and then owned once, and the struct's size is its own.
    unsafe {
        let handle = CreateJobObjectW(null(), null());
        checked((!handle.is_null()).into())?;
        let job = OwnedHandle::from_raw_handle(handle);
        let mut rules: JOBOBJECT_EXTENDED_LIMIT_INFORMATION = mem::zeroed();
        rules.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        let (from, size) = (from_ref(&rules).cast(), size_of_val(&rules) as u32);
        checked(SetInformationJobObject(handle, JobObjectExtendedLimitInformation, from, size))?;
        Ok(job)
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
