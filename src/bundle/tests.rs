//! A project on disk, which the tests of each bundler use in place of a real build.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use super::{Bundle, BundleParts, Optional, StagingArea};
use crate::compile::{CacheSharing, Inputs, Places, Source, SourceKind};
use crate::lang::rust::CrateGraph;
use crate::process::filesystem::real_path;
use crate::settings::{Language, Profile};

pub struct Project {
    /// The files are deleted when this is dropped.
    _folder: TempDir,
    places: Places,
    source: Source,
    inputs: Inputs,
    stage: StagingArea,
    pub entry: PathBuf,
    pub crates: CrateGraph,
    pub profile: Profile,
    pub optional: Optional,
}

impl Project {
    /// Writes files from their names and texts. The first is the solution, and all count as read.
    pub fn new(files: &[(&str, &str)]) -> Self {
        let folder = TempDir::new().unwrap();
        let root = real_path(folder.path()).unwrap();
        let mut paths = Vec::new();
        for (name, text) in files {
            let mut path = root.clone();
            path.extend(name.split('/'));
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(&path, text).unwrap();
            paths.push(path);
        }
        let entry = paths[0].clone();
        let mut inputs = Inputs::default();
        inputs.record_read(&root, paths);
        let (solution_name, _) = files[0];
        let source = Source {
            path: entry.clone(),
            label: solution_name.to_owned(),
            kind: SourceKind::Code {
                language: Language::default().into(),
                entry: entry.clone(),
            },
            is_template: false,
            grader: None,
        };
        let places = Places {
            cache: root.join("cache"),
            common_cache: root.join("cache"),
            sharing: CacheSharing::Sole,
            libraries: Vec::new(),
            root,
        };
        Self {
            _folder: folder,
            places,
            stage: StagingArea::without_compiler(source.clone()),
            source,
            inputs,
            entry,
            crates: CrateGraph::default(),
            profile: Profile::default(),
            optional: Optional::Inlined,
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        let mut path = self.places.root.clone();
        path.extend(name.split('/'));
        path
    }

    /// Makes the online judge provide a library.
    pub fn provide(&mut self, library: &str) {
        self.stage.online.terms.provides.push(library.to_owned());
    }

    /// Sets a size limit that no readable bundle meets.
    pub fn force_minifying(&mut self) {
        self.profile.size_limit = Some(0);
    }

    pub fn parts(&self) -> BundleParts<'_> {
        BundleParts {
            places: &self.places,
            source: &self.source,
            inputs: &self.inputs,
            crates: &self.crates,
            profile: &self.profile,
            stage: &self.stage,
            optional: self.optional,
        }
    }
}

pub fn text_of(bundle: &Bundle) -> &str {
    std::str::from_utf8(&bundle.text).unwrap()
}

pub fn piece_names(bundle: &Bundle) -> Vec<&str> {
    bundle
        .pieces
        .iter()
        .map(|(name, _)| name.as_str())
        .collect()
}

#[test]
fn a_source_loses_its_byte_order_mark_and_shebang_but_no_inner_attribute() {
    let project = Project::new(&[
        ("a.py", "\u{feff}#!/bin/python\nx = 1\n"),
        ("b.rs", "#![allow(unused)]\n"),
    ]);
    let read = |name: &str| super::parts::read_source(&project.path(name)).unwrap();
    assert_eq!(read("a.py"), "\nx = 1\n");
    assert_eq!(read("b.rs"), "#![allow(unused)]\n");
}

#[test]
fn a_provided_library_covers_its_parts_but_no_longer_name() {
    let mut project = Project::new(&[("p.cpp", "")]);
    project.provide("atcoder");
    let parts = project.parts();
    assert!(parts.is_provided("atcoder", '/'));
    assert!(parts.is_provided("atcoder/dsu", '/'));
    assert!(!parts.is_provided("atcoder_extras/dsu", '/'));
}
