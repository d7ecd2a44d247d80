// The whole interface, but for cancellation.

import Foundation
import Stelp
import XCTest

final class InterfaceTests: XCTestCase {
    private struct Offline: LocalizedError {
        var errorDescription: String? { "offline" }
    }

    private enum Stock: Error { case empty }

    private let policy = try! Policy(patient)
    private let folder = FileManager.default.temporaryDirectory.appendingPathComponent("stelp é \(UUID())")

    override func setUpWithError() throws {
        try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
    }

    override func tearDownWithError() throws { try FileManager.default.removeItem(at: folder) }

    func testReportsAreTyped() async throws {
        let violation = try XCTUnwrap(policy.check(Request("x = 1\nimport os")).violations.first)
        expect(violation.rule, .importNotAllowed)
        expect([violation.span?.line, violation.span?.column], [2, 8])
        let failed = try await policy.run(Request("{}['k']"))
        expect(failed.status, .failed)
        expect(failed.error?.type, "KeyError")
        expect(failed.value, nil)
    }

    func testPoliciesAreMadeFromOneAnother() throws {
        try Data("\u{FEFF}[tools.price]\r\n".utf8).write(to: folder.appendingPathComponent("base.toml"))
        try Data("extends = 'base.toml'".utf8).write(to: folder.appendingPathComponent("app.toml"))
        let loaded = try Policy(contentsOf: folder.appendingPathComponent("app.toml"))
        let described = try loaded.completeTools([ToolSpec("price", description: "In cents.")])
        XCTAssertTrue(try described.describe().contains("In cents."))
        XCTAssertTrue(try described.mount("data", folder: folder).save().contains(folder.lastPathComponent))
        let narrowed = try described.extend("[limits]\nsteps = 500").narrow("[limits]\nsteps = 900\ntool_calls = 2")
        let restored = try Policy(restoring: narrowed.save())
        try expect(restored.sha256, narrowed.sha256)
        try expect(restored.resolved(), narrowed.resolved())
        try expect(restored.toolNames, ["price"])
        try expect([restored.limits["steps"], restored.limits["tool_calls"]], [500, 2])
    }

    func testFaultsAreErrors() async {
        expect(await fault { try Policy("[limits]\nstepz = 1") }?.line, 2)
        expect(await fault { try Policy(contentsOf: folder.appendingPathComponent("none.toml")) }?.kind, .policy)
        expect(await fault { try Policy(contentsOf: XCTUnwrap(URL(string: "app:policy.toml"))) }?.kind, .request)
        expect(await fault { try await policy.run(Request("x", inputs: ["x": .double(.nan)])) }?.kind, .request)
    }

    func testWhateverAToolThrowsIsAToolError() async throws {
        expect(try await policy.run(catching) { _ in throw Offline() }.value, "ToolError: offline")
        expect(try await policy.run(catching) { _ in throw Stock.empty }.value, "ToolError: empty")
        expect(
            try await policy.run(catching) { _ in throw CancellationError() }.value, "ToolError: CancellationError()")
        expect(try await policy.run(catching) { _ in throw ToolError.denied("no") }.value, "ToolDenied: no")
        expect(try await policy.run(catching).value, "ToolError: the host does not provide the tool `echo`")
        expect(try await policy.run(Request("echo(1)")) { _ in .double(.infinity) }.error?.type, "ToolError")
    }

    func testGatheredCallsAreOutAtOnce() async throws {
        let (arrived, all) = (Shared(0), Gate())
        let program = Request("import asyncio\nawait asyncio.gather(*[echo(i) for i in range(200)])")
        let report = try await Policy(patient + "async = true").run(program) { attempt in
            if arrived.update({
                $0 += 1; return $0
            }) == 200 {
                all.open()
            }
            await all.wait()
            return try await echo(attempt)
        }
        expect(report.value, .array((0..<200).map(JSON.int)))
    }

    func testARetryWaitsForItsBackOff() async throws {
        let times = Shared<[ContinuousClock.Instant]>([])
        let report = try await Policy(echoPolicy + "retries = 1\nbackoff_ms = 50").run(catching) { attempt in
            times.update { $0.append(.now) }
            if attempt.attempt == 1 { throw ToolError.failed("busy", retryable: true) }
            return "done"
        }
        expect(report.value, "done")
        XCTAssertGreaterThanOrEqual(times.value[1] - times.value[0], .milliseconds(49))
    }

