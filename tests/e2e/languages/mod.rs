//! Tests of how programs in each language are built and run.

mod built_in;
mod debug_templates;
mod families;
mod graders;
mod runtimes;
mod warm_python;
