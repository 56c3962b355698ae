//! Finds the user's modules that a Python solution imports, directly or through other modules.
//! It follows Python's own rules for imports, but runs no code.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::package_path::module_folders;
use crate::bundle::parts::{BundleParts, Optional, SourceLine, read_source};
use crate::compile::folders_in;
use crate::error::Result;
use crate::lang::families::added_folders;
use crate::lang::scan::python::{Guard, Imported, imports, is_standard, statements};

/// This is the name that Python gives to the solution itself.
const MAIN: &str = "__main__";

pub struct Module {
    /// Its file. A package with no `__init__.py` has the path that this file would have.
    path: PathBuf,
    /// Its source. This is empty until the module is added to the bundle.
    pub text: String,
    /// The folders in which a package's own modules are. A plain module has none.
    folders: Vec<PathBuf>,
}

impl Module {
    fn unread(path: PathBuf, folders: Vec<PathBuf>) -> Self {
        Self {
            path,
            text: String::new(),
            folders,
        }
    }

    pub fn is_package(&self) -> bool {
        !self.folders.is_empty()
    }
}

pub struct FoundModules {
    /// The key is a module's full name, such as `graphs.flow`.
    pub modules: BTreeMap<String, Module>,
    /// The user's modules that are left out because the solution imports them within `try`.
    pub left_out: Vec<String>,
}

pub fn read_python(path: &Path) -> Result<String> {
    Ok(read_source(path)?.replace("\r\n", "\n"))
}

/// `solution` is the text of the file `entry`.
pub fn find_modules(parts: &BundleParts, entry: &Path, solution: &str) -> Result<FoundModules> {
    let library_folders = parts.places.search_from(&entry.with_file_name(""));
    let main = Module {
        path: entry.to_owned(),
        text: solution.to_owned(),
        folders: Vec::new(),
    };
    let mut finder = ModuleFinder {
        parts,
        search_path: [folders_in("PYTHONPATH"), library_folders].concat(),
        modules: BTreeMap::from([(MAIN.to_owned(), main)]),
        pending: vec![MAIN.to_owned()],
        left_out: Vec::new(),
    };
    while let Some(name) = finder.pending.pop() {
        finder.follow_imports(&name)?;
    }
    finder.modules.remove(MAIN);
    Ok(FoundModules {
        modules: finder.modules,
        left_out: finder.left_out,
    })
}

struct ModuleFinder<'a> {
    parts: &'a BundleParts<'a>,
    /// This is like `sys.path`, without the folders of installed packages.
    search_path: Vec<PathBuf>,
    modules: BTreeMap<String, Module>,
    /// The modules whose imports are still to be followed.
    pending: Vec<String>,
    left_out: Vec<String>,
}

