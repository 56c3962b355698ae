//! Tests that `--debug` passes what an ordinary run passes, whatever a contestant's template does
//! locally, and that it catches more faults.

use crate::support::{Report, Workspace, has};

const SUM: &str = "int a = 0, b = 0; if (scanf(\"%d %d\", &a, &b) == 2) printf(\"%d\\n\", a + b);";

/// Returns a problem that adds two numbers. In these files, `SUM` stands for C code that does so.
fn adding_problem(files: &[(&str, &str)]) -> Workspace {
    let workspace = Workspace::empty();
    for (name, source) in files {
        workspace.write(&format!("solutions/{name}"), source.replace("SUM", SUM));
    }
    workspace.case("p/1", "1 2", "3");
    workspace
}

fn debug(workspace: &Workspace) -> Report {
    workspace.json(&["--debug", "--no-explain"])
}

fn notes(report: &Report, result: usize) -> String {
    report.results()[result]["warnings"].to_string()
}

#[test]
fn freopen_leaves_the_case_in_place_and_the_debug_output_on() {
    if !has("gcc") || !has("g++") {
        return;
    }
    let guarded = "#include <stdio.h>\nint main(void) {\n#ifndef ONLINE_JUDGE\nfreopen(\"input.txt\", \"r\", stdin); freopen(\"/no/such/out.txt\", \"w\", stdout); freopen(\"error.txt\", \"w\", stderr);\nfputs(\"debugging\", stderr);\n#endif\nSUM }";
    let in_a_header =
        "#include <cstdio>\ninline void set_io() { std::freopen(\"in\", \"r\", stdin); }\n";
    let calling = "#include \"io.h\"\nint main() {\n#ifdef LOCAL\nset_io(); fputs(\"debugging\", stderr);\n#endif\nSUM }";
    let workspace = adding_problem(&[
        ("p.c", guarded),
        ("io.h", in_a_header),
        ("p/other.cpp", calling),
    ]);
    assert_eq!(
        debug(&workspace).verdicts("AC AC").field("stderr"),
        ["debugging"; 2]
    );
}

#[test]
fn a_template_with_other_local_files_keeps_online_judge_and_says_so() {
    if !has("g++") || !has("python3") || !has("javac") {
        return;
    }
    let workspace = adding_problem(&[
        (
            "p/header.c",
            "#include <stdio.h>\n#ifdef LOCAL\n#include \"algo/debug.h\"\n#endif\nint main(void) { SUM }",
        ),
        (
            "p/stream.cpp",
            "#include <fstream>\n#include <iostream>\n#ifndef ONLINE_JUDGE\nstd::ifstream in(\"input.txt\");\n#else\nstd::istream &in = std::cin;\n#endif\nint main() { int a = 0, b = 0; in >> a >> b; std::cout << a + b; }",
        ),
        (
            "p/template.java",
            "class Main { public static void main(String[] a) throws Exception {\nif (System.getProperty(\"ONLINE_JUDGE\") == null) System.setIn(new java.io.FileInputStream(\"input.txt\"));\njava.util.Scanner in = new java.util.Scanner(System.in); System.out.println(in.nextInt() + in.nextInt()); } }",
        ),
        (
            "p/template.py",
            "import os, sys\nif 'ONLINE_JUDGE' not in os.environ: sys.stdin = open('input.txt')\nprint(sum(map(int, input().split())))",
        ),
    ]);
    let report = debug(&workspace);
    report.verdicts("AC AC AC AC");
    for (result, cause) in [
        "algo/debug.h",
        "stream.cpp:4",
        "template.java:2",
        "template.py:2",
    ]
    .into_iter()
    .enumerate()
    {
        let notes = notes(&report, result);
        assert!(
            notes.contains("keeps ONLINE_JUDGE") && notes.contains(cause),
            "{notes}"
        );
    }
    workspace
        .judge(&["--debug"])
        .exits(0)
        .says("need algo/debug.h, which is missing");
}

#[test]
fn a_problem_with_files_of_its_own_still_gets_them() {
    if !has("gcc") {
        return;
    }
    let source = "#include <stdio.h>\nvoid set_io(const char *name) { freopen(\"sum.in\", \"r\", stdin); freopen(\"sum.out\", \"w\", stdout); }\nint main(void) {\n#ifndef LOCAL\nset_io(\"sum\");\n#endif\nSUM }";
    let workspace = adding_problem(&[("p.c", source)]);
    debug(workspace.settings("input_file = 'sum.in'\noutput_file = 'sum.out'")).verdicts("AC");
}

