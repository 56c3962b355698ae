//! Gives a program its stack, on a system where the linker does that.

use super::builder::Build;
use super::compilation::Compilation;
use super::request::BuildError;
use crate::process::{PLATFORM, Program};

/// The size to link a program with, which is then part of what its build is known by.
pub fn linked_stack(build: &Build) -> Option<u64> {
    PLATFORM
        .links_stack_in
        .then(|| build.request.limits.portable_stack())
}

/// The linker's option for [`Compilation::linked_stack`]. Each linker ignores or refuses the other's.
/// `question` makes the compiler print its target.
pub fn stack_option(
    build: &mut Build,
    compilation: &Compilation,
    question: &str,
) -> Result<Option<String>, BuildError> {
    let (Some(size), language) = (compilation.linked_stack, compilation.language) else {
        return Ok(None);
    };
    let target = match compilation
        .arguments(build.root())
        .values_of(&["--target"])
        .last()
    {
        Some(named) => named.to_string(),
        None => {
            let compiler = Program::new([build.find(&language.compile[0], language)?.path]);
            String::from_utf8_lossy(
                &build.run_compiler(&compiler.with_args([question]), build.root())?,
            )
            .into_owned()
        }
    };
    Ok(Some(option_for(&target, size)))
}

fn option_for(target: &str, size: u64) -> String {
    if target.contains("msvc") {
        format!("/STACK:{size}")
    } else {
        format!("--stack={size}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_target_decides_how_the_size_is_spelt() {
        assert_eq!(
            option_for("rustc 1.93.1\nhost: x86_64-pc-windows-msvc\n", 8),
            "/STACK:8"
        );
        for target in ["x86_64-pc-windows-gnu", "x86_64-w64-mingw32", "mingw32"] {
            assert_eq!(option_for(target, 8), "--stack=8");
        }
    }
}
