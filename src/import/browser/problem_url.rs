//! Works out which problem a URL stands for.
//!
//! One problem may have many URLs. These are all `cf106_a`:
//!
//! ```text
//! https://codeforces.com/contest/106/problem/A
//! https://m1.codeforces.com/problemset/problem/106/A?locale=ru
//! https://codeforces.com/contest/106/problems#a-card-game
//! ```
//!
//! The last is a *contest page*, which shows all of a contest's tasks. This module adds the
//! title after the `#`, to tell those tasks apart.

use crate::import::naming::lowercase_words;

/// These query parameters choose a translation of the same problem.
const LANGUAGE_PARAMETERS: [&str; 2] = ["locale=", "lang="];
/// A task of a contest has a name such as `A` or `B2`.
const MAX_TASK_LETTER_LENGTH: usize = 3;

/// The parts of `scheme://host/path?query#fragment`.
struct ParsedUrl<'a> {
    host: &'a str,
    path: Vec<&'a str>,
    /// The `key=value` pairs, without those that only choose a language.
    query: Vec<&'a str>,
    fragment: &'a str,
}

impl<'a> ParsedUrl<'a> {
    fn parse(url: &'a str) -> Option<Self> {
        let (_scheme, address) = url.split_once("://")?;
        let (address, fragment) = address.split_once('#').unwrap_or((address, ""));
        let (address, query) = address.split_once('?').unwrap_or((address, ""));
        let mut segments = address.split('/').filter(|segment| !segment.is_empty());
        let query: Vec<&str> = query
            .split('&')
            .filter(|pair| !pair.is_empty() && !chooses_language(pair))
            .collect();
        Some(Self {
            host: segments.next()?,
            path: segments.collect(),
            query,
            fragment,
        })
    }

    /// Whether `site` is one of the dot-separated parts of the host.
    fn is_on(&self, site: &str) -> bool {
        // One of Codeforces' mirrors has a dot within the name.
        let host = self.host.replace("codeforc.es", "codeforces");
        host.split('.').any(|label| label == site)
    }

    /// Returns the contest's id, such as `cf106`, if this is a contest page.
    fn listed_contest_id(&self) -> Option<String> {
        match &self.path[..] {
            [.., contest, "problems"] if self.is_on("codeforces") => Some(format!("cf{contest}")),
            [.., contest, "tasks_print"] if self.is_on("atcoder") => Some((*contest).to_owned()),
            _ => None,
        }
    }

    /// Returns the letter of a task on a contest page. The fragment is the task's title, which
    /// starts with its letter.
    fn task_letter(&self) -> Option<&'a str> {
        let first_word = self.fragment.split('-').next()?;
        let is_letter = (1..=MAX_TASK_LETTER_LENGTH).contains(&first_word.len());
        is_letter.then_some(first_word)
    }
}

fn chooses_language(query_pair: &str) -> bool {
    LANGUAGE_PARAMETERS
        .iter()
        .any(|parameter| query_pair.starts_with(parameter))
}

/// Returns the name that the users of a well-known site would give the problem, such as `abc300_a`.
pub fn well_known_id(url: &str) -> Option<String> {
    let url = ParsedUrl::parse(url)?;
    let id = match &url.path[..] {
        [.., "tasks", task] if url.is_on("atcoder") => (*task).to_owned(),
        [.., "problem" | "gymProblem", contest, index] | [.., contest, "problem", index]
            if url.is_on("codeforces") =>
        {
            format!("cf{contest}_{index}")
        }
        [.., "problems", problem] if url.is_on("kattis") => (*problem).to_owned(),
        [.., "task", number] if url.is_on("cses") => format!("cses{number}"),
        _ if url.is_on("usaco") => {
            let mut pairs = url.query.iter();
            let number = pairs.find_map(|pair| pair.strip_prefix("cpid="))?;
            format!("usaco{number}")
        }
        _ => format!("{}_{}", url.listed_contest_id()?, url.task_letter()?),
    };
    let id = lowercase_words(&id).join("_");
    if id.is_empty() { None } else { Some(id) }
}

/// Returns a text that is the same for all the URLs of one problem.
pub fn identity(url: &str) -> String {
    if let Some(id) = well_known_id(url) {
        return id;
    }
    let Some(parsed) = ParsedUrl::parse(url) else {
        return url.to_owned();
    };
    let path = parsed.path.join("/");
    let query = parsed.query.join("&");
    format!("{}/{path}?{query}#{}", parsed.host, parsed.fragment)
}

