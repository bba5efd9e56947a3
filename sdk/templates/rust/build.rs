//! Finds the installed Kithost, and generates the kit's Rust types from kit.yaml.

use std::env;
use std::path::PathBuf;
use std::process::Command;

/// Returns the folder where Kithost is installed. Tries KITHOST_ROOT, then the `kithost` command on
/// PATH, then the folder where Kithost was installed when this kit was created.
fn find_kithost() -> PathBuf {
    let path = env::var_os("PATH").unwrap_or_default();
    let on_path = env::split_paths(&path)
        .filter_map(|folder| folder.join("kithost").canonicalize().ok())
        .filter_map(|command| command.ancestors().nth(2).map(PathBuf::from));
    (env::var_os("KITHOST_ROOT").map(PathBuf::from).into_iter())
        .chain(on_path)
        .chain([PathBuf::from("KITHOST_WAS_HERE")])
        .find(|prefix| prefix.join("share/kithost/rust/kh.rs").exists())
        .expect("put kithost on PATH, or set KITHOST_ROOT to the folder that has its bin/")
}

fn main() {
    let prefix = find_kithost();
    let out = env::var_os("OUT_DIR").unwrap();
    let generated = Command::new(prefix.join("bin/kithost-generate"))
        .args([".", "my_kit"])
        .args([out, "..".into()])
        .status();
    if !generated.expect("kithost-generate runs").success() {
        std::process::exit(1); // The generator has already printed the error.
    }

    let prefix = prefix.display();
    println!("cargo:rerun-if-changed=kit.yaml");
    println!("cargo:rerun-if-changed={prefix}/bin/kithost-generate");
    println!("cargo:rerun-if-env-changed=KITHOST_ROOT");
    println!("cargo:rustc-env=KITHOST_RUST={prefix}/share/kithost/rust");
    println!("cargo:rustc-link-search={prefix}/lib");
    for word in ["-Xlinker", "-rpath", "-Xlinker", &format!("{prefix}/lib")] {
        println!("cargo:rustc-link-arg-tests={word}");
    }
}
