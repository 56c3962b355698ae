//! Splits C or C++ into the tokens of the program and those of its macros. Other directives are
//! dropped, and so is the code under an `#if` that an online judge would not build.

use std::ops::Range;

use crate::lang::edits::{Code, Token, TokenKind, join_operators};
use crate::lang::scan::c::{self, Branch, Directive, local_branch_of, parse_directive};

const OPERATORS: [&str; 7] = ["...", "<=>", "::", "++", "--", "&&", "||"];
const KEYWORDS: &[&str] = &[
    "and",
    "auto",
    "bool",
    "break",
    "case",
    "catch",
    "char",
    "class",
    "const",
    "constexpr",
    "continue",
    "default",
    "delete",
    "do",
    "double",
    "else",
    "enum",
    "extern",
    "float",
    "for",
    "friend",
    "goto",
    "if",
    "inline",
    "int",
    "long",
    "namespace",
    "new",
    "not",
    "operator",
    "or",
    "register",
    "return",
    "short",
    "signed",
    "static",
    "struct",
    "switch",
    "template",
    "throw",
    "try",
    "typedef",
    "typename",
    "union",
    "unsigned",
    "using",
    "void",
    "volatile",
    "while",
    "xor",
];

pub struct Macro<'a> {
    pub name: &'a str,
    /// Empty brackets count as one parameter.
    pub parameter_count: usize,
    pub body: Range<usize>,
}

pub struct Preprocessed<'a> {
    /// The tokens of the program are first, and those of the macros' definitions follow.
    pub code: Code<'a>,
    pub program: Range<usize>,
    pub macros: Vec<Macro<'a>>,
}

/// An `#if` whose `#endif` is still to come.
struct OpenCondition {
    is_built: bool,
    was_any_branch_built: bool,
}

impl<'a> Preprocessed<'a> {
    pub fn of(source: &'a str) -> Self {
        let mut tokens: Vec<Token> = Vec::new();
        let mut definitions: Vec<Vec<Token>> = Vec::new();
        let mut defined_names: Vec<&str> = Vec::new();
        let mut conditions: Vec<OpenCondition> = Vec::new();
        for line in lines_of_tokens(source) {
            let is_built = conditions.iter().all(|condition| condition.is_built);
            let written = &source[line[0].span.start..line[line.len() - 1].span.end];
            match parse_directive(written) {
                None if is_built => tokens.extend(line),
                Some(directive) if directive.name == "define" && is_built && line.len() > 2 => {
                    defined_names.push(&source[line[2].span.clone()]);
                    definitions.push(line);
                }
                Some(directive) => follow_condition(directive, &defined_names, &mut conditions),
                None => {}
            }
        }

        let program = 0..tokens.len();
        let mut macros: Vec<Macro> = Vec::new();
        for mut definition in definitions {
            // Its brackets must not pair with those of another macro, so it counts as empty.
            if !is_balanced(source, &definition) {
                definition.truncate(3);
            }
            macros.push(describe_macro(source, &definition, tokens.len()));
            tokens.extend(definition);
        }
        Self {
            code: Code::new(source, tokens, KEYWORDS),
            program,
            macros,
        }
    }

    pub fn macro_named(&self, name: &str) -> Option<&Macro<'a>> {
        self.macros.iter().rfind(|known| known.name == name)
    }
}

fn is_balanced(source: &str, tokens: &[Token]) -> bool {
    let mut depth: isize = 0;
    for token in tokens {
        match &source[token.span.clone()] {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" if depth == 0 => return false,
            ")" | "]" | "}" => depth -= 1,
            _ => {}
        }
    }
    depth == 0
}

