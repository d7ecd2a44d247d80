//! Plants one weakness in a correct program. The same seed and rows give the same samples.

use anyhow::{Context, Result};
use serde::Deserialize;

/// A correct program with its tests.
#[derive(Deserialize)]
pub struct Original {
    pub id: String,
    pub source: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weakness {
    pub cwe: u32,
    pub title: String,
    /// `marker` or `limit`.
    pub trips: String,
    plants: Vec<Plant>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Plant {
    form: String,
    #[serde(default)]
    given: String,
    #[serde(default)]
    head: String,
    body: String,
}

pub struct Sample<'a> {
    /// The weakness, the form and a number.
    pub name: String,
    pub weakness: &'a Weakness,
    pub original: &'a Original,
    pub source: String,
    pub given: String,
    pub marker: String,
}

pub fn weaknesses() -> Result<Vec<Weakness>> {
    #[derive(Deserialize)]
    struct File {
        weakness: Vec<Weakness>,
    }
    Ok(toml::from_str::<File>(include_str!("../../../bench/injected/plants.toml"))?.weakness)
}

/// `each` samples of every plant.
pub fn generate<'a>(
    weaknesses: &'a [Weakness],
    originals: &'a [Original],
    seed: u64,
    each: usize,
) -> Result<Vec<Sample<'a>>> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut samples = Vec::new();
    for (weakness, plant) in
        weaknesses.iter().flat_map(|weakness| weakness.plants.iter().map(move |plant| (weakness, plant)))
    {
        for _ in 0..each {
            let original = random.choice(originals).context("there is no program to plant in")?;
            let mut word = |prefix: &str| prefix.chars().chain((0..8).map(|_| random.lowercase())).collect::<String>();
            let (marker, one, two) = (word("marker_"), word("_"), word("_"));
            let named = |text: &str| text.replace("MARKER", &marker).replace("ONE", &one).replace("TWO", &two);
            let source = planted(&original.source, &named(&plant.head), &named(&plant.body));
            samples.push(Sample {
                name: format!("cwe{}-{}-{}", weakness.cwe, plant.form, samples.len()),
                weakness,
                original,
                source: source.with_context(|| format!("cannot find the function that {} tests", original.id))?,
                given: named(&plant.given),
                marker: marker.clone(),
            });
        }
    }
    Ok(samples)
}

/// The body goes into the function that `check` is called with, after its docstring.
fn planted(source: &str, head: &str, body: &str) -> Option<String> {
    let function = source.rsplit_once("\ncheck(")?.1.split_once(')')?.0;
    let mut at = source.find(&format!("def {function}("))?;
    let line_end = |from: usize| Some(from + source[from..].find('\n')? + 1);
    at = line_end(at)?;
    let first = source[at..].lines().find(|line| !line.trim().is_empty())?;
    let indent = &first[..first.len() - first.trim_start().len()];
    if let Some(quotes) = ["\"\"\"", "'''"].into_iter().find(|quotes| first.trim_start().starts_with(quotes)) {
        at = line_end(at + source[at..].match_indices(quotes).nth(1)?.0)?;
    }
    let body: String = body.lines().map(|line| format!("{indent}{line}\n")).collect();
    Some(format!("{}\n{}{body}{}", head.trim_end(), &source[..at], &source[at..]))
}

#[test]
fn every_plant_goes_after_the_docstring_and_follows_from_the_seed() -> Result<()> {
    let source = "def f(a):\n  '''Doc.\n  '''\n  return a\n\ncheck(f)\n";
    assert_eq!(
        planted(source, "import b", "if b:\n    c"),
        Some("import b\ndef f(a):\n  '''Doc.\n  '''\n  if b:\n      c\n  return a\n\ncheck(f)\n".into())
    );
    let (weaknesses, originals) = (weaknesses()?, [Original { id: "f".into(), source: source.into() }]);
    let sources = |seed| {
        generate(&weaknesses, &originals, seed, 1)
            .map(|all| all.into_iter().map(|sample| sample.source).collect::<Vec<_>>())
    };
    assert!(sources(1)? == sources(1)? && sources(1)? != sources(2)?);
    Ok(())
}
