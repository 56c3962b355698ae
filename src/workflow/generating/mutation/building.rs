//! Builds *mutants*, which are versions of a solution with one edit each.
//!
//! Most edits have a *site*, a part of the source of which one program can hold several versions.
//! Hundreds of those go into one *combined* program, which is a shortcut. Any other edit is built
//! *alone*, just as the solution itself is. A *wave* is the edits that are built at one time. All
//! builds are in scratch folders.

use std::sync::Arc;

use tempfile::TempDir;

use super::blame::{Blame, blame};
use super::subject::Subject;
use crate::compile::{BuildError, BuildRequest, EditedSource, Variant};
use crate::error::Result;
use crate::files::unwritable;
use crate::judge::{CHECKS_SLOWDOWN, Session, Worker, build_with_checks};
use crate::lang::Built;
use crate::lang::edits::{Edit, EditKind, EditList, Site};
use crate::problem::Problem;

/// It takes about this much text to choose a version.
const BYTES_PER_EDIT: usize = 24;
/// Each combined program repeats the solution, so a wave is not split into more than this many.
const MAX_PROGRAMS_PER_WAVE: usize = 4;
/// The compiler runs at most this often for one combined program. One error may hide another.
const MAX_ATTEMPTS: usize = 16;

#[derive(Clone)]
pub struct Mutant<'a> {
    pub edit: &'a Edit,
    pub program: Built,
    /// The same combined program with no edit chosen. This is `None` if the edit was built alone.
    pub unedited: Option<Arc<Built>>,
    /// The build is deleted with the last mutant that uses it.
    _folder: Arc<TempDir>,
}

impl<'a> Mutant<'a> {
    fn alone(edit: &'a Edit, program: Built, folder: Arc<TempDir>) -> Self {
        Self {
            edit,
            program,
            unedited: None,
            _folder: folder,
        }
    }
}

/// An edit that does not compile is in neither list.
#[derive(Default)]
pub struct BuiltWave<'a> {
    /// The most natural edit is first.
    pub mutants: Vec<Mutant<'a>>,
    /// The edits that a combined program could not hold after all.
    pub left_out: Vec<&'a Edit>,
}

enum Task<'a> {
    Combined(Vec<&'a Edit>),
    Alone(&'a Edit),
}

pub struct MutantBuilder<'a> {
    session: &'a Session,
    pub subject: &'a Subject,
    sites: &'a [Site],
    /// How the solution itself is built, and the result.
    request: BuildRequest<'a>,
    pub original: Built,
}

impl<'a> MutantBuilder<'a> {
    pub fn new(
        session: &'a Session,
        subject: &'a Subject,
        edits: &'a EditList,
        problem: &'a Problem,
        original: &Built,
    ) -> Self {
        Self {
            session,
            subject,
            sites: &edits.sites,
            request: problem.build_request(&subject.source),
            original: original.clone(),
        }
    }

    fn is_interpreted(&self) -> bool {
        let language = self.subject.source.language();
        language.is_some_and(|language| language.is_interpreted())
    }

    /// Tells how much of a combined source an edit takes up. That is little if nothing is compiled.
    pub fn bytes_in_combined(&self, edit: &Edit) -> usize {
        match edit.site {
            Some(site) if !self.is_interpreted() => BYTES_PER_EDIT + self.sites[site].span.len(),
            _ => BYTES_PER_EDIT,
        }
    }

    /// Builds the first edits into a few combined programs, and each of the others alone.
    pub fn build_wave(&self, combined: &[&'a Edit], alone: &[&'a Edit]) -> Result<BuiltWave<'a>> {
        let mut program_count = self.session.jobs().min(MAX_PROGRAMS_PER_WAVE);
        if self.is_interpreted() {
            program_count = 1;
        }
        let mut groups: Vec<Vec<&Edit>> = vec![Vec::new(); program_count];
        for (position, &edit) in combined.iter().enumerate() {
            groups[position % program_count].push(edit);
        }
        let mut tasks: Vec<Task> = groups.into_iter().map(Task::Combined).collect();
        tasks.extend(alone.iter().copied().map(Task::Alone));

