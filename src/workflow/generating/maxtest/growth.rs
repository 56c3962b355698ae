//! Finds what a solution's time depends on, and estimates it for an input that it cannot finish.
//!
//! A *quantity* is a count, a length or a value in the input, such as `t`, `n`, `|s|` or `k`. Its
//! *amount* is the most that it reaches in one input, and a *cap* is a limit on that. The time is
//! taken to be a product of powers of the amounts, such as `n² * q`.
//!
//! All quantities are lowered together until the solution finishes. From that *base*, each is
//! lowered alone: if half the amount takes a quarter of the time, its power is 2. The product is
//! believed only if it predicts one more timing, and also the time-out itself.

use std::time::Duration;

use crate::error::Result;

/// A shorter time is mostly noise.
const MIN_MEASURABLE_SECONDS: f64 = 0.01;
/// The base should take about this long or more, so that a fraction of it can still be measured.
const WANTED_BASE_SECONDS: f64 = 0.4;
const MAX_BASE_TRIALS: usize = 8;
/// A quantity is divided by the first of these that leaves a time that can be measured.
const DIVISORS: [f64; 4] = [4.0, 2.0, 1.25, 1.1];
/// Two times that differ by a smaller factor may do so by noise, or by a logarithm.
const MIN_TELLING_RATIO: f64 = 1.7;
/// A higher power than this is likely to be an exponential.
const MAX_EXPONENT: f64 = 4.5;

#[derive(Debug, PartialEq)]
pub enum Growth {
    /// The time is in proportion to the product of the factors.
    Product {
        factors: Vec<Factor>,
        seconds_at_full_size: f64,
    },
    /// The time grows faster than any usual power of the quantity with this name.
    Explosive(String),
    /// The solution is too slow even on the smallest input.
    AlwaysSlow,
    /// The timings do not show what the time depends on.
    Unclear,
}

#[derive(Debug, PartialEq)]
pub struct Factor {
    /// The name of the quantity, such as `n`.
    pub name: String,
    /// The power of the quantity, which is a multiple of a half.
    pub exponent: f64,
    /// Its amount in the input that was too slow.
    pub full_amount: i128,
}

/// The outcome of running the solution on an input that was made under some caps.
pub enum Trial {
    /// The input's rules may have held the amounts below their caps, or forced them above.
    Finished {
        amounts: Vec<i128>,
        seconds: f64,
    },
    TooSlow,
    /// There is no such input, or the solution crashed on it.
    Unusable,
}

/// Makes an input with one cap for each quantity, and runs the solution on it.
type RunUnderCaps<'a> = &'a dyn Fn(&[i128]) -> Result<Trial>;

#[derive(Clone)]
struct Timing {
    caps: Vec<i128>,
    amounts: Vec<i128>,
    /// The time beyond that on the smallest input, which is the part that grows.
    seconds: f64,
}

struct Experiment<'a> {
    run: RunUnderCaps<'a>,
    start_up_seconds: f64,
}

/// `full_amounts` has the amount of each of the quantities in the input that timed out.
pub fn find_growth(
    names: &[&str],
    full_amounts: &[i128],
    time_limit: Duration,
    run: RunUnderCaps,
) -> Result<Growth> {
    let start_up_seconds = match run(&scaled(full_amounts, 0.0))? {
        Trial::Finished { seconds, .. } => seconds,
        // With no quantity to lower, that was not a smaller input.
        Trial::TooSlow if names.is_empty() => return Ok(Growth::Unclear),
        Trial::TooSlow => return Ok(Growth::AlwaysSlow),
        Trial::Unusable => 0.0,
    };
    let experiment = Experiment {
        run,
        start_up_seconds,
    };
    let seconds_left = time_limit.as_secs_f64() - start_up_seconds;
    let Some(base) = experiment.find_base(full_amounts, seconds_left)? else {
        return Ok(Growth::Unclear);
    };
    let mut exponents: Vec<f64> = Vec::new();
    let mut factors: Vec<Factor> = Vec::new();
    for (quantity, &name) in names.iter().enumerate() {
        let Some(exponent) = experiment.exponent_of(quantity, &base)? else {
            return Ok(Growth::Unclear);
        };
        exponents.push(exponent);
        if exponent > 0.0 {
            factors.push(Factor {
                name: name.to_owned(),
                exponent,
                full_amount: full_amounts[quantity],
            });
        }
    }
    let steepest = factors
        .iter()
        .max_by(|left, right| left.exponent.total_cmp(&right.exponent));
    let Some(steepest) = steepest else {
        return Ok(Growth::Unclear);
    };
    if steepest.exponent > MAX_EXPONENT {
        return Ok(Growth::Explosive(steepest.name.clone()));
    }
    let growing_seconds = predict(&base, &exponents, full_amounts);
    let explains_time_out = growing_seconds * MIN_TELLING_RATIO >= seconds_left;
    if !explains_time_out || !experiment.confirms(&base, &exponents)? {
        return Ok(Growth::Unclear);
    }
    Ok(Growth::Product {
        factors,
        seconds_at_full_size: start_up_seconds + growing_seconds,
    })
}

