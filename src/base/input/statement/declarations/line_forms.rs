//! Gathers the *forms* of the line that a problem statement is describing, such as `1 l r` and
//! `2 x`, and adds them to the layout as one step. The *tag* of a form is its fixed first token.
//!
//! A form is *written* if the statement shows it like that, and does not only describe it.

use super::forms::WrittenForm;
use super::model::{Declaration, LineForm, Position, Step};
use super::prose::ProseReader;
use crate::input::statement::table::{Meaning, Part};

impl ProseReader<'_> {
    pub(super) fn start_form(&mut self, tag: &str) {
        self.blanks.clear();
        self.first_on_line = self.layout.declarations.len();
        // A form that is spoken of again becomes the last, so that it gets the new values.
        let known = self.forms.iter().position(|form| form.tag == tag);
        let form = match known {
            Some(index) => self.forms.remove(index),
            None => LineForm {
                tag: tag.to_owned(),
                fields: Vec::new(),
            },
        };
        self.first_on_line = form.fields.first().copied().unwrap_or(self.first_on_line);
        self.forms.push(form);
    }

    /// Gives the current form the `0` of "three integers: 0, l and r" as its tag, if there is one.
    pub(super) fn take_listed_tag(&mut self, listed: &[usize], position: Position) -> bool {
        let (Some(form), Some(&first)) = (self.forms.last_mut(), listed.first()) else {
            return false;
        };
        let before_names = &self.sentences[position.sentence].tokens[position.token + 1..first];
        let Some(tag) = before_names
            .iter()
            .find(|token| token.text.parse::<u8>().is_ok())
        else {
            return false;
        };
        form.tag.clone_from(&tag.text);
        true
    }

    /// Gives the current form the `+` of "a query of the first type has the character '+', and then
    /// x" as its tag, in place of the type's number.
    pub(super) fn take_quoted_tag(&mut self, position: Position) {
        let sentence = &self.sentences[position.sentence];
        let mut cues = sentence.claims_meaning(Meaning::Part(Part::QueryType));
        let follows_cue = cues.any(|cue| cue.span().end < position.token);
        let Some(form) = self.forms.last_mut() else {
            return;
        };
        let declarations = &self.layout.declarations;
        let is_unnamed = |&field: &usize| declarations[field].written.is_empty();
        if follows_cue
            && !self.are_forms_written
            && form.tag.parse::<u8>().is_ok()
            && form.fields.iter().all(is_unnamed)
        {
            sentence.tokens[position.token]
                .text
                .trim_matches('"')
                .clone_into(&mut form.tag);
            // "The character" has made a blank for what has turned out to be the tag.
            form.fields.clear();
            self.blanks.clear();
            self.first_on_line = declarations.len();
        }
    }

    pub(super) fn add_written_form(&mut self, written: &WrittenForm, sentence: usize) {
        if !self.are_forms_written {
            self.forms.clear();
            self.are_forms_written = true;
        }
        if self
            .forms
            .iter()
            .any(|form| form.tag == written.tag && !form.fields.is_empty())
        {
            return;
        }
        self.start_form(&written.tag);
        let tokens = &self.sentences[sentence].tokens;
        for &token in &written.names {
            let mut declaration =
                Declaration::new(&tokens[token].text, Position { sentence, token });
            let mut series = self.sentences[sentence].series.iter();
            declaration.count = series
                .find(|series| series.position == token)
                .and_then(|series| series.count.clone());
            self.add_value(declaration);
        }
    }

    /// Adds the step for the forms of the line that has been described, if it has any.
    pub(super) fn finish_forms(&mut self) {
        let mut forms = std::mem::take(&mut self.forms);
        let are_written = std::mem::take(&mut self.are_forms_written);
        if forms.len() < 2 || forms.iter().all(|form| form.fields.is_empty()) {
            // "If t = 1, the cell has the weight w" only looked like a form.
            let fields = forms.into_iter().flat_map(|form| form.fields);
            self.layout.steps.extend(fields.map(Step::Value));
            return;
        }
        // In "t and v. If t = 1, then x follows", all forms share what was declared before them.
        let mut shared: Vec<usize> = Vec::new();
        for step in self.layout.steps.iter().rev() {
            let Step::Value(index) = step else { break };
            shared.insert(0, *index);
        }
        let before_shared = self.layout.steps.iter().rev().nth(shared.len());
        if !matches!(before_shared, Some(Step::Rows(_))) {
            // Those values are of an earlier line, since the statement has not announced the rows.
            shared.clear();
        }
        if let Some((&tag, after_tag)) = shared.split_first() {
            self.layout.declarations[tag].is_tag = true;
            // The blanks of "three integers. The first is t. If t = 1, ..." belong to the forms.
            let mut named = after_tag.to_vec();
            named.retain(|&index| !self.layout.declarations[index].written.is_empty());
            if !are_written {
                for form in &mut forms {
                    form.fields.splice(..0, named.iter().copied());
                }
            }
        }
        forms.sort_by(|left, right| left.tag.cmp(&right.tag));
        let place = self.layout.steps.len() - shared.len();
        self.layout.steps.insert(
            place,
            Step::Forms {
                forms,
                replaced_steps: shared.len(),
            },
        );
    }
}
