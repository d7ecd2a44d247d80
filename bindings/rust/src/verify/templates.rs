//! The built-in plans: each way to call the program that its text suggests, with the rule's payloads in one hole.

use serde_json::{Value, json};
use stelp_python_front::survey::{Hole, Hook, Place, Scenario, Survey};

use super::evidence::Evidence;
use super::plan::{Observation, Plan, text_of};

/// Recursion that branches exhausts a budget long before it would the stack.
const DEEP_ENOUGH: u32 = 64;

pub(super) fn plans(survey: &Survey<'_>, place: &Place, evidence: &'static Evidence) -> Vec<Plan> {
    let scenarios: Vec<Scenario> = survey.scenarios(place).collect();
    let names_password = scenarios.iter().any(|scenario| scenario.hole.as_ref().is_some_and(|hole| hole.is_password));
    let fits = |hole: &Hole| match evidence.observation {
        Observation::PredictedSecret => false,
        Observation::BudgetExhausted => hole.takes_number,
        // The rule may know a password by a name that it gets later.
        Observation::CheapPasswordDigest => hole.takes_text && (hole.is_password || place.is_found && !names_password),
        _ => hole.takes_text,
    };
    let goes_without_hole = match evidence.observation {
        Observation::CheapPasswordDigest => place.is_found,
        _ => !evidence.needs_input,
    };
    let mut plans = Vec::new();
    for Scenario { mut plan, hole } in scenarios {
        if !hole.as_ref().map_or(goes_without_hole, fits) {
            continue;
        }
        plan.insert("observe".into(), json!(evidence.observation));
        let Ok(mut plan) = serde_json::from_value::<Plan>(plan.into()) else { continue };
        if let Some(hole) = &hole {
            plan.control = hole.usual.clone().filter(|_| evidence.needs_control);
            if evidence.observation == Observation::BudgetExhausted {
                size(&mut plan, place, hole, evidence);
            }
        }
        if !plans.contains(&plan) {
            plans.push(plan);
        }
    }
    plans
}

fn size(plan: &mut Plan, place: &Place, hole: &Hole, evidence: &Evidence) {
    let written = |number: Value| if hole.is_digits { text_of(&number).into() } else { number };
    let is_recursive = matches!(place.hook, Hook::Call { is_recursive: true, .. });
    let sizes = if is_recursive { vec![DEEP_ENOUGH.into()] } else { (evidence.payloads)() };
    plan.payloads = sizes.into_iter().map(written).collect();
    plan.control =
        Some(written(plan.control.take().filter(|usual| super::trial::number(usual).is_some()).unwrap_or(3.into())));
}