#[test]
fn iterators_are_checked_without_making_a_right_solution_quadratic() {
    if !has("g++") {
        return;
    }
    let source = "#include <algorithm>\n#include <cstdio>\n#include <queue>\n#include <set>\n#include <ext/pb_ds/assoc_container.hpp>\nusing namespace std; using namespace __gnu_pbds;\n\
        int main() { int n; if (scanf(\"%d\", &n) != 1) return 1; set<int> few{1, 2}; vector<int> all{3, 1, 2};\n\
        if (n == 1) printf(\"%d\", *few.lower_bound(9));\n\
        if (n == 2) printf(\"%d\", *lower_bound(all.begin(), all.end(), 2));\n\
        tree<int, null_type, less<int>, rb_tree_tag, tree_order_statistics_node_update> ordered; std::priority_queue<int> heap; all.assign(n, 0);\n\
        for (int i = 0; i < n; i++) { ordered.insert(i); heap.push(i); if (!binary_search(all.begin(), all.end(), 0)) return 1; }\nputs(\"ok\"); }";
    let workspace = adding_problem(&[("p.cpp", source)]);
    workspace
        .case("p/1", "1", "ok")
        .case("p/2", "2", "ok")
        .case("p/3", "60000", "ok");
    let report = debug(&workspace);
    report
        .verdicts("RE RE AC")
        .message(0, "solutions/p.cpp:8")
        .message(0, "past-the-end");
    report
        .message(1, "solutions/p.cpp:9")
        .message(1, "not partitioned");
}

#[test]
fn a_program_that_does_not_compile_with_checked_containers_does_without_them() {
    if !has("g++") {
        return;
    }
    let source = "#include <cstdio>\n#include <vector>\nstatic_assert(sizeof(std::vector<int>) == 3 * sizeof(int *));\nint main() { SUM }";
    let report = debug(&adding_problem(&[("p.cpp", source)]));
    assert!(notes(report.verdicts("AC"), 0).contains("iterators are not checked"));
}

#[test]
fn an_allocator_of_its_own_raises_no_alarm_and_other_faults_are_still_caught() {
    if !has("g++") {
        return;
    }
    let allocator = "#include <cstddef>\nstatic char arena[1 << 20];\nvoid* operator new(std::size_t size) { static std::size_t left = sizeof arena; return arena + (left -= size); }\nvoid operator delete(void*) noexcept {}\n";
    let source = "#include <cstdio>\n#include <string>\n#include <vector>\n#include \"arena.h\"\n\
        int main() { std::string text(33, 'x'); text += text; std::vector<long> aligned(2); aligned[1] = 1;\nSUM }";
    let workspace = adding_problem(&[("arena.h", allocator), ("p.cpp", source)]);
    workspace.case("p/2", "2000000000 2000000000", "4000000000");
    let report = debug(&workspace);
    report.verdicts("AC RE").message(1, "overflow");
    assert!(notes(&report, 0).contains("arena.h has an allocator of its own"));
    workspace.remove("cases/p/2.in").remove("cases/p/2.out");
    workspace
        .judge(&["bundle", "p"])
        .exits(0)
        .never_says("memory error");
}

#[test]
fn a_switch_in_a_library_counts_and_a_failure_that_only_local_code_causes_is_named() {
    if !has("gcc") || !has("python3") {
        return;
    }
    let sum = "\nprint(sum(map(int, input().split())))";
    let workspace = adding_problem(&[
        (
            "files.py",
            "import os, sys\nif 'LOCAL' in os.environ: sys.stdin = open('input.txt')",
        ),
        ("p/a.py", &format!("import files{sum}")),
        (
            "p/b.py",
            &format!("import os\nif 'LOCAL' in os.environ: import no_such_debug{sum}"),
        ),
        (
            "p/c.c",
            "#include <stdio.h>\nint main(void) {\n#ifndef ONLINE_JUDGE\nputs(\"a = 1\");\n#endif\nSUM }",
        ),
        ("p/d.py", "print(4)"),
    ]);
    let report = workspace.json(&["p", "--debug"]);
    report
        .verdicts("AC RE WA WA")
        .hint(1, "passes without --debug")
        .hint(2, "passes without --debug");
    assert!(notes(&report, 0).contains("solutions/files.py:2") && report.hints(3).is_empty());
}
