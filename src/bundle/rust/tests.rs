//! Loads, renders and lays out Rust projects. Pruning has its own tests.

use super::draft::Draft;
use super::layout::lay_out;
use super::reach::Extent;
use super::tokens::Lexed;
use super::{cfg, load};
use crate::bundle::parts::{Bundle, Layout};
use crate::bundle::tests::{Project, piece_names, text_of};
use crate::error::Result;
use crate::golden_tests::assert_golden;
use crate::lang::rust::{Crate, Dependency};

fn unpruned_bundle(project: &Project, extent: Extent) -> Result<Bundle> {
    let parts = project.parts();
    let tree = load::load_tree(&parts, &project.entry)?;
    let draft = Draft::new(&parts, &tree, extent)?;
    draft.finish_unpruned()
}

/// Makes the solution depend on the crate whose root is `NAME/lib.rs`, with the feature `on`.
fn add_crate(project: &mut Project, name: &str) {
    let index = project.crates.crates.len();
    project.crates.crates.push(Crate {
        id: name.to_owned(),
        package: name.to_owned(),
        version: "1.0.0".to_owned(),
        licence: None,
        lib_name: name.to_owned(),
        root_file: project.path(&format!("{name}/lib.rs")),
        manifest: project.path(&format!("{name}/Cargo.toml")),
        edition: "2021".to_owned(),
        features: vec!["on".to_owned()],
        is_proc_macro: false,
        has_build_script: false,
        is_local: false,
        dependencies: Vec::new(),
    });
    project.crates.dependencies.push(Dependency {
        name: name.to_owned(),
        index,
    });
}

fn project_with_modules() -> Project {
    Project::new(&[
        (
            "p.rs",
            "#[macro_use]\nmod library;\n#[path = \"far/odd.rs\"]\nmod odd;\n\n\
             // This comment stays.\nfn main() {\n    one!(library::a::b::B, odd::deep::D);\n}\n",
        ),
        (
            "library/mod.rs",
            "//! These docs go.\npub mod a;\npub mod unused;\n\
             macro_rules! one {\n    ($($any:tt)*) => { ($($any)*) };\n}\n\
             #[cfg(test)]\nmod tests {}\n",
        ),
        ("library/a.rs", "pub mod b; // This remark goes.\n"),
        (
            "library/a/b.rs",
            "pub const B: &str = include_str!(\"word.txt\");\n",
        ),
        ("library/a/word.txt", "\"word\"\n"),
        ("library/unused.rs", "pub fn unused() {}\n"),
        ("far/odd.rs", "pub mod deep;\n"),
        (
            "far/deep.rs",
            "pub const D: u8 = 2 * include!(\"sum.in\");\n",
        ),
        ("far/sum.in", "1 + 2"),
    ])
}

fn project_with_crates() -> Project {
    let mut project = Project::new(&[
        (
            "p.rs",
            "use maths::used::answer;\n\nfn main() {\n    answer();\n    maths::ask!();\n}\n",
        ),
        (
            "maths/lib.rs",
            "pub mod used;\npub mod spare;\n\
             #[cfg(feature = \"on\")]\nconst N: u8 = 1;\n\
             #[cfg(feature = \"off\")]\nconst N: u8 = 2;\n\
             #[macro_export]\nmacro_rules! ask {\n    () => { $crate::used::answer() };\n}\n",
        ),
        (
            "maths/used.rs",
            "pub fn answer() -> u8 {\n    crate::N\n}\n",
        ),
        ("maths/spare.rs", "pub fn spare() {}\n"),
        ("idle/lib.rs", "pub fn idle() {}\n"),
    ]);
    add_crate(&mut project, "maths");
    add_crate(&mut project, "idle");
    project
}

fn laid_out(code: &str, layout: Layout) -> String {
    let source = Lexed::new(code.to_owned()).unwrap();
    lay_out(&source, 0..source.tokens.len(), layout)
}

#[test]
fn the_modules_that_are_reached_follow_the_solution() {
    let bundle = unpruned_bundle(&project_with_modules(), Extent::ReachedModules).unwrap();
    assert_golden("bundles/unpruned/modules.rs.txt", text_of(&bundle));
    assert_eq!(
        piece_names(&bundle),
        ["library", "library::a", "library::a::b", "odd", "odd::deep"]
    );
}

