//! Fills the placeholders of a language's command.

use std::ffi::OsString;

#[derive(Clone, Default, Hash)]
pub struct PlaceholderValues(Vec<(&'static str, Vec<OsString>)>);

impl PlaceholderValues {
    pub fn set(
        &mut self,
        name: &'static str,
        values: impl IntoIterator<Item = impl Into<OsString>>,
    ) {
        self.0.retain(|known| known.0 != name);
        self.0
            .push((name, values.into_iter().map(Into::into).collect()));
    }

    /// A placeholder that is a whole word becomes any number of arguments.
    /// Values are never searched for placeholders themselves.
    pub fn fill(&self, template: &[String]) -> Vec<OsString> {
        let mut arguments: Vec<OsString> = Vec::new();
        for word in template {
            match self.leading(word) {
                Some((values, "")) => arguments.extend_from_slice(values),
                _ => arguments.push(self.fill_word(word)),
            }
        }
        arguments
    }

    fn fill_word(&self, mut word: &str) -> OsString {
        let mut filled = OsString::new();
        while let Some(start) = word.find('{') {
            filled.push(&word[..start]);
            let (value, rest) = match self.leading(&word[start..]) {
                Some((values, rest)) => (values.join(" ".as_ref()), rest),
                None => ("{".into(), &word[start + 1..]),
            };
            filled.push(value);
            word = rest;
        }
        filled.push(word);
        filled
    }

    /// The values of the placeholder that `text` starts with, and the rest of `text`.
    fn leading<'a>(&self, text: &'a str) -> Option<(&[OsString], &'a str)> {
        let (name, rest) = text.strip_prefix('{')?.split_once('}')?;
        self.0
            .iter()
            .find(|known| known.0 == name)
            .map(|known| (&known.1[..], rest))
    }
}
