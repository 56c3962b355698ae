//! Compares the bundles of a small project in each language with saved copies of their exact text.

use crate::support::{Workspace, assert_golden, has};

/// A file's path in the workspace, and its text.
type File = (&'static str, &'static str);

/// Compares both layouts of the bundle of `p` with their files in `tests/golden/bundles/`.
#[track_caller]
fn assert_bundles_are_golden(extension: &str, files: &[File]) {
    let workspace = Workspace::empty();
    for (path, text) in files {
        workspace.write(path, text);
    }
    workspace.case("p/1", "", "");

    let readable = workspace.judge(&["bundle", "p", "--no-verify"]);
    readable.exits(0);
    assert_golden(
        &format!("bundles/readable.{extension}.txt"),
        &readable.stdout,
    );

    // A bundle is minified only if it would not fit otherwise.
    let size_limit = readable.stdout.len() - 1;
    workspace.write(
        "judge.toml",
        format!("[judges.tight]\nsize_limit = {size_limit}"),
    );
    let minified = workspace.judge(&["bundle", "p", "--no-verify", "--for", "tight"]);
    minified.exits(0);
    assert_golden(
        &format!("bundles/minified.{extension}.txt"),
        &minified.stdout,
    );
}

#[test]
fn a_rust_bundle_has_the_used_parts_of_its_modules_and_crates() {
    assert_bundles_are_golden("rs", RUST_PROJECT);
}

#[test]
fn a_cpp_bundle_has_each_header_that_the_judge_would_include() {
    if has("g++") {
        assert_bundles_are_golden("cpp", CPP_PROJECT);
    }
}

#[test]
fn a_c_bundle_repeats_only_the_header_that_has_no_guard() {
    if has("gcc") {
        assert_bundles_are_golden("c", C_PROJECT);
    }
}

#[test]
fn a_python_bundle_has_the_source_of_each_module_that_is_reached() {
    if has("python3") {
        assert_bundles_are_golden("py", PYTHON_PROJECT);
    }
}

#[test]
fn a_java_bundle_has_the_used_classes_without_their_packages() {
    if has("javac") {
        assert_bundles_are_golden("java", JAVA_PROJECT);
    }
}

