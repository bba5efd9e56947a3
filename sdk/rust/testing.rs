// A world for a kit's tests. It wraps <kithost/testing.h>: you pass values as YAML, and get them
// back as JSON.

use std::ffi::{c_void, CStr, CString};
use std::os::raw::{c_char, c_int};

type Text = *const c_char;

#[link(name = "kithost-testing")]
extern "C" {
    fn kh_test_open(game: Text, kit: Text, config: Text, seed: u64) -> *mut c_void;
    fn kh_test_close(world: *mut c_void) -> c_int;
    fn kh_test_step(world: *mut c_void, ticks: u64);
    fn kh_test_call(world: *mut c_void, verb: Text, args: Text) -> Text;
    fn kh_test_get(world: *mut c_void, path: Text) -> Text;
    fn kh_test_events(world: *mut c_void, event: Text) -> Text;
    fn kh_test_save_and_load(world: *mut c_void);
    fn kh_test_save(world: *mut c_void, file: Text);
    fn kh_test_load(world: *mut c_void, file: Text);
    fn kh_test_expect(world: *mut c_void, a: Text, b: Text, file: Text, line: c_int) -> c_int;
}

fn c_text(text: &str) -> CString {
    CString::new(text).expect("a text has no NUL")
}

unsafe fn copy_of(text: Text) -> String {
    CStr::from_ptr(text).to_string_lossy().into_owned()
}

/// A test world. When it is dropped, it fails the test if anything in it has failed.
pub struct World(*mut c_void);

impl World {
    /// Builds the crate's kit library, which `cargo test` does not do, and opens a game with it.
    pub fn open(game: &str, config: &str, seed: u64) -> World {
        let kit = env!("CARGO_MANIFEST_DIR");
        let built = std::process::Command::new(env!("CARGO"))
            .args(["build", "--release", "--quiet", "--target-dir", "target"])
            .current_dir(kit)
            .status();
        assert!(
            built.expect("cargo runs").success(),
            "the kit does not build"
        );
        let [game, kit, config] = [game, kit, config].map(c_text);
        World(unsafe { kh_test_open(game.as_ptr(), kit.as_ptr(), config.as_ptr(), seed) })
    }

    pub fn step(&self, ticks: u64) {
        unsafe { kh_test_step(self.0, ticks) }
    }

    /// Calls a verb. Returns its result, or {"refusal": CODE} if it refused.
    pub fn call(&self, verb: &str, args: &str) -> String {
        let [verb, args] = [verb, args].map(c_text);
        unsafe { copy_of(kh_test_call(self.0, verb.as_ptr(), args.as_ptr())) }
    }

    /// Returns the value at a path.
    pub fn get(&self, path: &str) -> String {
        unsafe { copy_of(kh_test_get(self.0, c_text(path).as_ptr())) }
    }

    /// Returns the fields of each event of this name since you last asked for that name.
    pub fn events(&self, event: &str) -> String {
        unsafe { copy_of(kh_test_events(self.0, c_text(event).as_ptr())) }
    }

    /// Continues in a new world that is loaded from a save of this one. Fails if the hash differs.
    pub fn save_and_load(&self) {
        unsafe { kh_test_save_and_load(self.0) }
    }

    /// Writes a save file, to keep with your tests.
    pub fn save(&self, file: &str) {
        unsafe { kh_test_save(self.0, c_text(file).as_ptr()) }
    }

    /// Continues in a new world that is loaded from a save file.
    pub fn load(&self, file: &str) {
        unsafe { kh_test_load(self.0, c_text(file).as_ptr()) }
    }

    /// Compares two texts as values, and fails the test if they differ.
    #[track_caller]
    pub fn expect(&self, actual: &str, expected: &str) {
        let place = std::panic::Location::caller();
        let [a, b, file] = [actual, expected, place.file()].map(c_text);
        let line = place.line() as c_int;
        let is_equal =
            unsafe { kh_test_expect(self.0, a.as_ptr(), b.as_ptr(), file.as_ptr(), line) };
        assert!(is_equal == 1, "expected {expected}, but got {actual}");
    }
}

impl Drop for World {
    fn drop(&mut self) {
        let status = unsafe { kh_test_close(self.0) };
        assert!(
            status == 0 || std::thread::panicking(),
            "the world had a fault"
        );
    }
}
