//! Tests of the verdicts and scores that runs get, in every kind of problem.

mod checkers;
mod cleanup;
mod comparison;
mod expectations;
mod interactive;
mod limits;
mod optimisation;
mod passes;
mod subtasks;
mod tool_templates;
