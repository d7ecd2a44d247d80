//! Walks a program once, works out what every name means, and states that as facts for the judge.
//!
//! The world is closed: a name that the JDK, the host's API and the program do not define is itself a fact. The walk also
//! notes where guards would go, since only it knows which lambdas return a value.

mod calls;
mod chains;
mod classes;
mod constants;
mod declare;
mod digests;
mod expressions;
mod facts;
mod flow;
mod functions;
mod imports;
mod names;
mod reach;
mod recursion;
mod scope;
mod statements;
mod unknown;
mod written;

use std::sync::Arc;

use hashbrown::{HashMap, HashSet};
use stelp_core::{Deadline, Fact, Findings, TextRange};

use self::declare::Place;
use self::flow::Function;
use self::imports::Imports;
use self::reach::Reach;
use self::recursion::CallGraph;
use self::scope::Scope;
use crate::guard::Sites;
use crate::syntax::ast::Unit;
use crate::types::{Class, ClassId, Member, Origin, World};

/// How many statements and expressions are walked between looks at the clock.
const NODES_PER_LOOK: u32 = 256;

/// Top-level classes by package and simple name.
type Packages = HashMap<Arc<str>, HashMap<String, ClassId>>;

/// The classes that the host declares.
#[derive(Debug, Default)]
pub(crate) struct HostApi {
    pub classes: Vec<Class>,
    packages: Packages,
}

struct Resolver<'a, 'p> {
    world: World<'a>,
    host: &'a HostApi,
    /// Whose classes are being declared. Those of the host are not judged.
    origin: Origin,
    findings: &'a mut Findings<'p>,
    deadline: &'a Deadline,
    nodes: u32,
    is_stopped: bool,
    packages: Packages,
    files: Vec<Imports<'a>>,
    places: HashMap<ClassId, Place<'a>>,
    /// The program's methods, by the offset of their names.
    methods: HashMap<u32, Arc<Member>>,
    /// While signatures are collected, members cannot be looked up yet.
    is_declaring: bool,
    waiting_headers: usize,
    scope: Scope<'a>,
    function: Function<'a>,
    reach: Reach<'a>,
    calls: CallGraph,
    /// Types and members that the judge has passed, so that it is asked once.
    passed: HashSet<(ClassId, usize)>,
    refused_types: HashSet<ClassId>,
    /// How many have been reported.
    unknown_names: usize,
    first_faulty_file: Option<usize>,
    sites: Sites,
}

/// Reads the signatures in the host's declarations. If one of them has a fault, returns its index.
pub(crate) fn declare_host(units: &[Unit<'_>], findings: &mut Findings<'_>) -> Result<HostApi, usize> {
    let (none, deadline) = (HostApi::default(), Deadline::default());
    let mut resolver = Resolver::new(&none, Origin::Host, findings, &deadline);
    match resolver.declare_files(units).1 {
        Some(faulty) => Err(faulty),
        None => Ok(HostApi { classes: resolver.world.into_declared(), packages: resolver.packages }),
    }
}

/// States the facts of a program, and returns the places for guards.
pub(crate) fn describe(unit: &Unit<'_>, host: &HostApi, findings: &mut Findings<'_>, deadline: &Deadline) -> Sites {
    let mut resolver = Resolver::new(host, Origin::Program, findings, deadline);
    let (classes, _) = resolver.declare_files(std::slice::from_ref(unit));
    resolver.describe_imports(unit);
    classes.into_iter().for_each(|class| resolver.class(class));
    resolver.close_world();
    resolver.find_recursion();
    resolver.sites
}

impl<'a, 'p> Resolver<'a, 'p> {
    fn new(host: &'a HostApi, origin: Origin, findings: &'a mut Findings<'p>, deadline: &'a Deadline) -> Box<Self> {
        Box::new(Self {
            world: World::new(&host.classes),
            host,
            origin,
            findings,
            deadline,
            nodes: 0,
            is_stopped: false,
            packages: Packages::new(),
            files: Vec::new(),
            places: HashMap::new(),
            methods: HashMap::new(),
            is_declaring: false,
            waiting_headers: 0,
            scope: Scope::default(),
            function: Function::default(),
            reach: Reach::default(),
            calls: CallGraph::default(),
            passed: HashSet::new(),
            refused_types: HashSet::new(),
            unknown_names: 0,
            first_faulty_file: None,
            sites: Sites::default(),
        })
    }

    /// Counts a unit of work. Once time is up, that has been reported and all further work is to be skipped.
    fn must_stop(&mut self) -> bool {
        self.nodes = self.nodes.wrapping_add(1);
        if self.nodes.is_multiple_of(NODES_PER_LOOK)
            && !self.is_stopped
            && let Err(stop) = self.deadline.check()
        {
            self.findings.note(TextRange::default(), Fact::Stopped(stop));
            self.is_stopped = true;
        }
        self.is_stopped
    }
}
