//! Reads as much of Java as it takes to find its classes.

pub struct Classes {
    /// What javac requires the file to be called.
    pub file_name: String,
    pub main: String,
    /// Those outside any other. Like `main`, they have their package in front.
    pub all: Vec<String>,
}

/// A word with its dots, a literal, or a single sign.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub start: usize,
    pub text: &'a str,
}

pub fn is_in_a_word(character: char) -> bool {
    character.is_alphanumeric() || "_$.".contains(character)
}

/// All but comments and spaces.
pub fn tokens(source: &str) -> Vec<Token<'_>> {
    let enclosed = [
        ("//", "\n"),
        ("/*", "*/"),
        ("\"\"\"", "\"\"\""),
        ("\"", "\""),
        ("'", "'"),
    ];
    let (mut tokens, mut rest): (Vec<Token>, &str) = (Vec::new(), source);
    while let Some(first) = rest.chars().next() {
        let start = source.len() - rest.len();
        let marks = enclosed.into_iter().find(|pair| rest.starts_with(pair.0));
        if let Some((open, close)) = marks {
            rest = &rest[open.len()..];
            while !rest.is_empty() && !rest.starts_with(close) {
                let step = if open == close && rest.starts_with('\\') {
                    2
                } else {
                    1
                };
                rest = &rest[rest.chars().take(step).map(char::len_utf8).sum()..];
            }
            rest = rest.strip_prefix(close).unwrap_or(rest);
        } else {
            let length = rest
                .find(|character| !is_in_a_word(character))
                .unwrap_or(rest.len());
            rest = &rest[length.max(first.len_utf8())..];
        }
        if !first.is_whitespace() && marks.is_none_or(|(open, close)| open == close) {
            tokens.push(Token {
                start,
                text: &source[start..source.len() - rest.len()],
            });
        }
    }
    tokens
}

/// The words and braces of a source.
pub fn words(source: &str) -> Vec<&str> {
    let is_wanted =
        |text: &&str| text.starts_with(|first| is_in_a_word(first) || "{}".contains(first));
    tokens(source)
        .into_iter()
        .map(|token| token.text)
        .filter(is_wanted)
        .collect()
}

/// Whether a source, in Java or a language with its comments and literals, has `keyword main`.
pub fn declares_main(source: &str, keyword: &str) -> bool {
    words(source)
        .windows(2)
        .any(|pair| pair == [keyword, "main"])
}

pub fn classes(source: &str) -> Classes {
    let (mut package, mut public, mut main, mut current) = (None, None, None, None);
    let (mut depth, mut is_public, mut all) = (0, false, Vec::new());
    for pair in words(source).windows(2) {
        match (depth, pair[0], pair[1]) {
            (_, "{", _) => depth += 1,
            (_, "}", _) => depth -= 1,
            (0, "package", name) => package = Some(name),
            (0, "public", _) => is_public = true,
            (0, "class" | "enum" | "interface" | "record", name) => {
                current = Some(name);
                all.push(name);
                if std::mem::take(&mut is_public) {
                    public = current;
                }
            }
            (1, "void", "main")
                if main.is_none()
                    || current == public
                    || current == Some("Main") && main != public =>
            {
                main = current
            }
            _ => {}
        }
    }
    let class = main.or(public).unwrap_or("Main");
    let full = |name: &str| package.map_or(name.to_owned(), |package| format!("{package}.{name}"));
    Classes {
        file_name: format!("{}.java", public.unwrap_or(class)),
        main: full(class),
        all: all.into_iter().map(full).collect(),
    }
}
