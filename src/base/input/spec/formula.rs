//! Splits text into tokens, and parses formulas from them, such as `1 <= k <= n(n-1)/2`.
//!
//! Both a spec, which describes a problem's input, and a problem statement are read with this
//! parser. Variables come out as names, for the caller to look up.

use super::expr::{Expr, Operator};
use super::model::{Chain, Relation};
use super::number::{self, INFINITY, Number};

/// No real formula is longer, and a longer one could nest deeply enough to overflow the stack.
const MAX_TOKENS: usize = 200;
/// The operators and punctuation that have more than one character.
const LONG_SYMBOLS: [&str; 5] = ["<=", ">=", "!=", "==", "..."];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TokenKind {
    Number(Number),
    Name,
    /// A word of a statement's prose. Only `statement/tokens.rs` gives it.
    Word,
    /// A character or a keyword that a statement has in quotes. Only `statement/tokens.rs` gives
    /// it.
    Quoted,
    /// An operator or any other punctuation.
    Punctuation,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: TokenKind,
    pub text: String,
    /// Whether the token follows the one before with no space, as the `n` of `2n` does.
    pub is_glued: bool,
}

/// Splits a text into numbers, names, operators and punctuation.
pub fn tokens(text: &str) -> Vec<Token> {
    let mut found: Vec<Token> = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.trim_start().chars().next() {
        let is_glued = rest.starts_with(first) && !found.is_empty();
        rest = rest.trim_start();
        let (kind, length) = if first.is_ascii_digit() {
            let length = number_length(rest);
            (TokenKind::Number(number_value(&rest[..length])), length)
        } else if first.is_alphabetic() {
            (TokenKind::Name, name_length(rest))
        } else if let Some(symbol) = LONG_SYMBOLS
            .iter()
            .find(|symbol| rest.starts_with(**symbol))
        {
            (TokenKind::Punctuation, symbol.len())
        } else {
            (TokenKind::Punctuation, first.len_utf8())
        };
        found.push(Token {
            kind,
            text: rest[..length].to_owned(),
            is_glued,
        });
        rest = &rest[length..];
    }
    found
}

/// Measures the number that starts `text`, such as `12`, `0.5` or `2.5e5`.
fn number_length(text: &str) -> usize {
    let leading_digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let mut length = leading_digits(text);
    for separator in ['.', 'e'] {
        let digits = text[length..]
            .strip_prefix(separator)
            .map_or(0, leading_digits);
        if digits > 0 {
            length += 1 + digits;
        }
    }
    length
}

/// Evaluates a token such as `2.5e5`. A number that is too large to hold becomes [`INFINITY`],
/// which stands for infinity.
fn number_value(token: &str) -> Number {
    let (mantissa, exponent) = token.split_once('e').unwrap_or((token, "0"));
    if let Some(mantissa) = number::parse(mantissa)
        && let Ok(exponent) = exponent.parse::<u32>()
        && let Some(factor) = 10i128.checked_pow(exponent)
    {
        mantissa.saturating_mul(factor).min(INFINITY)
    } else {
        INFINITY
    }
}

/// Measures the name that starts `text`, with its subscript, as in `a_i` and `a_{i,j}`.
fn name_length(text: &str) -> usize {
    let length = text
        .find(|character: char| !character.is_alphanumeric() && character != '_')
        .unwrap_or(text.len());
    let (name, rest) = text.split_at(length);
    if name.ends_with('_')
        && rest.starts_with('{')
        && let Some(closing) = rest.find('}')
    {
        return length + closing + 1;
    }
    length
}

/// Which way a comparison was written: `<` rises and `>` falls.
#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Rising,
    Falling,
}

/// A comparison operator as it was written. `>` is the relation of `<` with a falling direction.
pub struct ComparisonOperator {
    pub relation: Relation,
    /// `=` and `!=` have no direction.
    pub direction: Option<Direction>,
}

/// A recursive-descent parser. A method that finds nothing leaves the position as it was.
pub struct FormulaParser<'a> {
    tokens: &'a [Token],
    /// The index of the next token.
    pub position: usize,
}

impl<'a> FormulaParser<'a> {
    pub fn new(tokens: &'a [Token], start: usize) -> Self {
        Self {
            tokens: &tokens[..tokens.len().min(start + MAX_TOKENS)],
            position: start,
        }
    }

