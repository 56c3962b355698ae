//! Steps through an example by a layout alone, quickly enough to try thousands.

use std::collections::BTreeMap;

use crate::input::spec::number::ONE;
use crate::input::spec::{Count, Expr, Field, Item, Operator};
use crate::input::text::{Text, integer};

const MOST_FORMS: usize = 9;

/// An input without its blank lines.
pub struct Example<'a> {
    pub text: &'a Text,
    /// Each with its index in the text.
    pub lines: Vec<(usize, &'a [String])>,
}

impl<'a> Example<'a> {
    pub fn of(text: &'a Text) -> Self {
        let lines = text.lines.iter().map(Vec::as_slice).enumerate();
        Self {
            text,
            lines: lines.filter(|(_, tokens)| !tokens.is_empty()).collect(),
        }
    }
}

/// A place in an example.
#[derive(Clone, Default)]
pub struct Cursor {
    pub line: usize,
    /// The latest value of each variable, if that is an integer.
    values: Vec<Option<i64>>,
    index: usize,
}

/// A line with no forms stands for one whose first token decides its length.
#[derive(Default)]
pub struct Walk<'a> {
    /// Those lengths.
    pub forms: BTreeMap<&'a str, usize>,
    /// If it is not empty, it collects the tokens of each variable.
    pub seen: Vec<Vec<&'a str>>,
    pub lines_visited: usize,
}

impl Cursor {
    pub fn count(&self, count: &Expr) -> Option<usize> {
        usize::try_from(self.value(count)?).ok()
    }

    /// In plain integers, which is several times quicker than a spec's own arithmetic.
    fn value(&self, count: &Expr) -> Option<i64> {
        match count {
            Expr::Number(number) => Some(*number as i64 / ONE as i64),
            Expr::Variable(it) => *self.values.get(*it)?,
            Expr::Binary(operator, both) => {
                let (left, right) = (self.value(&both[0])?, self.value(&both[1])?);
                match operator {
                    Operator::Plus => left.checked_add(right),
                    Operator::Minus => left.checked_sub(right),
                    Operator::Times => left.checked_mul(right),
                    Operator::Divide => left.checked_div(right),
                    _ => left.checked_pow(right.try_into().ok()?),
                }
            }
            _ => Some(self.index as i64 + 1),
        }
    }
}

impl<'a> Walk<'a> {
    /// `None` if the example does not go on like that.
    pub fn items(
        &mut self,
        items: &[Item],
        example: &Example<'a>,
        cursor: &mut Cursor,
    ) -> Option<()> {
        items.iter().try_for_each(|item| match item {
            Item::Line(forms) => self.line(forms, example, cursor),
            Item::Repeat(count, body) => self.repeat(count, body, example, cursor),
        })
    }

    fn repeat(
        &mut self,
        count: &Count,
        body: &[Item],
        example: &Example<'a>,
        cursor: &mut Cursor,
    ) -> Option<()> {
        let left = example.lines.len() - cursor.line;
        for turn in 0..count
            .as_ref()
            .map_or(Some(left), |it| cursor.count(it))
            .filter(|&it| it <= left)?
        {
            cursor.index = turn;
            self.items(body, example, cursor)?;
        }
        Some(())
    }

    fn line(
        &mut self,
        forms: &[Vec<Field>],
        example: &Example<'a>,
        cursor: &mut Cursor,
    ) -> Option<()> {
        self.lines_visited += 1;
        if let [form] = forms
            && let [Field::Many(_, Some(count))] = &form[..]
            && cursor.count(count)? == 0
        {
            return Some(());
        }
        let (_, tokens) = *example.lines.get(cursor.line)?;
        cursor.line += 1;
        let is_it =
            |form: &&Vec<Field>| forms.len() == 1 || form[0] == Field::Literal(tokens[0].clone());
        let Some(form) = forms.iter().find(is_it) else {
            let is_consistent =
                *self.forms.entry(&tokens[0]).or_insert(tokens.len()) == tokens.len();
            let is_tag = tokens[0].len() == 1
                || integer(&tokens[0]).is_none() && !tokens[0].contains(['"', '#']);
            return (forms.is_empty() && is_consistent && is_tag && self.forms.len() <= MOST_FORMS)
                .then_some(());
        };
        let mut rest = tokens;
        for field in form {
            let length = match field {
                Field::Many(_, Some(count)) => cursor.count(count)?,
                Field::Many(_, None) => rest.len(),
                _ => 1,
            };
            let own;
            (own, rest) = rest.split_at_checked(length)?;
            if let Field::One(variable) = *field {
                cursor
                    .values
                    .resize(cursor.values.len().max(variable + 1), None);
                cursor.values[variable] = own[0].parse().ok();
            }
            if let Some(seen) = field.variable().and_then(|it| self.seen.get_mut(it)) {
                seen.extend(own.iter().map(String::as_str));
            }
        }
        rest.is_empty().then_some(())
    }
}

/// The tokens of each variable, in all the examples.
pub fn tokens_of<'a>(
    layout: &[Item],
    variables: usize,
    examples: &[Example<'a>],
) -> Vec<Vec<&'a str>> {
    let mut walk = Walk {
        seen: vec![Vec::new(); variables],
        ..Walk::default()
    };
    for example in examples {
        walk.items(layout, example, &mut Cursor::default());
    }
    walk.seen
}
