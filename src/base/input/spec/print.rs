//! A spec as text.

use std::fmt;

use super::expr::Expr;
use super::model::{
    Chain, Constraint, Count, Field, Graph, Item, Pattern, Property, Relation, Rule, Spec,
};

pub const GUESS: &str = "# guess";
pub const NOT_CHECKED: &str = "# not checked:";
pub const REMARK: &str = "# note:";
pub const ORDERS: [(&str, bool, bool); 4] = [
    ("sorted", false, false),
    ("increasing", true, false),
    ("non-increasing", false, true),
    ("decreasing", true, true),
];

impl fmt::Display for Spec {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines: Vec<String> = Vec::new();
        self.layout_lines(&self.layout, "", &mut lines);
        lines.push(String::new());
        let mut rules = self.rules.iter().peekable();
        while let Some(rule) = rules.next() {
            let mut text = self.rule_text(&rule.constraint);
            if let Some(length) = rules.peek().and_then(|next| length_of(rule, next)) {
                text = format!(
                    "{}{{{}}}",
                    text.trim_end_matches('+'),
                    length.text(&self.names)
                );
                rules.next();
            }
            lines.push(if rule.is_guess {
                format!("{text:28}  {GUESS}")
            } else {
                text
            });
        }
        lines.extend(
            self.unchecked
                .iter()
                .map(|doubt| format!("{NOT_CHECKED} {doubt}")),
        );
        lines.extend(
            self.remarks
                .iter()
                .map(|remark| format!("{REMARK} {remark}")),
        );
        writeln!(out, "{}", lines.join("\n").trim_end())
    }
}

/// What goes between the braces of `s matches [ab]{n}`, if the two rules say that.
fn length_of<'a>(rule: &Rule, next: &'a Rule) -> Option<&'a Expr> {
    let (Constraint::Matches(word, pattern), Constraint::Chain(chain)) =
        (&rule.constraint, &next.constraint)
    else {
        return None;
    };
    let [length] = &chain.groups.last()?[..] else {
        return None;
    };
    let is_it = *chain == Chain::pair(Expr::size_of(*word), Relation::Equal, length.clone());
    (is_it && pattern.head.is_empty() && rule.is_guess == next.is_guess).then_some(length)
}

impl Spec {
    fn layout_lines(&self, items: &[Item], indent: &str, lines: &mut Vec<String>) {
        for item in items {
            match item {
                Item::Line(forms) => {
                    let bar = if forms.len() > 1 { "| " } else { "" };
                    lines.extend(
                        forms
                            .iter()
                            .map(|form| format!("{indent}{bar}{}", self.form_text(form))),
                    );
                }
                Item::Repeat(count, body) => {
                    let head = format!("{indent}repeat {}:", self.count_text(count));
                    match &body[..] {
                        [Item::Line(forms)] if forms.len() == 1 => {
                            lines.push(format!("{head} {}", self.form_text(&forms[0])))
                        }
                        _ => {
                            lines.push(head);
                            self.layout_lines(body, &format!("{indent}    "), lines);
                        }
                    }
                }
            }
        }
    }

    fn count_text(&self, count: &Count) -> String {
        count
            .as_ref()
            .map_or("*".to_owned(), |count| count.text(&self.names))
    }

    pub fn form_text(&self, form: &[Field]) -> String {
        let field = |field: &Field| match field {
            Field::Literal(text) if text.bytes().all(|byte| byte.is_ascii_digit()) => text.clone(),
            Field::Literal(text) => format!("\"{text}\""),
            Field::One(variable) => self.names[*variable].clone(),
            Field::Many(variable, count) => {
                format!("{}[{}]", self.names[*variable], self.count_text(count))
            }
        };
        form.iter().map(field).collect::<Vec<_>>().join(" ")
    }

    pub fn rule_text(&self, constraint: &Constraint) -> String {
        let names = &self.names;
        let from = |first: i128| {
            if first == 1 {
                String::new()
            } else {
                format!(" from {first}")
            }
        };
        match constraint {
            Constraint::Chain(Chain { groups, relations }) => {
                let group = |all: &Vec<Expr>| {
                    all.iter()
                        .map(|it| it.text(names))
                        .collect::<Vec<_>>()
                        .join(", ")
                };
                let signs = relations.iter().map(|relation| match relation {
                    Relation::Below => " < ",
                    Relation::AtMost => " <= ",
                    Relation::Equal => " = ",
                    Relation::Unequal => " != ",
                });
                groups
                    .iter()
                    .zip(signs.chain([""]))
                    .map(|(all, sign)| group(all) + sign)
                    .collect()
            }
            Constraint::Sum(term, most) => {
                format!("sum {} <= {}", term.text(names), most.text(names))
            }
            Constraint::OneOf(it, choices) => {
                format!("{} is one of {}", names[*it], choices.join(" "))
            }
            Constraint::Matches(it, Pattern { head, rest }) => {
                let rest = rest
                    .as_ref()
                    .map(|it| class_text(it) + if head.is_empty() { "+" } else { "*" });
                let all: String = head.iter().map(|it| class_text(it)).chain(rest).collect();
                format!("{} matches {all}", names[*it])
            }
            Constraint::Real(it, decimals) => format!("{} has {decimals} decimals", names[*it]),
            Constraint::Distinct(all) => {
                format!(
                    "{} is distinct",
                    all.iter()
                        .map(|it| &*names[*it])
                        .collect::<Vec<_>>()
                        .join(" ")
                )
            }
            Constraint::Is(it, property) => {
                let said = match *property {
                    Property::Even => "even".to_owned(),
                    Property::Odd => "odd".to_owned(),
                    Property::Sorted {
                        is_strict,
                        is_falling,
                    } => ORDERS
                        .iter()
                        .filter(|it| (it.1, it.2) == (is_strict, is_falling))
                        .map(|it| it.0)
                        .collect(),
                    Property::Permutation(first) => format!("a permutation{}", from(first)),
                    Property::Parents(root) => format!("a parent array{}", from(root)),
                    Property::TestCount => "the number of tests".to_owned(),
                };
                format!("{} is {said}", names[*it])
            }
            Constraint::Graph(Graph {
                ends: [u, v],
                vertices,
                first,
                is_simple,
                is_connected,
                is_tree,
            }) => {
                let words = [
                    (*is_simple, "simple "),
                    (*is_connected, "connected "),
                    (true, "graph"),
                ];
                let graph: String = words
                    .into_iter()
                    .filter_map(|(holds, word)| holds.then_some(word))
                    .collect();
                let (kind, vertices) =
                    (if *is_tree { "tree" } else { &graph }, vertices.text(names));
                format!(
                    "{} {} is a {kind} on {vertices}{}",
                    names[*u],
                    names[*v],
                    from(*first)
                )
            }
        }
    }
}

fn class_text(class: &[char]) -> String {
    let plain = |letter: char| {
        if "]\\-".contains(letter) {
            format!("\\{letter}")
        } else {
            letter.to_string()
        }
    };
    let runs = class
        .chunk_by(|a, b| *a as u32 + 1 == *b as u32)
        .map(|run| match run {
            [first, _, _, .., last] => format!("{}-{}", plain(*first), plain(*last)),
            _ => run.iter().copied().map(plain).collect(),
        });
    format!("[{}]", runs.collect::<String>())
}
