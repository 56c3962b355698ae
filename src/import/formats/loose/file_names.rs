//! Tells from a file's path whether it is an input or an answer, and which case it belongs to.
//!
//! | What tells them apart | Input | Answer | Case |
//! |---|---|---|---|
//! | a folder | `in/big.txt` | `out/big.txt` | `big` |
//! | the extension | `1.in` | `1.out`, `1.ans` | `1` |
//! | a prefix | `input03.txt`, `I.03` | `ans03.txt`, `O.03` | `03` |
//! | a numbered extension | `task.in.1a` | `task.out.1a` | `task_1a` |
//! | a bare number | `01` | `01.a` | `01` |

/// Which of a case's two files a file is.
#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Input,
    Answer,
}

pub struct CaseFileName {
    pub side: Side,
    /// The folders that the case is in, followed by its own name.
    pub case_path: Vec<String>,
}

/// What a file's own name says, without its folders.
struct ParsedName {
    side: Side,
    case: String,
}

/// The words that mark an input or an answer in one part of a path, such as its extension. Their
/// letter case does not matter.
struct SideWords {
    input: &'static [&'static str],
    answer: &'static [&'static str],
}

const FOLDERS: SideWords = SideWords {
    input: &["in", "input", "inputs"],
    answer: &["out", "output", "outputs", "ans", "answers"],
};
const EXTENSIONS: SideWords = SideWords {
    input: &["in"],
    answer: &["out", "ans", "a", "sol", "ok"],
};
const PREFIXES: SideWords = SideWords {
    input: &["input", "in", "i."],
    answer: &["output", "out", "answer", "ans", "o."],
};

impl SideWords {
    fn words_for(&self, side: Side) -> &'static [&'static str] {
        match side {
            Side::Input => self.input,
            Side::Answer => self.answer,
        }
    }

    fn side_of(&self, word: &str) -> Option<Side> {
        [Side::Input, Side::Answer].into_iter().find(|&side| {
            self.words_for(side)
                .iter()
                .any(|known| known.eq_ignore_ascii_case(word))
        })
    }
}

/// Parses a relative path, with `/` between its parts. Returns `None` if it looks like neither an
/// input nor an answer.
pub fn parse(path: &str) -> Option<CaseFileName> {
    let mut case_path: Vec<String> = path.split('/').map(str::to_owned).collect();
    let file_name = case_path.pop()?;
    let side_by_folder = remove_side_folder(&mut case_path);
    let name = file_name
        .strip_suffix(".txt")
        .or(file_name.strip_suffix(".TXT"))
        .unwrap_or(&file_name);
    let parsed = parse_by_extension(name)
        .or_else(|| parse_by_prefix(name))
        .or_else(|| parse_by_numbered_extension(name));

    let is_bare_number = path.ends_with(name) && has_only_digits(name);
    let side = match (side_by_folder, &parsed) {
        (Some(side), _) => side,
        (None, Some(parsed)) => parsed.side,
        // A bare number is an input, as `01` is in Polygon. `01.txt` could be either side.
        (None, None) if is_bare_number => Side::Input,
        (None, None) => return None,
    };
    case_path.push(match parsed {
        Some(parsed) => parsed.case,
        None => name.to_owned(),
    });
    Some(CaseFileName { side, case_path })
}

/// Removes the innermost folder that names a side, such as `in`, and returns that side.
fn remove_side_folder(folders: &mut Vec<String>) -> Option<Side> {
    let position = folders
        .iter()
        .rposition(|folder| FOLDERS.side_of(folder).is_some())?;
    FOLDERS.side_of(&folders.remove(position))
}

/// Parses a name such as `big.in`.
fn parse_by_extension(name: &str) -> Option<ParsedName> {
    let (stem, extension) = name.rsplit_once('.')?;
    Some(ParsedName {
        side: EXTENSIONS.side_of(extension)?,
        case: stem.to_owned(),
    })
}

/// Parses a name such as `input_03`. A bare `input` belongs to case 1.
fn parse_by_prefix(name: &str) -> Option<ParsedName> {
    for side in [Side::Input, Side::Answer] {
        for prefix in PREFIXES.words_for(side) {
            let Some((start, rest)) = name.split_at_checked(prefix.len()) else {
                continue;
            };
            let number = rest.trim_start_matches(['_', '-']);
            if start.eq_ignore_ascii_case(prefix) && has_only_digits(number) {
                let case = if number.is_empty() { "1" } else { number };
                return Some(ParsedName {
                    side,
                    case: case.to_owned(),
                });
            }
        }
    }
    None
}

/// Parses a name that has its number last, as `task.in.1a` and `task.out2` do.
fn parse_by_numbered_extension(name: &str) -> Option<ParsedName> {
    for (dot, _) in name.rmatch_indices('.') {
        let task = &name[..dot];
        let ending = &name[dot + 1..];
        let extension_length = ending
            .find(|character: char| !character.is_ascii_alphabetic())
            .unwrap_or(ending.len());
        let (extension, number) = ending.split_at(extension_length);
        let number = number.strip_prefix('.').unwrap_or(number);
        let is_number =
            number.starts_with(|first: char| first.is_ascii_digit()) && !number.contains('.');
        if is_number && let Some(side) = EXTENSIONS.side_of(extension) {
            let case = format!("{}_{number}", task.replace('.', "_"));
            return Some(ParsedName { side, case });
        }
    }
    None
}

fn has_only_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}
