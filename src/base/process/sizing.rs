//! Works out sizes that depend on a program's limits and the machine's memory, such as the heap
//! to ask of a runtime with a garbage collector (the JVM, or Node.js).

use super::job::{Limits, MIB};
use super::system::physical_memory;

/// About what such a runtime uses besides its heap.
const RUNTIME_OVERHEAD_MIB: u64 = 36;
const MAX_NURSERY_MIB: u64 = 16;
const MAX_PORTABLE_STACK_BYTES: u64 = 1024 * MIB;

impl Limits {
    /// Returns the largest heap to allow a runtime with a garbage collector.
    ///
    /// The runtime fills its heap before it collects, so the heap has to leave room for the runtime
    /// itself. Under a limit of 256 MiB, the heap still has 204 MiB outside the nursery.
    pub fn heap_mib(&self) -> u64 {
        let usable = self.usable_mib();
        let left_for_runtime = RUNTIME_OVERHEAD_MIB + usable / 32;
        let half = usable.div_ceil(2);
        usable.saturating_sub(left_for_runtime).max(half)
    }

    /// Returns the size for the heap to start at, three fifths of its largest. A heap that starts
    /// small wastes time, because the runtime collects each time before it grows the heap.
    pub fn initial_heap_mib(&self) -> u64 {
        (self.heap_mib() * 3).div_ceil(5)
    }

    /// Returns the size of the nursery, the part of the heap where new objects are made.
    pub fn nursery_mib(&self) -> u64 {
        (self.usable_mib() / 32).clamp(1, MAX_NURSERY_MIB)
    }

    /// Returns the stack limit in bytes, lowered to what a runtime or a 32-bit program can be asked
    /// to allocate in one piece.
    pub fn portable_stack(&self) -> u64 {
        self.stack.min(MAX_PORTABLE_STACK_BYTES)
    }

    /// Returns the memory limit, lowered to three quarters of the machine's memory.
    fn usable_mib(&self) -> u64 {
        self.memory.min(physical_memory() / 4 * 3) / MIB
    }

    /// Returns the limits for a build with run-time checks, which is `slowdown` times slower and
    /// needs several times the memory.
    pub fn relaxed(self, slowdown: u32) -> Self {
        Self {
            cpu: self.cpu * slowdown,
            memory: self.memory * 3 + 512 * MIB,
            stack: (self.stack * 3).min(physical_memory() / 2),
            ..self
        }
    }
}
