//! Makes ZIP files to import.

use std::fs::File;
use std::io::Write;

use zip::write::{SimpleFileOptions, ZipWriter};

use super::Workspace;

/// Writes an archive of these names and contents. A content such as `->target` makes a link.
pub fn write_zip(workspace: &Workspace, name: &str, files: &[(&str, &str)]) {
    let mut zip = ZipWriter::new(File::create(workspace.path(name)).unwrap());
    let options = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Deflated);
    for (name, content) in files {
        match content.strip_prefix("->") {
            Some(target) => zip.add_symlink(name, target, options).unwrap(),
            None => zip
                .start_file(name, options)
                .map(|()| zip.write_all(content.as_bytes()).unwrap())
                .unwrap(),
        }
    }
    zip.finish().unwrap();
}
