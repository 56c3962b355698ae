//! Reads the Input section of a statement, by plain rules.

mod clause;
mod copied;
mod names;
mod plain;

use std::collections::BTreeSet;

use super::spec::formula::{Kind, Token, tokens};
use super::spec::number::Range;
use super::spec::{Expr, Relation};
pub use clause::{Clause, END_OF_FILE};
use names::{Mention, Series, collapse_series, mentions, prose_tokens};
pub use names::{Name, base, subscript};

/// An Input section is far shorter. The rest of a longer text is not read.
const MOST_CLAUSES: usize = 150;
const LONGEST_CLAUSE: usize = 2000;
const MOST_NAMES: usize = 40;

#[derive(Default)]
pub struct Statement {
    /// In the order in which the input is likely to have them.
    pub names: Vec<Name>,
    pub clauses: Vec<Clause>,
    /// Typed lines, such as `1 l r`.
    pub forms: Vec<(String, Vec<String>)>,
    /// Names that stand for the length of a string.
    pub lengths: Vec<String>,
    pub has_tests: bool,
    pub remarks: Vec<String>,
}

impl Statement {
    pub fn read(pasted: &str) -> Self {
        let plain::Plain {
            text,
            names: mut known,
            powers,
        } = plain::plain(pasted);
        let all = tokens(&text);
        let is_sign = |it: &Token| it.text.starts_with('<');
        known.extend(
            all.windows(3)
                .filter(|it| is_sign(&it[0]) && is_sign(&it[2]))
                .map(|it| it[1].text.clone()),
        );
        let mut statement = Self::default();
        let (mut uses, mut series): (Vec<Mention>, Vec<Series>) = Default::default();
        let (mut in_constraints, mut count) = (false, None);
        for line in text
            .lines()
            .map(|it| it.trim().trim_start_matches(['•', '*', '#']).trim())
            .map(|it| it.strip_prefix("- ").unwrap_or(it))
        {
            let heading = line.trim_end_matches([':', '*']).to_lowercase();
            if heading == "constraints"
                || heading == "limits"
                || heading.starts_with("input") && heading.len() < 20
            {
                in_constraints = !heading.starts_with("input");
                continue;
            }
            for (text, is_promised) in clauses_of(line)
                .into_iter()
                .take(MOST_CLAUSES - statement.clauses.len())
            {
                let mut tokens = prose_tokens(text, &known);
                statement.forms.extend(forms_in(&tokens));
                let found = collapse_series(&mut tokens);
                let is_part_of_format = |it: &Token| {
                    it.kind == Kind::Name || ["...", ":", ".", ",", "\""].contains(&&*it.text)
                };
                if tokens.iter().all(is_part_of_format) {
                    let names = tokens
                        .iter()
                        .filter(|it| it.kind == Kind::Name && base(&it.text).len() < 5);
                    uses.extend(names.map(|it| Mention {
                        name: it.text.clone(),
                        is_declaring: true,
                        is_word: false,
                        count: None,
                    }));
                } else {
                    let mut clause = Clause::read(text, &tokens, is_promised || in_constraints);
                    let said = mentions(&tokens, &mut count).into_iter();
                    uses.extend(said.map(|it| Mention {
                        is_declaring: it.is_declaring && !in_constraints,
                        ..it
                    }));
                    clause.orders.extend(found.iter().filter_map(|it| {
                        it.order.map(|order| (it.name.clone(), order.0, order.1))
                    }));
                    statement.clauses.push(clause);
                }
                series.extend(found);
            }
        }
        statement.has_tests = statement
            .clauses
            .iter()
            .any(|it| it.has("test cases|testcases|number of tests|test sets|datasets|data sets"));
        statement.name_all(&uses, &series);
        statement.remarks.extend((!powers.is_empty()).then(|| {
            let read: Vec<String> = powers
                .iter()
                .map(|it| format!("{it} as 1e{}", &it[2..]))
                .collect();
            format!(
                "the paste has lost its exponents, so this reads {}",
                read.join(", ")
            )
        }));
        statement
    }

    pub fn name(&self, text: &str) -> Option<&Name> {
        self.names.iter().find(|name| name.text == text)
    }

    pub fn mentions(&self, text: &str) -> bool {
        self.name(text).is_some()
            || self
                .forms
                .iter()
                .any(|form| form.1.iter().any(|name| name == text))
    }

