//! `[groups.NAME]`: the subtasks of a problem.

use toml_edit::Item;

use super::file::{TomlFile, one_or_more, scalar, unknown_key};
use super::values::{self, named};
use crate::error::{Context, Result, bail};
use crate::scoring::{Aggregate, Group, PassMark, is_within};
use crate::text::suggest;

pub(super) fn read(file: &TomlFile, tables: &Item) -> Result<Vec<Group>> {
    let names = tables.as_table_like().into_iter().flat_map(|it| it.iter());
    let names: Vec<&str> = names.map(|it| it.0.trim_matches('/')).collect();
    let mut groups: Vec<Group> = Vec::new();
    file.each(tables, |name, table| {
        let mut group = Group {
            name: name.trim_matches('/').to_owned(),
            ..Group::default()
        };
        file.each(table, |key, item| {
            match key {
                "points" => group.points = Some(values::points(&scalar(key, item)?).context(key)?),
                "aggregate" => group.aggregate = named(&scalar(key, item)?, &Aggregate::NAMED)?,
                "pass_mark" => group.pass_mark = named(&scalar(key, item)?, &PassMark::NAMED)?,
                "requires" => {
                    group.requires = one_or_more(key, item)?;
                    group
                        .requires
                        .iter()
                        .try_for_each(|it| check_needed(it, &group.name, &names))?
                }
                _ if item.is_table_like() => bail!(
                    "a dot in a bare name starts a table",
                    help = "put the folder's name in quotes: [groups.\"{name}/{key}\"]"
                ),
                _ => {
                    return Err(unknown_key(
                        key,
                        ["points", "aggregate", "requires", "pass_mark"],
                    ));
                }
            }
            Ok(())
        })?;
        groups.push(group);
        Ok(())
    })?;
    Ok(groups)
}

fn check_needed(needed: &str, by: &str, names: &[&str]) -> Result<()> {
    if !names.contains(&needed) {
        let others = suggest(needed, names.iter().copied().filter(|name| *name != by));
        bail!(
            "there is no group `{needed}`",
            help = "declare it, with no points if need be, or {others}"
        );
    } else if is_within(by, needed) {
        bail!(
            "`{by}` requires `{needed}`, which it is part of",
            help = "name another group"
        );
    }
    Ok(())
}
