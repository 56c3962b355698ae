//! `[expect]`: what the further solutions of a problem should get.

use glob::Pattern;
use toml_edit::Item;

use super::file::{TomlFile, one_or_more, scalar, unknown_key};
use super::values::{self, named};
use crate::error::{Context, Message, Result, bail, error};
use crate::scoring::{ExpectRule, Expectation, ExpectedScore};
use crate::text::suggest;
use crate::verdict::Verdict;

const RULE_KEYS: [&str; 7] = [
    "permitted",
    "required",
    "verdict",
    "score",
    "cases",
    "message",
    "use_for_time_limit",
];

#[derive(Clone, Debug, Default)]
pub struct Expectations(Vec<(Pattern, Expectation)>);

fn fits(glob: &Pattern, name: &str) -> bool {
    glob.as_str() == name || glob.matches(name)
}

fn verdicts(key: &str, item: &Item) -> Result<Vec<Verdict>> {
    let mut choices = Verdict::ALL
        .map(|verdict| (verdict.code(), verdict))
        .to_vec();
    choices.retain(|&(_, verdict)| verdict != Verdict::JudgeError);
    let codes = one_or_more(key, item)?;
    if codes.is_empty() {
        bail!(
            "`{key}` allows no verdict",
            help = "name at least one, such as \"WA\""
        );
    }
    codes.iter().map(|code| named(code, &choices)).collect()
}

fn target(item: &Item) -> Result<ExpectedScore> {
    let words = one_or_more("score", item)?;
    let numbers: Option<Vec<f64>> = words.iter().map(|word| word.parse().ok()).collect();
    match numbers
        .filter(|all| all.iter().all(|it| it.is_finite()))
        .as_deref()
    {
        Some(&[only]) => Ok(ExpectedScore::Between(only, only)),
        Some(&[low, high]) if low <= high => Ok(ExpectedScore::Between(low, high)),
        _ if words == ["partial"] => Ok(ExpectedScore::Partial),
        _ => bail!(
            "this is no score",
            help = "write a number, [low, high] or \"partial\""
        ),
    }
}

fn rule(file: &TomlFile, glob: &str, table: &Item) -> Result<ExpectRule> {
    let mut rule = ExpectRule::default();
    file.each(table, |key, item| {
        match key {
            "permitted" => rule.permitted = verdicts(key, item)?,
            "required" => rule.required = verdicts(key, item)?,
            "verdict" => rule.verdict = verdicts(key, item)?,
            "score" => rule.score = Some(target(item)?),
            "cases" => rule.cases = one_or_more(key, item)?,
            "message" => rule.message = Some(scalar(key, item)?),
            "use_for_time_limit" => {
                rule.is_ignored_for_time_limit = !values::truth(&scalar(key, item)?).context(key)?
            }
            _ if table.as_table_like().is_some_and(|table| table.is_dotted()) => bail!(
                "a dot in a bare key starts a table",
                help = "put the name in quotes: \"{glob}.{key}\" = \"WA\""
            ),
            _ => return Err(unknown_key(key, RULE_KEYS)),
        }
        Ok(())
    })?;
    if !rule.required.is_empty() && !rule.required.iter().any(|&it| rule.permits(it)) {
        bail!(
            "`{glob}` requires what it does not permit",
            help = "add that to `permitted`"
        );
    }
    Ok(rule)
}

impl Expectations {
    pub(super) fn add(&mut self, file: &TomlFile, glob: &str, item: &Item) -> Result<()> {
        let listed = (0..)
            .map_while(|at: usize| item.get(at))
            .filter(|it| it.is_table_like());
        let tables: Vec<&Item> = if item.is_table_like() {
            vec![item]
        } else {
            listed.collect()
        };
        let expectation = match tables.len() {
            1.. if item.as_array().is_none_or(|all| all.len() == tables.len()) => {
                Expectation::Rules(
                    tables
                        .iter()
                        .map(|it| rule(file, glob, it))
                        .collect::<Result<_>>()?,
                )
            }
            _ => Expectation::Verdict(verdicts(glob, item)?),
        };
        let pattern = Pattern::new(glob).map_err(|error| {
            error!(
                "`{glob}` is not a glob: {}",
                error.msg,
                help = "write a literal bracket as [[]"
            )
        })?;
        self.0.push((pattern, expectation));
        Ok(())
    }

    pub(super) fn extend(&mut self, later: &Self) {
        self.0.extend_from_slice(&later.0);
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &Expectation)> {
        self.0
            .iter()
            .map(|(glob, expectation)| (glob.as_str(), expectation))
    }

    /// A warning for each glob that fits none of the `names` of the solutions in `folder`.
    pub(super) fn warnings(&self, origin: &str, folder: &str, names: &[&str]) -> Vec<Message> {
        let unmatched = self
            .0
            .iter()
            .filter(|(glob, _)| !names.iter().any(|name| fits(glob, name)));
        let warn = |glob: &str| {
            let text = format!("{origin}: `{glob}` under [expect] matches no solution in {folder}");
            Message {
                text,
                help: (!names.is_empty()).then(|| suggest(glob, names.iter().copied())),
            }
        };
        unmatched.map(|(glob, _)| warn(glob.as_str())).collect()
    }

    /// The file's own name wins, then the longest glob, then the last one.
    pub fn of(&self, name: &str) -> Expectation {
        let matching = self.0.iter().filter(|(glob, _)| fits(glob, name));
        let best = matching.max_by_key(|(glob, _)| (glob.as_str() == name, glob.as_str().len()));
        best.map_or(Expectation::to_pass(), |(_, expectation)| {
            expectation.clone()
        })
    }
}