impl ModuleFinder<'_> {
    fn follow_imports(&mut self, importer: &str) -> Result<()> {
        let module = &self.modules[importer];
        let package = if module.is_package() {
            importer
        } else {
            parent_package(importer)
        };
        let module_imports = imports(&module.text);
        self.search_path
            .extend(added_folders(&module.path, &module.text));
        for import in &module_imports {
            // A library's `if __name__ == "__main__"` never holds.
            if import.is_for_main && importer != MAIN {
                continue;
            }
            if let Some(name) = absolute_name(&import.module, package) {
                self.follow_import(importer, import, name)?;
            }
        }
        Ok(())
    }

    /// Adds the module that `import` asks for, whose full name is `name`. Fails if neither the user
    /// nor the online judge has that module, and the import is sure to run.
    fn follow_import(&mut self, importer: &str, import: &Imported, name: String) -> Result<()> {
        let is_in_solution = importer == MAIN;
        let top_name = name.split('.').next().unwrap_or_default();
        let users_copy = self.locate(top_name, &self.search_path);
        if self.is_on_online_judge(top_name, users_copy.as_ref()) {
            return Ok(());
        }
        let is_optional = is_in_solution && import.guard == Guard::Try;
        if is_optional && self.parts.optional == Optional::LeftOut {
            if users_copy.is_some() {
                self.left_out.push(name);
            }
            return Ok(());
        }
        if self.add_module(&name)? {
            return self.add_imported_submodules(&name, import);
        }

        let is_sure_to_run = match import.guard {
            Guard::None => true,
            // A library may well have a function, never called here, that needs more.
            Guard::Call => is_in_solution,
            Guard::Condition | Guard::Try => false,
        };
        if users_copy.is_none() && is_sure_to_run {
            let used_at = SourceLine {
                file: &self.modules[importer].path,
                line: import.line,
            };
            let remedy = "to have it inlined, put its folder on PYTHONPATH";
            return Err(self.parts.missing_library_error(top_name, used_at, remedy));
        }
        Ok(())
    }

    /// Tells whether the online judge has a top-level module, which then needs no inlining.
    /// `users_copy` is the user's module of that name.
    fn is_on_online_judge(&self, name: &str, users_copy: Option<&Module>) -> bool {
        // A module of the user's hides a standard one only if the solution is a folder that holds
        // it.
        let solution = &self.parts.source.path;
        let hides_standard =
            users_copy.is_some_and(|copy| solution.is_dir() && copy.path.starts_with(solution));
        let is_python_internal = name == MAIN || (name.starts_with('_') && users_copy.is_none());
        // A grader is code that comes with the problem and runs together with the solution.
        let mut grader_files = self.parts.grader_files().iter();
        (is_standard(name) && !hides_standard)
            || is_python_internal
            || self.parts.is_provided(name, '.')
            || grader_files.any(|file| file.ends_with(format!("{name}.py")))
    }

    /// Adds a module and its parent packages: `a` and then `a.b`. Returns whether the module
    /// exists.
    fn add_module(&mut self, name: &str) -> Result<bool> {
        if self.modules.contains_key(name) {
            return Ok(true);
        }
        let (last_part, folders) = match name.rsplit_once('.') {
            None => (name, self.search_path.clone()),
            Some((package, last_part)) => {
                if !self.add_module(package)? {
                    return Ok(false);
                }
                (last_part, self.modules[package].folders.clone())
            }
        };
        let Some(mut module) = self.locate(last_part, &folders) else {
            return Ok(false);
        };
        if module.path.is_file() {
            module.text = read_python(&module.path)?;
            // A package's `__init__.py` may add to the folders that it searches.
            if let [package] = &module.folders[..] {
                let root = &self.parts.places.root;
                let searched: Vec<PathBuf> =
                    folders.iter().map(|folder| root.join(folder)).collect();
                module.folders = module_folders(package, &module.text, &searched);
            }
        }
        self.modules.insert(name.to_owned(), module);
        self.pending.push(name.to_owned());
        Ok(true)
    }

    /// In `from package import a, b`, each name may be a module. A `*` stands for those in
    /// `__all__`.
    fn add_imported_submodules(&mut self, package: &str, import: &Imported) -> Result<()> {
        let members = if import.members == ["*"] {
            names_in_all_list(&self.modules[package].text)
        } else {
            import.members.clone()
        };
        for member in members {
            self.add_module(&format!("{package}.{member}"))?;
        }
        Ok(())
    }

    /// Looks for a name as Python does. In each folder a package comes before a file. If there is
    /// neither anywhere, the folders of that name with no `__init__.py` make a namespace package.
    fn locate(&self, name: &str, folders: &[PathBuf]) -> Option<Module> {
        let mut plain_folders: Vec<PathBuf> = Vec::new();
        for folder in folders {
            let path = self.parts.places.root.join(folder).join(name);
            let init_file = path.join("__init__.py");
            if init_file.is_file() {
                return Some(Module::unread(init_file, vec![path]));
            }
            let module_file = path.with_extension("py");
            if module_file.is_file() {
                return Some(Module::unread(module_file, Vec::new()));
            }
            if path.is_dir() {
                plain_folders.push(path);
            }
        }
        let init_file = plain_folders.first()?.join("__init__.py");
        Some(Module::unread(init_file, plain_folders))
    }
}

fn names_in_all_list(module_text: &str) -> Vec<String> {
    statements(module_text)
        .iter()
        .filter(|statement| statement.code.starts_with("__all__"))
        .flat_map(|statement| statement.quoted_names())
        .map(str::to_owned)
        .collect()
}

/// A top-level module has the parent `""`.
fn parent_package(name: &str) -> &str {
    name.rsplit_once('.').map_or("", |(parent, _)| parent)
}

/// Resolves a name that is imported within `package`, so `..x` in `a.b` gives `a.x`. Returns `None`
/// for a relative import that leads out of all packages.
pub fn absolute_name(written: &str, package: &str) -> Option<String> {
    let name = written.trim_start_matches('.');
    let dot_count = written.len() - name.len();
    if dot_count == 0 {
        return Some(name.to_owned());
    }
    let mut base = package;
    for _ in 1..dot_count {
        base = parent_package(base);
    }
    if base.is_empty() {
        return None;
    }
    Some(format!("{base}.{name}").trim_end_matches('.').to_owned())
}
