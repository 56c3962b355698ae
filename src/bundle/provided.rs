//! Puts the user's copies of the libraries that a judge provides on a bundle's stage, to stand in
//! for the judge's own.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use crate::compile::{Arguments, Places, folders_in};
use crate::error::{Context, Result};
use crate::files::{Shown, children, read_ordinary, unwritable};
use crate::lang::families::{self, added_folders};
use crate::lang::{HeaderSearch, Libraries};
use crate::process::filesystem::make_link;
use crate::settings::Language;

const CLASS_PATH_FLAGS: [&str; 3] = ["-cp", "-classpath", "--class-path"];
const SOURCE_PATH_FLAGS: [&str; 2] = ["-sourcepath", "--source-path"];

pub struct StandIns<'a> {
    pub places: &'a Places,
    /// The solution's file.
    pub entry: &'a Path,
    /// The solution's language as the user has it, whose flags lead to the copies.
    pub language: &'a Language,
    pub provided: &'a [String],
    pub stage: &'a Path,
}

impl StandIns<'_> {
    /// `theirs` is the judge's language, whose commands may have to name the copies.
    pub fn put(&self, theirs: &mut Language) -> Result<()> {
        let folder = self.entry.with_file_name("");
        let libraries = self.places.search_from(&folder);
        match families::of(self.language).libraries {
            // Cargo fetches the crates.
            Libraries::Crates => Ok(()),
            Libraries::Headers => {
                let HeaderSearch(named) =
                    HeaderSearch::of_language(self.language, &self.places.root);
                self.link(self.provided, &[named, libraries].concat(), self.stage)
            }
            Libraries::Modules(_) => {
                let text = read_ordinary(self.entry)
                    .context(format_args!("cannot read {}", self.entry.shown()))?;
                let added = added_folders(self.entry, &String::from_utf8_lossy(&text));
                let search = [folders_in("PYTHONPATH"), libraries, added].concat();
                let files: Vec<String> = self
                    .provided
                    .iter()
                    .map(|name| format!("{name}.py"))
                    .collect();
                self.link(&[self.provided, &files].concat(), &search, self.stage)
            }
            Libraries::Classes => self.put_classes(libraries, theirs),
            Libraries::Imports(_) => {
                let installed = folder.ancestors().map(|above| above.join("node_modules"));
                let search: Vec<PathBuf> = installed.chain(folders_in("NODE_PATH")).collect();
                self.link(self.provided, &search, &self.stage.join("node_modules"))
            }
        }
    }

    /// Links each name's first copy in the folders of `search` into `destination`.
    fn link(&self, names: &[String], search: &[PathBuf], destination: &Path) -> Result<()> {
        for name in names {
            let link = destination.join(name);
            let mut copies = search
                .iter()
                .map(|folder| self.places.root.join(folder).join(name));
            // A name within a folder that is linked already would be made among the user's files.
            let is_within_link = link
                .ancestors()
                .take_while(|above| *above != self.stage)
                .any(Path::is_symlink);
            if !link.exists()
                && !is_within_link
                && let Some(copy) = copies.find(|copy| copy.exists())
            {
                fs::create_dir_all(link.with_file_name(""))
                    .and_then(|()| make_link(&copy, &link))
                    .map_err(|cause| unwritable(&link, cause))?;
            }
        }
        Ok(())
    }

    /// A Java package may be there as sources, as a folder of classes, or in a jar.
    fn put_classes(&self, libraries: Vec<PathBuf>, theirs: &mut Language) -> Result<()> {
        let packages: Vec<String> = self
            .provided
            .iter()
            .map(|name| name.replace('.', "/"))
            .collect();
        self.link(
            &packages,
            &[self.listed(&SOURCE_PATH_FLAGS), libraries].concat(),
            self.stage,
        )?;

        let classes = self.stage.join("provided-classes");
        let class_path = self.listed(&CLASS_PATH_FLAGS);
        for jar in class_path
            .iter()
            .filter(|path| path.is_file() && !packages.is_empty())
        {
            unpack(jar, &packages, &classes)
                .context(format_args!("cannot unpack {}", jar.shown()))?;
        }
        self.link(&packages, &class_path, &classes)?;
        if !classes.exists() {
            return Ok(());
        }
        for command in [&mut theirs.compile, &mut theirs.run] {
            if let Some(at) = command.iter().position(|word| word == "-cp") {
                let list = std::env::join_paths([Path::new(&command[at + 1]), &classes])?;
                command[at + 1] = list.to_string_lossy().into_owned();
            }
        }
        Ok(())
    }

    /// The paths in the lists that follow these flags. A `*` stands for the jars in its folder.
    fn listed(&self, flags: &[&str]) -> Vec<PathBuf> {
        let (language, root) = (self.language, &self.places.root);
        let arguments = Arguments::expand(
            language.compile.iter().chain(&language.flags).cloned(),
            root,
        );
        let mut paths: Vec<PathBuf> = Vec::new();
        for item in arguments
            .values_of(flags)
            .into_iter()
            .flat_map(std::env::split_paths)
        {
            let path = root.join(item);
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

/// Only the provided packages are taken, since a jar may hold the user's own classes too.
fn unpack(jar: &Path, packages: &[String], destination: &Path) -> Result<()> {
    let mut archive = ZipArchive::new(File::open(jar)?)?;
    for index in 0..archive.len() {
        let mut member = archive.by_index(index)?;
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
