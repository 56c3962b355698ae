//! The file names that Windows forbids.

use crate::error::{Result, bail};
use crate::process::PLATFORM;

const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "conin$", "conout$"];

/// A path with `/` between its names, with `_` in each that Windows would refuse or misread.
pub fn portable(path: &str) -> String {
    path.split('/')
        .map(portable_name)
        .collect::<Vec<String>>()
        .join("/")
}

fn portable_name(name: &str) -> String {
    let mut name = name.replace(
        |letter: char| letter < ' ' || r#"<>:"|?*"#.contains(letter),
        "_",
    );
    let stem = name
        .split('.')
        .next()
        .unwrap_or_default()
        .trim_end()
        .to_ascii_lowercase();
    let port = stem.strip_prefix("com").or(stem.strip_prefix("lpt"));
    let is_port = port.is_some_and(|it| it.chars().count() == 1 && "123456789¹²³".contains(it));
    if is_port || DEVICES.contains(&&*stem) {
        name.insert(stem.len(), '_');
    }
    if name.ends_with(['.', ' ']) && name != "." {
        name.push('_');
    }
    name
}

/// The path itself, unless this system forbids a name in it.
pub fn allowed_here(path: &str) -> String {
    if PLATFORM.forbids_names {
        portable(path)
    } else {
        path.to_owned()
    }
}

/// Refuses a name that the user typed, if this system cannot have it.
pub fn check_name(typed: &str) -> Result<()> {
    let allowed = allowed_here(typed);
    if allowed != typed {
        bail!(
            "Windows does not allow the name `{typed}`",
            help = "use another, such as {allowed}"
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_forbidden_names_change() {
        for (name, mended) in [
            ("AUX.in", "AUX_.in"),
            ("com1/con .x/a:b?", "com1_/con_ .x/a_b_"),
            ("dot./end ", "dot._/end _"),
            ("./console/com10/com/é.aux", "./console/com10/com/é.aux"),
        ] {
            assert_eq!(portable(name), mended);
            assert_eq!(portable(mended), mended);
        }
    }
}
