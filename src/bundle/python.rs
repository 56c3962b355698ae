//! Bundles Python: each module that the solution reaches is kept as source, and imported as usual.

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::parts::{Bundle, BundleParts, Layout, Optional, read_source};
use super::python_path::module_folders;
use crate::compile::folders_in;
use crate::error::Result;
use crate::lang::families::added_folders;
use crate::lang::python_text::{Guard, Imported, imports, is_standard, statements};

const IMPORTER: &str = include_str!("importer.py");
const MAIN: &str = "__main__";

struct Module {
    /// For a package with no `__init__.py`, that file's would-be path.
    path: PathBuf,
    text: String,
    /// Where its own modules are. Empty unless it is a package.
    folders: Vec<PathBuf>,
}

struct Finder<'a> {
    parts: &'a BundleParts<'a>,
    /// Like `sys.path`, without what is installed.
    search: Vec<PathBuf>,
    modules: BTreeMap<String, Module>,
    /// Those whose imports are still to be followed.
    pending: Vec<String>,
    left_out: Vec<String>,
}

pub fn bundle(parts: &BundleParts, entry: &Path) -> Result<Bundle> {
    let own = parts.places.search_from(&entry.with_file_name(""));
    let search = [folders_in("PYTHONPATH"), own].concat();
    let text = read_source(entry)?.replace("\r\n", "\n");
    let main = Module {
        path: entry.to_owned(),
        text: text.clone(),
        folders: Vec::new(),
    };
    let (modules, pending) = ([(MAIN.to_owned(), main)].into(), vec![MAIN.to_owned()]);
    let mut finder = Finder {
        parts,
        search,
        modules,
        pending,
        left_out: Vec::new(),
    };
    while let Some(name) = finder.pending.pop() {
        finder.follow(&name)?;
    }
    let Finder {
        mut modules,
        left_out,
        ..
    } = finder;
    modules.remove(MAIN);
    if modules.is_empty() {
        return Ok(Bundle {
            left_out,
            ..Bundle::unchanged(entry)?
        });
    }
    Ok(Bundle {
        left_out,
        ..parts.fitted(|layout| joined(&text, &modules, layout))
    })
}

impl Finder<'_> {
    fn follow(&mut self, importer: &str) -> Result<()> {
        let Module {
            path,
            text,
            folders,
        } = &self.modules[importer];
        let (path, is_main) = (path.clone(), importer == MAIN);
        let package = if folders.is_empty() {
            parent(importer)
        } else {
            importer
        };
        let all = imports(text);
        self.search.extend(added_folders(&path, text));
        for import in all.iter().filter(|import| is_main || !import.is_for_main) {
            let Some(name) = absolute(&import.module, package) else {
                continue;
            };
            let top = name.split('.').next().unwrap_or_default();
            let found = self.find(top, &self.search);
            if self.is_on_the_judge(top, found.as_ref()) {
                continue;
            }
            let is_optional = is_main && import.guard == Guard::Try;
            if is_optional && self.parts.optional == Optional::LeftOut {
                self.left_out.extend(found.map(|_| name));
            } else if self.add(&name)? {
                self.add_members(&name, import)?;
            // A library may well have a function, never called here, that needs more.
            } else if found.is_none()
                && import.guard <= if is_main { Guard::Call } else { Guard::None }
            {
                let remedy = "to have it inlined, put its folder on PYTHONPATH";
                return Err(self.parts.unavailable(top, (&path, import.line), remedy));
            }
        }
        Ok(())
    }

    fn is_on_the_judge(&self, top: &str, found: Option<&Module>) -> bool {
        let source = self.parts.source;
        // Only in a program that is a folder do its own modules hide the standard ones.
        let is_own =
            found.is_some_and(|it| source.path.is_dir() && it.path.starts_with(&source.path));
        let mut graders = source.grader.iter().flat_map(|grader| &grader.files);
        is_standard(top) && !is_own
            || top.starts_with('_') && found.is_none()
            || top == MAIN
            || self.parts.is_provided(top, '.')
            || graders.any(|file| file.ends_with(format!("{top}.py")))
    }

    /// Adds a module and the packages around it. Returns whether there is such a module.
    fn add(&mut self, name: &str) -> Result<bool> {
        if self.modules.contains_key(name) {
            return Ok(true);
        }
        let (last, search) = match name.rsplit_once('.') {
            None => (name, self.search.clone()),
            Some((package, _)) if !self.add(package)? => return Ok(false),
            Some((package, last)) => (last, self.modules[package].folders.clone()),
        };
        let Some(mut module) = self.find(last, &search) else {
            return Ok(false);
        };
        if module.path.is_file() {
            module.text = read_source(&module.path)?.replace("\r\n", "\n");
            if let [package] = &module.folders[..] {
                let root = &self.parts.places.root;
                let search: Vec<PathBuf> = search.iter().map(|folder| root.join(folder)).collect();
                module.folders = module_folders(package, &module.text, &search);
            }
        }
        self.modules.insert(name.to_owned(), module);
        self.pending.push(name.to_owned());
        Ok(true)
    }

    fn add_members(&mut self, package: &str, import: &Imported) -> Result<()> {
        let mut members = import.members.clone();
        if members == ["*"] {
            let all = statements(&self.modules[package].text);
            let lists = all
                .iter()
                .filter(|statement| statement.code.starts_with("__all__"));
            members = lists
                .flat_map(|list| list.quoted_names())
                .map(str::to_owned)
                .collect();
        }
        members
            .iter()
            .try_for_each(|member| self.add(&format!("{package}.{member}")).map(drop))
    }

    /// As Python does: a package, then a file, and last all the plain folders of that name together.
    fn find(&self, name: &str, folders: &[PathBuf]) -> Option<Module> {
        let module = |path: PathBuf, folders: Vec<PathBuf>| Module {
            path,
            text: String::new(),
            folders,
        };
        let mut plain: Vec<PathBuf> = Vec::new();
        for base in folders
            .iter()
            .map(|folder| self.parts.places.root.join(folder).join(name))
        {
            if base.join("__init__.py").is_file() {
                return Some(module(base.join("__init__.py"), vec![base]));
            } else if base.with_extension("py").is_file() {
                return Some(module(base.with_extension("py"), Vec::new()));
            }
            plain.extend(base.is_dir().then_some(base));
        }
        Some(module(plain.first()?.join("__init__.py"), plain))
    }
}

