//! Works out what is in effect for a problem: its [`Settings`] after each layer, and the limits and
//! rules of comparison that they imply.
//!
//! A *layer* holds the keys that one settings file, or the command line, sets.

use super::keys::Settings;
use super::layer::Layer;
use super::protocol::Protocol;
use crate::compare::{CompareRules, Strictness};
use crate::files::ReadMode;
use crate::process::{Limits, MIB, physical_memory};

impl Settings {
    /// Applies a layer on top of these settings.
    pub fn with_layer(mut self, layer: &Layer) -> Self {
        self.overwrite(&layer.given);
        self.expect.extend(&layer.expect);
        if layer.cases.iter().any(|table| table.points.is_some()) {
            self.has_case_points = true;
        }
        // Groups are not merged: a layer that declares any replaces all the earlier ones.
        if !layer.groups.is_empty() {
            self.groups.clone_from(&layer.groups);
        }
        // A tolerance only works with `compare = "tokens"`, so the later of the two choices wins.
        if layer.rules_out_a_tolerance() {
            self.absolute_tolerance = None;
            self.relative_tolerance = None;
        } else if layer.sets_a_tolerance() {
            self.compare = Strictness::Tokens;
        }
        self
    }

    /// Whether a case with no `points` earns whatever the checker says, with no upper bound, as in
    /// an optimisation problem. A checker of the `atcoder` protocol always scores in that way.
    pub fn has_open_scores(&self) -> bool {
        self.objective.is_some() || self.protocol == Protocol::AtCoder
    }

    /// Whether solutions get points, and do not only pass or fail.
    pub fn is_scored(&self) -> bool {
        self.has_open_scores() || !self.groups.is_empty() || self.has_case_points
    }

    /// Returns the rules by which an output is compared with the answer.
    pub fn compare_rules(&self) -> CompareRules {
        CompareRules {
            strictness: self.compare,
            ignore_case: self.ignore_case,
            absolute: self.absolute_tolerance,
            relative: self.relative_tolerance,
        }
    }

    /// Returns how the files of cases are read. An exact comparison needs their bytes unchanged.
    pub fn read_mode(&self) -> ReadMode {
        if self.compare == Strictness::Exact {
            ReadMode::Raw
        } else {
            ReadMode::Cleaned
        }
    }

    /// Returns the limits for one run of a solution.
    pub fn limits(&self) -> Limits {
        Limits {
            cpu: self.time_limit,
            memory: self.memory_limit,
            stack: stack_size(self.memory_limit),
            output: self.output_limit,
            // A low output limit should not forbid ordinary scratch files. The extra byte lets an
            // output file grow past the output limit, which is how the excess is noticed.
            file_size: self.output_limit.max(64 * MIB) + 1,
        }
    }

    /// Returns the limits for one run of a problem's supporting program, such as its checker.
    /// They are generous, and never below those of a solution.
    pub fn tool_limits(&self) -> Limits {
        Limits {
            cpu: self.tool_time_limit.max(self.time_limit),
            memory: self.memory_limit.max(2048 * MIB),
            stack: stack_size(self.memory_limit.max(256 * MIB)),
            output: self.output_limit.max(256 * MIB),
            file_size: self.output_limit.max(256 * MIB),
        }
    }
}

/// Returns the stack limit. A program may use all its memory as stack, up to half of the machine's
/// memory. Every thread reserves a stack of this size, and the system refuses one that it could
/// never fill.
fn stack_size(memory_limit: u64) -> u64 {
    memory_limit.min(physical_memory() / 2)
}
