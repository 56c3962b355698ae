//! Tests of `judge validate --strict`, which demands exact white space, as a hack needs.

use crate::support::{ECHO, Workspace, rust};

#[test]
fn a_strict_check_sees_the_bytes_that_judging_would_mend() {
    let workspace = Workspace::solved_by(ECHO);
    workspace
        .write("cases/p/input.spec", "n\na[n]\n0 <= n <= 9\n0 <= a <= 9\n")
        .write("cases/p/empty.in", "0\n\n")
        .write("cases/p/plain.in", "2\n4 5\n")
        .write("cases/p/sloppy.in", "\u{feff}2\r\n4  05");
    workspace.judge(&["validate", "p"]).exits(0);
    workspace
        .judge(&["validate", "p", "--strict"])
        .exits(1)
        .says("sloppy.in: line 1: the file starts with a byte-order mark")
        .says("sloppy.in: line 1: this line has a carriage return (CR); save the file with LF")
        .says("sloppy.in: line 2: the last line does not end with a newline")
        .says("sloppy.in: line 2: this line has several spaces in a row")
        .says("sloppy.in: line 2, token 2: a = 05 is not spelled plainly; write 5")
        .says("2 of 3 inputs valid");
    workspace
        .write("hack.txt", "1\n+5\n")
        .judge(&["validate", "p", "hack.txt", "--strict"])
        .exits(1)
        .says("hack.txt: line 2, token 1: a should be an integer");
}

#[test]
fn a_strict_check_with_no_spec_says_what_it_leaves_open() {
    let workspace = Workspace::solved_by(ECHO);
    let strict = ["validate", "p", "--strict"];
    workspace
        .write("cases/p/1.in", "007 x\n")
        .judge(&strict)
        .exits(0)
        .says("only white space was checked");
    workspace
        .write(
            "cases/p/validator.rs",
            rust("if input().starts_with('0') { exit(1) }"),
        )
        .write("cases/p/2.in", "7 x \n")
        .judge(&strict)
        .exits(1)
        .says("validator.rs rejects the input")
        .says("2.in: line 1: this line ends with a space")
        .says("0 of 2 inputs valid");
}
