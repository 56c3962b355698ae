//! Points, and what solutions promise. One model serves every format, and it is pure.

mod objective;
mod promise;
mod scheme;
mod score;
mod settling;
mod tally;
#[cfg(test)]
mod tests;

pub use objective::{Objective, Previous, Standing};
pub use promise::{Breach, Coverage, Promise, Rule, Target};
pub use scheme::{Aggregate, Group, PassMark, Scheme, is_within};
pub use score::{Award, Outcome, Score, Worth, figure};
pub use settling::{Fate, Settling};
pub use tally::{GroupResult, Tally, tally};
