//! The ways of a system that the rest of the judge has to allow for.

pub struct Platform {
    /// Static linking makes a program start sooner, and there are quicker linkers than the usual one.
    pub has_quick_linking: bool,
    /// A program gets whichever C++ library is first on the PATH, which may be another compiler's.
    pub mixes_up_libraries: bool,
    /// The size of a program's stack is written into it by the linker.
    pub links_stack_in: bool,
    /// GCC comes with the libraries of its sanitizers.
    pub has_sanitizers: bool,
    /// A compiler or interpreter on the PATH may only stand for one that is chosen elsewhere.
    pub tools_are_shims: bool,
    /// Programs print CRLF for a line's end.
    pub prints_returns: bool,
    /// Some names cannot be a file's.
    pub forbids_names: bool,
    /// The ordinary exit statuses that `abort` may give.
    pub abort_statuses: &'static [i32],
    /// What to press to end typed input.
    pub end_of_input: &'static str,
    /// The same, for a program that reads the terminal through the C library.
    pub end_of_programs_input: &'static str,
}
