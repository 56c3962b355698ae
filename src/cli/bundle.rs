//! `judge bundle`

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use super::console;
use super::flag_tables::SettingFlags;
use super::options::{Global, ProblemArg};
use crate::error::{Result, bail};
use crate::files::{Existing, Shown, already_exists, write};
use crate::import::companion::problem_page;
use crate::process::filesystem::real_path;
use crate::process::shell;
use crate::report::failure;
use crate::report::style::{self, BAD, CAUTION, GOOD, paint};
use crate::results::{Detail, Status};
use crate::settings::Profile;
use crate::text::{count, escape, size};
use crate::workflow::submit::{Made, Outcome, Proof, Sender, Submission, Verification};
use crate::workspace::{SelectionRequest, sole_solution};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Verify {
    /// Only that it builds alone
    Compile,
    /// That it passes every case too
    Cases,
}

#[derive(Args)]
pub struct BundleArgs {
    #[command(flatten)]
    target: ProblemArg,
    /// The solution to bundle [default: the problem's own]
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,
    /// Write to this file in place of stdout
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Put it on the clipboard in place of stdout
    #[arg(long)]
    copy: bool,
    /// Send it with the `submit` command of judge.toml; without one, copy it and print the problem's URL
    #[arg(long, conflicts_with = "no_verify")]
    submit: bool,
    /// Build it as this judge does, within its size limit: codeforces, atcoder or kattis
    #[arg(long = "for", value_name = "JUDGE")]
    profile: Option<String>,
    /// How far to check the bundle
    #[arg(long, value_enum, value_name = "DEPTH", default_value = "cases")]
    verify: Verify,
    /// Do not compile and judge the bundle
    #[arg(long, conflicts_with = "verify")]
    no_verify: bool,
    /// Replace the output file if it exists, and submit in spite of a warning
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    settings: SettingFlags,
}

pub fn bundle(global: &Global, args: &BundleArgs) -> Result<Status> {
    let request = SelectionRequest::solution(&args.solution);
    let (workspace, problem) = &global.problem(&args.settings, &args.target, request)?;
    let (config, any, url) = (
        &workspace.config,
        Profile::default(),
        problem.settings.url.as_deref(),
    );
    let profile = match &args.profile {
        Some(name) => config.profiles.get(name)?,
        None => url
            .filter(|_| args.submit)
            .and_then(|url| config.profiles.at(url))
            .unwrap_or(&any),
    };
    let solution = sole_solution(problem)?;
    let source = &solution.source;
    if let Some(output) = args.output.as_ref().filter(|output| output.exists()) {
        if real_path(output)? == real_path(&source.path)? {
            let label = &source.label;
            bail!(
                "{label} is the solution itself",
                help = "write the bundle to another file"
            );
        } else if !args.force && output.is_file() {
            return Err(already_exists(output));
        }
    }
    let command = profile
        .submit
        .as_ref()
        .or(config.submit.as_ref())
        .filter(|_| args.submit);
    let sender = command
        .map(|words| Sender::new(words, problem, solution, profile))
        .transpose()?;
    let verification = match args.verify {
        _ if args.no_verify => None,
        Verify::Compile => Some(Verification::Compile),
        Verify::Cases => Some(Verification::Cases),
    };
    let submission = Submission {
        problem,
        solution,
        profile,
        verification,
    };
    let (outcome, outbox) = global.in_session(workspace, |session| {
        Ok((
            submission.make(session)?,
            session.builder.cache.folder_for_user("submit"),
        ))
    })?;
    let Made {
        bundle,
        file_name,
        proof,
    } = match outcome {
        Outcome::Made(made) => *made,
        Outcome::Refused(message) => {
            console::errors(&[message]);
            return Ok(Status::Failed);
        }
    };

    let judge = if profile.name.is_empty() {
        String::new()
    } else {
        format!(" for {}", escape(&profile.name))
    };
    let title = format!(
        "bundle of {}: {}{judge}",
        escape(&source.label),
        size(bundle.text.len() as u64)
    );
    if let Some(Proof { result, notes, .. }) = proof.as_ref().filter(|proof| !proof.result.ok) {
        let block = failure::solution_block(result, None, Detail::Brief);
        console::remark(&format!(
            "{} {title}, {}\n{block}\n",
            paint(BAD, '✗'),
            result.verdict
        ));
        console::notes(notes);
        console::remark(if args.submit {
            "Nothing was submitted.\n"
        } else {
            "Nothing was written. --no-verify skips this check.\n"
        });
        return Ok(if result.has_judge_error() {
            Status::Unable
        } else {
            Status::Failed
        });
    }
    let warning = proof.as_ref().and_then(|proof| proof.warning.as_ref());
    let is_held = args.submit && warning.is_some() && !args.force;
    let file = outbox.join(file_name);
    let fates = if is_held {
        String::new()
    } else {
        deliver(args, &bundle.text, sender.is_some(), &file)?
    };
    let mark = if warning.is_some() {
        paint(CAUTION, '!')
    } else {
        paint(GOOD, '✓')
    };
    console::remark(&format!(
        "{mark} {title}, {}{fates}\n",
        verdict(proof.as_ref(), args.verify)
    ));
    console::notes(proof.as_ref().map_or(&[], |proof| &proof.notes));
    warning
        .into_iter()
        .for_each(|warning| console::remark(&style::warning(warning)));
    if is_held {
        console::remark("Nothing was submitted. --force submits it all the same.\n");
        return Ok(Status::Failed);
    } else if let Some(sender) = sender {
        // A failure to show the command's output must not cut a submission short.
        let mut show = |output: &[u8]| _ = console::emit(output);
        if let Some(rejection) = sender.send(&file, &workspace.root, &mut show)? {
            console::notes(&[rejection]);
            return Ok(Status::Failed);
        }
    } else if args.submit {
        let page = url.map(|url| problem_page(url).unwrap_or(url.to_owned()));
        let place = page.map_or("on the problem's page".to_owned(), |url| {
            format!("at {}", escape(url))
        });
        console::print(&format!("Submit it {place}\n"))?;
    }
    Ok(Status::Passed)
}

