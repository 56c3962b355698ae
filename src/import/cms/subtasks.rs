//! The subtasks of a CMS task, from `task.yaml` or else from `gen/GEN`.

use yaml_rust2::Yaml;

use crate::error::Result;
use crate::import::plan::{Package, incomplete, unsupported};
use crate::import::yaml;
use crate::scoring::{Aggregate, Group};

/// A damaged count must not exhaust memory before the first missing file is found.
const MOST_CASES: usize = 200_000;

pub struct SubtaskLayout {
    /// In the order of the cases' numbers.
    pub case_names: Vec<String>,
    pub groups: Vec<Group>,
}

struct Subtask {
    points: f64,
    cases: usize,
}

pub fn read(package: &Package, keys: &Yaml) -> Result<SubtaskLayout> {
    let stated_count = yaml::number(&keys["n_input"]).map(|count| count as usize);
    let parameters = &keys["score_type_parameters"];
    // CMS passes over a score type unless all three keys are there.
    if let (Some(kind), Some(count)) = (keys["score_type"].as_str(), stated_count)
        && yaml::is_set(parameters)
    {
        return match kind {
            "Sum" => summed(points(parameters)? * count as f64, count),
            "GroupMin" => grouped(&listed(parameters)?, stated_count),
            _ => Err(unsupported(format_args!("the score type `{kind}`"))),
        };
    }
    let (subtasks, count) = in_generator_list(&package.read_if_there("gen/GEN")?)?;
    if !subtasks.is_empty() {
        return grouped(&subtasks, stated_count);
    }
    let count = if count > 0 { Some(count) } else { stated_count };
    let count =
        count.ok_or_else(|| incomplete("task.yaml has no `n_input`, and gen/GEN no cases"))?;
    summed(yaml::number(&keys["total_value"]).unwrap_or(100.0), count)
}

fn points(value: &Yaml) -> Result<f64> {
    let number: Option<f64> = yaml::text(value).and_then(|text| text.parse().ok());
    number.ok_or_else(|| incomplete("task.yaml: `score_type_parameters` lacks a number of points"))
}

fn listed(parameters: &Yaml) -> Result<Vec<Subtask>> {
    let mut subtasks: Vec<Subtask> = Vec::new();
    for pair in parameters.as_vec().into_iter().flatten() {
        let Some(cases) = pair[1]
            .as_i64()
            .and_then(|cases| usize::try_from(cases).ok())
        else {
            return Err(unsupported("subtasks that choose their cases by name"));
        };
        subtasks.push(Subtask {
            points: points(&pair[0])?,
            cases,
        });
    }
    Ok(subtasks)
}

/// The subtasks that `# ST: POINTS` lines start, and the number of cases in the whole list.
fn in_generator_list(text: &str) -> Result<(Vec<Subtask>, usize)> {
    let mut subtasks: Vec<Subtask> = Vec::new();
    let mut count = 0;
    for line in text.lines() {
        let (command, comment) = line.split_once('#').unwrap_or((line, ""));
        let comment = comment.trim();
        if let Some(points) = comment.strip_prefix("ST:") {
            let fault = || incomplete(format!("gen/GEN: `{line}` gives no number of points"));
            subtasks.push(Subtask {
                points: points.trim().parse().map_err(|_| fault())?,
                cases: 0,
            });
        } else if comment.starts_with("STDEP:") {
            return Err(unsupported("`STDEP` in gen/GEN"));
        } else if !command.trim().is_empty() || comment.starts_with("COPY:") {
            count += 1;
            if let Some(subtask) = subtasks.last_mut() {
                subtask.cases += 1;
            }
        }
    }
    if !subtasks.is_empty() && count != subtasks.iter().map(|subtask| subtask.cases).sum::<usize>()
    {
        return Err(incomplete("gen/GEN has cases before its first subtask"));
    }
    Ok((subtasks, count))
}

fn summed(points: f64, cases: usize) -> Result<SubtaskLayout> {
    let mut layout = SubtaskLayout {
        case_names: Vec::new(),
        groups: Vec::new(),
    };
    layout.add(
        "tests".to_owned(),
        &Subtask { points, cases },
        Aggregate::Sum,
    )?;
    Ok(layout)
}

fn grouped(subtasks: &[Subtask], stated_count: Option<usize>) -> Result<SubtaskLayout> {
    let mut layout = SubtaskLayout {
        case_names: Vec::new(),
        groups: Vec::new(),
    };
    for (subtask, number) in subtasks.iter().zip(1..) {
        layout.add(format!("subtask{number}"), subtask, Aggregate::Min)?;
    }
    let count = layout.case_names.len();
    if let Some(stated) = stated_count.filter(|&stated| stated != count) {
        return Err(incomplete(format!(
            "`n_input` is {stated}, but the subtasks have {count} cases"
        )));
    }
    Ok(layout)
}

impl SubtaskLayout {
    fn add(&mut self, name: String, subtask: &Subtask, aggregate: Aggregate) -> Result<()> {
        let first = self.case_names.len();
        if subtask.cases == 0 || subtask.cases > MOST_CASES - first {
            return Err(incomplete(format!("{name} has {} cases", subtask.cases)));
        }
        let numbers = first..first + subtask.cases;
        self.case_names
            .extend(numbers.map(|number| format!("{name}/{number:03}")));
        self.groups.push(Group {
            name,
            points: Some(subtask.points),
            aggregate,
            ..Group::default()
        });
        Ok(())
    }
}