#[test]
fn only_library_code_is_minified() {
    let mut project = project_with_modules();
    project.force_minifying();
    let bundle = unpruned_bundle(&project, Extent::ReachedModules).unwrap();
    assert_golden("bundles/unpruned/modules_minified.rs.txt", text_of(&bundle));
}

#[test]
fn a_used_crate_becomes_a_module_with_its_features_and_macros() {
    let bundle = unpruned_bundle(&project_with_crates(), Extent::ReachedModules).unwrap();
    assert_golden("bundles/unpruned/crates.rs.txt", text_of(&bundle));
    assert_eq!(piece_names(&bundle), ["maths", "maths::used"]);
}

#[test]
fn the_whole_extent_has_all_of_a_used_crate_and_none_of_an_unused_one() {
    let bundle = unpruned_bundle(&project_with_crates(), Extent::WholeCrates).unwrap();
    assert_eq!(
        piece_names(&bundle),
        ["maths", "maths::used", "maths::spare"]
    );
}

#[test]
fn a_crate_that_the_judge_provides_is_not_inlined() {
    let mut project = project_with_crates();
    project.provide("maths");
    let bundle = unpruned_bundle(&project, Extent::ReachedModules).unwrap();
    assert_eq!(
        text_of(&bundle),
        std::fs::read_to_string(&project.entry).unwrap()
    );
}

#[test]
fn a_crate_gives_way_to_an_item_of_the_same_name() {
    let mut project = Project::new(&[("p.rs", "fn maths() {}"), ("maths/lib.rs", "")]);
    add_crate(&mut project, "maths");
    let tree = load::load_tree(&project.parts(), &project.entry).unwrap();
    assert_eq!(tree.crates[1].name, "maths_");
}

#[test]
fn an_include_whose_path_is_computed_is_refused() {
    let project = Project::new(&[("p.rs", "const A: u8 = include!(concat!(\"a\", \".in\"));")]);
    let error = unpruned_bundle(&project, Extent::ReachedModules)
        .err()
        .unwrap();
    let message = error.message().to_string();
    assert!(
        message.contains("its file cannot be worked out"),
        "{message}"
    );
}

#[test]
fn the_readable_layout_drops_comments_and_blank_lines_and_indents_with_tabs() {
    let code = "/// Docs.\nfn f() {\n\n    let a  =  1; // One.\n      g(/* Two. */ a)\n}";
    assert_eq!(
        laid_out(code, Layout::Readable),
        "fn f() {\n\tlet a = 1;\n\t\tg( a)\n}\n"
    );
}

#[test]
fn minifying_keeps_only_the_spaces_that_separate_tokens() {
    let examples = [
        ("fn f ( a : u8 , b : u8 ) { }", "fn f(a:u8,b:u8){}\n"),
        ("a - -1", "a- -1\n"),
        ("a & &b && c", "a& &b&&c\n"),
        ("1 .min(2)", "1 .min(2)\n"),
        ("break 'outer ;", "break 'outer;\n"),
        ("r #a", "r #a\n"),
        ("a /* gap */ b", "a b\n"),
        ("f( \"a  // b\" )", "f(\"a  // b\")\n"),
    ];
    for (code, expected) in examples {
        assert_eq!(laid_out(code, Layout::Minified), expected);
    }
}

#[test]
fn minifying_breaks_long_lines() {
    let minified = laid_out(&"word ".repeat(500), Layout::Minified);
    let lengths: Vec<usize> = minified.lines().map(str::len).collect();
    assert_eq!(lengths, [1004, 1004, 489]);
}

#[test]
fn a_condition_is_decided_unless_it_depends_on_the_machine() {
    let examples = [
        ("test", Some(false)),
        ("not(test)", Some(true)),
        ("feature = \"on\"", Some(true)),
        ("feature = \"off\"", Some(false)),
        ("unix", None),
        ("all(unix, test)", Some(false)),
        ("all(unix, feature = \"on\")", None),
        ("any(unix, feature = \"on\")", Some(true)),
        ("any(unix, test)", None),
    ];
    for (condition, expected) in examples {
        let source = Lexed::new(condition.to_owned()).unwrap();
        let holds = cfg::evaluate(&source, 0, &["on".to_owned()]);
        assert_eq!(holds, expected, "{condition}");
    }
}
