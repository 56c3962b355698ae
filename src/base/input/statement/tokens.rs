//! Cuts a line of a problem statement into tokens, and tells the names of variables from words.
//!
//! | Kind | Examples |
//! |---|---|
//! | `Name` | `n`, `a_i`, `a_{i,j}`. `x1` and `x[1]` both become `x_1` |
//! | `Word` | "integers", "non-negative", "i-th", "doesn't", "число". Each Japanese or Chinese character is one |
//! | `Quoted` | `"YES"`, `'#'`. The token's text has the double quotes in either case |
//! | `Number`, `Punctuation` | `200000`, `<=`, `...` |
//!
//! A token is *glued* if no space comes before it.

use std::collections::BTreeSet;

use super::normalise::is_east_asian;
use crate::input::spec::formula::{self, Token, TokenKind};

/// No number or operator has more characters.
const MAX_SYMBOL_CHARACTERS: usize = 40;
/// No subscript, and no quoted keyword, has more bytes.
const MAX_ENCLOSED_BYTES: usize = 40;
/// These stay words even in a formula.
const WORDS_IN_FORMULAS: &[&str] = &[
    "and", "or", "if", "for", "all", "sum", "of", "in", "is", "to", "mod", "xor", "sqrt", "gcd",
    "min", "max", "product", "th", "the", "that", "where", "then", "than", "most", "least", "not",
];
/// These are English words, units and the endings of ordinals, wherever they stand.
const TWO_LETTER_WORDS: &[&str] = &[
    "an", "as", "at", "be", "by", "cm", "do", "he", "it", "kb", "kg", "km", "mb", "mm", "ms", "nd",
    "no", "on", "rd", "so", "st", "up", "we",
];
const BEFORE_A_SIZE: &[&str] = &["length", "size", "next", "following", "<=", "<"];
/// Before one of these words, `a` is a variable and no article: "a and b", "a consists of".
const AFTER_VARIABLE_A: &[&str] = &[
    "and",
    "is",
    "are",
    "consists",
    "consisting",
    "contains",
    "of",
    "over",
    "does",
    "has",
    "lines",
    "integers",
    "will",
    "in",
    "to",
    "with",
    "from",
    "or",
    "which",
    "on",
    "by",
    "must",
    "denotes",
    "where",
];

/// Returns the tokens of a line. `long_names` are the words that are known to be variables,
/// although they are longer than one letter.
pub fn tokenise(line: &str, long_names: &BTreeSet<String>) -> Vec<Token> {
    // A lone dollar sign is a character or a price.
    let marks_formulas = line.matches('$').count().is_multiple_of(2);
    let mut found: Vec<Token> = Vec::new();
    let mut is_in_formula = false;
    let mut is_glued = false;
    let mut rest = line;
    while let Some(first) = rest.chars().next() {
        if first.is_whitespace() || (first == '$' && marks_formulas) {
            is_in_formula ^= first == '$';
            is_glued &= first == '$';
            rest = &rest[first.len_utf8()..];
            continue;
        }
        let follows_letter = is_glued && found.last().is_some_and(is_latin_or_number);
        let Piece { kind, text, length } = if let Some(quoted) = quoted(rest, follows_letter) {
            quoted
        } else if is_east_asian(first) {
            Piece::of(TokenKind::Word, &rest[..first.len_utf8()])
        } else if first.is_alphabetic() {
            name_or_word(rest, is_in_formula, long_names)
        } else {
            symbol(rest)
        };
        // In a formula, `n (n-1)` is a product, as if it had no space.
        is_glued |= is_in_formula
            && text == "("
            && found
                .last()
                .is_some_and(|last| last.kind != TokenKind::Word && is_latin_or_number(last));
        // So is `2 n` where a size is due, but elsewhere that may be a query of type 2.
        if let [.., before, number] = &found[..]
            && is_in_formula
            && kind == TokenKind::Name
        {
            is_glued |= matches!(number.kind, TokenKind::Number(_))
                && BEFORE_A_SIZE.contains(&before.text.as_str());
        }
        rest = &rest[length..];
        is_glued |= kind == TokenKind::Name && ends_spaced_product(&found, &text, rest);
        found.push(Token {
            kind,
            text,
            is_glued,
        });
        is_glued = true;
    }
    join_ordinals(&mut found);
    mark_dashes(&mut found);
    found
}

