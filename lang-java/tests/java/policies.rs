//! Faults in a policy's Java section, overlays, and the size of the presets.

use stelp_core::{Judge, List, Policy, Preset};
use stelp_java::{Checker, JavaVocabulary};

use crate::{policy, rules};

#[test]
fn faulty_declarations_and_mistyped_names_are_explained() {
    let faults = [
        ("declare = ['class A {}', 'class B { int f() }']", "in declaration 2"),
        ("declare = ['class A {}', 'class B { List<A> all(); }']", "in declaration 2 of `java.declare`: unknown type"),
        ("declare = ['int total();']", "classes or interfaces"),
        ("declare = ['package java.lang; class A {}']", "belongs to the JDK"),
        ("types.deny = ['Random']", "`java.util.Random`"),
        ("types.deny = ['java.util.Randon']", "`Random`"),
        ("types.deny = ['java.util.regex']", "`java.util.regex.*`"),
        ("members.deny = ['String.repeat']", "`java.lang.String`"),
        ("members.deny = ['java.lang.String']", "with its type"),
        ("members.deny = ['java.lang.String.repeet']", "`repeat`"),
        ("members.deny = ['java.lang.String.<init>']", "`new`"),
        ("members.deny = ['java.lang.String.concat(String)']", "`concat(java.lang.String)`"),
    ];
    for (line, words) in faults {
        let error = Checker::new(&policy(&format!("[java]\n{line}"))).unwrap_err().to_string();
        assert!(error.contains(words), "{line}: {error}");
    }
    assert!(Checker::new(&policy("java.types.deny = ['sun.misc.Unsafe', 'java.util.Map.Entry']")).is_ok());
}

#[test]
fn an_overlay_only_takes_away() {
    let base = policy(
        "[java]\ntypes.allow = ['java.lang.System']\nmembers.allow = ['java.lang.Runtime.getRuntime']\n\
         declare = ['public class Shop { public static void open(); }']",
    );
    let uses = ["System.gc();", "Runtime.getRuntime();", "Shop.open();", "Math.abs(1);", "Thread.yield();"];
    let allowed = |overlay: &str| {
        let narrowed = base.narrow(overlay, &[&JavaVocabulary]).unwrap();
        uses.map(|code| rules(&narrowed, code).is_empty())
    };
    assert_eq!(allowed(""), [true, true, true, true, false]);
    assert_eq!(allowed("extends = 'standard'"), [false, false, true, true, false]);
    assert_eq!(allowed("extends = 'none'"), [false; 5]);
    assert_eq!(allowed("java.types.only = ['java.lang.Math', 'java.lang.Thread']"), [false, false, false, true, false]);
    assert_eq!(allowed("java.members.only = ['java.lang.Thread.yield']"), [false; 5]);
    assert_eq!(allowed("java.types.deny = ['Shop']"), [true, true, false, true, false]);
    assert!(base.narrow("java.declare = ['class More {}']", &[&JavaVocabulary]).is_err());
}

/// Presets are promised not to grow, and a newer index would grow them unnoticed.
#[test]
fn presets_keep_their_size() {
    let size = |preset| Judge::new(&Policy::preset(preset), &JavaVocabulary).allowed_names(List::Types).len();
    assert_eq!(Preset::ALL.map(size), [409, 329, 0]);
}
