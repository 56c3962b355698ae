//! Reads as much of Python as it takes to find its imports.

use std::ops::Range;

const STANDARD_MODULES: &str = include_str!("python_modules.txt");

/// A line with those that continue it.
pub struct Statement {
    /// From the start of its first line through the end of its last.
    pub span: Range<usize>,
    pub indent: usize,
    /// On one line, with no comments, and with `""` for each string that is no dotted name.
    pub code: String,
}

/// What an import depends on, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Guard {
    None,
    /// It is in a function.
    Call,
    Condition,
    /// Its failure is caught.
    Try,
}

#[derive(Debug, PartialEq)]
pub struct Imported {
    /// With the dots of a relative import.
    pub module: String,
    /// What `from` takes from it. Each may be a module too.
    pub members: Vec<String>,
    pub guard: Guard,
    /// It is under `if __name__ == "__main__"`.
    pub is_for_main: bool,
    /// Counted from 1.
    pub line: usize,
}

pub fn is_standard(module: &str) -> bool {
    let top = module.split('.').next();
    STANDARD_MODULES
        .split_whitespace()
        .any(|known| Some(known) == top)
}

/// Whether a source is in Python 2, going by its `#!` line or by what only Python 2 has.
pub fn is_python_2(text: &str) -> bool {
    let shebang = text
        .lines()
        .next()
        .filter(|line| line.starts_with("#!"))
        .unwrap_or_default();
    if shebang.contains("python2") || shebang.contains("pypy2") {
        return true;
    }
    if shebang.contains("python3") || shebang.contains("pypy3") {
        return false;
    }
    let prints_without_brackets = text.lines().any(is_print_statement) && !text.contains("print(");
    // A program for both versions defines the name, or catches its absence.
    let needs_raw_input =
        text.contains("raw_input") && !text.contains("raw_input =") && !text.contains("except");
    prints_without_brackets || needs_raw_input
}

fn is_print_statement(line: &str) -> bool {
    let Some(operand) = line.trim_start().strip_prefix("print ") else {
        return false;
    };
    operand
        .trim_start()
        .starts_with(|first: char| first.is_alphanumeric() || "\"'>".contains(first))
}

pub fn statements(text: &str) -> Vec<Statement> {
    let mut found: Vec<Statement> = Vec::new();
    let (mut code, mut start, mut at, mut depth) = (String::new(), 0, 0, 0usize);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let mut length = first.len_utf8();
        match first {
            '#' => length = rest.find('\n').unwrap_or(rest.len()),
            '\\' => length = rest.find('\n').map_or(1, |end| end + 1),
            '"' | '\'' => {
                length = string_length(rest, first);
                let inner = rest[..length].trim_matches(first);
                let is_name = inner
                    .chars()
                    .all(|it| it.is_alphanumeric() || "_.".contains(it));
                code.extend(["\"", if is_name { inner } else { "" }, "\""]);
            }
            '\n' | '\r' | '\t' => code.push(' '),
            _ => {
                depth = (depth + usize::from("([{".contains(first)))
                    .saturating_sub(usize::from(")]}".contains(first)));
                code.push(first);
            }
        }
        at += length;
        if first == '\n' && depth == 0 || at == text.len() {
            let (indent, trimmed) = (code.len() - code.trim_start().len(), code.trim().to_owned());
            found.extend((!trimmed.is_empty()).then_some(Statement {
                span: start..at,
                indent,
                code: trimmed,
            }));
            (code, start) = (String::new(), at);
        }
    }
    found
}

/// A string that is not closed ends with the text.
fn string_length(text: &str, quote: char) -> usize {
    let triple = quote.to_string().repeat(3);
    let close = if text.starts_with(&triple) {
        &triple
    } else {
        &triple[..1]
    };
    let mut letters = text.char_indices().skip(close.len());
    while let Some((at, letter)) = letters.next() {
        if letter == '\\' {
            letters.next();
        } else if text[at..].starts_with(close) {
            return at + close.len();
        }
    }
    text.len()
}

impl Statement {
    pub fn is_only_a_string(&self) -> bool {
        let bare = self.code.trim_start_matches(['r', 'R', 'u', 'U']);
        bare.starts_with('"') && bare.ends_with('"') && bare.matches('"').count() == 2
    }

    /// The strings in it that are dotted names.
    pub fn quoted_names(&self) -> impl Iterator<Item = &str> {
        self.code
            .split('"')
            .skip(1)
            .step_by(2)
            .filter(|name| !name.is_empty())
    }
}