/// Whether a name is the second factor in `n <= H W` or in `|s| = 2 N - 1`. Those who write so use
/// capitals, and put no word after the product.
fn ends_spaced_product(earlier: &[Token], name: &str, after: &str) -> bool {
    let [.., sign, factor] = earlier else {
        return false;
    };
    let is_capital = |text: &str| text.len() == 1 && text.starts_with(char::is_uppercase);
    ["<", "<=", "="].contains(&sign.text.as_str())
        && (is_capital(&factor.text) || factor.text.parse::<u8>().is_ok())
        && is_capital(name)
        && (after.trim().is_empty() || after.trim_start().starts_with(['+', '-', ')', '.']))
}

/// Writes tokens as text again.
pub fn text_of(tokens: &[Token]) -> String {
    let mut text = String::new();
    for token in tokens {
        if !token.is_glued && !text.is_empty() {
            text.push(' ');
        }
        text += &token.text;
    }
    text
}

/// Returns a token as the table of phrases spells it. That is in lower case and without hyphens,
/// with "not" for "doesn't", "first" for "1-st", and "ith" for "k-th".
pub fn table_spelling(token: &Token) -> String {
    let lowercase = token.text.to_lowercase();
    if token.kind != TokenKind::Word {
        return lowercase;
    }
    let spelling = match lowercase.split_once('-') {
        _ if lowercase.ends_with("n't") || lowercase == "cannot" => "not",
        Some(("1", "st")) => "first",
        Some(("2", "nd")) => "second",
        Some(("3", "rd")) => "third",
        Some((position, _)) if position.len() == 1 => "ith",
        _ => return lowercase.replace('-', ""),
    };
    spelling.to_owned()
}

/// Finds the words that stand as variables in a comparison, as `cost` does in `1 <= cost <= 9`.
pub fn long_names_in(text: &str) -> BTreeSet<String> {
    let tokens = formula::tokens(&text.replace('$', ""));
    let mut names: BTreeSet<String> = BTreeSet::new();
    for (position, token) in tokens.iter().enumerate().skip(1) {
        let follows_number = matches!(tokens[position - 1].kind, TokenKind::Number(_));
        if !token.text.starts_with('<') || !follows_number {
            continue;
        }
        let is_in_formula = |token: &&Token| {
            token.kind != TokenKind::Punctuation
                || [",", "<", "<=", "|", "*", "+", "-", "^"].contains(&&*token.text)
        };
        let formula: Vec<&Token> = tokens[position..]
            .iter()
            .take_while(is_in_formula)
            .collect();
        for (index, member) in formula.iter().enumerate() {
            let is_before_word = formula
                .get(index + 1)
                .is_some_and(|next| next.kind == TokenKind::Name);
            if member.kind == TokenKind::Name && is_before_word {
                // The formula is over, and prose has begun. Its last member may be the first of
                // the two.
                if formula[index - 1].text.starts_with('<') {
                    names.insert(member.text.clone());
                }
                break;
            }
            if member.kind == TokenKind::Name && formula[index - 1].kind == TokenKind::Punctuation {
                names.insert(member.text.clone());
            }
        }
    }
    names.extend(two_letter_names(&tokens));
    names.retain(|name| name.is_ascii() && !WORDS_IN_FORMULAS.contains(&name.as_str()));
    names
}

/// Finds the `nm` of `k <= 2nm` and of `a + b = nm`, and the `dx` of `|dx|`.
fn two_letter_names(tokens: &[Token]) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for pair in tokens.windows(2) {
        let [before, token] = [&pair[0], &pair[1]];
        let is_factor = token.is_glued && matches!(before.kind, TokenKind::Number(_));
        let is_compared = before.text.ends_with(['<', '>', '=', '|']);
        if (is_factor || is_compared)
            && token.kind == TokenKind::Name
            && token.text.len() == 2
            && token.text.bytes().all(|byte| byte.is_ascii_lowercase())
            && !TWO_LETTER_WORDS.contains(&token.text.as_str())
        {
            names.push(token.text.clone());
        }
    }
    names
}

/// A token without its place, and how many bytes of the line it takes.
struct Piece {
    kind: TokenKind,
    text: String,
    length: usize,
}

impl Piece {
    fn of(kind: TokenKind, text: &str) -> Self {
        Self {
            kind,
            text: text.to_owned(),
            length: text.len(),
        }
    }
}

