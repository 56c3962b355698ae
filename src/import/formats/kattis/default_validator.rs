//! Translates the arguments of the ICPC format's default output validator into the judge's settings
//! for comparing outputs.
//!
//! That validator compares tokens and ignores letter case, unless it is given arguments such as
//! `case_sensitive float_tolerance 1e-6`.

use crate::error::{Result, bail};
use crate::import::errors::unsupported;
use crate::import::problem_file::Setting;

pub fn comparison_settings(args: &[String]) -> Result<Vec<Setting>> {
    let has_flag = |flag: &str| args.iter().any(|arg| arg == flag);
    let is_exact = has_flag("space_change_sensitive");
    let mut settings = vec![
        Setting::new("compare", if is_exact { "exact" } else { "tokens" }),
        Setting::new("ignore_case", !has_flag("case_sensitive")),
    ];
    let mut remaining = args.iter();
    while let Some(flag) = remaining.next() {
        let tolerance_keys: &[&str] = match flag.as_str() {
            "case_sensitive" | "space_change_sensitive" => continue,
            "float_tolerance" => &["absolute_tolerance", "relative_tolerance"],
            "float_absolute_tolerance" => &["absolute_tolerance"],
            "float_relative_tolerance" => &["relative_tolerance"],
            _ => return Err(unsupported(format_args!("the validator flag `{flag}`"))),
        };
        if is_exact {
            return Err(unsupported(
                "`space_change_sensitive` together with a tolerance",
            ));
        }
        let Some(Ok(tolerance)) = remaining.next().map(|word| word.parse::<f64>()) else {
            bail!(
                "`{flag}` has no number after it",
                help = "correct the package"
            );
        };
        // A later flag replaces an earlier one.
        settings.retain(|setting| !tolerance_keys.contains(&setting.key));
        for key in tolerance_keys {
            settings.push(Setting::new(key, tolerance));
        }
    }
    Ok(settings)
}