    func testEightThreadsShareAPolicy() async throws {
        let (policy, finished) = (policy, (0..<8).map { _ in Gate() })
        for (thread, gate) in finished.enumerated() {
            let worker = Thread {
                for n in thread * 100..<thread * 100 + 100 {
                    expect(try? policy.check(Request("import m\(n)")).violations.first?.subject, "m\(n)")
                }
                gate.open()
            }
            // What iOS gives.
            worker.stackSize = 512 << 10
            worker.start()
        }
        let prepared = try policy.prepare(Request("echo(n) * 2", inputs: ["n": 0]))
        expect(prepared.report.status, .allowed)
        try await withThrowingTaskGroup(of: Void.self) { group in
            for task in Int64(0)..<8 {
                group.addTask {
                    for n in task * 100..<task * 100 + 100 {
                        expect(try await policy.run(Request("echo(\(n))"), tools: echo).value, .int(n))
                        expect(
                            try await prepared.run(Overrides(inputs: ["n": .int(n)]), tools: echo).value, .int(2 * n))
                    }
                }
            }
            try await group.waitForAll()
        }
        for gate in finished { await gate.wait() }
    }

    func testARunIsSteppedAndItsOutputStreamed() async throws {
        let (run, output) = (try policy.start(Request("print('before')\nprint(echo(1))")), Shared(""))
        try run.onOutput { text in output.update { $0 += text } }
        guard case .calls(let attempts) = try await run.next() else { return XCTFail("no call") }
        expect(output.value, "before\n")
        try run.reply(to: attempts[0], with: .success("after"))
        expect(await fault { try run.reply(to: attempts[0], with: .failure(.timeout)) }?.kind, .request)
        guard case .done(let report) = try await run.next() else { return XCTFail("no end") }
        expect([report.stdout, output.value], ["before\nafter\n", "before\nafter\n"])
    }

    func testASessionKeepsVariablesAndRunsOneProgramAtATime() async throws {
        let session = try policy.session()
        _ = try await session.run(Request("total = echo(20)"), tools: echo)
        let holder = try session.start(Request("total += 1"))
        expect(await fault { try session.start(catching) }?.kind, .request)
        _ = try await holder.finish()
        _ = try session.start(Request("total = 'dropped before it began'"))
        expect(try await session.run(Request("total")).value, 21)
    }

    func testAnAuditLogReplays() async throws {
        let (file, log) = (folder.appendingPathComponent("audit.jsonl"), Shared(""))
        _ = try await policy.withAudit(file: file).run(Request("echo(4)"), tools: echo)
        _ = try await policy.withAudit { line in log.update { $0 += line } }.run(Request("echo(5)"), tools: echo)
        let replay = try Replay(log: String(contentsOf: file, encoding: .utf8) + log.value + "torn")
        expect(replay.runs.map { $0.report?.value }, [4, 5])
        XCTAssertTrue(replay.runs.allSatisfy { $0.complete && $0.difference == nil })
        expect(replay.damagedLines.count, 1)
    }

    func testWhatCannotBeLoggedDoesNotHappen() async throws {
        let report = try await policy.withAudit { _ in throw Offline() }.run(catching, tools: echo)
        expect(report.status, .blocked)
        expect(report.toolCalls, [])
    }

    func testAModelsPlanConfirmsAWeaknessAndCanBeGivenBack() async throws {
        expect(try await policy.verify(gated).candidates.map(\.verdict), [.inconclusive])
        let plan: JSON = ["observe": "sql-clause", "entry": "find", "arguments": [["$object": [:]], "open", "{input}"]]
        let found = try await policy.verify(gated) { _ in "[\(plan)]" }.candidates
        expect(found.map(\.rule), [.sqlInjection])
        expect(found.map(\.verdict), [.confirmed])
        let again = VerifyOptions(plans: found.compactMap { $0.probe?.plan }, rules: [.weakHash])
        expect(try await policy.verify(gated, options: again).candidates.first?.probe?.author, .host)
    }

    func testARepairDoesNotRepeatACall() async throws {
        let calls = Shared<Int64>(0)
        let counter: Tools = { _ in
            .int(
                calls.update {
                    $0 += 1; return $0
                })
        }
        let critic: Model = { _ in "Divide by one." }
        let repair = try await policy.repair(Request("echo(1) / 0"), tools: counter, critic: critic) { chat in
            expect(chat.map(\.role), [.system, .user])
            XCTAssertTrue(chat[1].content.contains("ZeroDivisionError") && chat[1].content.contains("Divide by one."))
            return "```python\necho(1) / 1\n```"
        }
        expect(repair.earlier.map(\.report.status), [.failed])
        expect(repair.last.report.value, 1.0)
        expect(calls.value, 1)
        let refused = Request("import os")
        expect(
            try await policy.repair(refused, options: RepairOptions(retries: 3)) { _ in "```\nimport os\n```" }.asked, 3
        )
        expect(try await policy.repair(refused) { _ in throw Offline() }.modelError, "offline")
    }
}
