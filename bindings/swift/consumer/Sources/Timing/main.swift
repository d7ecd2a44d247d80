// What a check and a tool call cost: the best of five batches.

import Stelp

func microseconds(calls: Int, _ batch: @Sendable () async throws -> Void) async rethrows -> Double {
    var best = Double.infinity
    for _ in 0..<5 { best = min(best, try await ContinuousClock().measure(batch) / .microseconds(calls)) }
    return best
}

let standard = try Policy()
let check = try await microseconds(calls: 2000) {
    for _ in 0..<2000 {
        let report = try standard.check(Request("x = 1 + 2"))
        precondition(report.status == .allowed)
    }
}
let policy = try Policy("[tools.echo]\nparameters = { type = 'object', properties = { x = {} } }")
let call = try await microseconds(calls: 1000) {
    let report = try await policy.run(Request("for i in range(1000): echo(i)")) { $0.arguments["x"] ?? .null }
    precondition(report.status == .completed)
}
print(["check_us": .double(check), "tool_call_us": .double(call)] as JSON)
