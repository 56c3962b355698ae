//! What a language's reader finds in a source: its expressions, the variables that each of them
//! can see, and its *sites*, the parts of which a program can hold several versions.
//!
//! A reader needs no full parse. Whatever it does not add as an expression is simply not edited.

use std::ops::Range;

use super::code::Code;
use super::edit::{Edit, EditKind, Site, SiteForm};

/// Code that is nested more deeply is not read, since readers call themselves for each level.
const MAX_DEPTH: usize = 200;
/// An expression with more literals is a table, and would take more edits than all other code.
const MAX_LITERALS: usize = 100;
/// Variables that were declared before this many others are forgotten, to bound the time.
const MAX_VISIBLE_VARIABLES: usize = 400;
const REMOVAL_COST: u32 = 30;

/// What a variable holds, as far as its declaration tells.
#[derive(Clone, Debug, PartialEq)]
pub enum ValueKind {
    Number,
    /// This holds the name of a type that is no number.
    Other(String),
    Unknown,
}

pub struct Variable<'a> {
    pub name: &'a str,
    pub kind: ValueKind,
    /// The variables that could be seen just before this one was declared.
    earlier: Scope,
}

/// The variables that can be seen at some point. It names the one that was declared last.
#[derive(Clone, Copy, Default)]
pub struct Scope(Option<usize>);

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// The expression is a statement, so its value is not used.
    Effect,
    Condition,
    Value,
    /// It is the first value of a variable.
    InitialValue,
}

pub struct Expression {
    pub tokens: Range<usize>,
    pub purpose: Purpose,
    pub scope: Scope,
}

pub struct Outline<'a> {
    pub code: &'a Code<'a>,
    /// The variables that can be seen at the point that the reader has come to. To end a block, the
    /// reader puts back the scope from before it.
    pub scope: Scope,
    /// Whether the sites that are added now are in code that the compiler may run.
    pub may_run_in_compiler: bool,
    pub sites: Vec<Site>,
    /// The edits that the reader itself proposes, such as those of types and of statements.
    pub edits: Vec<Edit>,
    variables: Vec<Variable<'a>>,
    expressions: Vec<Expression>,
    /// The index of the innermost expression that each token is in, if the token may be edited.
    expression_of_token: Vec<Option<usize>>,
    depth: usize,
}

impl<'a> Outline<'a> {
    pub fn new(code: &'a Code<'a>) -> Self {
        Self {
            code,
            scope: Scope::default(),
            may_run_in_compiler: false,
            sites: Vec::new(),
            edits: Vec::new(),
            variables: Vec::new(),
            expressions: Vec::new(),
            expression_of_token: vec![None; code.all().len()],
            depth: 0,
        }
    }

    /// Returns whether the reader may go one level deeper. If so, it calls [`Self::leave`] after.
    pub fn enter(&mut self) -> bool {
        let has_room = self.depth < MAX_DEPTH;
        self.depth += usize::from(has_room);
        has_room
    }

    pub fn leave(&mut self) {
        self.depth -= 1;
    }

    pub fn declare(&mut self, name: &'a str, kind: ValueKind) {
        self.variables.push(Variable {
            name,
            kind,
            earlier: self.scope,
        });
        self.scope = Scope(Some(self.variables.len() - 1));
    }

    /// Lists the variables of a scope, from the one that was declared last.
    pub fn variables_in(&self, scope: Scope) -> impl Iterator<Item = &Variable<'a>> {
        let last_of = |Scope(last): Scope| last.map(|index| &self.variables[index]);
        std::iter::successors(last_of(scope), move |variable| last_of(variable.earlier))
            .take(MAX_VISIBLE_VARIABLES)
    }

    /// Whether a variable of this name can be seen at the point that the reader has come to.
    pub fn sees(&self, name: &str) -> bool {
        self.variables_in(self.scope)
            .any(|variable| variable.name == name)
    }

    /// Has these tokens edited. An expression that is inside another has to be added after it.
    pub fn add_expression(&mut self, tokens: Range<usize>, purpose: Purpose) {
        self.assign(tokens.clone(), Some(self.expressions.len()));
        if self.is_table(tokens.clone()) {
            self.leave_alone(tokens.clone());
        }
        self.expressions.push(Expression {
            tokens,
            purpose,
            scope: self.scope,
        });
    }

    fn is_table(&self, tokens: Range<usize>) -> bool {
        let literals = tokens.clone().filter(|&index| self.code.is_literal(index));
        literals.count() > MAX_LITERALS
    }

    /// Keeps a part of an expression, such as a type in it, from being edited.
    pub fn leave_alone(&mut self, tokens: Range<usize>) {
        self.assign(tokens, None);
    }

    fn assign(&mut self, tokens: Range<usize>, expression: Option<usize>) {
        let end = tokens.end.min(self.expression_of_token.len());
        self.expression_of_token[tokens.start.min(end)..end].fill(expression);
    }

    pub fn expression_at(&self, token: usize) -> Option<&Expression> {
        let index = (*self.expression_of_token.get(token)?)?;
        Some(&self.expressions[index])
    }

    pub fn add_site(&mut self, tokens: Range<usize>, form: SiteForm) {
        if !tokens.is_empty() {
            self.sites.push(Site {
                span: self.code.bytes(tokens),
                form,
                may_run_in_compiler: self.may_run_in_compiler,
                is_in_macro: false,
            });
        }
    }

    pub fn propose(&mut self, tokens: Range<usize>, new: &str, kind: EditKind, cost: u32) {
        let span = self.code.bytes(tokens);
        self.edits.push(Edit::new(span, new, kind, cost));
    }

    /// Proposes to remove a statement. `filler` takes its place, where the language needs one.
    pub fn propose_removal(&mut self, statement: Range<usize>, filler: &str) {
        self.propose(statement, filler, EditKind::Statement, REMOVAL_COST);
    }
}
