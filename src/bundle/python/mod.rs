//! Bundles Python. Each module that the solution reaches is kept as a string of source code, in a
//! table called `_bundled`. A short importer follows, through which `import` finds them as usual.
//!
//! `find` follows the imports to the user's modules. `package_path` helps it with packages that
//! change their `__path__`.

mod find;
mod package_path;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::Path;

use super::parts::{Bundle, BundleParts, Layout};
use crate::error::Result;
use crate::lang::scan::python::statements;
use find::{Module, find_modules, read_python};

/// This text goes into every bundle that has modules, so it is kept short.
const IMPORTER: &str = include_str!("../importer.py");

/// `entry` is the solution's own file.
pub fn bundle(parts: &BundleParts, entry: &Path) -> Result<Bundle> {
    let solution = read_python(entry)?;
    let found = find_modules(parts, entry, &solution)?;
    let mut bundle = if found.modules.is_empty() {
        Bundle::unchanged(entry)?
    } else {
        parts.readable_or_minified(|layout| assemble(&solution, &found.modules, layout))
    };
    bundle.left_out = found.left_out;
    Ok(bundle)
}

/// Puts the table of modules and the importer into the solution, as near its top as Python allows.
fn assemble(solution: &str, modules: &BTreeMap<String, Module>, layout: Layout) -> Bundle {
    let mut bundle = Bundle::default();
    let mut table = String::new();
    for (name, module) in modules {
        let code = match layout {
            Layout::Readable => module.text.clone(),
            Layout::Minified => minify(&module.text),
        };
        let stem = name.replace('.', "/");
        let file = if module.is_package() {
            format!("{stem}/__init__.py")
        } else {
            format!("{stem}.py")
        };
        table += &format!("\n_bundled[\"{file}\"] = {}\n", string_literal(&code));
        bundle.add_piece(name.clone(), code.len());
    }
    let (preamble, rest) = solution.split_at(preamble_length(solution));
    let text = format!(
        "{preamble}# The modules that this solution imports.\n_bundled = {{}}\n{table}\n\n{IMPORTER}{rest}"
    );
    bundle.text = text.into_bytes();
    bundle
}

/// Returns the length in bytes of what has to stay first in a file: opening comments, a docstring
/// and `__future__` imports.
fn preamble_length(solution: &str) -> usize {
    let statements = statements(solution);
    let mut length = statements.first().map_or(0, |first| first.span.start);
    for statement in &statements {
        if !statement.is_only_a_string() && !statement.code.starts_with("from __future__") {
            break;
        }
        length = statement.span.end;
    }
    length
}

/// Writes a text as a Python string. It is a raw string, which shows the text as it is, unless the
/// text has both kinds of triple quotes.
fn string_literal(text: &str) -> String {
    let line_end = if text.is_empty() || text.ends_with('\n') {
        ""
    } else {
        "\n"
    };
    for quotes in ["'''", "\"\"\""] {
        if !text.contains(quotes) {
            return format!("r{quotes}{text}{line_end}{quotes}");
        }
    }
    let escaped = text.replace('\\', r"\\").replace("'''", r"\'\'\'");
    format!("'''{escaped}{line_end}'''")
}

/// Drops the lines that hold no code, and empties docstrings. A docstring cannot simply go, since
/// it may be all that its function has.
fn minify(text: &str) -> String {
    let mut minified = String::new();
    for statement in statements(text) {
        let written = &text[statement.span.clone()];
        if statement.is_only_a_string() {
            let indent = &written[..written.len() - written.trim_start().len()];
            minified += indent;
            minified += "''\n";
        } else {
            minified += written;
        }
    }
    minified
}
