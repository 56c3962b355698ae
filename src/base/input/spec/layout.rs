//! The *layout* of a spec, which names the tokens of a problem's input line by line.
//!
//! A *turn* is one pass through the body of a `repeat`. A *column* is all the values that a
//! variable takes in one array, or in all the turns of one `repeat`. A *word* is a value that is
//! read as a string and not as a number.

use super::expr::{Expr, Variable};

/// The length of an array or a `repeat`. `None` is written `*`, and means as many as there are.
pub type Count = Option<Expr>;

/// A part of a layout.
#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    /// A line that has any one of these *forms*. Most lines have a single form. Several are told
    /// apart by a literal at their start, as `| 1 i x` and `| 2 l r` are, or by their length.
    Line(Vec<Vec<Field>>),
    Repeat(Count, Vec<Item>),
    /// `repeat until 0 0:` has turns until the *sentinel* comes, which is a line of these tokens.
    Until(Vec<String>, Vec<Item>),
}

/// A part of a line.
#[derive(Clone, Debug, PartialEq)]
pub enum Field {
    /// A token that is always the same, such as `"add"`.
    Literal(String),
    /// A variable that takes one token, such as `n`.
    One(Variable),
    /// A variable that takes several tokens, such as `a[n]`.
    Many(Variable, Count),
    /// `s...` is *free text*: a word that takes the rest of the line, with its spaces.
    Text(Variable),
}

impl Field {
    pub fn variable(&self) -> Option<Variable> {
        match self {
            Field::Literal(_) => None,
            Field::One(variable) | Field::Many(variable, _) | Field::Text(variable) => {
                Some(*variable)
            }
        }
    }
}

impl Item {
    /// Returns the body of a `repeat` of either kind. A line has none.
    pub fn body(&self) -> &[Item] {
        match self {
            Item::Line(_) => &[],
            Item::Repeat(_, body) | Item::Until(_, body) => body,
        }
    }

    /// Returns the forms of a line. A `repeat` has none.
    pub fn forms(&self) -> &[Vec<Field>] {
        match self {
            Item::Line(forms) => forms,
            Item::Repeat(..) | Item::Until(..) => &[],
        }
    }

    /// Lists the forms of each line in the item, at any depth.
    pub fn lines(&self) -> Vec<&[Vec<Field>]> {
        match self {
            Item::Line(forms) => vec![forms],
            Item::Repeat(_, body) | Item::Until(_, body) => {
                body.iter().flat_map(Item::lines).collect()
            }
        }
    }

    /// Returns how many arrays and `repeat`s of the item a variable is in, if the item has it.
    pub fn depth_of(&self, variable: Variable) -> Option<usize> {
        let fields = self.forms().iter().flatten();
        let on_line = fields
            .filter(|field| field.variable() == Some(variable))
            .map(|field| usize::from(matches!(field, Field::Many(..))));
        let in_body = self
            .body()
            .iter()
            .filter_map(|item| Some(item.depth_of(variable)? + 1));
        on_line.chain(in_body).max()
    }

    /// Lists the counts of those arrays and `repeat`s, the outermost first.
    pub(super) fn counts_around(&self, variable: Variable) -> Option<Vec<Count>> {
        for field in self.forms().iter().flatten() {
            match field {
                Field::Many(array, count) if *array == variable => {
                    return Some(vec![count.clone()]);
                }
                _ if field.variable() == Some(variable) => return Some(Vec::new()),
                _ => {}
            }
        }
        let mut inner = self.body().iter();
        let mut counts = inner.find_map(|item| item.counts_around(variable))?;
        let own_count = match self {
            Item::Repeat(count, _) => count.clone(),
            Item::Until(..) | Item::Line(_) => None,
        };
        counts.insert(0, own_count);
        Some(counts)
    }

    /// Whether this field is in the item, at any depth.
    pub(super) fn has_field(&self, field: &Field) -> bool {
        self.forms().iter().any(|form| form.contains(field))
            || self.body().iter().any(|item| item.has_field(field))
    }
}

/// Lists the variables that take one value in each turn of a `repeat` with this body, and so
/// form its columns. Arrays and inner `repeat`s have columns of their own.
pub fn repeated_variables(body: &[Item]) -> Vec<Variable> {
    let mut variables: Vec<Variable> = Vec::new();
    for field in body.iter().flat_map(Item::forms).flatten() {
        if let Field::One(variable) | Field::Text(variable) = field {
            variables.push(*variable);
        }
    }
    variables
}

/// Lists the variables that have a whole column in each turn of a `repeat` with this body, so that
/// the `repeat` is their *table*.
pub fn table_variables(body: &[Item]) -> Vec<Variable> {
    let mut variables: Vec<Variable> = Vec::new();
    for item in body {
        variables.extend(repeated_variables(item.body()));
        for field in item.forms().iter().flatten() {
            if let Field::Many(variable, _) = field {
                variables.push(*variable);
            }
        }
    }
    variables
}

/// Returns the literal that a form starts with, which is its *tag*.
pub fn tag_of(form: &[Field]) -> Option<&str> {
    match form.first()? {
        Field::Literal(tag) => Some(tag),
        Field::One(_) | Field::Many(..) | Field::Text(_) => None,
    }
}

/// Returns how many tokens a line of this form has, unless it has an array or free text.
pub fn fixed_length(form: &[Field]) -> Option<usize> {
    let is_one_token = |field: &Field| matches!(field, Field::Literal(_) | Field::One(_));
    form.iter().all(is_one_token).then_some(form.len())
}

/// Whether the first line of these items is nothing but free text, so that it may be empty.
pub fn starts_with_text(items: &[Item]) -> bool {
    match items.first() {
        Some(Item::Line(forms)) => is_only_text(forms),
        Some(repeat) => starts_with_text(repeat.body()),
        None => false,
    }
}

/// Whether a line with these forms is nothing but free text.
pub fn is_only_text(forms: &[Vec<Field>]) -> bool {
    matches!(forms, [form] if matches!(form[..], [Field::Text(_)]))
}
