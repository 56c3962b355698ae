//! Reads as much of C and C++ as it takes to find their directives.

use std::borrow::Cow;
use std::ops::Range;

const BYTE_ORDER_MARK: char = '\u{feff}';
const RAW_PREFIXES: [&str; 5] = ["R", "LR", "uR", "UR", "u8R"];
const LONGEST_RAW_DELIMITER: usize = 16;
const HEADER_DIRECTIVES: [&str; 4] = ["include", "include_next", "import", "embed"];
const HEADER_TESTS: [&str; 3] = ["__has_include", "__has_include_next", "__has_embed"];

#[derive(Clone, Copy, PartialEq)]
pub enum Hide {
    Comments,
    CommentsAndLiterals,
}

/// A line as the preprocessor sees it. A backslash, a block comment or a raw string may carry it
/// over several lines of the file.
pub struct LogicalLine {
    /// The line of the file on which it starts, counted from 1.
    pub number: usize,
    /// Its text as it is in the file, with its line ending.
    pub written: String,
    /// Its text joined up, with a space for each comment and with no line ending.
    pub bare: String,
    /// The same as `bare`, with a space for each literal too.
    pub code: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Code,
    Comment,
    Literal,
    RawLiteral,
    /// A backslash and a line ending between two tokens.
    Continuation,
    LineEnd,
}

struct Token {
    kind: Kind,
    span: Range<usize>,
}

/// The text with what is hidden turned into spaces. Lines stay as they are.
pub fn mask(source: &str, hide: Hide) -> String {
    let mut masked = String::with_capacity(source.len());
    for Token { kind, span } in tokens(source) {
        let is_literal = matches!(kind, Kind::Literal | Kind::RawLiteral);
        let is_hidden = kind == Kind::Comment || is_literal && hide == Hide::CommentsAndLiterals;
        for letter in source[span].chars() {
            masked.push(if is_hidden && letter != '\n' {
                ' '
            } else {
                letter
            });
        }
    }
    masked
}

pub fn logical_lines(source: &str) -> Vec<LogicalLine> {
    let mut lines: Vec<LogicalLine> = Vec::new();
    let mut number = 1;
    for line_tokens in tokens(source).split_inclusive(|token| token.kind == Kind::LineEnd) {
        let (mut written, mut bare, mut code): (String, String, String) = Default::default();
        for token in line_tokens {
            let text = &source[token.span.clone()];
            written += text;
            match token.kind {
                Kind::Code | Kind::Literal => bare += &joined(text),
                Kind::RawLiteral => bare += text,
                Kind::Comment => bare.push(' '),
                Kind::Continuation | Kind::LineEnd => {}
            }
            match token.kind {
                Kind::Code => code += &joined(text),
                Kind::Comment | Kind::Literal | Kind::RawLiteral => code.push(' '),
                Kind::Continuation | Kind::LineEnd => {}
            }
        }
        let line_count = written.matches('\n').count();
        lines.push(LogicalLine {
            number,
            written,
            bare,
            code,
        });
        number += line_count;
    }
    lines
}

/// Splits a source so that every byte is in one token.
fn tokens(source: &str) -> Vec<Token> {
    let mut found: Vec<Token> = Vec::new();
    // The line's words and signs so far say whether a header's name or a raw string comes next.
    let mut words: Vec<Cow<str>> = Vec::new();
    let mut follows_raw_prefix = false;
    let mut start = 0;
    while start < source.len() {
        let mut cursor = Cursor {
            bytes: source.as_bytes(),
            at: start,
        };
        let kind = if cursor.skip_continuations() {
            Kind::Continuation
        } else if follows_raw_prefix && let Some(length) = raw_string_length(&source[start..]) {
            cursor.at += length;
            Kind::RawLiteral
        } else if source[start..].starts_with(BYTE_ORDER_MARK) {
            cursor.at += BYTE_ORDER_MARK.len_utf8();
            Kind::Code
        } else {
            cursor.read_token(expects_header_name(&words))
        };
        if kind != Kind::Continuation {
            let text = joined(&source[start..cursor.at]);
            follows_raw_prefix = kind == Kind::Code && RAW_PREFIXES.contains(&text.as_ref());
            if kind == Kind::LineEnd {
                words.clear();
            } else if kind != Kind::Comment && !text.trim_matches(is_blank).is_empty() {
                words.push(text);
            }
        }
        found.push(Token {
            kind,
            span: start..cursor.at,
        });
        start = cursor.at;
    }
    found
}

fn expects_header_name(words: &[Cow<str>]) -> bool {
    match words {
        [hash, word] if hash == "#" || hash == "%:" => HEADER_DIRECTIVES.contains(&word.as_ref()),
        [.., test, bracket] => bracket == "(" && HEADER_TESTS.contains(&test.as_ref()),
        _ => false,
    }
}

