//! Starting Java on Windows, where this process stays as its parent.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::os::windows::ffi::{OsStrExt, OsStringExt};
use std::os::windows::io::{AsRawHandle, RawHandle};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::{env, mem, ptr};

use windows_sys::Win32::Foundation::{HANDLE_FLAG_INHERIT, MAX_PATH, SetHandleInformation, TRUE};
use windows_sys::Win32::Globalization::{CP_ACP, CP_UTF8, GetACP, WC_NO_BEST_FIT_CHARS, WideCharToMultiByte};
use windows_sys::Win32::Storage::FileSystem::GetShortPathNameW;
use windows_sys::Win32::System::Console::*;
use windows_sys::Win32::System::JobObjects::*;
use windows_sys::core::BOOL;

use crate::setting;

pub fn cache_folder() -> Option<PathBuf> {
    let all = setting("LOCALAPPDATA").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(r"AppData\Local")))?;
    Some(all.join(r"troupe\cache"))
}

/// The cache lies in the user's profile, and inherits its access list.
pub fn make_own_folder(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)
}

/// `java.exe` reads its own path and its options in the ANSI code page, which a user's name may not fit.
/// The folder's short name does, on a drive that keeps them, as the system's does by default.
pub fn as_java_reads_it(folder: &Path) -> Option<PathBuf> {
    let long: Vec<u16> = folder.as_os_str().encode_wide().chain([0]).collect();
    if fits_code_page(&long) {
        return Some(folder.into());
    }
    let mut short = [0; MAX_PATH as usize];
    // SAFETY: `long` ends in a NUL, and `short` has the length given.
    let length = unsafe { GetShortPathNameW(long.as_ptr(), short.as_mut_ptr(), MAX_PATH) } as usize;
    let short = short.get(..length).filter(|name| !name.is_empty() && fits_code_page(name))?;
    Some(OsString::from_wide(short).into())
}

fn fits_code_page(text: &[u16]) -> bool {
    let (start, length, mut is_lossy) = (text.as_ptr(), text.len() as i32, 0);
    // SAFETY: with no room for its result, the call only measures. For UTF-8, which fits all, it refuses to say.
    unsafe {
        WideCharToMultiByte(
            CP_ACP,
            WC_NO_BEST_FIT_CHARS,
            start,
            length,
            ptr::null_mut(),
            0,
            ptr::null(),
            &mut is_lossy,
        );
        GetACP() == CP_UTF8 || is_lossy == 0
    }
}

/// Leaves the file open for as long as Java runs.
pub fn keep_open(file: File) {
    mem::forget(file);
}

pub fn columns() -> Option<u16> {
    outputs().into_iter().find_map(|handle| {
        let mut screen = CONSOLE_SCREEN_BUFFER_INFO::default();
        // SAFETY: the call writes one such record, or fails if the handle is no console's.
        let is_console = unsafe { GetConsoleScreenBufferInfo(handle, &mut screen) } != 0;
        is_console.then(|| (screen.srWindow.Right - screen.srWindow.Left + 1) as u16)
    })
}

/// Returns Java's exit code.
pub fn run(mut java: Command, class: &str, arguments: &[OsString]) -> io::Result<i32> {
    java.args(["-Dtroupe.escaped=true", class]).args(arguments.iter().map(escaped));
    // SAFETY: the handles are this process's own, and the handler does nothing.
    unsafe {
        SetConsoleCtrlHandler(Some(leave_it_to_java), TRUE);
        // Java gets copies. These would pass through it to the daemon, and a pipe's reader would wait for that to end.
        for handle in outputs().into_iter().chain([io::stdin().as_raw_handle()]) {
            SetHandleInformation(handle, HANDLE_FLAG_INHERIT, 0);
        }
    }
    let _console = ConsoleSettings::for_utf8_and_colours();
    let mut child = java.spawn()?;
    end_with_this_process(&child);
    Ok(child.wait()?.code().unwrap_or(crate::TOOL_ERROR))
}

/// As in a URL, because `java.exe` would expand `*`, and turn what is outside the ANSI code page into `?`.
fn escaped(argument: &OsString) -> String {
    let escape = |byte: u8| match byte {
        b'%' | b'+' | b'*' | b'?' | b'"' | ..=b' ' | 127.. => format!("%{byte:02X}"),
        _ => char::from(byte).to_string(),
    };
    argument.to_string_lossy().bytes().map(escape).collect()
}

/// Java hears Ctrl+C too, and prints its summary before the prompt comes back.
extern "system" fn leave_it_to_java(_event: u32) -> BOOL {
    TRUE
}

/// An editor that kills this process means to kill Java. What Java starts, such as the daemon, stays out of the job.
fn end_with_this_process(child: &Child) {
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK;
    // SAFETY: `limits` is the record that its class calls for. The job's handle closes as this process ends.
    unsafe {
        let job = CreateJobObjectW(ptr::null(), ptr::null());
        let size = size_of_val(&limits) as u32;
        SetInformationJobObject(job, JobObjectExtendedLimitInformation, ptr::from_ref(&limits).cast(), size);
        AssignProcessToJobObject(job, child.as_raw_handle());
    }
}

fn outputs() -> [RawHandle; 2] {
    [io::stdout().as_raw_handle(), io::stderr().as_raw_handle()]
}

/// How the console was found, which is put back when this is dropped.
struct ConsoleSettings {
    code_page: u32,
    modes: Vec<(RawHandle, CONSOLE_MODE)>,
}

impl ConsoleSettings {
    /// Nothing, if no output goes to a console.
    fn for_utf8_and_colours() -> Option<ConsoleSettings> {
        // SAFETY: each call fails harmlessly on a handle that is no console's.
        unsafe {
            let mode_of = |handle| {
                let mut mode = 0;
                (GetConsoleMode(handle, &mut mode) != 0).then_some((handle, mode))
            };
            let modes: Vec<_> = outputs().into_iter().filter_map(mode_of).collect();
            if modes.is_empty() {
                return None;
            }
            for &(handle, mode) in &modes {
                SetConsoleMode(handle, mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
            }
            let code_page = GetConsoleOutputCP();
            SetConsoleOutputCP(CP_UTF8);
            Some(ConsoleSettings { code_page, modes })
        }
    }
}

impl Drop for ConsoleSettings {
    fn drop(&mut self) {
        // SAFETY: the handles are still open.
        unsafe {
            SetConsoleOutputCP(self.code_page);
            for &(handle, mode) in &self.modes {
                SetConsoleMode(handle, mode);
            }
        }
    }
}
