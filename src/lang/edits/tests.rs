//! Tests which edits each language's reader lists. No compiler is needed for that.

use super::{Edit, EditList, EditRequest, Editing, Goal};
use crate::lang::families;

const CPP: &str = r#"#include <bits/stdc++.h>
#define rep(i, n) for (int i = 0; i < (n); i++)
#define INT(...) int __VA_ARGS__; read(__VA_ARGS__)
#define MOD 1000000009
using namespace std;
const int N = 1005;
int table[N];
int unused(int x) { return x + 77; }
struct Pair { int lo, hi; bool operator<(const Pair& o) const { return lo < o.lo; } };
int main() {
    INT(n, m);
    vector<pair<int, int>> v(n);
#ifdef LOCAL
    n = 88;
#endif
    int sum = 0, best;
    rep(i, n) rep(j, m) sum += v[i].first * table[j] % MOD;
    auto larger = [&](Pair p) { return max(p.lo, p.hi); };
    if (sum > 3 && n >= 2) best = larger({1, 2});
    cerr << 99;
    cout << (best >> 1) << "Yes\n";
}
"#;

const PYTHON: &str = "\
import sys
def unused(x):
    return x + 77
def solve(a, k):
    '''A docstring with 88 < 99.'''
    total = 0
    for i in range(len(a)):
        if a[i] > k: total += a[i] / 2
        k -= 1
    return total
n, k = map(int, input().split())
print(solve([int(x) for x in input().split()], k), end='')
";

const RUST: &str = r#"//! A comment with 88 < 99.
const LIMIT: usize = 100;
fn unused(x: i32) -> i32 { x + 77 }
fn main() {
    input! { n: usize, a: [i64; n] }
    let mut seen = [false; LIMIT];
    let mut best = 0;
    'outer: for i in 0..n {
        match a[i] {
            0 if i > 2 => break 'outer,
            value => best = best.max(value),
        }
    }
    let count = a.iter().filter(|&&x| x > best).collect::<Vec<_>>().len();
    println!("{}", if count == 1 { "one" } else { "many" });
}
"#;

fn editing_of(family: &str) -> &'static Editing {
    let family = families::ALL.iter().find(|known| known.name == family);
    family.unwrap().editing.unwrap()
}

fn list(family: &str, source: &str, goal: Goal) -> EditList {
    let answer = "YES\n";
    (editing_of(family).list_edits)(EditRequest {
        source,
        goal,
        answer,
    })
}

/// Finds the edit that makes the same change as replacing the first `old` by `new` does.
#[track_caller]
fn find<'a>(list: &'a EditList, source: &str, old: &str, new: &str) -> &'a Edit {
    assert!(source.contains(old), "the source has no {old:?}");
    let wanted = source.replacen(old, new, 1);
    let found = list
        .edits
        .iter()
        .find(|edit| edit.applied_to(source) == wanted);
    found.unwrap_or_else(|| panic!("no edit turns {old:?} into {new:?}"))
}

#[track_caller]
fn assert_left_alone(list: &EditList, source: &str, parts: &[&str]) {
    for part in parts {
        for edit in &list.edits {
            assert!(
                edit.applied_to(source).contains(part),
                "{edit:?} changes {part:?}"
            );
        }
    }
}

#[test]
fn cpp_is_edited_through_macros_templates_and_lambdas() {
    let list = list("cpp", CPP, Goal::Mend);
    for (old, new) in [
        ("rep(j, m)", "rep(j, m - 1)"),
        ("rep(j, m)", "rep(j, n)"),
        ("table[j]", "table[i]"),
        (".first", ".second"),
        ("max(p.lo", "min(p.lo"),
        ("p.hi)", "p.lo)"),
        ("lo < o.lo", "lo > o.lo"),
        ("sum > 3 && n >= 2", "sum > 3"),
        ("sum += v", "sum += 1LL * v"),
        ("int sum", "long long sum"),
        ("best;", "best = 0;"),
        ("best >> 1", "best << 1"),
        ("Yes", "YES"),
        ("1000000009", "1000000007"),
    ] {
        assert!(
            find(&list, CPP, old, new).site.is_some(),
            "{new} has no site"
        );
    }
    for (old, new) in [("N = 1005", "N = 10005"), ("i < (n)", "i <= (n)")] {
        assert!(
            find(&list, CPP, old, new).site.is_none(),
            "{new} has a site"
        );
    }
    assert_left_alone(
        &list,
        CPP,
        &[
            "x + 77",
            "n = 88",
            "cerr << 99",
            "vector<pair<",
            "INT(n, m)",
        ],
    );
}

