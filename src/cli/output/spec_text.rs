//! Colours an input spec for the terminal.

use crate::input::Spec;
use crate::report::style::{CAUTION, QUIET, paint};
use crate::text::escape;

/// A comment line stands out, since it names a guarantee that is not checked.
pub fn coloured_spec(spec: &Spec) -> String {
    let mut text = String::new();
    for line in spec.to_string().lines() {
        let line = escape(line);
        if line.starts_with('#') {
            text += &paint(CAUTION, line);
        } else {
            text += &line.replace("# guess", &paint(QUIET, "# guess"));
        }
        text.push('\n');
    }
    text
}