/// `definition` starts with `#`, `define` and the name, and its tokens will start at `offset`.
fn describe_macro<'a>(source: &'a str, definition: &[Token], offset: usize) -> Macro<'a> {
    let name = definition[2].span.clone();
    let has_parameters = source[name.end..].starts_with('(');
    let mut body_start = 3;
    if has_parameters {
        let closing = definition
            .iter()
            .position(|token| &source[token.span.clone()] == ")");
        body_start = closing.map_or(definition.len(), |closing| closing + 1);
    }
    let commas = definition[..body_start]
        .iter()
        .filter(|token| &source[token.span.clone()] == ",");
    Macro {
        name: &source[name],
        parameter_count: commas.count() + usize::from(has_parameters),
        body: offset + body_start..offset + definition.len(),
    }
}

/// Where a test cannot be decided, its first branch is taken, since two might open the same brace.
fn follow_condition(
    directive: Directive,
    defined_names: &[&str],
    conditions: &mut Vec<OpenCondition>,
) {
    match directive.name {
        "if" | "ifdef" | "ifndef" => {
            let mut is_built = local_branch_of(directive) != Some(Branch::First);
            if defined_names.contains(&directive.operand) {
                is_built = directive.name != "ifndef";
            }
            conditions.push(OpenCondition {
                is_built,
                was_any_branch_built: is_built,
            });
        }
        "else" | "elif" | "elifdef" | "elifndef" => {
            if let Some(condition) = conditions.last_mut() {
                condition.is_built = !condition.was_any_branch_built;
                condition.was_any_branch_built = true;
            }
        }
        "endif" => drop(conditions.pop()),
        _ => {}
    }
}

/// Gives the tokens of each line that has any. A backslash makes two lines one.
fn lines_of_tokens(source: &str) -> Vec<Vec<Token>> {
    let mut lines: Vec<Vec<Token>> = Vec::new();
    let all_tokens = c::tokenise(source);
    for line in all_tokens.split(|token| token.kind == c::TokenKind::LineEnd) {
        let mut tokens: Vec<Token> = Vec::new();
        for token in line {
            let span = token.span.clone();
            let Some(kind) = kind_of(token.kind, &source[span.clone()]) else {
                continue;
            };
            if let Some(last) = tokens.last_mut()
                && last.span.end == span.start
                && continues_token(
                    &source[last.span.clone()],
                    last.kind,
                    &source[span.clone()],
                    kind,
                )
            {
                last.span.end = span.end;
                if kind != TokenKind::Punctuation {
                    last.kind = kind;
                }
            } else {
                tokens.push(Token { kind, span });
            }
        }
        if !tokens.is_empty() {
            lines.push(join_operators(source, tokens, &OPERATORS));
        }
    }
    lines
}

/// Returns `None` for white space and comments.
fn kind_of(kind: c::TokenKind, text: &str) -> Option<TokenKind> {
    let first = text.chars().next()?;
    match kind {
        c::TokenKind::Literal if first == '\'' => Some(TokenKind::Character),
        c::TokenKind::Literal | c::TokenKind::RawLiteral => Some(TokenKind::Text),
        c::TokenKind::Code if c::is_blank(first) => None,
        c::TokenKind::Code if first.is_ascii_digit() => Some(TokenKind::Number),
        c::TokenKind::Code if c::is_word_byte(text.as_bytes()[0]) => Some(TokenKind::Word),
        c::TokenKind::Code => Some(TokenKind::Punctuation),
        c::TokenKind::Comment | c::TokenKind::Continuation | c::TokenKind::LineEnd => None,
    }
}

/// The scanner splits `1e-9`, `.5` and `R"(a)"`, each of which has to be one token here.
fn continues_token(first: &str, first_kind: TokenKind, next: &str, next_kind: TokenKind) -> bool {
    match first_kind {
        TokenKind::Number if first.ends_with(['e', 'E']) => matches!(next, "+" | "-"),
        TokenKind::Number => first.ends_with(['+', '-']) && next_kind == TokenKind::Number,
        TokenKind::Punctuation => first == "." && next_kind == TokenKind::Number,
        TokenKind::Word => matches!(first, "R" | "L" | "u8") && next.starts_with('"'),
        TokenKind::Text | TokenKind::Character => false,
    }
}
