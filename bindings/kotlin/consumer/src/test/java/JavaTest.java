// The whole interface, as Java sees it.

import static org.junit.jupiter.api.Assertions.*;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.*;
import java.util.concurrent.*;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import stelp.*;

class JavaTest {
    private static final Tools ECHO = attempt -> attempt.getArguments().get("x");
    private static final Request CATCH = new Request(FixturesKt.CATCH);
    private final Policy policy = Policy.parse(FixturesKt.PATIENT);

    record Price(String item, double amount) {}

    @Test
    void reportsAreTyped() {
        Report report = policy.check(new Request("x = 1\nimport os"));
        Violation violation = report.getViolations().get(0);
        assertEquals(Status.BLOCKED, report.getStatus());
        assertSame(Rule.IMPORT_NOT_ALLOWED, violation.getRule());
        assertEquals(List.of(2, 8), List.of(violation.getSpan().getLine(), violation.getSpan().getColumn()));
        assertEquals(violation, policy.check(new Request("x = 1\nimport os")).getViolations().get(0));
    }

    /** Only the binding's hidden constructor can be given a report of a later version. */
    @Test
    void unknownFieldsAndRulesAreKept() throws ReflectiveOperationException {
        var violation = Map.of("rule", "new-rule", "severity", "note", "message", "m", "added", 2L);
        var report = Report.class.getConstructor(Map.class).newInstance(
                Map.of("version", 1L, "language", "lua", "status", "blocked", "violations", List.of(violation)));
        assertEquals(Rule.of("new-rule"), report.getViolations().get(0).getRule());
        assertTrue(report.toJson().contains("\"added\":2"));
    }

    @Test
    void sqlIsRewritten() {
        Policy gateway = Policy.parse("[sql]\nschema = { t = ['id', 'owner'] }\nrow_filters = { t = 'owner = :who' }");
        Request query = new Request("SELECT id FROM t").withLanguage(Language.SQL).withInputs(Map.of("who", "o'x"));
        Report report = gateway.transpile(query);
        assertTrue(report.getTranspiled().contains(" = 'o''x'"), report.getTranspiled());
        assertEquals(List.of("t.id"), report.getSql().getColumns());
    }

