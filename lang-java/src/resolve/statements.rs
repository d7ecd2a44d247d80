//! Walks statements, and keeps the scope of local variables and of pattern bindings (JLS 6.3) as it goes.

use stelp_core::{Fact, TextRange};

use super::Resolver;
use super::flow::{Target, any_completes, completes};
use super::scope::{Local, LocalKind};
use crate::guard::Site;
use crate::syntax::ast::{Case, Expr, Loop, Name, Stmt, StmtKind, Switch, Try, Variable};
use crate::types::{Constant, Expected, Ty};

impl<'a> Resolver<'a, '_> {
    pub(super) fn block(&mut self, statements: &'a [Stmt<'a>]) {
        let mark = self.scope.mark();
        for statement in statements {
            self.statement(statement);
        }
        self.scope.restore(mark);
    }

    fn branch(&mut self, statement: &'a Stmt<'a>) {
        self.block(std::slice::from_ref(statement));
    }

    /// What the statement declares or binds stays in scope afterwards.
    fn statement(&mut self, statement: &'a Stmt<'a>) {
        if self.must_stop() {
            return;
        }
        if let Some(construct) = construct(&statement.kind) {
            let keyword = TextRange::new(statement.range.start, statement.range.start + construct.len() as u32);
            self.construct(construct, keyword);
        }
        match &statement.kind {
            StmtKind::Block(statements) => self.block(statements),
            StmtKind::Local(variables) => self.locals(variables),
            StmtKind::Class(declaration) => {
                let class = self.declare_local(declaration, None);
                self.class(class);
            }
            StmtKind::Expression(effect) => drop(self.unkept(effect, &Expected::Nothing)),
            StmtKind::If { arms, otherwise } => self.if_statement(arms, otherwise.as_deref()),
            StmtKind::Loop(whole) => self.loop_statement(whole),
            StmtKind::Switch(switch) => self.switch(switch, Target::Switch),
            StmtKind::Try(whole) => self.try_statement(whole),
            StmtKind::Labeled(label, body) => self.labeled(*label, body),
            StmtKind::Synchronized(lock, body) => {
                self.operands(std::slice::from_ref(lock));
                self.block(body);
            }
            StmtKind::Assert(operands) => self.operands(operands),
            StmtKind::Delegate { is_super, outer, call } => self.delegate(*is_super, outer.as_deref(), call),
            StmtKind::Break(_)
            | StmtKind::Continue(_)
            | StmtKind::Return(_)
            | StmtKind::Yield(_)
            | StmtKind::Throw(_) => {
                self.jump(&statement.kind);
            }
        }
    }

    fn jump(&mut self, statement: &'a StmtKind<'a>) {
        self.function.jump(statement);
        match statement {
            StmtKind::Return(Some(value)) => self.give_back(value),
            StmtKind::Yield(value) => drop(self.expression(value, &Expected::Type(self.function.yielded.clone()))),
            StmtKind::Throw(value) => drop(self.expression(value, &Expected::Nothing)),
            _ => {}
        }
    }

    pub(super) fn give_back(&mut self, value: &'a Expr<'a>) {
        let ty = self.expression(value, &Expected::Type(self.function.result.clone()));
        let ty = self.world.boxed(ty);
        self.function.returned = self.function.returned.take().into_iter().chain([ty]).reduce(Ty::either);
    }

    fn locals(&mut self, variables: &'a Variable<'a>) {
        self.modifiers(&variables.modifiers);
        let base = self.written_types(&variables.types).pop();
        let is_final = variables.modifiers.has("final");
        for declarator in &variables.declarators {
            let declared = base.clone().map(|base| base.array(declarator.dimensions));
            let (name, mark) = (declarator.name.text, self.scope.mark());
            let mut local = Local { ty: declared.clone().unwrap_or_default(), ..Local::default() };
            if let Some(value) = &declarator.value {
                // A variable is in scope in its own initializer.
                self.scope.add_variable(name, local.clone());
                let ty = self.expression(value, &declared.clone().map_or(Expected::Nothing, Expected::Type));
                local.ty = declared.unwrap_or(ty);
                local.constant = self.constant(value).filter(|constant| constant.lasts(is_final));
                self.scope.restore(mark);
            }
            self.scope.add_variable(name, local);
        }
    }

    fn if_statement(&mut self, arms: &'a [(Expr<'a>, Stmt<'a>)], otherwise: Option<&'a Stmt<'a>>) {
        let (outside, mut first) = (self.scope.mark(), None);
        for (condition, body) in arms {
            self.function.branches += 1;
            let (bindings, mark) = (self.condition(condition), self.scope.mark());
            self.scope.bind(&bindings.when_true, LocalKind::Bound);
            self.branch(body);
            self.scope.restore(mark);
            self.scope.bind(&bindings.when_false, LocalKind::Bound);
            first.get_or_insert(bindings);
        }
        otherwise.into_iter().for_each(|body| self.branch(body));
        self.scope.restore(outside);
        // The bindings of the side that must have been taken live on, if the other side cannot complete.
        let Some(first) = first.filter(|first| !first.when_true.is_empty() || !first.when_false.is_empty()) else {
            return;
        };
        let rest = any_completes(arms[1..].iter().map(|(_, body)| body), otherwise);
        for (bindings, other_side) in [(&first.when_false, completes(&arms[0].1)), (&first.when_true, rest)] {
            match other_side {
                Some(true) => {}
                Some(false) => self.scope.bind(bindings, LocalKind::Bound),
                None => self.scope.bind(bindings, LocalKind::Doubtful),
            }
        }
    }

    fn labeled(&mut self, label: Name<'a>, body: &'a Stmt<'a>) {
        self.construct("label", label.range);
        let mark = self.scope.mark();
        self.function.open(Target::Label(label.text));
        self.statement(body);
        self.function.close();
        self.scope.restore_but(mark, |_| Some(LocalKind::Doubtful));
    }

    fn loop_statement(&mut self, whole: &'a Loop<'a>) {
        let (outside, is_do) = (self.scope.mark(), whole.keyword.text == "do");
        self.loop_header(whole);
        if is_do {
            self.branch(&whole.body);
        }
        let bindings = whole.condition.as_ref().map(|condition| self.condition(condition)).unwrap_or_default();
        if !is_do {
            self.scope.bind(&bindings.when_true, LocalKind::Bound);
            self.branch(&whole.body);
            whole.updates.iter().for_each(|update| drop(self.unkept(update, &Expected::Nothing)));
        }
        self.loop_end(whole);
        self.scope.restore(outside);
        // Releases of javac differ on which `break` ends these bindings.
        self.scope.bind(&bindings.when_false, LocalKind::Doubtful);
    }

    fn loop_header(&mut self, whole: &'a Loop<'a>) {
        let keyword = whole.keyword;
        self.construct(keyword.text, keyword.range);
        if keyword.text == "do" {
            self.construct("while", keyword.range);
        }
        whole.start.iter().for_each(|start| self.statement(start));
        if let Some((variable, source)) = &whole.each {
            let element = self.element(source);
            self.parameter(variable, element);
        }
        self.function.branches += 1;
        self.function.open(Target::Loop);
        self.findings.note(keyword.range, Fact::LoopDepth(self.function.loop_depth()));
        self.sites.add(Site::LoopBody(whole.body.range));
    }

    fn loop_end(&mut self, whole: &'a Loop<'a>) {
        let is_always_true = |condition| self.constant(condition) == Some(Constant::Boolean(true));
        let is_constant = whole.each.is_none() && whole.condition.as_ref().is_none_or(is_always_true);
        if !self.function.close() && is_constant && self.function.handlers == 0 {
            self.findings.note(whole.keyword.range, Fact::EndlessLoop);
        }
    }

    /// The type of the elements that an enhanced `for` takes from `source`.
    fn element(&mut self, source: &'a Expr<'a>) -> Ty {
        let ty = self.expression(source, &Expected::Nothing);
        if let Ty::Array(element) = &ty {
            return Ty::clone(element);
        }
        self.implicit_call(&ty, "iterator", source.range);
        let iterable = self.world.view(&ty, self.world.jdk.known("java.lang.Iterable"));
        iterable.and_then(|iterable| iterable.parts().first().cloned()).unwrap_or_default()
    }

    fn try_statement(&mut self, whole: &'a Try<'a>) {
        let (mark, handlers) = (self.scope.mark(), u32::from(!whole.catches.is_empty()));
        self.function.handlers += handlers;
        whole.resources.iter().for_each(|resource| self.resource(resource));
        self.block(&whole.body);
        self.function.handlers -= handlers;
        self.scope.restore(mark);
        for (caught, body) in &whole.catches {
            self.function.branches += 1;
            self.parameter(caught, Ty::Unknown);
            let variable = caught.declarators.first().map(|declarator| declarator.name.range);
            self.sites.add(Site::Handler { body: body.range, variable });
            self.block(&body.statements);
            self.scope.restore(mark);
        }
        if let Some(body) = &whole.finally {
            self.sites.add(Site::Handler { body: body.range, variable: None });
            self.block(&body.statements);
        }
    }

    fn resource(&mut self, resource: &'a Stmt<'a>) {
        let ty = match &resource.kind {
            StmtKind::Expression(variable) => self.expression(variable, &Expected::Nothing),
            StmtKind::Local(variable) => {
                self.locals(variable);
                variable.declarators.first().and_then(|declarator| self.variable(declarator.name)).unwrap_or_default()
            }
            _ => Ty::Unknown,
        };
        self.implicit_call(&ty, "close", resource.range);
    }

    pub(super) fn switch(&mut self, switch: &'a Switch<'a>, kind: Target<'a>) {
        self.construct("switch", switch.keyword);
        let (selector, outside) = (self.expression(&switch.selector, &Expected::Nothing), self.scope.mark());
        self.function.open(kind);
        for case in &switch.cases {
            let mark = self.scope.mark();
            self.case_label(case, &selector);
            for statement in &case.body {
                self.statement(statement);
            }
            // Only declared variables reach the later cases; bindings and local classes do not.
            self.scope.restore_but(mark, |kind| Some(kind).filter(|&kind| kind == LocalKind::Declared));
        }
        self.function.close();
        self.scope.restore(outside);
    }

    fn case_label(&mut self, case: &'a Case<'a>, selector: &Ty) {
        self.function.branches += u32::from(!case.constants.is_empty() || case.pattern.is_some());
        for constant in &case.constants {
            if !constant.simple_name().is_some_and(|name| self.case_name(name, selector)) {
                self.expression(constant, &Expected::Nothing);
            }
        }
        if let Some(pattern) = &case.pattern {
            let mut bindings = Vec::new();
            self.pattern(pattern, selector.clone(), &mut bindings);
            self.scope.bind(&bindings, LocalKind::Bound);
        }
        if let Some(guard) = &case.guard {
            let bindings = self.condition(guard);
            self.scope.bind(&bindings.when_true, LocalKind::Bound);
        }
    }

    /// A simple name in a switch over an enum is one of its constants. Returns whether `name` has been dealt with.
    fn case_name(&mut self, name: Name<'a>, selector: &Ty) -> bool {
        let enumeration = self.world.jdk.known("java.lang.Enum");
        if *selector == Ty::Unknown {
            let is_variable = self.variable(name).is_some();
            self.reach.open_field(name, !is_variable);
        } else if self.world.view(selector, enumeration).is_some() {
            self.select_field(selector, name);
        } else {
            return false;
        }
        true
    }
}

/// The construct that a statement is, if it is named by its first word.
fn construct(statement: &StmtKind<'_>) -> Option<&'static str> {
    Some(match statement {
        StmtKind::If { .. } => "if",
        StmtKind::Try(_) => "try",
        StmtKind::Synchronized(..) => "synchronized",
        StmtKind::Assert(_) => "assert",
        StmtKind::Break(_) => "break",
        StmtKind::Continue(_) => "continue",
        StmtKind::Return(_) => "return",
        StmtKind::Throw(_) => "throw",
        _ => return None,
    })
}
