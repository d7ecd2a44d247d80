// A report of a later version, which only the package's own reader can be given.

@testable import Stelp
import XCTest

final class LaterVersionTests: XCTestCase {
    func testUnknownFieldsAndRulesAreKept() throws {
        let report = try Report(
            text: """
                {"version": 1, "language": "lua", "status": "blocked", "added": [1],
                 "violations": [{"rule": "new-rule", "severity": "note", "message": "m", "added": 2}]}
                """)
        expect(report.violations.map(\.rule), [Rule(rawValue: "new-rule")])
        expect(report.json["added"], [1])
        expect(report.usage.steps, 0)
    }
}
