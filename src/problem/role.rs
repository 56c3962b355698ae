//! The kinds of tool. A tool is a program that belongs to a problem, and is not a solution to
//! judge.

use std::path::Path;

/// What a tool is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It decides whether an output is right, where there may be several right ones.
    Checker,
    /// It talks to the solution of an interactive problem, and judges what that says.
    Interactor,
    /// It decides whether an input has the format and the bounds that the problem's statement
    /// promises.
    Validator,
    /// It prints a random input.
    Generator,
    /// It is a trusted solution, whose output serves as the answer.
    Reference,
}

impl Role {
    pub const ALL: [Role; 5] = [
        Role::Checker,
        Role::Interactor,
        Role::Validator,
        Role::Generator,
        Role::Reference,
    ];

    /// The roles that can affect the verdict on a case that is on disk. The other two serve to make
    /// new cases and answers.
    pub const JUDGING: &[Role] = &[Role::Checker, Role::Interactor, Role::Validator];

    /// Returns what messages call the role. A tool's file has the same name, as in `checker.cpp`.
    pub fn name(self) -> &'static str {
        match self {
            Role::Checker => "checker",
            Role::Interactor => "interactor",
            Role::Validator => "validator",
            Role::Generator => "generator",
            Role::Reference => "reference",
        }
    }

    /// Finds the role that a file or a folder is named after, in any letter case.
    pub fn named_by(path: &Path) -> Option<Role> {
        let stem = path.file_stem()?;
        Role::ALL
            .into_iter()
            .find(|role| stem.eq_ignore_ascii_case(role.name()))
    }
}
