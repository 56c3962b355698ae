//! What a generator's large inputs show about the format.
//!
//! In a small input everything looks like a count: `2 / a b / c d` may be two
//! rows, two columns or two test cases. A large one leaves no doubt.

use std::collections::HashSet;

use super::counts::{Role, roles};
use super::text::Text;

/// A sample with fewer tokens is as doubtful as any.
const LARGE_SAMPLE: usize = 16;

#[derive(Default)]
pub struct Format {
    /// What the counts were seen to count; `None` if there was no large sample.
    roles: Option<HashSet<Role>>,
    /// The number of lines, if it never varies.
    lines: Option<usize>,
}

impl Format {
    pub fn learn(samples: &[Text]) -> Self {
        let Some(largest) =
            samples.iter().max_by_key(|sample| sample.render().len()).filter(|sample| {
                sample.token_count() >= LARGE_SAMPLE || sample.render().len() >= 4 * LARGE_SAMPLE
            })
        else {
            return Self::default();
        };
        let roles = roles(largest);
        let is_fixed = !roles.is_empty()
            && roles.iter().all(|role| !matches!(role, Role::Down(_) | Role::TestCases))
            && samples.iter().all(|sample| sample.lines.len() == largest.lines.len());
        Self { roles: Some(roles), lines: is_fixed.then_some(largest.lines.len()) }
    }

    /// `None` if nothing is known.
    pub fn has(&self, role: Role) -> Option<bool> {
        self.roles.as_ref().map(|roles| roles.contains(&role))
    }

    /// A validator that reads tokens would let lines merge, and a solution that reads lines would not.
    pub fn fits(&self, text: &Text) -> bool {
        self.lines.is_none_or(|lines| lines == text.lines.len())
    }
}