        self.session.progress.begin("building edits", 0);
        let parts = self.session.map(&tasks, |worker, task| match task {
            Task::Combined(edits) => self.build_combined(worker, edits, Variant::Optimised),
            Task::Alone(edit) => Ok(BuiltWave {
                mutants: self.build_alone(worker, edit)?.into_iter().collect(),
                left_out: Vec::new(),
            }),
        })?;
        let mut built = BuiltWave::default();
        for mut part in parts {
            built.mutants.append(&mut part.mutants);
            built.left_out.append(&mut part.left_out);
        }
        sort_most_natural_first(&mut built.mutants);
        Ok(built)
    }

    /// Builds the edited source as the solution is built. Returns `None` if it does not compile.
    fn build_alone(&self, worker: &mut Worker, edit: &'a Edit) -> Result<Option<Mutant<'a>>> {
        let folder = self.new_folder()?;
        let text = edit.applied_to(&self.subject.text);
        match self
            .session
            .build(worker, self.request_for(&text, &folder, None))
        {
            Ok(program) => Ok(Some(Mutant::alone(edit, program, folder))),
            Err(BuildError::DoesNotCompile(_)) => Ok(None),
            Err(BuildError::Unable(error)) => Err(error),
        }
    }

    /// Gives a mutant that was built alone as it is, and builds one of a combined program again.
    pub fn build_for_real(
        &self,
        worker: &mut Worker,
        mutant: &Mutant<'a>,
    ) -> Result<Option<Mutant<'a>>> {
        match mutant.unedited {
            Some(_) => self.build_alone(worker, mutant.edit),
            None => Ok(Some(mutant.clone())),
        }
    }

    /// Builds the edited source with run-time checks on. Returns `None` if the language has no such
    /// checks.
    pub fn build_checked(&self, worker: &mut Worker, edit: &'a Edit) -> Result<Option<Mutant<'a>>> {
        let folder = self.new_folder()?;
        let edited = edit.applied_to(&self.subject.text);
        // A combined source compiles sooner, as it has no pragmas that ask for optimisation.
        let text = (self.subject.editing.combine)(&edited, &[], &[]).text;
        let request = self.request_for(&text, &folder, Some(Variant::Diagnostic));
        let program = build_with_checks(self.session, worker, request)?;
        Ok(program.map(|program| Mutant::alone(edit, self.choose(&program, 0), folder)))
    }

    /// Does the same for several edits that have sites, in one program where it can.
    pub fn build_checked_together(
        &self,
        worker: &mut Worker,
        edits: &[&'a Edit],
    ) -> Result<Vec<Mutant<'a>>> {
        let mut built = self.build_combined(worker, edits, Variant::Diagnostic)?;
        for edit in built.left_out {
            built.mutants.extend(self.build_checked(worker, edit)?);
        }
        Ok(built.mutants)
    }

    /// Builds edits that have sites into as few programs as it can. Those that the compiler refuses
    /// are dropped, and the rest are compiled again.
    fn build_combined(
        &self,
        worker: &mut Worker,
        edits: &[&'a Edit],
        variant: Variant,
    ) -> Result<BuiltWave<'a>> {
        let editing = self.subject.editing;
        let mut built = BuiltWave::default();
        let mut groups: Vec<Vec<&Edit>> = vec![edits.to_vec()];
        let mut attempts: usize = 0;
        while let Some(mut group) = groups.pop() {
            if group.is_empty() || attempts == MAX_ATTEMPTS {
                built.left_out.append(&mut group);
                continue;
            }
            attempts += 1;
            let combined = (editing.combine)(&self.subject.text, self.sites, &group);
            let folder = self.new_folder()?;
            let request = self.request_for(&combined.text, &folder, Some(variant));
            let compiler_output = match self.session.build(worker, request) {
                Ok(program) => {
                    let unedited = Arc::new(self.choose(&program, 0));
                    for (edit, lines) in group.into_iter().zip(combined.mutants) {
                        built.mutants.push(Mutant {
                            edit,
                            program: self.choose(&program, lines.number),
                            unedited: Some(unedited.clone()),
                            _folder: folder.clone(),
                        });
                    }
                    continue;
                }
                Err(BuildError::DoesNotCompile(output)) => output,
                Err(BuildError::Unable(error)) => return Err(error),
            };
            let errors = (editing.read_errors)(&compiler_output);
            match blame(&errors, &combined.mutants, &group, self.sites) {
                Blame::Edits(positions) => {
                    let mut refused = take_out(&mut group, &positions);
                    refused.retain(|edit| may_compile_alone(edit));
                    built.left_out.append(&mut refused);
                }
                Blame::Sites(positions) => built.left_out.extend(take_out(&mut group, &positions)),
                Blame::Unknown if group.len() == 1 => built.left_out.append(&mut group),
                Blame::Unknown => groups.push(split_off_suspects(&mut group)),
            }
            groups.push(group);
        }
        sort_most_natural_first(&mut built.mutants);
        Ok(built)
    }

    fn choose(&self, combined: &Built, number: usize) -> Built {
        let mut chosen = combined.clone();
        (self.subject.editing.choose)(&mut chosen.program, number);
        chosen
    }

    fn new_folder(&self) -> Result<Arc<TempDir>> {
        let scratch = self.session.builder.cache.scratch();
        let folder = TempDir::with_prefix_in("edit", scratch);
        Ok(Arc::new(
            folder.map_err(|cause| unwritable(scratch, cause))?,
        ))
    }

    /// `combined_variant` is the kind of build for a combined source, and `None` for any other.
    fn request_for<'b>(
        &'b self,
        text: &'b str,
        folder: &'b TempDir,
        combined_variant: Option<Variant>,
    ) -> BuildRequest<'b> {
        let mut request = self.request;
        request.edited = Some(EditedSource {
            text,
            folder: folder.path(),
            original: &self.original.artifact,
            is_combined: combined_variant.is_some(),
        });
        if let Some(variant) = combined_variant {
            request.variant = variant;
            request.runs_often = true;
        }
        if combined_variant == Some(Variant::Diagnostic) {
            request.limits = request.limits.relaxed(CHECKS_SLOWDOWN);
        }
        request
    }
}

