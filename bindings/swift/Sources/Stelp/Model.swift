// What a chat model helps with, and the bridge from the native loops, which block, to callbacks that are async.

import Foundation
internal import StelpGlue

/// Gives the next message of a chat. The description of whatever it throws becomes the result's `modelError`.
public typealias Model = @Sendable ([Message]) async throws -> String

extension Policy {
    /// Tries a program, and has `model` mend it until it succeeds or the retries are spent. A `critic` first rewrites
    /// each feedback as advice. Cancelling the task ends the repair, which is returned as far as it got.
    public func repair(
        _ request: Request,
        tools: Tools? = nil,
        options: RepairOptions = RepairOptions(),
        critic: Model? = nil,
        model: @escaping Model
    ) async throws -> Repair {
        let loop = try crossing { try native.repair(request: request.text, options: options.text) }
        return try await Bridge.offload(stop: { loop.cancel() }) { bridge in
            let (model, critic) = (BridgedModel(model, bridge), critic.map { BridgedModel($0, bridge) })
            return try loop.finish(model: model, critic: critic, tools: BridgedTools(tools, bridge))
        }
    }

    /// Checks a Python program, and probes each place where a weakness could be. `model` is asked for plans where the
    /// built-in ones confirm nothing. Cancelling the task leaves the other candidates inconclusive.
    public func verify(
        _ request: Request,
        options: VerifyOptions = VerifyOptions(),
        model: Model? = nil
    ) async throws -> Verification {
        let loop = try crossing { try native.verify(request: request.text, options: options.text) }
        return try await Bridge.offload(stop: { loop.cancel() }) { bridge in
            try loop.finish(model: model.map { BridgedModel($0, bridge) })
        }
    }
}

private final class BridgedModel: StelpGlue.Model {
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

private final class BridgedTools: StelpGlue.Tools {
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
private final class Bridge: @unchecked Sendable {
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
