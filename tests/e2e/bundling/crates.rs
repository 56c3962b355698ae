//! Tests of running and bundling Rust solutions that use crates.

use std::process::Command;

use super::basics::bundled;
use crate::support::{ECHO, Workspace, rust, skip};

fn manifest(name: &str, rest: &str) -> String {
    format!("[package]\nname = \"{name}\"\nversion = \"0.1.0\"\nlicense = \"MIT\"\n{rest}\n")
}

fn depending_on(dependencies: &str, solution: &str) -> Workspace {
    let workspace = Workspace::solved_by(solution);
    workspace.write(
        "Cargo.toml",
        manifest("contest", &format!("edition = '2021'\n[[bin]]\nname = 'p'\npath = 'solutions/p.rs'\n[dependencies]\n{dependencies}")),
    );
    workspace
}

/// Returns a workspace whose dependencies are downloaded, or `None` if the registry cannot be
/// reached.
fn with_published(dependencies: &str) -> Option<Workspace> {
    let workspace = depending_on(dependencies, ECHO).unoptimised();
    let fetch = Command::new("cargo")
        .arg("fetch")
        .current_dir(&workspace.root)
        .output();
    if !fetch.unwrap().status.success() {
        skip("needs crates from the registry");
        return None;
    }
    Some(workspace)
}

#[test]
fn a_target_in_cargos_own_settings_hides_no_edit_to_a_crate() {
    let workspace = depending_on(
        "mine = { path = 'mine' }",
        "fn main() { print!(\"{}\", mine::N) }",
    );
    let version = Command::new("rustc")
        .args(["--print", "host-tuple"])
        .output()
        .unwrap()
        .stdout;
    let target = format!(
        "build.target = '{}'",
        String::from_utf8(version).unwrap().trim()
    );
    workspace
        .write(".cargo/config.toml", target)
        .write("mine/Cargo.toml", manifest("mine", ""));
    workspace
        .write("mine/src/lib.rs", "pub const N: u8 = 1;")
        .case("p/1", "", "1")
        .report()
        .verdicts("AC");
    workspace.rewrite_unnoticeably("mine/src/lib.rs", "pub const N: u8 = 2;");
    workspace.report().verdicts("WA");
}

#[test]
fn only_the_crates_that_are_used_are_built_and_an_edit_to_one_is_noticed() {
    let workspace = depending_on(
        "mine = { path = 'mine' }\nbroken = { path = 'nowhere' }",
        ECHO,
    );
    workspace
        .write("mine/Cargo.toml", manifest("mine", ""))
        .write("mine/src/lib.rs", "pub fn n() -> u8 { 1 }");
    workspace.case("p/1", "1", "1").report().verdicts("AC");
    assert!(!workspace.path("target/judge/cargo").exists());
    workspace
        .write(
            "solutions/p.rs",
            "fn main() { println!(\"{}\", mine::n()) }",
        )
        .report()
        .verdicts("AC");
    workspace.rewrite_unnoticeably("mine/src/lib.rs", "pub fn n() -> u8 { 2 }");
    workspace.report().message(0, "got 2");
    workspace
        .write("mine/src/lib.rs", "pub fn n() -> u8 { oops }")
        .judge(&[])
        .exits(1)
        .says("CE")
        .says("`oops`");
    workspace
        .write("solutions/p.rs", "fn main() { typo::n() }")
        .judge(&[])
        .exits(1)
        .says("CE")
        .says("`typo`");
    workspace
        .write("solutions/p.rs", "fn main() { broken::n() }")
        .judge(&[])
        .exits(2)
        .says("cargo cannot get the crates");
    assert!(!workspace.path("Cargo.lock").exists());
}