fn sort_most_natural_first(mutants: &mut [Mutant]) {
    mutants.sort_by_key(|mutant| (mutant.edit.cost, mutant.edit.span.start, &mutant.edit.new));
}

/// Tells this of an edit that a combined program has refused. A variable's new type can change what
/// a lambda returns, and all versions of a lambda's body have to return one type.
fn may_compile_alone(edit: &Edit) -> bool {
    edit.kind == EditKind::IntegerType && !edit.variables.is_empty()
}

/// Splits edits that do not compile together, so that one part is likely to. A new name is the
/// usual cause of an error elsewhere, since it can change a type that the compiler infers.
fn split_off_suspects<'a>(edits: &mut Vec<&'a Edit>) -> Vec<&'a Edit> {
    let is_suspect = |edit: &Edit| edit.kind == EditKind::Name && edit.stand_in.is_none();
    edits.sort_by_key(|edit| (is_suspect(edit), edit.site));
    let mut middle = edits.partition_point(|edit| !is_suspect(edit));
    if middle == 0 || middle == edits.len() {
        middle = edits.len() / 2;
    }
    edits.split_off(middle)
}

fn take_out<'a>(edits: &mut Vec<&'a Edit>, positions: &[usize]) -> Vec<&'a Edit> {
    let mut taken: Vec<&Edit> = Vec::new();
    for (position, edit) in std::mem::take(edits).into_iter().enumerate() {
        if positions.contains(&position) {
            taken.push(edit);
        } else {
            edits.push(edit);
        }
    }
    taken
}
