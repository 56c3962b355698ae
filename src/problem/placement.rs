//! Where a problem's new files go, and what they are called.

/// The paths and prefixes for a problem's files. Commands that write a file, and advice that names
/// one, use these and need not know the workspace's layout. Paths are relative to the workspace.
#[derive(Clone, Debug, Default)]
pub struct FilePlacement {
    /// Whether the problem is *loose*, which means that it has no folder in `cases/`. Its files
    /// then lie beside its source and among those of other problems, as `a1.in` lies beside `a.cpp`
    /// and `b.cpp`.
    pub is_loose: bool,
    /// Whether the problem is loose, and no other problem shares its folder. It then also owns the
    /// files whose names mention no problem, such as `1.in`.
    pub is_alone: bool,
    /// The path of the problem's settings file, which may not exist yet.
    pub settings_file: String,
    /// The path of the file that describes the input's format, which may not exist yet.
    pub spec_file: String,
    /// What the name of a new case starts with, such as `a_`. It is empty unless the problem is
    /// loose.
    pub case_prefix: String,
    /// What the path of a tool, such as a checker, starts with. For the problem `a` it is
    /// `cases/a/`, or `a_` if the problem is loose.
    pub tool_prefix: String,
    /// The extension for a new program. It is that of the problem's first solution, or else the
    /// commonest one in the workspace.
    pub extension: String,
}

impl FilePlacement {
    /// Returns the extension for a new answer file. It is `out`, but `ans` for a loose case called
    /// `a`, since a C or C++ compiler would overwrite an `a.out` beside the sources.
    pub fn answer_extension(&self, case: &str) -> &'static str {
        if self.is_loose && case == "a" {
            "ans"
        } else {
            "out"
        }
    }
}
