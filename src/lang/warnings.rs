//! A compiler's warnings, one line each.

use std::fmt;

use crate::settings::Language;

/// They pass options on, or turn warnings off.
const NOT_REQUESTS: [&str; 4] = ["-Wl,", "-Wa,", "-Wp,", "-Wno-"];

#[derive(Clone, Debug, PartialEq)]
pub struct Warning {
    /// `path:line`, and perhaps `:column`.
    pub place: String,
    pub text: String,
}

/// A fault that no run-time check can catch, but that a compiler can suspect.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Suspicion {
    Uninitialised,
    Narrowing,
}

impl fmt::Display for Warning {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}: warning: {}", self.place, self.text)
    }
}

pub fn asks_for_warnings(language: &Language) -> bool {
    language.flags.iter().chain(&language.compile).any(|flag| {
        ["-W", "--warn", "--force-warn", "-pedantic", "-Xlint"]
            .iter()
            .any(|it| flag.starts_with(it))
            && !NOT_REQUESTS.iter().any(|it| flag.starts_with(it))
    })
}

/// `own_place` finds the first place in a text that is in the user's code.
pub fn parse(said: &str, own_place: impl Fn(&str) -> Option<String>) -> Vec<Warning> {
    let mut warnings: Vec<Warning> = Vec::new();
    let mut caller: Option<String> = None;
    let lines: Vec<&str> = said.lines().collect();
    for (line, next) in lines.iter().zip(lines.iter().skip(1).chain([&""])) {
        let named = [": warning: ", ": SyntaxWarning: "]
            .iter()
            .find_map(|it| line.split_once(it));
        let (place, text) = match (line.strip_prefix("warning: "), named) {
            // rustc gives the place on the next line.
            (Some(text), _) => (
                next.trim_start().strip_prefix("--> ").map(str::to_owned),
                text,
            ),
            // In a system header, it is about the user's call that led there.
            (_, Some((place, text))) if own_place(place).is_none() => (caller.take(), text),
            (_, Some((place, text))) => (Some(place.to_owned()), text),
            _ if line.contains("inlined from") || line.contains("required from") => {
                caller = own_place(line).or(caller);
                continue;
            }
            _ => continue,
        };
        caller = None;
        let warning = place.map(|place| Warning {
            place,
            text: text.to_owned(),
        });
        warnings.extend(warning.filter(|it| !warnings.contains(it)));
    }
    warnings
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_compilers_warnings_come_out_alike() {
        let said = "warning: unused variable: `x`\n --> a.rs:2:9\n  |\nwarning: 1 warning emitted\n\
            a.cpp: In function 'int main()':\na.cpp:3:5: warning: unused\n    3 | int x;\n\
            \x20   inlined from 'int main()' at a.cpp:7:\n/usr/include/x.h:9:1: warning: unset\n\
            /usr/include/y.h:1:1: warning: not ours";
        let own = |text: &str| Some(text[text.find("a.cpp")?..].trim_end_matches(':').to_owned());
        let lines: Vec<String> = parse(said, own).iter().map(Warning::to_string).collect();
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
