//! Reads the make rules in which gcc and rustc list what they read.

use std::path::{Path, PathBuf};

use super::inputs::Inputs;
use crate::process::filesystem::path_from;

pub fn note(root: &Path, rules: &[u8], inputs: &mut Inputs) {
    inputs.note_read(root, prerequisites(rules));
    let text = String::from_utf8_lossy(rules);
    let variables = text
        .lines()
        .filter_map(|line| line.strip_prefix("# env-dep:"));
    inputs.note_variables(
        variables
            .filter_map(|it| it.split('=').next())
            .map(str::to_owned),
    );
}

fn prerequisites(mut rest: &[u8]) -> Vec<PathBuf> {
    let mut files: Vec<PathBuf> = Vec::new();
    let (mut name, mut is_past_targets) = (Vec::new(), false);
    loop {
        rest = match rest {
            [b'\\', b'\n', tail @ ..] | [b'\\', b'\r', b'\n', tail @ ..] => tail,
            [b'\r', b'\n', ..] => &rest[1..],
            [b'\\', escaped @ (b' ' | b'#' | b':'), tail @ ..]
            | [b'$', escaped @ b'$', tail @ ..] => {
                name.push(*escaped);
                tail
            }
            [] | [b' ' | b'\n', ..] => {
                let word = std::mem::take(&mut name);
                if is_past_targets && !word.is_empty() {
                    files.push(path_from(&word));
                }
                let [separator, tail @ ..] = rest else {
                    return files;
                };
                // rustc's comments come last.
                if *separator == b'\n' && tail.starts_with(b"#") {
                    return files;
                }
                is_past_targets = *separator == b' ' && (is_past_targets || word.ends_with(b":"));
                tail
            }
            [byte, tail @ ..] => {
                name.push(*byte);
                tail
            }
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_rule_counts_and_names_are_unescaped() {
        let rules = b"a.o: a.c my\\ lib/a$$.h \\\n 1:2.h\nb.o: b.c\n\nb.c:\n\n# env-dep:A=x: y\n";
        assert_eq!(
            prerequisites(rules),
            ["a.c", "my lib/a$.h", "1:2.h", "b.c"].map(PathBuf::from)
        );
        let windows = b"C:\\o\\a.exe: a.c \\\r\n C:\\my\\ lib\\b.h\r\n";
        assert_eq!(
            prerequisites(windows),
            ["a.c", r"C:\my lib\b.h"].map(PathBuf::from)
        );
    }
}
