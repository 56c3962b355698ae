//! Joins arguments into a command line, and splits one. Windows does not give a program a list of
//! arguments, but a single line, which the program splits itself.

use std::ffi::OsString;
use std::io;

/// Quotes an argument, if it needs that, by the rules of Microsoft's C runtime. By those, a run of
/// backslashes stands for itself, unless a quote follows it: then it has to be doubled.
pub fn quote_argument(argument: &str) -> String {
    if !argument.is_empty() && !argument.contains([' ', '\t', '\n', '"', '*', '?', '\'']) {
        return argument.to_owned();
    }
    let mut quoted = String::from('"');
    let mut trailing_backslashes: usize = 0;
    for character in argument.chars() {
        if character == '"' {
            // This doubles the backslashes before the quote, and adds one to escape the quote.
            quoted += &"\\".repeat(trailing_backslashes + 1);
        }
        quoted.push(character);
        if character == '\\' {
            trailing_backslashes += 1;
        } else {
            trailing_backslashes = 0;
        }
    }
    quoted += &"\\".repeat(trailing_backslashes);
    quoted.push('"');
    quoted
}

/// Returns the command line for an ordinary program.
pub fn line_for_program(argv: &[OsString]) -> String {
    let words: Vec<String> = argv
        .iter()
        .map(|argument| quote_argument(&argument.to_string_lossy()))
        .collect();
    words.join(" ")
}

/// Returns the command line with which cmd.exe runs a batch file. cmd.exe has rules of its own, and
/// no way to quote some characters, so an argument with one of those is an error.
pub fn line_for_batch_file(argv: &[OsString]) -> io::Result<String> {
    let mut words: Vec<String> = Vec::new();
    for argument in argv {
        let word = argument.to_string_lossy();
        if word.contains(['"', '%', '\r', '\n']) {
            let message = format!("a batch file cannot be given `{word}`: it has a quote or a %");
            return Err(io::Error::other(message));
        }
        // The file may pass the word on to a program, for which a backslash at its end would escape
        // the closing quote.
        let extra_backslash = if word.ends_with('\\') { "\\" } else { "" };
        words.push(format!("\"{word}{extra_backslash}\""));
    }
    let command = words.join(" ");
    // `/d` skips AutoRun commands, `/e:on` enables extensions, `/v:off` keeps `!` literal, and
    // `/s /c` runs what is between the outer quotes.
    Ok(format!("cmd.exe /d /e:on /v:off /s /c \"{command}\""))
}

/// Splits a command that the user typed into words. Either kind of quote holds a word together.
pub fn split_typed_command(command: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    // This is `None` between words. An empty word is one that was typed as `""`.
    let mut current_word: Option<String> = None;
    let mut open_quote: Option<char> = None;
    for character in command.chars() {
        match (open_quote, character) {
            (None, ' ' | '\t') => {
                if let Some(word) = current_word.take() {
                    words.push(word);
                }
            }
            (None, '"' | '\'') => {
                open_quote = Some(character);
                current_word.get_or_insert_default();
            }
            (Some(quote), _) if quote == character => open_quote = None,
            _ => current_word.get_or_insert_default().push(character),
        }
    }
    if let Some(word) = current_word {
        words.push(word);
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_word_stays_one_word() {
        let argv = [r"C:\a\b", "", r"a b\", r#"x\"y"#, "*"].map(OsString::from);
        assert_eq!(line_for_program(&argv), r#"C:\a\b "" "a b\\" "x\\\"y" "*""#);
        assert_eq!(
            split_typed_command(r#"C:\gdb  -ex 'b main' """#),
            [r"C:\gdb", "-ex", "b main", ""]
        );
    }

    #[test]
    fn a_batch_file_gets_no_command_out_of_an_argument() {
        let line = line_for_batch_file(&["a.bat".into(), "x&y".into()]).unwrap();
        assert!(line.ends_with(r#"""a.bat" "x&y"""#));
        for unquotable in ["%PATH%", "\"&calc"] {
            assert!(line_for_batch_file(&[unquotable.into()]).is_err());
        }
    }
}
