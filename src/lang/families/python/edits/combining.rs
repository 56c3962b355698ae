//! Writes a *combined* script, which holds a Python source and many edits of it. Its argument is
//! the number of the edit to make before the source is run, or 0 for none.

use serde_json::json;

use crate::lang::edits::{Combined, Edit, MutantLines, Site};
use crate::lang::scan::python::{Guard, imports, is_standard};

/// The source runs in the script's own globals, as it would in a script of its own.
const RUNNER: &str = r#"
judge_start, judge_end, judge_new = judge_edits[int(judge_sys.argv.pop())]
judge_edited = judge_source[:judge_start] + judge_new.encode() + judge_source[judge_end:]
exec(compile(judge_edited.decode().lstrip("\ufeff"), __file__, "exec"))
"#;

pub fn combine(source: &str, _sites: &[Site], edits: &[&Edit]) -> Combined {
    let mut combined = Combined::default();
    let text = &mut combined.text;
    *text += "import sys as judge_sys\n";
    // The interpreter that the runs are forked from loads what a script imports at its top level.
    for import in imports(source) {
        if import.guard == Guard::None && is_standard(&import.module) {
            *text += &format!("import {} as judge_module\n", import.module);
        }
    }
    // A string in JSON is one in Python too.
    *text += &format!("judge_source = {}.encode()\n", json!(source));
    *text += "judge_edits = (\n(0, 0, \"\"),\n";
    for (position, edit) in edits.iter().enumerate() {
        *text += &format!(
            "({}, {}, {}),\n",
            edit.span.start,
            edit.span.end,
            json!(edit.new)
        );
        combined.mutants.push(MutantLines {
            number: position + 1,
            ..MutantLines::default()
        });
    }
    *text += ")";
    *text += RUNNER;
    combined
}
