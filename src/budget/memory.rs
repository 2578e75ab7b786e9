//! How much memory the process uses, and may use.

use std::sync::OnceLock;

use super::Halt;

/// Below this, the machine is not asked what it has: asking would slow every start.
const ALWAYS_AVAILABLE: u64 = 32 << 20;

/// Succeeds if the process can grow by `bytes` and stay within `max_memory`, or by default within three quarters of
/// what is available.
pub(super) fn admit(bytes: u64, max_memory: Option<u64>) -> Result<(), Halt> {
    let (resident, mapped) =
        memory_stats::memory_stats().map_or((0, 0), |used| (used.physical_mem as u64, used.virtual_mem as u64));
    let needed = resident.saturating_add(bytes);
    let limit = match max_memory {
        Some(limit) => limit,
        None if needed < ALWAYS_AVAILABLE => return Ok(()),
        None => default_limit(resident),
    };
    // Under `ulimit -v` it is address space that runs out, and a failed allocation would abort the process.
    let space = usable_address_space().unwrap_or(u64::MAX);
    let exceeded = [(needed, limit), (mapped.saturating_add(bytes), space)]
        .into_iter()
        .filter_map(|(wanted, allowed)| (wanted > allowed).then_some(allowed));
    exceeded.min().map_or(Ok(()), |allowed| Err(Halt::Memory(allowed)))
}

/// The setting to raise when work has stopped at `limit` bytes.
pub(crate) fn memory_setting(limit: u64) -> &'static str {
    if usable_address_space().is_some_and(|space| limit >= space) { "ulimit -v" } else { "--max-memory" }
}

fn default_limit(resident: u64) -> u64 {
    static LIMIT: OnceLock<u64> = OnceLock::new();
    *LIMIT.get_or_init(|| {
        let Ok(mut system) = sysinfo::System::new() else { return u64::MAX };
        system.refresh_memory();
        let machine = match system.available_memory() {
            0 => u64::MAX,
            available => available + resident,
        };
        machine.min(system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory)) / 4 * 3
    })
}

#[cfg(unix)]
fn usable_address_space() -> Option<u64> {
    rlimit::Resource::AS.get_soft().ok().filter(|&limit| limit != rlimit::INFINITY).map(|limit| limit / 4 * 3)
}

#[cfg(not(unix))]
fn usable_address_space() -> Option<u64> {
    None
}
