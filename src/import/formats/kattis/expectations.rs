//! Works out which verdicts and score a submission of an ICPC/Kattis package should get. The
//! package can say so in three places:
//!
//! 1. The submission's folder, such as `submissions/wrong_answer/`.
//! 2. DOMjudge's comments in its source, such as `@EXPECTED_RESULTS@: TIMELIMIT`.
//! 3. The entries of `submissions.yaml` whose globs match it:
//!
//! ```yaml
//! rejected/slow.*:
//!   permitted: [AC, TLE]      # every case gets one of these
//!   required: [TLE]           # some case gets one of these
//!   secret/small:             # any other key is a glob, with rules for those cases alone
//!     permitted: [AC]
//! ```

use yaml_rust2::Yaml;

use super::annotations::{self, Annotations};
use super::data::{SECRET, TestData};
use super::manifest::{Manifest, Version};
use super::{globs, verdict_names};
use crate::error::Result;
use crate::import::package::yaml;
use crate::scoring::{ExpectRule, Expectation, ExpectedScore};
use crate::verdict::Verdict::{self, Accepted, CompileError, TimeLimit};

/// All the verdicts that the format has. It has none for a submission that does not compile.
const ANY_VERDICT: &[&str] = &["AC", "WA", "TLE", "RTE"];
/// The keys of an entry of `submissions.yaml` that are not globs of cases.
const ENTRY_KEYS: &str = "permitted required score message use_for_time_limit language \
    entrypoint authors model_solution";
/// The folders whose names are also DOMjudge's names for failures.
const FAILURE_FOLDERS: [&str; 3] = ["wrong_answer", "time_limit_exceeded", "run_time_error"];

/// An entry of `submissions.yaml`.
pub struct SubmissionsEntry<'a> {
    /// The glob that chooses the submissions, or the folders of them, that the entry is about.
    pub glob: String,
    pub keys: &'a Yaml,
}

/// The facts about a submission that decide what is expected of it.
pub struct SubmissionFacts<'a> {
    /// Its path, as messages show it.
    pub label: &'a str,
    /// The name of its folder in `submissions/`, such as `accepted`.
    pub folder: &'a str,
    pub source_text: &'a str,
    /// The entries that match it, in the file's order.
    pub entries: &'a [&'a SubmissionsEntry<'a>],
}

/// Combines what the submission's folder, its entries and its comments say.
pub fn expectation_of(
    submission: &SubmissionFacts,
    manifest: &Manifest,
    data: &TestData,
    notes: &mut Vec<String>,
) -> Result<Expectation> {
    let folder = submission.folder;
    let annotations = annotations::read(submission.source_text);
    let is_in_failure_folder = FAILURE_FOLDERS.contains(&folder);
    // To DOMjudge, such a folder gives only the verdict of the first failure, and rules out nothing
    // on later cases.
    let is_for_domjudge = is_in_failure_folder
        && manifest.version == Version::Legacy
        && !annotations.results.is_empty();
    let folder_rule = if is_for_domjudge {
        None
    } else {
        rule_of_folder(folder, manifest)?
    };
    let mut rules = combine_with_entries(folder_rule, submission, data, notes)?;

    let overall_verdicts = overall_verdicts(submission, &annotations, notes);
    if rules.is_empty() && annotations.score.is_none() && !overall_verdicts.is_empty() {
        return Ok(Expectation::Verdict(overall_verdicts));
    }
    // What DOMjudge would check becomes one more rule, unless the folder's rule implies it.
    let mut domjudge_rule = ExpectRule::default();
    let folder_rule_covers_verdict =
        folder == "accepted" || (is_in_failure_folder && !is_for_domjudge);
    if !folder_rule_covers_verdict {
        domjudge_rule.verdict = overall_verdicts;
    }
    if let Some(score) = annotations.score {
        domjudge_rule.score = Some(ExpectedScore::Between(score, score));
    }
    if domjudge_rule != ExpectRule::default() {
        rules.push(domjudge_rule);
    }
    expectation_from_rules(rules, manifest)
}

