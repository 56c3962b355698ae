//! Tests that `judge why` mends the slips of each language, in code as contestants write it.

use super::{RIGHT_PYTHON, assert_mended, with_one_case, with_reference};
use crate::support::has;

const RIGHT_C: &str = r#"#include <stdio.h>
int a[2005];
int main(void) {
    int n, k;
    long long total = 0;
    scanf("%d %d", &n, &k);
    for (int i = 0; i < n; i++) scanf("%d", &a[i]);
    for (int i = 0; i < n; i++)
        if (a[i] >= k) total += a[i];
    printf("%lld\n", total);
    return 0;
}
"#;

const RIGHT_CPP: &str = r#"#pragma GCC optimize("O3")
#include <cstdio>
#include <vector>
#include "reading.h"
#define rep(i, n) for (int i = 0; i < (n); i++)
#define INT(name) int name = read_number()
template <class T> struct Sum {
    T total{};
    constexpr void add(T value, T least) { if (value >= least) total += value; }
};
int main() {
    INT(n); INT(k);
    std::vector<int> a(n);
    for (auto& number : a) number = read_number();
    Sum<long long> sum;
    auto visit = [&](int i) { sum.add(a[i], k); };
    rep(i, n) visit(i);
    printf("%lld\n", sum.total);
}
"#;

const RIGHT_RUST: &str = r#"mod reading;
fn main() {
    let numbers = reading::numbers();
    let (n, k) = (numbers[0] as usize, numbers[1]);
    let mut total = 0;
    for i in 0..n {
        total += match numbers[i + 2] {
            value if value >= k => value,
            _ => 0,
        };
    }
    println!("{}", total);
}
"#;

#[test]
fn an_overflow_in_c_is_named_first_and_mended_with_its_format() {
    if !has("gcc") {
        return;
    }
    let wrong = RIGHT_C.replace("long long", "int").replace("%lld", "%d");
    let workspace = with_reference("p.c", wrong);
    assert_mended(&workspace, RIGHT_C);
    let text = workspace.judge(&["why", "p"]).stdout;
    let check = text.find("overflow at solutions/p.c:9").unwrap();
    let edit = text
        .find("solutions/p.c:5\n  - int total = 0;\n  + long long total = 0;\nsolutions/p.c:10\n");
    assert!(Some(check) < edit, "{text}");
}

/// The reference is too slow for the inputs that show 105 and 205 to be too short as well.
#[test]
fn a_short_array_is_made_long_enough_for_the_largest_input() {
    if !has("gcc") || !has("python3") {
        return;
    }
    let workspace = with_reference("p.c", RIGHT_C.replace("2005", "20"));
    let slow_reference =
        RIGHT_PYTHON.replace("total = 0", "total = 0\nif n > 100: sum(range(10**9))");
    workspace
        .remove("cases/p/reference.rs")
        .write("cases/p/reference.py", slow_reference);
    assert_mended(&workspace, RIGHT_C);
}

#[test]
fn a_bound_is_raised_though_that_makes_the_solution_much_slower() {
    if !has("python3") {
        return;
    }
    let right = "squares = {i * i for i in range(1000001)}\nprint(int(input()) in squares)\n";
    let workspace = with_one_case("p.py", right.replace("1000001", "100001"));
    workspace
        .settings("time_limit = 10")
        .case("p/1", "1000000000000\n", "True\n")
        .case("p/2", "5\n", "False\n");
    assert_mended(&workspace, right);
}

#[test]
fn a_variable_with_no_initial_value_gets_one() {
    if !has("gcc") {
        return;
    }
    // The first call leaves numbers on the stack, where the second one finds them.
    let right = r#"#include <stdio.h>
__attribute__((noinline)) static int first(int n) {
    volatile int counts[8];
    for (int i = 0; i < 8; i++) counts[i] = n + 7;
    return counts[n % 8];
}
__attribute__((noinline)) static int second(int n) {
    volatile int counts[8] = {0};
    counts[n % 8] += n;
    return counts[n % 8];
}
int main(void) {
    int n;
    scanf("%d", &n);
    int sum = first(n);
    printf("%d %d\n", sum, second(n));
}
"#;
    let workspace = with_one_case("p.c", right.replace(" = {0}", ""));
    workspace
        .case("p/1", "3\n", "10 3\n")
        .case("p/2", "5\n", "12 5\n");
    assert_mended(&workspace, right);
}

