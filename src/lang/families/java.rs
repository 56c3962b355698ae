//! Java. It ties file names to class names, and online judges do not.

use std::collections::BTreeSet;

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use memchr::memmem;
use tempfile::TempDir;

use crate::compile::{Build, BuildError, Compilation, Inputs, Variant};
use crate::error::Result;
use crate::files::{Existing, Shown, children, files_below, read_ordinary, walk, write};
use crate::lang::crash::{Crash, CrashKind, lines_from};
use crate::lang::family::{Family, Libraries};
use crate::lang::java_text::{classes, declares_main, words};
use crate::lang::reach::reachable;
use crate::process::{Exit, filesystem};

pub const JAVA: Family = Family {
    name: "java",
    keys: r#"
extensions = ["java"]
compile = ["javac", "-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData", "-encoding", "UTF-8", "-cp", "{out}", "-sourcepath", "{libraries}", "-d", "{out}", "{flags}", "{sources}"]
run = ["java", "-DONLINE_JUDGE=true", "-Dfile.encoding=UTF-8", "-XX:+UseSerialGC", "-Xmn{nursery_mib}m", "-XX:-UsePerfData", "-Xss{stack_kib}k", "-Xmx{memory_mib}m", "-Xms{initial_mib}m", "-cp", "{out}", "{main_class}"]
version = ["-version"]
"#,
    templates: &[("solution", include_str!("../templates/solution.java"))],
    compilers: &["javac"],
    prepare: |build, compilation| {
        let mut texts = texts_of(build.root(), compilation);
        let start = compilation
            .grader_main
            .as_ref()
            .map_or(&compilation.entry, |grader| &grader.path);
        texts.sort_by_key(|(path, text)| (!declares_main(text, "void"), path != start));
        compilation
            .values
            .set("main_class", texts.first().map(|it| classes(&it.1).main));
        for (path, text) in texts {
            let name = classes(&text).file_name;
            compilation
                .aliases
                .push((format!("({name}:"), format!("({}:", path.shown())));
        }
        prepare_for_the_jvm(build, compilation)
    },
    compile,
    crash,
    libraries: Libraries::Classes,
    has_main: |text| declares_main(text, "void"),
    lossy_writers: &["PrintWriter", "BufferedWriter", "BufferedOutputStream"],
    ..Family::PLAIN
};

pub const KOTLIN: Family = Family {
    name: "kotlin",
    keys: r#"
extensions = ["kt"]
compile = ["kotlinc", "-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-include-runtime", "-d", "{out}/program.jar", "{flags}", "{sources}"]
run = ["java", "-DONLINE_JUDGE=true", "-Dfile.encoding=UTF-8", "-XX:+UseSerialGC", "-Xmn{nursery_mib}m", "-XX:-UsePerfData", "-Xss{stack_kib}k", "-Xmx{memory_mib}m", "-Xms{initial_mib}m", "-jar", "{out}/program.jar"]
"#,
    templates: &[("solution", include_str!("../templates/solution.kt"))],
    compilers: &["kotlinc"],
    prepare: prepare_for_the_jvm,
    compile: Family::PLAIN.compile,
    libraries: Family::PLAIN.libraries,
    has_main: |text| declares_main(text, "fun"),
    ..JAVA
};

fn texts_of(root: &Path, compilation: &Compilation) -> Vec<(PathBuf, String)> {
    let text_of = |path: &PathBuf| match *path == compilation.entry {
        true => compilation.text.clone(),
        false => {
            String::from_utf8_lossy(&read_ordinary(&root.join(path)).unwrap_or_default()).into()
        }
    };
    compilation
        .sources
        .iter()
        .map(|path| (path.clone(), text_of(path)))
        .collect()
}

fn prepare_for_the_jvm(_: &Build, compilation: &mut Compilation) -> Result<()> {
    // A trace names a file without its folder.
    for source in &compilation.sources {
        let name = source.file_name().unwrap_or_default().display();
        compilation
            .aliases
            .push((format!("({name}:"), format!("({}:", source.shown())));
    }
    if compilation.variant == Variant::Debug && compilation.language.run[0].ends_with("java") {
        compilation.run_flags.push("-enableassertions".into());
    }
    Ok(())
}

