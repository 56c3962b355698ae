//! Finds headers, and inlines them along a hand-made trace in place of a preprocessor's.

use std::collections::{BTreeMap, BTreeSet};

use super::directives::replace_has_includes;
use super::files::{Header, SourceFile, read_all_files};
use super::inline;
use super::trace::{Inclusion, Trace};
use crate::bundle::parts::Layout;
use crate::bundle::tests::{Project, text_of};
use crate::settings::Language;

fn files_of(project: &Project) -> Vec<SourceFile> {
    read_all_files(&project.parts(), &Language::default(), &project.entry).unwrap()
}

/// Inlines a guarded header that the solution includes twice, and then once more under `LOCAL`.
fn inlined(layout: Layout) -> String {
    let project = Project::new(&[
        (
            "p.cpp",
            "#include \"a.h\"\n#include \"a.h\"\n#ifdef LOCAL\n#include \"a.h\"\n#endif\n\
             int main() {} // Mine.\n",
        ),
        ("a.h", "#pragma once\n// Remark.\n\n    int a; // More.\n\n"),
    ]);
    let first = Inclusion {
        file: 1,
        has_code: true,
        children: BTreeMap::new(),
    };
    let second = Inclusion {
        file: 1,
        has_code: false,
        children: BTreeMap::new(),
    };
    let solution = Inclusion {
        file: 0,
        has_code: true,
        children: [(0, first), (1, second)].into(),
    };
    let trace = Trace {
        solution,
        installed_here: BTreeSet::new(),
    };
    let bundle = inline(&project.parts(), &files_of(&project), &trace, layout);
    text_of(&bundle).to_owned()
}

#[test]
fn a_header_is_inlined_once_and_an_include_that_does_not_happen_stays() {
    assert_eq!(
        inlined(Layout::Readable),
        "// Remark.\n\n    int a; // More.\n\
         #ifdef LOCAL\n#include \"a.h\"\n#endif\nint main() {} // Mine.\n"
    );
}

#[test]
fn only_headers_are_minified() {
    assert_eq!(
        inlined(Layout::Minified),
        "int a;\n#ifdef LOCAL\n#include \"a.h\"\n#endif\nint main() {} // Mine.\n"
    );
}

#[test]
fn each_header_is_local_or_on_the_judge_or_missing() {
    let mut project = Project::new(&[
        (
            "p.cpp",
            "#include <vector>\n#include <sys/mman.h>\n#include <immintrin.h>\n\
             #include <atcoder/dsu>\n#include \"bits/stdc++.h\"\n#include \"lib/a.h\"\n\
             #include <absent.h>\n// #include \"commented.h\"\n",
        ),
        ("lib/a.h", "#include \"b.h\"\n"),
        ("lib/b.h", "#include \"../lib/a.h\"\n"),
        ("bits/stdc++.h", ""),
    ]);
    project.provide("atcoder");
    let files = files_of(&project);
    let paths: Vec<_> = files.iter().map(|file| file.path.clone()).collect();
    assert_eq!(
        paths,
        ["p.cpp", "lib/a.h", "lib/b.h"].map(|name| project.path(name))
    );

    let expected = [
        ("<vector>", Header::OnOnlineJudge),
        ("<sys/mman.h>", Header::OnOnlineJudge),
        ("<immintrin.h>", Header::OnOnlineJudge),
        ("<atcoder/dsu>", Header::OnOnlineJudge),
        ("\"bits/stdc++.h\"", Header::OnOnlineJudge),
        ("\"lib/a.h\"", Header::Local(1)),
        ("<absent.h>", Header::Missing),
    ];
    assert_eq!(files[0].headers.len(), expected.len());
    for (name, header) in expected {
        assert!(files[0].headers[name] == header, "{name}");
    }
    assert!(files[2].headers["\"../lib/a.h\""] == Header::Local(1));
}

#[test]
fn only_the_header_tests_that_have_an_answer_become_numbers() {
    let answer = |name: &str| match name {
        "\"yes.h\"" => Some(true),
        "<no.h>" => Some(false),
        _ => None,
    };
    let line = "#if __has_include(\"yes.h\") && __has_include ( <no.h> ) || __has_include(<other>)";
    assert_eq!(
        replace_has_includes(line, answer),
        "#if 1 && 0 || __has_include(<other>)"
    );
}
