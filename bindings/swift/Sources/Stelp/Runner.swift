// The things that start runs.

internal import StelpGlue

/// What programs are run by: a `Policy` or a `Session` from a `Request`, and a `Prepared` from `Overrides`.
public protocol Runner<Input>: Sendable {
    associatedtype Input

    /// A run that has done nothing yet: to stream its output, to cancel it or to step through it.
    func start(_ request: Input) throws -> Run
}

extension Runner {
    /// Checks a program and, if it is allowed, runs it as `Run.finish` does.
    public func run(_ request: Input, tools: Tools? = nil) async throws -> Report {
        try await start(request).finish(tools: tools)
    }
}

/// Keeps variables, functions and classes from one program to the next. It runs one program at a time.
public final class Session: Runner {
    private let native: StelpGlue.Session

    init(_ native: StelpGlue.Session) { self.native = native }

    public func start(_ request: Request) throws -> Run { try Run { try native.start(request: request.text) } }
}

/// A checked and compiled program, which any number of tasks may run at once.
public final class Prepared: Runner {
    private let native: StelpGlue.Prepared
    /// The report of the check. If the program was refused, every run of it gives that report.
    public let report: Report

    init(_ native: StelpGlue.Prepared) throws {
        self.native = native
        report = try Report(text: crossing(native.report))
    }

    public func start(_ request: Overrides) throws -> Run { try Run { try native.start(overrides: request.text) } }
}
