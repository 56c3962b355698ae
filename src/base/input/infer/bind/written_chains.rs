//! Writes a *chain* of a problem statement, such as `1 <= l_i, r_i <= n`, in the notation and the
//! names of a spec. A chain is groups of members, with a relation between each two groups.
//!
//! A name may stand for several variables, as `x_i` does for `x1` and `x2`. The chain then has that
//! many *versions*. A *word* is a variable whose values are strings.

use super::binder::Binder;
use super::formulas::Reading;
use crate::input::spec::formula::{TokenKind, tokens};
use crate::input::spec::{Chain, Expr, Relation};
use crate::input::statement::names::has_index;

/// A chain in the notation of a spec, whose groups are still apart.
#[derive(Clone)]
pub(super) struct WrittenChain {
    groups: Vec<Vec<String>>,
    relations: Vec<Relation>,
}

/// A chain of the statement in the names of a spec.
pub(super) struct Rewriting {
    pub versions: Vec<WrittenChain>,
    /// Whether no member had to be left out.
    pub is_whole: bool,
}

impl Binder<'_> {
    pub(super) fn whole_chain_text(
        &self,
        chain: &Chain<String>,
        sentence: usize,
    ) -> Option<String> {
        let rewriting = self.write_chain(chain, Reading::in_sentence(sentence));
        match &rewriting.versions[..] {
            [only] if rewriting.is_whole => Some(only.text()),
            _ => None,
        }
    }

    /// Writes a chain in the spec's names.
    pub(super) fn write_chain(&self, chain: &Chain<String>, reading: Reading) -> Rewriting {
        let chain = self
            .without_absolute_values(chain, reading.sentence)
            .unwrap_or_else(|| chain.clone());
        let is_ordered = chain
            .relations
            .iter()
            .any(|relation| matches!(relation, Relation::Below | Relation::AtMost));
        let is_range =
            is_ordered && chain.groups.len() == 3 && chain.groups[0][0].constant().is_some();
        let mut is_whole = true;
        let mut groups: Vec<Vec<Vec<String>>> = Vec::new();
        for group in &chain.groups {
            let mut members: Vec<Vec<String>> = Vec::new();
            for member in group {
                // No rule can compare strings by their order.
                let is_word =
                    matches!(member, Expr::Variable(name) if self.names_word(name, reading));
                match self.versions(member, reading) {
                    // Authors use one letter for a string and for its length.
                    Some(versions)
                        if is_word && is_range && !self.names_digits(member, reading) =>
                    {
                        members.push(
                            versions
                                .iter()
                                .map(|word| format!("|{}|", word.trim_matches('|')))
                                .collect(),
                        )
                    }
                    Some(versions) if !(is_word && is_ordered) => members.push(versions),
                    _ => is_whole = false,
                }
            }
            groups.push(members);
        }
        // `x_i <= y_i` is `x1 <= y1` and `x2 <= y2`, but `1 <= x_i` is just `1 <= x1, x2`.
        let has_versions =
            |group: &&Vec<Vec<String>>| group.iter().any(|versions| versions.len() > 1);
        let version_count = if groups.iter().filter(has_versions).count() > 1 {
            groups.iter().flatten().map(Vec::len).max().unwrap_or(1)
        } else {
            1
        };
        let mut chains: Vec<WrittenChain> = Vec::new();
        for version in 0..version_count {
            let pick = |versions: &Vec<String>| match version_count {
                1 => versions.clone(),
                _ => vec![versions[version.min(versions.len() - 1)].clone()],
            };
            let groups = groups
                .iter()
                .map(|group| group.iter().flat_map(pick).collect())
                .collect();
            chains.extend(
                WrittenChain {
                    groups,
                    relations: chain.relations.clone(),
                }
                .without_empty_groups(),
            );
        }
        Rewriting {
            versions: chains,
            is_whole,
        }
    }

    /// Whether a member may be a string that stands for a number, or a single character.
    fn names_digits(&self, member: &Expr<String>, reading: Reading) -> bool {
        member.variables().iter().any(|name| {
            let words = self.variables_named(name, reading.sentence);
            let mut tokens = words
                .iter()
                .flat_map(|&word| &self.observations[word].tokens);
            has_index(name)
                || tokens.clone().all(|token| token.len() == 1)
                || tokens.any(|token| token.contains(|character: char| character.is_ascii_digit()))
        })
    }

    fn names_word(&self, name: &str, reading: Reading) -> bool {
        let variables = self.variables_named(name, reading.sentence);
        variables.iter().any(|&variable| self.is_word(variable))
    }

    /// Rewrites `|x| <= 5` or `0 <= |x| <= 5` as `-5 <= x <= 5`, if `x` is a number.
    fn without_absolute_values(
        &self,
        chain: &Chain<String>,
        sentence: usize,
    ) -> Option<Chain<String>> {
        let groups = match &chain.groups[..] {
            [first, rest @ ..]
                if first[..] == [Expr::Number(0)] && chain.relations[0] == Relation::AtMost =>
            {
                rest
            }
            all => all,
        };
        let ([members, limit], Some(&relation)) = (groups, chain.relations.last()) else {
            return None;
        };
        let mut numbers: Vec<Expr<String>> = Vec::new();
        for member in members {
            let Expr::Bars(inner) = member else {
                return None;
            };
            let Expr::Variable(name) = &**inner else {
                return None;
            };
            if self.names_word(name, Reading::in_sentence(sentence)) {
                return None;
            }
            numbers.push((**inner).clone());
        }
        let limit = limit[0].constant()?;
        matches!(relation, Relation::Below | Relation::AtMost).then(|| Chain {
            groups: vec![
                vec![Expr::Number(-limit)],
                numbers,
                vec![Expr::Number(limit)],
            ],
            relations: vec![relation; 2],
        })
    }
}