fn compile(
    build: &mut Build,
    original: &Compilation,
    out: &Path,
    inputs: &mut Inputs,
) -> Result<(), BuildError> {
    let (root, mut folders) = (build.root(), build.search_from(&original.folder));
    let paths = original.arguments(root);
    // The last of these flags wins, so the folders of the user's own are searched in place of ours.
    let lists = paths.values_of(&["-sourcepath", "--source-path"]);
    if let Some(list) = lists.last().filter(|list| !list.contains("{libraries}")) {
        folders = std::env::split_paths(list).collect();
    }
    let named = reachable(root, original.sources.clone(), |_, text| {
        candidates(&folders, text)
    });
    // javac would take a solution named Stack.java for the `Stack` of `import java.util.*`.
    let is_program = |file: &&PathBuf| {
        let text = read_ordinary(&root.join(file)).unwrap_or_default();
        !original.sources.contains(file) && declares_main(&String::from_utf8_lossy(&text), "void")
    };
    let mut programs: Vec<&PathBuf> = named.iter().filter(is_program).collect();
    inputs.note(root, named.iter().cloned());

    let scratch = TempDir::new_in(build.builder.cache.scratch())?;
    let all = folders.iter().map(|folder| build.builder.listable(folder));
    let all: Vec<PathBuf> = all.collect::<Result<_>>()?;
    let mut outcome = Err(BuildError::DoesNotCompile(String::new()));
    if !programs.is_empty() {
        link_all_but(&programs, &named, &folders, root, scratch.path())?;
        outcome = compile_copy(
            build,
            original,
            &[build.builder.listable(scratch.path())?],
            out,
            inputs,
        );
    }
    if let Err(BuildError::DoesNotCompile(_)) = outcome {
        programs.clear();
        outcome = compile_copy(build, original, &all, out, inputs);
    }
    let own: Vec<String> = texts_of(root, original)
        .iter()
        .flat_map(|it| classes(&it.1).all)
        .collect();
    // The classes that javac wrote show which sources it pulled in.
    for class in files_below(&root.join(out))?
        .iter()
        .filter(|it| it.extension() == Some("class".as_ref()))
    {
        let source = class.strip_prefix(root.join(out))?.with_extension("java");
        let places = folders.iter().map(|folder| folder.join(&source));
        inputs.note(root, places.clone());
        let name = source
            .with_extension("")
            .to_string_lossy()
            .replace(MAIN_SEPARATOR, ".");
        if !own.contains(&name) && is_from_its_own_file(class) {
            let files = places.filter(|file| root.join(file).is_file());
            inputs.note_read(root, files.min_by_key(|file| programs.contains(&file)));
        }
    }
    for list in paths.values_of(&["-cp", "-classpath", "--class-path", "-sourcepath"]) {
        for item in std::env::split_paths(&list.replace('*', "")) {
            let is_outside_cache = |it: &Path| !build.builder.places.cache.starts_with(it);
            let below = walk(&root.join(&item), is_outside_cache).unwrap_or_default();
            inputs.note(
                root,
                below.into_iter().map(|entry| entry.path).chain([item]),
            );
        }
    }
    outcome
}

/// A class may be declared in another's file. It then holds that file's name, unless built with `-g:none`.
fn is_from_its_own_file(class: &Path) -> bool {
    let (bytes, file) = (
        read_ordinary(class).unwrap_or_default(),
        class.with_extension("java"),
    );
    let name = file.file_name().unwrap_or_default().as_encoded_bytes();
    let with_length = [&(name.len() as u16).to_be_bytes(), name].concat();
    memmem::find(&bytes, b"SourceFile").is_none() || memmem::find(&bytes, &with_length).is_some()
}

/// Where javac would look for the classes that a text names.
fn candidates(folders: &[PathBuf], text: &str) -> Vec<PathBuf> {
    let words: BTreeSet<&str> = words(text).into_iter().collect();
    let packages = words
        .iter()
        .filter_map(|word| word.strip_suffix('.'))
        .map(|it| it.replace('.', "/"));
    let packages: Vec<String> = packages.chain([String::new()]).collect();
    let mut files: Vec<PathBuf> = Vec::new();
    for word in &words {
        let parts: Vec<&str> = word.split('.').collect();
        let Some(at) = parts
            .iter()
            .position(|it| it.starts_with(char::is_uppercase))
        else {
            continue;
        };
        let class = parts[..=at].join("/") + ".java";
        files.extend(
            packages
                .iter()
                .map(|package| Path::new(package).join(&class)),
        );
    }
    files.retain(|file| !file.starts_with("java"));
    files
        .iter()
        .flat_map(|file| folders.iter().map(move |folder| folder.join(file)))
        .collect()
}

