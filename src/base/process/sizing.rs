//! Sizes that follow from a program's limits and the machine's memory.

use super::job::{Limits, MIB};
use super::system::physical_memory;

impl Limits {
    /// For a runtime with a collector. That fills its heap before it collects, so the heap has to
    /// leave room for the runtime. Under 256 MiB, 204 MiB are still left outside the nursery.
    pub fn heap_mib(&self) -> u64 {
        let all = self.usable_mib();
        all.saturating_sub(36 + all / 32).max(all.div_ceil(2))
    }

    /// A heap that starts small spends its time on collecting, each time before it grows.
    pub fn initial_heap_mib(&self) -> u64 {
        (self.heap_mib() * 3).div_ceil(5)
    }

    pub fn nursery_mib(&self) -> u64 {
        (self.usable_mib() / 32).clamp(1, 16)
    }

    /// As much of the stack as a runtime or a 32-bit program can be asked to find in one piece.
    pub fn portable_stack(&self) -> u64 {
        self.stack.min(1024 * MIB)
    }

    fn usable_mib(&self) -> u64 {
        self.memory.min(physical_memory() / 4 * 3) / MIB
    }

    /// For a build with run-time checks, which is `slower` times slower and several times larger.
    pub fn relaxed(self, slower: u32) -> Self {
        let stack = (self.stack * 3).min(physical_memory() / 2);
        Self {
            cpu: self.cpu * slower,
            memory: self.memory * 3 + 512 * MIB,
            stack,
            ..self
        }
    }
}
