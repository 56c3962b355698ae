//! This program's one error type, which says why it could not do its job and what to do about that.
//!
//! A solution that fails a test is not an error. That is a result, with a verdict such as "wrong
//! answer".

use std::fmt::{self, Display};

use serde::{Serialize, Serializer};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What an error tells the user. Notes, which are warnings that stop nothing, use it too.
#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    /// What happened.
    pub text: String,
    /// What the user can do about it.
    pub help: Option<String>,
}

impl Message {
    pub fn new(text: impl Into<String>, help: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            help: Some(help.into()),
        }
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self { text, help: None }
    }
}

/// Writes the text, and then the help on a line of its own. JSON, JUnit and HTML reports use this
/// form.
impl Display for Message {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text)?;
        if let Some(help) = &self.help {
            write!(formatter, "\nhelp: {help}")?;
        }
        Ok(())
    }
}

impl Serialize for Message {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Why this program could not do its job.
#[derive(Clone, Debug, PartialEq)]
pub enum Error {
    /// Something went wrong, and the message says what. Nearly every error is of this kind.
    Unable(Message),
    /// A settings file, or a spec of a problem's input, has a mistake. The message starts with the
    /// file and line, and this variant keeps a caller from adding them again.
    Located(Message),
    /// The work was stopped because it is not wanted any more, as after Ctrl-C.
    Cancelled,
}

impl Error {
    /// Returns what to tell the user.
    pub fn message(&self) -> Message {
        match self {
            Error::Unable(message) | Error::Located(message) => message.clone(),
            Error::Cancelled => "interrupted".to_owned().into(),
        }
    }

    /// Puts what was being done before the cause, as in "cannot read a.in: permission denied".
    pub fn within(mut self, action: impl Display) -> Self {
        if let Error::Unable(message) | Error::Located(message) = &mut self {
            message.text = format!("{action}: {}", message.text);
        }
        self
    }
}

/// Lets `?` convert any standard error. That is why `Error` cannot be a `std::error::Error` itself.
impl<E: std::error::Error> From<E> for Error {
    fn from(cause: E) -> Self {
        Error::Unable(cause.to_string().into())
    }
}

/// Gives `Result` the method `context`.
pub trait Context<T> {
    /// Converts an error to an [`Error`], and puts what was being done before its message.
    fn context(self, action: impl Display) -> Result<T>;
}

impl<T, E: Into<Error>> Context<T> for Result<T, E> {
    fn context(self, action: impl Display) -> Result<T> {
        self.map_err(|cause| cause.into().within(action))
    }
}

/// Makes an [`Error`], as in `error!("no case {name}", help = "choose from {}", names)`. The text
/// and the help each take what `format!` does, and the help is optional.
#[macro_export]
macro_rules! error {
    // The tokens of the text are gathered in `@[...]`. This rule ends that at `, help =`.
    (@[$($text:tt)*] , help = $($help:tt)+) => {
        $crate::error::Error::Unable($crate::error::Message::new(format!($($text)*), format!($($help)+)))
    };
    // This rule moves one more token into the text.
    (@[$($text:tt)*] $next:tt $($rest:tt)*) => { $crate::error::error!(@[$($text)* $next] $($rest)*) };
    // The tokens have run out, so there is no help.
    (@[$($text:tt)*]) => { $crate::error::Error::Unable(format!($($text)*).into()) };
    // Every call starts here, with an empty text.
    ($($parts:tt)+) => { $crate::error::error!(@[] $($parts)+) };
}

/// Returns from the function with an error. It takes the same arguments as [`error!`].
#[macro_export]
macro_rules! bail {
    ($($parts:tt)+) => { return Err($crate::error::error!($($parts)+).into()) };
}

pub use {bail, error};
