//! Catches misspelt placeholders, such as `{sorce}`, in a command that a settings file gives.

use crate::error::{Result, bail};
use crate::text::suggest;

/// Fails if the `command` has a placeholder whose name is not among the `known` ones.
pub fn check_placeholders(command: &[String], known: &[&str]) -> Result<()> {
    for word in command {
        for after_brace in word.split('{').skip(1) {
            if let Some((name, _rest)) = after_brace.split_once('}')
                && looks_like_a_placeholder(name)
                && !known.contains(&name)
            {
                bail!(
                    "unknown placeholder `{{{name}}}`",
                    help = "{}",
                    suggest(name, known.iter().copied())
                );
            }
        }
    }
    Ok(())
}

/// A command may have braces for other reasons, as in `{}`, `${1}` or `${HOME}`. Only a lower-case
/// word of three or more letters is taken for a placeholder.
fn looks_like_a_placeholder(name: &str) -> bool {
    let is_name_byte = |byte: u8| byte.is_ascii_lowercase() || byte == b'_';
    name.len() > 2 && name.bytes().all(is_name_byte)
}
