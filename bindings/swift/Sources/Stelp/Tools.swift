// The host's tools, and how one attempt at a call is made: in time, and whatever the tool throws.

/// Makes one attempt. The description of whatever it throws reaches the program as a `ToolError`.
///
/// It is cancelled when it is late or its run ends, and nothing waits for it after that.
public typealias Tools = @Sendable (Attempt) async throws -> JSON

/// What a tool throws to say more than that it failed.
public struct ToolError: Error, Hashable {
    let reply: JSON

    /// The tool failed. Unless it is retried, the program gets a `ToolError`.
    public static func failed(_ message: String, retryable: Bool = false) -> ToolError {
        ToolError(reply: ["error": ["message": .string(message), "retryable": .bool(retryable)]])
    }

    /// The host or its user said no. The program gets a `ToolDenied`.
    public static func denied(_ reason: String) -> ToolError { ToolError(reply: ["denied": .string(reason)]) }

    /// The tool went away, so the call may have taken effect. It is retried as a time-out is.
    public static func lost(_ message: String) -> ToolError { ToolError(reply: ["lost": .string(message)]) }

    /// The tool did not answer in time. Unless it is retried, the program gets a `ToolTimeout`.
    public static let timeout = ToolError(reply: "timeout")
}

extension Result<JSON, ToolError> {
    var replyText: String {
        switch self {
        case .success(let value): JSON.object(["value": value]).description
        case .failure(let error): error.reply.description
        }
    }
}

extension Attempt {
    func answer(by tools: Tools?) async -> Result<JSON, ToolError> {
        guard let tools else { return .failure(.failed("the host does not provide the tool `\(tool)`")) }
        guard let outcome = await race(for: timeoutMs, { try await tools(self) }) else { return .failure(.timeout) }
        return outcome.mapError { $0 as? ToolError ?? .failed(reason(of: $0)) }
    }
}
