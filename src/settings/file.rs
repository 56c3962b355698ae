//! A TOML file whose errors name the file and the line.

use std::io::{ErrorKind, Read};
use std::ops::Range;
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use toml_edit::{Document, Item, TableLike, Value};

use crate::error::{Context, Error, Result, bail, error};
use crate::files::open_ordinary;
use crate::text::suggest;

const LARGEST_FILE: u64 = 4 << 20;

pub struct TomlFile {
    pub(super) label: String,
    document: Document<String>,
}

impl TomlFile {
    /// `None` if there is no such file. Errors call it `label`.
    pub fn open(path: &Path, label: &str) -> Result<Option<Self>> {
        let file = match open_ordinary(path) {
            Err(error) if error.kind() == ErrorKind::NotFound && !path.is_symlink() => {
                return Ok(None);
            }
            opened => opened.context(format_args!("cannot read {label}"))?,
        };
        let mut bytes: Vec<u8> = Vec::new();
        let mut decoder = DecodeReaderBytesBuilder::new()
            .strip_bom(true)
            .build(file.take(LARGEST_FILE));
        decoder
            .read_to_end(&mut bytes)
            .context(format_args!("cannot read {label}"))?;
        if bytes.len() as u64 >= LARGEST_FILE {
            bail!(
                "{label} is over 4 MiB",
                help = "it should hold settings only"
            );
        }
        Self::parse(&String::from_utf8_lossy(&bytes), label).map(Some)
    }

    pub fn parse(text: &str, label: &str) -> Result<Self> {
        let document = Document::parse(text.to_owned()).map_err(|error| {
let (line, cause) = (line_of(text, error.span()), error.message().replace('\n', "; "));
error!("{label}:{line}: {cause}", help = "write one `key = value` a line, with text in straight quotes: time_limit = \"2 seconds\"")
})?;
        Ok(Self {
            label: label.to_owned(),
            document,
        })
    }

    pub fn root(&self) -> &Item {
        self.document.as_item()
    }

    /// Calls `apply` on each entry of `table`, and says where the first error is.
    pub fn each(
        &self,
        table: &Item,
        mut apply: impl FnMut(&str, &Item) -> Result<()>,
    ) -> Result<()> {
        let table: &dyn TableLike = table.as_table_like().ok_or_else(|| {
            error!(
                "this must be a table",
                help = "write its name in [brackets], with its keys below"
            )
        })?;
        for (key, item) in table.iter() {
            apply(key, item).map_err(|error| {
                let Error::Unable(message) = error else {
                    return error;
                };
                let span = table.key(key).and_then(|key| key.span()).or(item.span());
                let line = line_of(self.document.raw(), span);
                Error::Located(message).within(format_args!("{}:{line}", self.label))
            })?;
        }
        Ok(())
    }
}

fn line_of(text: &str, span: Option<Range<usize>>) -> usize {
    1 + text
        .bytes()
        .take(span.map_or(0, |span| span.start))
        .filter(|&byte| byte == b'\n')
        .count()
}

pub fn unknown_key<'a>(key: &str, known: impl IntoIterator<Item = &'a str>) -> Error {
    error!("unknown key `{key}`", help = "{}", suggest(key, known))
}

fn value_text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.value().clone()),
        Value::Integer(number) => Some(number.value().to_string()),
        Value::Float(number) => Some(number.value().to_string()),
        Value::Boolean(truth) => Some(truth.value().to_string()),
        _ => None,
    }
}

/// A single value, as a flag would spell it.
pub fn scalar(key: &str, item: &Item) -> Result<String> {
    item.as_value()
        .and_then(value_text)
        .ok_or_else(|| error!("`{key}` takes one value", help = "write {key} = VALUE"))
}

pub fn one_or_more(key: &str, item: &Item) -> Result<Vec<String>> {
    if item.is_array() {
        list(key, item)
    } else {
        Ok(vec![scalar(key, item)?])
    }
}

pub fn list(key: &str, item: &Item) -> Result<Vec<String>> {
    item.as_array()
        .and_then(|array| array.iter().map(value_text).collect())
        .ok_or_else(|| {
            error!(
                "`{key}` takes a list",
                help = "write one word an item, with no shell syntax: {key} = [\"a\", \"b\"]"
            )
        })
}
