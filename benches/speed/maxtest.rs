//! Measures the work that `judge maxtest` does itself, against a C program that only prints as many
//! numbers as its inputs have.

use std::fs::File;

use crate::commands::run;
use crate::timing::{Ratio, Target};
use crate::workspace::Workspace;

/// A tree with a number on each vertex. `maxtest` makes it in 7 shapes, of 599,999 numbers each.
const SPEC: &str = "\
n
c[n]
repeat n-1: u v

2 <= n <= 200000
1 <= c <= n
u v is a tree on n
";

const PRINTER: &str = r#"
#include <stdio.h>
int main(void) {
    unsigned state = 1;
    for (int i = 0; i < 7 * 599999; i++) {
        state = state * 1664525 + 1013904223;
        printf("%u ", (state >> 8) % 200000 + 1);
    }
}
"#;

pub fn measure() {
    let workspace = Workspace::empty();
    workspace.write("solutions/p.c", "int main(void) {}\n");
    workspace.write("cases/p/input.spec", SPEC);
    workspace.write("printer.c", PRINTER);
    run(&mut workspace.command("gcc", &["-O2", "printer.c", "-o", "printer"]));
    Ratio {
        name: "maxtest on a tree of 200,000 vertices / printf of as many numbers",
        target: Target::AtMost(1.5),
        rounds: 9,
    }
    .of_work(
        || run(&mut workspace.judge(&["maxtest", "p", "-j1"])),
        || print_numbers(&workspace),
    );
}

/// The numbers go to a file, as the inputs of `maxtest` do.
fn print_numbers(workspace: &Workspace) {
    let numbers = File::create(workspace.path("numbers")).expect("room for a file");
    let mut printer = workspace.command(workspace.path("printer"), &[]);
    assert!(
        printer
            .stdout(numbers)
            .status()
            .expect("the printer")
            .success()
    );
}