/// Raises each amount to a power between 0 and 1. Unlike a common divisor, that brings a count of
/// 20 and a value of 10^18 down to 1 together.
fn scaled(amounts: &[i128], power: f64) -> Vec<i128> {
    let scale = |&amount: &i128| amount.min((amount as f64).powf(power).round() as i128);
    amounts.iter().map(scale).collect()
}

fn ratio(larger: i128, smaller: i128) -> f64 {
    larger.max(1) as f64 / smaller.max(1) as f64
}

/// Returns the time at these amounts, if it grows from the base by these powers.
fn predict(base: &Timing, exponents: &[f64], amounts: &[i128]) -> f64 {
    let mut seconds = base.seconds;
    for (quantity, &exponent) in exponents.iter().enumerate() {
        seconds *= ratio(amounts[quantity], base.amounts[quantity]).powf(exponent);
    }
    seconds
}

impl Experiment<'_> {
    /// A slow start, such as a virtual machine's, varies by more than a quick one.
    fn min_measurable_seconds(&self) -> f64 {
        MIN_MEASURABLE_SECONDS.max(self.start_up_seconds / 4.0)
    }

    fn timing_of(&self, caps: Vec<i128>, trial: Trial) -> Option<Timing> {
        let Trial::Finished { amounts, seconds } = trial else {
            return None;
        };
        Some(Timing {
            caps,
            amounts,
            seconds: seconds - self.start_up_seconds,
        })
    }

    fn time(&self, caps: Vec<i128>) -> Result<Option<Timing>> {
        let trial = (self.run)(&caps)?;
        Ok(self.timing_of(caps, trial))
    }

    /// Searches by halving for an input that takes a good part of the time that is left.
    fn find_base(&self, full_amounts: &[i128], seconds_left: f64) -> Result<Option<Timing>> {
        let wanted_seconds = WANTED_BASE_SECONDS
            .max(8.0 * self.min_measurable_seconds())
            .min(seconds_left / 3.0);
        let mut too_quick_power = 0.0;
        let mut too_slow_power = 1.0;
        let mut largest_finished: Option<Timing> = None;
        for _ in 0..MAX_BASE_TRIALS {
            let power = f64::midpoint(too_quick_power, too_slow_power);
            let caps = scaled(full_amounts, power);
            let trial = (self.run)(&caps)?;
            if matches!(trial, Trial::TooSlow) {
                too_slow_power = power;
                continue;
            }
            too_quick_power = power;
            if let Some(timing) = self.timing_of(caps, trial) {
                let is_slow_enough = timing.seconds >= wanted_seconds;
                largest_finished = Some(timing);
                if is_slow_enough {
                    break;
                }
            }
        }
        let Some(mut base) = largest_finished else {
            return Ok(None);
        };
        // Noise only adds time, and too slow a base would make every quantity look guilty.
        if let Some(again) = self.time(base.caps.clone())? {
            base.seconds = base.seconds.min(again.seconds);
        }
        if base.seconds < 3.0 * self.min_measurable_seconds() {
            return Ok(None);
        }
        Ok(Some(base))
    }

    /// Returns the power of one quantity, which is 0 if lowering it does not help. Returns `None`
    /// if even the least lowering makes all the time vanish, as no power would.
    fn exponent_of(&self, quantity: usize, base: &Timing) -> Result<Option<f64>> {
        let amount = base.amounts[quantity];
        let mut has_time_vanished = false;
        for divisor in DIVISORS {
            let mut caps = base.caps.clone();
            caps[quantity] = ((amount as f64 / divisor) as i128).max(1);
            if caps[quantity] >= amount {
                break;
            }
            let lower = match (self.run)(&caps)? {
                Trial::TooSlow => return Ok(Some(0.0)),
                trial => self.timing_of(caps, trial),
            };
            let Some(lower) = lower else {
                continue;
            };
            let Some(higher) = self.counterpart(quantity, base, &lower)? else {
                continue;
            };
            // Both may be too quick to measure, if the time went with another quantity that fell.
            let floor = self.min_measurable_seconds();
            if higher.seconds < floor {
                continue;
            }
            if lower.seconds < floor {
                has_time_vanished = true;
                continue;
            }
            let amount_ratio = ratio(higher.amounts[quantity], lower.amounts[quantity]);
            let time_ratio = higher.seconds / lower.seconds;
            if amount_ratio <= 1.0 || time_ratio < MIN_TELLING_RATIO {
                return Ok(Some(0.0));
            }
            // Nearly every slow program has whole powers, or halves as in n√n. Rounding keeps the
            // noise from being multiplied all the way up to the full size.
            let exponent = time_ratio.ln() / amount_ratio.ln();
            return Ok(Some((exponent * 2.0).round() / 2.0));
        }
        Ok(if has_time_vanished { None } else { Some(0.0) })
    }

    /// Returns a timing that differs from `lower` only in this quantity. That is the base, unless
    /// others fell with it, as `k` does with `n` under `k <= n`.
    fn counterpart(
        &self,
        quantity: usize,
        base: &Timing,
        lower: &Timing,
    ) -> Result<Option<Timing>> {
        let fall_of = |index: usize| ratio(base.amounts[index], lower.amounts[index]);
        let mut caps = base.caps.clone();
        for (other, cap) in caps.iter_mut().enumerate() {
            // A slighter fall is chance, such as that of the largest of some random values.
            if other != quantity && fall_of(other) > fall_of(quantity).sqrt() {
                *cap = lower.amounts[other];
            }
        }
        if caps == base.caps {
            return Ok(Some(base.clone()));
        }
        self.time(caps)
    }

    /// Whether the powers predict the time when all their quantities are halved at once. They do
    /// not if the time is a sum, such as `n² + q²`, that only looked like a product.
    fn confirms(&self, base: &Timing, exponents: &[f64]) -> Result<bool> {
        let mut caps = base.caps.clone();
        for (quantity, &exponent) in exponents.iter().enumerate() {
            if exponent > 0.0 {
                caps[quantity] = (base.amounts[quantity] / 2).max(1);
            }
        }
        let Some(halved) = self.time(caps)? else {
            return Ok(false);
        };
        let floor = self.min_measurable_seconds();
        let predicted = predict(base, exponents, &halved.amounts).max(floor);
        let measured = halved.seconds.max(floor);
        Ok(predicted.max(measured) / predicted.min(measured) < MIN_TELLING_RATIO)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Describes what is found for a solution that takes this many nanoseconds, given `n`, `q` and
    /// `k`. The input has the rule `k <= n`, and the time limit is 2 s.
    fn growth_of(full_amounts: [i128; 3], nanoseconds: fn(f64, f64, f64) -> f64) -> String {
        let run = |caps: &[i128]| {
            let amounts = [caps[0], caps[1], caps[2].min(caps[0])];
            let [n, q, k] = amounts.map(|amount| amount as f64);
            let seconds = 0.003 + nanoseconds(n, q, k) / 1e9;
            if seconds > 2.0 {
                return Ok(Trial::TooSlow);
            }
            let amounts = amounts.to_vec();
            Ok(Trial::Finished { amounts, seconds })
        };
        let names = ["n", "q", "k"];
        match find_growth(&names, &full_amounts, Duration::from_secs(2), &run).unwrap() {
            Growth::Product {
                factors,
                seconds_at_full_size,
            } => {
                let mut text = String::new();
                for Factor { name, exponent, .. } in factors {
                    text += &format!("{name}^{exponent} ");
                }
                format!("{text}{seconds_at_full_size:.0} s")
            }
            other => format!("{other:?}"),
        }
    }

    const LARGE: [i128; 3] = [200_000; 3];

    #[test]
    fn only_the_quantities_that_take_the_time_are_blamed() {
        assert_eq!(growth_of(LARGE, |n, q, _| n * n + 50.0 * q), "n^2 40 s");
        assert_eq!(growth_of(LARGE, |n, q, _| n * q), "n^1 q^1 40 s");
        let few_queries = [1_000_000, 1000, 1000];
        assert_eq!(growth_of(few_queries, |_, q, _| 9e6 * q), "q^1 9 s");
    }

    #[test]
    fn a_quantity_is_not_blamed_for_one_that_falls_with_it() {
        assert_eq!(growth_of(LARGE, |_, _, k| k * k), "k^2 40 s");
        assert_eq!(growth_of(LARGE, |n, _, k| n * k), "n^1 k^1 40 s");
        let exponential = growth_of([40, 1000, 40], |_, _, k| k.exp2());
        assert_eq!(exponential, "Explosive(\"k\")");
    }

    #[test]
    fn times_that_are_no_product_blame_nothing() {
        assert_eq!(growth_of(LARGE, |n, q, _| n * n + q * q), "Unclear");
        let hangs_at_full_size = |n: f64, q: f64, _| if n > 199_999.0 { 1e12 } else { 999.0 * q };
        assert_eq!(growth_of(LARGE, hangs_at_full_size), "Unclear");
        assert_eq!(growth_of(LARGE, |_, _, _| 1e12), "AlwaysSlow");
    }
}
