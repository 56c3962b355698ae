//! Finds the local imports of Python and JavaScript, which no compiler lists.

use std::path::Path;

/// The first import of a file beside the solution, in backticks.
pub fn local_import(language: &str, entry: &Path, text: &str) -> Option<String> {
    let found = match language {
        "python" => text
            .split(['\n', ';'])
            .flat_map(python_modules)
            .find(|module| is_local_module(module, entry)),
        "javascript" => text.lines().find_map(relative_specifier),
        _ => None,
    };
    found.map(|name| format!("`{name}`"))
}

fn python_modules(statement: &str) -> Vec<&str> {
    match statement.trim().split_once(' ') {
        Some(("from", rest)) => {
            rest.split_once(" import").map(|(module, _)| module.trim()).into_iter().collect()
        }
        Some(("import", rest)) => {
            rest.split(',').filter_map(|item| item.split_whitespace().next()).collect()
        }
        _ => Vec::new(),
    }
}

fn is_local_module(module: &str, entry: &Path) -> bool {
    let path = entry.with_file_name("").join(module.replace('.', "/"));
    let file = path.with_extension("py");
    let is_package =
        path.join("__init__.py").is_file() || module == crate::workspace::LIBRARY && path.is_dir();
    module.starts_with('.') || is_package || file.is_file() && file != entry
}

fn relative_specifier(line: &str) -> Option<&str> {
    let code = line.split("//").next()?;
    let after = ["require(", "import(", "from ", "import "]
        .into_iter()
        .filter_map(|keyword| Some(code.split_once(keyword)?.1.trim_start()));
    after
        .filter_map(|rest| rest.strip_prefix(['"', '\'', '`'])?.split(['"', '\'', '`']).next())
        .find(|name| name.starts_with('.'))
}
