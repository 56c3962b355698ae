//! Decides whether `judge maxtest` makes its inputs from a problem's spec or with its generator.
//!
//! The *spec* is a description of the input's format and bounds, and the *generator* is a program
//! that prints an input of a given size.

use crate::error::{Message, Result, bail};
use crate::input::largest::{self, UnboundedNames};
use crate::input::{Bounds, Spec};
use crate::problem::{Problem, Role};

/// Gives the spec that is to make the inputs, or `None` if the generator is. Only a spec knows the
/// problem's limits, so the generator is used only if the user gives a size.
pub fn choose_spec(problem: &Problem, asked_size: Option<u64>) -> Result<Option<&Spec>> {
    let name = &problem.name;
    let has_generator = problem.tools.has(Role::Generator);
    if has_generator && asked_size.is_some() {
        return Ok(None);
    }
    match &problem.spec {
        Some(Ok(spec)) => Ok(Some(spec)),
        Some(Err(broken_spec)) => Err(broken_spec.clone()),
        None if has_generator => bail!(
            "maxtest cannot tell which SIZE makes {name}'s generator print its largest input",
            help = "give it with --size N"
        ),
        None => bail!(
            "maxtest needs the bounds of {name}'s input, which only its statement has",
            help = "{}",
            paste_advice(name)
        ),
    }
}

fn paste_advice(name: &str) -> String {
    format!("paste its page into `judge spec {name} --statement -`")
}

/// Refuses a spec that has no upper bound for some count or length, unless the user gives a size.
/// Adds a note if it has none for some other number.
pub fn check_upper_bounds(
    spec: &Spec,
    name: &str,
    asked_size: Option<u64>,
    notes: &mut Vec<Message>,
) -> Result<()> {
    let UnboundedNames {
        sizes: open_sizes,
        values: open_values,
    } = largest::unbounded_names(spec);
    let states_a_size = largest::main_size(&Bounds::of(&spec.without_guesses())).is_some();
    if asked_size.is_none() && (!open_sizes.is_empty() || !states_a_size) {
        let open = if open_sizes.is_empty() {
            open_values
        } else {
            open_sizes
        };
        bail!(
            "the spec of {name} states no upper bound for {}",
            open.join(", "),
            help = "{}, or write the bounds in the spec",
            paste_advice(name)
        );
    }
    if !open_values.is_empty() {
        notes.push(
            format!(
                "the spec only guesses at the range of {}",
                open_values.join(", ")
            )
            .into(),
        );
    }
    Ok(())
}
