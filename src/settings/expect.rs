//! Reads the `[expect]` table of a settings file, which says what each solution should get.
//!
//! ```toml
//! [expect]
//! "greedy.cpp" = "WA"
//! "slow/*" = { permitted = ["AC", "TLE"], required = "TLE" }
//! "subtle.py" = [{ required = "WA" }, { cases = "sample", permitted = "AC" }]
//! ```

use glob::Pattern;
use toml_edit::Item;

use super::file::{TomlFile, unknown_key};
use super::{items, values};
use crate::error::{Message, Result, bail};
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

/// The entries of one or more `[expect]` tables, in the order in which they were written.
#[derive(Clone, Debug, Default)]
pub struct Expectations {
    entries: Vec<Entry>,
}

#[derive(Clone, Debug)]
struct Entry {
    /// Selects solutions by their paths within the problem's folder of solutions.
    glob: Pattern,
    expectation: Expectation,
}

impl Entry {
    /// Whether the glob is the solution's very name. A name such as `a[1].py` does not match itself
    /// as a glob.
    fn is_name_of(&self, solution: &str) -> bool {
        self.glob.as_str() == solution
    }

    fn applies_to(&self, solution: &str) -> bool {
        self.is_name_of(solution) || self.glob.matches(solution)
    }
}

impl Expectations {
    /// Returns what the solution with this `name` should get, which by default is to pass. If
    /// several entries apply, an exact name wins, then the longest glob, then the last one written.
    pub fn of_solution(&self, name: &str) -> Expectation {
        let best = self
            .entries
            .iter()
            .filter(|entry| entry.applies_to(name))
            .max_by_key(|entry| (entry.is_name_of(name), entry.glob.as_str().len()));
        match best {
            Some(entry) => entry.expectation.clone(),
            None => Expectation::to_pass(),
        }
    }

    /// Lists each glob with its expectation.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Expectation)> {
        self.entries
            .iter()
            .map(|entry| (entry.glob.as_str(), &entry.expectation))
    }

    /// Reads one entry of an `[expect]` table.
    pub(super) fn read_entry(&mut self, file: &TomlFile, glob: &str, item: &Item) -> Result<()> {
        let expectation = read_expectation(file, glob, item)?;
        let glob = match Pattern::new(glob) {
            Ok(pattern) => pattern,
            Err(cause) => bail!(
                "`{glob}` is not a glob: {}",
                cause.msg,
                help = "write a literal bracket as [[]"
            ),
        };
        self.entries.push(Entry { glob, expectation });
        Ok(())
    }

    /// Adds the entries of a later layer of settings.
    pub(super) fn extend(&mut self, later: &Self) {
        self.entries.extend_from_slice(&later.entries);
    }

    /// Warns of each glob that matches none of the `solutions`, which are in `folder`. `origin` is
    /// the name of the settings file.
    pub(super) fn notes_on_unmatched_globs(
        &self,
        origin: &str,
        folder: &str,
        solutions: &[&str],
    ) -> Vec<Message> {
        let mut warnings: Vec<Message> = Vec::new();
        for entry in &self.entries {
            if solutions.iter().any(|solution| entry.applies_to(solution)) {
                continue;
            }
            let glob = entry.glob.as_str();
            let text = format!("{origin}: `{glob}` under [expect] matches no solution in {folder}");
            if solutions.is_empty() {
                warnings.push(Message::from(text));
            } else {
                warnings.push(Message::new(text, suggest(glob, solutions.iter().copied())));
            }
        }
        warnings
    }
}

/// Reads the value of an entry: a verdict, a rule, or a list of either.
fn read_expectation(file: &TomlFile, glob: &str, item: &Item) -> Result<Expectation> {
    let Some(tables) = rule_tables(item) else {
        return Ok(Expectation::Verdict(read_verdicts(glob, item)?));
    };
    let mut rules: Vec<ExpectRule> = Vec::new();
    for table in tables {
        rules.push(read_rule(file, glob, table)?);
    }
    Ok(Expectation::Rules(rules))
}

/// Returns the tables in `item`, if it is a table or a list of nothing but tables.
fn rule_tables(item: &Item) -> Option<Vec<&Item>> {
    if item.is_table_like() {
        return Some(vec![item]);
    }
    // Indexing works for both of TOML's ways to list tables: `[{ }, { }]` and `[[expect.NAME]]`.
    let elements: Vec<&Item> = (0..).map_while(|index: usize| item.get(index)).collect();
    if elements.is_empty() || !elements.iter().all(|element| element.is_table_like()) {
        return None;
    }
    Some(elements)
}

fn read_rule(file: &TomlFile, glob: &str, table: &Item) -> Result<ExpectRule> {
    // TOML reads the unquoted `slow.py = "WA"` as a table `slow` with the key `py`.
    let comes_from_a_dot = table.as_table_like().is_some_and(|table| table.is_dotted());
    let mut rule = ExpectRule::default();
    file.for_each_entry(table, |key, item| {
        match key {
            "permitted" => rule.permitted = read_verdicts(key, item)?,
            "required" => rule.required = read_verdicts(key, item)?,
            "verdict" => rule.verdict = read_verdicts(key, item)?,
            "score" => rule.score = Some(read_score(item)?),
            "cases" => rule.cases = items::one_or_more(key, item)?,
            "message" => rule.message = Some(items::single(key, item)?),
            "use_for_time_limit" => {
                rule.is_ignored_for_time_limit = !items::parsed(key, item, values::boolean)?;
            }
            _ if comes_from_a_dot => bail!(
                "a dot in a bare key starts a table",
                help = "put the name in quotes: \"{glob}.{key}\" = \"WA\""
            ),
            _ => return Err(unknown_key(key, RULE_KEYS)),
        }
        Ok(())
    })?;
    let permits_a_required_verdict = rule.required.iter().any(|&verdict| rule.permits(verdict));
    if !rule.required.is_empty() && !permits_a_required_verdict {
        bail!(
            "the rule for `{glob}` permits none of its `required` verdicts",
            help = "add one of them to `permitted`"
        );
    }
    Ok(rule)
}

/// Reads one code such as `"WA"`, or a list of them.
fn read_verdicts(key: &str, item: &Item) -> Result<Vec<Verdict>> {
    let codes = items::one_or_more(key, item)?;
    if codes.is_empty() {
        bail!(
            "`{key}` allows no verdict",
            help = "name at least one, such as \"WA\""
        );
    }
    // A judge error is the problem's fault, so no solution can be expected to get one.
    let choices: Vec<(&str, Verdict)> = Verdict::ALL
        .into_iter()
        .filter(|&verdict| verdict != Verdict::JudgeError)
        .map(|verdict| (verdict.code(), verdict))
        .collect();
    codes
        .iter()
        .map(|code| values::named(code, &choices))
        .collect()
}

/// Reads `30`, `[20, 40]` or `"partial"`.
fn read_score(item: &Item) -> Result<ExpectedScore> {
    let words = items::one_or_more("score", item)?;
    if words == ["partial"] {
        return Ok(ExpectedScore::Partial);
    }
    let numbers: Vec<Option<f64>> = words.iter().map(|word| finite_number(word)).collect();
    match numbers[..] {
        [Some(exact)] => Ok(ExpectedScore::Between(exact, exact)),
        [Some(low), Some(high)] if low <= high => Ok(ExpectedScore::Between(low, high)),
        _ => bail!(
            "`score` is not a number or a range",
            help = "write a number, [low, high] or \"partial\""
        ),
    }
}

fn finite_number(text: &str) -> Option<f64> {
    let number: f64 = text.parse().ok()?;
    number.is_finite().then_some(number)
}
