//! Reads the subtasks of a CMS task. A subtask is a run of consecutive cases that earns points
//! together. They are stated in `task.yaml`:
//!
//! ```yaml
//! n_input: 5
//! score_type: GroupMin
//! score_type_parameters: [[30, 2], [70, 3]]     # the points and the number of cases of each
//! ```
//!
//! Otherwise they are in `gen/GEN`, which has a line for each case:
//!
//! ```text
//! # ST: 30                 starts a subtask of 30 points
//! #COPY: gen/small.txt     a case that is copied from a file
//! 1000 42                  a case that a generator makes from these arguments
//! ```

use yaml_rust2::Yaml;

use crate::error::Result;
use crate::import::errors::{incomplete, unsupported};
use crate::import::package::{Package, yaml};
use crate::scoring::{Aggregate, Group};

/// Case names are made before any file is looked for, so an absurd count would exhaust memory.
const MAX_CASES: usize = 200_000;
const DEFAULT_TOTAL_POINTS: f64 = 100.0;

/// The subtasks as the judge has them: each is a group, which is a folder of cases.
#[derive(Default)]
pub struct SubtaskLayout {
    /// The new name of each case, such as `subtask1/000`, in the order of the cases' numbers.
    pub case_names: Vec<String>,
    pub groups: Vec<Group>,
}

struct Subtask {
    points: f64,
    case_count: usize,
}

/// What `gen/GEN` says.
struct GeneratorList {
    subtasks: Vec<Subtask>,
    case_count: usize,
}

/// Reads the subtasks. `task` is the content of `task.yaml`.
pub fn read(package: &Package, task: &Yaml) -> Result<SubtaskLayout> {
    let stated_count = yaml::positive_number(&task["n_input"]).map(|count| count as usize);
    let parameters = &task["score_type_parameters"];
    // CMS ignores `score_type` unless `n_input` and `score_type_parameters` are there too.
    if let Some(score_type) = task["score_type"].as_str()
        && let Some(case_count) = stated_count
        && yaml::is_set(parameters)
    {
        return match score_type {
            "Sum" => {
                let points_per_case = parse_points(parameters)?;
                layout_without_subtasks(points_per_case * case_count as f64, case_count)
            }
            "GroupMin" => layout_with_subtasks(&parse_subtasks(parameters)?, stated_count),
            _ => Err(unsupported(format_args!("the score type `{score_type}`"))),
        };
    }

    let list = parse_generator_list(&package.read_optional_text("gen/GEN")?)?;
    if !list.subtasks.is_empty() {
        return layout_with_subtasks(&list.subtasks, stated_count);
    }
    let case_count = if list.case_count > 0 {
        list.case_count
    } else {
        stated_count
            .ok_or_else(|| incomplete("task.yaml has no `n_input`, and gen/GEN no cases"))?
    };
    let total_points = yaml::positive_number(&task["total_value"]).unwrap_or(DEFAULT_TOTAL_POINTS);
    layout_without_subtasks(total_points, case_count)
}

fn parse_points(value: &Yaml) -> Result<f64> {
    let points: Option<f64> = yaml::text(value).and_then(|text| text.parse().ok());
    points.ok_or_else(|| incomplete("task.yaml: `score_type_parameters` lacks a number of points"))
}

/// Parses a list of `[points, number of cases]` pairs.
fn parse_subtasks(parameters: &Yaml) -> Result<Vec<Subtask>> {
    let mut subtasks: Vec<Subtask> = Vec::new();
    for pair in yaml::items(parameters) {
        // CMS also takes a regular expression in place of the number.
        let Some(Ok(case_count)) = pair[1].as_i64().map(usize::try_from) else {
            return Err(unsupported("subtasks that choose their cases by name"));
        };
        subtasks.push(Subtask {
            points: parse_points(&pair[0])?,
            case_count,
        });
    }
    Ok(subtasks)
}

fn parse_generator_list(text: &str) -> Result<GeneratorList> {
    let mut subtasks: Vec<Subtask> = Vec::new();
    let mut case_count = 0;
    for line in text.lines() {
        let (arguments, comment) = line.split_once('#').unwrap_or((line, ""));
        let comment = comment.trim();
        if let Some(points) = comment.strip_prefix("ST:") {
            let Ok(points) = points.trim().parse::<f64>() else {
                return Err(incomplete(format!(
                    "gen/GEN: `{line}` gives no number of points"
                )));
            };
            subtasks.push(Subtask {
                points,
                case_count: 0,
            });
        } else if comment.starts_with("STDEP:") {
            return Err(unsupported("`STDEP` in gen/GEN"));
        } else if !arguments.trim().is_empty() || comment.starts_with("COPY:") {
            case_count += 1;
            if let Some(subtask) = subtasks.last_mut() {
                subtask.case_count += 1;
            }
        }
    }
    let cases_in_subtasks: usize = subtasks.iter().map(|subtask| subtask.case_count).sum();
    if !subtasks.is_empty() && case_count != cases_in_subtasks {
        return Err(incomplete("gen/GEN has cases before its first subtask"));
    }
    Ok(GeneratorList {
        subtasks,
        case_count,
    })
}

/// Puts all the cases in one group, where each earns its share of the points.
fn layout_without_subtasks(points: f64, case_count: usize) -> Result<SubtaskLayout> {
    let mut layout = SubtaskLayout::default();
    let all_cases = Subtask { points, case_count };
    layout.add_group("tests".to_owned(), &all_cases, Aggregate::Sum)?;
    Ok(layout)
}

/// Makes a group of each subtask, which is scored by its worst case.
fn layout_with_subtasks(
    subtasks: &[Subtask],
    stated_count: Option<usize>,
) -> Result<SubtaskLayout> {
    let mut layout = SubtaskLayout::default();
    for (index, subtask) in subtasks.iter().enumerate() {
        layout.add_group(format!("subtask{}", index + 1), subtask, Aggregate::Min)?;
    }
    let count = layout.case_names.len();
    if let Some(stated) = stated_count
        && stated != count
    {
        return Err(incomplete(format!(
            "`n_input` is {stated}, but the subtasks have {count} cases"
        )));
    }
    Ok(layout)
}

impl SubtaskLayout {
    /// Adds a group, which takes the next cases by number.
    fn add_group(&mut self, name: String, subtask: &Subtask, aggregate: Aggregate) -> Result<()> {
        let first_number = self.case_names.len();
        let case_count = subtask.case_count;
        if case_count == 0 || case_count > MAX_CASES - first_number {
            return Err(incomplete(format!("{name} has {case_count} cases")));
        }
        for number in first_number..first_number + case_count {
            self.case_names.push(format!("{name}/{number:03}"));
        }
        self.groups.push(Group {
            name,
            points: Some(subtask.points),
            aggregate,
            ..Group::default()
        });
        Ok(())
    }
}
