//! Mends or refuses the file names that Windows forbids, such as `aux.in` and `a:b`.

use crate::error::{Result, bail};
use crate::process::PLATFORM;

const FORBIDDEN_CHARACTERS: &str = r#"<>:"|?*"#;
/// Windows takes a file with one of these stems for a device, whatever its extension is.
const DEVICE_NAMES: &[&str] = &["con", "prn", "aux", "nul", "conin$", "conout$"];
/// `com` and `lpt` are devices too, when one of these characters follows them.
const PORT_NUMBERS: &str = "123456789¹²³";

/// Returns a path that every system allows, by putting `_` in each name that Windows would refuse
/// or misread: `aux.in` becomes `aux_.in`, and `a:b` becomes `a_b`. `path` has `/` between its
/// names.
pub fn portable(path: &str) -> String {
    let names: Vec<String> = path.split('/').map(portable_name).collect();
    names.join("/")
}

fn portable_name(name: &str) -> String {
    let is_forbidden =
        |character: char| character < ' ' || FORBIDDEN_CHARACTERS.contains(character);
    let mut name = name.replace(is_forbidden, "_");
    let stem = name.split('.').next().unwrap_or_default().trim_end();
    if is_device_name(stem) {
        name.insert(stem.len(), '_');
    }
    // Windows silently drops the dots and spaces at the end of a name.
    if name.ends_with(['.', ' ']) && name != "." {
        name.push('_');
    }
    name
}

fn is_device_name(stem: &str) -> bool {
    let stem = stem.to_ascii_lowercase();
    if let Some(number) = stem.strip_prefix("com").or(stem.strip_prefix("lpt")) {
        return number.chars().count() == 1 && PORT_NUMBERS.contains(number);
    }
    DEVICE_NAMES.contains(&stem.as_str())
}

/// Returns the [`portable`] path on a system that forbids some names, and elsewhere the path
/// unchanged.
pub fn name_for_this_system(path: &str) -> String {
    if PLATFORM.forbids_some_file_names {
        portable(path)
    } else {
        path.to_owned()
    }
}

/// Refuses a name that the user typed, if this system cannot have it.
pub fn check_name(typed: &str) -> Result<()> {
    let allowed = name_for_this_system(typed);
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