    fn name_all(&mut self, uses: &[Mention], series: &[Series]) {
        let is_numbered = |name: &str| subscript(name).parse::<u8>().is_ok();
        // `x_1 y_1 x_2 y_2` are four names, unless the list goes on.
        let is_listed = |own: &str| {
            let declared = || {
                uses.iter()
                    .filter(|it| it.is_declaring && base(&it.name) == own && it.name != own)
            };
            declared().next().is_some() && declared().all(|it| is_numbered(&it.name))
        };
        let key = |name: &str| {
            if is_listed(base(name)) && is_numbered(name) {
                format!("{}{}", base(name), subscript(name))
            } else {
                base(name).to_owned()
            }
        };
        let declared: BTreeSet<String> = uses
            .iter()
            .filter(|it| it.is_declaring)
            .map(|it| key(&it.name))
            .collect();
        for mention in uses.iter().filter(|it| {
            it.is_declaring || !declared.contains(&key(&it.name)) && !is_listed(base(&it.name))
        }) {
            let (text, own) = (
                key(&mention.name),
                series.iter().find(|it| it.name == base(&mention.name)),
            );
            let alike = || uses.iter().filter(|it| key(&it.name) == text);
            let is_index = ["i", "j"].contains(&&*text) && !mention.is_declaring;
            if self.name(&text).is_none() && self.names.len() < MOST_NAMES && !is_index {
                self.names.push(Name {
                    is_series: !is_listed(base(&mention.name))
                        && alike().any(|it| it.name.contains('_')),
                    is_word: alike().any(|it| it.is_word),
                    is_declared: mention.is_declaring || declared.is_empty(),
                    is_bounded: false,
                    range: Range::ALL,
                    count: own
                        .and_then(|it| it.count.clone())
                        .or(mention.count.clone()),
                    first: own.and_then(|it| it.first),
                    text,
                });
            }
        }
        for clause in &self.clauses {
            self.lengths.extend(clause.lengths.iter().filter_map(|it| {
                if let Expr::Variable(name) = it {
                    Some(name.clone())
                } else {
                    None
                }
            }));
            let is_of_strings = clause.is_promised && clause.has("string|consist|length");
            let subjects = clause
                .text
                .split(" of length")
                .next()
                .filter(|_| is_of_strings && clause.chains.is_empty());
            let subjects = subjects.and_then(|it| {
                it.split(" consist")
                    .next()?
                    .split(" is ")
                    .next()?
                    .split(" are ")
                    .next()
            });
            let is_subject = |name: &str| {
                subjects.is_some_and(|it| tokens(it).iter().any(|it| base(&it.text) == name))
            };
            self.names.iter_mut().for_each(|name| {
                name.is_word |= is_subject(&name.text) && !clause.has("sum|total")
            });
            for chain in clause.chains.iter().filter(|it| {
                it.relations
                    .iter()
                    .all(|it| matches!(it, Relation::Below | Relation::AtMost))
            }) {
                let ends = [chain.groups.first(), chain.groups.last()].map(|it| it?[0].constant());
                for member in chain.groups.iter().flatten() {
                    let (Expr::Variable(said), inner) = (
                        if let Expr::Bars(inner) = member {
                            inner
                        } else {
                            member
                        },
                        member,
                    ) else {
                        continue;
                    };
                    for name in self.names.iter_mut().filter(|it| {
                        it.text == key(said)
                            || is_listed(base(said))
                                && !is_numbered(said)
                                && it.text.starts_with(base(said))
                    }) {
                        if matches!(inner, Expr::Bars(_)) {
                            name.is_word |= ends[0].is_some_and(|low| low > 0);
                        } else {
                            // Subtasks give several ranges, of which the widest holds.
                            let high = ends[1].map(|it| {
                                if name.range.has_top() {
                                    it.max(name.range.high)
                                } else {
                                    it
                                }
                            });
                            name.range = Range {
                                low: ends[0].unwrap_or(name.range.low),
                                high: high.unwrap_or(name.range.high),
                            };
                            name.is_bounded = true;
                        }
                    }
                }
            }
        }
        self.names
            .iter_mut()
            .for_each(|name| name.is_word &= !name.is_bounded);
    }
}

/// Each with whether it goes on from a guarantee.
fn clauses_of(line: &str) -> Vec<(&str, bool)> {
    let ends = line.match_indices(". ").map(|it| it.0).filter(|&at| {
        !line[..at].ends_with(['.', ' '])
            && !line[..at].ends_with("i.e")
            && !line[..at].ends_with("e.g")
    });
    let (mut all, mut start): (Vec<(&str, bool)>, usize) = Default::default();
    for end in ends.chain([line.len()]) {
        let sentence = line[start..end].trim_matches([' ', '.']);
        let is_promise = sentence.to_lowercase().contains("guarant");
        let joints = [
            ", and that",
            " and that ",
            ", and there ",
            " and there ",
            ", and no ",
            ", and all ",
            ", and each ",
            " and for each ",
            " and for all ",
            " and at least ",
            "; ",
        ];
        let parts = joints
            .iter()
            .filter(|_| is_promise)
            .fold(vec![sentence], |parts, joint| {
                parts.into_iter().flat_map(|it| it.split(joint)).collect()
            });
        all.extend(
            parts
                .into_iter()
                .zip(0..)
                .map(|(part, at)| (part.trim(), at > 0 && !sentence.contains("; "))),
        );
        start = end;
    }
    all.retain(|(text, _)| (1..LONGEST_CLAUSE).contains(&text.len()));
    all
}

/// Such as `"1 l r"`: a tag and names, in quotes or at the start of a line.
fn forms_in(tokens: &[Token]) -> Vec<(String, Vec<String>)> {
    let starts = (0..tokens.len()).filter(|&at| {
        at == 0 || ["\"", "'", ":", "form", "format"].contains(&&*tokens[at - 1].text)
    });
    let form = |at: usize| {
        let after = tokens[at + 1..]
            .iter()
            .skip_while(|it| it.text == "\"" && it.is_glued);
        let names: Vec<String> = after
            .take_while(|it| it.kind == Kind::Name && !it.is_glued)
            .map(|it| base(&it.text).to_owned())
            .collect();
        let is_tag = tokens[at].kind != Kind::Name && tokens[at].text != "\""
            || tokens[at].text.chars().all(char::is_uppercase);
        (is_tag && (!names.is_empty() || at > 0 && tokens[at].is_glued))
            .then(|| (tokens[at].text.clone(), names))
    };
    starts.filter_map(form).collect()
}