/// Returns the rule that the format gives a folder of submissions, if it defines that folder.
fn rule_of_folder(folder: &str, manifest: &Manifest) -> Result<Option<ExpectRule>> {
    let is_legacy = manifest.version == Version::Legacy;
    let has_partial_folder = manifest.version != Version::Current && manifest.has_kind("scoring");
    // Every case gets one of the `permitted` verdicts, and some case one of the `required`.
    let (permitted, required): (&[&str], &[&str]) = match folder {
        "accepted" => (&["AC"], &[]),
        "wrong_answer" => (&["AC", "WA"], &["WA"]),
        "time_limit_exceeded" if is_legacy => (&["AC", "WA", "TLE"], &["TLE"]),
        "time_limit_exceeded" => (&["AC", "TLE"], &["TLE"]),
        "run_time_error" if is_legacy => (ANY_VERDICT, &["RTE"]),
        "run_time_error" => (&["AC", "RTE"], &["RTE"]),
        "rejected" => (ANY_VERDICT, &["WA", "TLE", "RTE"]),
        "brute_force" => (&["AC", "TLE", "RTE"], &["TLE", "RTE"]),
        "partially_accepted" if has_partial_folder => (ANY_VERDICT, &["AC"]),
        _ => return Ok(None),
    };
    Ok(Some(ExpectRule {
        permitted: verdict_names::translate(permitted)?,
        required: verdict_names::translate(required)?,
        score: (folder == "partially_accepted").then_some(ExpectedScore::Partial),
        is_ignored_for_time_limit: is_legacy && folder == "wrong_answer",
        ..ExpectRule::default()
    }))
}

/// Lists the folder's rule and those of the submission's entries. An entry whose glob is just the
/// folder's name changes the folder's rule. Any other entry adds to it.
fn combine_with_entries(
    mut folder_rule: Option<ExpectRule>,
    submission: &SubmissionFacts,
    data: &TestData,
    notes: &mut Vec<String>,
) -> Result<Vec<ExpectRule>> {
    let mut rules: Vec<ExpectRule> = Vec::new();
    for entry in submission.entries {
        let base_rule = if entry.glob == submission.folder {
            folder_rule.take().unwrap_or_default()
        } else {
            ExpectRule::default()
        };
        rules.extend(apply_keys(entry.keys, base_rule)?);
        rules.extend(rules_for_case_globs(entry, data, notes)?);
    }
    if let Some(unchanged) = folder_rule {
        rules.insert(0, unchanged);
    }
    Ok(rules)
}

/// Translates the parts of an entry that are about some of the cases.
fn rules_for_case_globs(
    entry: &SubmissionsEntry,
    data: &TestData,
    notes: &mut Vec<String>,
) -> Result<Vec<ExpectRule>> {
    let mut rules: Vec<ExpectRule> = Vec::new();
    for (key, inner_keys) in yaml::entries(entry.keys) {
        if yaml::is_listed(&key, ENTRY_KEYS) {
            continue;
        }
        let mut case_globs = globs::expand_braces(&key);
        case_globs.retain(|glob| matches_some_case(glob, data));
        if case_globs.is_empty() {
            let glob = &entry.glob;
            notes.push(format!(
                "ignored `{key}` under `{glob}` in submissions.yaml: \
                 it is not a known key, and matches no case"
            ));
            continue;
        }
        let mut own_rules = apply_keys(inner_keys, empty_rule_for(case_globs))?;
        split_off_total_score(&mut own_rules, data);
        rules.extend(own_rules);
    }
    Ok(rules)
}

/// Makes a rule about the cases that match `case_globs`, which demands nothing of them yet.
fn empty_rule_for(case_globs: Vec<String>) -> ExpectRule {
    ExpectRule {
        cases: case_globs,
        ..ExpectRule::default()
    }
}

fn matches_some_case(glob: &str, data: &TestData) -> bool {
    let rule = empty_rule_for(vec![glob.to_owned()]);
    data.cases.iter().any(|case| rule.covers(case))
}

