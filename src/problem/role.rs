//! The parts that a problem's own programs play.

use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Checker,
    Interactor,
    Validator,
    Generator,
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

    /// Those that have a say in a verdict.
    pub const JUDGING: &[Role] = &[Role::Checker, Role::Interactor, Role::Validator];

    pub fn name(self) -> &'static str {
        match self {
            Role::Checker => "checker",
            Role::Interactor => "interactor",
            Role::Validator => "validator",
            Role::Generator => "generator",
            Role::Reference => "reference",
        }
    }

    /// The role that a file or folder directly in a problem's folder is named after.
    pub fn named_by(path: &Path) -> Option<Role> {
        let stem = path.file_stem()?;
        Role::ALL
            .into_iter()
            .find(|role| stem.eq_ignore_ascii_case(role.name()))
    }
}

/// How a solution meets a case.
pub enum Mode<T> {
    /// It reads the input and writes an output.
    Batch,
    Interactive {
        interactor: T,
    },
}

/// At most one program for each role.
#[derive(Clone, Debug)]
pub struct Tools<T>([Option<T>; Role::ALL.len()]);

impl<T> Tools<T> {
    pub fn none() -> Self {
        Self(Default::default())
    }

    pub fn get(&self, role: Role) -> Option<&T> {
        self.0[role as usize].as_ref()
    }

    pub fn has(&self, role: Role) -> bool {
        self.get(role).is_some()
    }

    pub fn set(&mut self, role: Role, tool: Option<T>) {
        self.0[role as usize] = tool;
    }

    pub fn iter(&self) -> impl Iterator<Item = (Role, &T)> {
        Role::ALL
            .into_iter()
            .filter_map(|role| Some((role, self.get(role)?)))
    }

    pub fn mode(&self) -> Mode<&T> {
        self.get(Role::Interactor)
            .map_or(Mode::Batch, |interactor| Mode::Interactive { interactor })
    }

    /// Whether an output can be judged on an input that comes with no answer.
    pub fn can_judge_new_inputs(&self) -> bool {
        [Role::Reference, Role::Checker, Role::Interactor]
            .into_iter()
            .any(|role| self.has(role))
    }
}
