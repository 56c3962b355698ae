//! Tests that a Rust bundle leaves out the library items that the solution does not need.

use super::basics::bundled;
use crate::support::Workspace;

/// Whatever has `gone` in its name has to go, and all else that is needed has to stay.
#[track_caller]
fn prunes(library: &str, main: &str, prints: &str) -> String {
    let workspace = Workspace::solved_by(&format!("mod library;\nuse library::*;\n{main}\n"));
    let text = bundled(
        workspace.write("solutions/library/mod.rs", library),
        &[],
        prints,
    );
    assert!(!text.to_lowercase().contains("gone"), "{text}");
    text
}

#[test]
fn unused_functions_methods_types_impls_macros_and_imports_go() {
    let library = r#"
use std::{collections::{BTreeMap as GoneMap, BTreeSet}, fmt::{self, Write}};
const WIDTH: usize = 3;
pub static GONE: u8 = 0;
#[derive(Default)] pub struct Set(BTreeSet<u8>);
pub enum Gone { A }
pub type GoneAlias = GoneMap<u8, u8>;
impl Set { pub fn add(&mut self, n: u8) { self.0.insert(n); } pub fn gone(&self) { gone_helper() } }
impl fmt::Display for Set { fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result { out.write_char('>')?; write!(out, "{:WIDTH$}", self.0.len()) } }
impl Drop for Gone { fn drop(&mut self) {} }
impl From<Gone> for Set { fn from(_: Gone) -> Self { Self::default() } }
pub trait Double { fn double(self) -> Self; fn gone_too(&self); }
pub trait GoneTrait { fn gone_three(&self) {} }
macro_rules! doubles { ($($t:ty)*) => { $(impl Double for $t { fn double(self) -> Self { self * 2 } fn gone_too(&self) {} })* } }
doubles!(u8 i32);
macro_rules! gone_impls { ($($t:ty)*) => { $(impl GoneTrait for $t {})* } }
gone_impls!(u8 i32);
macro_rules! unit { ($name:ident) => { pub struct $name; impl $name { pub const ID: u8 = 4; } } }
unit!(Kept);
unit!(GoneUnit);
#[allow(dead_code)] fn gone_helper() {}
"#;
    let main = r#"fn main() { let mut set = Set::default(); set.add(1); println!("{set} {}", Kept::ID.double()) }"#;
    prunes(library, main, ">  1 8");
}

#[test]
fn rustc_tells_apart_what_shares_a_name() {
    let library = r#"
pub struct A; pub struct B;
impl A { pub fn len(&self) -> usize { 1 } pub fn new() -> Self { Self } }
impl B { #[allow(unused)] pub fn len(&self) -> usize { "gone".len() } pub fn new() -> Self { gone() } }
fn gone() -> B { B }
pub trait Count { fn len(&self) -> usize { "gone".len() } }
impl Count for u8 {}
"#;
    prunes(
        library,
        r#"fn main() { let _ = B; println!("{}", A::new().len()) }"#,
        "1",
    );
}

#[test]
fn what_only_another_configuration_or_unused_code_of_the_users_needs_stays() {
    let library = r#"
use std::fmt::Write;
pub fn width() -> u8 { #[cfg(target_pointer_width = "16")] { let _ = String::new().write_str(""); return narrow(); } 1 }
fn narrow() -> u8 { deeper() }
fn deeper() -> u8 { 2 }
pub fn spare() {}
pub fn imported() {}
pub trait Shape { fn area(&self); fn gone(&self) {} }
"#;
    let main = r#"use library::imported;
fn never_called() { spare() }
struct S; impl Shape for S { fn area(&self) {} }
fn main() { println!("{}", width()) }"#;
    let text = prunes(library, main, "1");
    assert!(
        text.contains("fn deeper") && text.contains("fmt::Write"),
        "{text}"
    );
}

#[test]
fn a_macro_call_that_is_misjudged_is_put_back() {
    let library = "pub trait N { const N: u8; }\n\
        macro_rules! both { ($t:ty) => { struct Helper; impl N for $t { const N: u8 = 5; } } }\nboth!(u8);\npub fn gone() {}";
    prunes(
        library,
        r#"fn main() { println!("{}", <u8 as N>::N) }"#,
        "5",
    );
}