#[test]
fn the_formats_of_c_change_with_a_type() {
    let source =
        r#"int main() { int n; int k; scanf("%d%*c%d", &k, &n); printf("%d%% %5d", k, n * 2); }"#;
    let wider = r#"int main() { long long n; int k; scanf("%d%*c%lld", &k, &n); printf("%d%% %5lld", k, n * 2); }"#;
    find(&list("c", source, Goal::Mend), source, source, wider);
    find(&list("c", wider, Goal::Break), wider, wider, source);
}

#[test]
fn the_slips_of_punctuation_in_cpp_are_edited() {
    let source = r#"#define rep(i, n) for (int i = 0; i < n; i++)
#define per(i, n) for (int i = n - 1; i >= 0; i--)
const int MOD = 1e9 + 7;
int main() {
    int n, a[9];
    scanf("%d", n);
    for (auto x : a) x = MOD;
    if (n & 1 == 0);
    rep(i, n) switch (i) { case 0: n++; case 1: n--; }
}"#;
    let list = list("cpp", source, Goal::Mend);
    for (old, new) in [
        ("1e9 + 7", "998244353"),
        (r#""%d", n"#, r#""%d", &n"#),
        ("auto x", "auto &x"),
        ("n & 1 == 0", "(n & 1) == 0"),
        ("== 0);", "== 0)"),
        ("rep(i, n) switch", "per(i, n) switch"),
        ("case 1", "break; case 1"),
    ] {
        assert!(
            find(&list, source, old, new).site.is_some(),
            "{new} has no site"
        );
    }
}

#[test]
fn what_is_often_forgotten_is_added() {
    let source = "int main() { int a, b, sum = 0; cin >> a >> b;
        while (a--) { if (b % 5 == 0) { sum += a * b; b = sum - a; } b %= 1000000007; } }";
    let list = list("cpp", source, Goal::Mend);
    for (old, new) in [
        ("sum += a * b", "sum = (sum + a * b) % 1000000007"),
        ("sum - a", "abs(sum - a)"),
        ("b % 5 == 0", "b % 5 == 0 && b > 0"),
        ("sum - a;", "sum - a; break;"),
        ("a * b", "b"),
        ("sum += a * b; b = sum - a;", "b = sum - a; sum += a * b;"),
    ] {
        assert!(
            find(&list, source, old, new).site.is_some(),
            "{new} has no site"
        );
    }
}

#[test]
fn python_is_edited_but_for_its_strings_and_unused_functions() {
    let list = list("python", PYTHON, Goal::Mend);
    for (old, new) in [
        ("a[i] > k", "a[i] >= k"),
        ("a[i] / 2", "a[i] // 2"),
        ("range(len(a))", "range(1, len(a))"),
        ("range(len(a))", "range(len(a) - 1)"),
        ("k -= 1", "pass"),
        ("        k -= 1", "    k -= 1"),
        ("return total", "return k"),
        ("], k)", "], n)"),
    ] {
        find(&list, PYTHON, old, new);
    }
    assert_left_alone(&list, PYTHON, &["import sys", "x + 77", "88 < 99"]);
}

