// The two borders with the generated glue, at which errors are translated.

import Foundation
internal import StelpGlue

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
