//! Tests that the limits and the cache work in each built-in language, and in one that `judge.toml`
//! adds.

use crate::support::{ECHO, Workspace, has, rust};

/// Checks the verdicts of `source`, which has to do what its input says: recurse a million `deep`,
/// be `endless` in recursing, `crash` with the message given, or `grow` past the memory limit.
fn assert_limits_hold(file: &str, source: &str, crash: &str) {
    let workspace = Workspace::empty();
    workspace.write(&format!("solutions/{file}"), source);
    for (number, mode) in ["deep", "endless", "crash", "grow"].into_iter().enumerate() {
        workspace.case(&format!("p/{number}"), mode, "1000000");
    }
    let report = workspace.json(&["--no-explain", "--time-limit", "20"]);
    let verdicts = report
        .message(1, "stack overflowed")
        .message(2, crash)
        .field("verdict");
    assert_eq!(
        [verdicts[0], verdicts[2], verdicts[3]],
        ["AC", "RE", "MLE"],
        "{}",
        report.json
    );
    workspace
        .write(&format!("solutions/{file}"), "}}} (")
        .judge(&[])
        .exits(1)
        .says("CE")
        .says(&format!("solutions/{file}:1").replace(".py:1", ".py\", line 1"));
}

const C: &str = r#"#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <math.h>
#ifdef ONLINE_JUDGE
long down(long left) { volatile long frame = left; return left == 0 ? 0 : down(left - 1) + 1 + frame - left; }
char *volatile kept;
int main(void) {
    char mode[16]; if (scanf("%15s", mode) != 1) return 1;
    assert(strcmp(mode, "crash"));
    if (mode[0] == 'g') for (int i = 0; i < 600; i++) memset(kept = (char *)malloc(1 << 20), (int)cbrt(i) + 1, 1 << 20);
    printf("%ld\n", down(mode[0] == 'd' ? 1000000 : -1));
}
#endif
"#;

#[test]
fn c_works() {
    if has("gcc") {
        assert_limits_hold("p.c", C, "solutions/p.c:11");
    }
}

#[test]
fn cpp_works() {
    if has("g++") {
        assert_limits_hold("p.cpp", C, "solutions/p.cpp:11");
    }
}

#[test]
fn python_works() {
    let source = "import os, sys\nassert os.environ['ONLINE_JUDGE']\nmode = input()\nif mode == 'deep': sys.setrecursionlimit(2000000)\nif mode == 'crash': 1 / 0\n\
        if mode == 'grow': kept = [b'x' * (1 << 20) + bytes(i) for i in range(600)]\ndef down(left): return 0 if left == 0 else down(left - 1) + 1\nprint(10 * down(100000 if mode == 'deep' else -1))\n";
    if has("python3") {
        assert_limits_hold(
            "p.py",
            source,
            "ZeroDivisionError: division by zero, at solutions/p.py:5",
        );
    }
}

#[test]
fn java_works_whatever_its_class_is_called() {
    let source = r#"package contest.a; // public class Decoy {
        class Helper { static String brace = "}"; static char quote = '"'; }
        public final class Anything {
            static int down(int left) { return left == 0 ? 0 : down(left - 1) + 1; }
            public static void main(String[] args) {
                String mode = new java.util.Scanner(System.in).next();
                if (mode.equals("crash") || System.getProperty("ONLINE_JUDGE") == null) throw new IllegalStateException("no");
                if (mode.equals("grow")) System.out.println(new long[600][1 << 17].length);
                System.out.println(down(mode.equals("deep") ? 1000000 : -1));
            }
        }"#;
    if has("javac") {
        assert_limits_hold(
            "p.java",
            source,
            "IllegalStateException: no, at contest.a.Anything.main(solutions/p.java:7)",
        );
    }
}

#[test]
fn javascript_works() {
    let source = "const mode = require('fs').readFileSync(0, 'utf8').trim();\nif (mode == 'crash' || !process.env.ONLINE_JUDGE) null.x;\n\
        if (mode == 'grow') globalThis.kept = Array.from({length: 600}, () => new Array(1 << 17).fill(0.5));\n\
        const down = left => left == 0 ? 0 : down(left - 1) + 1;\nconsole.log(down(mode == 'deep' ? 1e6 : -1));\n";
    if has("node") {
        assert_limits_hold(
            "p.js",
            source,
            "TypeError: Cannot read properties of null (reading 'x'), at solutions/p.js:2",
        );
    }
}

