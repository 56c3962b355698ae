//! Why the judge could not do its job, and what to do about it.

use std::fmt::{self, Display};

use serde::{Serialize, Serializer};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What an error or a note tells the user.
#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    pub text: String,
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

/// The form that JSON, JUnit and HTML carry.
impl Display for Message {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.text)?;
        self.help
            .iter()
            .try_for_each(|help| write!(out, "\nhelp: {help}"))
    }
}

impl Serialize for Message {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Error {
    Unable(Message),
    /// A fault in a settings file. The message starts with its file and line.
    Located(Message),
    /// The work is not wanted any more.
    Cancelled,
}

impl Error {
    pub fn message(&self) -> Message {
        match self {
            Error::Unable(message) | Error::Located(message) => message.clone(),
            Error::Cancelled => "interrupted".to_owned().into(),
        }
    }

    /// Puts what was being done before the cause.
    pub fn within(mut self, action: impl Display) -> Self {
        if let Error::Unable(message) | Error::Located(message) = &mut self {
            message.text = format!("{action}: {}", message.text);
        }
        self
    }
}

impl<E: std::error::Error> From<E> for Error {
    fn from(cause: E) -> Self {
        Error::Unable(cause.to_string().into())
    }
}

pub trait Context<T> {
    /// See [`Error::within`].
    fn context(self, action: impl Display) -> Result<T>;
}

impl<T, E: Into<Error>> Context<T> for Result<T, E> {
    fn context(self, action: impl Display) -> Result<T> {
        self.map_err(|cause| cause.into().within(action))
    }
}

/// `error!("no case {name}", help = "choose from {}", names)`. Both parts are as in `format!`.
#[macro_export]
macro_rules! error {
    (@[$($text:tt)*] , help = $($help:tt)+) => {
        $crate::error::Error::Unable($crate::error::Message::new(format!($($text)*), format!($($help)+)))
    };
    (@[$($text:tt)*] $next:tt $($rest:tt)*) => { $crate::error::error!(@[$($text)* $next] $($rest)*) };
    (@[$($text:tt)*]) => { $crate::error::Error::Unable(format!($($text)*).into()) };
    ($($parts:tt)+) => { $crate::error::error!(@[] $($parts)+) };
}

/// Returns an [`error!`].
#[macro_export]
macro_rules! bail {
    ($($parts:tt)+) => { return Err($crate::error::error!($($parts)+).into()) };
}

pub use {bail, error};
