//! Gives a program its stack size on Windows, where the size is fixed when the program is linked.
//! Other systems set it as a limit when the program starts.

use super::builder::Build;
use super::compilation::Compilation;
use super::request::BuildError;
use crate::process::{PLATFORM, Program};

/// Returns the stack size to link the program with, or `None` if this system does not link one in.
/// The size becomes part of the build's key in the cache.
pub fn linked_stack(build: &Build) -> Option<u64> {
    if PLATFORM.linker_sets_stack_size {
        Some(build.request.limits.portable_stack())
    } else {
        None
    }
}

/// Returns the linker's option for [`Compilation::linked_stack`], if there is such a size.
/// `print_target_flag` makes the compiler print its target, as GCC's `-dumpmachine` does.
pub fn stack_option(
    build: &mut Build,
    compilation: &Compilation,
    print_target_flag: &str,
) -> Result<Option<String>, BuildError> {
    let Some(size) = compilation.linked_stack else {
        return Ok(None);
    };
    let target = compiler_target(build, compilation, print_target_flag)?;
    Ok(Some(option_for_target(&target, size)))
}

/// Returns a text that holds the name of the target, such as `x86_64-pc-windows-msvc`.
fn compiler_target(
    build: &mut Build,
    compilation: &Compilation,
    print_target_flag: &str,
) -> Result<String, BuildError> {
    let arguments = compilation.arguments(build.root());
    if let Some(target) = arguments.values_of(&["--target"]).last() {
        return Ok(target.to_string());
    }
    let language = compilation.language;
    let compiler = build.find(&language.compile[0], language)?;
    let question = Program::new([compiler.path]).with_args([print_target_flag]);
    let answer = build.run_compiler(&question, build.root())?;
    Ok(String::from_utf8_lossy(&answer).into_owned())
}

/// Microsoft's linker and GNU's spell the option differently, and each ignores or refuses the
/// other's spelling.
fn option_for_target(target: &str, size: u64) -> String {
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
        let rustc_answer = "rustc 1.93.1\nhost: x86_64-pc-windows-msvc\n";
        assert_eq!(option_for_target(rustc_answer, 8), "/STACK:8");
        for target in ["x86_64-pc-windows-gnu", "x86_64-w64-mingw32", "mingw32"] {
            assert_eq!(option_for_target(target, 8), "--stack=8");
        }
    }
}
