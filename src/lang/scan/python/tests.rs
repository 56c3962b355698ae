//! Tests of the scanner of Python.

use super::*;

#[test]
fn imports_are_found_however_they_are_written_and_only_in_code() {
    for (text, names) in [
        ("import a, b.c as d; import e", "a b.c e"),
        (
            "from .import a\nfrom ..b import(c as d, # x\r\n e,)",
            ". .a ..b ..b.c ..b.e",
        ),
        ("from a \\\r\n  import*", "a a.*"),
        ("if x: import a", "a"),
        ("'''\nimport a\n'''\n# import b\nx = \"\\\"; import c\"", ""),
        ("x = __import__('a.b'); import_module('c' + d)", "a.b"),
    ] {
        let found: Vec<String> = imports(text).iter().flat_map(Imported::names).collect();
        assert_eq!(found.join(" "), names, "{text}");
    }
}

#[test]
fn python_2_is_told_by_what_only_it_has() {
    for python_2 in [
        "print 1",
        "inp = raw_input\nprint(inp())",
        "#!/usr/bin/python2\nprint(1)",
    ] {
        assert!(is_python_2(python_2), "{python_2}");
    }
    for python_3 in [
        "print(1)",
        "raw_input = input",
        "try: input = raw_input\nexcept: pass",
    ] {
        assert!(!is_python_2(python_3), "{python_3}");
    }
}

#[test]
fn an_import_knows_its_line_and_what_guards_it() {
    let text = "try:\n\timport a\nexcept E:\n\timport b\n\ndef f(\n):\n  import c\nif __name__ == '__main__':\n  import d";
    let found = imports(text)
        .into_iter()
        .map(|import| (import.line, import.guard, import.is_for_main));
    let expected = [
        (2, Guard::Try, false),
        (4, Guard::Condition, false),
        (8, Guard::Call, false),
        (10, Guard::None, true),
    ];
    assert_eq!(found.collect::<Vec<_>>(), expected);
}
