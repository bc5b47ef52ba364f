//! The `troupe` program, which starts Java. A release carries the whole distribution, and unpacks it on first use.
//! Without one, the program lies in a distribution's `bin` folder.

#[cfg(windows)]
mod adoption;
mod payload;
mod route;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::env;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::{self, Command};

use payload::Payload;
use route::Route;

#[cfg(feature = "payload")]
const PAYLOAD: Option<Payload> =
    Some(Payload { name: env!("TROUPE_PAYLOAD_NAME"), bytes: include_bytes!(env!("TROUPE_PAYLOAD")) });
#[cfg(not(feature = "payload"))]
const PAYLOAD: Option<Payload> = None;

const TOOL_ERROR: i32 = 2;

fn main() {
    process::exit(launch().unwrap_or_else(|problem| {
        let _ = writeln!(io::stderr(), "Error: {problem}");
        TOOL_ERROR
    }));
}

fn launch() -> Result<i32, String> {
    let arguments: Vec<OsString> = env::args_os().skip(1).collect();
    #[cfg(windows)]
    if let Some(ending) = adoption::run_if_asked(&arguments) {
        return ending.map_err(|cause| format!("Cannot start the daemon: {cause}"));
    }
    let home = match PAYLOAD {
        Some(payload) => unpack(&payload)?,
        None => enclosing_distribution().map_err(|cause| format!("Cannot find Troupe's own folder: {cause}"))?,
    };
    let lib = system::as_java_reads_it(&home.join("lib")).ok_or_else(|| {
        let advice = "move it, or set TROUPE_CACHE_DIR, to a folder whose path has only English letters";
        format!("Java cannot start from {}; {advice}", home.display())
    })?;
    let java = java_of(&lib)
        .ok_or("Troupe's Java runtime is missing; download Troupe again or, in a clone, run scripts/build")?;
    let mut command = Command::new(&java);
    add_options(&mut command, &lib, Route::of(&arguments, setting("CI").as_deref()));
    system::run(command, "dev.troupe.launch.Troupe", &arguments)
        .map_err(|cause| format!("Cannot start {}: {cause}", java.display()))
}

fn unpack(payload: &Payload) -> Result<PathBuf, String> {
    const ADVICE: &str = "set TROUPE_CACHE_DIR to a folder of your own that has 300 MB free";
    let cache = setting("TROUPE_CACHE_DIR")
        .map(PathBuf::from)
        .or_else(system::cache_folder)
        .and_then(|folder| std::path::absolute(folder).ok())
        .ok_or(format!("Cannot find a cache folder; {ADVICE}"))?;
    let (home, lease) = payload
        .unpacked_in(&cache.join("unpacked"))
        .map_err(|cause| format!("Cannot unpack Troupe into {}: {cause}; {ADVICE}", cache.display()))?;
    system::keep_open(lease);
    Ok(home)
}

fn enclosing_distribution() -> io::Result<PathBuf> {
    let mut folder = dunce::canonicalize(env::current_exe()?)?;
    folder.pop();
    folder.pop();
    Ok(folder)
}

/// A release has a runtime of its own, and a clone's build names the JDK that made it.
fn java_of(lib: &Path) -> Option<PathBuf> {
    let within = |home: PathBuf| {
        Some(home.join("bin").join(format!("java{}", env::consts::EXE_SUFFIX))).filter(|java| java.is_file())
    };
    within(lib.join("runtime")).or_else(|| within(fs::read_to_string(lib.join("java.home")).ok()?.trim_end().into()))
}

fn add_options(java: &mut Command, lib: &Path, route: Route) {
    let (part, jar) = if route == Route::Daemon { ("client", "troupe-client.jar") } else { ("engine", "troupe.jar") };
    let is_terminal = [io::stdin().is_terminal(), io::stdout().is_terminal(), io::stderr().is_terminal()];
    let terminals: String = "012".chars().zip(is_terminal).filter_map(|(digit, is)| is.then_some(digit)).collect();
    java.arg(option("@", lib.join("jvm.args")))
        .arg(option("@", lib.join(format!("{part}.args"))))
        .arg(match setting("TROUPE_TRAIN") {
            Some(output) => option("-XX:AOTCacheOutput=", output),
            None => option("-XX:AOTCache=", lib.join(format!("{part}.aot"))),
        })
        .arg(option("-Dtroupe.route=", route.name()))
        .arg(option("-Dtroupe.tty=", terminals))
        .arg(option("-Dtroupe.columns=", system::columns().unwrap_or(0).to_string()))
        .arg(option("-Dtroupe.lib=", lib))
        .arg(option("-Dtroupe.native=", lib))
        .arg("-cp")
        .arg(lib.join(jar));
}

fn option(name: &str, value: impl AsRef<OsStr>) -> OsString {
    let mut option = OsString::from(name);
    option.push(value);
    option
}

/// An empty variable counts as unset.
fn setting(name: &str) -> Option<OsString> {
    env::var_os(name).filter(|value| !value.is_empty())
}
