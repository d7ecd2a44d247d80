//! Binds a call's arguments to a tool's parameters, and holds them against its schema and guards.
//!
//! The same code judges a call before the run, when only its literal arguments are known, and at the call.

use serde_json::Value;

use super::guard::Breach;
use super::{Arguments, Guard, Tool, Vetter};
use crate::wording::{clip, did_you_mean};
use crate::{Rule, Violation};

/// A call as far as it is known before the run. `None` stands for an argument that is not a literal.
#[derive(Clone, Debug, Default)]
pub struct StaticArguments {
    /// Those before the first `*args`.
    pub positional: Vec<Option<Value>>,
    pub keywords: Vec<(String, Option<Value>)>,
    /// There is a `*args` or a `**kwargs`, so no argument can be called missing.
    pub open: bool,
}

type Verdict<T> = Result<T, Box<Violation>>;

impl Tool {
    /// The arguments that the host gets.
    pub(super) fn check(
        &self,
        positional: Vec<Value>,
        keywords: Vec<(String, Value)>,
        vetter: Option<&dyn Vetter>,
    ) -> Verdict<Arguments> {
        let mut arguments = self.validate(self.bind(positional, keywords, false)?, false)?;
        self.guards.iter().try_for_each(|(name, guard)| self.guard(&mut arguments, name, guard, vetter))?;
        Ok(arguments)
    }

    /// Refuses only what would be refused at the call, whatever the other arguments turn out to be.
    pub(crate) fn check_static(&self, call: &StaticArguments, vetter: Option<&dyn Vetter>) -> Verdict<()> {
        let unknown = |value: &Option<Value>| value.clone().unwrap_or_default();
        let positional = call.positional.iter().map(unknown).collect();
        let keywords = call.keywords.iter().map(|(name, value)| (name.clone(), unknown(value))).collect();
        let bound = self.bind(positional, keywords, call.open)?;
        // Binding keeps the order of the call, so the values line up.
        let (count, given) = (bound.len(), call.positional.iter().chain(call.keywords.iter().map(|(_, value)| value)));
        let known: Arguments =
            bound.into_iter().zip(given).filter_map(|(pair, value)| value.as_ref().and(Some(pair))).collect();
        let partial = call.open || known.len() < count;
        let mut arguments = self.validate(known, partial)?;
        (self.guards.iter().filter(|(_, guard)| vetter.is_some() || !matches!(guard, Guard::Language(_))))
            .try_for_each(|(name, guard)| self.guard(&mut arguments, name, guard, vetter))
    }

    /// A violation of `tool-arguments-invalid`, with the tool's signature as its help.
    pub fn misuse(&self, message: &str) -> Box<Violation> {
        let violation = Violation::new(Rule::ToolArgumentsInvalid, message).with_subject(&self.identifier);
        Box::new(violation.with_help(format!("call it as `{}`", self.signature())))
    }

    fn bind(&self, positional: Vec<Value>, keywords: Vec<(String, Value)>, open: bool) -> Verdict<Arguments> {
        let tool = &self.identifier;
        if positional.len() > self.positional {
            let (most, given) = (self.positional, positional.len());
            let plural = if most == 1 { "" } else { "s" };
            return Err(
                self.misuse(&format!("`{tool}` takes at most {most} positional argument{plural}, but got {given}"))
            );
        }
        let mut bound = Arguments::with_capacity(positional.len() + keywords.len());
        bound.extend(self.parameters.iter().map(|parameter| parameter.name.clone()).zip(positional));
        for (keyword, value) in keywords {
            let name = self.parameter_for(keyword)?;
            if bound.contains_key(&name) {
                return Err(self.misuse(&format!("`{tool}` got the argument `{name}` twice")));
            }
            bound.insert(name, value);
        }
        match self
            .parameters
            .iter()
            .find(|parameter| !open && parameter.required && !bound.contains_key(&parameter.name))
        {
            Some(missing) => Err(self.misuse(&format!("`{tool}` needs the argument `{}`", missing.identifier))),
            None => Ok(bound),
        }
    }

    fn parameter_for(&self, keyword: String) -> Verdict<String> {
        if self.parameters.iter().any(|parameter| parameter.name == keyword) {
            return Ok(keyword);
        }
        match self.parameters.iter().find(|parameter| parameter.identifier == keyword) {
            Some(aliased) => Ok(aliased.name.clone()),
            None if self.is_open => Ok(keyword),
            None => {
                let meant = did_you_mean(&keyword, self.parameters.iter().map(|parameter| &parameter.identifier));
                let meant = meant.map(|meant| format!("; {meant}")).unwrap_or_default();
                Err(self.misuse(&format!("`{}` has no parameter `{}`{meant}", self.identifier, clip(&keyword, 100))))
            }
        }
    }

    fn validate(&self, arguments: Arguments, partial: bool) -> Verdict<Arguments> {
        let Some(schema) = &self.argument_schema else { return Ok(arguments) };
        let mut object = Value::Object(arguments);
        let Some(mismatch) = schema.mismatch(&object, partial) else {
            return Ok(object.as_object_mut().map(std::mem::take).unwrap_or_default());
        };
        let what = match mismatch.at.strip_prefix('/') {
            Some(path) => format!("the argument `{}` of `{}` is", clip(path, 100), self.identifier),
            None => format!("the arguments of `{}` are", self.identifier),
        };
        Err(self.misuse(&format!("{what} not valid: {}", mismatch.message)))
    }

    fn guard(&self, arguments: &mut Arguments, name: &str, guard: &Guard, vetter: Option<&dyn Vetter>) -> Verdict<()> {
        let Some(argument) = arguments.get_mut(name) else { return Ok(()) };
        guard.apply(argument, vetter).map_err(|breach| match breach {
            Breach::Expected(what) => {
                self.misuse(&format!("the argument `{name}` of `{}` must be {what}", self.identifier))
            }
            // Its span is a place in the argument, which means nothing in the program.
            Breach::Code(violation) => Box::new(Violation { span: None, ..*violation }),
        })
    }
}
