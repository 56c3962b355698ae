//! Writes many edits of a C or C++ source into one *combined source*, in which the variable
//! `judge_mutant` chooses one of them, and reads the compiler's errors about it.
//!
//! A *site* is a part of the source with several versions. A condition `c` becomes
//! `(judge_mutant != 17 ? c : edited)`, and a statement becomes an `if`.

use std::ops::RangeInclusive;

use crate::lang::edits::{
    Combined, CombinedWriter, Diagnostic, Edit, Site, SiteForm, SiteSyntax, line_in_combined,
};
use crate::lang::precompiled::STANDARD_HEADER;
use crate::lang::scan::c::{logical_lines, parse_directive};
use crate::lang::scan::text::{BYTE_ORDER_MARK, contains_any};

/// This declares `judge_mutant`, and sets it from the environment.
const PRELUDE: &str = include_str!("prelude.h");

const SYNTAX: SiteSyntax = SiteSyntax {
    before_unedited,
    after_unedited,
    version,
    end: |site| match site.form {
        SiteForm::Statement => "}".to_owned(),
        _ => ")".to_owned(),
    },
};

pub fn combine(source: &str, sites: &[Site], edits: &[&Edit]) -> Combined {
    let source = &without_optimising_pragmas(source);
    let mut prelude_position = source.len() - source.trim_start_matches(BYTE_ORDER_MARK).len();
    // GCC loads a precompiled header only before any code.
    let mut line_end = 0;
    for line in logical_lines(source) {
        line_end += line.written.len();
        let is_directive = parse_directive(&line.code).is_some();
        if is_directive && line.written.contains(STANDARD_HEADER) {
            prelude_position = line_end;
            break;
        }
        if !is_directive
            && !line
                .code
                .trim_matches(|mark: char| mark.is_whitespace() || mark == BYTE_ORDER_MARK)
                .is_empty()
        {
            break;
        }
    }
    let mut writer = CombinedWriter::new(source, sites, edits, &SYNTAX);
    writer.copy(0..prelude_position);
    writer.write(PRELUDE);
    writer.copy(prelude_position..source.len());
    writer.finish()
}

/// Such pragmas would slow the compiler down, and keep it from using the precompiled header. They
/// become spaces, so that all other code stays at its place.
fn without_optimising_pragmas(source: &str) -> String {
    let mut kept = String::new();
    for line in logical_lines(source) {
        let is_optimising = parse_directive(&line.code).is_some_and(|directive| {
            directive.name == "pragma" && contains_any(directive.operand, &["optimiz", "target"])
        });
        if is_optimising && !source.contains("intrin.h") {
            kept += &" ".repeat(line.written.len() - 1);
            kept.push('\n');
        } else {
            kept += &line.written;
        }
    }
    kept
}

/// Gives the expression for the number of the chosen version.
fn chosen_number(site: &Site) -> &'static str {
    if site.may_run_in_compiler {
        "(__builtin_is_constant_evaluated() ? 0 : judge_mutant)"
    } else {
        "judge_mutant"
    }
}

fn before_unedited(site: &Site, numbers: RangeInclusive<usize>) -> String {
    let chosen = chosen_number(site);
    let test = format!(
        "{chosen} < {} || {chosen} > {}",
        numbers.start(),
        numbers.end()
    );
    match site.form {
        SiteForm::Statement => format!("{{ if ({test}) {{ "),
        _ => format!("({test} ? {}", opening_of_value(site)),
    }
}

fn after_unedited(site: &Site) -> String {
    match site.form {
        SiteForm::Statement => " }".to_owned(),
        _ => closing_of_value(site).to_owned(),
    }
}

fn version(site: &Site, number: Option<usize>, text: &str) -> String {
    let test = number.map(|number| format!("{} == {number}", chosen_number(site)));
    if site.form == SiteForm::Statement {
        let choice = test.map(|test| format!("if ({test}) ")).unwrap_or_default();
        return format!("else {choice}{{ {text} }}");
    }
    let choice = test.map(|test| format!("{test} ? ")).unwrap_or_default();
    format!(
        ": {choice}{}{text}{}",
        opening_of_value(site),
        closing_of_value(site)
    )
}

/// All versions of an expression are converted to one type.
fn opening_of_value(site: &Site) -> String {
    match &site.form {
        SiteForm::Condition => "((".to_owned(),
        SiteForm::Effect => "(void)(".to_owned(),
        SiteForm::ValueLike(model) => format!("((__typeof__({model}))("),
        SiteForm::Value | SiteForm::Statement => "(".to_owned(),
    }
}

fn closing_of_value(site: &Site) -> &'static str {
    match site.form {
        SiteForm::Condition => ") ? 1 : 0)",
        // GCC blames a bad cast on the token after it, which has to be on the same line.
        SiteForm::ValueLike(_) => "))",
        _ => ")",
    }
}

/// GCC says which use of a template failed before the error, and Clang in a note after it.
pub fn read_errors(output: &str) -> Vec<Diagnostic> {
    let mut errors: Vec<Diagnostic> = Vec::new();
    let mut lines_of_uses: Vec<usize> = Vec::new();
    for message in output.lines() {
        let line = line_in_combined(message);
        if message.contains(": error: ") || message.contains(": fatal error: ") {
            let mut lines: Vec<usize> = line.into_iter().collect();
            lines.append(&mut lines_of_uses);
            errors.push(Diagnostic {
                lines,
                missing_function: None,
            });
        } else if let Some((_, quoted)) = message.split_once("undefined reference to ") {
            // C lets a program call a function that was never declared, such as `max`.
            errors.push(Diagnostic {
                lines: Vec::new(),
                missing_function: Some(quoted.trim_matches(['`', '\'']).to_owned()),
            });
        } else if let Some(line) = line {
            if !message.contains(": note: ") {
                lines_of_uses.push(line);
            } else if let Some(error) = errors.last_mut() {
                error.lines.push(line);
            }
        }
    }
    errors
}