/// Changes `rule` as the keys of an entry say. It may take a second rule to express them all, and a
/// rule that demands nothing is left out.
fn apply_keys(keys: &Yaml, mut rule: ExpectRule) -> Result<Vec<ExpectRule>> {
    if yaml::is_set(&keys["permitted"]) {
        rule.permitted = verdict_names::translate(&yaml::words(&keys["permitted"]))?;
    }
    if yaml::is_set(&keys["required"]) {
        rule.required = verdict_names::translate(&yaml::words(&keys["required"]))?;
    }
    if let Some(score) = parse_score(&keys["score"]) {
        rule.score = Some(score);
    }
    rule.message = yaml::text(&keys["message"]).filter(|message| !message.is_empty());

    // A submission that bounds the time limit from below must never exceed it. One that bounds it
    // from above must exceed it on some case.
    let mut timing_rule = empty_rule_for(rule.cases.clone());
    match &keys["use_for_time_limit"] {
        Yaml::Boolean(false) => rule.is_ignored_for_time_limit = true,
        Yaml::String(bound) if bound == "lower" => {
            timing_rule.permitted = verdict_names::translate(&["AC", "WA", "RTE"])?;
        }
        Yaml::String(bound) if bound == "upper" => timing_rule.required = vec![TimeLimit],
        _ => {}
    }
    let mut rules = vec![rule, timing_rule];
    rules.retain(demands_something);
    Ok(rules)
}

/// Parses a score, such as `30`, or a range of them, such as `[30, 50]`.
fn parse_score(value: &Yaml) -> Option<ExpectedScore> {
    let bounds: Vec<f64> = yaml::words(value)
        .iter()
        .filter_map(|word| word.parse().ok())
        .collect();
    Some(ExpectedScore::Between(*bounds.first()?, *bounds.last()?))
}

fn demands_something(rule: &ExpectRule) -> bool {
    let empty_rule = ExpectRule {
        is_ignored_for_time_limit: rule.is_ignored_for_time_limit,
        ..empty_rule_for(rule.cases.clone())
    };
    *rule != empty_rule
}

/// If the first rule expects a score for the folder `secret`, adds a rule that expects it as the
/// total. The two are the same, and the imported problem may have no group called `secret`.
fn split_off_total_score(rules: &mut Vec<ExpectRule>, data: &TestData) {
    let Some(rule) = rules.first_mut() else {
        return;
    };
    let is_named = |folder: &str| rule.cases.iter().any(|glob| globs::matches(glob, folder));
    let score = rule.score;
    if score.is_none() || !is_named(SECRET) {
        return;
    }
    // A glob that also matches groups inside `secret` still demands the score of those.
    let names_inner_groups = data.parts_of(SECRET).folders.into_iter().any(is_named);
    if !names_inner_groups {
        rule.score = None;
    }
    rules.push(ExpectRule {
        score,
        ..ExpectRule::default()
    });
}

/// Returns the verdicts that DOMjudge would allow the submission as a whole. It takes them from the
/// folder's name, or else from a comment.
fn overall_verdicts(
    submission: &SubmissionFacts,
    annotations: &Annotations,
    notes: &mut Vec<String>,
) -> Vec<Verdict> {
    // DOMjudge does not know abbreviations, such as `wa` and `tle`, as names of folders.
    let is_abbreviation = submission.folder.len() <= 3;
    if !is_abbreviation && let Some(verdicts) = verdict_names::look_up(submission.folder) {
        return verdicts.to_vec();
    }
    let mut verdicts: Vec<Verdict> = Vec::new();
    for name in &annotations.results {
        let Some(named) = verdict_names::look_up(name) else {
            let label = submission.label;
            notes.push(format!(
                "ignored the expected results of {label}: `{name}` is not a verdict"
            ));
            return Vec::new();
        };
        verdicts.extend(named);
    }
    verdicts.dedup();
    verdicts
}

/// Makes the simplest expectation that says what `rules` do.
fn expectation_from_rules(mut rules: Vec<ExpectRule>, manifest: &Manifest) -> Result<Expectation> {
    let any_verdict = verdict_names::translate(ANY_VERDICT)?;
    if rules.is_empty() {
        return Ok(Expectation::Verdict(any_verdict));
    }
    let only_accepted = ExpectRule {
        permitted: vec![Accepted],
        ..ExpectRule::default()
    };
    // In a problem with points, `to_pass` would also demand full marks, which the rule does not.
    if rules == [only_accepted] && !manifest.has_kind("scoring") {
        return Ok(Expectation::to_pass());
    }
    // Rules that limit no verdict would also hold for a submission that does not compile. Only a
    // comment for DOMjudge can allow that.
    let may_fail_to_compile = rules
        .iter()
        .any(|rule| rule.verdict.contains(&CompileError));
    if !may_fail_to_compile && rules.iter().all(|rule| rule.permitted.is_empty()) {
        rules.push(ExpectRule {
            permitted: any_verdict,
            ..ExpectRule::default()
        });
    }
    Ok(Expectation::Rules(rules))
}
