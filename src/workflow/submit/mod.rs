//! Makes a file to submit, proves it as its judge would, and hands it over.

mod delivery;
mod send;
mod verify;

use std::cmp::Reverse;

pub use send::Sender;
pub use verify::{Proof, Verification};

use crate::bundle::{self, Bundle, BundleParts, Optional, StagingArea};
use crate::compile::{BuildError, BuildRequest};
use crate::error::{Message, Result};
use crate::judge::Session;
use crate::lang::{self, rust};
use crate::problem::{Problem, Solution};
use crate::settings::Profile;
use crate::text::{escape, size};
use verify::Trial;

const NAMED_PIECES: usize = 5;

pub enum Outcome {
    /// It does not compile, or is too large.
    Refused(Message),
    Made(Box<Made>),
}

pub struct Made {
    pub bundle: Bundle,
    /// What a file with the bundle should be called.
    pub file_name: String,
    /// `None` if it was not verified.
    pub proof: Option<Proof>,
}

pub struct Submission<'a> {
    pub problem: &'a Problem,
    pub solution: &'a Solution,
    pub profile: &'a Profile,
    pub verification: Option<Verification>,
}

impl Submission<'_> {
    pub fn make(&self, session: &Session) -> Result<Outcome> {
        let (source, profile) = (&self.solution.source, self.profile);
        let request = self.problem.request(source);
        let built = session
            .with_worker(|worker| Ok(lang::build(&mut session.start_build(worker, request))))?;
        let artifact = match built.map_err(|failure| failure.naming(source)) {
            Err(BuildError::DoesNotCompile(said)) => return Ok(Outcome::Refused(said.into())),
            built => built.map_err(BuildError::into_error)?.artifact,
        };
        let used = session.with_worker(|worker| {
            rust::crates_of(&mut session.start_build(worker, request), &artifact)
        })?;
        let (places, inputs) = (&session.builder.places, &artifact.inputs);
        let stage = &session.with_worker(|worker| {
            StagingArea::new(
                &mut session.start_build(worker, request),
                profile,
                inputs,
                &used,
            )
        })?;
        let mut staged = self.problem.clone();
        if !profile.editions.is_empty()
            && !profile
                .editions
                .contains(&&*rust::edition(&places.root, &staged.settings)?)
        {
            staged.settings.edition = profile.editions.last().copied();
        }
        let trial = Trial {
            session,
            problem: self.problem,
            solution: self.solution,
            staged: &staged,
            stage,
        };

        let attempt = |optional: Optional| -> Result<Outcome> {
            let parts = BundleParts {
                places,
                source,
                inputs,
                crates: &used.graph,
                profile,
                stage,
                optional,
            };
            let request = BuildRequest {
                online: Some(&stage.online),
                ..staged.request(&stage.source)
            };
            let bundle = session.with_worker(|worker| {
                bundle::bundle(&mut session.start_build(worker, request), &parts)
            })?;
            if !parts.fits(&bundle) {
                return Ok(Outcome::Refused(self.too_large(&bundle)));
            }
            let proof = self
                .verification
                .map(|depth| trial.prove(&bundle, depth, profile))
                .transpose()?;
            let stem = bundle
                .stem
                .clone()
                .unwrap_or(self.problem.name.replace('/', "_"));
            let file_name = format!(
                "{stem}.{}",
                stage.source.path.extension().unwrap_or_default().display()
            );
            Ok(Outcome::Made(
                Made {
                    bundle,
                    file_name,
                    proof,
                }
                .into(),
            ))
        };
        // On the judge an optional library is not there. That is only safe to copy if a check would notice the lack.
        let is_compiled = source
            .language()
            .is_some_and(|language| !language.is_interpreted());
        let is_run =
            self.verification == Some(Verification::Cases) && !self.problem.cases.is_empty();
        let is_checked = is_run || is_compiled && self.verification.is_some();
        let first = attempt(if is_checked {
            Optional::LeftOut
        } else {
            Optional::Inlined
        })?;
        if let Outcome::Made(made) = &first
            && made.proof.as_ref().is_some_and(|proof| !proof.result.ok)
            && let Some(name) = made.bundle.left_out.first()
            && let Outcome::Made(mut second) = attempt(Optional::Inlined)?
            && let Some(proof) = second.proof.as_mut().filter(|proof| proof.result.ok)
        {
            let text = format!(
                "it takes {} only if that is there, but fails without, so that is inlined",
                escape(name)
            );
            proof.notes.push(text.into());
            return Ok(Outcome::Made(second));
        }
        Ok(first)
    }

    fn too_large(&self, Bundle { text, pieces, .. }: &Bundle) -> Message {
        let own = text
            .len()
            .saturating_sub(pieces.iter().map(|piece| piece.1).sum());
        let mut pieces = [&pieces[..], &[(self.solution.source.label.clone(), own)]].concat();
        pieces.sort_by_key(|piece| Reverse(piece.1));
        let named = |(name, bytes): &(String, usize)| format!("{name} ({})", size(*bytes as u64));
        let largest: Vec<String> = pieces.iter().take(NAMED_PIECES).map(named).collect();
        let (actual, limit) = (
            size(text.len() as u64),
            size(self.profile.size_limit.unwrap_or_default()),
        );
        Message::new(
            format!(
                "even minified, the bundle is {actual}, and {} takes {limit}",
                self.profile.name
            ),
            format!("the largest parts are {}", largest.join(", ")),
        )
    }
}
