//! Finds and parses the file of a Rust module, by rustc's rules for `mod name;` and `#[path]`.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use syn::{Item, ItemMod};

use super::includes;
use super::tokens::Lexed;
use crate::error::{Result, error};
use crate::files::Shown;

/// The code of one module, whether it is inline or has a file.
#[derive(Default)]
pub struct ModuleCode {
    pub source: Rc<Lexed>,
    /// The span between its braces, or that of its whole file.
    pub body: Range<usize>,
    pub items: Vec<Item>,
    pub child_folders: ChildFolders,
}

/// Where the files of a module's children are. The two differ only in a file such as `a.rs`, whose
/// `mod b;` is `a/b.rs` but whose `#[path = "c.rs"]` lies beside it.
#[derive(Default)]
pub struct ChildFolders {
    by_name: PathBuf,
    by_path_attribute: PathBuf,
}

impl ChildFolders {
    fn both(folder: PathBuf) -> Self {
        Self {
            by_name: folder.clone(),
            by_path_attribute: folder,
        }
    }
}

/// Reads a file whose children lie beside it, such as a crate's root or a `mod.rs`.
pub fn read_file(path: &Path) -> Result<ModuleCode> {
    let source = includes::read_expanded(path)?;
    let file = syn::parse_file(&source.text).map_err(|error| {
        let place = format!("{}:{}", path.shown(), error.span().start().line);
        let help = "write it in the syntax of Rust 2021, or do without it";
        error!("cannot bundle {place}: {error}", help = "{help}")
    })?;
    Ok(ModuleCode {
        body: 0..source.text.len(),
        source: Rc::new(source),
        items: file.items,
        child_folders: ChildFolders::both(path.with_file_name("")),
    })
}

pub fn module_name(item: &ItemMod) -> String {
    item.ident.to_string().trim_start_matches("r#").to_owned()
}

/// Reads the module that a `mod` item declares, where `path` is the value of its `#[path]`.
///
/// Returns `None` if its file is missing. The solution compiled without that file, so some `cfg`
/// rules the module out.
pub fn read_child(
    item: ItemMod,
    path: Option<String>,
    parent_source: &Rc<Lexed>,
    folders: &ChildFolders,
) -> Result<Option<ModuleCode>> {
    let name = module_name(&item);
    let named_folder = folders.by_name.join(&name);
    let explicit_path = path.map(|path| folders.by_path_attribute.join(path));
    if let Some((brace, items)) = item.content {
        let with_braces = brace.span.join().byte_range();
        return Ok(Some(ModuleCode {
            source: parent_source.clone(),
            body: with_braces.start + 1..with_braces.end - 1,
            items,
            child_folders: ChildFolders::both(explicit_path.unwrap_or(named_folder)),
        }));
    }

    let named_file = folders.by_name.join(format!("{name}.rs"));
    let file = match explicit_path {
        Some(path) => path,
        None if named_file.is_file() => named_file.clone(),
        None => named_folder.join("mod.rs"),
    };
    if !file.is_file() {
        return Ok(None);
    }
    let mut code = read_file(&file)?;
    let has_path_attribute = item
        .attrs
        .iter()
        .any(|attribute| attribute.path().is_ident("path"));
    // Only a file `a.rs` that is found by its name has its children in `a/`.
    if file == named_file && !has_path_attribute {
        code.child_folders.by_name = named_folder;
    }
    Ok(Some(code))
}