fn is_latin_or_number(token: &Token) -> bool {
    token
        .text
        .ends_with(|last: char| last.is_ascii_alphanumeric() || last == '}')
}

/// Reads a character or a keyword in quotes. Longer quoted text, such as `"1 l r"`, is left to be
/// read token by token.
fn quoted(text: &str, follows_letter: bool) -> Option<Piece> {
    let is_quote = |character: char| character == '"' || character == '\'';
    if let [open, inside, close] = text.chars().take(3).collect::<Vec<char>>()[..]
        && is_quote(open)
        && is_quote(inside)
        && close == open
        && !follows_letter
        && !text[3..].starts_with(|next: char| next.is_alphanumeric() || is_quote(next))
    {
        return Some(Piece {
            kind: TokenKind::Quoted,
            text: format!("\"{inside}\""),
            length: 3,
        });
    }
    // Text in a monospace font has got quotes of its own, and often stood in quotes already.
    let opening = &text[..text.len() - text.trim_start_matches([' ', '$', '"', '\'']).len()];
    let opening = opening.split(' ').next()?;
    if follows_letter || !opening.starts_with(is_quote) || opening.len() > 3 {
        return None;
    }
    let closing: String = opening.chars().rev().collect();
    let inside = &text[opening.len()..];
    let searched = &inside[..inside.floor_char_boundary(MAX_ENCLOSED_BYTES)];
    let content = &inside[..searched.find(&closing)?];
    let is_one_token = content == " " || !content.contains([' ', '$', '"']);
    let has_variable = content.len() > 2 && content.contains("_i");
    (is_one_token && !content.is_empty() && !has_variable).then(|| Piece {
        kind: TokenKind::Quoted,
        text: format!("\"{content}\""),
        length: content.len() + 2 * opening.len(),
    })
}

/// Reads a number, an ordinal such as "1-st", or punctuation.
fn symbol(text: &str) -> Piece {
    for ordinal in ["1-st", "2-nd", "3-rd"] {
        if text.starts_with(ordinal) {
            return Piece::of(TokenKind::Word, ordinal);
        }
    }
    for dots in [". . .", "....", "..."] {
        if text.starts_with(dots) {
            return Piece {
                length: dots.len(),
                ..Piece::of(TokenKind::Punctuation, "...")
            };
        }
    }
    let start = &text[..text.floor_char_boundary(MAX_SYMBOL_CHARACTERS)];
    let token = formula::tokens(start).swap_remove(0);
    Piece::of(token.kind, &token.text)
}

fn name_or_word(text: &str, is_in_formula: bool, long_names: &BTreeSet<String>) -> Piece {
    let word = leading_letters(text);
    let after_word = &text[word.len()..];
    for abbreviation in ["i.e.", "i. e.", "e.g.", "e. g.", "т.е.", "т. е."] {
        if text.starts_with(abbreviation) {
            let joined = abbreviation.replace(' ', "");
            return Piece {
                length: abbreviation.len(),
                ..Piece::of(TokenKind::Word, &joined)
            };
        }
    }
    if word.is_ascii() {
        // The prime of `u'` is dropped.
        let has_prime = word.len() == 1 && after_word.starts_with("'_");
        let after_prime = &after_word[usize::from(has_prime)..];
        let is_short_or_known = word.len() == 1 || is_in_formula || long_names.contains(word);
        if let Some(subscript) = leading_subscript(after_prime, is_short_or_known) {
            return Piece {
                kind: TokenKind::Name,
                text: format!("{word}_{}", subscript.text),
                length: text.len() - after_prime.len() + subscript.length,
            };
        }
    }
    let compound = leading_compound(text);
    let is_variable = if !word.is_ascii() || compound != word || WORDS_IN_FORMULAS.contains(&word) {
        false
    } else if word.len() == 1 {
        is_in_formula || !is_article(word, after_word)
    } else {
        is_in_formula || long_names.contains(word)
    };
    Piece::of(
        if is_variable {
            TokenKind::Name
        } else {
            TokenKind::Word
        },
        compound,
    )
}

