//! Facts about the operating system that the rest of the judge has to allow for. Other modules read
//! them from the constant `PLATFORM`, and need no conditional compilation.

pub struct Platform {
    /// Whether static linking makes a program start sooner, and quicker linkers exist than the
    /// usual one.
    pub has_quick_linking: bool,
    /// Whether a program loads whichever C++ library is first on the PATH, which may belong to
    /// another compiler.
    pub loads_libraries_from_path: bool,
    /// Whether the linker writes the size of a program's stack into the program. Otherwise the size
    /// is set when the program starts.
    pub linker_sets_stack_size: bool,
    /// Whether GCC comes with the libraries of its sanitizers.
    pub has_sanitizers: bool,
    /// Whether a compiler or interpreter on the PATH may be a shim: a small program that starts the
    /// real one, which is chosen elsewhere.
    pub compilers_may_be_shims: bool,
    /// Whether programs end the lines that they print with CR LF.
    pub prints_crlf: bool,
    /// Whether some names, such as `aux` and `a:b`, cannot be given to a file.
    pub forbids_some_file_names: bool,
    /// The exit statuses that look ordinary, but may mean that the program called `abort`.
    pub abort_statuses: &'static [i32],
    /// The keys that end input which is typed to the judge itself.
    pub end_of_input_keys: &'static str,
    /// The keys that end input which is typed to a program that reads through the C library.
    pub end_of_program_input_keys: &'static str,
}
