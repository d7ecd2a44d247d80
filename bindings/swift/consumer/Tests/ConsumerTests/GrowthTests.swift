// Many calls leave nothing behind.

import Heap
import Stelp
import XCTest

final class GrowthTests: XCTestCase {
    /// Each round is twenty calls: ten checks, a run with streamed output, and its nine tool calls.
    private func work(_ policy: Policy, rounds: Int) async throws {
        for _ in 0..<rounds {
            for _ in 0..<10 { try expect(policy.check(Request("x = 1")).status, .allowed) }
            let run = try policy.start(Request("print(sum(echo(i) for i in range(9)))"))
            try run.onOutput { _ in }
            expect(try await run.finish(tools: echo).stdout, "36\n")
        }
    }

    func testAHundredThousandCalls() async throws {
        let policy = try Policy(echoPolicy)
        try await work(policy, rounds: 200)
        let before = bytes_in_use()
        try await work(policy, rounds: 5_000)
        // The last calls' timers are freed when they would have woken.
        for _ in 0..<300 where bytes_in_use() - before >= 500_000 { try await Task.sleep(for: .milliseconds(100)) }
        print("growth over 100,000 calls: \(bytes_in_use() - before) bytes")
        XCTAssertLessThan(bytes_in_use() - before, 500_000)
    }
}