/// `text` follows a prefix such as `R`. A raw string that is not closed ends with the text.
fn raw_string_length(text: &str) -> Option<usize> {
    let inner = text.strip_prefix('"')?;
    let ends_delimiter = |letter: char| !letter.is_ascii_graphic() || "()\\".contains(letter);
    let (delimiter, rest) = inner.split_at(inner.find(ends_delimiter)?);
    if delimiter.len() > LONGEST_RAW_DELIMITER || !rest.starts_with('(') {
        return None;
    }
    let close = format!("){delimiter}\"");
    let length_of_rest = rest.find(&close).map_or(rest.len(), |at| at + close.len());
    Some(text.len() - rest.len() + length_of_rest)
}

/// The text without its line continuations.
fn joined(text: &str) -> Cow<'_, str> {
    if !text.contains('\\') {
        return text.into();
    }
    let mut cursor = Cursor {
        bytes: text.as_bytes(),
        at: 0,
    };
    let bytes: Vec<u8> = std::iter::from_fn(|| cursor.take_if(|_| true)).collect();
    String::from_utf8_lossy(&bytes).into_owned().into()
}

fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || letter == BYTE_ORDER_MARK
}

fn is_in_a_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$' || !byte.is_ascii()
}

/// Reads a source as if its continued lines were joined, since they may be split anywhere.
#[derive(Clone, Copy)]
struct Cursor<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl Cursor<'_> {
    /// Returns whether there were any. Compilers allow spaces after the backslash.
    fn skip_continuations(&mut self) -> bool {
        let start = self.at;
        while let [b'\\', rest @ ..] = &self.bytes[self.at..] {
            let spaces = rest
                .iter()
                .take_while(|byte| b" \t\r".contains(byte))
                .count();
            if rest.get(spaces) != Some(&b'\n') {
                break;
            }
            self.at += spaces + 2;
        }
        self.at > start
    }

    fn take_if(&mut self, is_wanted: impl Fn(u8) -> bool) -> Option<u8> {
        let mut ahead = *self;
        ahead.skip_continuations();
        let byte = *self.bytes.get(ahead.at)?;
        if !is_wanted(byte) {
            return None;
        }
        self.at = ahead.at + 1;
        Some(byte)
    }

    fn take(&mut self, wanted: u8) -> bool {
        self.take_if(|byte| byte == wanted).is_some()
    }

    fn take_within_line(&mut self) -> Option<u8> {
        self.take_if(|byte| byte != b'\n')
    }

    fn read_token(&mut self, expects_header_name: bool) -> Kind {
        let Some(first) = self.take_within_line() else {
            self.take(b'\n');
            return Kind::LineEnd;
        };
        match first {
            b'/' if self.take(b'/') => {
                while self.take_within_line().is_some() {}
                return Kind::Comment;
            }
            b'/' if self.take(b'*') => {
                self.finish_block_comment();
                return Kind::Comment;
            }
            b'"' if expects_header_name => {
                self.finish_header_name(b'"');
                return Kind::Literal;
            }
            b'"' | b'\'' => {
                self.finish_literal(first);
                return Kind::Literal;
            }
            b'<' if expects_header_name => self.finish_header_name(b'>'),
            // `%:` is another spelling of `#`.
            b'%' => _ = self.take(b':'),
            b' ' => while self.take(b' ') {},
            b'0'..=b'9' => self.finish_number(),
            _ if is_in_a_word(first) => while self.take_if(is_in_a_word).is_some() {},
            _ => {}
        }
        Kind::Code
    }

    fn finish_block_comment(&mut self) {
        while let Some(byte) = self.take_if(|_| true) {
            if byte == b'*' && self.take(b'/') {
                return;
            }
        }
    }

    /// A header's name has no escapes and no comments in it.
    fn finish_header_name(&mut self, close: u8) {
        while self.take_within_line().is_some_and(|byte| byte != close) {}
    }

    /// A literal that is not closed ends with its line.
    fn finish_literal(&mut self, quote: u8) {
        while let Some(byte) = self.take_within_line()
            && byte != quote
        {
            if byte == b'\\' {
                self.take_within_line();
            }
        }
    }

    /// Only within a number does an apostrophe separate digits.
    fn finish_number(&mut self) {
        loop {
            let mut ahead = *self;
            ahead.take(b'\'');
            if ahead.take_if(is_in_a_word).is_some() {
                *self = ahead;
            } else if !self.take(b'.') {
                return;
            }
        }
    }
}

