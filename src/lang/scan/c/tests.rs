//! Tests of the scanner of C and C++.

use super::*;

/// Returns what masking leaves visible, with each run of spaces as one.
fn visible(source: &str, hide: Hide) -> String {
    let masked = mask(source, hide);
    assert_eq!(masked.lines().count(), source.lines().count());
    masked.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn comments_and_literals_hide_what_is_in_them() {
    for (source, code) in [
        ("a // #include <x>\nb", "a b"),
        ("a /* \"\n#include <x> */ b", "a b"),
        (r#"a "\" /* " b"#, "a b"),
        (r#"a "\\" b"#, "a b"),
        ("a R\"x(\n)\" // )x\" b", "a R b"),
        (r#"x '"' y '\'' z"#, "x y z"),
        ("1'000'000 // n", "1'000'000"),
        ("#error it's\nb", "#error it b"),
        ("puts(ERR\"x(\"); b", "puts(ERR ); b"),
        ("puts(R\"x\"); b", "puts(R ); b"),
        ("u8R\"(\")\" LR\"(\\)\" b", "u8R LR b"),
        ("R\"()\\\n\")\" b", "R b"),
        ("case'{': u8'{' L'\"' b", "case : u8 L b"),
        ("0xa'b'c 1.0'1e1'0 x1'{'", "0xa'b'c 1.0'1e1'0 x1"),
        ("a // c:\\\n{\nb // \\ \r\n{\r\nc", "a b c"),
        ("a /\\\n* { *\\\n/ b /*/ { */ c", "a b c"),
        ("a \"x\\\r\n{\" b", "a b"),
        (
            "#include <a/*b.h>\n#include <it's.h>\nb",
            "#include <a/*b.h> #include <it's.h> b",
        ),
        ("#include \"a\\\" /*\n{ */ b", "#include b"),
        (
            "#if __has_include(<a//b>) // c",
            "#if __has_include(<a//b>)",
        ),
        ("a < b // c > d", "a < b"),
    ] {
        assert_eq!(visible(source, Hide::CommentsAndLiterals), code, "{source}");
    }
}

#[test]
fn a_main_that_is_only_for_local_builds_does_not_count() {
    let has_main = |text: &str| defines_function(text, "main");
    assert!(has_main("signed main ()\n{}") && has_main("#ifndef LOCAL\nint main() {}\n#endif"));
    assert!(has_main(
        "#ifdef LOCAL\nint x;\n#else\nint main() {}\n#endif"
    ));
    assert!(!has_main("int domain() {} struct A { int main() {} };"));
    assert!(!has_main("#ifdef LOCAL\nint main() {}\n#endif"));
    assert!(!has_main("#ifndef ONLINE_JUDGE\nint main() {}\n#endif"));
}

#[test]
fn a_main_is_found_whatever_comes_before_it() {
    let has_main = |text: &str| defines_function(&mask(text, Hide::CommentsAndLiterals), "main");
    for text in [
        "int f(int c) { switch (c) { case'{': return 1; } }\nint main() {}",
        "#define OPEN \\\n {\nint main() {}",
        "#if N > 1\nvoid f() {\n#else\nvoid f(int) {\n#endif\n}\nint main() {}",
        "#ifndef LOCAL\nvoid f() {\n#else\nvoid f(int) {\n#endif\n}\nint main() {}",
        "#define START int main()\nSTART {}",
        "int ma\\\nin() <% %>",
        "int main();\nint main(c, v) char **v; {}",
    ] {
        assert!(has_main(text), "{text}");
    }
    for text in [
        "#define UNUSED \\\n int main() {}\nint f() {}",
        "// \\\nint main() {}",
        "int main();",
        "struct A <% int main() {} %>;",
        "\u{feff}#ifdef LOCAL\nint main() {}\n#endif",
    ] {
        assert!(!has_main(text), "{text}");
    }
}

#[test]
fn a_logical_line_runs_on_through_continuations_comments_and_raw_strings() {
    let source = "#inc\\\nlude /* a\n*/ \"b.h\"\nR\"(\\\n#c)\"\nd";
    let lines = logical_lines(source);
    let found: Vec<(usize, &str)> = lines
        .iter()
        .map(|line| (line.number, line.without_comments.as_str()))
        .collect();
    assert_eq!(
        found,
        [(1, "#include   \"b.h\""), (4, "R\"(\\\n#c)\""), (6, "d")]
    );
    assert_eq!(
        lines
            .iter()
            .map(|line| line.written.as_str())
            .collect::<String>(),
        source
    );
}

#[test]
fn literals_stay_when_only_comments_are_hidden() {
    assert_eq!(
        visible("#include \"a//b.h\" // c", Hide::Comments),
        "#include \"a//b.h\""
    );
}

#[test]
fn a_directive_may_be_spaced_in_any_way() {
    let directive = |name, operand| Some(Directive { name, operand });
    assert_eq!(
        parse_directive("  #  include<a.h> "),
        directive("include", "<a.h>")
    );
    assert_eq!(
        parse_directive("%:include_next <a.h>"),
        directive("include_next", "<a.h>")
    );
    assert_eq!(parse_directive("x # y"), None);
}
