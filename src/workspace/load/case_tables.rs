//! Gives each case the settings and points that `[cases.NAME]` and `[groups.NAME]` tables set.
//!
//! `NAME` is a case or a folder of cases. If several tables cover a case, the one with the longer
//! name wins, so `[cases."big/1"]` overrides `[cases.big]`.

use std::collections::HashMap;
use std::sync::Arc;

use crate::compile::Source;
use crate::error::Message;
use crate::problem::{Case, Role, Tools};
use crate::scoring::{ListedCase, MaxScore, Scheme, UnpricedCases, is_within};
use crate::settings::{CaseTable, Layer, Protocol, Settings};
use crate::text::suggest;

/// What the tables say about the score of one case.
#[derive(Default)]
struct CasePoints {
    points: Option<f64>,
    /// What the case earns if the checker accepts it without giving a score.
    default_points: Option<f64>,
}

/// Sets each case's own settings and maximum score. `settings` are the problem's, and the command
/// line's `flags` override the tables. Returns how the problem is scored, or `None` if it is only
/// passed or failed.
pub fn apply(
    tables: &[&CaseTable],
    settings: &Settings,
    flags: &Layer,
    cases: &mut [Case],
) -> Option<Scheme> {
    // Cases that the same tables cover share one copy of their settings.
    let mut settings_by_tables: HashMap<Vec<usize>, Arc<Settings>> = HashMap::new();
    let mut points_by_case: Vec<CasePoints> = Vec::new();
    for case in cases.iter_mut() {
        let indexes = covering_tables(tables, &case.name);
        let mut points = CasePoints::default();
        for &index in &indexes {
            points.points = tables[index].points.or(points.points);
            points.default_points = tables[index].default_points.or(points.default_points);
        }
        points_by_case.push(points);
        if !indexes.is_empty() {
            let shared = settings_by_tables
                .entry(indexes)
                .or_insert_with_key(|indexes| {
                    let layers = indexes.iter().map(|&index| &tables[index].layer);
                    Arc::new(
                        layers
                            .fold(settings.clone(), Settings::with_layer)
                            .with_layer(flags),
                    )
                });
            case.settings = Some(Arc::clone(shared));
        }
    }
    if !settings.is_scored() {
        return None;
    }
    Some(assign_scores(settings, &points_by_case, cases))
}

/// Returns the indexes of the tables that cover a case. Each overrides those before it.
fn covering_tables(tables: &[&CaseTable], case: &str) -> Vec<usize> {
    let mut indexes: Vec<usize> = (0..tables.len())
        .filter(|&index| is_within(case, &tables[index].name))
        .collect();
    indexes.sort_by_key(|&index| tables[index].name.len());
    indexes
}

/// Builds the scoring scheme, and copies each case's maximum score from it into the case.
fn assign_scores(settings: &Settings, points_by_case: &[CasePoints], cases: &mut [Case]) -> Scheme {
    let listed_cases: Vec<ListedCase> = cases
        .iter()
        .zip(points_by_case)
        .map(|(case, points)| ListedCase {
            name: &case.name,
            own_points: points.points,
        })
        .collect();
    let unpriced = if settings.has_open_scores() {
        UnpricedCases::ScoredByChecker
    } else {
        UnpricedCases::WorthNothing
    };
    let mut scheme = Scheme::new(unpriced, settings.groups.clone(), &listed_cases);
    // The scheme has the cases in the order in which it was given them.
    for (index, (_name, max_score)) in scheme.cases.iter_mut().enumerate() {
        if let MaxScore::UpTo(max) = *max_score
            && let Some(default) = points_by_case[index].default_points
        {
            *max_score = MaxScore::WithDefault { max, default };
        }
        cases[index].max_score = *max_score;
    }
    scheme
}

/// Returns a note for each `[cases.NAME]` or `[groups.NAME]` table that covers no case.
pub fn notes_on_unmatched(
    settings_file: &str,
    tables: &[&CaseTable],
    settings: &Settings,
    cases: &[Case],
) -> Vec<Message> {
    let mut notes: Vec<Message> = Vec::new();
    let mut check = |section: &str, name: &str| {
        if !cases.iter().any(|case| is_within(&case.name, name)) {
            notes.push(Message::new(
                format!("{settings_file}: [{section}.{name}] matches no case"),
                suggest(name, likely_table_names(cases)),
            ));
        }
    };
    for table in tables {
        check("cases", &table.name);
    }
    for group in &settings.groups {
        check("groups", &group.name);
    }
    notes
}

/// Lists the folders of the cases, and the names of the cases that are in no folder.
fn likely_table_names(cases: &[Case]) -> Vec<&str> {
    let mut names: Vec<&str> = Vec::new();
    for case in cases {
        match case.name.rsplit_once('/') {
            Some((folder, _file)) => names.push(folder),
            None => names.push(&case.name),
        }
    }
    names.dedup();
    names
}

/// Returns a note for each setting that has no effect without some other setting, or without a
/// checker or an interactor.
pub fn notes_on_ineffective_settings(
    settings_file: &str,
    settings: &Settings,
    tools: &Tools<Source>,
) -> Vec<Message> {
    let mut notes: Vec<Message> = Vec::new();
    let has_judging_tool = tools.has(Role::Checker) || tools.has(Role::Interactor);
    // Scores are "open" in an optimisation problem, where a case earns what the checker says.
    if settings.has_open_scores() && !has_judging_tool {
        notes.push(Message::new(
            format!("{settings_file}: nothing gives a score"),
            "add a checker",
        ));
    }
    if settings.has_open_scores() && settings.objective.is_none() {
        notes.push(Message::new(
            format!("{settings_file}: scores are not compared with earlier ones"),
            "set `objective` to \"min\" or \"max\"",
        ));
    }
    // A pass is one run of a solution on a case. Only the Kattis protocol can ask for another.
    if settings.passes > 1 && (settings.protocol != Protocol::Kattis || !has_judging_tool) {
        notes.push(Message::new(
            format!("{settings_file}: nothing can ask for a second pass"),
            "only a checker or an interactor can ask for one, with `protocol = \"kattis\"`",
        ));
    }
    notes
}
