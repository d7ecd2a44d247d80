// Doing the checks and runs of an audit log again.

internal import StelpGlue

/// What came of doing an audit log again, on its recorded replies. No tool is called.
public struct Replay: Sendable, Hashable {
    public let runs: [ReplayedRun]
    /// The numbers of the lines that are no records.
    public let damagedLines: [Int]

    /// Replays the text of a log. Where it withholds a program, that is found by its hash in `withheld`.
    public init(log: String, withheld: [Request] = []) throws {
        let json = try JSON(parsing: crossing { try replay(log: log, withheld: withheld.text) })
        runs = try .init(reading: json["runs"] ?? [])
        damagedLines = try .init(reading: json["damaged_lines"] ?? [])
    }
}

/// One check or run of a log. It has a `report` or an `error`.
public struct ReplayedRun: Sendable, Hashable, Received {
    /// Its id in the log.
    public let run: String
    public let report: Report?
    /// The log has its end, so there was a verdict to compare with.
    public let complete: Bool
    /// How it differs from the log, if it does.
    public let difference: String?
    /// Why it cannot be replayed.
    public let error: String?

    init(reading json: JSON) throws {
        run = try .init(reading: json["run"] ?? .null)
        report = try .init(reading: json["report"] ?? .null)
        complete = try .init(reading: json["complete"] ?? false)
        difference = try .init(reading: json["difference"] ?? .null)
        error = try .init(reading: json["error"] ?? .null)
    }
}
