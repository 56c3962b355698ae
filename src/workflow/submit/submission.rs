//! Makes a solution and its libraries into a *bundle*, one file for an online judge. The bundle is
//! then verified: it is built and judged as that online judge would do it.
//!
//! A solution may use a library only if it is there, as with `#if __has_include("debug.h")`. Such
//! an optional library is left out if possible, since the online judge would do without it too.

use std::cmp::Reverse;
use std::path::Path;

use super::verifier::Verifier;
use super::verify_report::{Verification, VerifyReport};
use crate::bundle::{self, Bundle, BundleParts, Optional, StagingArea};
use crate::compile::{BuildError, BuildRequest};
use crate::error::{Message, Result};
use crate::judge::Session;
use crate::lang::rust;
use crate::problem::{Problem, Solution};
use crate::settings::Profile;
use crate::text::{escape, size};

/// A bundle that is too large is explained by this many of its largest parts.
const MAX_NAMED_PARTS: usize = 5;

pub enum BundleResult {
    /// The solution does not compile, or its bundle is too large.
    Refused(Message),
    Finished(Box<FinishedBundle>),
}

pub struct FinishedBundle {
    pub bundle: Bundle,
    /// What a file with the bundle should be called.
    pub file_name: String,
    /// This is `None` if the user asked for no verification.
    pub report: Option<VerifyReport>,
}

impl FinishedBundle {
    /// Gives a reason to doubt a bundle that has passed.
    pub fn warning(&self) -> Option<&Message> {
        self.report.as_ref()?.warning.as_ref()
    }

    fn has_failed_verification(&self) -> bool {
        self.report.as_ref().is_some_and(|report| !report.result.ok)
    }
}

/// A solution, and the online judge that it is to be sent to.
pub struct Submission<'a> {
    pub problem: &'a Problem,
    pub solution: &'a Solution,
    /// The online judge's compilers, libraries and size limit.
    pub profile: &'a Profile,
    pub verification: Option<Verification>,
}

