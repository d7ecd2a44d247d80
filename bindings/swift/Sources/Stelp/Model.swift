// What a chat model helps with.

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
