//! What a submission's folder, `submissions.yaml` and DOMjudge's comments promise.

use glob::{MatchOptions, Pattern};
use yaml_rust2::Yaml;

use super::annotations;
use super::data::{Data, SECRET};
use super::manifest::{Manifest, Version};
use crate::error::Result;
use crate::import::plan::unsupported;
use crate::import::yaml;
use crate::scoring::{ExpectRule, Expectation, ExpectedScore};
use crate::verdict::Verdict::{self, *};

const ANY: &str = "AC WA TLE RTE";
const KEYS: &str = "permitted required score message use_for_time_limit language entrypoint authors model_solution";
const FAILING_FOLDERS: [&str; 3] = ["wrong_answer", "time_limit_exceeded", "run_time_error"];
const MOST_GLOBS: usize = 4096;

/// The format has no verdict for memory, which it counts as a run-time error.
fn verdicts_named(name: &str) -> Option<&'static [Verdict]> {
    Some(match &*name.trim().to_uppercase().replace('-', "_") {
        "AC" | "CORRECT" | "ACCEPTED" => &[Accepted],
        "WA" => &[WrongAnswer, OutputLimit],
        "WRONG_ANSWER" | "NO_OUTPUT" => &[WrongAnswer],
        "TLE" | "TIMELIMIT" | "TIME_LIMIT_EXCEEDED" => &[TimeLimit],
        "RTE" | "RUN_ERROR" | "RUN_TIME_ERROR" => &[RuntimeError, MemoryLimit],
        "OUTPUT_LIMIT" => &[OutputLimit],
        "COMPILER_ERROR" => &[CompileError],
        _ => return None,
    })
}

fn verdicts<'a>(names: impl IntoIterator<Item = &'a str>) -> Result<Vec<Verdict>> {
    let known = |name: &str| {
        verdicts_named(name).ok_or_else(|| unsupported(format_args!("the verdict `{name}`")))
    };
    let mut all = names
        .into_iter()
        .map(known)
        .collect::<Result<Vec<_>>>()?
        .concat();
    all.dedup();
    Ok(all)
}

/// `None` for a folder that the format does not define.
fn of_folder(folder: &str, manifest: &Manifest) -> Result<Option<ExpectRule>> {
    let is_legacy = manifest.version == Version::Legacy;
    let (permitted, required) = match folder {
        "accepted" => ("AC", ""),
        "wrong_answer" => ("AC WA", "WA"),
        "time_limit_exceeded" if is_legacy => ("AC WA TLE", "TLE"),
        "run_time_error" if is_legacy => (ANY, "RTE"),
        "time_limit_exceeded" => ("AC TLE", "TLE"),
        "run_time_error" => ("AC RTE", "RTE"),
        "rejected" => (ANY, "WA TLE RTE"),
        "brute_force" => ("AC TLE RTE", "TLE RTE"),
        "partially_accepted" if manifest.version != Version::Current && manifest.is("scoring") => {
            (ANY, "AC")
        }
        _ => return Ok(None),
    };
    Ok(Some(ExpectRule {
        permitted: verdicts(permitted.split_whitespace())?,
        required: verdicts(required.split_whitespace())?,
        score: (folder == "partially_accepted").then_some(ExpectedScore::Partial),
        is_ignored_for_time_limit: is_legacy && folder == "wrong_answer",
        ..ExpectRule::default()
    }))
}

/// The format's globs have `{a,b}` too.
pub fn expand(glob: &str) -> Vec<String> {
    let (mut pending, mut plain) = (vec![glob.to_owned()], Vec::new());
    while let Some(glob) = pending
        .pop()
        .filter(|_| plain.len() + pending.len() < MOST_GLOBS)
    {
        match glob
            .split_once('}')
            .and_then(|(start, after)| Some((start.rsplit_once('{')?, after)))
        {
            Some(((before, choices), after)) => pending.extend(
                choices
                    .rsplit(',')
                    .map(|choice| format!("{before}{}{after}", choice.trim())),
            ),
            None => plain.push(glob),
        }
    }
    plain
}

pub fn matches(glob: &str, name: &str) -> bool {
    let options = MatchOptions {
        require_literal_separator: true,
        ..MatchOptions::new()
    };
    let fits = |glob: &String| {
        glob == name || Pattern::new(glob).is_ok_and(|it| it.matches_with(name, options))
    };
    expand(glob).iter().any(fits)
}

/// Lays the keys of one entry over `rule`. It may take a further rule to say all of them.
fn apply(keys: &Yaml, mut rule: ExpectRule) -> Result<Vec<ExpectRule>> {
    for (key, list) in [
        ("permitted", &mut rule.permitted),
        ("required", &mut rule.required),
    ] {
        if yaml::is_set(&keys[key]) {
            *list = verdicts(yaml::words(&keys[key]).iter().map(String::as_str))?;
        }
    }
    let bounds: Vec<f64> = yaml::words(&keys["score"])
        .iter()
        .filter_map(|it| it.parse().ok())
        .collect();
    rule.score = bounds
        .first()
        .zip(bounds.last())
        .map(|(&low, &high)| ExpectedScore::Between(low, high))
        .or(rule.score);
    rule.message = yaml::text(&keys["message"]).filter(|message| !message.is_empty());
    rule.is_ignored_for_time_limit |= keys["use_for_time_limit"].as_bool() == Some(false);
    let on_its_cases = ExpectRule {
        cases: rule.cases.clone(),
        ..ExpectRule::default()
    };
    let further = match keys["use_for_time_limit"].as_str() {
        Some("lower") => Some(ExpectRule {
            permitted: verdicts(["AC", "WA", "RTE"])?,
            ..on_its_cases
        }),
        Some("upper") => Some(ExpectRule {
            required: vec![TimeLimit],
            ..on_its_cases
        }),
        _ => None,
    };
    let says_something = |it: &ExpectRule| {
        *it != ExpectRule {
            cases: it.cases.clone(),
            is_ignored_for_time_limit: it.is_ignored_for_time_limit,
            ..ExpectRule::default()
        }
    };
    Ok([rule]
        .into_iter()
        .chain(further)
        .filter(says_something)
        .collect())
}