/// Returns the letters that start the text, all of one alphabet.
fn leading_letters(text: &str) -> &str {
    let is_latin = text.starts_with(|first: char| first.is_ascii());
    let end = text.find(|character: char| {
        !character.is_alphabetic() || character.is_ascii() != is_latin || is_east_asian(character)
    });
    &text[..end.unwrap_or(text.len())]
}

/// Returns the word that starts the text with what is joined to it, as in "self-loop", "i-th" and
/// "doesn't". `n-k` is no such word.
fn leading_compound(text: &str) -> &str {
    let mut length = leading_letters(text).len();
    while let Some(after_joint) = text[length..].strip_prefix(['-', '\'']) {
        let next = leading_letters(after_joint);
        let is_subtraction = text[length..].starts_with('-') && next.len() == 1;
        if next.is_empty() || is_subtraction || after_joint[next.len()..].starts_with('_') {
            break;
        }
        length += 1 + next.len();
    }
    &text[..length]
}

/// Reads the `_i`, `_{i, j}`, `[i][j]` or `1` that follows a name. Only a word that `is_name` for
/// sure can have the last two.
fn leading_subscript(text: &str, is_name: bool) -> Option<Piece> {
    let nearby = &text[..text.floor_char_boundary(MAX_ENCLOSED_BYTES)];
    let alphanumerics = |text: &str| text.bytes().take_while(u8::is_ascii_alphanumeric).count();
    let (inside, length) = if let Some(braced) = nearby.strip_prefix("_{") {
        let mut depth = 1;
        let end = braced.find(|character: char| {
            depth += i32::from(character == '{') - i32::from(character == '}');
            depth == 0
        })?;
        (braced[..end].to_owned(), end + 3)
    } else if let Some(plain) = nearby.strip_prefix('_') {
        let mut end = alphanumerics(plain);
        // In `s_1s_2`, the second `s` starts the next name.
        if end > 1 && plain[end..].starts_with('_') {
            end -= 1;
        }
        (plain[..end].to_owned(), end + 1)
    } else if is_name && nearby.starts_with('[') {
        let (end, _) = nearby
            .match_indices(']')
            .find(|(end, _)| !nearby[end + 1..].starts_with('['))?;
        (nearby[1..end].replace("][", ","), end + 1)
    } else {
        let digits = nearby.bytes().take_while(u8::is_ascii_digit).count();
        (
            if is_name {
                nearby[..digits].to_owned()
            } else {
                String::new()
            },
            digits,
        )
    };
    let inside = inside.replace([' ', '$'], "");
    if inside.is_empty() {
        return None;
    }
    let is_plain = alphanumerics(&inside) == inside.len();
    let text = if is_plain {
        inside
    } else {
        format!("{{{inside}}}")
    };
    Some(Piece {
        kind: TokenKind::Name,
        text,
        length,
    })
}

/// Whether the letter is the English "a", as in `a string`, `a "yes"` and `a 0`.
fn is_article(letter: &str, after: &str) -> bool {
    let Some(next) = after.strip_prefix(' ') else {
        return false;
    };
    let next_word = leading_letters(next);
    let is_before_word = next_word.len() > 1 && !AFTER_VARIABLE_A.contains(&next_word);
    let is_before_value =
        next.starts_with(|first: char| first.is_ascii_digit() || "\"'$".contains(first));
    letter.eq_ignore_ascii_case("a") && (is_before_word || is_before_value)
}

/// Makes one word of `$j$-th`, whose letter would otherwise be taken for a variable.
fn join_ordinals(tokens: &mut Vec<Token>) {
    let mut position = 0;
    while let Some([letter, hyphen, ending]) = tokens.get_mut(position..position + 3) {
        if letter.kind == TokenKind::Name
            && letter.text.len() == 1
            && hyphen.text == "-"
            && ending.text == "th"
        {
            letter.kind = TokenKind::Word;
            letter.text += "-th";
            tokens.drain(position + 1..position + 3);
        }
        position += 1;
    }
}

/// Makes a long dash of the hyphen in "an integer n - the number of cities".
fn mark_dashes(tokens: &mut [Token]) {
    for position in 1..tokens.len() {
        let is_before_prose = tokens[position].kind == TokenKind::Word
            && !["min", "max", "or", "and"].contains(&tokens[position].text.as_str());
        let previous = &mut tokens[position - 1];
        if previous.text == "-" && !previous.is_glued && is_before_prose {
            "—".clone_into(&mut previous.text);
        }
    }
}
