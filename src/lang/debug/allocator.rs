//! Turns AddressSanitizer off for a C or C++ program that has an allocator of its own.
//!
//! The sanitizer replaces every form of `new` and `delete`, and a program replaces only some. A
//! block from one allocator then goes back to the other, which the sanitizer reports as a fault.

use std::ffi::OsStr;

use crate::compile::Compilation;
use crate::files::Shown;
use crate::lang::headers::own_files::OwnFile;
use crate::lang::scan::c::{Hide, mask};

/// An allocator's definition starts like one of these, once its white space is removed.
const ALLOCATOR_SIGNATURES: [&str; 3] =
    ["void*operatornew(", "void*operatornew[](", "void*malloc("];

/// Turns the sanitizer off, and adds a notice that says so, if one of the user's files defines an
/// allocator. `own_files` are the program's sources and the headers that are not the system's.
pub fn allow_own_allocator(compilation: &mut Compilation, own_files: &[OwnFile]) {
    if !compilation
        .added_flags
        .iter()
        .any(|flag| enables_address_sanitizer(flag))
    {
        return;
    }
    let Some(file) = own_files.iter().find(|file| defines_allocator(&file.code)) else {
        return;
    };
    compilation.added_flags.push("-fno-sanitize=address".into());
    compilation.notices.push(format!(
        "{} has an allocator of its own, so AddressSanitizer is off; the other checks are on",
        file.path.shown().trim_start_matches("./")
    ));
}

fn enables_address_sanitizer(flag: &OsStr) -> bool {
    flag.to_str()
        .is_some_and(|flag| flag.starts_with("-fsanitize=") && flag.contains("address"))
}

/// Tells whether the code replaces the global `operator new` or `malloc`.
fn defines_allocator(code: &str) -> bool {
    let code: String = mask(code, Hide::CommentsAndLiterals)
        .split_whitespace()
        .collect();
    for signature in ALLOCATOR_SIGNATURES {
        for (start, _) in code.match_indices(signature) {
            let before = &code[..start];
            let Some((parameters, after)) = code[start + signature.len()..].split_once(')') else {
                continue;
            };
            // The masking has left `extern "C" {` as `extern{`, which opens no scope.
            let opened_scopes = before.matches('{').count() - before.matches("extern{").count();
            let is_global = opened_scopes <= before.matches('}').count();
            let has_body = after.chars().find(|character| "{;".contains(*character)) == Some('{');
            // With a second parameter, it is an overload such as placement `new`, which replaces
            // nothing.
            if is_global && has_body && !parameters.contains(',') {
                return true;
            }
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_global_replacement_counts() {
        for code in [
            "void* operator new(size_t s) { return 0; }",
            "inline void *operator new [] (std::size_t n) noexcept(false)\n{}",
            "extern \"C\" { void *malloc(size_t n) { return 0; } }",
        ] {
            assert!(defines_allocator(code), "{code}");
        }
        for code in [
            "struct Node { void* operator new(size_t) { return 0; } };",
            "void* operator new(size_t, Pool& pool) { return 0; }",
            "void *malloc(size_t); int main() {}",
            "// void* operator new(size_t s) {}",
        ] {
            assert!(!defines_allocator(code), "{code}");
        }
    }
}
