//! Python: checked by the front-end, and run by the VM.

use stelp_core::{Judge, Language, List, Report};
use stelp_python_front::{Checked, Environment, Mode};

use super::{Frontend, Job, Registration};
use crate::{RequestError, describe};

pub(super) const LANGUAGE: Registration =
    Registration { vocabulary: &stelp_python_front::Python, build: |_| Ok(Box::new(Python)) };

struct Python;

fn check(job: &Job<'_>) -> Checked {
    let variables: Vec<&str> = job.request.inputs.keys().chain(job.known).map(String::as_str).collect();
    let environment = Environment { mode: Mode::Module, variables: &variables, backend: None };
    stelp_python_front::check(job.judge, job.source, &environment, job.deadline)
}

impl Frontend for Python {
    fn check(&self, job: &Job<'_>) -> Result<Report, RequestError> {
        Ok(Report::checked(Language::Python, check(job).violations))
    }

    fn describe(&self, judge: Judge<'_>) -> Vec<String> {
        let mut lines = vec![
            "Use Python 3.12. There are no files, processes or network.".to_owned(),
            "The result is what the program prints, and the value of its last expression.".to_owned(),
            describe::allowed(judge, List::Imports, "modules"),
        ];
        lines.extend(describe::denied(judge, List::Imports, "modules and members"));
        lines.extend(describe::list(judge, List::Syntax, "constructs"));
        lines.extend(describe::list(judge, List::Builtins, "builtins"));
        // Attributes are an open set, of which only an `only` list can be told.
        if judge.allows(List::Attributes, "any_attribute") {
            lines.push(
                "Do not use attributes that lead to internals, such as `__globals__` or `__subclasses__`.".into(),
            );
            lines.extend(describe::denied(judge, List::Attributes, "attributes"));
        } else {
            lines.push(describe::allowed(judge, List::Attributes, "attributes"));
        }
        let limits = &judge.policy().limits;
        lines.push(format!("Every loop must end, and loops may nest {} deep.", limits.loop_depth));
        lines
    }
}
