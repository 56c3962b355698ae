//! Bundles Rust: the solution as it was written, then its modules, then its crates.
//!
//! 1. `load` reads all the modules and crates into a tree.
//! 2. `reach` finds the modules that the solution can reach.
//! 3. `draft` has `render` write those out as one text, the *draft*.
//! 4. `prune` drops the single items of the draft that are unused, with rustc's help.
//! 5. `draft` lays out what is left.
//!
//! Steps 2 and 4 cannot see all that macros do. So if rustc rejects the result, they are tried
//! again more cautiously.
//!
//! The other files serve those steps:
//!
//! - `tokens`, `paths` and `cfg` read source as tokens, and find its paths and conditions.
//! - `tree` is what `load` builds, with the help of `module_files`, `includes` and `definitions`.
//! - `resolve` tells `reach` where a path leads.
//! - `rewrite` and `added_imports` help `render` to make a crate work as a module.
//! - `layout` writes library code readably or minified.

mod added_imports;
mod cfg;
mod definitions;
mod draft;
mod includes;
mod layout;
mod load;
mod module_files;
mod paths;
mod prune;
mod reach;
mod render;
mod resolve;
mod rewrite;
#[cfg(test)]
mod tests;
mod tokens;
mod tree;

use std::path::Path;

use super::parts::{Bundle, BundleParts, read_source};
use crate::compile::Build;
use crate::error::{Result, bail};
use crate::lang::rust::unused_spans;
use draft::Draft;
use prune::{Lint, MacroCallPolicy};
use reach::Extent;
use tree::ModuleTree;

/// `entry` is the solution's own file, and `build` compiles what is in the staging area.
pub fn bundle(build: &mut Build, parts: &BundleParts, entry: &Path) -> Result<Bundle> {
    if parts.other_files_read(entry).is_empty() && parts.crates.crates.is_empty() {
        return Bundle::unchanged(entry);
    }
    let tree = load::load_tree(parts, entry)?;
    let reached = Draft::new(parts, &tree, Extent::ReachedModules)?;
    if !reached.has_library_code() {
        let bundle = reached.finish_unpruned()?;
        // If the online judge provides all the crates, there is nothing to add.
        if reached.source.text == read_source(entry)? {
            return Bundle::unchanged(entry);
        }
        return Ok(bundle);
    }

    // This compiles a text, and gives the spans that rustc calls unused, or `None` if it fails.
    let mut lint = |text: &str| {
        parts.stage.put(text.as_bytes())?;
        unused_spans(build)
    };
    if let Some(bundle) = smallest_that_compiles(parts, &tree, &reached, &mut lint)? {
        return Ok(bundle);
    }
    check_used_crates_can_be_inlined(&tree, &reached)?;
    // This bundle does not compile. The caller checks it, and so shows the compiler's message.
    reached.finish_unpruned()
}

/// Tries ever more cautious bundles, and returns the first that rustc accepts. First even macro
/// calls that seem unused are pruned, then all but macro calls, and then nothing. The last two ways
/// are each tried on the `reached` modules, and then on whole crates.
fn smallest_that_compiles(
    parts: &BundleParts,
    tree: &ModuleTree,
    reached: &Draft,
    lint: Lint,
) -> Result<Option<Bundle>> {
    if let Some(bundle) = prune_draft(reached, MacroCallPolicy::DropUnused, lint)? {
        return Ok(Some(bundle));
    }
    let whole = Draft::new(parts, tree, Extent::WholeCrates);
    let mut drafts: Vec<&Draft> = vec![reached];
    if let Ok(whole) = &whole
        && whole.source.text != reached.source.text
    {
        drafts.push(whole);
    }
    for draft in &drafts {
        if let Some(bundle) = prune_draft(draft, MacroCallPolicy::KeepAll, lint)? {
            return Ok(Some(bundle));
        }
    }
    for draft in &drafts {
        let compiles = lint(&draft.source.text)?.is_some();
        if compiles {
            return Ok(Some(draft.finish_unpruned()?));
        }
    }
    Ok(None)
}

/// Returns `None` if the pruned draft does not compile.
fn prune_draft(draft: &Draft, policy: MacroCallPolicy, lint: Lint) -> Result<Option<Bundle>> {
    match prune::prune(&draft.source, draft.library_start, policy, lint)? {
        Some(text) => Ok(Some(draft.finish(&text)?)),
        None => Ok(None),
    }
}

fn check_used_crates_can_be_inlined(tree: &ModuleTree, draft: &Draft) -> Result<()> {
    for bundled in &tree.crates {
        if draft.reachable.present_modules.contains(&bundled.root)
            && let Some(metadata) = bundled.metadata
            && let Some(obstacle) = &bundled.obstacle
        {
            bail!(
                "cannot bundle the crate `{}`: {obstacle}",
                metadata.package,
                help = "do without it, or use --for with a judge that provides it"
            );
        }
    }
    Ok(())
}
