//! One self-contained page. It has no script, so nothing that a program printed can run in it.

use super::markup::{FileFormat, SIGNATURE, text};
use super::plot::{COLOURS, Measure, Scale, most_cases, plot, positions};
use super::scores;
use super::style::{mebibytes, milliseconds};
use super::terminal;
use crate::compare::{DiffRow, DiffSide};
use crate::process::MIB;
use crate::results::{CaseResult, Run, SolutionResult, Status};
use crate::scoring::GroupResult;
use crate::text::count;
use crate::verdict::Verdict;

/// The grid wraps after this many cases, with the solutions still in line.
const BAND: usize = 50;
const OPEN_FAILURES: usize = 3;

pub const FORMAT: FileFormat = FileFormat {
    flag: "html",
    help: "Also write a web page, with a grid, plots and every failure",
    render,
};

fn render(run: &Run) -> String {
    let summary = text(
        anstream::adapter::strip_str(&terminal::summary(run))
            .to_string()
            .trim(),
    );
    let class = if run.status() == Status::Passed {
        "good"
    } else {
        "bad"
    };
    let mut page = format!(
        "<!doctype html>\n<!-- {SIGNATURE} -->\n<html lang=\"en\"><meta charset=\"utf-8\"><meta name=\"viewport\" content=\"width=device-width\">\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\
         <title>judge: {summary}</title><style>{}</style>\n<h1 class=\"{class}\">{summary}</h1>\n",
        include_str!("page.css")
    );
    let errors = run
        .errors
        .iter()
        .map(|error| (" class=\"bad\">error", error));
    for (start, message) in errors.chain(run.notes.iter().map(|note| (">note", note))) {
        page += &format!("<pre{start}: {}</pre>\n", text(&message.to_string()));
    }
    let problems = run
        .results
        .chunk_by(|a, b| a.problem == b.problem)
        .enumerate();
    let sections: Vec<Section> = problems
        .map(|(number, results)| Section { number, results })
        .collect();
    let failures: String = sections
        .iter()
        .map(|section| section.details_where(false))
        .collect();
    if !failures.is_empty() {
        page += &format!("<h2>Failures</h2>\n{failures}");
    }
    page.extend(sections.iter().map(Section::html));
    page + "</html>\n"
}

/// One problem.
struct Section<'a> {
    number: usize,
    results: &'a [SolutionResult],
}

fn badge(verdict: Verdict) -> String {
    format!("<b class=\"badge {verdict}\">{verdict}</b>")
}

fn dot(solution: usize) -> String {
    format!("<span class=\"s{}\">●</span>", solution % COLOURS)
}