#[test]
fn headers_and_imported_modules_count_for_the_cache() {
    let rows = [
        (
            "g++",
            "p.cpp",
            "#include <cstdio>\n#include \"library/a b.h\"\nint main() { printf(\"%d\", N); }",
            "library/a b.h",
            "const int N = 1;",
        ),
        (
            "python3",
            "p.py",
            "from library.n import N\nprint(N)",
            "library/n.py",
            "N = 1",
        ),
        (
            "javac",
            "p.java",
            "class A { public static void main(String[] a) { System.out.println(library.N.N); } }",
            "library/N.java",
            "package library; public class N { public static final int N = 1; }",
        ),
        (
            "node",
            "p.js",
            "console.log(require('./library/n.js'))",
            "library/n.js",
            "module.exports = 1",
        ),
    ];
    for (compiler, file, source, module, text) in rows {
        if !has(compiler) {
            continue;
        }
        let workspace = Workspace::empty();
        let module = format!("solutions/{module}");
        workspace
            .write(&format!("solutions/{file}"), source)
            .write(&module, text)
            .case("p/1", "", "1")
            .report()
            .verdicts("AC");
        workspace.rewrite_unnoticeably(&module, &text.replace('1', "2"));
        workspace.report().message(0, "got 2");
        assert_eq!(workspace.files("solutions").len(), 2);
    }
}

#[test]
fn a_language_is_added_without_code_and_its_arguments_never_meet_a_shell() {
    let workspace = Workspace::empty();
    workspace.write("judge.toml", "[languages.text]\nextensions = ['.text']\ncompile = ['cp', '{source}', '{out}/copy']\nrun = ['cat', '{out}/copy', '-']");
    workspace
        .write("solutions/a; $(b) {out}.text", "hello\n")
        .case("a; $(b) {out}/1", "world", "hello\nworld")
        .report()
        .verdicts("AC");
}

#[test]
fn a_toolchain_that_cannot_link_statically_still_works() {
    let workspace = Workspace::solved_by(ECHO);
    workspace
        .write(
            "judge.toml",
            "[languages.rust]\nstatic_flags = ['-lno_such_library']",
        )
        .case("p/1", "a", "a")
        .report()
        .verdicts("AC");
}

#[test]
fn named_files_replace_stdin_and_stdout() {
    let body = r#"let word = std::fs::read_to_string("cow.in").unwrap(); println!("noise");
        match word.as_str() { "skip\n" => {} "flood\n" => std::fs::write("cow.out", vec![0; 2 << 20]).unwrap(), _ => std::fs::write("cow.out", word).unwrap() }"#;
    let workspace = Workspace::solved_by(&rust(body));
    workspace
        .case("p/1", "moo\r\n", "moo")
        .case("p/2", "skip", "moo")
        .case("p/3", "baa", "moo")
        .case("p/4", "flood", "");
    workspace.settings("input_file = 'cow.in'\noutput_file = 'cow.out'\noutput_limit = 1");
    workspace
        .json(&["-j1", "--no-explain"])
        .verdicts("AC WA WA OLE")
        .message(1, "did not write cow.out");
}

#[test]
fn a_new_header_that_hides_an_old_one_is_noticed() {
    let workspace = Workspace::empty();
    workspace
        .write(
            "solutions/p.c",
            "#include \"lib/z.h\"\nint main() { return X; }",
        )
        .write("lib/z.h", "#define X 0")
        .case("p/1", "", "");
    if has("gcc") {
        workspace.report().verdicts("AC");
        workspace
            .write("solutions/lib/z.h", "#define X 1")
            .report()
            .verdicts("RE");
    }
}

#[test]
fn output_survives_an_early_exit_in_javascript_and_java_starts_at_main() {
    let lines = "line\n".repeat(300_000);
    let rows = [
        (
            "node",
            "p.js",
            "process.stdout.write('line\\n'.repeat(300000)); process.exit(0)",
        ),
        (
            "javac",
            "p.java",
            "class T { public static void main(String[] a) {} } class Main { public static void main(String[] a) { System.out.print(new String(new char[300000]).replace(\"\\0\", \"line\\n\")); } }",
        ),
    ];
    for (compiler, file, source) in rows {
        if !has(compiler) {
            continue;
        }
        Workspace::empty()
            .write(&format!("solutions/{file}"), source)
            .case("p/1", "", &lines)
            .report()
            .verdicts("AC");
    }
}
