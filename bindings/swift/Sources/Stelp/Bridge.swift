// The bridge from the native loops, which block, to callbacks that are async.

import Foundation
internal import StelpGlue

final class BridgedModel: StelpGlue.Model {
    private let model: Model
    private let bridge: Bridge

    init(_ model: @escaping Model, _ bridge: Bridge) { (self.model, self.bridge) = (model, bridge) }

    func complete(messages: String) throws -> String {
        try calledBack {
            let chat = try [Message](text: messages)
            let answer = bridge.wait { [model] in await race(for: nil) { try await model(chat) } }
            guard let answer else { throw StelpError(kind: .request, message: cancelled) }
            return try answer.get()
        }
    }
}

final class BridgedTools: StelpGlue.Tools {
    private let tools: Tools?
    private let bridge: Bridge

    init(_ tools: Tools?, _ bridge: Bridge) { (self.tools, self.bridge) = (tools, bridge) }

    func call(attempt: String) throws -> String {
        let attempt = try calledBack { try Attempt(text: attempt) }
        return (bridge.wait { [tools] in await attempt.answer(by: tools) } ?? .failure(.lost(cancelled))).replyText
    }
}

private let cancelled = "the host cancelled"

/// Lets threads that are not Swift's own wait for tasks. The condition guards all that changes.
final class Bridge: @unchecked Sendable {
    private final class Slot<Value>: @unchecked Sendable {
        var value: Value??
    }

    private let change = NSCondition()
    private var isCancelled = false

    /// Reads what a native loop gives. Its callbacks are cancelled with the task, and when it ends.
    static func offload<Value: Received & Sendable>(
        stop: @escaping @Sendable () -> Void,
        _ loop: @escaping @Sendable (Bridge) throws -> String
    ) async throws -> Value {
        let bridge = Bridge()
        let stopBoth: @Sendable () -> Void = {
            stop()
            bridge.cancel()
        }
        defer { stopBoth() }
        return try await Stelp.offload(stop: stopBoth) { try Value(text: crossing { try loop(bridge) }) }
    }

    /// What `code` gives, or nil once the bridge is cancelled.
    func wait<Value: Sendable>(for code: @escaping @Sendable () async -> Value?) -> Value? {
        change.withLock {
            guard !isCancelled else { return nil }
            let slot = Slot<Value>()
            let task = Task {
                let value = await code()
                announce { slot.value = .some(value) }
            }
            defer { task.cancel() }
            while slot.value == nil && !isCancelled { change.wait() }
            return slot.value ?? nil
        }
    }

    private func cancel() { announce { isCancelled = true } }

    private func announce(_ update: () -> Void) {
        change.withLock {
            update()
            change.broadcast()
        }
    }
}
