//! Sorts the files of a plain folder by kind: sources, cases, headers and the rest.
//!
//! A *plain folder* has its sources and cases side by side, as with `a.cpp` and `a_1.in`.

use std::collections::{BTreeMap, HashSet};
use std::io::Read;
use std::path::{Path, PathBuf};

use super::cases::CaseFile;
use crate::error::Result;
use crate::files::{Entry, children, is_header, open_regular_file, relative, sorted, walk};
use crate::process::filesystem::is_executable;
use crate::workspace::layout::{CARGO_BINARIES, CARGO_MANIFEST, TEST_FOLDERS, Workspace};
use crate::workspace::names::case_files::is_input_or_answer;
use crate::workspace::names::stems::stem_of;

/// A compiled program has two zero bytes in a row within this many bytes of its start.
const PROGRAM_HEADER_BYTES: usize = 16;

/// What a folder holds, together with its `test/`, `tests/` and cargo's `src/bin/`.
#[derive(Default)]
pub struct FolderContents {
    /// The sources by their names without the extension, so `a.cpp` and `a.py` share an entry.
    pub sources_by_stem: BTreeMap<String, Vec<PathBuf>>,
    pub case_files: Vec<CaseFile>,
    /// The file names of the C and C++ headers.
    pub headers: HashSet<String>,
    pub other_entries: Vec<Entry>,
}

impl FolderContents {
    pub fn read(workspace: &Workspace, root: &Path) -> Result<Self> {
        let mut contents = Self::default();
        for entry in children(root)? {
            let label = relative(&entry.path, root);
            if entry.is_folder && TEST_FOLDERS.contains(&label.as_str()) {
                contents.add_test_folder(&entry.path, root)?;
            } else if label == CARGO_MANIFEST {
                contents.add_cargo_binaries(root)?;
            } else if !entry.is_folder && workspace.has_language(&entry.path) {
                contents.add_source(stem_of(&entry.path), entry.path);
            } else if is_case_file(&entry) {
                contents.case_files.push(CaseFile {
                    name: stem_of(&entry.path),
                    label,
                    entry,
                });
            } else if is_header(&entry.path) {
                contents.headers.insert(label);
            } else if entry.is_folder || !is_input_or_answer(&entry.path) {
                // The condition leaves out only a compiled `a.out`, which the user need not hear
                // of.
                contents.other_entries.push(entry);
            }
        }
        Ok(contents)
    }

    fn add_source(&mut self, stem: String, path: PathBuf) {
        self.sources_by_stem.entry(stem).or_default().push(path);
    }

    fn add_test_folder(&mut self, test_folder: &Path, root: &Path) -> Result<()> {
        for entry in sorted(walk(test_folder, |_folder| true)?) {
            if is_case_file(&entry) {
                let label = relative(&entry.path, root);
                // Both `test/a.in` and `test/a/1.in` are named after `a`.
                let first_in_test_folder = label.split('/').nth(1).unwrap_or_default();
                self.case_files.push(CaseFile {
                    name: stem_of(Path::new(first_in_test_folder)),
                    label,
                    entry,
                });
            } else if !entry.is_folder {
                self.other_entries.push(entry);
            }
        }
        Ok(())
    }

    /// Adds both `src/bin/a.rs` and `src/bin/a/main.rs` as sources with the stem `a`.
    fn add_cargo_binaries(&mut self, root: &Path) -> Result<()> {
        for entry in children(&root.join(CARGO_BINARIES))? {
            let stem = stem_of(&entry.path);
            let main = if entry.is_folder {
                entry.path.join("main.rs")
            } else {
                entry.path
            };
            if main.is_file() && main.extension() == Some("rs".as_ref()) {
                self.add_source(stem, main);
            }
        }
        Ok(())
    }
}

fn is_case_file(entry: &Entry) -> bool {
    if entry.is_folder || !is_input_or_answer(&entry.path) {
        return false;
    }
    // A compiled program is often called `a.out` or `b.out`, and is no answer.
    let ends_in_out = entry.path.extension() == Some("out".as_ref());
    !(ends_in_out && is_compiled_program(&entry.path))
}

fn is_compiled_program(path: &Path) -> bool {
    if !is_executable(path) {
        return false;
    }
    let Ok(mut file) = open_regular_file(path) else {
        return false;
    };
    let mut header = [0; PROGRAM_HEADER_BYTES];
    file.read_exact(&mut header).is_ok() && header.windows(2).any(|pair| pair == [0, 0])
}