fn verdict(proof: Option<&Proof>, verify: Verify) -> String {
    let Some(Proof {
        result, unanswered, ..
    }) = proof
    else {
        return paint(CAUTION, "not verified");
    };
    let passed = format!(
        "{} on {}",
        paint(GOOD, result.verdict),
        count(result.cases.len() - unanswered, "case")
    );
    let clean = format!(
        "ran cleanly on {} with no answer",
        count(*unanswered, "case")
    );
    match (result.cases.len() - unanswered, unanswered) {
        _ if verify == Verify::Compile => paint(CAUTION, "it compiles, and was not run"),
        (0, 0) => paint(
            CAUTION,
            "it compiles, but there are no cases to judge it on",
        ),
        (0, _) => paint(CAUTION, clean),
        (_, 0) => passed,
        _ => format!("{passed}, and {clean}"),
    }
}

/// Puts the text where it is wanted, and says where. `file` is for `--submit`.
fn deliver(args: &BundleArgs, text: &[u8], has_command: bool, file: &Path) -> Result<String> {
    let mut fates = String::new();
    let written = |path: &Path| format!("; written to {}", escape(path.shown()));
    if let Some(output) = &args.output {
        write(output, text, Existing::replace_if(args.force))?;
        fates += &written(output);
    }
    let is_by_hand = args.submit && !has_command;
    let is_copied = (args.copy || is_by_hand) && shell::copy_to_clipboard(text);
    if is_copied {
        fates += "; copied to the clipboard";
    } else if args.copy {
        bail!(
            "there is no clipboard to copy to",
            help = "install wl-clipboard or xclip, or write a file with -o"
        );
    }
    if args.submit {
        write(file, text, Existing::Replace)?;
        fates.extend((is_by_hand && fates.is_empty()).then(|| written(file)));
    } else if fates.is_empty() {
        console::emit(text)?;
    }
    Ok(fates)
}
