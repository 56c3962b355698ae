//! Looks for a smaller failing input among those that other seeds and lower sizes generate.
//!
//! A *size* says how large a generated input should be. Such an input is legal by construction,
//! whereas an edited one needs a validator or a spec to say so.

use super::shrinker::{Shrinker, unless_a_tool_failed};
use crate::error::Result;
use crate::input::Text;
use crate::workflow::generating::input_source::GeneratorArgs;

/// This many inputs are generated at each smaller size.
const SEEDS_PER_SIZE: u64 = 16;
/// If edited inputs cannot be validated, only a generated one can be saved, so more are tried.
const SEEDS_PER_SIZE_WITHOUT_VALIDATION: u64 = 64;

impl Shrinker<'_> {
    /// Looks for the smallest failure that can be generated, from size 1 up to that of `found`.
    pub fn generate_smaller(&mut self, found: GeneratorArgs) -> Result<()> {
        let seeds_per_size = if self.can_validate {
            SEEDS_PER_SIZE
        } else {
            SEEDS_PER_SIZE_WITHOUT_VALIDATION
        };
        let mut args = GeneratorArgs {
            seed: found.seed.wrapping_add(1),
            size: 1,
        };
        loop {
            let mut inputs = self.generate(args, seeds_per_size, self.best.sample.input.len())?;
            inputs.sort_by_cached_key(|input| Text::parse(input).complexity());
            let success =
                self.keep_first_success(0..inputs.len(), |_, position| inputs[position].clone())?;
            if success.is_some() || args.size >= found.size {
                return Ok(());
            }
            args.seed = args.seed.wrapping_add(seeds_per_size);
            // The size grows by a third at each step.
            args.size = args
                .size
                .saturating_add(args.size.div_ceil(3))
                .min(found.size);
        }
    }

    /// Generates `count` inputs, with the seeds from that of `first` on, and leaves out long ones.
    pub fn generate(
        &self,
        first: GeneratorArgs,
        count: u64,
        max_bytes: usize,
    ) -> Result<Vec<Vec<u8>>> {
        let seeds: Vec<u64> = (0..count)
            .map(|offset| first.seed.wrapping_add(offset))
            .collect();
        let inputs = self.session.map(&seeds, |worker, &seed| {
            self.check_time()?;
            let made = self
                .tester
                .random_input(worker, GeneratorArgs { seed, ..first });
            let input = unless_a_tool_failed(made)?.map(|made| made.bytes);
            Ok(input.filter(|input| input.len() <= max_bytes))
        })?;
        Ok(inputs.into_iter().flatten().collect())
    }
}
