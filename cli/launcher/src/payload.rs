//! The distribution that a release carries, and its copy in the user's cache.
//!
//! A copy counts only once its list of files is there, and that is written last. Whoever finds it incomplete takes a
//! lock, which the system frees if its holder is killed, and writes the files that are missing. It is mended in place,
//! because Windows lets nobody replace a file that a daemon is running from.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use crate::system;

/// Names the files that a run needs. Its time is that of the last use, to within a day.
const LIST: &str = ".troupe-files";
const DAY: Duration = Duration::from_secs(24 * 60 * 60);
const DAYS_KEPT: u32 = 30;
/// As `embed` in scripts/toolchain.sh compresses: the start-up caches repeat much of the jars, from far away.
const WINDOW_LOG: u32 = 28;

pub struct Payload<'a> {
    /// Differs whenever the bytes do.
    pub name: &'a str,
    /// A tar archive, compressed with Zstandard.
    pub bytes: &'a [u8],
}

impl Payload<'_> {
    /// The folder of a complete copy below `parent`, and a file that keeps it from being removed while that is open.
    pub fn unpacked_in(&self, parent: &Path) -> io::Result<(PathBuf, File)> {
        let home = parent.join(self.name);
        system::make_own_folder(parent)?;
        if let Ok(lease) = lease(&home) {
            return Ok((home, lease));
        }
        let lock = File::options().create(true).write(true).truncate(false).open(parent.join("lock"))?;
        lock.lock()?;
        if lease(&home).is_err() {
            self.unpack(&home)?;
            remove_unused(parent);
        }
        lease(&home).map(|lease| (home, lease))
    }

    fn unpack(&self, home: &Path) -> io::Result<()> {
        fs::create_dir_all(home)?;
        if home.join(LIST).exists() {
            fs::remove_file(home.join(LIST))?;
        }
        let mut list = String::new();
        let mut decoder = zstd::Decoder::with_buffer(self.bytes)?;
        decoder.window_log_max(WINDOW_LOG)?;
        let mut archive = tar::Archive::new(decoder);
        archive.set_mask(0o022);
        for entry in archive.entries()? {
            let mut entry = entry?;
            let path: PathBuf = entry.path()?.components().filter(|part| *part != Component::CurDir).collect();
            // The start-up caches hold only while the jars keep their times. A file gets its time once it is whole.
            let whole = (entry.size(), UNIX_EPOCH + Duration::from_secs(entry.header().mtime()?));
            if fs::metadata(home.join(&path)).and_then(|it| Ok((it.len(), it.modified()?))).ok() != Some(whole) {
                entry.unpack_in(home).map_err(with_its_cause)?;
            }
            if entry.header().entry_type().is_file()
                && path.starts_with("lib")
                && !path.starts_with("lib/runtime/legal")
            {
                list += &format!("{}\n", path.display());
            }
        }
        let draft = home.join(LIST).with_extension("draft");
        fs::write(&draft, list)?;
        fs::rename(draft, home.join(LIST))
    }
}

