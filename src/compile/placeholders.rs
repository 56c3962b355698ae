//! Fills the placeholders in a command's template, such as `{flags}` in `g++ {flags} {source}`.

use std::ffi::{OsStr, OsString};

#[derive(Clone, Default, Hash)]
pub struct PlaceholderValues {
    placeholders: Vec<Placeholder>,
}

#[derive(Clone, Hash)]
struct Placeholder {
    /// The name has no braces.
    name: &'static str,
    values: Vec<OsString>,
}

impl PlaceholderValues {
    /// Gives the placeholder `{name}` these values, in place of any that it had.
    pub fn set(
        &mut self,
        name: &'static str,
        values: impl IntoIterator<Item = impl Into<OsString>>,
    ) {
        self.placeholders
            .retain(|placeholder| placeholder.name != name);
        self.placeholders.push(Placeholder {
            name,
            values: values.into_iter().map(Into::into).collect(),
        });
    }

    /// Returns the words of `template` with their placeholders filled.
    ///
    /// A placeholder that is a whole word becomes one argument for each of its values. Inside a
    /// longer word, its values are joined with spaces. An unknown placeholder stays as it is, and
    /// values are never searched for placeholders themselves.
    pub fn fill(&self, template: &[String]) -> Vec<OsString> {
        let mut arguments: Vec<OsString> = Vec::new();
        for word in template {
            if let Some(placeholder) = self.placeholder_at_start(word)
                && placeholder.written_length() == word.len()
            {
                arguments.extend_from_slice(&placeholder.values);
            } else {
                arguments.push(self.fill_within_word(word));
            }
        }
        arguments
    }

    fn fill_within_word(&self, word: &str) -> OsString {
        let mut filled = OsString::new();
        let mut rest = word;
        while let Some(brace) = rest.find('{') {
            filled.push(&rest[..brace]);
            rest = &rest[brace..];
            if let Some(placeholder) = self.placeholder_at_start(rest) {
                filled.push(placeholder.values.join(OsStr::new(" ")));
                rest = &rest[placeholder.written_length()..];
            } else {
                filled.push("{");
                rest = &rest[1..];
            }
        }
        filled.push(rest);
        filled
    }

    fn placeholder_at_start(&self, text: &str) -> Option<&Placeholder> {
        let (name, _) = text.strip_prefix('{')?.split_once('}')?;
        self.placeholders
            .iter()
            .find(|placeholder| placeholder.name == name)
    }
}

impl Placeholder {
    /// Returns the length of the name with its braces.
    fn written_length(&self) -> usize {
        self.name.len() + "{}".len()
    }
}
