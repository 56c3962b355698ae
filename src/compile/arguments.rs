//! Reads a compiler's command line, to find the values of its flags and the files that they name.
//!
//! A compiler does not list the objects and libraries that it links, so the build cache learns of
//! them from here. Listing a file that does not matter is harmless, but missing one that does would
//! let the cache serve a stale build.

use std::io::Read;
use std::path::{Path, PathBuf};

use super::environment::folders_in;
use crate::files::{children, open_regular_file, read_regular_file};
use crate::process::filesystem::library_folders;

/// An `@file` can name another one, or even itself, so they are followed only this deep.
const MAX_ARGUMENT_FILE_DEPTH: usize = 8;
const LIBRARY_EXTENSIONS: [&str; 8] = ["a", "so", "o", "dylib", "rlib", "rmeta", "lib", "dll"];
const THIN_ARCHIVE_SIGNATURE: [u8; 8] = *b"!<thin>\n";

/// The words of a compiler's command. A word `@file` tells a compiler to read more arguments from
/// that file, so the list has that word and then the file's words.
pub struct Arguments(pub Vec<String>);

impl Arguments {
    /// Collects `words`, and reads each `@file` among them. Relative paths start at `root`.
    pub fn expand(words: impl Iterator<Item = String>, root: &Path) -> Self {
        let mut expanded: Vec<String> = Vec::new();
        for word in words {
            push_expanded(word, 0, root, &mut expanded);
        }
        Self(expanded)
    }

    pub fn words(&self) -> &[String] {
        let Self(words) = self;
        words
    }

    /// Returns the value of each use of these flags. For the flag `-L`, each of `-Llib`, `-L=lib`,
    /// `-L lib` and `-Wl,-L,lib` gives `lib`.
    pub fn values_of(&self, flags: &[&str]) -> Vec<&str> {
        let words: Vec<&str> = self
            .words()
            .iter()
            .flat_map(|word| split_forwarded_flags(word))
            .collect();
        let mut values: Vec<&str> = Vec::new();
        for (index, word) in words.iter().enumerate() {
            let Some(after_flag) = flags.iter().find_map(|flag| word.strip_prefix(flag)) else {
                continue;
            };
            if !after_flag.is_empty() {
                values.push(after_flag.trim_start_matches('='));
            } else if let Some(next_word) = words.get(index + 1) {
                values.push(next_word);
            }
        }
        values
    }

    /// Returns every path that the build may depend on through its arguments: the files that they
    /// name, the library folders that they add with the libraries in those, and each place where a
    /// library named by `-l` could be. Some of those places do not exist.
    pub fn files(&self, root: &Path) -> Vec<PathBuf> {
        let mut files: Vec<PathBuf> = self.existing_files_named(root);
        for folder in self.added_library_folders() {
            for entry in children(&root.join(&folder)).unwrap_or_default() {
                if entry.is_file && is_library(&entry.path) {
                    files.push(entry.path);
                }
            }
            // The folder counts too, since a library may be added to it.
            files.push(folder);
        }
        for name in self.library_values_of("-l") {
            // These are the system's folders. The added ones have been listed whole.
            for folder in library_folders().iter() {
                files.push(folder.join(format!("lib{name}.a")));
                files.push(folder.join(format!("lib{name}.so")));
            }
        }
        let archive_members: Vec<PathBuf> = files
            .iter()
            .flat_map(|file| thin_archive_members(&root.join(file)))
            .collect();
        files.extend(archive_members);
        files
    }

    /// Returns every word, or piece of a word, that is the path of a file.
    fn existing_files_named(&self, root: &Path) -> Vec<PathBuf> {
        let mut candidates: Vec<&str> = self.words().iter().map(String::as_str).collect();
        for word in self.words() {
            candidates.extend(word.split(['=', ',', ':', '@', ' ']));
        }
        // These flags can have a path joined to them with no separator, as in `-Tlink.ld`.
        candidates.extend(self.values_of(&["-include", "-imacros", "-T"]));
        candidates
            .into_iter()
            .map(PathBuf::from)
            .filter(|path| root.join(path).is_file())
            .collect()
    }

    /// Returns the folders that the linker is told to search besides the system's, by flags or by
    /// the environment variable `LIBRARY_PATH`.
    fn added_library_folders(&self) -> Vec<PathBuf> {
        let mut folders: Vec<PathBuf> = self
            .library_values_of("-L")
            .into_iter()
            .map(PathBuf::from)
            .collect();
        folders.extend(folders_in("LIBRARY_PATH"));
        let from_other_flags = self.values_of(&["-B", "--library-directory=", "--library-path="]);
        folders.extend(from_other_flags.into_iter().map(PathBuf::from));
        folders
    }

    /// Returns the values of `-L` or `-l`, without the kind that rustc allows before them, as in
    /// `-L native=lib` and `-l static=name`.
    fn library_values_of(&self, flag: &str) -> Vec<&str> {
        self.values_of(&[flag])
            .into_iter()
            .filter_map(|value| value.rsplit('=').next())
            .collect()
    }
}

/// Pushes `word`, and then the words in its file if it is an `@file`. `depth` is the number of such
/// files that led to `word`.
fn push_expanded(word: String, depth: usize, root: &Path, expanded: &mut Vec<String>) {
    expanded.push(word.clone());
    if depth < MAX_ARGUMENT_FILE_DEPTH
        && let Some(path) = word.strip_prefix('@')
        && let Ok(bytes) = read_regular_file(&root.join(path))
    {
        for inner_word in String::from_utf8_lossy(&bytes).split_whitespace() {
            let unquoted = inner_word.replace(['"', '\''], "");
            push_expanded(unquoted, depth + 1, root, expanded);
        }
    }
}

/// Splits a word that hands flags on to another tool, such as GCC's `-Wl,-L,lib` or rustc's
/// `-Clink-arg=-Llib`. Any other word stays whole.
fn split_forwarded_flags(word: &str) -> Vec<&str> {
    if let Some((_, forwarded)) = word.split_once("link-arg") {
        forwarded.split([' ', ',', '=']).collect()
    } else if word.starts_with("-W") {
        word.split(',').collect()
    } else {
        vec![word]
    }
}

fn is_library(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    LIBRARY_EXTENSIONS.iter().any(|known| extension == *known)
}

/// Returns the objects in a thin archive, and nothing for any other file. A thin archive only names
/// its members, so it stays the same when they change.
fn thin_archive_members(path: &Path) -> Vec<PathBuf> {
    if !is_thin_archive(path) {
        return Vec::new();
    }
    let bytes = read_regular_file(path).unwrap_or_default();
    let archive_folder = path.with_file_name("");
    // The archive lists each member on a line of its own, with a slash at the end.
    String::from_utf8_lossy(&bytes)
        .lines()
        .filter_map(|line| line.strip_suffix('/'))
        .map(|member| archive_folder.join(member))
        .collect()
}

fn is_thin_archive(path: &Path) -> bool {
    if path.extension() != Some("a".as_ref()) {
        return false;
    }
    let Ok(mut file) = open_regular_file(path) else {
        return false;
    };
    let mut start = [0; THIN_ARCHIVE_SIGNATURE.len()];
    file.read_exact(&mut start).is_ok() && start == THIN_ARCHIVE_SIGNATURE
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flags_value_is_found_however_it_is_written() {
        let command = "-La -L b -Wl,-L,c,-Ld -Clink-arg=-Le -O2 -L";
        let arguments = Arguments::expand(command.split(' ').map(String::from), Path::new(""));
        assert_eq!(arguments.values_of(&["-L"]), ["a", "b", "c", "d", "e"]);
    }
}
