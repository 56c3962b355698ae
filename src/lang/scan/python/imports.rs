//! Finds the imports in a Python source, and notes for each whether it is under an `if`, a `try` or
//! a `def`, where the program may run without it.

use super::statements::{Statement, statements};
use crate::lang::scan::text::{split_identifiers, text_before};

const STANDARD_MODULES: &str = include_str!("standard_modules.txt");

/// The kind of block that may keep an import from happening, or from mattering if it fails. A
/// later variant is a stronger guard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Guard {
    None,
    /// The import is in a function, which may never be called.
    Call,
    /// The import is in a branch of an `if`, or under `except`.
    Condition,
    /// The import is under `try`, so its failure is caught.
    Try,
}

/// The import of one module.
#[derive(Debug, PartialEq)]
pub struct Imported {
    /// The module's name, with the leading dots of a relative import.
    pub module: String,
    /// The names that `from` takes from the module. Each may be a module too.
    pub members: Vec<String>,
    /// The strongest guard among the blocks that the import is in.
    pub guard: Guard,
    /// Whether the import is under `if __name__ == "__main__"`.
    pub is_for_main: bool,
    /// The line on which its statement starts, counted from 1.
    pub line: usize,
}

impl Imported {
    /// Lists the modules that this may load. `from a import b` gives `a` and `a.b`.
    pub fn names(&self) -> Vec<String> {
        let dot = if self.module.ends_with('.') { "" } else { "." };
        let mut names = vec![self.module.clone()];
        for member in &self.members {
            names.push(format!("{}{dot}{member}", self.module));
        }
        names
    }
}

/// Tells whether a module, such as `os.path`, belongs to the standard library.
pub fn is_standard(module: &str) -> bool {
    let top_package = text_before(module, ".");
    STANDARD_MODULES
        .split_whitespace()
        .any(|standard| standard == top_package)
}

pub fn imports(text: &str) -> Vec<Imported> {
    let mut imports: Vec<Imported> = Vec::new();
    let mut open_blocks: Vec<Block> = Vec::new();
    let mut line = 1;
    let mut previous_start = 0;
    for statement in statements(text) {
        line += text[previous_start..statement.span.start]
            .matches('\n')
            .count();
        previous_start = statement.span.start;

        // A statement counts as part of its own block, because of lines such as `if x: import a`.
        open_blocks.retain(|block| block.indent < statement.indent);
        open_blocks.push(Block::opened_by(&statement));
        let guard = open_blocks
            .iter()
            .map(|block| block.guard)
            .max()
            .unwrap_or(Guard::None);
        let is_for_main = open_blocks.iter().any(|block| block.is_main_test);

        let by_keyword = statement
            .code
            .split([';', ':'])
            .flat_map(imported_by_keyword);
        for ImportedNames { module, members } in by_keyword.chain(imported_by_call(&statement.code))
        {
            imports.push(Imported {
                module,
                members,
                guard,
                is_for_main,
                line,
            });
        }
    }
    imports
}

/// A statement, seen as the head of the more deeply indented statements after it.
struct Block {
    indent: usize,
    guard: Guard,
    /// Whether the statement is `if __name__ == "__main__"`.
    is_main_test: bool,
}

impl Block {
    fn opened_by(statement: &Statement) -> Self {
        let code = &statement.code;
        let is_main_test =
            code.starts_with("if") && code.contains("\"__main__\"") && code.contains("==");
        let guard = match split_identifiers(code).next() {
            // This test holds whenever the file is the program, so `is_for_main` records it
            // instead.
            _ if is_main_test => Guard::None,
            Some("try") => Guard::Try,
            Some("if" | "elif" | "else" | "except") => Guard::Condition,
            Some("def" | "async") => Guard::Call,
            _ => Guard::None,
        };
        Self {
            indent: statement.indent,
            guard,
            is_main_test,
        }
    }
}

/// A module, and the names that `from` takes from it.
struct ImportedNames {
    module: String,
    members: Vec<String>,
}

impl ImportedNames {
    fn whole_module(module: String) -> Self {
        Self {
            module,
            members: Vec::new(),
        }
    }
}

/// Parses `import a, b` or `from a import b, c`. Any other statement imports nothing.
fn imported_by_keyword(simple_statement: &str) -> Vec<ImportedNames> {
    // Python needs no spaces around this punctuation, as in `from .import a` and `import*`.
    let spaced = simple_statement
        .replace('(', " ( ")
        .replace('*', " * ")
        .replace('.', " . ");
    let words: Vec<&str> = spaced.split_whitespace().collect();
    let Some(keyword_index) = words.iter().position(|word| *word == "import") else {
        return Vec::new();
    };
    let listed = listed_names(&words[keyword_index + 1..]);
    match &words[..keyword_index] {
        [] => listed
            .into_iter()
            .map(ImportedNames::whole_module)
            .collect(),
        ["from", module_parts @ ..] => vec![ImportedNames {
            module: module_parts.concat(),
            members: listed,
        }],
        _ => Vec::new(),
    }
}

/// Reads the words after `import`. Those of `(a . b as c, d)` give `a.b` and `d`.
fn listed_names(words: &[&str]) -> Vec<String> {
    words
        .join(" ")
        .split([',', '(', ')'])
        .map(|item| text_before(item, " as ").replace(' ', ""))
        .filter(|name| !name.is_empty())
        .collect()
}

/// Finds calls such as `import_module("a")`. A name that is computed cannot be known.
fn imported_by_call(code: &str) -> Vec<ImportedNames> {
    let mut imported: Vec<ImportedNames> = Vec::new();
    for call_start in ["import_module(\"", "__import__(\""] {
        for arguments in code.split(call_start).skip(1) {
            if let Some((name, after_name)) = arguments.split_once('"')
                && !name.is_empty()
                && after_name.starts_with([')', ','])
            {
                imported.push(ImportedNames::whole_module(name.to_owned()));
            }
        }
    }
    imported
}
