//! Tests that building many edits into one program finds what a build for each edit does.

use super::without_shortcuts;
use crate::support::{Report, Workspace, has};

/// Each prints how many of the numbers from 1 to `n` are odd.
const PROGRAMS: [(&str, &str, &str); 4] = [
    (
        "gcc",
        "p.c",
        "int scanf(const char*, ...), printf(const char*, ...);\n\
         int main(void) {\n int n = 0, odd = 0;\n scanf(\"%d\", &n);\n\
         for (int i = 1; i <= n; i++)\n odd += i % 2;\n printf(\"%d\", odd);\n}\n",
    ),
    (
        "g++",
        "p.cpp",
        "extern \"C\" int getchar(), putchar(int);\n\
         template <class T> constexpr T odd(T n) { return n <= 0 ? 0 : n % 2 + odd(n - 1); }\n\
         int main() {\n auto n = getchar() & 15;\n putchar(48 | odd(n));\n}\n",
    ),
    (
        "python3",
        "p.py",
        "n = int(input())\nprint(sum(i % 2 for i in range(99) if i <= n))\n",
    ),
    (
        "rustc",
        "p.rs",
        "fn main() {\n let n: u8 = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();\n\
         println!(\"{}\", (0..9).filter(|i| *i <= n && i % 2 == 1).count());\n}\n",
    ),
];

fn same_either_way(workspace: &Workspace, command: &str, field: &str) {
    let args = [command, "p", "--time", "10m", "--format", "json"];
    let with = Report::from(workspace.judge(&args));
    let without = Report::from(without_shortcuts(workspace, &args));
    assert_ne!(
        with.json[field],
        serde_json::json!([]),
        "{}",
        with.outcome.text()
    );
    assert_eq!(with.json[field], without.json[field]);
}

#[test]
fn the_same_edits_mend_a_solution_and_pass_its_cases() {
    for (compiler, file, right) in PROGRAMS {
        if !has(compiler) {
            continue;
        }
        let workspace = Workspace::empty().unoptimised();
        let path = format!("solutions/{file}");
        workspace
            .settings("time_limit = 0.3")
            .case("p/1", "4\n", "2\n")
            .write(&path, right);
        same_either_way(&workspace, "mutants", "survivors");

        let wrong = right.replace("i <= n", "i < n").replace("n <= 0", "n <= 1");
        workspace.case("p/2", "5\n", "3\n").write(&path, wrong);
        same_either_way(&workspace, "why", "edits");
    }
}
