//! What is gathered while C or C++ is read. Most of it is the `Outline`, which has the expressions
//! to edit, and the *sites*: the parts of which one program can hold several versions.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::tokens::Preprocessed;
use super::types::Types;
use crate::lang::edits::{Code, Goal, Outline, Scope, SiteForm};

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    C,
    Cpp,
}

/// The body of a function or a lambda.
pub struct Body {
    pub parameters: Range<usize>,
    /// The index of the opening brace.
    pub opening: usize,
    /// The variables that it sees, apart from its parameters.
    pub scope: Scope,
    pub is_constexpr: bool,
}

/// A `const` variable or a macro. Whether a program can choose its value at run time is known only
/// after all of its uses have been read.
pub struct Constant<'a> {
    pub name: &'a str,
    pub value: Range<usize>,
    pub scope: Scope,
    /// This is `None` if the value has to be known to the compiler in any case.
    pub form: Option<SiteForm>,
    pub is_macro: bool,
}

/// A declaration, whose integer types may be made wider or narrower.
pub struct Typed<'a> {
    pub tokens: Range<usize>,
    pub names: Vec<&'a str>,
    /// The tokens in which those names may be read or printed.
    pub reach: Range<usize>,
}

/// The `[100]` of an array whose length is fixed.
pub struct Length<'a> {
    pub array: &'a str,
    pub tokens: Range<usize>,
}

pub struct Reader<'a> {
    pub code: &'a Code<'a>,
    pub source: &'a Preprocessed<'a>,
    pub types: &'a Types<'a>,
    pub language: Language,
    pub goal: Goal,
    pub outline: Outline<'a>,
    pub unread_bodies: Vec<Body>,
    pub read_bodies: Vec<Range<usize>>,
    /// The tokens of the function that is being read, or else of the whole program.
    pub function: Range<usize>,
    /// How many loops the statement that is being read is in.
    pub loop_depth: usize,
    pub constants: Vec<Constant<'a>>,
    /// The names whose values the compiler needs, as for the length of a `bitset`.
    pub needed_by_compiler: HashSet<&'a str>,
    /// The arrays whose length has each constant in it, by the constant's name.
    pub arrays_by_constant: HashMap<&'a str, Vec<&'a str>>,
    pub lengths: Vec<Length<'a>>,
    pub typed: Vec<Typed<'a>>,
}

impl<'a> Reader<'a> {
    pub fn new(
        outline: Outline<'a>,
        source: &'a Preprocessed<'a>,
        types: &'a Types<'a>,
        language: Language,
        goal: Goal,
    ) -> Self {
        Self {
            code: &source.code,
            source,
            types,
            language,
            goal,
            outline,
            unread_bodies: Vec::new(),
            read_bodies: Vec::new(),
            function: source.program.clone(),
            loop_depth: 0,
            constants: Vec::new(),
            needed_by_compiler: HashSet::new(),
            arrays_by_constant: HashMap::new(),
            lengths: Vec::new(),
            typed: Vec::new(),
        }
    }

    pub fn add_typed(&mut self, tokens: Range<usize>, names: Vec<&'a str>) {
        self.typed.push(Typed {
            reach: tokens.start..self.function.end,
            tokens,
            names,
        });
    }

    /// Records that the compiler needs the values of all names in these tokens.
    pub fn need_at_compile_time(&mut self, tokens: Range<usize>) {
        let code = self.code;
        let names = tokens.filter(|&index| code.is_name(index));
        self.needed_by_compiler
            .extend(names.map(|index| code.text(index)));
    }

    pub fn is_constant(&self, name: &str) -> bool {
        self.constants.iter().any(|known| known.name == name)
    }
}