impl WrittenChain {
    pub(super) fn text(&self) -> String {
        // A rule on one element has that on its left, as `a[n] > 0` has.
        if let ([left, right], [relation @ (Relation::Below | Relation::AtMost)]) =
            (&self.groups[..], &self.relations[..])
            && let ([bound], [element]) = (&left[..], &right[..])
            && element.ends_with(']')
        {
            let sign = if *relation == Relation::Below {
                ">"
            } else {
                ">="
            };
            return format!("{element} {sign} {bound}");
        }
        let mut text = self.groups[0].join(", ");
        for (relation, group) in self.relations.iter().zip(&self.groups[1..]) {
            let sign = match relation {
                Relation::Below => "<",
                Relation::AtMost => "<=",
                Relation::Equal => "=",
                Relation::Unequal => "!=",
            };
            text += &format!(" {sign} {}", group.join(", "));
        }
        text
    }

    /// Drops the groups that unknown names have left empty. With `x` unknown, `1 <= n < x <= 9`
    /// leaves `1 <= n < 9`. Returns `None` if nothing is left to compare.
    fn without_empty_groups(mut self) -> Option<Self> {
        while let Some(empty) = self.groups.iter().position(Vec::is_empty) {
            if self.relations.is_empty() || self.relations.contains(&Relation::Unequal) {
                return None;
            }
            self.groups.remove(empty);
            let dropped = self.relations.remove(empty.min(self.relations.len() - 1));
            if empty > 0
                && empty < self.groups.len()
                && dropped != Relation::Equal
                && self.relations[empty - 1] != Relation::Below
            {
                self.relations[empty - 1] = dropped;
            }
        }
        let has_variable = self.groups.iter().flatten().any(|member| {
            tokens(member)
                .iter()
                .any(|token| token.kind == TokenKind::Name && token.text != "index")
        });
        // `a_i = a_j` has become `a = a`, which says nothing.
        let repeats_itself = self.groups.windows(2).any(|pair| pair[0] == pair[1]);
        (!self.relations.is_empty() && has_variable && !repeats_itself).then_some(self)
    }

    /// Makes `1 <= a <= 9` and `1 <= b <= 9` of `1 <= a, b <= 9`.
    pub(super) fn one_member_at_a_time(&self) -> Vec<Self> {
        let Some(list) = self.groups.iter().position(|group| group.len() > 1) else {
            return Vec::new();
        };
        let mut singles: Vec<Self> = Vec::new();
        for member in &self.groups[list] {
            let mut single = self.clone();
            single.groups[list] = vec![member.clone()];
            singles.extend(single.without_empty_groups());
        }
        singles
    }
}

pub(super) fn names_in(chain: &Chain<String>) -> Vec<String> {
    chain
        .groups
        .iter()
        .flatten()
        .flat_map(Expr::variables)
        .collect()
}

/// Returns the `9` of `n <= 9`.
pub(super) fn constant_top(chain: &Chain<String>) -> Option<i128> {
    let is_bound = matches!(
        chain.relations.last(),
        Some(Relation::Below | Relation::AtMost)
    );
    if !is_bound {
        return None;
    }
    chain.groups.last()?[0].constant()
}
