//! Puts the user's copies of the libraries that an online judge provides into the staging area,
//! which is the folder where a bundle is checked. There they stand in for the online judge's own.
//!
//! For example, AtCoder provides the headers in `atcoder/`, so a bundle does not inline them. To
//! compile that bundle here, the staging area gets a link to the user's `atcoder` folder.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use crate::compile::{Arguments, Places, folders_in};
use crate::error::{Context, Result};
use crate::files::{Shown, children, read_regular_file, unwritable};
use crate::lang::families::{self, added_folders};
use crate::lang::{HeaderFolders, Libraries};
use crate::process::filesystem::make_link;
use crate::settings::Language;

const CLASS_PATH_FLAGS: [&str; 3] = ["-cp", "-classpath", "--class-path"];
const SOURCE_PATH_FLAGS: [&str; 2] = ["-sourcepath", "--source-path"];

pub struct ProvidedLibraries<'a> {
    pub places: &'a Places,
    /// The solution's file.
    pub entry: &'a Path,
    /// The solution's language as the user has it, whose flags lead to the copies.
    pub user_language: &'a Language,
    /// The libraries that the online judge provides.
    pub names: &'a [String],
    pub staging_folder: &'a Path,
}

impl ProvidedLibraries<'_> {
    /// Puts the copies into the staging folder. `online_language` has the commands that will build
    /// and run the bundle. For Java, their class path may be extended.
    pub fn stage(&self, online_language: &mut Language) -> Result<()> {
        let solution_folder = self.entry.with_file_name("");
        let library_folders = self.places.search_from(&solution_folder);
        match families::of(self.user_language).libraries {
            // Cargo fetches the crates.
            Libraries::Crates => Ok(()),
            Libraries::Headers => self.stage_headers(library_folders),
            Libraries::Modules(_) => self.stage_python_modules(library_folders),
            Libraries::Classes => self.stage_java_packages(library_folders, online_language),
            Libraries::Imports(_) => self.stage_node_packages(&solution_folder),
        }
    }

    fn stage_headers(&self, library_folders: Vec<PathBuf>) -> Result<()> {
        let from_flags = HeaderFolders::of_language(self.user_language, &self.places.root).folders;
        let search_path = [from_flags, library_folders].concat();
        self.link_first_copies(self.names, &search_path, self.staging_folder)
    }

    fn stage_python_modules(&self, library_folders: Vec<PathBuf>) -> Result<()> {
        let text = read_regular_file(self.entry)
            .context(format_args!("cannot read {}", self.entry.shown()))?;
        let added_by_solution = added_folders(self.entry, &String::from_utf8_lossy(&text));
        let search_path = [folders_in("PYTHONPATH"), library_folders, added_by_solution].concat();
        // Each name may be that of a package's folder, or of a module's file.
        let mut names: Vec<String> = self.names.to_vec();
        names.extend(self.names.iter().map(|name| format!("{name}.py")));
        self.link_first_copies(&names, &search_path, self.staging_folder)
    }

    fn stage_node_packages(&self, solution_folder: &Path) -> Result<()> {
        let search_path: Vec<PathBuf> = solution_folder
            .ancestors()
            .map(|folder| folder.join("node_modules"))
            .chain(folders_in("NODE_PATH"))
            .collect();
        let destination = self.staging_folder.join("node_modules");
        self.link_first_copies(self.names, &search_path, &destination)
    }

    /// A Java package may be there as sources, as a folder of classes, or in a jar.
    fn stage_java_packages(
        &self,
        library_folders: Vec<PathBuf>,
        online_language: &mut Language,
    ) -> Result<()> {
        let packages: Vec<String> = self
            .names
            .iter()
            .map(|name| name.replace('.', "/"))
            .collect();
        let source_path = [self.paths_after_flags(&SOURCE_PATH_FLAGS), library_folders].concat();
        self.link_first_copies(&packages, &source_path, self.staging_folder)?;

        // Compiled classes are gathered in one folder: first those in jars, then those in folders.
        let classes_folder = self.staging_folder.join("provided-classes");
        let class_path = self.paths_after_flags(&CLASS_PATH_FLAGS);
        if !packages.is_empty() {
            for jar in class_path.iter().filter(|path| path.is_file()) {
                unpack_packages(jar, &packages, &classes_folder)
                    .context(format_args!("cannot unpack {}", jar.shown()))?;
            }
        }
        self.link_first_copies(&packages, &class_path, &classes_folder)?;
        if classes_folder.exists() {
            add_to_class_path(&mut online_language.compile, &classes_folder)?;
            add_to_class_path(&mut online_language.run, &classes_folder)?;
        }
        Ok(())
    }

    /// Makes a link in `destination` to the first copy of each name that is on the search path. A
    /// name of which the user has no copy is skipped.
    fn link_first_copies(
        &self,
        names: &[String],
        search_path: &[PathBuf],
        destination: &Path,
    ) -> Result<()> {
        for name in names {
            let link = destination.join(name);
            // A link within a folder that is itself a link would be made among the user's files.
            let is_within_link = link
                .ancestors()
                .take_while(|folder| *folder != self.staging_folder)
                .any(Path::is_symlink);
            if link.exists() || is_within_link {
                continue;
            }
            let first_copy = search_path
                .iter()
                .map(|folder| self.places.root.join(folder).join(name))
                .find(|copy| copy.exists());
            if let Some(copy) = first_copy {
                let failure = |cause: io::Error| unwritable(&link, cause);
                fs::create_dir_all(link.with_file_name("")).map_err(failure)?;
                make_link(&copy, &link).map_err(failure)?;
            }
        }
        Ok(())
    }

    /// Lists the paths that follow any of these flags in the user's compile command, such as the
    /// `a` and `b` of `-cp a:b`. As in Java, `lib/*` stands for the jars in `lib`.
    fn paths_after_flags(&self, flags: &[&str]) -> Vec<PathBuf> {
        let language = self.user_language;
        let root = &self.places.root;
        let words = language.compile.iter().chain(&language.flags).cloned();
        let arguments = Arguments::expand(words, root);
        let path_lists = arguments.values_of(flags).into_iter();
        let mut paths: Vec<PathBuf> = Vec::new();
        for written in path_lists.flat_map(std::env::split_paths) {
            let path = root.join(written);
            if path.ends_with("*") {
                let entries = children(&path.with_file_name("")).unwrap_or_default();
                let files = entries.into_iter().map(|entry| entry.path);
                paths.extend(files.filter(|file| file.extension() == Some("jar".as_ref())));
            } else {
                paths.push(path);
            }
        }
        paths
    }
}

/// Appends `folder` to the value of the command's `-cp`. A command without that flag stays as it
/// is.
fn add_to_class_path(command: &mut [String], folder: &Path) -> Result<()> {
    if let Some(flag) = command.iter().position(|word| word == "-cp") {
        let class_path = &mut command[flag + 1];
        let extended = std::env::join_paths([Path::new(class_path), folder])?;
        *class_path = extended.to_string_lossy().into_owned();
    }
    Ok(())
}

/// Only the provided packages are taken, since a jar may hold the user's own classes too.
fn unpack_packages(jar: &Path, packages: &[String], destination: &Path) -> Result<()> {
    let mut archive = ZipArchive::new(File::open(jar)?)?;
    for index in 0..archive.len() {
        let mut member = archive.by_index(index)?;
        // A name that would lead out of the destination, such as `../a`, gives `None`.
        let Some(name) = member.enclosed_name() else {
            continue;
        };
        let copy = destination.join(&name);
        let is_provided = packages.iter().any(|package| name.starts_with(package));
        if member.is_file() && is_provided && !copy.exists() {
            fs::create_dir_all(copy.with_file_name(""))?;
            io::copy(&mut member, &mut File::create(copy)?)?;
        }
    }
    Ok(())
}
