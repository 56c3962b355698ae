//! The limits of a package, as settings.

use yaml_rust2::Yaml;

use super::manifest::{Manifest, Version};
use crate::error::Result;
use crate::import::plan::{Package, Plan, incomplete, unsupported};
use crate::import::problem_file::number;
use crate::import::yaml;

const KEYS: &str = "time_limit time_multiplier time_safety_margin time_multipliers time_resolution \
    memory output code compilation_time compilation_memory validation_time validation_memory \
    validation_output validation_passes";

/// Returns whether it states a time limit. The defaults are the format's typical ones.
pub fn read(package: &Package, manifest: &Manifest, plan: &mut Plan) -> Result<bool> {
    let limits = &manifest.keys["limits"];
    plan.notes.extend(yaml::unknown_keys(
        limits,
        KEYS,
        "the limits in problem.yaml",
    ));
    for (key, value) in yaml::entries(limits) {
        let is_known = KEYS.split_whitespace().any(|known| known == key);
        if is_known
            && key != "time_multipliers"
            && yaml::is_set(value)
            && yaml::number(value).is_none()
        {
            return Err(incomplete(format!(
                "problem.yaml: the limit `{key}` is no number above zero"
            )));
        }
    }
    let stated = |key: &str| yaml::number(&limits[key]);
    let seconds = |text: &str| {
        yaml::number(&Yaml::String(
            text.trim().trim_matches(['"', '\'']).to_owned(),
        ))
    };
    let dotfile = package.read_if_there(".timelimit")?;
    let in_ini = manifest.ini("timelimit").unwrap_or_default();
    for (place, text) in [
        (".timelimit", dotfile.trim()),
        ("domjudge-problem.ini", in_ini),
    ] {
        if !text.is_empty() && seconds(text).is_none() {
            plan.notes.push(format!(
                "ignored the time limit in {place}: it is no number of seconds"
            ));
        }
    }
    let time_limit = stated("time_limit")
        .or(seconds(&dotfile))
        .or(seconds(in_ini));
    let settings = &mut plan.settings;
    if let Some(seconds) = time_limit {
        settings.set_time_limit(seconds);
    } else {
        let (nested, is_legacy) = (
            &limits["time_multipliers"],
            manifest.version == Version::Legacy,
        );
        let factors = [
            (
                "time_multiplier",
                "ac_to_time_limit",
                "time_multiplier",
                5.0,
            ),
            (
                "time_margin",
                "time_limit_to_tle",
                "time_safety_margin",
                2.0,
            ),
        ];
        for (key, current, legacy, usual) in factors {
            let factor = yaml::number(&nested[current])
                .or(stated(legacy))
                .or(is_legacy.then_some(usual));
            factor.inspect(|&factor| settings.set(key, number(factor)));
        }
        stated("time_resolution").inspect(|&it| settings.set("time_resolution", number(it)));
        plan.lacks_time_limit = true;
    }
    let memory = stated("memory").unwrap_or(2048.0);
    settings.set_memory_limit(memory);
    settings.set(
        "output_limit",
        stated("output").unwrap_or(8.0).ceil() as i64,
    );
    settings.set(
        "tool_time_limit",
        number(stated("validation_time").unwrap_or(60.0).min(600.0)),
    );
    stated("compilation_time")
        .inspect(|it| settings.set("compile_time_limit", number(it.min(600.0))));
    if manifest.is("multi-pass") {
        settings.set("passes", number(stated("validation_passes").unwrap_or(2.0)));
    }
    let allowances = [
        ("compilation_memory", 4096.0),
        ("validation_memory", memory.max(2048.0)),
        ("validation_output", 256.0),
    ];
    match allowances
        .iter()
        .find(|&&(key, most)| stated(key).is_some_and(|needed| needed > most))
    {
        Some((key, most)) => Err(unsupported(format_args!("a `{key}` over {most} MiB"))),
        None => Ok(time_limit.is_some()),
    }
}