#[test]
fn cpp_is_mended_in_a_template_and_in_the_argument_of_a_macro() {
    if !has("g++") {
        return;
    }
    let library = "#pragma once\ninline int read_number() { int n; return scanf(\"%d\", &n) == 1 ? n : 0; }\n";
    for (right, wrong) in [
        (">= least", "> least"),
        ("rep(i, n) visit", "rep(i, n - 1) visit"),
    ] {
        let workspace = with_reference("p.cpp", RIGHT_CPP.replace(right, wrong));
        workspace.write("solutions/reading.h", library);
        assert_mended(&workspace, RIGHT_CPP);
    }
}

#[test]
fn rust_is_mended_with_its_module_beside_it_and_the_module_is_never_edited() {
    let library = "pub fn numbers() -> Vec<i64> {\n\
        let input = std::io::read_to_string(std::io::stdin()).unwrap();\n\
        input.split_whitespace().map(|word| word.parse::<i64>().unwrap() + 0).collect()\n}\n";
    let workspace = with_reference("p.rs", RIGHT_RUST.replace("0..n", "1..n"));
    workspace.write("solutions/reading/mod.rs", library);
    assert_mended(&workspace, RIGHT_RUST);

    workspace
        .write("solutions/p.rs", RIGHT_RUST)
        .write("solutions/reading/mod.rs", library.replace("+ 0", "* 2"));
    workspace.judge(&["why", "p"]).exits(1).never_says("mod.rs");
}

/// If an edit could make `j` an `i64`, rustc would refuse the others, and each would need a build.
#[test]
fn an_edit_of_rust_changes_no_type_that_is_inferred_for_the_others() {
    let source = r#"const MOD: i64 = 1_000_000_007;
fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let a: Vec<i64> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let mut j = 0;
    let mut total = 0;
    while j + 1 < 4 {
        j = j + 1;
        total = (total + a[j] * a[j - 1]) % MOD;
    }
    println!("{}", total);
}
"#;
    let counter = "#!/bin/sh\necho >> \"$0.calls\"\nexec rustc \"$@\"\n";
    let workspace = with_one_case("p.rs", source);
    workspace
        .write("counting-rustc", counter)
        .chmod("counting-rustc", 0o755);
    let compiler = workspace.path("counting-rustc");
    workspace.write(
        "judge.toml",
        format!("[languages.rust]\ncompile = [{compiler:?}, '--edition=2021', '--crate-name=p', '-o', '{{binary}}', '{{source}}', '{{flags}}']"),
    );
    workspace.case("p/1", "1 2 3 4\n", "none\n");
    let report = workspace.json(&["why", "p", "-j1"]);
    assert!(report.json["tried"].as_u64() > Some(60), "{}", report.json);
    let calls = workspace.read("counting-rustc.calls").len();
    assert!(calls < 20, "rustc ran {calls} times");
}

#[test]
fn lines_may_end_in_a_lone_return() {
    if !has("python3") {
        return;
    }
    let workspace = with_one_case("p.py", RIGHT_PYTHON.replace(">=", ">").replace('\n', "\r"));
    workspace.case("p/2", "2 3\n3 4\n", "7\n");
    let diff = "solutions/p.py:5\n  - if a[i] > k:\n  + if a[i] >= k:\n";
    workspace.judge(&["why", "p"]).exits(0).says(diff);
}

#[test]
fn a_source_saved_on_windows_gets_the_same_edit() {
    if !has("python3") || !has("gcc") {
        return;
    }
    for (file, right, comment) in [("p.py", RIGHT_PYTHON, "# é\n"), ("p.c", RIGHT_C, "// é\n")] {
        let right = format!("\u{feff}{comment}{right}").replace('\n', "\r\n");
        let workspace = with_one_case(file, right.replace(">=", ">"));
        workspace.case("p/2", "2 3\n3 4\n", "7\n");
        assert_mended(&workspace, &right);
        workspace.judge(&["why", "p"]).never_says("\\r");
    }
}