impl Section<'_> {
    fn html(&self) -> String {
        let first = &self.results[0];
        let (title, rows) = (text(&first.problem), self.solution_rows());
        let mut html = format!("<h2>{title}</h2>\n<table class=\"solutions\">{rows}</table>\n");
        html += &self.groups();
        if self.results.iter().any(|result| !result.cases.is_empty()) {
            let measures = [
                Measure {
                    title: "Score",
                    unit: "",
                    scale: Scale::Linear,
                    of_case: |result, case| {
                        case.earned()
                            .filter(|_| result.tally.total.is_some_and(|it| it.max.is_none()))
                    },
                },
                Measure {
                    title: "Score, relative to the best",
                    unit: "%",
                    scale: Scale::Linear,
                    of_case: |result, case| Some(case.relative(result.objective?)? * 100.0),
                },
                Measure {
                    title: "CPU time",
                    unit: "ms",
                    scale: Scale::UpTo(first.time_limit.as_millis() as f64),
                    of_case: |_, case| Some(case.cpu.as_secs_f64() * 1000.0),
                },
                Measure {
                    title: "Memory",
                    unit: "MiB",
                    scale: Scale::UpTo((first.memory_limit / MIB) as f64),
                    of_case: |_, case| Some(case.memory_kib as f64 / 1024.0),
                },
            ];
            let plots = measures
                .map(|measure| plot(self.results, &measure))
                .concat();
            html += &format!("{}<div class=\"plots\">{plots}</div>\n", self.grid());
        }
        html + &self.standings() + &self.details_where(true)
    }

    /// A table of `rows`, with a column for each solution.
    fn table(&self, rows: impl Iterator<Item = (String, Vec<String>)>) -> String {
        let row = |(name, cells): (String, Vec<String>)| {
            format!("<tr><th>{name}<td>{}\n", cells.join("<td>"))
        };
        let rows: String = rows.map(row).collect();
        let heads = self
            .results
            .iter()
            .zip(0..)
            .map(|(it, at)| format!("<th>{} {}", dot(at), text(&it.names.short)));
        let heads: String = heads.collect();
        if rows.is_empty() {
            rows
        } else {
            format!("<table class=\"scores\"><tr><td>{heads}{rows}</table>\n")
        }
    }

    fn groups(&self) -> String {
        let all = self.results.iter().map(|result| &result.tally.groups);
        let names = all
            .clone()
            .max_by_key(|groups| groups.len())
            .into_iter()
            .flatten()
            .map(|it| &it.name);
        let cell = |group: &GroupResult| {
            let needs = group
                .blocked_by
                .as_ref()
                .map(|name| format!(", needs {}", text(name)));
            format!(
                "{} {}{}",
                badge(group.verdict),
                group.score,
                needs.unwrap_or_default()
            )
        };
        self.table(names.map(|name| {
            let own = all
                .clone()
                .map(|groups| groups.iter().find(|group| group.name == *name));
            (
                text(name),
                own.map(|group| group.map(cell).unwrap_or_default())
                    .collect(),
            )
        }))
    }

    fn standings(&self) -> String {
        let Some(objective) = self.results[0].objective else {
            return String::new();
        };
        let mut html = String::new();
        for (result, at) in self.results.iter().zip(0..) {
            let rows = scores::standing(result).into_iter();
            let rows: String = rows
                .map(|(label, row)| format!("<dt>{label}<dd>{}", text(&row)))
                .collect();
            html += &format!(
                "<p>{} {}<dl>{rows}</dl>\n",
                dot(at),
                text(&result.names.short)
            );
        }
        let cell = |case: &CaseResult| {
            let share = case
                .relative(objective)
                .map(scores::percent)
                .unwrap_or_default();
            format!("{} <small>{share}</small>", scores::of_case(case))
        };
        let rows = scores::side_by_side(self.results)
            .into_iter()
            .map(|(name, cases)| {
                (
                    text(name),
                    cases
                        .into_iter()
                        .map(|case| case.map(cell).unwrap_or_default())
                        .collect(),
                )
            });
        format!("{html}<div class=\"cases\">{}</div>\n", self.table(rows))
    }

    /// Those of the solutions that did, or did not, get their expected verdicts.
    fn details_where(&self, ok: bool) -> String {
        let chosen = self
            .results
            .iter()
            .enumerate()
            .filter(|(_, result)| result.ok == ok);
        chosen
            .map(|(at, result)| self.failures(at, result))
            .collect()
    }

    fn anchor(&self, solution: usize, case: usize) -> String {
        format!("c{}-{solution}-{case}", self.number)
    }

    fn solution_rows(&self) -> String {
        let rows = self.results.iter().enumerate().map(|(solution, result)| {
            let mark = if result.ok {
                "<td class=\"good\">✓"
            } else {
                "<td class=\"bad\">✗"
            };
            let expected = match result.expectation.verdicts()[..] {
                [Verdict::Accepted] => String::new(),
                _ => format!("expected {}", result.expectation),
            };
            let total = scores::total(result)
                .map(|it| format!("<td><b>{it}</b>"))
                .unwrap_or_default();
            let figures = match result.cases.len() {
                0 => "<td><td><td>".to_owned(),
                cases => format!(
                    "<td>{}/{cases}<td>{}<td>{}",
                    result.count(Verdict::Accepted),
                    milliseconds(result.slowest()),
                    mebibytes(result.largest_kib())
                ),
            };
            let (dot, name, badge) = (dot(solution), text(&result.solution), badge(result.verdict));
            format!("<tr>{mark}<th>{dot} {name}<td>{badge}{figures}{total}<td>{expected}")
        });
        rows.collect()
    }

    fn grid(&self) -> String {
        let cases = most_cases(self.results);
        let mut html = String::from("<div class=\"grid\">");
        let own: Vec<_> = self
            .results
            .iter()
            .map(|result| positions(&result.cases))
            .collect();
        for band in cases.chunks(BAND) {
            html += "<table>";
            if cases.len() <= BAND {
                html += "<tr class=\"names\"><td>";
                html.extend(
                    band.iter()
                        .map(|it| format!("<th><span>{}</span>", text(&it.name))),
                );
            }
            for (solution, result) in self.results.iter().enumerate() {
                html += &format!("<tr><th>{}", dot(solution));
                let cell = |&index: &usize| self.cell(solution, index, &result.cases[index]);
                html.extend(
                    band.iter()
                        .map(|it| own[solution].get(&*it.name).map_or("<td>".to_owned(), cell)),
                );
                if solution == 0 && cases.len() > BAND {
                    let (first, last) = (text(&band[0].name), text(&band[band.len() - 1].name));
                    html += &format!("<th class=\"range\">{first} – {last}");
                }
            }
            html += "</table>\n";
        }
        html + "</div>\n"
    }

    /// A letter as well as a colour, for those who cannot tell red from green.
    fn cell(&self, solution: usize, index: usize, case: &CaseResult) -> String {
        let (verdict, name) = (case.verdict(), text(&case.name));
        let letter = if case.finding.passed() {
            "!"
        } else {
            &verdict.code()[..1]
        };
        let link = format!("<a href=\"#{}\">{letter}</a>", self.anchor(solution, index));
        let link = if has_details(case) {
            link
        } else {
            String::new()
        };
        let (time, memory) = (milliseconds(case.cpu), mebibytes(case.memory_kib));
        format!("<td class=\"{verdict}\" title=\"{name}: {verdict}, {time}, {memory}\">{link}")
    }

    fn failures(&self, solution: usize, result: &SolutionResult) -> String {
        let detailed: Vec<(usize, &CaseResult)> = result
            .cases
            .iter()
            .enumerate()
            .filter(|(_, case)| has_details(case))
            .collect();
        if detailed.is_empty() && result.message.is_none() && result.warnings.is_empty() {
            return String::new();
        }
        let open = if result.ok { "" } else { " open" };
        let mut title = format!("{} {}", dot(solution), text(&result.solution));
        title
            .extend((!detailed.is_empty()).then(|| format!(": {}", count(detailed.len(), "case"))));
        let mut html = format!("<details{open}><summary>{title}</summary><div class=\"cases\">");
        html.extend(
            result
                .message
                .iter()
                .chain(&result.warnings)
                .map(|message| format!("<pre>{}</pre>", text(message))),
        );
        for (position, (index, case)) in detailed.into_iter().enumerate() {
            let message = text(case.finding.message.as_deref().unwrap_or_default());
            let (name, badge) = (text(&case.name), badge(case.verdict()));
            let open = if position < OPEN_FAILURES { open } else { "" };
            html += &format!("<details{open}><summary>{badge} <b>{name}</b> {message}</summary>");
            // A link to something inside a closed `details` opens it.
            let anchor = self.anchor(solution, index);
            html += &format!("<dl id=\"{anchor}\">{}</dl></details>\n", details(case));
        }
        html + "</div></details>\n"
    }
}

