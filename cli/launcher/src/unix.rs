//! Starting Java on Linux and macOS, where it takes this process's place.

use std::env;
use std::ffi::OsString;
use std::fs::{self, DirBuilder, File};
use std::io;
use std::os::fd::IntoRawFd;
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::{option, setting};

pub fn cache_folder() -> Option<PathBuf> {
    let all = if cfg!(target_os = "macos") {
        env::home_dir()?.join("Library/Caches")
    } else {
        setting("XDG_CACHE_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cache")))?
    };
    Some(all.join("troupe"))
}

/// Makes the folder if need be. Fails if it is another user's, who could then choose what we run.
pub fn make_own_folder(folder: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o755).create(folder)?;
    // SAFETY: the call has no arguments, and cannot fail.
    let trusted = [0, unsafe { libc::geteuid() }];
    if trusted.contains(&fs::metadata(folder)?.uid()) { Ok(()) } else { Err(io::Error::other("it is another user's")) }
}

pub fn as_java_reads_it(folder: &Path) -> Option<PathBuf> {
    Some(folder.into())
}

/// Leaves the file open for as long as Java runs.
pub fn keep_open(file: File) {
    // SAFETY: the descriptor is open, and nothing else owns it.
    unsafe { libc::fcntl(file.into_raw_fd(), libc::F_SETFD, 0) };
}

pub fn columns() -> Option<u16> {
    [libc::STDOUT_FILENO, libc::STDERR_FILENO].into_iter().find_map(|descriptor| {
        let mut size = libc::winsize { ws_row: 0, ws_col: 0, ws_xpixel: 0, ws_ypixel: 0 };
        // SAFETY: this request writes one `winsize`.
        (unsafe { libc::ioctl(descriptor, libc::TIOCGWINSZ, &mut size) } == 0).then_some(size.ws_col)
    })
}

/// Returns only if Java could not be started.
pub fn run(mut java: Command, class: &str, arguments: &[OsString]) -> io::Result<i32> {
    // SAFETY: the mask can be read only by setting it, and no other thread is making files.
    let mask = unsafe {
        let mask = libc::umask(0);
        libc::umask(mask);
        mask
    };
    java.arg(format!("-Dtroupe.umask={mask:04o}"));
    if cfg!(target_os = "linux") {
        // Java can open a path with accents only in a UTF-8 locale. Specs get the user's own back.
        java.arg(option("-Dtroupe.lc_all=", setting("LC_ALL").unwrap_or_default())).env("LC_ALL", "C.UTF-8");
    }
    Err(java.arg(class).args(arguments).exec())
}
