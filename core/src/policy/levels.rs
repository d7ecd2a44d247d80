//! The `[rules]` section: how seriously each advisory rule is taken.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{PolicyError, Preset};
use crate::Rule;

/// What an advisory rule does when it finds something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Off,
    Warn,
    Block,
}

/// The level of every advisory rule.
#[derive(Clone, Debug, Serialize)]
pub struct Levels(BTreeMap<Rule, Level>);

impl Levels {
    /// A rule that is not advisory always blocks.
    pub fn of(&self, rule: Rule) -> Level {
        self.0.get(&rule).copied().unwrap_or(Level::Block)
    }

    pub(super) fn preset(preset: Preset) -> Self {
        // A rule that is off in `standard` is for vetting code, and would refuse ordinary plans.
        let level =
            |standard| if preset == Preset::Standard || standard == Level::Off { standard } else { Level::Block };
        Self(Rule::ALL.iter().filter_map(|&rule| Some((rule, level(rule.advisory_level()?)))).collect())
    }

    pub(super) fn extend(&mut self, file: &BTreeMap<String, Level>) -> Result<(), PolicyError> {
        for (name, &level) in file {
            let rule = Rule::from_name(name);
            let Some(slot) = rule.and_then(|rule| self.0.get_mut(&rule)) else {
                let fault = if rule.is_some() { "is not advisory: it always blocks" } else { "is not a rule" };
                let advisory: Vec<&str> = self.0.keys().map(|rule| rule.name()).collect();
                return Err(PolicyError::new(&["rules", name], format!("`{name}` {fault}")).suggesting(name, &advisory));
            };
            *slot = level;
        }
        Ok(())
    }

    pub(super) fn narrow(&mut self, file: &BTreeMap<String, Level>, preset: Option<Preset>) -> Result<(), PolicyError> {
        let mut overlay = preset.map_or_else(|| self.clone(), Self::preset);
        overlay.extend(file)?;
        self.0.iter_mut().for_each(|(&rule, level)| *level = overlay.of(rule).max(*level));
        Ok(())
    }
}
