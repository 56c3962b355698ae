//! Bundles small Java projects, and checks how their packages, imports and names change.

use super::{bundle, minify};
use crate::bundle::parts::Bundle;
use crate::bundle::tests::{Project, text_of};

const MAIN_METHOD: &str = "public static void main(String[] arguments) {}";

fn bundled(project: &Project) -> Bundle {
    bundle(&project.parts(), &project.entry).unwrap()
}

#[test]
fn classes_lose_their_packages_and_standard_imports_move_to_the_top() {
    let project = Project::new(&[
        (
            "p.java",
            "import lib.Bag;\npublic class Main { Bag a; lib.Bag b; }\n",
        ),
        (
            "lib/Bag.java",
            "package lib;\nimport java.util.*;\npublic class Bag { List<Bag> c; }\n",
        ),
    ]);
    assert_eq!(
        text_of(&bundled(&project)),
        "import java.util.*;\npublic class Main { Bag a; Bag b; }\n\nclass Bag { List<Bag> c; }\n"
    );
}

#[test]
fn a_class_whose_name_clashes_gets_its_package_in_front() {
    let project = Project::new(&[
        (
            "p.java",
            "class Main { Pair a; lib.Pair b; }\nclass Pair {}\n",
        ),
        (
            "lib/Pair.java",
            "package lib;\npublic class Pair { Pair() {} }\n",
        ),
    ]);
    assert_eq!(
        text_of(&bundled(&project)),
        "class Main { Pair a; lib_Pair b; }\nclass Pair {}\n\nclass lib_Pair { lib_Pair() {} }\n"
    );
}

#[test]
fn a_statically_imported_member_gets_its_class_unless_a_declaration_hides_it() {
    let project = Project::new(&[
        (
            "p.java",
            "import static lib.Util.*;\nclass Main { int a = N; int f(int N) { return N; } }\n",
        ),
        (
            "lib/Util.java",
            "package lib;\npublic class Util { public static int N = 1; }\n",
        ),
    ]);
    assert_eq!(
        text_of(&bundled(&project)),
        "class Main { int a = Util.N; int f(int N) { return N; } }\n\n\
         class Util { public static int N = 1; }\n"
    );
}

#[test]
fn the_main_class_takes_the_name_that_the_profile_demands() {
    let solution = format!("public class Solver {{ Solver a; {MAIN_METHOD} }}\n");
    let mut project = Project::new(&[("p.java", &solution)]);
    let unchanged = bundled(&project);
    assert_eq!(text_of(&unchanged), solution);
    assert_eq!(unchanged.stem.as_deref(), Some("Solver"));

    project.profile.java_class = Some("Main".to_owned());
    let renamed = bundled(&project);
    assert_eq!(
        text_of(&renamed),
        format!("public class Main {{ Main a; {MAIN_METHOD} }}\n")
    );
    assert_eq!(renamed.stem.as_deref(), Some("Main"));
}

#[test]
fn a_missing_class_is_an_error_unless_the_judge_provides_it() {
    let solution = "import java.util.List;\nimport far.Far;\nclass Main {}\n";
    let mut project = Project::new(&[("p.java", solution)]);
    let error = bundle(&project.parts(), &project.entry).err().unwrap();
    let message = error.message().to_string();
    assert!(
        message.starts_with("cannot bundle p.java:2: `far.Far` is not"),
        "{message}"
    );

    project.provide("far");
    assert_eq!(text_of(&bundled(&project)), solution);
}

#[test]
fn minifying_drops_comments_and_indents_but_not_the_text_of_strings() {
    let code = "class A { // One.\n\n    String s  = /* Two. */ \"a  // b\";\n}";
    assert_eq!(minify(code), "class A {\nString s = \"a  // b\";\n}");
}
