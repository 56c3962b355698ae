//! The tools that a problem has, such as its checker and its generator.

use super::role::Role;

/// At most one program for each [`Role`]. `T` is a tool's source before it is built, and the built
/// program afterwards.
#[derive(Clone, Debug)]
pub struct Tools<T> {
    /// A role's place in the declaration of [`Role`] is its index here.
    by_role: [Option<T>; Role::ALL.len()],
}

/// How a solution is run on a case.
pub enum Mode<T> {
    /// The solution reads the whole input, and writes an output.
    Batch,
    /// The solution exchanges messages with the interactor, which reads the input.
    Interactive { interactor: T },
}

impl<T> Tools<T> {
    pub fn none() -> Self {
        Self {
            by_role: Default::default(),
        }
    }

    pub fn get(&self, role: Role) -> Option<&T> {
        self.by_role[role as usize].as_ref()
    }

    pub fn has(&self, role: Role) -> bool {
        self.get(role).is_some()
    }

    /// Replaces the tool that has this role. `None` removes it.
    pub fn set(&mut self, role: Role, tool: Option<T>) {
        self.by_role[role as usize] = tool;
    }

    /// Lists the tools that are present, each with its role.
    pub fn iter(&self) -> impl Iterator<Item = (Role, &T)> {
        Role::ALL
            .into_iter()
            .filter_map(|role| self.get(role).map(|tool| (role, tool)))
    }

    /// A problem is interactive exactly if it has an interactor.
    pub fn mode(&self) -> Mode<&T> {
        match self.get(Role::Interactor) {
            Some(interactor) => Mode::Interactive { interactor },
            None => Mode::Batch,
        }
    }

    /// Whether a solution can be judged on an input that comes with no answer. A reference, which
    /// is a trusted solution, can supply the answer, and a checker or an interactor may need none.
    pub fn can_judge_new_inputs(&self) -> bool {
        self.has(Role::Reference) || self.has(Role::Checker) || self.has(Role::Interactor)
    }
}
