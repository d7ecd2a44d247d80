// What a cancel or a time-out does to a program, a tool and a model.

import Foundation
import Stelp
import XCTest

final class CancellationTests: XCTestCase {
    func testACancelFromAnotherThreadStopsTheProgram() async throws {
        let run = try Policy(patient).start(spin)
        try run.onOutput { [weak run] _ in Thread.detachNewThread { [run] in run?.cancel() } }
        let report = try await run.finish()
        expect(report.status, .halted)
        expect(report.violations.map(\.rule), [.cancelled])
        expect(report.stdout, "started\n")
    }

    func testCancellingTasksStopsMoreProgramsThanThereAreCores() async throws {
        var tasks: [Task<Report, any Error>] = []
        for _ in 0...2 * ProcessInfo.processInfo.activeProcessorCount {
            let (run, started) = (try Policy(patient).start(spin), Gate())
            try run.onOutput { _ in started.open() }
            tasks.append(Task { try await run.finish() })
            await started.wait()
        }
        for task in tasks { task.cancel() }
        for task in tasks { expect(try await task.value.violations.map(\.rule), [.cancelled]) }
    }

    func testACancelReachesTheToolAndFreesTheSession() async throws {
        for byTask in [true, false] {
            let (session, tool) = (try Policy(patient).session(), Hang())
            let run = try session.start(Request("kept = 7\necho(1)"))
            let task = Task { try await run.finish { _ in try await tool.forever() } }
            await tool.began.wait()
            if byTask { task.cancel() } else { run.cancel() }
            let calls = try await task.value.toolCalls
            expect(calls.map(\.outcome), [.unknown])
            expect(calls.map(\.inDoubt), [true])
            await tool.ended.wait()
            expect(try await session.run(Request("kept")).value, 7)
        }
    }

    func testALateToolIsCancelled() async throws {
        let tool = Hang()
        let report = try await Policy(echoPolicy + "timeout_ms = 20").run(Request("echo(1)")) { _ in
            try await tool.forever()
        }
        expect(report.error?.type, "ToolTimeout")
        await tool.ended.wait()
    }

    func testAToolThatIgnoresItsCancellationHoldsNothingUp() async throws {
        let release = Gate()
        let report = try await Policy(echoPolicy + "timeout_ms = 20").run(Request("echo(1)")) { _ in
            await release.wait()
            return .null
        }
        release.open()
        expect(report.toolCalls.map(\.outcome), [.timeout])
    }

    func testCancellingAVerificationCancelsItsModel() async throws {
        let model = Hang()
        let task = Task { try await Policy().verify(gated) { _ in try await model.forever() } }
        await model.began.wait()
        task.cancel()
        expect(try await task.value.candidates.map(\.verdict), [.inconclusive])
        await model.ended.wait()
    }

    func testCancellingARepairCancelsItsModelOrItsTool() async throws {
        for (source, status) in [("import os", Status.blocked), ("echo(1)", .halted)] {
            let hang = Hang()
            let tools: Tools = { _ in try await hang.forever() }
            let task = Task {
                try await Policy(patient).repair(Request(source), tools: tools) { _ in try await hang.forever() }
            }
            await hang.began.wait()
            task.cancel()
            expect(try await task.value.last.report.status, status)
            await hang.ended.wait()
        }
    }
}
