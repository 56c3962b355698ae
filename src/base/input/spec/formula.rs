//! Reads formulas, in a spec or in a statement.

use super::expr::{Expr, Operator};
use super::model::{Chain, Relation};
use super::number::{self, Number, ONE};

/// No real formula is longer, and a longer one would nest deeply enough to overflow the stack.
const MOST_TOKENS: usize = 200;
const SIGNS: [&str; 5] = ["<=", ">=", "!=", "==", "..."];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Number(Number),
    Name,
    /// Of a statement's prose.
    Word,
    Sign,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub text: String,
    /// No space comes before it.
    pub is_glued: bool,
}

/// A name takes its subscript along, as in `a_i` and `a_{i,j}`.
pub fn tokens(text: &str) -> Vec<Token> {
    let (mut all, mut rest): (Vec<Token>, &str) = (Vec::new(), text);
    while let Some(first) = rest.trim_start().chars().next() {
        let is_glued = rest.starts_with(first) && !all.is_empty();
        rest = rest.trim_start();
        let run = |from: usize, goes_on: fn(char) -> bool| {
            rest[from..]
                .find(|it| !goes_on(it))
                .map_or(rest.len(), |length| from + length)
        };
        let digits = |from: usize| run(from, |it| it.is_ascii_digit());
        let after = |end: usize, sign: char| {
            let goes_on = rest[end..]
                .strip_prefix(sign)
                .is_some_and(|it| it.starts_with(|it: char| it.is_ascii_digit()));
            if goes_on { digits(end + 1) } else { end }
        };
        let (kind, end) = if first.is_ascii_digit() {
            let mantissa = after(digits(0), '.');
            let end = after(mantissa, 'e');
            let zeros = rest[mantissa..end]
                .get(1..)
                .map_or(Some(0), |it| it.parse::<u32>().ok());
            let value =
                number::parse(&rest[..mantissa]).zip(zeros.and_then(|it| 10i128.checked_pow(it)));
            (
                Kind::Number(
                    value
                        .map_or(Number::MAX, |it| it.0.saturating_mul(it.1))
                        .min(number::ENDLESS),
                ),
                end,
            )
        } else if first.is_alphabetic() {
            let end = run(0, |it| it.is_alphanumeric() || it == '_');
            let braced = rest[end..]
                .strip_prefix('{')
                .filter(|_| rest[..end].ends_with('_'));
            (
                Kind::Name,
                braced
                    .and_then(|it| it.find('}'))
                    .map_or(end, |length| end + length + 2),
            )
        } else {
            (
                Kind::Sign,
                SIGNS
                    .iter()
                    .find(|it| rest.starts_with(*it))
                    .map_or(first.len_utf8(), |it| it.len()),
            )
        };
        all.push(Token {
            kind,
            text: rest[..end].to_owned(),
            is_glued,
        });
        rest = &rest[end..];
    }
    all
}

/// Each method leaves the place as it was if it finds nothing.
pub struct Reader<'a> {
    tokens: &'a [Token],
    pub at: usize,
}

impl<'a> Reader<'a> {
    pub fn new(tokens: &'a [Token], at: usize) -> Self {
        Self {
            tokens: &tokens[..tokens.len().min(at + MOST_TOKENS)],
            at,
        }
    }