#[test]
fn the_edition_follows_the_manifest_and_can_be_set() {
    let workspace = Workspace::expecting_ok(r#"let gen = "ok"; println!("{gen}")"#);
    workspace.report().solution_verdicts("AC");
    workspace
        .write("Cargo.toml", manifest("contest", "edition = '2024'"))
        .report()
        .solution_verdicts("CE");
    workspace
        .settings("edition = 2021")
        .report()
        .solution_verdicts("AC");
}

#[test]
fn paths_macros_features_and_dependencies_keep_working() {
    let solution = r#"#[macro_use]
extern crate old;
use mine::prelude::*;
use mine::{self, add};
mod nested {
    use mine::shapes::Square;
    pub fn show() -> String { format!("{} {}", Square(3), old_one!() + ::mine::twice!(2)) }
}
fn main() { println!("{} {} {} {} {} {}", nested::show(), add!(1, 2), 5.halved(), mine::TEXT, mine::mode(), BTreeSet::from([old_one!()]).len()) }
"#;
    let workspace = depending_on(
        "mine = { path = '../my lib', features = ['fast'] }\nold = { path = '../old' }",
        solution,
    );
    let features = "edition = '2021'\n[features]\nfast = []\nslow = []\n[dependencies]\nbase = { path = '../old', package = 'old' }";
    let files = [
        ("my lib/Cargo.toml", manifest("mine", features)),
        ("old/Cargo.toml", manifest("old", "")),
    ];
    let sources = [
        (
            "my lib/src/lib.rs",
            "#![deny(missing_docs)]\n#![doc = \"Crate docs\"]\n#![allow(missing_docs)]\nmod macros; mod display; mod ext; mod unused; mod unused_impls; pub mod shapes;\n\
            pub use {unused::{never_called, Never}, shapes::Square};\npub mod prelude { pub use crate::ext::*; pub use std::collections::*; }\npub const TEXT: &str = \"crate::x\";\n\
            #[cfg(feature = \"fast\")] pub fn mode() -> bool { cfg!(not(feature = \"slow\")) }\n#[cfg(not(feature = \"fast\"))] pub fn mode() -> bool { never_called() }",
        ),
        (
            "my lib/src/macros.rs",
            "#[macro_export] macro_rules! add { ($a:expr) => { $crate::shapes::same($a) }; ($a:expr, $b:expr) => { $a + $crate::add!($b) } }\n\
            #[macro_export(local_inner_macros)] macro_rules! twice { ($a:expr) => { if !(false) { add!($a, $a) } else { 0 } } }",
        ),
        (
            "my lib/src/shapes.rs",
            "pub struct Square(pub i32);\npub fn same(n: i32) -> i32 { n * base::inner::one() }\nimpl Square { #[cfg(test)] fn my_test() {} pub(crate) fn area(&self) -> i32 { self.0 * self.0 } }",
        ),
        (
            "my lib/src/display.rs",
            "impl std::fmt::Display for crate::Square { fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result { self.area().fmt(f) } }",
        ),
        (
            "my lib/src/ext.rs",
            "pub trait Halve { fn halved(self) -> i32; }\nimpl Halve for i32 { fn halved(self) -> i32 { self / 2 } }",
        ),
        (
            "my lib/src/unused.rs",
            "pub struct Never; pub fn never_called() -> bool { true }",
        ),
        (
            "my lib/src/unused_impls.rs",
            "impl Clone for crate::Never { fn clone(&self) -> Self { crate::Never } }",
        ),
        (
            "old/src/lib.rs",
            "#![no_std]\nextern crate alloc;\nconst ONE: i32 = 1;\n#[macro_export] macro_rules! old_one { () => { $crate::inner::one() } }\n\
            pub mod inner { use ONE; use alloc::vec::Vec; pub fn one() -> i32 { ONE * ::ONE + Vec::<u8>::new().len() as i32 } }",
        ),
    ];
    for (name, text) in files
        .iter()
        .map(|(name, text)| (*name, text.as_str()))
        .chain(sources)
    {
        workspace.write(&format!("../{name}"), text);
    }
    let text = bundled(&workspace, &[], "9 5 3 2 crate::x true 1");
    assert!(
        text.find("fn main()").unwrap() < text.find("// mine 0.1.0, licence: MIT").unwrap(),
        "{text}"
    );
    for dropped in ["Never", "never_called", "my_test", "Crate docs"] {
        assert!(!text.contains(dropped), "{dropped} in {text}");
    }
    assert_eq!(
        workspace.judge(&["bundle", "p", "--no-verify"]).stdout,
        text
    );
}

#[test]
fn a_module_that_only_a_macro_reaches_is_not_lost() {
    let workspace = depending_on(
        "mine = { path = 'mine' }",
        "use mine::*;\nfn main() { println!(\"{}\", call!()) }",
    );
    let library = "mod helpers { pub fn helper() -> u8 { 7 } }\npub use helpers::*;\nmod macros { #[macro_export] macro_rules! call { () => { helper() } } }";
    bundled(
        workspace
            .write("mine/Cargo.toml", manifest("mine", "edition = '2021'"))
            .write("mine/src/lib.rs", library),
        &[],
        "7",
    );
}

#[test]
fn a_proc_macro_or_a_build_script_runs_but_cannot_be_bundled() {
    let workspace = depending_on(
        "magic = { path = 'magic' }\nbuilt = { path = 'built' }",
        "fn main() { println!(\"{}\", magic::one!()) }",
    );
    let magic = "extern crate proc_macro; #[proc_macro] pub fn one(_: proc_macro::TokenStream) -> proc_macro::TokenStream { \"1\".parse().unwrap() }";
    workspace
        .write(
            "magic/Cargo.toml",
            manifest("magic", "[lib]\nproc-macro = true"),
        )
        .write("magic/src/lib.rs", magic);
    workspace
        .write("built/Cargo.toml", manifest("built", ""))
        .write("built/build.rs", "fn main() {}")
        .write("built/src/lib.rs", "pub const N: u8 = 1;");
    workspace.case("p/1", "", "1").report().verdicts("AC");
    workspace
        .judge(&["bundle", "p"])
        .exits(2)
        .says("`magic`: it is a proc macro");
    workspace
        .write("solutions/p.rs", "fn main() { println!(\"{}\", built::N) }")
        .judge(&["bundle", "p"])
        .exits(2)
        .says("`built`: it has a build script");
}

#[test]
fn a_proc_macro_that_is_only_passed_on_and_an_empty_import_are_no_obstacle() {
    let solution =
        "mod part { use mine::spare::{}; }\nfn main() { println!(\"{}\", mine::three!()) }";
    let library = "pub use magic::*;\npub mod spare { pub fn f() {} }\n#[macro_export] macro_rules! three { () => { 3 } }\n\
        #[macro_export] macro_rules! unused { () => { $crate::renamed() } }";
    let workspace = depending_on("mine = { path = 'mine' }", solution);
    workspace
        .write(
            "mine/Cargo.toml",
            manifest(
                "mine",
                "edition = '2021'\n[dependencies]\nmagic = { path = '../magic' }",
            ),
        )
        .write("mine/src/lib.rs", library)
        .write(
            "magic/Cargo.toml",
            manifest("magic", "[lib]\nproc-macro = true"),
        )
        .write("magic/src/lib.rs", "");
    bundled(&workspace, &[], "3");
}

#[test]
fn published_crates_shrink_to_what_is_used() {
    let crates = "itertools = '0.13'\nmaplit = '1'\nproconio = { version = '=0.4.5', features = ['derive'] }";
    let Some(workspace) = with_published(crates) else {
        return;
    };
    let solution = "use itertools::Itertools;\nuse proconio::{input, source::once::OnceSource};\n\
        fn main() { input! { from OnceSource::from(\"3 1 2\"), a: [u8; 3] } println!(\"{} {:?}\", a.iter().sorted().join(\"-\"), maplit::btreeset! { 1 }) }";
    let text = bundled(
        workspace.write("solutions/p.rs", solution),
        &[],
        "1-2-3 {1}",
    );
    assert!(text.len() < 30_000, "{} bytes", text.len());
}

#[test]
fn every_module_of_ac_library_bundles_and_runs() {
    let Some(workspace) = with_published("ac-library-rs = '0.2'") else {
        return;
    };
    let rows = [
        (
            "dsu",
            6_000,
            "{ let mut d = Dsu::new(3); d.merge(0, 1); d.size(0) }",
            "2",
        ),
        (
            "convolution",
            40_000,
            "convolution(&[ModInt998244353::new(2); 70], &[ModInt998244353::new(3); 70])[1]",
            "12",
        ),
        (
            "fenwicktree",
            6_000,
            "{ let mut f = FenwickTree::new(3, 0i64); f.add(1, 5); f.sum(..) }",
            "5",
        ),
        (
            "lazysegtree",
            20_000,
            "{ struct F; impl MapMonoid for F { type M = Max<i32>; type F = i32; fn identity_map() -> i32 { 0 } fn mapping(f: &i32, x: &i32) -> i32 { f + x } \
            fn composition(f: &i32, g: &i32) -> i32 { f + g } } let mut s = LazySegtree::<F>::from(vec![1, 2]); s.apply_range(0..1, 5); s.all_prod() }",
            "6",
        ),
        (
            "math",
            10_000,
            "pow_mod(2, 10, 1000) as i64 + crt(&[1], &[2]).1 + floor_sum(4, 10, 6, 3)",
            "29",
        ),
        (
            "maxflow",
            12_000,
            "{ let mut g = MfGraph::new(2); g.add_edge(0, 1, 4); g.flow(0, 1) }",
            "4",
        ),
        (
            "mincostflow",
            12_000,
            "{ let mut g = MinCostFlowGraph::new(2); g.add_edge(0, 1, 4, 2); g.flow(0, 1, 9).1 }",
            "8",
        ),
        (
            "modint",
            30_000,
            "{ ModInt::set_modulus(7); ModInt::new(3).inv().val() + ModInt1000000007::new(-1).pow(2).val() }",
            "6",
        ),
        (
            "scc",
            8_000,
            "{ let mut g = SccGraph::new(3); g.add_edge(0, 1); g.add_edge(1, 0); g.scc().len() }",
            "2",
        ),
        (
            "segtree",
            12_000,
            "Segtree::<Additive<i32>>::from(vec![1, 2, 3]).prod(1..)",
            "5",
        ),
        (
            "string",
            10_000,
            "suffix_array(\"banana\")[0] + z_algorithm(\"aa\")[1]",
            "6",
        ),
        (
            "twosat",
            8_000,
            "{ let mut t = TwoSat::new(1); t.add_clause(0, true, 0, true); t.satisfiable() }",
            "true",
        ),
    ];
    for (module, most_bytes, expression, value) in rows {
        workspace.write(
            "solutions/p.rs",
            format!("use ac_library::*;\nfn main() {{ println!(\"{{}}\", {expression}) }}\n"),
        );
        let text = bundled(&workspace, &[], value);
        assert!(
            text.len() <= most_bytes
                && text.contains(&format!("mod {module} {{"))
                && text.contains("CC0-1.0"),
            "{module}: {} bytes",
            text.len()
        );
    }
}

#[test]
fn provided_crates_stay_as_they_are_and_a_stall_in_proconio_is_explained() {
    let Some(workspace) = with_published("proconio = '=0.4.5'") else {
        return;
    };
    let solution = "use proconio::input;\nfn main() { input! { n: usize, a: [i32; n] } println!(\"{}\", a.iter().sum::<i32>()) }\n";
    workspace
        .write("solutions/p.rs", solution)
        .case("p/1", "2 3 4", "7");
    assert_eq!(
        workspace
            .judge(&["bundle", "p", "--for", "atcoder"])
            .exits(0)
            .stdout,
        solution
    );
    workspace
        .judge(&["bundle", "p", "--for", "codeforces"])
        .exits(0)
        .says("pub mod proconio {");
    workspace.write("cases/p/interactor.rs", rust(r#"println!("1 1"); line();"#));
    workspace
        .json(&["--time-limit", "0.1"])
        .verdicts("TLE")
        .hint(0, "input_interactive!");
}

#[test]
fn a_crate_keeps_its_privacy_and_its_macros_keep_their_callers_view() {
    let solution = "use fen::fen;\nuse ::fen::Get;\nconst MOD: u8 = 7;\nfn main() { println!(\"{} {:?} {}\", fen::S.get(), ::fen::callers!(), fen::NAME) }";
    let workspace = depending_on("fen = { path = 'fen', features = ['fast'] }", solution);
    let library = "pub trait Get { fn get(&self) -> u8 { 5 } }\n#[macro_export] macro_rules! callers { () => { (crate::MOD, cfg!(feature = \"fast\")) } }\n\
        pub mod fen { pub struct S; impl S { pub(crate) fn get(&self) -> u8 { 0 } } impl crate::Get for S {} pub const NAME: &str = env!(\"CARGO_PKG_NAME\"); }";
    workspace
        .write(
            "fen/Cargo.toml",
            manifest("fen", "edition = '2021'\n[features]\nfast = []"),
        )
        .write("fen/src/lib.rs", library);
    bundled(&workspace, &[], "5 (7, false) fen");
}
