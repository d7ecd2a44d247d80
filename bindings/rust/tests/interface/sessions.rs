use stelp::{NoTools, Policy, Request, Session, Status};

use crate::{calls, stdout, with_echo};

fn run(session: &Session, source: &str) -> stelp::Report {
    session.run(Request::python(source), NoTools).unwrap()
}

#[test]
fn variables_functions_and_classes_last() {
    let session = Policy::standard().session();
    run(&session, "import math\nn = 4\ndef root(): return math.sqrt(n)\nclass A:\n    k = 'k'\nprint('once')");
    assert_eq!(stdout(&run(&session, "n = 9\nprint(root(), A().k)")), "3.0 k\n");
    assert_eq!(run(&Policy::standard().session(), "n").status, Status::Blocked);
}

#[test]
fn a_refused_program_changes_nothing_and_a_stopped_one_leaves_what_it_did() {
    let session = Policy::parse("limits.steps = 100_000").unwrap().session();
    run(&session, "seen = []");
    for (source, status) in [
        ("seen.append('blocked')\nimport os", Status::Blocked),
        ("seen.append('failed')\n1 / 0", Status::Failed),
        ("seen.append('halted')\nwhile seen: pass", Status::Halted),
    ] {
        assert_eq!(run(&session, source).status, status);
    }
    assert_eq!(stdout(&run(&session, "print(seen)")), "['failed', 'halted']\n");
}

#[test]
fn a_session_runs_one_program_at_a_time_and_survives_a_dropped_run() {
    let session = with_echo("").session();
    let mut paused = session.start(Request::python("a = 1\necho(a)\na = 2")).unwrap();
    calls(&mut paused);
    assert!(session.start(Request::python("a")).is_err());
    drop(paused);
    drop(session.start(Request::python("a = 3")).unwrap());
    assert_eq!(stdout(&run(&session, "print(a)")), "1\n");
}

#[test]
fn a_variable_of_an_earlier_program_does_not_unlock_the_builtin_of_its_name() {
    let session = Policy::standard().session();
    run(&session, "eval = 1");
    assert!(!run(&session, "del eval\neval('1')").status.is_success());
}
