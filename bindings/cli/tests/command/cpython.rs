//! What can be shown of sealed CPython on any machine. `lang-python/sealed/tests` has what needs the seal.

use crate::Folder;

#[test]
fn transpile_prints_guarded_python() {
    let folder = Folder::with(&[("a.py", "import math\nfor n in [4]:\n  print(math.sqrt(n))"), ("b.py", "import os")]);
    let guarded = "_stelp.limit(steps=200000000, stack_depth=1000)\nmath = _stelp.module(\"math\")  # line 1\n\
        for n in _stelp_loop([4], _stelp_steps):  # line 2\n    print(math.sqrt(n))  # line 3\n";
    assert_eq!(folder.stelp("transpile a.py").stdout, guarded);
    let refused = folder.stelp("transpile b.py");
    assert_eq!((refused.code, refused.stdout.as_str()), (1, ""));
}

#[test]
fn without_a_seal_nothing_runs_and_the_message_says_what_to_install() {
    let folder = Folder::with(&[("a.py", "print('ran')")]);
    let bare = |arguments| {
        let output =
            folder.command(arguments).env("PATH", folder.0.path()).env_remove("STELP_PYTHON").output().unwrap();
        (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    };
    let advice = if cfg!(target_os = "linux") { ["install CPython 3.12", "install bubblewrap"] } else { ["Linux"; 2] };
    let (code, said) = bare("run a.py --backend cpython");
    assert!(code == 2 && said.contains(advice[0]) && !said.contains("ran"), "{said}");
    let (code, said) = bare("doctor");
    assert!(code == 1 && advice.iter().all(|advice| said.contains(advice)), "{said}");
}

#[test]
fn a_request_can_choose_no_folder_and_no_interpreter() {
    for python in [r#"{"mounts": {"a": "."}}"#, r#"{"interpreter": "python3"}"#] {
        let request = format!(r#"{{"source": "1", "backend": "cpython", "policy": {{"python": {python}}}}}"#);
        assert_eq!(Folder::with(&[]).pipe("batch", request).lines()[0]["status"], "bad-request");
    }
}
