//! `troupe.exe --as-child-of PID PROGRAM...`, which the client uses to start the daemon under a tool manager.
//!
//! On Windows, Rokit, Aftman and Foreman run a tool in a job, and all in it is killed when the command ends. A process
//! joins its parent's job, and the manager is not in the one that it made.

use std::ffi::OsString;
use std::io;
use std::os::windows::ffi::OsStrExt;
use std::ptr::{self, null, null_mut};

use windows_sys::Win32::Foundation::{FALSE, HANDLE};
use windows_sys::Win32::System::Threading::*;

/// Nothing, if the arguments ask for something else. Otherwise the program's exit code, once it has ended.
pub fn run_if_asked(arguments: &[OsString]) -> Option<io::Result<i32>> {
    match arguments {
        [flag, parent, command @ ..] if flag == "--as-child-of" => Some(run(parent.to_str()?.parse().ok()?, command)),
        _ => None,
    }
}

/// The program gets no input or output. No word of `command` may hold a quote, or end in a backslash.
fn run(parent: u32, command: &[OsString]) -> io::Result<i32> {
    let quoted =
        command.iter().flat_map(|word| "\"".encode_utf16().chain(word.encode_wide()).chain("\" ".encode_utf16()));
    let mut line: Vec<u16> = quoted.chain([0]).collect();
    let mut attributes = [0usize; 32];
    let mut startup = STARTUPINFOEXW { lpAttributeList: attributes.as_mut_ptr().cast(), ..Default::default() };
    startup.StartupInfo.cb = size_of_val(&startup) as u32;
    let (list, mut child, mut code) = (startup.lpAttributeList, PROCESS_INFORMATION::default(), 0);
    // SAFETY: each pointer is to a local of the size given. The handles close as this process ends.
    let is_done = unsafe {
        let parent = OpenProcess(PROCESS_CREATE_PROCESS, FALSE, parent);
        let (name, value) = (PROC_THREAD_ATTRIBUTE_PARENT_PROCESS as usize, ptr::from_ref(&parent).cast());
        let (flags, info) = (EXTENDED_STARTUPINFO_PRESENT | DETACHED_PROCESS, ptr::from_ref(&startup).cast());
        !parent.is_null()
            && InitializeProcThreadAttributeList(list, 1, 0, &mut size_of_val(&attributes)) != 0
            && UpdateProcThreadAttribute(list, 0, name, value, size_of::<HANDLE>(), null_mut(), null()) != 0
            && CreateProcessW(null(), line.as_mut_ptr(), null(), null(), FALSE, flags, null(), null(), info, &mut child)
                != 0
            && WaitForSingleObject(child.hProcess, INFINITE) == 0
            && GetExitCodeProcess(child.hProcess, &mut code) != 0
    };
    if is_done { Ok(code as i32) } else { Err(io::Error::last_os_error()) }
}
