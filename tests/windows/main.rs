//! End-to-end tests for Windows. Programs start slowly under Wine, so each test covers a lot.
#![cfg(windows)]

mod commands;
mod dialogues;
mod endings;
mod files;
mod languages;
#[allow(dead_code, unused_imports, unused_variables)]
#[path = "../e2e/support/mod.rs"]
mod support;

use support::{Workspace, has};

/// Returns one problem, `p`, with this C solution, or `None` if GCC is not installed.
fn solved_in_c(body: &str) -> Option<Workspace> {
    if !has("gcc") {
        return None;
    }
    let workspace = Workspace::named("my contest");
    // The oldest MinGW in use knows no later standards.
    let flags = "[languages.c]\nflags = ['-O2', '-std=gnu11']\n[languages.cpp]\nflags = ['-O2', '-std=c++14']\n";
    workspace
        .write("judge.toml", flags)
        .write("solutions/p.c", c_program(body));
    std::fs::create_dir_all(workspace.path("cases/p")).unwrap();
    Some(workspace)
}

/// Returns a C program whose `main` is `body`, which starts on line 6.
fn c_program(body: &str) -> String {
    let headers =
        ["assert", "stdio", "stdlib", "windows"].map(|name| format!("#include <{name}.h>\n"));
    format!(
        "{}int main(int count, char **words) {{\n{body}\nreturn 0; }}\n",
        headers.concat()
    )
}