#[test]
fn rust_is_edited_in_closures_arms_and_macro_arguments() {
    let list = list("rust", RUST, Goal::Mend);
    for (old, new) in [
        ("0..n", "0..=n"),
        ("0..n", "1..n"),
        ("i > 2", "i >= 2"),
        ("best.max", "best.min"),
        ("x > best", "x >= best"),
        ("count == 1", "n == 1"),
        ("\"one\"", "\"many\""),
        ("best = 0;", "best = 0i64;"),
    ] {
        assert!(
            find(&list, RUST, old, new).site.is_some(),
            "{new} has no site"
        );
    }
    assert!(find(&list, RUST, "= 100", "= 105").site.is_none());
    assert_left_alone(&list, RUST, &["88 < 99", "x + 77", "n: usize, a: [i64; n]"]);
}

#[test]
fn the_most_natural_edit_is_first() {
    let source = "n = int(input())\nprint(n < 5)\n";
    let edits = list("python", source, Goal::Mend).edits;
    assert_eq!(edits[0].applied_to(source), source.replace('<', "<="));
}

/// Code that would not compile may get useless edits, but has to get no panic.
#[test]
fn a_damaged_source_is_read_and_combined() {
    const PIECES: [&str; 22] = [
        "(", ")", "{", "}", "[", "]", "<", ">", ";", ",", "=", "\"", "'", "é", "\n", "\\", "#",
        "|", " if ", " else ", " for ", "%",
    ];
    let rounds = std::env::var("JUDGE_TEST_FUZZ").map_or(150, |rounds| rounds.parse().unwrap());
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..rounds {
        for (family, original) in [("c", CPP), ("cpp", CPP), ("python", PYTHON), ("rust", RUST)] {
            let mut source = original.to_owned();
            for _ in 0..random.usize(1..6) {
                let start = source.floor_char_boundary(random.usize(..=source.len()));
                let length = random.choice([0, 1, 3, 20, 2000]).unwrap();
                let end = source.floor_char_boundary(start + length);
                let piece = if random.bool() {
                    random.choice(PIECES).unwrap()
                } else {
                    ""
                };
                source.replace_range(start..end, piece);
            }
            let goal = random.choice([Goal::Mend, Goal::Break]).unwrap();
            let list = list(family, &source, goal);
            let mut with_sites: Vec<&Edit> = Vec::new();
            for edit in &list.edits {
                assert_ne!(edit.applied_to(&source), source);
                with_sites.extend(edit.site.map(|_| edit));
            }
            let combined = (editing_of(family).combine)(&source, &list.sites, &with_sites);
            assert_eq!(combined.mutants.len(), with_sites.len());
        }
    }
}

#[test]
fn deep_nesting_overflows_no_stack() {
    for (family, start, opening, closing) in [
        ("cpp", "int main() { ", "if (1) {", "}"),
        ("cpp", "int main() { int a[] = ", "{", "}"),
        ("rust", "fn main() { ", "|| {", "}"),
    ] {
        let source = format!(
            "{start}{}1{}; }}",
            opening.repeat(5000),
            closing.repeat(5000)
        );
        assert!(list(family, &source, Goal::Mend).edits.len() < 5000);
    }
}

#[test]
fn an_error_in_a_template_is_traced_to_the_line_that_uses_it() {
    let output = "\
        /usr/include/c++/12/bits/stl_algo.h: In instantiation of 'void sort()':\n\
        /tmp/judge_combined.cpp:40:9:   required from here\n\
        /usr/include/c++/12/bits/stl_algo.h:1938:5: error: no match for 'operator-'\n\
        /tmp/judge_combined.cpp:3:20: error: 'k' was not declared in this scope\n\
        /tmp/judge_combined.cpp:52:1: note: in expansion of macro 'rep'\n\
        judge_combined.c:(.text+0x825): undefined reference to `min'\n";
    let errors = (editing_of("cpp").read_errors)(output);
    let lines: Vec<&[usize]> = errors.iter().map(|error| &error.lines[..]).collect();
    assert_eq!(lines, [&[40][..], &[3, 52], &[]]);
    assert_eq!(errors[2].missing_function.as_deref(), Some("min"));
}
