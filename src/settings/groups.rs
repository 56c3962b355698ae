//! Reads the `[groups.NAME]` tables of a settings file, which declare a problem's subtasks.

use toml_edit::Item;

use super::file::{TomlFile, unknown_key};
use super::{items, values};
use crate::error::{Result, bail};
use crate::scoring::{Aggregate, Group, PassMark, is_within};
use crate::text::suggest;

const GROUP_KEYS: [&str; 4] = ["points", "aggregate", "requires", "pass_mark"];

/// Reads every group. `tables` is the value of the file's `groups` key.
pub fn read_groups(file: &TomlFile, tables: &Item) -> Result<Vec<Group>> {
    // The names are gathered first, because a group may require one that is declared after it.
    let mut all_names: Vec<&str> = Vec::new();
    if let Some(tables) = tables.as_table_like() {
        for (name, _table) in tables.iter() {
            all_names.push(name.trim_matches('/'));
        }
    }
    let mut groups: Vec<Group> = Vec::new();
    file.for_each_entry(tables, |name, table| {
        groups.push(read_group(file, name, table, &all_names)?);
        Ok(())
    })?;
    Ok(groups)
}

fn read_group(file: &TomlFile, name: &str, table: &Item, all_names: &[&str]) -> Result<Group> {
    let mut group = Group {
        name: name.trim_matches('/').to_owned(),
        ..Group::default()
    };
    file.for_each_entry(table, |key, item| {
        match key {
            "points" => group.points = Some(items::parsed(key, item, values::points)?),
            "aggregate" => {
                group.aggregate = values::named(&items::single(key, item)?, &Aggregate::NAMED)?;
            }
            "pass_mark" => {
                group.pass_mark = values::named(&items::single(key, item)?, &PassMark::NAMED)?;
            }
            "requires" => {
                group.requires = items::one_or_more(key, item)?;
                for required in &group.requires {
                    check_requirement(&group.name, required, all_names)?;
                }
            }
            // The user wrote `[groups.secret.g1]` for the folder `secret/g1`.
            _ if item.is_table_like() => bail!(
                "a dot in a bare name starts a table",
                help = "put the folder's name in quotes: [groups.\"{name}/{key}\"]"
            ),
            _ => return Err(unknown_key(key, GROUP_KEYS)),
        }
        Ok(())
    })?;
    Ok(group)
}

/// Fails unless `required` is a declared group that is neither `group` nor a group around it.
fn check_requirement(group: &str, required: &str, all_names: &[&str]) -> Result<()> {
    if !all_names.contains(&required) {
        let other_names = all_names.iter().copied().filter(|name| *name != group);
        let suggestion = suggest(required, other_names);
        bail!(
            "there is no group `{required}`",
            help = "declare it, with no points if need be, or {suggestion}"
        );
    }
    if is_within(group, required) {
        bail!(
            "`{group}` requires `{required}`, which it is part of",
            help = "name another group"
        );
    }
    Ok(())
}
