//! Translates the `limits` of an ICPC/Kattis package's `problem.yaml` into the problem's settings.

use yaml_rust2::Yaml;

use super::manifest::{DOMJUDGE_FILE, Manifest, Version};
use crate::error::Result;
use crate::import::errors::{incomplete, unsupported};
use crate::import::package::Package;
use crate::import::package::yaml::{self, positive_number};
use crate::import::plan::Plan;
use crate::import::problem_file::{MAX_TIME_LIMIT_SECONDS, ProblemFile, toml_number};

const KNOWN_KEYS: &str = "time_limit time_multiplier time_safety_margin time_multipliers \
    time_resolution memory output code compilation_time compilation_memory validation_time \
    validation_memory validation_output validation_passes";

// These are the values that the format gives as typical, for the limits that a package leaves out.
const DEFAULT_MEMORY_MIB: f64 = 2048.0;
const DEFAULT_OUTPUT_MIB: f64 = 8.0;
const DEFAULT_VALIDATION_SECONDS: f64 = 60.0;
const DEFAULT_PASSES: f64 = 2.0;
const LEGACY_TIME_MULTIPLIER: f64 = 5.0;
const LEGACY_TIME_MARGIN: f64 = 2.0;

// The judge allows this much to compilers and to *tools* (checkers, interactors and input
// validators). A package that needs more is refused.
const COMPILER_MEMORY_MIB: f64 = 4096.0;
const MIN_TOOL_MEMORY_MIB: f64 = 2048.0;
const TOOL_OUTPUT_MIB: f64 = 256.0;

pub fn add_limits(package: &Package, manifest: &Manifest, plan: &mut Plan) -> Result<()> {
    let limits = &manifest.keys["limits"];
    let place = "the limits in problem.yaml";
    yaml::note_unknown_keys(limits, KNOWN_KEYS, place, &mut plan.notes);
    check_numbers(limits)?;
    match stated_time_limit(package, manifest, plan)? {
        Some(seconds) => plan.settings.set_time_limit(seconds),
        None => {
            plan.lacks_time_limit = true;
            set_time_factors(manifest, &mut plan.settings);
        }
    }

    let stated = |key: &str| positive_number(&limits[key]);
    let settings = &mut plan.settings;
    let memory_mib = stated("memory").unwrap_or(DEFAULT_MEMORY_MIB);
    settings.set_memory_limit(memory_mib);
    let output_mib = stated("output").unwrap_or(DEFAULT_OUTPUT_MIB);
    settings.set("output_limit", output_mib.ceil() as i64);
    let validation_seconds = stated("validation_time").unwrap_or(DEFAULT_VALIDATION_SECONDS);
    set_seconds(settings, "tool_time_limit", validation_seconds);
    if let Some(seconds) = stated("compilation_time") {
        set_seconds(settings, "compile_time_limit", seconds);
    }
    if manifest.has_kind("multi-pass") {
        let passes = stated("validation_passes").unwrap_or(DEFAULT_PASSES);
        settings.set("passes", toml_number(passes));
    }

    // A tool may use as much memory as a solution, if that is more than its minimum.
    let tool_memory_mib = memory_mib.max(MIN_TOOL_MEMORY_MIB);
    refuse_above(limits, "compilation_memory", COMPILER_MEMORY_MIB)?;
    refuse_above(limits, "validation_memory", tool_memory_mib)?;
    refuse_above(limits, "validation_output", TOOL_OUTPUT_MIB)
}

fn check_numbers(limits: &Yaml) -> Result<()> {
    for (key, value) in yaml::entries(limits) {
        let takes_number = yaml::is_listed(&key, KNOWN_KEYS) && key != "time_multipliers";
        if takes_number && yaml::is_set(value) && positive_number(value).is_none() {
            return Err(incomplete(format!(
                "problem.yaml: the limit `{key}` is not a number above zero"
            )));
        }
    }
    Ok(())
}

/// Finds the time limit in seconds: in `problem.yaml`, or else in one of DOMjudge's two files.
fn stated_time_limit(
    package: &Package,
    manifest: &Manifest,
    plan: &mut Plan,
) -> Result<Option<f64>> {
    let in_manifest = positive_number(&manifest.keys["limits"]["time_limit"]);
    let dotfile_text = package.read_optional_text(".timelimit")?;
    let in_dotfile = parse_seconds(dotfile_text.trim(), ".timelimit", plan);
    let ini_text = manifest.domjudge_value("timelimit").unwrap_or_default();
    let in_ini = parse_seconds(ini_text, DOMJUDGE_FILE, plan);
    Ok(in_manifest.or(in_dotfile).or(in_ini))
}

/// Parses a time limit, which may be quoted. Any other text that is not empty gets a note.
fn parse_seconds(text: &str, file_name: &str, plan: &mut Plan) -> Option<f64> {
    let unquoted = text.trim().trim_matches(['"', '\'']);
    let seconds = positive_number(&Yaml::String(unquoted.to_owned()));
    if seconds.is_none() && !text.is_empty() {
        plan.add_note(format!(
            "ignored the time limit in {file_name}: it is not a number of seconds"
        ));
    }
    seconds
}

/// Sets the factors by which `judge timelimit` derives a limit from the solutions' times. The
/// current format and the legacy one have different keys for each.
fn set_time_factors(manifest: &Manifest, settings: &mut ProblemFile) {
    let limits = &manifest.keys["limits"];
    let multipliers = &limits["time_multipliers"];
    let mut multiplier = positive_number(&multipliers["ac_to_time_limit"])
        .or(positive_number(&limits["time_multiplier"]));
    let mut margin = positive_number(&multipliers["time_limit_to_tle"])
        .or(positive_number(&limits["time_safety_margin"]));
    if manifest.version == Version::Legacy {
        multiplier.get_or_insert(LEGACY_TIME_MULTIPLIER);
        margin.get_or_insert(LEGACY_TIME_MARGIN);
    }
    if let Some(multiplier) = multiplier {
        settings.set("time_multiplier", toml_number(multiplier));
    }
    if let Some(margin) = margin {
        settings.set("time_margin", toml_number(margin));
    }
    if let Some(resolution) = positive_number(&limits["time_resolution"]) {
        settings.set("time_resolution", toml_number(resolution));
    }
}

fn set_seconds(settings: &mut ProblemFile, key: &str, seconds: f64) {
    settings.set(key, toml_number(seconds.min(MAX_TIME_LIMIT_SECONDS)));
}

fn refuse_above(limits: &Yaml, key: &str, allowed_mib: f64) -> Result<()> {
    if positive_number(&limits[key]).is_some_and(|needed_mib| needed_mib > allowed_mib) {
        return Err(unsupported(format!("a `{key}` over {allowed_mib} MiB")));
    }
    Ok(())
}
