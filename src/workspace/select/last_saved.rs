//! Finds the solution that the user saved last, which is what `--last` means.

use std::path::{Path, PathBuf};

use crate::error::{Result, bail};
use crate::files::files_below;
use crate::workspace::layout::{LIBRARY, Workspace};

impl Workspace {
    /// Returns the path of the solution that was modified last.
    pub fn last_saved(&self) -> Result<String> {
        let files = self.all_solution_files()?;
        let modified = |file: &&PathBuf| file.metadata().ok()?.modified().ok();
        let Some(newest) = files.iter().max_by_key(modified) else {
            bail!(
                "there is no solution yet",
                help = "start one with `judge new NAME`"
            );
        };
        // The file may be part of a solution that is a folder, such as `solutions/a/split.cpp/`.
        let solutions_folder = self.solutions_folder();
        let outermost_program = newest
            .ancestors()
            .filter(|path| path.starts_with(&solutions_folder) && self.has_language(path))
            .last();
        let solution = outermost_program.unwrap_or(newest);
        Ok(solution.to_string_lossy().into_owned())
    }

    /// Lists the source files of all solutions, both in `solutions/` and outside it.
    fn all_solution_files(&self) -> Result<Vec<PathBuf>> {
        let loose = self.loose_folder()?;
        let mut files = files_below(&self.solutions_folder())?;
        files.retain(|file| self.has_language(file) && self.belongs_to_a_problem(file));
        // A loose source is one outside `solutions/`. If the workspace has `cases/`, such a source
        // counts only if it has cases, either beside it or in that folder.
        for solution in loose.solutions() {
            let has_cases = loose.cases.has_input_for(solution.problem)
                || self.problem_folder(solution.problem).is_dir();
            if self.is_plain_folder() || has_cases {
                files.push(solution.path.clone());
            }
        }
        Ok(files)
    }

    /// Whether `file` is like `solutions/a.py` or `solutions/a/slow.py`, and `cases/a/` exists.
    fn belongs_to_a_problem(&self, file: &Path) -> bool {
        let Ok(below_solutions) = file.strip_prefix(self.solutions_folder()) else {
            return false;
        };
        let first_part = Path::new(below_solutions.iter().next().unwrap_or_default());
        let is_problem = |name: &Path| name != LIBRARY && self.cases_folder().join(name).is_dir();
        is_problem(first_part) || is_problem(&first_part.with_extension(""))
    }
}