/// Makes `view` a folder of links to what is in `folders`: the sources, and the packages of the `named`.
fn link_all_but(
    hidden: &[&PathBuf],
    named: &BTreeSet<PathBuf>,
    folders: &[PathBuf],
    root: &Path,
    view: &Path,
) -> Result<()> {
    let named: Vec<PathBuf> = named
        .iter()
        .map(|it| root.join(it))
        .filter(|it| it.is_file())
        .collect();
    for folder in folders {
        for entry in children(&root.join(folder))? {
            let link = view.join(entry.path.file_name().unwrap_or_default());
            let is_wanted = entry.path.extension() == Some("java".as_ref()) && entry.is_file
                || named.iter().any(|it| it.starts_with(&entry.path));
            if is_wanted
                && !link.exists()
                && hidden.iter().all(|file| root.join(file) != entry.path)
            {
                filesystem::make_link(&entry.path, &link)?;
            }
        }
    }
    Ok(())
}

/// Compiles copies of the solution and its grader, which have the names that javac requires.
fn compile_copy(
    build: &mut Build,
    original: &Compilation,
    libraries: &[PathBuf],
    out: &Path,
    inputs: &mut Inputs,
) -> Result<(), BuildError> {
    let mut copy = original.clone();
    copy.values
        .set("libraries", [std::env::join_paths(libraries)?]);
    let grader = original.grader_main.iter().map(|it| (&it.path, &it.text));
    let mut renamed: Vec<(String, String)> = Vec::new();
    for (path, text) in grader.chain([(&original.entry, &original.text)]) {
        copy.entry = out.join(classes(text).file_name);
        if copy.sources.contains(&copy.entry) {
            copy.entry = out.join("solution").join(classes(text).file_name);
        }
        copy.sources.retain(|source| source != path);
        copy.sources.push(copy.entry.clone());
        // javac takes a BOM for a stray character.
        let text = text.trim_start_matches('\u{feff}');
        write(
            &build.root().join(&copy.entry),
            text.as_bytes(),
            Existing::Replace,
        )?;
        renamed.push((copy.entry.shown(), path.shown()));
    }
    copy.compile_renamed(build, out, inputs, &renamed)
}

fn crash(stderr: &str, exit: &Exit) -> Option<Crash> {
    let defects = [
        "Error: Main method not found",
        "Error: Could not find or load main class",
    ];
    if *exit == Exit::Code(1) && defects.iter().any(|sign| stderr.starts_with(sign)) {
        return Some(Crash::new(CrashKind::Defect, stderr.lines().next()?));
    }
    // The `java` on the PATH may be of an older JDK than `javac`.
    if *exit == Exit::Code(1) && stderr.contains("java.lang.UnsupportedClassVersionError") {
        let summary = "`java` is older than the compiler: put one JDK's `bin` first on the PATH";
        return Some(Crash::new(CrashKind::Defect, summary));
    }
    // With no memory left, the JVM cannot even print a trace.
    let untraced = "Exception: java.lang.OutOfMemoryError thrown from the UncaughtExceptionHandler";
    if stderr.lines().any(|line| line.starts_with(untraced)) {
        return Some(Crash::new(CrashKind::OutOfMemory, untraced));
    }
    let uncaught = stderr.split("Exception in thread \"").skip(1);
    let uncaught = uncaught.filter_map(|report| trace(report.split_once("\" ")?.1));
    // A program that catches everything and prints the trace names no thread.
    let printed = lines_from(stderr, |line| line.starts_with("java.lang.")).filter(|lines| {
        *exit != Exit::Code(0) && lines.get(1).is_some_and(|line| line.starts_with("\tat "))
    });
    let all = uncaught.chain(printed.and_then(|lines| trace(&lines.join("\n"))));
    all.min_by_key(|crash| crash.kind != CrashKind::OutOfMemory)
}

/// `report` starts with the exception.
fn trace(report: &str) -> Option<Crash> {
    let error = report.lines().next()?;
    let root_cause = report
        .lines()
        .rev()
        .find_map(|line| line.strip_prefix("Caused by: "));
    let kind = match root_cause.unwrap_or(error).split(':').next()? {
        "java.lang.StackOverflowError" => CrashKind::StackOverflow,
        "java.lang.OutOfMemoryError" => CrashKind::OutOfMemory,
        _ => CrashKind::Other,
    };
    let mut frames = report.lines().filter_map(|line| line.strip_prefix("\tat "));
    let is_own = |frame: &&str| {
        // From Java 9 on, the standard library's frames start with a module's name and a slash.
        let has_module = frame
            .split('(')
            .next()
            .is_some_and(|method| method.contains('/'));
        let libraries = ["java.", "javax.", "jdk.", "sun.", "kotlin."];
        !has_module && !libraries.iter().any(|package| frame.starts_with(package))
    };
    let place = frames.find(is_own).map(|frame| format!(", at {frame}"));
    Some(Crash::new(
        kind,
        format!("{error}{}", place.unwrap_or_default()),
    ))
}
