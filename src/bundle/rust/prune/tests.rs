//! Prunes with hand-made lints in place of rustc.

use std::ops::Range;

use super::{Lint, MacroCallPolicy, prune};
use crate::bundle::rust::tokens::Lexed;
use crate::error::{Result, error};

/// Prunes `mod lib { items }`, and returns what is left of the items, with single spaces.
fn remaining(main_body: &str, items: &str, policy: MacroCallPolicy, lint: Lint) -> Option<String> {
    let solution = format!("fn main() {{ {main_body} }}\nfn unused_but_own() {{}}\n");
    let source = Lexed::new(format!("{solution}#[allow(unused)]\nmod lib {{ {items} }}")).unwrap();
    let text = prune(&source, solution.len(), policy, lint).unwrap()?;
    let library = text
        .strip_prefix(&solution)
        .expect("the solution should be unchanged");
    let items = library.strip_prefix("#[allow(unused)]\nmod lib {").unwrap();
    let words: Vec<&str> = items
        .strip_suffix('}')
        .unwrap()
        .split_whitespace()
        .collect();
    Some(words.join(" "))
}

/// Accepts any text, and reports nothing.
fn silent_lint(_text: &str) -> Result<Option<Vec<Range<usize>>>> {
    Ok(Some(Vec::new()))
}

/// Prunes with no help from the lint.
fn remaining_by_name(main_body: &str, items: &str) -> String {
    remaining(
        main_body,
        items,
        MacroCallPolicy::DropUnused,
        &mut silent_lint,
    )
    .unwrap()
}

/// Reports the name that follows `prefix`, if the text still has it.
fn report(text: &str, prefix: &str, name: &str) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    if let Some(found) = text.find(&format!("{prefix}{name}")) {
        let start = found + prefix.len();
        spans.push(start..start + name.len());
    }
    spans
}

#[test]
fn functions_stay_only_if_the_solution_leads_to_them() {
    let items = "pub fn a() { b() } fn b() {} pub fn c() { d() } fn d() { c() }";
    assert_eq!(
        remaining_by_name("lib::a()", items),
        "pub fn a() { b() } fn b() {}"
    );
}

#[test]
fn unused_methods_go_and_an_unused_type_takes_its_impls_along() {
    let items = "pub struct A; impl A { pub fn used() {} pub fn spare() {} } \
                 pub struct B; impl Drop for B { fn drop(&mut self) {} }";
    assert_eq!(
        remaining_by_name("lib::A::used()", items),
        "pub struct A; impl A { pub fn used() {} }"
    );
}

#[test]
fn a_used_type_keeps_its_impl_of_a_standard_trait() {
    let items = "pub struct A; impl Drop for A { fn drop(&mut self) {} }";
    assert_eq!(remaining_by_name("lib::A;", items), items);
}

#[test]
fn unused_macros_and_imports_go() {
    let used = "use std::cmp::max; macro_rules! one { () => { 1 } } pub fn a() { max(one!(), 2); }";
    let items = format!("use std::cmp::min; macro_rules! two {{ () => {{ 2 }} }} {used}");
    assert_eq!(remaining_by_name("lib::a()", &items), used);
}

#[test]
fn an_item_for_the_linker_stays_unmentioned() {
    let items = "#[no_mangle] pub fn hook() {}";
    assert_eq!(remaining_by_name("", items), items);
}

#[test]
fn a_macro_call_that_defines_an_unused_type_goes_unless_calls_are_kept() {
    let items =
        "pub fn a() {} macro_rules! make { ($name:ident) => { pub struct $name; } } make!(B);";
    assert_eq!(remaining_by_name("lib::a()", items), "pub fn a() {}");
    let kept = remaining(
        "lib::a()",
        items,
        MacroCallPolicy::KeepAll,
        &mut silent_lint,
    );
    assert_eq!(kept.unwrap(), items);
}

const SHARED_NAME_CALL: &str = "lib::A.size(); [1].len();";
const SHARED_NAME_ITEMS: &str =
    "pub struct A; impl A { pub fn size(&self) {} pub fn len(&self) { count() } } fn count() {}";

#[test]
fn a_method_that_shares_a_used_name_goes_only_if_the_lint_calls_it_dead() {
    assert_eq!(
        remaining_by_name(SHARED_NAME_CALL, SHARED_NAME_ITEMS),
        SHARED_NAME_ITEMS
    );
    let mut lint = |text: &str| Ok(Some(report(text, "fn ", "len")));
    let left = remaining(
        SHARED_NAME_CALL,
        SHARED_NAME_ITEMS,
        MacroCallPolicy::DropUnused,
        &mut lint,
    );
    assert_eq!(
        left.unwrap(),
        "pub struct A; impl A { pub fn size(&self) {} }"
    );
}

#[test]
fn a_dead_method_stays_if_the_code_does_not_compile_without_it() {
    let mut lint = |text: &str| {
        if text.contains("fn len") {
            Ok(Some(report(text, "fn ", "len")))
        } else {
            Ok(None)
        }
    };
    let left = remaining(
        SHARED_NAME_CALL,
        SHARED_NAME_ITEMS,
        MacroCallPolicy::DropUnused,
        &mut lint,
    );
    assert_eq!(left.unwrap(), SHARED_NAME_ITEMS);
}

#[test]
fn an_import_that_the_lint_calls_unused_goes() {
    let items = "use std::io::Write; pub fn a() {}";
    assert_eq!(remaining_by_name("lib::a()", items), items);
    let mut lint = |text: &str| Ok(Some(report(text, "io::", "Write")));
    assert_eq!(
        remaining("lib::a()", items, MacroCallPolicy::DropUnused, &mut lint).unwrap(),
        "pub fn a() {}"
    );
}

#[test]
fn the_lint_sees_warnings_turned_on_and_every_token_in_its_place() {
    let items = "fn spare() {} #[allow(dead_code)] pub fn a() {}";
    let mut seen = Vec::new();
    let mut lint = |text: &str| {
        seen.push(text.to_owned());
        Ok(Some(Vec::new()))
    };
    remaining("lib::a()", items, MacroCallPolicy::DropUnused, &mut lint);
    let expected = "fn main() { lib::a() }\nfn unused_but_own() {}\n#[warn(unused)] \n\
                    mod lib {                                   pub fn a() {} }";
    assert_eq!(seen, [expected]);
}

#[test]
fn there_is_no_result_if_the_first_text_does_not_compile() {
    assert_eq!(
        remaining(
            "lib::a()",
            "pub fn a() {}",
            MacroCallPolicy::DropUnused,
            &mut |_text| Ok(None)
        ),
        None
    );
}

#[test]
fn a_lint_that_cannot_run_is_an_error() {
    let source = Lexed::new("mod lib {}".to_owned()).unwrap();
    let result = prune(&source, 0, MacroCallPolicy::DropUnused, &mut |_text| {
        Err(error!("no rustc"))
    });
    assert_eq!(result, Err(error!("no rustc")));
}