/// An `#if` whose `#endif` is still to come.
struct OpenCondition {
    /// Whether its first branch is only for local builds, or `None` if its test does not tell.
    first_is_local: Option<bool>,
    is_in_first_branch: bool,
    /// Each branch starts within as many braces as the first did.
    depth_at_start: usize,
}

impl OpenCondition {
    fn new(word: &str, test: &str, depth_at_start: usize) -> Self {
        let is_negated = word == "ifndef" || test.starts_with('!');
        let names_judge = ["ONLINE_JUDGE", "EVAL"]
            .iter()
            .any(|name| test.contains(name));
        let names_local = test == "0" || word != "if" || test.contains("defined");
        let first_is_local = (names_judge || names_local).then_some(names_judge == is_negated);
        Self {
            first_is_local,
            is_in_first_branch: true,
            depth_at_start,
        }
    }

    fn is_in_local_branch(&self) -> bool {
        self.first_is_local == Some(self.is_in_first_branch)
    }
}

/// Whether masked code has `name(` outside all braces, or uses a macro there that has it. Code
/// under `#ifdef LOCAL` or its like is not built for the judge, so it does not count.
pub fn defines(code: &str, name: &str) -> bool {
    let mut conditions: Vec<OpenCondition> = Vec::new();
    let mut defining_macros: Vec<String> = Vec::new();
    let mut outside_braces = String::new();
    let mut depth: usize = 0;
    for line in logical_lines(code) {
        let is_built = !conditions.iter().any(OpenCondition::is_in_local_branch);
        match directive(&line.code) {
            Some((word @ ("if" | "ifdef" | "ifndef"), test)) => {
                conditions.push(OpenCondition::new(word, test, depth));
            }
            Some(("else" | "elif" | "elifdef" | "elifndef", _)) => {
                if let Some(condition) = conditions.last_mut() {
                    condition.is_in_first_branch = false;
                    if !condition.is_in_local_branch() {
                        depth = condition.depth_at_start;
                    }
                }
            }
            Some(("endif", _)) => _ = conditions.pop(),
            Some(("define", definition)) if is_built => {
                let length = definition
                    .bytes()
                    .take_while(|&byte| is_in_a_word(byte))
                    .count();
                let (macro_name, body) = definition.split_at(length);
                if has_function(&text_outside_braces(body, &mut 0), name) {
                    defining_macros.push(macro_name.to_owned());
                }
            }
            None if is_built => outside_braces += &text_outside_braces(&line.code, &mut depth),
            _ => {}
        }
    }
    let is_used = |macro_name: &String| texts_after(&outside_braces, macro_name).next().is_some();
    has_function(&outside_braces, name) || defining_macros.iter().any(is_used)
}

