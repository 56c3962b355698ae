//! Gives each case what `[cases.NAME]` and `[groups.NAME]` say of it.

use std::collections::HashMap;
use std::sync::Arc;

use crate::compile::Source;
use crate::error::Message;
use crate::problem::{Case, Role, Tools};
use crate::scoring::{MaxScore, Scheme, is_within};
use crate::settings::{CaseTable, Layer, Protocol, Settings};
use crate::text::suggest;

/// Returns the scheme of a problem that has scores. `flags` override the tables.
pub fn apply(
    tables: &[&CaseTable],
    settings: &Settings,
    flags: &Layer,
    cases: &mut [Case],
) -> Option<Scheme> {
    let mut shared: HashMap<Vec<usize>, Arc<Settings>> = HashMap::new();
    let mut points: Vec<Option<f64>> = Vec::new();
    let mut default_points: Vec<Option<f64>> = Vec::new();
    for case in cases.iter_mut() {
        let mut own =
            Vec::from_iter((0..tables.len()).filter(|&at| is_within(&case.name, &tables[at].name)));
        own.sort_by_key(|&at| tables[at].name.len());
        points.push(own.iter().rev().find_map(|&at| tables[at].points));
        default_points.push(own.iter().rev().find_map(|&at| tables[at].default_points));
        let combine = |own: &Vec<usize>| {
            let layers = own.iter().map(|&at| &tables[at].layer).chain([flags]);
            Arc::new(layers.fold(settings.clone(), Settings::with))
        };
        case.settings =
            (!own.is_empty()).then(|| shared.entry(own).or_insert_with_key(combine).clone());
    }
    if !settings.is_scored() {
        return None;
    }
    let named: Vec<(&str, Option<f64>)> = cases.iter().map(|it| &*it.name).zip(points).collect();
    let mut scheme = Scheme::new(settings.has_open_scores(), settings.groups.clone(), &named);
    for ((_, max_score), default) in scheme.cases.iter_mut().zip(default_points) {
        if let (MaxScore::UpTo(max), Some(default)) = (*max_score, default) {
            *max_score = MaxScore::WithDefault { max, default };
        }
    }
    cases
        .iter_mut()
        .zip(&scheme.cases)
        .for_each(|(case, (_, max_score))| case.max_score = *max_score);
    Some(scheme)
}

/// Of the settings that can do nothing as they are. `origin` is the problem's settings file.
pub fn warnings(
    origin: &str,
    tables: &[&CaseTable],
    settings: &Settings,
    cases: &[Case],
    tools: &Tools<Source>,
) -> Vec<Message> {
    let named = tables.iter().map(|table| ("cases", &table.name));
    let named = named.chain(settings.groups.iter().map(|group| ("groups", &group.name)));
    let unmatched = named.filter(|(_, name)| !cases.iter().any(|case| is_within(&case.name, name)));
    let warn = |(table, name): (&str, &String)| {
        let mut folders: Vec<&str> = cases
            .iter()
            .map(|it| it.name.rsplit_once('/').map_or(&*it.name, |it| it.0))
            .collect();
        folders.dedup();
        Message::new(
            format!("{origin}: [{table}.{name}] matches no case"),
            suggest(name, folders),
        )
    };
    let mut warnings: Vec<Message> = unmatched.map(warn).collect();
    let has_a_judge = tools.has(Role::Checker) || tools.has(Role::Interactor);
    let idle = [
        (
            settings.has_open_scores() && !has_a_judge,
            "nothing gives a score",
            "add a checker",
        ),
        (
            settings.has_open_scores() && settings.objective.is_none(),
            "scores are not compared with earlier ones",
            "set `objective` to \"min\" or \"max\"",
        ),
        (
            settings.passes > 1 && (settings.protocol != Protocol::Kattis || !has_a_judge),
            "nothing can ask for a second pass",
            "that takes a checker or an interactor, with `protocol = \"kattis\"`",
        ),
    ];
    let idle = idle.into_iter().filter(|it| it.0);
    warnings.extend(idle.map(|(_, text, help)| Message::new(format!("{origin}: {text}"), help)));
    warnings
}
