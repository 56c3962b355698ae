//! Tells the user about the files of their own machine that a *bundle* names. The bundle is the one
//! source file that is to be submitted, and a `Profile` describes the online judge that gets it.
//!
//! The online judge has none of those files. While a bundle is verified, each such path in it gets
//! a suffix, so that opening the file fails here as it would there.

use super::verify_report::VerifyReport;
use crate::bundle::{HIDING_SUFFIX, UserPath};
use crate::compile::Source;
use crate::error::Message;
use crate::results::SolutionResult;
use crate::settings::Profile;
use crate::text::{clip, escape};

const INLINING_ADVICE: &str = "only what is imported or included is inlined, so import or include the file, or paste it into the solution";
const MAX_PATH_CHARACTERS: usize = 200;

/// Finds which of the user's paths a failure's message names, as "No such file" messages do.
pub fn path_named_in_failure<'a>(
    result: &SolutionResult,
    own_paths: &'a [UserPath],
) -> Option<&'a UserPath> {
    let case_messages = result.cases.iter().map(|case| &case.finding.message);
    for message in case_messages.chain([&result.message]).flatten() {
        if !message.contains(HIDING_SUFFIX) {
            continue;
        }
        let as_written = message.replace(HIDING_SUFFIX, "");
        // A folder's path is part of the paths of its files, so the longest match is the one meant.
        let named = own_paths
            .iter()
            .filter(|path| as_written.contains(&path.written))
            .max_by_key(|path| path.written.len());
        if named.is_some() {
            return named;
        }
    }
    None
}

/// Adds the note for a bundle that fails without the file at `path`.
pub fn report_needed_path(report: &mut VerifyReport, path: &UserPath, profile: &Profile) {
    let text = format!(
        "it needs {}, which {} does not have",
        shown(path),
        profile.title()
    );
    report.notes.push(Message::new(text, INLINING_ADVICE));
}

/// Mentions a file that a passing bundle names, since the cases may not have reached the code that
/// opens it. A file of code in the solution's own language is probably loaded, and gets a warning.
pub fn report_paths_in_code(
    report: &mut VerifyReport,
    own_paths: &[UserPath],
    source: &Source,
    profile: &Profile,
) {
    let files: Vec<&UserPath> = own_paths
        .iter()
        .filter(|path| path.is_file && path.is_in_code)
        .collect();
    let is_loadable = |path: &UserPath| {
        source.language().is_some_and(|language| {
            language.is_interpreted() && language.owns(path.written.as_ref())
        })
    };
    let text_for = |path: &UserPath| {
        format!(
            "it names {}, which {} does not have",
            shown(path),
            profile.title()
        )
    };
    if report.warning.is_none()
        && let Some(path) = files.iter().find(|path| is_loadable(path))
    {
        report.warning = Some(Message::new(text_for(path), INLINING_ADVICE));
    } else if let Some(path) = files.first() {
        let help = "the bundle passed the cases without that file, but another input may need it";
        report.notes.push(Message::new(text_for(path), help));
    }
}

fn shown(path: &UserPath) -> String {
    clip(&escape(&path.written), MAX_PATH_CHARACTERS)
}