    pub fn peek(&self) -> Option<&'a Token> {
        self.tokens.get(self.at)
    }

    pub fn take(&mut self, text: &str) -> bool {
        let is_next = self.peek().is_some_and(|token| token.text == text);
        self.at += usize::from(is_next);
        is_next
    }

    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.at;
        read(self).or_else(|| {
            self.at = start;
            None
        })
    }

    /// Such as `1 <= l, r <= n`. One that runs downwards is turned round.
    pub fn chain(&mut self) -> Option<Chain<String>> {
        self.attempt(|reader| {
            let mut chain = Chain {
                groups: vec![reader.list()?],
                relations: Vec::new(),
            };
            let mut directions: Vec<bool> = Vec::new();
            while let Some((sign, group)) = reader.attempt(|it| Some((it.relation()?, it.list()?)))
            {
                chain.relations.push(sign.0);
                directions.extend(sign.1);
                chain.groups.push(group);
            }
            directions.dedup();
            if directions == [true] {
                chain.groups.reverse();
                chain.relations.reverse();
            }
            (!chain.relations.is_empty() && directions.len() <= 1).then_some(chain)
        })
    }

    /// Also whether it runs downwards, if it has a direction.
    pub fn relation(&mut self) -> Option<(Relation, Option<bool>)> {
        let relation = match self.peek()?.text.as_str() {
            "<" => (Relation::Below, Some(false)),
            "<=" => (Relation::AtMost, Some(false)),
            ">" => (Relation::Below, Some(true)),
            ">=" => (Relation::AtMost, Some(true)),
            "=" | "==" => (Relation::Equal, None),
            "!=" => (Relation::Unequal, None),
            _ => return None,
        };
        self.at += 1;
        Some(relation)
    }

    fn list(&mut self) -> Option<Vec<Expr<String>>> {
        let mut all = vec![self.sum()?];
        while let Some(next) = self.attempt(|it| it.take(",").then(|| it.sum())?) {
            all.push(next);
        }
        Some(all)
    }

    pub fn sum(&mut self) -> Option<Expr<String>> {
        self.attempt(|reader| {
            let mut sum = match reader.take("-") {
                true => fold(Expr::Number(0).with(Operator::Minus, reader.product()?)),
                false => reader.product()?,
            };
            let signs = [("+", Operator::Plus), ("-", Operator::Minus)];
            while let Some((operator, next)) =
                reader.attempt(|it| Some((it.sign(&signs)?, it.product()?)))
            {
                sum = sum.with(operator, next);
            }
            Some(sum)
        })
    }

    fn sign(&mut self, signs: &[(&str, Operator)]) -> Option<Operator> {
        signs
            .iter()
            .find(|sign| self.take(sign.0))
            .map(|sign| sign.1)
    }

    fn product(&mut self) -> Option<Expr<String>> {
        let mut product = self.power()?;
        loop {
            // As in `2n` and `n(n-1)`.
            let is_implied = self
                .peek()
                .is_some_and(|it| it.is_glued && (it.kind == Kind::Name || it.text == "("));
            let signs = [("*", Operator::Times), ("/", Operator::Divide)];
            let next = self.attempt(|it| {
                Some((
                    it.sign(&signs).or(is_implied.then_some(Operator::Times))?,
                    it.power()?,
                ))
            });
            let Some((operator, next)) = next else {
                return Some(product);
            };
            product = fold(product.with(operator, next));
        }
    }

    fn power(&mut self) -> Option<Expr<String>> {
        let base = self.atom()?;
        Some(match self.attempt(|it| it.take("^").then(|| it.atom())?) {
            Some(exponent) => fold(base.with(Operator::Power, exponent)),
            None => base,
        })
    }

    fn atom(&mut self) -> Option<Expr<String>> {
        self.attempt(|reader| {
            let token = reader.peek()?;
            reader.at += 1;
            let mut until = |end: &str| reader.sum().filter(|_| reader.take(end));
            match (token.kind, token.text.as_str()) {
                (Kind::Number(number), _) => Some(Expr::Number(number)),
                (_, "(") => until(")"),
                (_, "{") => until("}"),
                (_, "|") => Some(Expr::Bars(until("|")?.into())),
                (_, name @ ("min" | "max")) if reader.take("(") => {
                    let operator = if name == "min" {
                        Operator::Min
                    } else {
                        Operator::Max
                    };
                    let all = reader.list().filter(|_| reader.take(")"))?;
                    all.into_iter()
                        .reduce(|left, right| left.with(operator, right))
                }
                (Kind::Name, name) => Some(Expr::Variable(name.to_owned())),
                _ => None,
            }
        })
    }
}

/// Works out `2*10^5`, and keeps `2^30`, which says more than its digits.
fn fold(expr: Expr<String>) -> Expr<String> {
    let is_plain = match &expr {
        Expr::Binary(Operator::Power, both) => both[0] == Expr::Number(10 * ONE),
        Expr::Binary(Operator::Divide, _) => false,
        Expr::Binary(_, both) => both.iter().all(|it| matches!(it, Expr::Number(_))),
        _ => false,
    };
    expr.constant()
        .filter(|_| is_plain)
        .map_or(expr, Expr::Number)
}
