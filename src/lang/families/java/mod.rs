//! Describes Java and Kotlin, which both run on the JVM. Each is a [`Family`]: a language's default
//! settings, with the code that builds its programs and reads their crashes.
//!
//! - `compiling` runs javac, and records the files that it read.
//! - `source_path` works out which of the user's library files javac may find.
//! - `crash` reads the JVM's stack traces.

mod compiling;
mod crash;
mod source_path;

use std::path::Path;

use crate::compile::{Build, Compilation, Variant};
use crate::error::Result;
use crate::files::Shown;
use crate::lang::family::{Family, Libraries};
use crate::lang::scan::java::{classes, declares_main};

pub const JAVA: Family = Family {
    name: "java",
    default_settings: r#"
extensions = ["java"]
compile = ["javac", "-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData", "-encoding", "UTF-8", "-cp", "{out}", "-sourcepath", "{libraries}", "-d", "{out}", "{flags}", "{sources}"]
run = ["java", "-DONLINE_JUDGE=true", "-Dfile.encoding=UTF-8", "-XX:+UseSerialGC", "-Xmn{nursery_mib}m", "-XX:-UsePerfData", "-Xss{stack_kib}k", "-Xmx{memory_mib}m", "-Xms{initial_mib}m", "-cp", "{out}", "{main_class}"]
version = ["-version"]
"#,
    templates: &[("solution", include_str!("../../templates/solution.java"))],
    compilers: &["javac"],
    prepare: prepare_java,
    compile: compiling::compile,
    parse_crash: crash::parse_crash,
    libraries: Libraries::Classes,
    has_main: |text| declares_main(text, "void"),
    lossy_writers: &["PrintWriter", "BufferedWriter", "BufferedOutputStream"],
    ..Family::PLAIN
};

pub const KOTLIN: Family = Family {
    name: "kotlin",
    default_settings: r#"
extensions = ["kt"]
compile = ["kotlinc", "-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-include-runtime", "-d", "{out}/program.jar", "{flags}", "{sources}"]
run = ["java", "-DONLINE_JUDGE=true", "-Dfile.encoding=UTF-8", "-XX:+UseSerialGC", "-Xmn{nursery_mib}m", "-XX:-UsePerfData", "-Xss{stack_kib}k", "-Xmx{memory_mib}m", "-Xms{initial_mib}m", "-jar", "{out}/program.jar"]
"#,
    templates: &[("solution", include_str!("../../templates/solution.kt"))],
    compilers: &["kotlinc"],
    prepare: prepare_for_the_jvm,
    compile: Family::PLAIN.compile,
    libraries: Family::PLAIN.libraries,
    has_main: |text| declares_main(text, "fun"),
    ..JAVA
};

/// Chooses the class to run, and then does what any language on the JVM needs.
fn prepare_java(build: &Build, compilation: &mut Compilation) -> Result<()> {
    // A grader is the problem's code that calls the solution, so its `main` is preferred.
    let preferred_file = match &compilation.grader_main {
        Some(grader) => &grader.path,
        None => &compilation.entry,
    };
    // The sources that have a `main` come first, and the preferred file is the first among those.
    let mut sources = compiling::read_sources(build.root(), compilation);
    sources.sort_by_key(|source| {
        (
            !declares_main(&source.text, "void"),
            source.path != *preferred_file,
        )
    });
    let main_class: Option<String> = sources.first().map(|source| classes(&source.text).main);
    compilation.values.set("main_class", main_class);

    // A source may be compiled as a copy that is named after its class, and a trace names that
    // copy.
    for source in sources {
        let copy_name = classes(&source.text).file_name;
        compilation
            .aliases
            .push(stack_trace_alias(&copy_name, &source.path));
    }
    prepare_for_the_jvm(build, compilation)
}

fn prepare_for_the_jvm(_build: &Build, compilation: &mut Compilation) -> Result<()> {
    // A trace names a file without its folder.
    for source in &compilation.sources {
        let name = source.file_name().unwrap_or_default().to_string_lossy();
        compilation.aliases.push(stack_trace_alias(&name, source));
    }
    if compilation.variant == Variant::Debug && compilation.language.run[0].ends_with("java") {
        compilation.run_flags.push("-enableassertions".into());
    }
    Ok(())
}

/// Returns the replacement that turns a frame's `(Main.java:4)` into one with the source's real
/// path.
fn stack_trace_alias(printed_name: &str, source: &Path) -> (String, String) {
    (format!("({printed_name}:"), format!("({}:", source.shown()))
}
