//! Windows hands a program one line, which the program splits into arguments itself.

use std::ffi::{OsStr, OsString};
use std::io;
use std::os::windows::ffi::OsStrExt;

/// As system calls take a text.
pub fn wide(text: impl AsRef<OsStr>) -> Vec<u16> {
    text.as_ref().encode_wide().chain([0]).collect()
}

/// By the rules of Microsoft's C runtime: backslashes are plain, unless a quote follows them.
pub fn quoted(word: &str) -> String {
    if !word.is_empty() && !word.contains([' ', '\t', '\n', '"', '*', '?', '\'']) {
        return word.to_owned();
    }
    let (mut text, mut backslashes) = (String::from('"'), 0);
    for letter in word.chars() {
        text += &"\\".repeat(if letter == '"' { backslashes + 1 } else { 0 });
        backslashes = if letter == '\\' { backslashes + 1 } else { 0 };
        text.push(letter);
    }
    text + &"\\".repeat(backslashes) + "\""
}

pub fn for_program(argv: &[OsString]) -> String {
    argv.iter()
        .map(|word| quoted(&word.to_string_lossy()))
        .collect::<Vec<_>>()
        .join(" ")
}

/// The line for cmd.exe, which has rules of its own, and no way to quote some characters.
pub fn for_batch_file(argv: &[OsString]) -> io::Result<String> {
    let mut words: Vec<String> = Vec::new();
    for word in argv.iter().map(|word| word.to_string_lossy()) {
        if word.contains(['"', '%', '\r', '\n']) {
            let fault = format!("a batch file cannot be given `{word}`: it has a quote or a %");
            return Err(io::Error::other(fault));
        }
        // The file may pass it on to a program, for which a backslash would escape the quote.
        words.push(format!(
            "\"{word}{}\"",
            if word.ends_with('\\') { "\\" } else { "" }
        ));
    }
    Ok(format!(
        "cmd.exe /d /e:on /v:off /s /c \"{}\"",
        words.join(" ")
    ))
}

/// The words of a typed command. Either kind of quote holds a word together.
pub fn split(command: &str) -> Vec<String> {
    let (mut words, mut word, mut open): (Vec<String>, Option<String>, _) =
        (Vec::new(), None, None);
    for letter in command.chars() {
        match (open, letter) {
            (None, ' ' | '\t') => words.extend(word.take()),
            (None, '"' | '\'') => (open, word) = (Some(letter), word.or(Some(String::new()))),
            (Some(quote), _) if quote == letter => open = None,
            _ => word.get_or_insert_default().push(letter),
        }
    }
    words.extend(word);
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_word_stays_one_word() {
        let argv = [r"C:\a\b", "", r"a b\", r#"x\"y"#, "*"].map(OsString::from);
        assert_eq!(for_program(&argv), r#"C:\a\b "" "a b\\" "x\\\"y" "*""#);
        assert_eq!(
            split(r#"C:\gdb  -ex 'b main' """#),
            [r"C:\gdb", "-ex", "b main", ""]
        );
    }

    #[test]
    fn a_batch_file_gets_no_command_out_of_an_argument() {
        assert!(
            for_batch_file(&["a.bat".into(), "x&y".into()])
                .unwrap()
                .ends_with(r#"""a.bat" "x&y"""#)
        );
        assert!(
            ["%PATH%", "\"&calc"]
                .iter()
                .all(|word| for_batch_file(&[word.into()]).is_err())
        );
    }
}
