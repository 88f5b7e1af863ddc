//! Moves the thread that enqueues from core to core.
//!
//! A core is slow for as long as something else runs on its other half, and on a virtual machine nothing shows that.
//! A thread that stays there would blame the driver.

/// Moves this thread to the next core that it may use, and leaves it free to move again.
#[cfg(target_os = "linux")]
pub fn move_to_next() {
    const CORES: usize = libc::CPU_SETSIZE as usize;
    const SET_BYTES: usize = size_of::<libc::cpu_set_t>();
    // SAFETY: a set is plain data of the size given, and every index is below `CPU_SETSIZE`.
    unsafe {
        let mut allowed: libc::cpu_set_t = std::mem::zeroed();
        let mut only_next = allowed;
        let Ok(current) = usize::try_from(libc::sched_getcpu()) else { return };
        if libc::sched_getaffinity(0, SET_BYTES, &mut allowed) != 0 {
            return;
        }
        let mut later = (1..CORES).map(|step| (current + step) % CORES);
        let Some(next) = later.find(|&core| libc::CPU_ISSET(core, &allowed)) else { return };
        libc::CPU_SET(next, &mut only_next);
        libc::sched_setaffinity(0, SET_BYTES, &only_next);
        libc::sched_setaffinity(0, SET_BYTES, &allowed);
    }
}

#[cfg(not(target_os = "linux"))]
pub fn move_to_next() {}
