//! What macOS does its own way. It cannot adopt orphans, so one that leaves its group escapes.

use std::process::Command;
use std::time::Duration;
use std::{mem, ptr};

use libc::pid_t;

use crate::run::job::Usage;
use crate::run::turns::SideActivity;

pub const MAXRSS_UNIT: u64 = 1;

pub fn adopt_orphans() {}

pub fn die_with_parent(_: &mut Command) {}

pub fn kill_orphans() {}

pub fn activity(_: pid_t) -> SideActivity {
    SideActivity::Unknown
}

#[allow(deprecated, reason = "libc points to another crate for `mach_timebase_info`")]
pub fn usage(id: pid_t) -> Option<Usage> {
    // SAFETY: all zeros is valid for both structs, and each call fills in the one it is told of.
    let (info, timebase) = unsafe {
        let mut info: libc::rusage_info_v0 = mem::zeroed();
        let mut timebase: libc::mach_timebase_info = mem::zeroed();
        let failed =
            libc::proc_pid_rusage(id, libc::RUSAGE_INFO_V0, ptr::from_mut(&mut info).cast());
        if failed != 0 || libc::mach_timebase_info(&mut timebase) != 0 {
            return None;
        }
        (info, timebase)
    };
    // Ticks are nanoseconds on Intel, but not on Apple silicon.
    let ticks = info.ri_user_time + info.ri_system_time;
    let cpu = Duration::from_nanos(ticks) * timebase.numer / timebase.denom;
    // The footprint also counts pages that the system has compressed.
    let memory = info.ri_resident_size.max(info.ri_phys_footprint);
    Some(Usage { cpu, memory, ..Usage::default() })
}
