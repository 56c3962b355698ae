//! Colours a spec, the description of a problem's input, for the terminal.

use crate::input::Spec;
use crate::report::style::{CAUTION, QUIET, paint};
use crate::text::escape;

/// Gives the spec's text in colour. A comment line stands out, since it names a guarantee of the
/// statement that is not checked. The mark `# guess`, on a rule that was only observed, is faint.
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
