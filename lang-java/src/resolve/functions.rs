//! Walks lambdas and method references, against the shape that their target gives them if it is known.

use super::Resolver;
use super::chains::Meaning;
use super::flow::Function;
use crate::guard::Site;
use crate::syntax::ast::{Call, Expr, ExprKind, Lambda, LambdaBody};
use crate::types::{Argument, Choice, Expected, Found, Shape, Ty};

impl<'a> Resolver<'a, '_> {
    /// A function that is not directly an argument.
    pub(super) fn function_for(&mut self, expr: &'a Expr<'a>, expected: &Expected) -> Ty {
        let shape = if let Expected::Type(target) = expected { self.world.shape(target) } else { None };
        self.function(expr, shape);
        Ty::Unknown
    }

    /// Gives the type of what the function returns.
    pub(super) fn function(&mut self, expr: &'a Expr<'a>, shape: Option<Shape>) -> Ty {
        match &expr.kind {
            ExprKind::Lambda(lambda) => {
                self.construct("lambda", expr.range);
                let mark = self.scope.mark();
                let (outer, returns) = self.lambda_header(lambda, shape);
                self.lambda_body(&lambda.body, returns);
                self.scope.restore(mark);
                self.end(outer, "the lambda", expr.range)
            }
            ExprKind::Reference(qualifier, call) => {
                self.construct("method_reference", expr.range);
                self.written_types(&call.generics);
                let qualifier = self.qualifier(qualifier);
                self.reference(qualifier, call, shape.as_ref())
            }
            _ => Ty::Unknown,
        }
    }

    fn lambda_header(&mut self, lambda: &'a Lambda<'a>, shape: Option<Shape>) -> (Box<Function<'a>>, Option<bool>) {
        let shape = shape.filter(|shape| shape.parameters.len() == lambda.parameters.len());
        for (index, parameter) in lambda.parameters.iter().enumerate() {
            self.parameter(parameter, shape.as_ref().map(|shape| shape.parameters[index].clone()).unwrap_or_default());
        }
        let returns = shape.as_ref().and_then(|shape| shape.returns);
        // Written parameter types can settle the target's wildcards otherwise than its bounds do.
        let result = shape.filter(|_| !lambda.has_written_types()).map(|shape| shape.result).unwrap_or_default();
        (self.begin(Function::returning(result, self.function.caller)), returns)
    }

    fn lambda_body(&mut self, body: &'a LambdaBody<'a>, returns: Option<bool>) {
        match body {
            LambdaBody::Block(block) => {
                self.sites.add(Site::Function(block.range));
                self.block(&block.statements);
            }
            LambdaBody::Value { value, is_statement } => {
                if returns == Some(false) {
                    self.unkept(value, &Expected::Nothing);
                } else {
                    self.give_back(value);
                }
                let by_itself = if *is_statement {
                    (self.function.returned == Some(Ty::Void)).then_some(false)
                } else {
                    Some(true)
                };
                self.sites.add_lambda(value.range, by_itself.or(returns));
            }
        }
    }

    fn reference(&mut self, qualifier: Meaning<'a>, call: &'a Call<'a>, shape: Option<&Shape>) -> Ty {
        let (is_type, name) = (matches!(qualifier, Meaning::Type(_)), call.name);
        let Some(receiver) = self.receiver(qualifier) else { return Ty::Unknown };
        if matches!(receiver, Ty::Array(_)) && matches!(name.text, "new" | "clone") {
            return receiver;
        }
        let Some(all) = self.methods_of(&receiver, name.text, None) else {
            self.reach.open_call(call, None);
            return Ty::Unknown;
        };
        if all.is_empty() {
            self.unknown_member(&receiver, name, None);
        }
        let fitting = shape.map(|shape| self.referred_to(&all, &shape.parameters, is_type && name.text != "new"));
        let mut results = Vec::new();
        for method in fitting.filter(|fitting| !fitting.is_empty()).unwrap_or(all) {
            self.use_method(&method, name.range);
            let result = match method.member.is_constructor() {
                true if self.world.is_raw(&receiver) => {
                    receiver.class().map(|class| self.world.own_type(class).blurred()).unwrap_or_default()
                }
                true => receiver.clone(),
                // An argument may be raw, which erases the result.
                false if method.member.parameters.iter().any(Ty::is_generic) => method.member.result.blurred(),
                false => method.result(),
            };
            self.reach.hold_signature(&self.world, &method, shape.is_some_and(|shape| shape.returns == Some(false)));
            if shape.is_none_or(|shape| shape.returns != Some(false)) {
                self.reach.hold(&result);
                self.obtain(&result, name.range);
            }
            results.push(self.world.boxed(result));
        }
        results.into_iter().reduce(Ty::either).unwrap_or_default()
    }

    /// The methods that can take a function's parameters: all of them, or all but the first, which is then the receiver.
    fn referred_to(&self, methods: &[Found], parameters: &[Ty], may_be_unbound: bool) -> Vec<Found> {
        let arguments: Vec<_> = parameters.iter().cloned().map(Argument::Value).collect();
        let readings = [Some(&arguments[..]), arguments.get(1..).filter(|_| may_be_unbound)];
        let fitting = readings.into_iter().flatten().flat_map(|arguments| {
            let mut choices = Choice::all(methods.to_vec(), arguments.len());
            choices.retain(|choice| self.world.may_apply(choice, arguments));
            self.world.select(choices, arguments)
        });
        fitting.map(|choice| choice.found).collect()
    }
}