/// Fails unless the copy is complete. People and cleaning programs delete from caches, and often only in part.
fn lease(home: &Path) -> io::Result<File> {
    let mut file = File::open(home.join(LIST))?;
    file.lock_shared()?;
    let mut list = String::new();
    file.read_to_string(&mut list)?;
    if list.is_empty() {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    for path in list.lines() {
        fs::metadata(home.join(path))?;
    }
    if is_older(&file, DAY) {
        // A cache that cannot be written to still serves.
        let _ = File::options().write(true).open(home.join(LIST)).and_then(|it| it.set_modified(SystemTime::now()));
    }
    Ok(file)
}

/// Every release leaves a copy. Whatever cannot be removed now does no harm.
fn remove_unused(parent: &Path) {
    for home in fs::read_dir(parent).into_iter().flatten().flatten().map(|entry| entry.path()) {
        if File::open(home.join(LIST)).is_ok_and(|list| is_older(&list, DAY * DAYS_KEPT) && list.try_lock().is_ok()) {
            let _ = fs::remove_dir_all(home);
        }
    }
}

fn is_older(file: &File, age: Duration) -> bool {
    file.metadata().and_then(|it| it.modified()).is_ok_and(|time| time + age < SystemTime::now())
}

/// The tar crate's messages name the file, and leave out what went wrong with it.
fn with_its_cause(error: io::Error) -> io::Error {
    let mut cause: &dyn std::error::Error = &error;
    while let Some(deeper) = cause.source() {
        cause = deeper;
    }
    io::Error::other(cause.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    const TIME: u64 = 1_700_000_000;

    fn archive() -> Vec<u8> {
        let mut builder = tar::Builder::new(Vec::new());
        for path in ["lib/a.jar", "lib/runtime/b"] {
            let mut header = tar::Header::new_ustar();
            header.set_size(1 << 20);
            header.set_mtime(TIME);
            header.set_mode(0o644);
            builder.append_data(&mut header, path, io::repeat(7).take(1 << 20)).unwrap();
        }
        zstd::encode_all(&builder.into_inner().unwrap()[..], 1).unwrap()
    }

    fn assert_whole(home: &Path) {
        for file in ["lib/a.jar", "lib/runtime/b"].map(|path| home.join(path)) {
            assert!(fs::read(&file).unwrap() == [7; 1 << 20]);
            assert_eq!(fs::metadata(file).unwrap().modified().unwrap(), UNIX_EPOCH + Duration::from_secs(TIME));
        }
    }

    fn unpack(name: &str, parent: &Path) -> (PathBuf, File) {
        Payload { name, bytes: &archive() }.unpacked_in(parent).unwrap()
    }

    #[test]
    fn each_of_many_that_start_at_once_finds_a_whole_copy() {
        let cache = tempfile::tempdir().unwrap();
        std::thread::scope(|scope| {
            for _ in 0..8 {
                scope.spawn(|| assert_whole(&unpack("one", cache.path()).0));
            }
        });
    }

    #[test]
    fn a_whole_copy_is_not_unpacked_again() {
        let cache = tempfile::tempdir().unwrap();
        unpack("one", cache.path());
        assert_whole(&Payload { name: "one", bytes: b"never read" }.unpacked_in(cache.path()).unwrap().0);
    }

    #[test]
    fn what_a_killed_process_left_is_finished() {
        let cache = tempfile::tempdir().unwrap();
        fs::create_dir_all(cache.path().join("one/lib")).unwrap();
        fs::write(cache.path().join("one/lib/a.jar"), [7; 10]).unwrap();
        assert_whole(&unpack("one", cache.path()).0);
    }

    #[test]
    fn a_deleted_file_comes_back_while_the_copy_is_in_use() {
        let cache = tempfile::tempdir().unwrap();
        let (home, _lease) = unpack("one", cache.path());
        fs::remove_file(home.join("lib/runtime/b")).unwrap();
        assert_whole(&unpack("one", cache.path()).0);
    }

    #[test]
    fn a_damaged_payload_never_counts_as_unpacked() {
        let (cache, bytes) = (tempfile::tempdir().unwrap(), archive());
        for _ in 0..2 {
            assert!(Payload { name: "one", bytes: &bytes[..bytes.len() / 2] }.unpacked_in(cache.path()).is_err());
        }
    }

    #[test]
    fn only_copies_that_have_long_been_unused_are_removed() {
        let cache = tempfile::tempdir().unwrap();
        let [_, _running, _, _] = ["old", "running", "revived", "recent"].map(|name| {
            let (_, lease) = unpack(name, cache.path());
            (name == "running").then_some(lease)
        });
        for name in ["old", "running", "revived"] {
            let list = File::options().write(true).open(cache.path().join(name).join(LIST)).unwrap();
            list.set_modified(SystemTime::now() - DAY * (DAYS_KEPT + 1)).unwrap();
        }
        unpack("revived", cache.path());
        fs::create_dir(cache.path().join("not ours")).unwrap();
        unpack("new", cache.path());
        let mut left: Vec<_> = fs::read_dir(cache.path()).unwrap().map(|it| it.unwrap().file_name()).collect();
        left.sort();
        assert_eq!(left, ["lock", "new", "not ours", "recent", "revived", "running"]);
    }
}