const RUST_PROJECT: &[File] = &[
    (
        "Cargo.toml",
        r#"[package]
name = "contest"
version = "0.1.0"
edition = "2021"

[[bin]]
name = "p"
path = "solutions/p.rs"

[dependencies]
number-theory = { path = "number-theory", features = ["small"] }
"#,
    ),
    (
        "solutions/p.rs",
        r#"//! The solution stays as it was written.
#[macro_use]
mod library;
#[path = "elsewhere/table.rs"]
mod table;
#[cfg(test)]
mod absent_tests;

use library::shapes::{Area, Square};
use number_theory::{gcd, modular};

fn main() {
    let square = Square::new(twice!(3)); // This comment stays.
    let power = modular::power(2, number_theory::squared!(3));
    println!("{} {} {power}", square.area(), gcd(12, 18));
    println!("{} {:?} {}", include_str!("greeting.txt"), table::PRIMES, library::separator());
}
"#,
    ),
    ("solutions/greeting.txt", "say \"hi\"\\\n"),
    (
        "solutions/elsewhere/primes.in",
        "[2, 3, 5] // These are the first three.\n",
    ),
    (
        "solutions/elsewhere/table.rs",
        r#"pub const PRIMES: [u8; 3] = include!("primes.in");
pub const UNUSED_BYTES: &[u8] = include_bytes!("primes.in");
"#,
    ),
    (
        "solutions/library/mod.rs",
        r#"//! A library loses its comments.
pub mod shapes;
pub mod unused;

macro_rules! twice {
    ($value:expr) => {
        2 * $value
    };
}

macro_rules! unused_macro {
    () => {};
}

#[cfg(windows)]
pub fn separator() -> &'static str {
    r"\"
}

#[cfg(not(windows))]
pub fn separator() -> &'static str {
    "// is no comment"
}
"#,
    ),
    (
        "solutions/library/unused.rs",
        "pub fn unused_function() {}\n",
    ),
    (
        "solutions/library/shapes.rs",
        r#"use std::collections::HashMap;
use std::ops::Mul;

pub trait Area {
    fn area(&self) -> i64;
}

/// A square knows its side.
#[derive(Clone, Copy)]
pub struct Square {
    side: i64,
}

impl Square {
    pub fn new(side: i64) -> Self {
        Self { side: side - -1 /* A remark is here. */ }
    }

    pub fn unused_method(&self) -> HashMap<i64, i64> {
        HashMap::new()
    }

    // Only rustc can tell that the crate calls another method of this name.
    pub fn fold(&self) {}
}

impl Area for Square {
    fn area(&self) -> i64 {
        self.side.mul(self.side)
    }
}

pub struct UnusedCircle;

impl Area for UnusedCircle {
    fn area(&self) -> i64 {
        3
    }
}

// This function stays, since the solution calls another of the same name.
pub fn power() {}

#[cfg(test)]
mod tests {
    #[test]
    fn unused_test() {}
}
"#,
    ),
    (
        "number-theory/Cargo.toml",
        r#"[package]
name = "number-theory"
version = "1.2.3"
edition = "2021"
license = "MIT"

[features]
small = []
large = []
"#,
    ),
    (
        "number-theory/src/lib.rs",
        r#"//! A crate becomes a module.
mod divisors;
pub mod modular;

pub use divisors::{gcd, unused_lcm};

#[cfg(feature = "small")]
const MODULUS: u64 = 101;
#[cfg(feature = "large")]
const MODULUS: u64 = 998_244_353;

#[macro_export]
macro_rules! squared {
    ($value:expr) => {
        $crate::modular::power($value, 2)
    };
}
"#,
    ),
    (
        "number-theory/src/divisors.rs",
        r#"pub fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

pub fn unused_lcm(a: u64, b: u64) -> u64 {
    a / gcd(a, b) * b
}
"#,
    ),
    (
        "number-theory/src/modular.rs",
        r#"use crate::MODULUS;

#[inline]
pub fn power(base: u64, exponent: u64) -> u64 {
    (0..exponent).fold(1, |product, _| product * base % MODULUS)
}
"#,
    ),
];

