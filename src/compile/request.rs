//! What to build, and how that can fail.

use super::online::OnlineBuild;

use super::source::Source;
use crate::error::{Error, error};
use crate::process::Limits;
use crate::settings::Settings;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Variant {
    Optimised,
    /// With run-time checks, to explain a failure.
    Diagnostic,
    /// With those checks, and `LOCAL` in place of `ONLINE_JUDGE`.
    Debug,
    /// Unoptimised and with symbols, for a debugger.
    Inspectable,
}

impl Variant {
    pub fn has_checks(self) -> bool {
        matches!(self, Variant::Diagnostic | Variant::Debug)
    }
}

#[derive(Clone, Copy)]
pub struct BuildRequest<'a> {
    pub source: &'a Source,
    pub settings: &'a Settings,
    /// Those that it will run under, which some runtimes have to be told.
    pub limits: Limits,
    pub variant: Variant,
    /// Whether a quick start is worth a slower link.
    pub runs_often: bool,
    /// Whether it serves a problem, and so is not itself judged by its time.
    pub is_tool: bool,
    /// The judge to build it as, in place of the user.
    pub online: Option<&'a OnlineBuild>,
}

impl<'a> BuildRequest<'a> {
    pub fn solution(source: &'a Source, settings: &'a Settings) -> Self {
        let (limits, variant) = (settings.limits(), Variant::Optimised);
        Self {
            source,
            settings,
            limits,
            variant,
            runs_often: false,
            is_tool: false,
            online: None,
        }
    }

    pub fn tool(source: &'a Source, settings: &'a Settings) -> Self {
        let limits = settings.tool_limits();
        Self {
            limits,
            runs_often: true,
            is_tool: true,
            ..Self::solution(source, settings)
        }
    }
}

#[derive(Clone)]
pub enum BuildError {
    /// The source is at fault. It holds the compiler's message.
    DoesNotCompile(String),
    /// The judge could not try.
    Unable(Error),
}

impl<E: Into<Error>> From<E> for BuildError {
    fn from(cause: E) -> Self {
        BuildError::Unable(cause.into())
    }
}

impl BuildError {
    /// Puts `heading` above the compiler's message.
    pub fn under(self, heading: &str) -> Self {
        match self {
            BuildError::DoesNotCompile(said) => {
                BuildError::DoesNotCompile(format!("{heading}\n{said}"))
            }
            unable => unable,
        }
    }

    pub fn naming(self, source: &Source) -> Self {
        self.under(&format!(
            "{} does not compile",
            crate::text::escape(&source.label)
        ))
    }

    /// For work that cannot go on without the build.
    pub fn into_error(self) -> Error {
        match self {
            BuildError::DoesNotCompile(message) => error!("{message}"),
            BuildError::Unable(error) => error,
        }
    }
}
