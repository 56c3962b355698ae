//! What each departure from a problem statement's description of its input costs. Only the relative
//! sizes matter. A mistake that the reader often makes is cheap to depart from.
//!
//! A declaration is *sure* if the statement lists it as part of the input, and not only bounds it.
//! A *block* is a `repeat` that is being described.

/// The search runs with each of these limits on the total in turn, since a low limit spends no
/// attempts on unlikely moves. A layout with a penalty above the last is not the statement's.
pub const LIMITS: [u32; 4] = [5, 9, 14, 22];

pub const SKIP_UNSURE_VALUE: u32 = 1;
pub const SKIP_UNNAMED_VALUE: u32 = 4;
pub const SKIP_SURE_VALUE: u32 = 8;
/// The "n rows" of "the grid has n rows" are followed by no values.
pub const SKIP_EMPTY_ROWS: u32 = 2;
pub const SKIP_ROWS: u32 = 4;
pub const SKIP_FORMS: u32 = 3;
/// The first value of each form is its tag.
pub const TYPE_IN_FORMS: u32 = 2;

/// Values that the statement lists together are on several lines.
pub const SPLIT_LINE: u32 = 1;
/// Values that the statement puts on two lines are on one.
pub const JOIN_LINES: u32 = 3;
/// A browser breaks the lines of a picture at every name.
pub const JOIN_PICTURED_LINES: u32 = 1;
/// A block goes on past "the next line", or ends where the statement does not say so.
pub const MISPLACED_BLOCK_END: u32 = 2;

/// "n integers" are on n lines.
pub const ARRAY_AS_ROWS: u32 = 1;
/// "s_1 s_2 ... s_n" is one string, or "m characters" are m tokens.
pub const CHARACTERS_IN_OTHER_SHAPE: u32 = 2;
/// "n integers" are a single token.
pub const ARRAY_AS_SCALAR: u32 = 7;
/// An `a_i` outside any rows is a single token.
pub const SERIES_AS_SCALAR: u32 = 3;
/// An `a_i` whose count is not stated gets one that fits.
pub const GUESSED_COUNT: u32 = 3;
/// What the statement gives as one value is an array, or has another count.
pub const OTHER_COUNT: u32 = 6;
pub const OPEN_COUNT: u32 = 8;
/// Rows that the statement does not speak of get a count that fits.
pub const GUESSED_ROWS: u32 = 5;
/// A string has spaces, though the statement does not say so.
pub const UNSTATED_FREE_TEXT: u32 = 8;

/// The input has a value that the statement does not list.
pub const UNLISTED_VALUE: u32 = 5;
/// That is less odd in rows that are not described at all: "n lines with the map follow".
pub const UNLISTED_VALUE_IN_ROW: u32 = 2;
pub const UNSTATED_TESTS: u32 = 5;
/// That is less odd if the first number is called `t`.
pub const TESTS_BY_NAME: u32 = 2;
/// The statement speaks of several tests, or of an end of the input, and the layout has none.
pub const MISSING_REPEAT: u32 = 6;

/// What looks like a number of lines or tests counts nothing.
pub const UNUSED_COUNT: u32 = 6;
/// A variable's tokens are of the wrong kind, or are outside its bounds.
pub const CONTRADICTION: u32 = 8;
/// A variable's only token outside its bounds is a 0 or a -1.
pub const MARKER: u32 = 3;
/// A variable has both numbers and strings.
pub const MIXED_TOKENS: u32 = 4;
/// No sample has a token of the variable.
pub const UNSEEN_VARIABLE: u32 = 2;
