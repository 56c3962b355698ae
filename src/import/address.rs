//! Which problem a URL stands for.

use super::naming::words;

/// These choose a translation of the same problem.
const LANGUAGE_PARAMETERS: [&str; 2] = ["locale=", "lang="];

struct Parts<'a> {
    host: &'a str,
    path: Vec<&'a str>,
    query: Vec<&'a str>,
    fragment: &'a str,
}

impl<'a> Parts<'a> {
    fn of(url: &'a str) -> Option<Self> {
        let address = url.split_once("://")?.1;
        let (address, fragment) = address.split_once('#').unwrap_or((address, ""));
        let (address, query) = address.split_once('?').unwrap_or((address, ""));
        let mut path = address.split('/').filter(|part| !part.is_empty());
        let tells = |pair: &&str| {
            !pair.is_empty() && !LANGUAGE_PARAMETERS.iter().any(|it| pair.starts_with(it))
        };
        let query = query.split('&').filter(tells).collect();
        Some(Self {
            host: path.next()?,
            path: path.collect(),
            query,
            fragment,
        })
    }

    fn is(&self, judge: &str) -> bool {
        // One of Codeforces' mirrors has a dot within the name.
        let host = self.host.replace("codeforc.es", "codeforces");
        host.split('.').any(|label| label == judge)
    }

    /// If the page shows all of a contest's problems: what their ids start with.
    fn contest_listed(&self) -> Option<String> {
        match &self.path[..] {
            [.., contest, "problems"] if self.is("codeforces") => Some(format!("cf{contest}")),
            [.., contest, "tasks_print"] if self.is("atcoder") => Some((*contest).to_owned()),
            _ => None,
        }
    }

    /// The letter of a task on a contest's page. Its title, which is the fragment, starts with it.
    fn task_letter(&self) -> Option<&'a str> {
        let first_word = self.fragment.split('-').next()?;
        (1..=3).contains(&first_word.len()).then_some(first_word)
    }
}

/// The name that a well-known judge's own users would give the problem.
pub fn own_id(url: &str) -> Option<String> {
    let parts = Parts::of(url)?;
    let id = match &parts.path[..] {
        [.., "tasks", task] if parts.is("atcoder") => (*task).to_owned(),
        [.., "problem" | "gymProblem", contest, index] | [.., contest, "problem", index]
            if parts.is("codeforces") =>
        {
            format!("cf{contest}_{index}")
        }
        [.., "problems", problem] if parts.is("kattis") => (*problem).to_owned(),
        [.., "task", number] if parts.is("cses") => format!("cses{number}"),
        _ if parts.is("usaco") => {
            format!(
                "usaco{}",
                parts
                    .query
                    .iter()
                    .find_map(|pair| pair.strip_prefix("cpid="))?
            )
        }
        _ => format!("{}_{}", parts.contest_listed()?, parts.task_letter()?),
    };
    Some(words(&id).join("_")).filter(|id| !id.is_empty())
}

/// The same for all the URLs of one problem.
pub fn identity(url: &str) -> String {
    let plain =
        |Parts {
             host,
             path,
             query,
             fragment,
         }: Parts| { format!("{host}/{}?{}#{fragment}", path.join("/"), query.join("&")) };
    own_id(url)
        .or_else(|| Parts::of(url).map(plain))
        .unwrap_or_else(|| url.to_owned())
}

/// The end of its path, if that can tell one problem from another.
pub fn last_step(url: &str) -> Option<&str> {
    let parts = Parts::of(url).filter(|it| it.query.is_empty() && it.fragment.is_empty())?;
    parts.path.last().copied()
}

pub fn lists_a_contest(url: &str) -> bool {
    Parts::of(url).is_some_and(|parts| parts.contest_listed().is_some())
}

/// The URL of one of the tasks that share a page. It still opens that page.
pub fn of_task_on(url: &str, title: &str) -> String {
    let page = url
        .split_once('#')
        .filter(|_| lists_a_contest(url))
        .map_or(url, |it| it.0);
    format!("{page}#{}", words(title).join("-"))
}

/// The address of a problem's own page. It is `None` if `url` shows a whole contest and does not
/// tell that address. On AtCoder it never does, since a task may have another contest's id.
pub fn problem_page(url: &str) -> Option<String> {
    let Some(parts) = Parts::of(url).filter(|parts| parts.contest_listed().is_some()) else {
        return Some(url.to_owned());
    };
    if !parts.is("codeforces") {
        return None;
    }
    let (contest_page, _) = url.split(['?', '#']).next()?.rsplit_once("/problems")?;
    Some(format!(
        "{contest_page}/problem/{}",
        parts.task_letter()?.to_uppercase()
    ))
}

/// What a judge's own client calls the problem: as a rule, the last part of its address.
pub fn short_name(url: &str) -> Option<&str> {
    let parts = Parts::of(url)?;
    // Virtual Judge keeps a contest's problems on one page.
    if let Some(letter) = parts.fragment.strip_prefix("problem/") {
        return Some(letter);
    }
    match parts.path[..] {
        // DOMjudge's problems come with the address of their statement.
        [.., "problems", name, "text" | "statement"] => Some(name),
        // Kattis puts a statement's language last.
        [.., "problems", name, _] if parts.is("kattis") => Some(name),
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
            let listed = of_task_on(&format!("{contest}/problems?locale=ru"), "B2. Игра");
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
        let listed = of_task_on(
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
