//! Builds `cpp/`, which reaches the parts of Luau that have no C interface.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

fn main() {
    println!("cargo:rerun-if-changed=cpp");
    println!("cargo:rerun-if-changed=Cargo.lock");
    let luau = luau_sources();
    let mut build = cc::Build::new();
    // mlua links the C++ library, after Luau's own.
    build.cpp(true).std("c++17").cpp_link_stdlib(None).warnings(false);
    if build.get_compiler().is_like_msvc() {
        build.flag("/EHsc");
    }
    build
        .includes(["Ast", "Bytecode", "Common", "Compiler"].map(|library| luau.join(library).join("include")))
        .files(["cpp/compile.cpp", "cpp/syntax_tree.cpp"])
        .compile("troupe_cpp");
}

/// The very sources that mlua builds. Their crate does not tell its dependants where they are.
fn luau_sources() -> PathBuf {
    let output = Command::new(env::var("CARGO").unwrap())
        .args(["metadata", "--format-version=1", "--locked", "--filter-platform", &env::var("HOST").unwrap()])
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let metadata: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let package = metadata["packages"].as_array().unwrap().iter().find(|it| it["name"] == "luau0-src").unwrap();
    Path::new(package["manifest_path"].as_str().unwrap()).with_file_name("luau")
}
