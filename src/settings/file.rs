//! Opens a TOML file and walks its tables, so that every error names the file and the line.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::ops::Range;
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use toml_edit::{Document, Item, TomlError};

use crate::error::{Context, Error, Result, bail, error};
use crate::files::open_regular_file;
use crate::process::MIB;
use crate::text::suggest;

const MAX_FILE_SIZE: u64 = 4 * MIB;

/// A TOML file whose syntax is known to be valid.
pub struct TomlFile {
    /// What messages call the file.
    pub(super) label: String,
    document: Document<String>,
}

impl TomlFile {
    /// Reads the file at `path`, which errors call `label`. Returns `None` if there is no such
    /// file.
    pub fn open(path: &Path, label: &str) -> Result<Option<Self>> {
        let file = match open_regular_file(path) {
            // A link whose target is missing is an error, since the user meant to have settings.
            Err(error) if error.kind() == ErrorKind::NotFound && !path.is_symlink() => {
                return Ok(None);
            }
            opened => opened.context(format_args!("cannot read {label}"))?,
        };
        let bytes = read_as_utf8(file).context(format_args!("cannot read {label}"))?;
        if bytes.len() as u64 >= MAX_FILE_SIZE {
            bail!(
                "{label} is over 4 MiB",
                help = "it should hold settings only"
            );
        }
        Self::parse(&String::from_utf8_lossy(&bytes), label).map(Some)
    }

    /// Parses `text` as the contents of a file that errors call `label`.
    pub fn parse(text: &str, label: &str) -> Result<Self> {
        match Document::parse(text.to_owned()) {
            Ok(document) => Ok(Self {
                label: label.to_owned(),
                document,
            }),
            Err(cause) => Err(syntax_error(text, label, &cause)),
        }
    }

    /// Returns the table of the file's top-level keys.
    pub fn root(&self) -> &Item {
        self.document.as_item()
    }

    /// Calls `apply` with the key and the value of each entry of `table`, which is part of this
    /// file. It stops at the first error, and puts the file and the entry's line before the
    /// message.
    pub fn for_each_entry(
        &self,
        table: &Item,
        mut apply: impl FnMut(&str, &Item) -> Result<()>,
    ) -> Result<()> {
        let Some(table) = table.as_table_like() else {
            bail!(
                "this must be a table",
                help = "write its name in [brackets], with its keys below"
            );
        };
        for (key, item) in table.iter() {
            match apply(key, item) {
                Ok(()) => {}
                // `Unable` is an error that names no line yet, and `Located` is one that does.
                Err(Error::Unable(message)) => {
                    let key_span = table.key(key).and_then(|key| key.span());
                    let line = line_number(self.document.raw(), key_span.or(item.span()));
                    let place = format!("{}:{line}", self.label);
                    return Err(Error::Located(message).within(place));
                }
                // An error from a nested table already names its own line.
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }
}

/// Reads up to the size limit. Some Windows editors and shells write UTF-16, or start a file with
/// a byte-order mark, so both are decoded.
fn read_as_utf8(file: File) -> io::Result<Vec<u8>> {
    let decoder = DecodeReaderBytesBuilder::new().strip_bom(true).build(file);
    let mut bytes: Vec<u8> = Vec::new();
    decoder.take(MAX_FILE_SIZE).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn syntax_error(text: &str, label: &str, cause: &TomlError) -> Error {
    let line = line_number(text, cause.span());
    let cause = cause.message().replace('\n', "; ");
    error!(
        "{label}:{line}: {cause}",
        help = "write one `key = value` a line, with text in straight quotes: \
                time_limit = \"2 seconds\""
    )
}

/// Returns the line on which a range of bytes starts, counted from 1. An unknown range gives 1.
fn line_number(text: &str, span: Option<Range<usize>>) -> usize {
    let start = span.map_or(0, |span| span.start);
    let bytes_before = text.bytes().take(start);
    1 + bytes_before.filter(|&byte| byte == b'\n').count()
}

/// Makes the error for a misspelt key. Its help suggests the nearest of the `known` keys.
pub(super) fn unknown_key<'a>(key: &str, known: impl IntoIterator<Item = &'a str>) -> Error {
    error!("unknown key `{key}`", help = "{}", suggest(key, known))
}
