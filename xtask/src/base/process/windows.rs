//! Process trees on Windows: a job object for each, which no descendant can leave.

use std::ffi::c_void;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::ptr::{from_mut, from_ref, null, null_mut};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{io, mem};

use windows_sys::Win32::Foundation::{
    HANDLE, HANDLE_FLAG_INHERIT, SetHandleInformation, WAIT_TIMEOUT,
};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_BASIC_ACCOUNTING_INFORMATION,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectBasicAccountingInformation,
    JobObjectExtendedLimitInformation, QueryInformationJobObject, SetInformationJobObject,
    TerminateJobObject,
};
use windows_sys::Win32::System::Threading::{
    BELOW_NORMAL_PRIORITY_CLASS, CREATE_NO_WINDOW, CREATE_SUSPENDED, IDLE_PRIORITY_CLASS,
    WaitForSingleObject,
};

use super::Priority;

pub use std::env::current_exe as own_executable;

#[link(name = "ntdll")]
unsafe extern "system" {
    /// std keeps the handle of a new process's thread to itself, so `ResumeThread` is no use.
    fn NtResumeProcess(process: HANDLE) -> i32;

    fn NtQueryInformationFile(
        file: HANDLE,
        io_status_block: *mut [usize; 2],
        information: *mut c_void,
        length: u32,
        class: i32,
    ) -> i32;
}

/// Windows itself ends a job whose owner has died.
pub fn serve_as_watchdog_if_asked() -> bool {
    false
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

/// Whether stdout is a pipe whose reader has gone. Nothing is written to find out.
pub fn stdout_is_closed() -> bool {
    /// `FILE_PIPE_LOCAL_INFORMATION`, with only the field that is read named.
    #[repr(C)]
    #[derive(Default)]
    struct PipeInformation {
        before: [u32; 8],
        state: u32,
        end: u32,
    }
    const FILE_PIPE_LOCAL_INFORMATION: i32 = 24;
    const FILE_PIPE_DISCONNECTED_STATE: u32 = 1;
    const FILE_PIPE_CLOSING_STATE: u32 = 4;
    const STATUS_PIPE_DISCONNECTED: i32 = 0xC000_00B0_u32 as i32;

    let (stdout, mut pipe) = (io::stdout().as_raw_handle(), PipeInformation::default());
    let (into, size) = (from_mut(&mut pipe).cast(), size_of::<PipeInformation>() as u32);
    // SAFETY: it is told the struct's size, and fails on a handle that is not a pipe's.
    let status = unsafe {
        NtQueryInformationFile(stdout, &mut [0; 2], into, size, FILE_PIPE_LOCAL_INFORMATION)
    };
    match status {
        0 => matches!(pipe.state, FILE_PIPE_DISCONNECTED_STATE | FILE_PIPE_CLOSING_STATE),
        failure => failure == STATUS_PIPE_DISCONNECTED,
    }
}

/// The means to kill a child's tree from any thread.
pub struct Tether {
    job: JobObject,
    /// The child has exited, and what it left running is let be.
    is_released: AtomicBool,
}

impl Tether {
    pub fn spawn(command: &mut Command, priority: Option<Priority>) -> io::Result<(Child, Self)> {
        let (child, job) = JobObject::spawn(command, priority)?;
        Ok((child, Tether { job, is_released: AtomicBool::new(false) }))
    }

    pub fn kill(&self) {
        if !self.is_released.load(Ordering::SeqCst) {
            let _ = self.job.terminate();
        }
    }

    pub fn has_exited(&self, child: &Child) -> io::Result<bool> {
        // SAFETY: the handle is open.
        Ok(unsafe { WaitForSingleObject(child.as_raw_handle(), 0) != WAIT_TIMEOUT })
    }

    pub fn wait(&self, child: &mut Child) -> io::Result<ExitStatus> {
        let status = child.wait()?;
        // Microsoft's linker leaves a server, `mspdbsrv`, that other builds may be using.
        self.is_released.store(true, Ordering::SeqCst);
        self.job.set_limits(0)?;
        Ok(status)
    }
}

/// A process and all its descendants. They are killed when this is dropped, or when ladle dies.
pub struct JobObject(OwnedHandle);

impl JobObject {
    pub fn spawn(command: &mut Command, priority: Option<Priority>) -> io::Result<(Child, Self)> {
        let job = Self::new()?;
        let class = match priority {
            None => 0,
            Some(Priority::Low) => BELOW_NORMAL_PRIORITY_CLASS,
            Some(Priority::Idle) => IDLE_PRIORITY_CLASS,
        };
        // Suspended, it cannot start a child before it is in the job.
        let mut child = command.creation_flags(CREATE_SUSPENDED | class).spawn()?;
        let handle = child.as_raw_handle();
        // SAFETY: both handles are open.
        let started = unsafe {
            checked(AssignProcessToJobObject(job.0.as_raw_handle(), handle))
                .and_then(|()| checked((NtResumeProcess(handle) >= 0).into()))
        };
        started.inspect_err(|_| drop(child.kill()))?;
        Ok((child, job))
    }

    pub fn terminate(&self) -> io::Result<()> {
        // SAFETY: the handle is open.
        checked(unsafe { TerminateJobObject(self.0.as_raw_handle(), 1) })
    }

    /// The totals of all its processes, living or not.
    pub fn accounting(&self) -> io::Result<JOBOBJECT_BASIC_ACCOUNTING_INFORMATION> {
        let (job, class) = (self.0.as_raw_handle(), JobObjectBasicAccountingInformation);
        // SAFETY: all zeros is valid for the struct, and the call is told its size.
        unsafe {
            let mut totals: JOBOBJECT_BASIC_ACCOUNTING_INFORMATION = mem::zeroed();
            let (into, size) = (from_mut(&mut totals).cast(), size_of_val(&totals) as u32);
            checked(QueryInformationJobObject(job, class, into, size, null_mut()))?;
            Ok(totals)
        }
    }

    fn new() -> io::Result<Self> {
        // SAFETY: the new handle is checked, and then owned once.
        let job = unsafe {
            let handle = CreateJobObjectW(null(), null());
            checked((!handle.is_null()).into())?;
            JobObject(OwnedHandle::from_raw_handle(handle))
        };
        job.set_limits(
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
        )?;
        Ok(job)
    }

    fn set_limits(&self, flags: u32) -> io::Result<()> {
        let (job, class) = (self.0.as_raw_handle(), JobObjectExtendedLimitInformation);
        // SAFETY: all zeros is valid for the struct, and the call is told its size.
        unsafe {
            let mut limits: JOBOBJECT_EXTENDED_LIMIT_INFORMATION = mem::zeroed();
            limits.BasicLimitInformation.LimitFlags = flags;
            let (from, size) = (from_ref(&limits).cast(), size_of_val(&limits) as u32);
            checked(SetInformationJobObject(job, class, from, size))
        }
    }
}

fn checked(succeeded: i32) -> io::Result<()> {
    if succeeded == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
