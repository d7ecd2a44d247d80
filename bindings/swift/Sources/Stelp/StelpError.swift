// Why a call gave no result, and the two borders at which the generated glue's errors are translated.

import Foundation
internal import StelpGlue

/// Why a call gave no result. A program that is refused or fails is no error: it gets a `Report`.
public struct StelpError: LocalizedError, Hashable, CustomStringConvertible {
    /// A later version may add to these.
    public struct Kind: Sendable, Hashable {
        private let name: String

        /// The policy cannot be used.
        public static let policy = Kind(name: "policy")
        /// The host asked for something that cannot be done. It says nothing about the program.
        public static let request = Kind(name: "request")
        /// A fault of stelp's own.
        public static let `internal` = Kind(name: "internal")
    }

    public let kind: Kind
    public let message: String
    /// The line of a policy, where it is known.
    public internal(set) var line: Int?

    public var description: String { message }
    public var errorDescription: String? { message }
}

/// Calls into the native library.
func crossing<Value>(_ call: () throws -> Value) throws -> Value {
    do {
        return try call()
    } catch let fault as StelpGlue.StelpError {
        switch fault {
        case .Policy(let reason, let line): throw StelpError(kind: .policy, message: reason, line: line.map(Int.init))
        case .Request(let reason): throw StelpError(kind: .request, message: reason)
        case .Host(let reason), .Internal(let reason): throw StelpError(kind: .internal, message: reason)
        }
    }
}

/// Is called by the native library.
func calledBack<Value>(_ call: () throws -> Value) throws -> Value {
    do {
        return try call()
    } catch {
        throw StelpGlue.StelpError.Host(reason: reason(of: error))
    }
}

/// `localizedDescription` of a plain error says only that the operation could not be completed.
func reason(of error: any Error) -> String {
    (error as? any LocalizedError)?.errorDescription ?? String(describing: error)
}

final class Sink: StelpGlue.Writer {
    private let sink: @Sendable (String) throws -> Void

    init(_ sink: @escaping @Sendable (String) throws -> Void) { self.sink = sink }

    func write(text: String) throws { try calledBack { try sink(text) } }
}
