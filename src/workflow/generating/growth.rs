//! Estimates how long a solution would take on the largest input, when it is too slow to finish it.
//!
//! The solution is timed on ever larger inputs, and its time is taken to grow like a power of the
//! size. If twice the size takes four times as long, for example, the power is 2.
//!
//! The *size* is the one quantity in the input that the time most likely depends on, such as `n`.

use std::time::Duration;

use crate::error::Result;
use crate::input::largest::MainSize;
use crate::results::CaseResult;
use crate::verdict::Verdict;

/// A shorter time is mostly noise.
const MIN_MEASURABLE_TIME: Duration = Duration::from_millis(25);
const WANTED_TIMINGS: usize = 3;
/// Up to this size, the size is only doubled at each step, in case the time is exponential.
const SMALL_SIZE: i128 = 64;

pub struct Growth {
    /// The name of the size, such as `n`.
    pub size_name: String,
    /// The power of the size that the time grows like. It is a multiple of a half.
    pub exponent: f64,
    /// The size of the largest input.
    pub full_size: i128,
    pub seconds_at_full_size: f64,
}

struct Timing {
    size: f64,
    seconds: f64,
}

/// `run_at_size` runs the solution on an input of the given size. Returns `None` if fewer than two
/// sizes give a time that is both measurable and within the time limit.
pub fn estimate_growth(
    main_size: MainSize,
    run_at_size: impl Fn(i128) -> Result<CaseResult>,
) -> Result<Option<Growth>> {
    let timings = time_growing_sizes(main_size.max, run_at_size)?;
    let [first, .., last] = &timings[..] else {
        return Ok(None);
    };
    let measured = (last.seconds / first.seconds).ln() / (last.size / first.size).ln();
    let exponent = rounded_exponent(measured);
    Ok(Some(Growth {
        size_name: main_size.name,
        exponent,
        full_size: main_size.max,
        seconds_at_full_size: last.seconds * (main_size.max as f64 / last.size).powf(exponent),
    }))
}

/// Raises the size until enough times are well above the noise. After a time-out, the next size is
/// at most halfway from the largest that has worked to the one that timed out.
fn time_growing_sizes(
    full_size: i128,
    run_at_size: impl Fn(i128) -> Result<CaseResult>,
) -> Result<Vec<Timing>> {
    // The time at size 1 is taken off every other, so that only the part that grows is left.
    let start_up_time = run_at_size(1)?.cpu;
    let mut timings: Vec<Timing> = Vec::new();
    let mut largest_finished: i128 = 1;
    let mut smallest_too_slow: i128 = full_size;
    let mut size: i128 = 2;
    while largest_finished < size && size < smallest_too_slow && timings.len() < WANTED_TIMINGS {
        let result = run_at_size(size)?;
        let time = result.cpu.saturating_sub(start_up_time);
        if result.verdict() == Verdict::TimeLimit {
            smallest_too_slow = size;
        } else {
            largest_finished = size;
            if time >= MIN_MEASURABLE_TIME {
                timings.push(Timing {
                    size: size as f64,
                    seconds: time.as_secs_f64(),
                });
            }
        }
        let is_far_too_quick = time < MIN_MEASURABLE_TIME / 8 && largest_finished > SMALL_SIZE;
        let factor = if is_far_too_quick { 4 } else { 2 };
        let halfway = (largest_finished + smallest_too_slow) / 2;
        size = (largest_finished * factor).min(halfway);
    }
    Ok(timings)
}

/// The time of nearly every slow program grows like a whole power, or a half such as n√n. Rounding
/// keeps the noise in the exponent from being multiplied all the way up to the full size.
fn rounded_exponent(measured: f64) -> f64 {
    (measured * 2.0).round() / 2.0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::results::Finding;

    /// Stands in for a solution that takes a nanosecond for each pair, under a limit of 2 s.
    fn quadratic(size: i128) -> Result<CaseResult> {
        let cpu = Duration::from_millis(3) + Duration::from_nanos((size * size) as u64);
        let is_too_slow = cpu > Duration::from_secs(2);
        let verdict = if is_too_slow {
            Verdict::TimeLimit
        } else {
            Verdict::NoAnswer
        };
        Ok(CaseResult {
            cpu,
            ..CaseResult::without_a_run("", "", Finding::new(verdict, ""))
        })
    }

    fn size_up_to(top: i128) -> MainSize {
        MainSize {
            name: "n".to_owned(),
            max: top,
            is_value: false,
        }
    }

    #[test]
    fn a_quadratic_time_is_carried_on_to_the_full_size() {
        let growth = estimate_growth(size_up_to(200_000), quadratic)
            .unwrap()
            .unwrap();
        assert_eq!(growth.exponent, 2.0);
        assert_eq!(growth.seconds_at_full_size.round(), 40.0);
    }

    #[test]
    fn times_that_are_all_noise_give_no_estimate() {
        assert!(
            estimate_growth(size_up_to(1000), quadratic)
                .unwrap()
                .is_none()
        );
    }
}