    @Test
    void policiesAreMadeFromOneAnother(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("base.toml"), "\uFEFF[tools.price]\r\n");
        Policy loaded = Policy.load(Files.writeString(folder.resolve("é.toml"), "extends = 'base.toml'"));
        Policy described = loaded.completeTools(List.of(new ToolSpec("price").withDescription("In cents.")));
        assertTrue(described.describe().contains("In cents."));
        assertTrue(described.mount("data", folder).save().contains(folder.getFileName().toString()));
        Policy narrowed = described.extend("[limits]\nsteps = 500").narrow("[limits]\nsteps = 900\ntool_calls = 2");
        Policy restored = Policy.restore(narrowed.save());
        assertEquals(narrowed.getSha256(), restored.getSha256());
        assertEquals(narrowed.resolved(), restored.resolved());
        assertEquals(List.of("price"), restored.getToolNames());
        assertEquals(500L, restored.getLimits().get("steps"));
        assertEquals(2L, restored.getLimits().get("tool_calls"));
    }

    @Test
    void faultsAreExceptions() {
        assertEquals(2, assertThrows(PolicyException.class, () -> Policy.parse("[limits]\nstepz = 1")).getLine());
        assertThrows(PolicyException.class, () -> Policy.load(Path.of("no-such-policy.toml")));
        assertThrows(RequestException.class, () -> policy.run(new Request("SELECT 1").withLanguage(Language.SQL)));
    }

    @Test
    void aClosedObjectThrowsAndItsRunsGoOn() {
        Run run = policy.start(new Request("1 + 1"));
        policy.close();
        policy.close();
        assertThrows(IllegalStateException.class, () -> policy.check(CATCH));
        assertEquals(2L, run.finish().getValue());
        run.close();
        assertDoesNotThrow(run::cancel);
    }

    @Test
    void aToolMayReturnARecordThrowOrSayNo() {
        assertEquals(Map.of("item", "tea", "amount", 3.0), policy.run(CATCH, call -> new Price("tea", 3)).getValue());
        Tools throwing = call -> { throw new IOException("disk full"); };
        assertEquals("ToolError: disk full", policy.run(CATCH, throwing).getValue());
        Tools crashing = call -> { throw new StackOverflowError(); };
        assertEquals("ToolError: java.lang.StackOverflowError", policy.run(CATCH, crashing).getValue());
        assertEquals("ToolDenied: not today", policy.run(CATCH, call -> Reply.denied("not today")).getValue());
        assertEquals("ToolError: the host does not provide the tool `echo`", policy.run(CATCH).getValue());
    }

    @Test
    void aToolMayUseThePolicy() {
        assertEquals(3L, policy.run(CATCH, call -> policy.run(new Request("echo(3)"), ECHO).getValue()).getValue());
    }

    @Test
    void aCancelFromAnotherThreadStopsTheProgram() {
        CompletableFuture<String> started = new CompletableFuture<>();
        try (Run run = policy.start(new Request(FixturesKt.SPIN)).onOutput(started::complete)) {
            started.thenRunAsync(run::cancel);
            Report report = run.finish();
            assertEquals(Status.HALTED, report.getStatus());
            assertEquals(List.of(Rule.CANCELLED), FixturesKt.getRules(report));
            assertEquals("started\n", report.getStdout());
        }
    }

    @Test
    void closingARunStopsIt() {
        CompletableFuture<String> started = new CompletableFuture<>();
        Run run = policy.start(new Request("echo(1)"));
        started.thenRunAsync(run::close);
        Report report = run.finish(call -> started.complete("") && new CountDownLatch(1).await(1, TimeUnit.HOURS));
        assertEquals(List.of(Rule.CANCELLED), FixturesKt.getRules(report));
    }

    @Test
    void anInterruptReachesTheProgramAndItsTool() throws InterruptedException {
        Thread caller = Thread.currentThread();
        CountDownLatch interrupted = new CountDownLatch(1);
        Report report = policy.run(CATCH, call -> {
            try {
                caller.interrupt();
                return new CountDownLatch(1).await(1, TimeUnit.HOURS);
            } finally {
                interrupted.countDown();
            }
        });
        assertTrue(Thread.interrupted());
        assertEquals(List.of(Rule.CANCELLED), FixturesKt.getRules(report));
        assertTrue(report.getToolCalls().get(0).getInDoubt());
        interrupted.await();
    }

    @Test
    void eightThreadsShareAPolicyAndAPreparedProgram() throws Exception {
        Prepared prepared = policy.prepare(new Request("echo(n) * 2").withInputs(Map.of("n", 0)));
        assertEquals(Status.ALLOWED, prepared.getReport().getStatus());
        CyclicBarrier together = new CyclicBarrier(8);
        ExecutorService pool = Executors.newFixedThreadPool(8);
        List<Callable<Void>> jobs = IntStream.range(0, 8).<Callable<Void>>mapToObj(thread -> () -> {
            together.await();
            for (long n = thread * 100; n < thread * 100 + 100; n++) {
                assertEquals("m" + n, policy.check(new Request("import m" + n)).getViolations().get(0).getSubject());
                assertEquals(n, policy.run(new Request("echo(" + n + ")"), ECHO).getValue());
                assertEquals(2 * n, prepared.run(new Overrides().withInputs(Map.of("n", n)), ECHO).getValue());
            }
            return null;
        }).toList();
        for (Future<Void> job : pool.invokeAll(jobs)) job.get();
        pool.shutdown();
    }

    @Test
    void aRunIsSteppedAndItsOutputStreamed() {
        StringBuffer output = new StringBuffer();
        try (Run run = policy.start(new Request("print('before')\nprint(echo(1))")).onOutput(output::append)) {
            Attempt attempt = ((Step.Calls) run.next()).getAttempts().get(0);
            assertEquals("before\n", output.toString());
            run.reply(attempt, "after");
            assertThrows(RequestException.class, () -> run.reply(attempt, "again"));
            assertEquals("before\nafter\n", ((Step.Done) run.next()).getReport().getStdout());
            assertEquals("before\nafter\n", output.toString());
        }
        assertEquals("1\n", policy.start(new Request("print(1)")).onOutput(text -> fail()).finish().getStdout());
    }

    @Test
    void aSessionKeepsVariablesAndRunsOneProgramAtATime() {
        try (Session session = policy.session()) {
            session.run(new Request("total = echo(20)"), ECHO);
            try (Run holder = session.start(CATCH)) {
                assertThrows(RequestException.class, () -> session.start(CATCH));
            }
            assertEquals(21L, session.run(new Request("total + 1")).getValue());
        }
    }

    @Test
    void anAuditLogReplays(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("audit.jsonl");
        StringBuffer log = new StringBuffer();
        policy.withAudit(file).run(new Request("echo(4)"), ECHO);
        policy.withAudit(log::append).run(new Request("echo(5)"), ECHO);
        Replay replay = Replay.of(Files.readString(file) + log + "torn");
        assertEquals(List.of(4L, 5L), replay.getRuns().stream().map(run -> run.getReport().getValue()).toList());
        assertTrue(replay.getRuns().stream().allMatch(run -> run.getComplete() && run.getDifference() == null));
        assertEquals(1, replay.getDamagedLines().size());
    }

    @Test
    void whatCannotBeLoggedDoesNotHappen() {
        Report report = policy.withAudit(line -> { throw new OutOfMemoryError("no room"); }).run(CATCH, ECHO);
        assertEquals(Status.BLOCKED, report.getStatus());
        assertEquals(List.of(), report.getToolCalls());
    }

    @Test
    void aModelsPlanConfirmsAWeaknessAndCanBeGivenBack() {
        Request request = new Request(FixturesKt.GATED).withSeed(1);
        assertEquals(Verdict.INCONCLUSIVE, policy.verify(request).getCandidates().get(0).getVerdict());
        Candidate found = policy.verify(request, new VerifyOptions(), chat -> FixturesKt.PLAN).getCandidates().get(0);
        assertEquals(List.of(Rule.SQL_INJECTION, Verdict.CONFIRMED), List.of(found.getRule(), found.getVerdict()));
        Object plan = found.getProbe().getPlan();
        var again = new VerifyOptions().withPlans(List.of(plan)).withRules(List.of(Rule.WEAK_HASH));
        assertEquals(Author.HOST, policy.verify(request, again).getCandidates().get(0).getProbe().getAuthor());
    }

    @Test
    void aModelRepairsAProgram() {
        Request refused = new Request("import os");
        Repair repair = policy.repair(refused, chat -> "```python\necho(6)\n```", ECHO);
        assertEquals(List.of(1, 6L), List.of(repair.getAsked(), repair.getLast().getReport().getValue()));
        Model stubborn = chat -> "```\nimport os\n```";
        assertEquals(3, policy.repair(refused, stubborn, null, new RepairOptions().withRetries(3)).getAsked());
        assertEquals("offline", policy.repair(refused, chat -> { throw new IOException("offline"); }).getModelError());
    }
}