pub fn imports(text: &str) -> Vec<Imported> {
    let mut found: Vec<Imported> = Vec::new();
    // For each open block: its indent, its guard, and whether it is only for the main module.
    let mut blocks: Vec<(usize, Guard, bool)> = Vec::new();
    let (mut line, mut counted) = (1, 0);
    for Statement { span, indent, code } in statements(text) {
        line += text[counted..span.start].matches('\n').count();
        counted = span.start;
        blocks.retain(|block| block.0 < indent);
        let is_main_test =
            code.starts_with("if") && code.contains("\"__main__\"") && code.contains("==");
        let guard = match code
            .split(|it: char| !it.is_alphanumeric() && it != '_')
            .next()
        {
            _ if is_main_test => Guard::None,
            Some("try") => Guard::Try,
            Some("if" | "elif" | "else" | "except") => Guard::Condition,
            Some("def" | "async") => Guard::Call,
            _ => Guard::None,
        };
        blocks.push((indent, guard, is_main_test));
        let guard = blocks.iter().map(|block| block.1).max().unwrap_or(guard);
        let is_for_main = blocks.iter().any(|block| block.2);
        let calls = ["import_module(\"", "__import__(\""].map(|call| code.split(call).skip(1));
        let named = calls
            .into_iter()
            .flatten()
            .filter_map(|rest| rest.split_once('"'));
        let named = named.filter(|(name, rest)| !name.is_empty() && rest.starts_with([')', ',']));
        let named = named.map(|(name, _)| (name.to_owned(), Vec::new()));
        for (module, members) in code.split([';', ':']).flat_map(modules_in).chain(named) {
            found.push(Imported {
                module,
                members,
                guard,
                is_for_main,
                line,
            });
        }
    }
    found
}

/// Each module that a simple statement imports, with the members that it takes.
fn modules_in(statement: &str) -> Vec<(String, Vec<String>)> {
    let spaced = statement
        .replace('(', " ( ")
        .replace('*', " * ")
        .replace('.', " . ");
    let words: Vec<&str> = spaced.split_whitespace().collect();
    let items = |words: &[&str]| -> Vec<String> {
        let list = words.join(" ");
        let names = list
            .split([',', '(', ')'])
            .filter_map(|item| item.split(" as ").next());
        names
            .map(|name| name.replace(' ', ""))
            .filter(|name| !name.is_empty())
            .collect()
    };
    match (
        words.first(),
        words.iter().position(|word| *word == "import"),
    ) {
        (_, Some(0)) => items(&words[1..])
            .into_iter()
            .map(|name| (name, Vec::new()))
            .collect(),
        (Some(&"from"), Some(at)) => vec![(words[1..at].concat(), items(&words[at + 1..]))],
        _ => Vec::new(),
    }
}

impl Imported {
    /// Its module, and each member as if it were a module.
    pub fn names(&self) -> Vec<String> {
        let dot = if self.module.ends_with('.') { "" } else { "." };
        let members = self
            .members
            .iter()
            .map(|member| format!("{}{dot}{member}", self.module));
        [self.module.clone()].into_iter().chain(members).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn imports_are_found_however_they_are_written_and_only_in_code() {
        for (text, names) in [
            ("import a, b.c as d; import e", "a b.c e"),
            (
                "from .import a\nfrom ..b import(c as d, # x\r\n e,)",
                ". .a ..b ..b.c ..b.e",
            ),
            ("from a \\\r\n  import*", "a a.*"),
            ("if x: import a", "a"),
            ("'''\nimport a\n'''\n# import b\nx = \"\\\"; import c\"", ""),
            ("x = __import__('a.b'); import_module('c' + d)", "a.b"),
        ] {
            let found: Vec<String> = imports(text).iter().flat_map(Imported::names).collect();
            assert_eq!(found.join(" "), names, "{text}");
        }
    }

    #[test]
    fn python_2_is_told_by_what_only_it_has() {
        for old in [
            "print 1",
            "inp = raw_input\nprint(inp())",
            "#!/usr/bin/python2\nprint(1)",
        ] {
            assert!(is_python_2(old), "{old}");
        }
        for new in [
            "print(1)",
            "raw_input = input",
            "try: input = raw_input\nexcept: pass",
        ] {
            assert!(!is_python_2(new), "{new}");
        }
    }

    #[test]
    fn an_import_knows_its_line_and_what_guards_it() {
        let text = "try:\n\timport a\nexcept E:\n\timport b\n\ndef f(\n):\n  import c\nif __name__ == '__main__':\n  import d";
        let found = imports(text)
            .into_iter()
            .map(|it| (it.line, it.guard, it.is_for_main));
        let expected = [
            (2, Guard::Try, false),
            (4, Guard::Condition, false),
            (8, Guard::Call, false),
            (10, Guard::None, true),
        ];
        assert_eq!(found.collect::<Vec<_>>(), expected);
    }
}