impl Submission<'_> {
    pub fn make_bundle(&self, session: &Session) -> Result<BundleResult> {
        // A build of the unbundled solution tells which files and crates it uses.
        let source = &self.solution.source;
        let request = self.problem.build_request(source);
        let built = session.with_worker(|worker| Ok(session.build(worker, request)))?;
        let artifact = match built.map_err(|failure| failure.with_source_heading(source)) {
            Ok(built) => built.artifact,
            Err(BuildError::DoesNotCompile(message)) => {
                return Ok(BundleResult::Refused(message.into()));
            }
            Err(BuildError::Unable(error)) => return Err(error),
        };
        let crates = session.with_worker(|worker| {
            rust::crates_of(&mut session.start_build(worker, request), &artifact)
        })?;
        // The staging area is a temporary folder in which the bundle is built, away from the user's
        // files.
        let staging = session.with_worker(|worker| {
            let build = &mut session.start_build(worker, request);
            StagingArea::new(build, self.profile, &artifact.inputs, &crates)
        })?;
        let places = &session.builder.places;
        let verifier = Verifier {
            session,
            problem: self.problem,
            solution: self.solution,
            online_problem: &self.with_allowed_edition(&places.root)?,
            staging: &staging,
            profile: self.profile,
        };
        let parts = BundleParts {
            places,
            source,
            inputs: &artifact.inputs,
            crates: &crates.graph,
            profile: self.profile,
            stage: &staging,
            optional: if self.would_notice_a_missing_library() {
                Optional::LeftOut
            } else {
                Optional::Inlined
            },
        };

        let first_try = self.bundle_and_verify(&parts, &verifier)?;
        // A bundle that fails may need one of the optional libraries that were left out.
        if let BundleResult::Finished(first) = &first_try
            && first.has_failed_verification()
            && let Some(library) = first.bundle.left_out.first()
            && let Some(second) = self.retry_with_optional_libraries(library, parts, &verifier)?
        {
            return Ok(BundleResult::Finished(second));
        }
        Ok(first_try)
    }

    /// Gives the problem with a Rust edition that the online judge has.
    fn with_allowed_edition(&self, root: &Path) -> Result<Problem> {
        let mut problem = self.problem.clone();
        let allowed = &self.profile.editions;
        if let Some(&newest) = allowed.last()
            && !allowed.contains(&&*rust::edition(root, &problem.settings)?)
        {
            problem.settings.edition = Some(newest);
        }
        Ok(problem)
    }

    /// Whether the verification would fail if the bundle lacked a library that it needs. Only then
    /// is it safe to leave an optional one out.
    fn would_notice_a_missing_library(&self) -> bool {
        let language = self.solution.source.language();
        let is_compiled = language.is_some_and(|language| !language.is_interpreted());
        match self.verification {
            None => false,
            Some(Verification::Compile) => is_compiled,
            Some(Verification::Cases) => is_compiled || !self.problem.cases.is_empty(),
        }
    }

    fn bundle_and_verify(&self, parts: &BundleParts, verifier: &Verifier) -> Result<BundleResult> {
        let Verifier {
            session,
            staging,
            online_problem,
            ..
        } = *verifier;
        let request = BuildRequest {
            online: Some(&staging.online),
            ..online_problem.build_request(&staging.source)
        };
        let bundle = session.with_worker(|worker| {
            bundle::bundle(&mut session.start_build(worker, request), parts)
        })?;
        if !parts.fits(&bundle) {
            return Ok(BundleResult::Refused(self.too_large(&bundle)));
        }
        let report = match self.verification {
            Some(depth) => Some(verifier.verify(&bundle, depth)?),
            None => None,
        };
        let stem = bundle
            .stem
            .clone()
            .unwrap_or(self.problem.name.replace('/', "_"));
        let extension = staging.source.path.extension().unwrap_or_default();
        let file_name = format!("{stem}.{}", extension.display());
        Ok(BundleResult::Finished(Box::new(FinishedBundle {
            bundle,
            file_name,
            report,
        })))
    }

    /// Bundles again with the optional libraries, of which `library` is one. Returns `None` unless
    /// that makes the bundle pass.
    fn retry_with_optional_libraries(
        &self,
        library: &str,
        parts: BundleParts,
        verifier: &Verifier,
    ) -> Result<Option<Box<FinishedBundle>>> {
        let parts = BundleParts {
            optional: Optional::Inlined,
            ..parts
        };
        if let BundleResult::Finished(mut finished) = self.bundle_and_verify(&parts, verifier)?
            && let Some(report) = &mut finished.report
            && report.result.ok
        {
            let library = escape(library);
            let text = format!(
                "{library} is inlined: the solution treats it as optional, but fails without it"
            );
            report.notes.push(text.into());
            return Ok(Some(finished));
        }
        Ok(None)
    }

    fn too_large(&self, bundle: &Bundle) -> Message {
        let library_bytes: usize = bundle.pieces.iter().map(|(_, bytes)| bytes).sum();
        let own_bytes = bundle.text.len().saturating_sub(library_bytes);
        let mut parts = bundle.pieces.clone();
        parts.push((self.solution.source.label.clone(), own_bytes));
        parts.sort_by_key(|&(_, bytes)| Reverse(bytes));
        let largest: Vec<String> = parts
            .iter()
            .take(MAX_NAMED_PARTS)
            .map(|(name, bytes)| format!("{name} ({})", size(*bytes as u64)))
            .collect();
        let actual = size(bundle.text.len() as u64);
        let limit = size(self.profile.size_limit.unwrap_or_default());
        Message::new(
            format!(
                "even minified, the bundle is {actual}, and {} takes {limit}",
                self.profile.name
            ),
            format!("the largest parts are {}", largest.join(", ")),
        )
    }
}