fn parent(name: &str) -> &str {
    name.rsplit_once('.').map_or("", |(parent, _)| parent)
}

/// `None` for a relative import that leads out of all packages.
fn absolute(written: &str, package: &str) -> Option<String> {
    let name = written.trim_start_matches('.');
    let Some(steps_up) = (written.len() - name.len()).checked_sub(1) else {
        return Some(name.to_owned());
    };
    let base = (0..steps_up).fold(package, |package, _| parent(package));
    (!base.is_empty()).then(|| format!("{base}.{name}").trim_end_matches('.').to_owned())
}

fn joined(solution: &str, modules: &BTreeMap<String, Module>, layout: Layout) -> Bundle {
    let (mut table, mut pieces): (String, Vec<(String, usize)>) = Default::default();
    for (name, module) in modules {
        let text = if layout == Layout::Minified {
            without_remarks(&module.text)
        } else {
            module.text.clone()
        };
        let file = name.replace('.', "/")
            + if module.folders.is_empty() {
                ".py"
            } else {
                "/__init__.py"
            };
        table += &format!("\n_bundled[\"{file}\"] = {}\n", quoted(&text));
        pieces.push((name.clone(), text.len()));
    }
    // These have to come first in a file.
    let all = statements(solution);
    let opening = all
        .iter()
        .take_while(|it| it.is_only_a_string() || it.code.starts_with("from __future__"));
    let start = opening
        .last()
        .map_or(all.first().map_or(0, |first| first.span.start), |it| {
            it.span.end
        });
    let (head, rest) = solution.split_at(start);
    let text = format!(
        "{head}# The modules that this solution imports.\n_bundled = {{}}\n{table}\n\n{IMPORTER}{rest}"
    );
    Bundle {
        text: text.into_bytes(),
        pieces,
        ..Bundle::default()
    }
}

/// A literal that shows the text as it is, where its quotes allow that.
fn quoted(text: &str) -> String {
    let end = if text.is_empty() || text.ends_with('\n') {
        ""
    } else {
        "\n"
    };
    match ["'''", "\"\"\""]
        .into_iter()
        .find(|quotes| !text.contains(quotes))
    {
        Some(quotes) => format!("r{quotes}{text}{end}{quotes}"),
        None => format!(
            "'''{}{end}'''",
            text.replace('\\', r"\\").replace("'''", r"\'\'\'")
        ),
    }
}

/// Without docstrings, and the lines that hold no code.
fn without_remarks(text: &str) -> String {
    let shortened = statements(text).into_iter().map(|statement| {
        let written = &text[statement.span.clone()];
        match statement.is_only_a_string() {
            true => format!(
                "{}''\n",
                &written[..written.len() - written.trim_start().len()]
            ),
            false => written.to_owned(),
        }
    });
    shortened.collect()
}
