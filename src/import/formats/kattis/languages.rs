//! Translates the ICPC format's codes for languages, such as `python3`, into the judge's languages.

use std::path::Path;

use crate::import::package::Package;

/// Returns the main extension of the language that `code` means, or `None` if the judge lacks it.
pub fn extension_for(code: &str, package: &Package) -> Option<String> {
    let languages = package.languages;
    let named = |name: &str| languages.iter().find(|language| language.name == name);
    let language = match code {
        // This goes by the extension, since a user may have given `.py` to another language, such
        // as PyPy.
        "python3" | "python3numpy" => languages.of_file(Path::new("a.py")),
        // These three codes stand for a language together with a library: GMP, or algs4.
        "cppgmp" => named("cpp"),
        "cgmp" => named("c"),
        "javaalgs4" => named("java"),
        _ => named(code),
    };
    Some(language?.extensions[0].clone())
}
