//! Where a command line is carried out. Java's jar and start-up cache depend on it, so it is settled before Java starts.

use std::ffi::{OsStr, OsString};

/// Commands that are about this machine or never end, and so gain nothing from a warm daemon.
const LOCAL_COMMANDS: [&str; 7] = ["init", "self", "doctor", "daemon", "farm", "agents", "completion"];

/// Paths that mean something else in another process.
const DESCRIPTORS: [&str; 4] = ["/dev/fd/", "/dev/stdin", "/dev/tty", "/proc/self/"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Route {
    Daemon,
    /// What the daemon would have done, in a process of its own.
    Cold,
    Local,
}

impl Route {
    /// `ci` is the variable `CI`, if it has a value.
    pub fn of(arguments: &[OsString], ci: Option<&OsStr>) -> Route {
        let words: Vec<_> = arguments.iter().map(|argument| argument.to_string_lossy()).collect();
        let mut first = 0;
        // The options that every command has may stand before its name.
        while let Some(word) = words.get(first).filter(|it| it.starts_with("--no-") || it.starts_with("--config")) {
            first += if word == "--config" { 2 } else { 1 };
        }
        if words.get(first).is_some_and(|command| LOCAL_COMMANDS.contains(&command.as_ref())) {
            Route::Local
        } else if ci.is_some_and(|value| value != "0" && !value.eq_ignore_ascii_case("false"))
            || words.iter().any(|word| word == "--no-daemon" || DESCRIPTORS.iter().any(|path| word.contains(path)))
        {
            Route::Cold
        } else {
            Route::Daemon
        }
    }

    /// As `Troupe.java` reads it.
    pub fn name(self) -> &'static str {
        match self {
            Route::Daemon => "daemon",
            Route::Cold => "cold",
            Route::Local => "local",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn route(line: &str, ci: Option<&str>) -> Route {
        Route::of(&line.split_whitespace().map(OsString::from).collect::<Vec<_>>(), ci.map(OsStr::new))
    }

    #[test]
    fn runs_go_to_the_daemon() {
        for line in ["", "run init", "--config doctor", "-t farm", "editor", "--config"] {
            assert_eq!(route(line, None), Route::Daemon, "{line}");
        }
        assert_eq!(route("", Some("0")), Route::Daemon);
        assert_eq!(route("", Some("False")), Route::Daemon);
    }

    #[test]
    fn ci_the_flag_and_descriptors_keep_a_run_in_its_own_process() {
        assert_eq!(route("", Some("true")), Route::Cold);
        assert_eq!(route("list --no-daemon", None), Route::Cold);
        assert_eq!(route("--report json=/dev/fd/3", None), Route::Cold);
    }

    #[test]
    fn a_local_command_is_found_behind_common_options() {
        for line in ["init", "--no-color doctor", "--config a.toml --no-daemon doctor", "--config=a.toml farm status"] {
            assert_eq!(route(line, Some("true")), Route::Local, "{line}");
        }
    }
}
