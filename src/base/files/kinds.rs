//! Tells what kind of file something is, from its name alone.

use std::ffi::OsStr;
use std::path::Path;

/// Operating systems and interpreters make files and folders with these names.
const JUNK_NAMES: &[&str] = &[
    "__macosx",
    "__pycache__",
    "thumbs.db",
    "desktop.ini",
    "icon\r",
];
/// Backups, swap files and the like have names that end in one of these.
const JUNK_ENDINGS: &[&str] = &[
    "~",
    ".swp",
    ".swo",
    ".bak",
    ".orig",
    ".tmp",
    ".pyc",
    "zone.identifier",
    "___jb_tmp___",
];
const HEADER_EXTENSIONS: &[&str] = &["h", "hh", "hpp", "hxx"];
/// Compilers leave files with these extensions beside a source.
const BUILD_PRODUCT_EXTENSIONS: &[&str] = &["o", "d", "class", "exe", "gch", "dsym"];
const DOCUMENT_EXTENSIONS: &[&str] = &["md", "pdf", "html", "tex", "png", "jpg", "svg"];
/// Files with these extensions configure or describe a problem or a test case.
const METADATA_EXTENSIONS: &[&str] = &[
    "toml",
    "yaml",
    "json",
    "desc",
    "hint",
    "interaction",
    "spec",
];
/// A file with one of these stems is a document, whatever its extension is.
const DOCUMENT_STEMS: &[&str] = &["readme", "license", "notes", "statement"];

/// Whether the file is hidden, or was made by an editor or an operating system.
pub fn is_junk_file(name: &OsStr) -> bool {
    let name = name.to_string_lossy().to_ascii_lowercase();
    let is_emacs_autosave = name.starts_with('#') && name.ends_with('#');
    name.starts_with('.')
        || is_emacs_autosave
        || JUNK_NAMES.contains(&name.as_str())
        || JUNK_ENDINGS.iter().any(|ending| name.ends_with(ending))
}

/// Whether the file is of a kind that lies beside programs and test cases without being either: a
/// header, a compiler's output, a document, or settings and other metadata.
pub fn is_companion(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default();
    let extension = lowercase_extension(path);
    let extension = extension.as_str();
    HEADER_EXTENSIONS.contains(&extension)
        || extension == "inc"
        || BUILD_PRODUCT_EXTENSIONS.contains(&extension)
        || DOCUMENT_EXTENSIONS.contains(&extension)
        || METADATA_EXTENSIONS.contains(&extension)
        || DOCUMENT_STEMS
            .iter()
            .any(|known| stem.eq_ignore_ascii_case(known))
}

/// Whether the file is a C or C++ header.
pub fn is_header(path: &Path) -> bool {
    HEADER_EXTENSIONS.contains(&lowercase_extension(path).as_str())
}

/// Returns the extension without its dot, or an empty string if there is none.
pub fn lowercase_extension(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_ascii_lowercase()
}
