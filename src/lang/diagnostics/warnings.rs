//! Picks the warnings out of a compiler's output, and reduces each to one line.

use std::fmt;

use crate::lang::scan::text::{contains_any, starts_with_any};
use crate::settings::Language;

/// The flags that turn warnings on start like this.
const WARNING_FLAGS: [&str; 5] = ["-W", "--warn", "--force-warn", "-pedantic", "-Xlint"];
/// These flags start with `-W` too, but pass options on to another tool, or turn warnings off.
const OTHER_W_FLAGS: [&str; 4] = ["-Wl,", "-Wa,", "-Wp,", "-Wno-"];

#[derive(Clone, Debug, PartialEq)]
pub struct Warning {
    /// The place has the form `path:line` or `path:line:column`.
    pub place: String,
    pub text: String,
}

/// A kind of fault that a warning can point to, and that no run-time check can catch. Such a warning
/// is offered as the cause of a wrong answer, and the kind that comes first here is preferred.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Suspicion {
    /// A variable may be read before it is set.
    Uninitialised,
    /// A `long` or `long long` is converted to an `int`.
    Narrowing,
}

impl fmt::Display for Warning {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}: warning: {}", self.place, self.text)
    }
}

/// Tells whether the command or the flags in the language's settings turn warnings on.
pub fn asks_for_warnings(language: &Language) -> bool {
    let mut flags = language.flags.iter().chain(&language.compile);
    flags
        .any(|flag| starts_with_any(flag, &WARNING_FLAGS) && !starts_with_any(flag, &OTHER_W_FLAGS))
}

/// Lists the warnings that are about the user's code, each once. Given a text, `first_users_place`
/// returns the first `file:line` in it whose file is one of the user's.
pub fn parse_warnings(
    compiler_output: &str,
    first_users_place: impl Fn(&str) -> Option<String>,
) -> Vec<Warning> {
    let mut warnings: Vec<Warning> = Vec::new();
    // Before a warning in a system header, GCC lists the calls that led there. The warning is then
    // shown at the last of those calls that is in the user's code, whose place this holds.
    let mut users_call: Option<String> = None;
    let mut lines = compiler_output.lines().peekable();
    while let Some(line) = lines.next() {
        let warning = if let Some(text) = line.strip_prefix("warning: ") {
            // rustc warns only of the crate that it compiles, and gives the place on the next line.
            let next_line = lines.peek().copied().unwrap_or_default();
            let place = next_line.trim_start().strip_prefix("--> ");
            place.map(|place| Warning {
                place: place.to_owned(),
                text: text.to_owned(),
            })
        } else if let Some(warning) = parse_one_line_warning(line) {
            if first_users_place(&warning.place).is_some() {
                Some(warning)
            } else {
                users_call.map(|place| Warning { place, ..warning })
            }
        } else {
            if contains_any(line, &["inlined from", "required from"]) {
                users_call = first_users_place(line).or(users_call);
            }
            continue;
        };
        users_call = None;
        if let Some(warning) = warning
            && !warnings.contains(&warning)
        {
            warnings.push(warning);
        }
    }
    warnings
}

/// Parses a line such as `a.cpp:3:5: warning: unused`, or Python's form of it.
fn parse_one_line_warning(line: &str) -> Option<Warning> {
    let (place, text) = line
        .split_once(": warning: ")
        .or_else(|| line.split_once(": SyntaxWarning: "))?;
    Some(Warning {
        place: place.to_owned(),
        text: text.to_owned(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_compilers_warnings_come_out_alike() {
        let output = "\
warning: unused variable: `x`
 --> a.rs:2:9
  |
warning: 1 warning emitted
a.cpp: In function 'int main()':
a.cpp:3:5: warning: unused
    3 | int x;
    inlined from 'int main()' at a.cpp:7:
/usr/include/x.h:9:1: warning: unset
/usr/include/y.h:1:1: warning: not ours";
        let own_place =
            |text: &str| Some(text[text.find("a.cpp")?..].trim_end_matches(':').to_owned());
        let lines: Vec<String> = parse_warnings(output, own_place)
            .iter()
            .map(Warning::to_string)
            .collect();
        assert_eq!(
            lines,
            [
                "a.rs:2:9: warning: unused variable: `x`",
                "a.cpp:3:5: warning: unused",
                "a.cpp:7: warning: unset"
            ]
        );
    }
}
