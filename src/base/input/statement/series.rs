//! Reads a *series*, which is an array that a problem statement writes out with dots:
//! `a_1, a_2, ..., a_n` or `a_1 < ... < a_n`.

use super::prose::{base_name, is_one_of, subscript};
use crate::input::spec::formula::{FormulaParser, Token, TokenKind, tokens};
use crate::input::spec::{Expr, Property, SortOrder};

/// These tokens may stand between the elements of a series.
const SEPARATORS: &[&str] = &[",", "<", "<=", ">", ">=", "..."];
/// A series starts at a subscript such as 0, 1 or 2. `a_11` is rather a cell of a matrix.
const MAX_FIRST_INDEX: i128 = 9;

/// What a series says about its array.
pub struct Series {
    /// The name of the array, with no subscript.
    pub name: String,
    /// The subscript of the first element, if that is a small number.
    pub first_index: Option<i128>,
    /// How many elements there are, if the first and last subscripts tell.
    pub count: Option<Expr<String>>,
    /// A `Property::Sorted`, if the elements are joined by comparisons such as `<`.
    pub order: Option<Property>,
}

/// Replaces each series in `tokens` by one token such as `a_i`, and returns what each says of its
/// array.
pub fn collapse_series(tokens: &mut Vec<Token>) -> Vec<Series> {
    let mut found: Vec<Series> = Vec::new();
    let mut start = 0;
    while start < tokens.len() {
        if let Some(length) = series_length(&tokens[start..]) {
            let series = read_series(&tokens[start..start + length]);
            tokens[start].text = format!("{}_i", series.name);
            tokens.drain(start + 1..start + length);
            found.push(series);
        }
        start += 1;
    }
    found
}

/// If `tokens` start with a series, returns how many tokens it has, up to its last element.
fn series_length(tokens: &[Token]) -> Option<usize> {
    let name = base_name(&tokens[0].text);
    let is_element = |token: &Token| {
        token.kind == TokenKind::Name && token.text.contains('_') && base_name(&token.text) == name
    };
    if !is_element(&tokens[0]) {
        return None;
    }
    let run_length = tokens
        .iter()
        .take_while(|token| is_element(token) || is_one_of(token, SEPARATORS))
        .count();
    let last_element = tokens[..run_length].iter().rposition(is_element)?;
    let has_dots = tokens[..last_element]
        .iter()
        .any(|token| token.text == "...");
    has_dots.then_some(last_element + 1)
}

/// Reads the tokens of one series, from its first element to its last.
fn read_series(series: &[Token]) -> Series {
    let first_index = innermost_subscript(&series[0])
        .parse::<i128>()
        .ok()
        .filter(|index| index.abs() <= MAX_FIRST_INDEX);
    let last_subscript = tokens(innermost_subscript(&series[series.len() - 1]));
    let last_index = FormulaParser::new(&last_subscript, 0).sum();
    let count = match (first_index, last_index) {
        (Some(first), Some(last)) => Some(element_count(first, last)),
        _ => None,
    };
    let order = series
        .iter()
        .find(|token| token.text.starts_with(['<', '>']))
        .map(|comparison| {
            Property::Sorted(SortOrder {
                is_strict: is_one_of(comparison, &["<", ">"]),
                is_falling: comparison.text.starts_with('>'),
            })
        });
    Series {
        name: base_name(&series[0].text).to_owned(),
        first_index,
        count,
        order,
    }
}

/// Returns the subscript that varies along a row: `m` for `a_{i,m}`.
fn innermost_subscript(element: &Token) -> &str {
    let subscripts = subscript(&element.text);
    subscripts.rsplit(',').next().unwrap_or_default().trim()
}

fn element_count(first_index: i128, last_index: Expr<String>) -> Expr<String> {
    // `a_0, ..., a_{n-1}` has `n` elements, which is plainer than `n-1+1`.
    if first_index == 0
        && let Expr::Binary(_, operands) = &last_index
        && operands[1] == Expr::whole(1)
    {
        return operands[0].clone();
    }
    last_index.plus(1 - first_index)
}