    pub fn peek(&self) -> Option<&'a Token> {
        self.tokens.get(self.position)
    }

    /// Steps over the next token if it has this text, and returns whether it did.
    pub fn take(&mut self, text: &str) -> bool {
        let is_next = self.peek().is_some_and(|token| token.text == text);
        if is_next {
            self.position += 1;
        }
        is_next
    }

    /// Runs `parse`, and goes back to where it started if it finds nothing.
    fn attempt<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.position;
        let parsed = parse(self);
        if parsed.is_none() {
            self.position = start;
        }
        parsed
    }

    /// Steps over a token with the text `symbol`, and then runs `parse`. Both have to succeed.
    fn after<T>(&mut self, symbol: &str, parse: fn(&mut Self) -> Option<T>) -> Option<T> {
        self.attempt(|parser| {
            if parser.take(symbol) {
                parse(parser)
            } else {
                None
            }
        })
    }

    /// Parses comparisons such as `1 <= l, r <= n`. A falling chain such as `n >= k > 0` is turned
    /// round, and one that both rises and falls is refused.
    pub fn chain(&mut self) -> Option<Chain<String>> {
        self.attempt(|parser| {
            let mut chain = Chain {
                groups: vec![parser.list()?],
                relations: Vec::new(),
            };
            let mut directions: Vec<Direction> = Vec::new();
            while let Some((sign, group)) =
                parser.attempt(|parser| Some((parser.comparison_sign()?, parser.list()?)))
            {
                chain.relations.push(sign.relation);
                chain.groups.push(group);
                if let Some(direction) = sign.direction {
                    directions.push(direction);
                }
            }
            let falls = directions.contains(&Direction::Falling);
            if chain.relations.is_empty() || (falls && directions.contains(&Direction::Rising)) {
                return None;
            }
            if falls {
                chain.groups.reverse();
                chain.relations.reverse();
            }
            Some(chain)
        })
    }

    pub fn comparison_sign(&mut self) -> Option<ComparisonOperator> {
        let (relation, direction) = match self.peek()?.text.as_str() {
            "<" => (Relation::Below, Some(Direction::Rising)),
            "<=" => (Relation::AtMost, Some(Direction::Rising)),
            ">" => (Relation::Below, Some(Direction::Falling)),
            ">=" => (Relation::AtMost, Some(Direction::Falling)),
            "=" | "==" => (Relation::Equal, None),
            "!=" => (Relation::Unequal, None),
            _ => return None,
        };
        self.position += 1;
        Some(ComparisonOperator {
            relation,
            direction,
        })
    }

    /// Parses expressions with commas between them.
    fn list(&mut self) -> Option<Vec<Expr<String>>> {
        let mut members = vec![self.sum()?];
        while let Some(member) = self.after(",", Self::sum) {
            members.push(member);
        }
        Some(members)
    }

    /// Parses a whole arithmetic expression, which is a sum of products.
    pub fn sum(&mut self) -> Option<Expr<String>> {
        let mut sum = match self.after("-", Self::product) {
            Some(negated) => fold_constant(Expr::Number(0).with(Operator::Minus, negated)),
            None => self.product()?,
        };
        loop {
            if let Some(term) = self.after("+", Self::product) {
                sum = sum.with(Operator::Plus, term);
            } else if let Some(term) = self.after("-", Self::product) {
                sum = sum.with(Operator::Minus, term);
            } else {
                return Some(sum);
            }
        }
    }

    fn product(&mut self) -> Option<Expr<String>> {
        let mut product = self.power()?;
        loop {
            // The `*` is left out in `2n` and `n(n-1)`.
            let is_implied = self.peek().is_some_and(|next| {
                next.is_glued && (next.kind == TokenKind::Name || next.text == "(")
            });
            let longer = if let Some(factor) = self.after("*", Self::power) {
                product.with(Operator::Times, factor)
            } else if let Some(divisor) = self.after("/", Self::power) {
                product.with(Operator::Divide, divisor)
            } else if is_implied && let Some(factor) = self.power() {
                product.with(Operator::Times, factor)
            } else {
                return Some(product);
            };
            product = fold_constant(longer);
        }
    }

    fn power(&mut self) -> Option<Expr<String>> {
        let base = self.atom()?;
        match self.after("^", Self::atom) {
            Some(exponent) => Some(fold_constant(base.with(Operator::Power, exponent))),
            None => Some(base),
        }
    }

    /// Parses a number, a name, a call of `min` or `max`, or anything in brackets or bars.
    fn atom(&mut self) -> Option<Expr<String>> {
        self.attempt(|parser| {
            let token = parser.peek()?;
            parser.position += 1;
            match (token.kind, token.text.as_str()) {
                (TokenKind::Number(number), _) => Some(Expr::Number(number)),
                (_, "(") => parser.sum_closed_by(")"),
                // LaTeX groups with braces, as in `10^{18}`.
                (_, "{") => parser.sum_closed_by("}"),
                (_, "|") => Some(Expr::Bars(parser.sum_closed_by("|")?.into())),
                (_, "min") if parser.starts_arguments() => {
                    parser.arguments_joined_by(Operator::Min)
                }
                (_, "max") if parser.starts_arguments() => {
                    parser.arguments_joined_by(Operator::Max)
                }
                (TokenKind::Name, name) => Some(Expr::Variable(name.to_owned())),
                _ => None,
            }
        })
    }

    fn sum_closed_by(&mut self, closing: &str) -> Option<Expr<String>> {
        let sum = self.sum()?;
        self.take(closing).then_some(sum)
    }

    /// Whether the opening bracket of `min(a, b)`, or of `min{a, b}`, comes next.
    fn starts_arguments(&self) -> bool {
        self.peek()
            .is_some_and(|next| ["(", "{"].contains(&next.text.as_str()))
    }

    /// Parses the `(a, b, c)` of `min(a, b, c)`, or the same in braces.
    fn arguments_joined_by(&mut self, operator: Operator) -> Option<Expr<String>> {
        let closing = if self.take("{") {
            "}"
        } else {
            self.take("(").then_some(")")?
        };
        let arguments = self.list()?;
        if !self.take(closing) {
            return None;
        }
        arguments
            .into_iter()
            .reduce(|left, right| left.with(operator, right))
    }
}

/// Replaces constant arithmetic by its value where that reads better: `2*10^5` becomes a number,
/// but `2^30` and `1/3` stay as they are.
fn fold_constant(expr: Expr<String>) -> Expr<String> {
    let Expr::Binary(operator, operands) = &expr else {
        return expr;
    };
    let reads_better_as_number = match operator {
        Operator::Power => operands[0] == Expr::whole(10),
        Operator::Divide => false,
        _ => operands
            .iter()
            .all(|operand| matches!(operand, Expr::Number(_))),
    };
    match expr.constant() {
        Some(value) if reads_better_as_number => Expr::Number(value),
        _ => expr,
    }
}