/// `depth` counts the open braces from one line to the next.
fn text_outside_braces(line: &str, depth: &mut usize) -> String {
    let mut outside = String::new();
    for letter in line
        .replace("<%", "{")
        .replace("%>", "}")
        .chars()
        .chain(['\n'])
    {
        if *depth == 0 {
            outside.push(letter);
        }
        match letter {
            '{' => *depth += 1,
            '}' => *depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    outside
}

/// A declaration with no body does not count.
fn has_function(code: &str, name: &str) -> bool {
    texts_after(code, name).any(|after| {
        let after_parameters = after.split_once(')').map_or("", |(_, rest)| rest);
        after.trim_start().starts_with('(') && !after_parameters.trim_start().starts_with(';')
    })
}

/// What follows each place where `word` stands as a whole word.
fn texts_after<'a>(code: &'a str, word: &'a str) -> impl Iterator<Item = &'a str> {
    code.match_indices(word).filter_map(move |(at, _)| {
        let (before, after) = (&code[..at], &code[at + word.len()..]);
        let neighbours = [before.bytes().next_back(), after.bytes().next()];
        (!neighbours.into_iter().flatten().any(is_in_a_word)).then_some(after)
    })
}

/// The word after a line's `#`, and what follows it.
pub fn directive(line: &str) -> Option<(&str, &str)> {
    let line = line.trim_matches(is_blank);
    let rest = line
        .strip_prefix('#')
        .or(line.strip_prefix("%:"))?
        .trim_start();
    let length = rest.bytes().take_while(|&byte| is_in_a_word(byte)).count();
    let (word, operand) = rest.split_at(length);
    Some((word, operand.trim()))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What is left visible, with each run of spaces as one.
    fn visible(source: &str, hide: Hide) -> String {
        let masked = mask(source, hide);
        assert_eq!(masked.lines().count(), source.lines().count());
        masked.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn comments_and_literals_hide_what_is_in_them() {
        for (source, code) in [
            ("a // #include <x>\nb", "a b"),
            ("a /* \"\n#include <x> */ b", "a b"),
            (r#"a "\" /* " b"#, "a b"),
            (r#"a "\\" b"#, "a b"),
            ("a R\"x(\n)\" // )x\" b", "a R b"),
            (r#"x '"' y '\'' z"#, "x y z"),
            ("1'000'000 // n", "1'000'000"),
            ("#error it's\nb", "#error it b"),
            ("puts(ERR\"x(\"); b", "puts(ERR ); b"),
            ("puts(R\"x\"); b", "puts(R ); b"),
            ("u8R\"(\")\" LR\"(\\)\" b", "u8R LR b"),
            ("R\"()\\\n\")\" b", "R b"),
            ("case'{': u8'{' L'\"' b", "case : u8 L b"),
            ("0xa'b'c 1.0'1e1'0 x1'{'", "0xa'b'c 1.0'1e1'0 x1"),
            ("a // c:\\\n{\nb // \\ \r\n{\r\nc", "a b c"),
            ("a /\\\n* { *\\\n/ b /*/ { */ c", "a b c"),
            ("a \"x\\\r\n{\" b", "a b"),
            (
                "#include <a/*b.h>\n#include <it's.h>\nb",
                "#include <a/*b.h> #include <it's.h> b",
            ),
            ("#include \"a\\\" /*\n{ */ b", "#include b"),
            (
                "#if __has_include(<a//b>) // c",
                "#if __has_include(<a//b>)",
            ),
            ("a < b // c > d", "a < b"),
        ] {
            assert_eq!(visible(source, Hide::CommentsAndLiterals), code, "{source}");
        }
    }

    #[test]
    fn a_main_that_is_only_for_local_builds_is_none() {
        let has_main = |text: &str| defines(text, "main");
        assert!(has_main("signed main ()\n{}") && has_main("#ifndef LOCAL\nint main() {}\n#endif"));
        assert!(has_main(
            "#ifdef LOCAL\nint x;\n#else\nint main() {}\n#endif"
        ));
        assert!(!has_main("int domain() {} struct A { int main() {} };"));
        assert!(!has_main("#ifdef LOCAL\nint main() {}\n#endif"));
        assert!(!has_main("#ifndef ONLINE_JUDGE\nint main() {}\n#endif"));
    }

    #[test]
    fn a_main_is_found_whatever_comes_before_it() {
        let has_main = |text: &str| defines(&mask(text, Hide::CommentsAndLiterals), "main");
        for text in [
            "int f(int c) { switch (c) { case'{': return 1; } }\nint main() {}",
            "#define OPEN \\\n {\nint main() {}",
            "#if N > 1\nvoid f() {\n#else\nvoid f(int) {\n#endif\n}\nint main() {}",
            "#ifndef LOCAL\nvoid f() {\n#else\nvoid f(int) {\n#endif\n}\nint main() {}",
            "#define START int main()\nSTART {}",
            "int ma\\\nin() <% %>",
            "int main();\nint main(c, v) char **v; {}",
        ] {
            assert!(has_main(text), "{text}");
        }
        for text in [
            "#define UNUSED \\\n int main() {}\nint f() {}",
            "// \\\nint main() {}",
            "int main();",
            "struct A <% int main() {} %>;",
            "\u{feff}#ifdef LOCAL\nint main() {}\n#endif",
        ] {
            assert!(!has_main(text), "{text}");
        }
    }

    #[test]
    fn a_logical_line_runs_on_through_continuations_comments_and_raw_strings() {
        let source = "#inc\\\nlude /* a\n*/ \"b.h\"\nR\"(\\\n#c)\"\nd";
        let lines = logical_lines(source);
        let found: Vec<(usize, &str)> = lines
            .iter()
            .map(|line| (line.number, line.bare.as_str()))
            .collect();
        assert_eq!(
            found,
            [(1, "#include   \"b.h\""), (4, "R\"(\\\n#c)\""), (6, "d")]
        );
        assert_eq!(
            lines
                .iter()
                .map(|line| line.written.as_str())
                .collect::<String>(),
            source
        );
    }

    #[test]
    fn literals_can_stay() {
        assert_eq!(
            visible("#include \"a//b.h\" // c", Hide::Comments),
            "#include \"a//b.h\""
        );
    }

    #[test]
    fn a_directive_may_be_spaced_in_any_way() {
        assert_eq!(directive("  #  include<a.h> "), Some(("include", "<a.h>")));
        assert_eq!(
            directive("%:include_next <a.h>"),
            Some(("include_next", "<a.h>"))
        );
        assert_eq!(directive("x # y"), None);
    }
}
