// Policies, programs and small tools that several tests use.

import Foundation
import Stelp
import XCTest

let echoPolicy = "[tools.echo]\nparameters = { type = 'object', properties = { x = {} } }\n"
let echo: Tools = { $0.arguments["x"] ?? .null }

/// With limits so wide that only a cancel ends `spin`.
let patient = "[limits]\nsteps = 1_000_000_000_000\ntimeout_ms = 3_600_000\n\(echoPolicy)timeout_ms = 3_600_000\n"
let spin = Request("print('started')\nn = 1\nwhile n:\n    n = 1")

/// Gives the exception that a call raises, as `Type: message`.
let catching = Request("try:\n    got = echo(1)\nexcept ToolError as e:\n    got = f'{type(e).__name__}: {e}'\ngot")

/// A weakness that no built-in plan reaches.
let gated = Request(
    "def find(db, key, name):\n  if key[::-1] == 'nepo':\n    db.execute(f\"SELECT * FROM t WHERE name = '{name}'\")",
    seed: 1)

/// XCTest's own assertions take autoclosures, which cannot await.
func expect<Value: Equatable>(_ got: Value, _ wanted: Value, file: StaticString = #filePath, line: UInt = #line) {
    XCTAssertEqual(got, wanted, file: file, line: line)
}

func fault(of work: () async throws -> Any) async -> StelpError? {
    do { _ = try await work() } catch { return error as? StelpError }
    return nil
}

final class Shared<Value: Sendable>: @unchecked Sendable {
    private let lock = NSLock()
    private var held: Value

    init(_ value: Value) { held = value }

    var value: Value { update { $0 } }
    func update<Result>(_ change: (inout Value) -> Result) -> Result { lock.withLock { change(&held) } }
}

/// Opens once. Waiting for it ignores a cancellation.
final class Gate: Sendable {
    private let group = DispatchGroup()
    private let isOpen = Shared(false)

    init() { group.enter() }
    deinit { open() }

    func open() {
        if !isOpen.update({ open in
            defer { open = true }; return open
        }) {
            group.leave()
        }
    }
    func wait() async { await withCheckedContinuation { waiter in group.notify(queue: .global()) { waiter.resume() } } }
}

/// Suspends until it is cancelled, and tells of both.
struct Hang {
    let began = Gate()
    let ended = Gate()

    func forever<Value>() async throws -> Value {
        began.open()
        defer { ended.open() }
        while true { try await Task.sleep(for: .seconds(3600)) }
    }
}