/// The score of `secret` is the total, and may have no group to go by, so it gets a rule of its own.
fn with_total_apart(mut rules: Vec<ExpectRule>, data: &Data) -> Vec<ExpectRule> {
    let Some(rule) = rules.first_mut() else {
        return rules;
    };
    let names = |folder: &str| rule.cases.iter().any(|glob| matches(glob, folder));
    if rule.score.is_none() || !names(SECRET) {
        return rules;
    }
    let names_inner_groups = data.parts_of(SECRET).0.into_iter().any(names);
    let score = if names_inner_groups {
        rule.score
    } else {
        rule.score.take()
    };
    rules.push(ExpectRule {
        score,
        ..ExpectRule::default()
    });
    rules
}

/// The verdicts that DOMjudge reads from a folder's name, or else from a comment. An error is the
/// first name that is no verdict.
fn overall_verdicts<'a>(folder: &str, annotated: &'a [String]) -> Result<Vec<Verdict>, &'a str> {
    // A short name, such as `wa`, is none of DOMjudge's.
    if let Some(named) = verdicts_named(folder)
        && folder.len() > 3
    {
        return Ok(named.to_vec());
    }
    let mut all: Vec<Verdict> = Vec::new();
    for name in annotated {
        all.extend(verdicts_named(name).ok_or(name.as_str())?);
    }
    all.dedup();
    Ok(all)
}

/// A submission, and the entries of `submissions.yaml` that match it, each with its glob.
pub struct Submission<'a> {
    pub label: &'a str,
    pub folder: &'a str,
    pub text: &'a str,
    pub entries: &'a [&'a (String, &'a Yaml)],
}

pub fn of(
    Submission {
        label,
        folder,
        text,
        entries,
    }: Submission,
    manifest: &Manifest,
    data: &Data,
    notes: &mut Vec<String>,
) -> Result<Expectation> {
    let annotations = annotations::read(text);
    // A submission that was written for DOMjudge promises only the verdict of its first failure.
    let is_for_domjudge = manifest.version == Version::Legacy
        && !annotations.results.is_empty()
        && FAILING_FOLDERS.contains(&folder);
    let mut usual = if is_for_domjudge {
        None
    } else {
        of_folder(folder, manifest)?
    };
    let mut rules: Vec<ExpectRule> = Vec::new();
    for (glob, keys) in entries {
        // Only the folder's own name replaces what the folder promises. Anything else adds to it.
        rules.extend(apply(
            keys,
            usual.take_if(|_| glob == folder).unwrap_or_default(),
        )?);
        for (cases, keys) in
            yaml::entries(keys).filter(|it| !KEYS.split(' ').any(|key| key == it.0))
        {
            let mut rule = ExpectRule {
                cases: expand(&cases),
                ..ExpectRule::default()
            };
            rule.cases.retain(|glob| {
                let alone = ExpectRule {
                    cases: vec![glob.clone()],
                    ..ExpectRule::default()
                };
                data.cases.iter().any(|case| alone.covers(case))
            });
            if rule.cases.is_empty() {
                notes.push(format!(
                    "submissions.yaml: `{cases}`, under `{glob}`, is no key and matches no case"
                ));
                continue;
            }
            rules.extend(with_total_apart(apply(keys, rule)?, data));
        }
    }
    rules.splice(0..0, usual);
    let overall = overall_verdicts(folder, &annotations.results).unwrap_or_else(|unknown| {
        notes.push(format!(
            "ignored the expected results of {label}: `{unknown}` is no verdict"
        ));
        Vec::new()
    });
    if rules.is_empty() && annotations.score.is_none() && !overall.is_empty() {
        return Ok(Expectation::Verdict(overall));
    }
    let is_said_by_folder =
        folder == "accepted" || FAILING_FOLDERS.contains(&folder) && !is_for_domjudge;
    let annotated = ExpectRule {
        verdict: if is_said_by_folder {
            Vec::new()
        } else {
            overall
        },
        score: annotations
            .score
            .map(|score| ExpectedScore::Between(score, score)),
        ..ExpectRule::default()
    };
    let may_not_compile = annotated.verdict.contains(&CompileError);
    if annotated != ExpectRule::default() {
        rules.push(annotated);
    }
    let passes = [ExpectRule {
        permitted: vec![Accepted],
        ..ExpectRule::default()
    }];
    Ok(match rules.is_empty() {
        true => Expectation::Verdict(verdicts(ANY.split(' '))?),
        false if rules == passes && !manifest.is("scoring") => Expectation::to_pass(),
        false => {
            // No rule of the format lets a submission fail to compile.
            if !may_not_compile && rules.iter().all(|rule| rule.permitted.is_empty()) {
                rules.push(ExpectRule {
                    permitted: verdicts(ANY.split(' '))?,
                    ..ExpectRule::default()
                });
            }
            Expectation::Rules(rules)
        }
    })
}
