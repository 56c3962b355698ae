//! Bundles small Python projects, and checks which modules go in and how they are written.

use super::find::absolute_name;
use super::{IMPORTER, bundle, minify, string_literal};
use crate::bundle::parts::{Bundle, Optional};
use crate::bundle::tests::{Project, piece_names, text_of};

fn bundled(project: &Project) -> Bundle {
    bundle(&project.parts(), &project.entry).unwrap()
}

#[test]
fn modules_go_between_the_future_imports_and_the_rest_of_the_solution() {
    let project = Project::new(&[
        (
            "p.py",
            "'Docs.'\nfrom __future__ import division\nimport pack.part\n",
        ),
        ("pack/__init__.py", ""),
        ("pack/part.py", "N = 1\r\n"),
    ]);
    let expected = format!(
        "'Docs.'\nfrom __future__ import division\n\
         # The modules that this solution imports.\n_bundled = {{}}\n\n\
         _bundled[\"pack/__init__.py\"] = r''''''\n\n\
         _bundled[\"pack/part.py\"] = r'''N = 1\n'''\n\n\n\
         {IMPORTER}import pack.part\n"
    );
    assert_eq!(text_of(&bundled(&project)), expected);
}

#[test]
fn relative_and_star_imports_are_followed_and_other_modules_are_left() {
    let project = Project::new(&[
        ("p.py", "import sys\nfrom pack import *\n"),
        ("pack/__init__.py", "__all__ = ['listed']\n"),
        ("pack/listed.py", "from .inner import deep\n"),
        ("pack/inner/deep.py", "from ..shared import N\n"),
        (
            "pack/shared.py",
            "N = 1\nif __name__ == '__main__':\n    import pack.unused\n",
        ),
        ("pack/unused.py", ""),
    ]);
    assert_eq!(
        piece_names(&bundled(&project)),
        [
            "pack",
            "pack.inner",
            "pack.inner.deep",
            "pack.listed",
            "pack.shared"
        ]
    );
}

#[test]
fn a_package_may_add_a_folder_to_its_path() {
    let project = Project::new(&[
        ("p.py", "import pack.tree\n"),
        (
            "pack/__init__.py",
            "import os\n__path__.append(os.path.join(__path__[0], 'graphs'))\n",
        ),
        ("pack/graphs/tree.py", ""),
    ]);
    assert_eq!(piece_names(&bundled(&project)), ["pack", "pack.tree"]);
}

#[test]
fn an_import_within_try_is_inlined_or_left_out_as_asked() {
    let solution = "try:\n    import aid\nexcept ImportError:\n    pass\n";
    let mut project = Project::new(&[("p.py", solution), ("aid.py", "")]);
    assert_eq!(piece_names(&bundled(&project)), ["aid"]);

    project.optional = Optional::LeftOut;
    let without = bundled(&project);
    assert_eq!(text_of(&without), solution);
    assert_eq!(without.left_out, ["aid"]);
}

#[test]
fn a_missing_module_is_an_error_unless_the_judge_provides_it() {
    let solution = "import sys\nimport far_away.part\n";
    let mut project = Project::new(&[("p.py", solution)]);
    let error = bundle(&project.parts(), &project.entry).err().unwrap();
    let message = error.message().to_string();
    assert!(
        message.starts_with("cannot bundle p.py:2: `far_away` is not"),
        "{message}"
    );

    project.provide("far_away");
    assert_eq!(text_of(&bundled(&project)), solution);
}

#[test]
fn a_relative_name_starts_from_its_package_and_cannot_leave_the_top_one() {
    assert_eq!(absolute_name("x.y", "a.b").as_deref(), Some("x.y"));
    assert_eq!(absolute_name(".", "a.b").as_deref(), Some("a.b"));
    assert_eq!(absolute_name(".x", "a.b").as_deref(), Some("a.b.x"));
    assert_eq!(absolute_name("..x", "a.b").as_deref(), Some("a.x"));
    assert_eq!(absolute_name("...x", "a.b"), None);
}

#[test]
fn a_module_is_escaped_only_if_it_has_both_kinds_of_long_quotes() {
    assert_eq!(string_literal("a = '\\n'"), "r'''a = '\\n'\n'''");
    assert_eq!(string_literal("'''a'''\n"), "r\"\"\"'''a'''\n\"\"\"");
    assert_eq!(
        string_literal("\"\"\"'''\\n\"\"\"\n"),
        "'''\"\"\"\\'\\'\\'\\\\n\"\"\"\n'''"
    );
}

#[test]
fn minifying_empties_docstrings_and_drops_lines_without_code() {
    let text = "# Remark.\ndef f():\n    \"\"\"Two\n    lines.\"\"\"\n\nx = '# text'\n";
    assert_eq!(minify(text), "def f():\n    ''\nx = '# text'\n");
}
