//! Links the private Lua interpreter on Unix, where mlua's `module` feature links none.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var_os("CARGO_CFG_UNIX").is_some() {
        let artifacts = lua_src::Build::new().build(lua_src::Lua51);
        println!("cargo::rustc-link-search=native={}", artifacts.lib_dir().display());
        for library in artifacts.libs() {
            // mlua comes later on the linker's command line, so the linker would not know which objects it needs.
            println!("cargo::rustc-link-lib=static:+whole-archive={library}");
        }
    }
}
