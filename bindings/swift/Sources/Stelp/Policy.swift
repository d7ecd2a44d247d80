// The policy: the door to everything else.

import Foundation
internal import StelpGlue

/// Which part of each language a program may use, with which tools and limits. It never changes.
public final class Policy: Runner {
    let native: StelpGlue.Policy

    private init(making make: () throws -> StelpGlue.Policy) throws { native = try crossing(make) }

    /// Reads TOML or JSON, which may extend a preset but no file. Without a text it is the `standard` preset.
    public convenience init(_ text: String = "") throws {
        try self.init { try .parse(text: text) }
    }

    /// Reads a file, which may extend another.
    public convenience init(contentsOf file: URL) throws {
        try self.init { try .load(path: path(of: file)) }
    }

    /// Makes a policy again from what `save` gave.
    public convenience init(restoring saved: String) throws {
        try self.init { try .restore(saved: saved) }
    }

    /// The hash by which an audit log knows the policy.
    public var sha256: String { get throws { try summary("sha256") } }

    /// The names of the tools that programs may call.
    public var toolNames: [String] { get throws { try summary("tools") } }

    /// The limits in force, by their keys in a policy.
    public var limits: [String: UInt64] { get throws { try summary("limits") } }

    /// The policy that `text` makes when it extends this one. It may allow more, but lifts no `deny`.
    public func extend(_ text: String) throws -> Policy { try Policy { try native.extend(text: text) } }

    /// What both this policy and `overlay` allow. An overlay can only take away, so a tenant may write it.
    public func narrow(_ overlay: String) throws -> Policy { try Policy { try native.narrow(overlay: overlay) } }

    /// The same policy, with `folder` readable as `/input/NAME` on sealed CPython.
    public func mount(_ name: String, folder: URL) throws -> Policy {
        try Policy { try native.mount(name: name, folder: path(of: folder)) }
    }

    /// Fills in the descriptions and schemas that the policy leaves out. Tools that it does not name are ignored.
    public func completeTools(_ offered: [ToolSpec]) throws -> Policy {
        try Policy { try native.completeTools(offered: offered.text) }
    }

    /// The same policy, with every check and run appended to a file. What cannot be logged does not happen.
    public func withAudit(file: URL) throws -> Policy { try Policy { try native.withAuditFile(path: path(of: file)) } }

    /// The same policy, with each line of its audit log given to `log`, which must not use the policy itself.
    public func withAudit(_ log: @escaping @Sendable (String) throws -> Void) throws -> Policy {
        try Policy { try native.withAudit(log: Sink(log)) }
    }

    /// The policy as a text for `init(restoring:)`, which needs no file. Its audit log is left out.
    public func save() throws -> String { try crossing(native.save) }

    /// The policy with all that it inherits, for people to read. The shape is not promised.
    public func resolved() throws -> JSON { try JSON(parsing: crossing(native.resolved)) }

    /// What is allowed, with the tools' signatures, for a system prompt.
    public func describe(_ language: Language = .python) throws -> String {
        try crossing { try native.describe(language: language.rawValue) }
    }

    /// Judges a program without running it.
    public func check(_ request: Request) throws -> Report {
        try Report(text: crossing { try native.check(request: request.text) })
    }

    /// A check that gives `transpiled` if the program is allowed: SQL with its filters, or Java with its guards.
    public func transpile(_ request: Request) throws -> Report {
        try Report(text: crossing { try native.transpile(request: request.text) })
    }

    /// Checks and compiles a program once, to run it often.
    public func prepare(_ request: Request) throws -> Prepared {
        try Prepared(crossing { try native.prepare(request: request.text) })
    }

    /// A new session, with no variables.
    public func session() throws -> Session { try Session(crossing(native.session)) }

    public func start(_ request: Request) throws -> Run { try Run { try native.start(request: request.text) } }

    private func summary<Part: Received>(_ key: String) throws -> Part {
        try Part(reading: JSON(parsing: crossing(native.summary))[key] ?? .null)
    }
}

/// Any URL has a path, which for one of the web would name some other file.
private func path(of file: URL) throws -> String {
    guard file.isFileURL else { throw StelpError(kind: .request, message: "\(file) is not the URL of a file") }
    return file.path
}
