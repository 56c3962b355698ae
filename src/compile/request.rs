//! What a caller asks to have built, and the two ways in which a build can fail.

use std::ffi::OsString;
use std::path::Path;

use super::artifact::Artifact;
use super::online::OnlineBuild;
use super::source::Source;
use crate::error::{Error, error};
use crate::process::Limits;
use crate::settings::Settings;
use crate::text::escape;

/// One of the ways in which the same source can be built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Variant {
    /// The ordinary build, which is judged and timed.
    Optimised,
    /// A build with run-time checks, such as sanitizers, which explains a failure.
    Diagnostic,
    /// A build with run-time checks that also defines `LOCAL` in place of `ONLINE_JUDGE`.
    Debug,
    /// An unoptimised build with symbols, for a debugger.
    Inspectable,
}

impl Variant {
    /// Whether the build has run-time checks.
    pub fn has_checks(self) -> bool {
        matches!(self, Variant::Diagnostic | Variant::Debug)
    }
}

/// What a C++ build does if the header `bits/stdc++.h` has not been precompiled yet.
#[derive(Clone, Copy, PartialEq)]
pub enum MissingHeader {
    /// The build does without, and the header is made after the command has ended.
    MakeLater,
    /// The build waits for the header to be made, since many builds after it will use that.
    MakeNow,
}

/// A text that is built in place of a source's main file. Its build is not cached.
#[derive(Clone, Copy)]
pub struct EditedSource<'a> {
    pub text: &'a str,
    /// An empty folder for the text and its build, which the caller deletes.
    pub folder: &'a Path,
    /// The build of the source as it is.
    pub original: &'a Artifact,
    /// Whether the text holds many edits, one of which is chosen at run time. It is built with no
    /// optimisation and no warnings, and all of the compiler's errors are kept.
    pub is_combined: bool,
}

#[derive(Clone, Copy)]
pub struct BuildRequest<'a> {
    pub source: &'a Source,
    pub settings: &'a Settings,
    /// The limits that the program will run under. Some runtimes, such as the JVM, have to be told.
    pub limits: Limits,
    pub variant: Variant,
    /// Whether the program runs so often that a quick start is worth a slower link.
    pub runs_often: bool,
    /// Whether the program is a *tool*: one that helps to test solutions, such as a checker or a
    /// generator. A tool is not judged by its time.
    pub is_tool: bool,
    /// If this is set, the program is built as this online judge would build it.
    pub online: Option<&'a OnlineBuild>,
    pub missing_header: MissingHeader,
    pub edited: Option<EditedSource<'a>>,
}

impl<'a> BuildRequest<'a> {
    /// Asks for the ordinary build of a solution.
    pub fn solution(source: &'a Source, settings: &'a Settings) -> Self {
        Self {
            source,
            settings,
            limits: settings.limits(),
            variant: Variant::Optimised,
            runs_often: false,
            is_tool: false,
            online: None,
            missing_header: MissingHeader::MakeLater,
            edited: None,
        }
    }

    /// Whether this asks for a text with many edits, of which the program chooses one.
    pub fn is_combined(&self) -> bool {
        self.edited.is_some_and(|edited| edited.is_combined)
    }

    /// Asks for the ordinary build of a tool, such as a checker or a generator.
    pub fn tool(source: &'a Source, settings: &'a Settings) -> Self {
        Self {
            limits: settings.tool_limits(),
            runs_often: true,
            is_tool: true,
            ..Self::solution(source, settings)
        }
    }

    /// Returns the changes to the compiler's environment. Only a build that stands in for an online
    /// judge has any.
    pub(super) fn compiler_variables(&self) -> Vec<(String, OsString)> {
        match self.online {
            Some(online) => online.compiler_variables(),
            None => Vec::new(),
        }
    }
}

#[derive(Clone)]
pub enum BuildError {
    /// The source is at fault. The text is the compiler's message.
    DoesNotCompile(String),
    /// The build could not be tried, as when the compiler is missing or the disk is full.
    Unable(Error),
}

impl<E: Into<Error>> From<E> for BuildError {
    fn from(cause: E) -> Self {
        BuildError::Unable(cause.into())
    }
}

impl BuildError {
    /// Puts `heading` above the compiler's message, if there is such a message.
    pub fn with_heading(self, heading: &str) -> Self {
        match self {
            BuildError::DoesNotCompile(message) => {
                BuildError::DoesNotCompile(format!("{heading}\n{message}"))
            }
            BuildError::Unable(error) => BuildError::Unable(error),
        }
    }

    /// Puts a line such as "checker.cpp does not compile" above the compiler's message.
    pub fn with_source_heading(self, source: &Source) -> Self {
        self.with_heading(&format!("{} does not compile", escape(&source.label)))
    }

    /// Turns either kind of failure into a plain [`Error`], for work that cannot go on without the
    /// build.
    pub fn into_error(self) -> Error {
        match self {
            BuildError::DoesNotCompile(message) => error!("{message}"),
            BuildError::Unable(error) => error,
        }
    }
}
