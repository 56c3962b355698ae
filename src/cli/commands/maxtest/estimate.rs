//! Words what `judge maxtest` has found about a solution that was too slow on some input.

use crate::workflow::generating::maxtest::{Factor, Growth, Slowness};

/// Gives a text such as "on the sorted input, the time grows like n², to about 40 s at n = 1,000".
pub fn text(slowness: &Slowness) -> String {
    let finding = match &slowness.growth {
        Growth::Product {
            factors,
            seconds_at_full_size,
        } => {
            let mut powers: Vec<String> = Vec::new();
            let mut amounts: Vec<String> = Vec::new();
            for factor in factors {
                powers.push(power_text(factor));
                amounts.push(format!("{} = {}", factor.name, with_commas(factor.full_amount)));
            }
            format!(
                "the time grows like {}, to about {} s at {}",
                powers.join(" × "),
                with_one_significant_digit(*seconds_at_full_size),
                amounts.join(" and ")
            )
        }
        Growth::Explosive(name) => {
            format!("the time grows faster than {name}⁴, and may be exponential")
        }
        Growth::AlwaysSlow => {
            "making it smaller does not help: the smallest of its kind times out too".to_owned()
        }
        Growth::Unclear => {
            "maxtest cannot tell what the time depends on, since smaller inputs show no steady growth".to_owned()
        }
    };
    format!("on the {} input, {finding}", slowness.shape)
}

fn power_text(factor: &Factor) -> String {
    let name = &factor.name;
    // The exponent is a multiple of a half, so twice it is a whole number: 3 stands for n^1.5.
    match (factor.exponent * 2.0) as i32 {
        1 => format!("√{name}"),
        2 => name.clone(),
        3 => format!("{name}√{name}"),
        4 => format!("{name}²"),
        6 => format!("{name}³"),
        _ => format!("{name}^{}", factor.exponent),
    }
}

/// Rounds to one significant digit, and to at least 1. A rough estimate is good for no more.
fn with_one_significant_digit(number: f64) -> String {
    if number >= 1e7 {
        return format!("{number:.0e}");
    }
    let unit = 10f64.powf(number.max(1.0).log10().floor());
    ((number / unit).round().max(1.0) * unit).to_string()
}

fn with_commas(number: i128) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits
        .as_bytes()
        .rchunks(3)
        .rev()
        .map(String::from_utf8_lossy)
        .collect();
    groups.join(",")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_estimate_claims_no_precision() {
        let factor = |name: &str, exponent: f64, full_amount: i128| Factor {
            name: name.to_owned(),
            exponent,
            full_amount,
        };
        let slowness = Slowness {
            shape: "sorted".to_owned(),
            growth: Growth::Product {
                factors: vec![factor("t", 1.0, 10), factor("n", 2.0, 200_000)],
                seconds_at_full_size: 43.7,
            },
        };
        assert_eq!(
            text(&slowness),
            "on the sorted input, the time grows like t × n², to about 40 s at t = 10 and n = 200,000"
        );
    }
}
