//! Converts between a spec and its text, by `Spec::parse` and `Display`.
//!
//! These files know the layout and the frame of a rule. The wording of each kind of rule is in
//! its file in `input/constraints/`.

mod comments;
mod parse;
mod parse_layout;
mod parse_rule;
mod print;