/// Returns the last segment of the path, if that can tell one problem from another. It cannot in
/// `/problem.php?id=7`, or wherever else there is a query or a fragment.
pub fn identifying_segment(url: &str) -> Option<&str> {
    let url = ParsedUrl::parse(url)?;
    if !url.query.is_empty() || !url.fragment.is_empty() {
        return None;
    }
    url.path.last().copied()
}

pub fn is_contest_page(url: &str) -> bool {
    ParsedUrl::parse(url).is_some_and(|url| url.listed_contest_id().is_some())
}

/// Makes a URL for one of several tasks that share a page. It still opens that page.
pub fn with_task_title(url: &str, title: &str) -> String {
    let page = match url.split_once('#') {
        Some((page, _fragment)) if is_contest_page(url) => page,
        _ => url,
    };
    format!("{page}#{}", lowercase_words(title).join("-"))
}

/// Returns the URL of the page that shows this problem alone. It is `None` for a contest page from
/// which that URL cannot be worked out. On AtCoder it never can, since a task's URL may have
/// another contest's id in it.
pub fn problem_page(url: &str) -> Option<String> {
    if !is_contest_page(url) {
        return Some(url.to_owned());
    }
    let parsed = ParsedUrl::parse(url)?;
    if !parsed.is_on("codeforces") {
        return None;
    }
    let without_query = url.split(['?', '#']).next()?;
    let (contest_url, _) = without_query.rsplit_once("/problems")?;
    let letter = parsed.task_letter()?.to_uppercase();
    Some(format!("{contest_url}/problem/{letter}"))
}

/// Returns what a site's own submitting client calls the problem. As a rule, that is the last
/// segment of the path.
pub fn short_name(url: &str) -> Option<&str> {
    let url = ParsedUrl::parse(url)?;
    // Virtual Judge keeps a contest's problems on one page.
    if let Some(letter) = url.fragment.strip_prefix("problem/") {
        return Some(letter);
    }
    match url.path[..] {
        // DOMjudge's problems come with the address of their statement.
        [.., "problems", name, "text" | "statement"] => Some(name),
        // Kattis puts a statement's language last.
        [.., "problems", name, _language] if url.is_on("kattis") => Some(name),
        [.., last] => Some(last),
        [] => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_task_on_a_contests_page_has_a_page_of_its_own() {
        for contest in [
            "https://codeforces.com/contest/106",
            "http://m1.codeforces.com/gym/100524",
            "https://codeforc.es/group/Ab1/contest/106",
        ] {
            let listed = with_task_title(&format!("{contest}/problems?locale=ru"), "B2. Игра");
            let own = format!("{contest}/problem/B2");
            assert_eq!(problem_page(&listed).as_ref(), Some(&own));
            assert_eq!(identity(&listed), identity(&own));
        }
        assert_eq!(
            problem_page("https://codeforces.com/contest/106/problems"),
            None
        );
        assert_eq!(
            problem_page("https://atcoder.jp/contests/abc042/tasks_print#c-one"),
            None
        );
        assert_eq!(
            problem_page("https://x.org/#/p/1").as_deref(),
            Some("https://x.org/#/p/1")
        );
    }

    #[test]
    fn a_short_name_is_the_problems_and_not_its_pages() {
        for (url, name) in [
            (
                "https://open.kattis.com/contests/c/problems/hello/?tab=metadata",
                "hello",
            ),
            ("https://open.kattis.com/problems/hello/en", "hello"),
            ("https://x.org/domjudge/team/problems/14/text", "14"),
            ("https://vjudge.net/contest/12#problem/C", "C"),
        ] {
            assert_eq!(short_name(url), Some(name));
        }
    }

    #[test]
    fn a_problem_is_known_by_all_its_urls() {
        let listed = with_task_title(
            "https://codeforces.com/contest/106/problems?locale=ru",
            "A. Игра",
        );
        for url in [
            "https://codeforces.com/contest/106/problem/A",
            "http://m1.codeforces.com/problemset/problem/106/a?locale=en",
            &listed,
        ] {
            assert_eq!(identity(url), "cf106_a", "{url}");
        }
        assert_eq!(
            identity("https://x.org/p/?id=1&locale=ru"),
            identity("http://x.org/p?id=1")
        );
        assert_ne!(
            identity("https://x.org/p?id=1"),
            identity("https://x.org/p?id=2")
        );
        assert_ne!(
            identity("https://x.org/#/p/1"),
            identity("https://x.org/#/p/2")
        );
    }
}