const CPP_PROJECT: &[File] = &[
    (
        "solutions/p.cpp",
        r#"// The solution keeps its comments.
#include <cstdio>
#include "library/graph/tree.hpp"
#  include "library/point.hpp" // The tree has included this already.
#include <library/modular.hpp>
#ifdef LOCAL
#include "library/debug.hpp"
#endif
#ifdef ONLINE_JUDGE
#include "library/online.hpp"
#else
#include "library/debug.hpp"
#endif
#if __has_include("library/optional.hpp")
#include "library/optional.hpp"
#endif
/*
#include "library/debug.hpp"
*/
const char *text = R"(
#include "library/debug.hpp"
)";

int main() {
    std::printf("%d %d %d %c\n", Tree{}.root.x, reduced(SUM(1'000, 11)), online + optional, text[1]);
}
"#,
    ),
    (
        "solutions/library/graph/tree.hpp",
        r#"#pragma once
#include <cstddef>
#include "../point.hpp"
#include "../modular.hpp"

/* A tree has a root,
   and this comment has two lines. */
struct Tree {
    Point root{reduced(103), 0}; // The root is fixed.
    const char *name = "// is no comment";
};
"#,
    ),
    (
        "solutions/library/point.hpp",
        "\u{feff}#pragma once\n\n// This file has no final line break.\nstruct Point { int x, y; };",
    ),
    (
        "solutions/library/modular.hpp",
        r#"#ifndef MODULAR_HPP
#define MODULAR_HPP
#include "point.hpp"
#ifdef _WIN32
#include "windows_only.hpp"
#endif

#define SUM(a, b) \
    ((a) + (b))

inline int reduced(int value) {
    return value % 101;
}
#endif // MODULAR_HPP
"#,
    ),
    ("solutions/library/debug.hpp", "const int online = 0;\n"),
    ("solutions/library/online.hpp", "const int online = 1;\n"),
    (
        "solutions/library/optional.hpp",
        "const int optional = 2;\n",
    ),
];

const C_PROJECT: &[File] = &[
    (
        "solutions/p.c",
        r#"#include <stdio.h>
#include "library/stack.h"
#include "library/capacity.h"

/* The list is included twice, with two meanings. */
#define COLOUR(name) name,
enum colour {
#include "library/colours.def"
};
#undef COLOUR
#define COLOUR(name) #name,
const char *names[] = {
#include "library/colours.def"
};

int main(void) {
    struct stack stack = {0};
    push(&stack, GREEN);
    printf("%s %d\n", names[stack.items[0]], CAPACITY);
    return 0;
}
"#,
    ),
    (
        "solutions/library/colours.def",
        "COLOUR(RED) /* This one is first. */\nCOLOUR(GREEN)\n",
    ),
    (
        "solutions/library/capacity.h",
        "#ifndef CAPACITY_H\n#define CAPACITY_H\n#define CAPACITY 16\n#endif\n",
    ),
    (
        "solutions/library/stack.h",
        r#"#ifndef STACK_H
#define STACK_H
#include <stddef.h>
#include "capacity.h"

struct stack {
    size_t size;
    int items[CAPACITY];
};

/* The caller makes sure that there is room. */
static void push(struct stack *stack, int item) {
    stack->items[stack->size++] = item;
}
#endif
"#,
    ),
];

const PYTHON_PROJECT: &[File] = &[
    (
        "solutions/p.py",
        r#""""The docstring and the future import stay first."""
from __future__ import division
import sys

import quoting
from library import gcd
from library.graphs import *

# The solution keeps its comments.
sys.stdout.write("%d %d %s\n" % (gcd(12, 18), paths.steps(4, 6), quoting.BOTH))
"#,
    ),
    (
        "solutions/quoting.py",
        r#"# This module has both kinds of long quotes, and a backslash.
BOTH = '''a\t''' + """b"""
"#,
    ),
    (
        "solutions/library/__init__.py",
        "\"\"\"The package passes a function on.\"\"\"\nfrom .numbers import gcd\n",
    ),
    (
        "solutions/library/numbers.py",
        r#"def gcd(a, b):
    '''Returns the greatest common divisor.'''
    # The algorithm is Euclid's.
    while b:
        a, b = b, a % b  # The pair shrinks.

    return a


if __name__ == "__main__":
    from library import unused
"#,
    ),
    ("solutions/library/unused.py", "UNUSED = 1\n"),
    (
        "solutions/library/graphs/__init__.py",
        "__all__ = [\"paths\"]\n",
    ),
    (
        "solutions/library/graphs/paths.py",
        "from .. import numbers\r\n\r\ndef steps(a, b):\r\n    return numbers.gcd(a, b) + 1",
    ),
];

const JAVA_PROJECT: &[File] = &[
    (
        "solutions/p.java",
        r#"import java.util.List;
import geometry.Pair;
import graphs.*;
import static numbers.Divisors.gcd;

// The solution keeps its comments.
public class Main {
    public static void main(String[] arguments) {
        Pair pair = new Pair(12, 18);
        List<graphs.Pair> edges = new Graph().edges;
        System.out.println(gcd(pair.x, pair.y) + " " + edges.size() + " graphs.Pair");
    }
}
"#,
    ),
    (
        "solutions/geometry/Pair.java",
        r#"package geometry;

/** A pair is a point. */
public class Pair {
    public final int x, y;

    public Pair(int x, int y) {
        this.x = x; // A remark is here.
        this.y = y;
    }
}
"#,
    ),
    (
        "solutions/graphs/Pair.java",
        "package graphs;\n\npublic class Pair {\n    int from, to;\n}\n",
    ),
    (
        "solutions/graphs/Graph.java",
        r#"package graphs;

import java.util.ArrayList;
import java.util.List;

public class Graph {
    public final List<Pair> edges = new ArrayList<>();

    public Graph() {
        edges.add(new Pair());
    }
}
"#,
    ),
    (
        "solutions/graphs/Unused.java",
        "package graphs;\n\npublic class Unused {}\n",
    ),
    (
        "solutions/numbers/Divisors.java",
        r#"package numbers;

import static java.lang.Math.abs;

public final class Divisors {
    public static int gcd(int a, int b) {
        return b == 0 ? abs(a) : gcd(b, a % b);
    }

    /* A method stays even if nothing calls it. */
    public static String describe() {
        return "// is no comment";
    }
}
"#,
    ),
];