fn has_details(case: &CaseResult) -> bool {
    !case.outcome().has_full_marks() || !case.finding.hints.is_empty()
}

fn details(case: &CaseResult) -> String {
    let diff_row = |DiffRow { side, line, parts }: &DiffRow| {
        let [before, focus, after] = parts.each_ref().map(|part| text(part));
        let (tag, sign) = match side {
            DiffSide::Both => ("span", ' '),
            DiffSide::Expected => ("del", '-'),
            DiffSide::Got => ("ins", '+'),
        };
        format!("{line:>6} <{tag}>{sign} {before}<u>{focus}</u>{after}</{tag}>\n")
    };
    let diff = Some(case.finding.diff.iter().map(diff_row).collect::<String>());
    let diff = diff
        .filter(|rows| !rows.is_empty())
        .map(|rows| ("diff", rows));
    let excerpts = case
        .excerpts
        .labelled()
        .map(|(label, excerpt)| (label, text(excerpt)));
    let hints = case
        .finding
        .hints
        .iter()
        .map(|hint| ("hint", text(&hint.to_string())));
    let score = case.score.map(|score| ("points", score.to_string()));
    let rows = score.into_iter().chain(diff).chain(excerpts).chain(hints);
    rows.map(|(label, body)| format!("<dt>{label}<dd>{body}"))
        .collect()
}
