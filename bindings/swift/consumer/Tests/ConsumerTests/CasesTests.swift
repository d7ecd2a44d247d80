// The requests that every binding answers alike.

import Foundation
import Stelp
import XCTest

final class CasesTests: XCTestCase {
    private struct Inexpressible: Error {}

    func testEveryCase() async throws {
        let lines = try String(contentsOfFile: "cases.jsonl", encoding: .utf8).utf8.split(separator: 0x0A)
        XCTAssertFalse(lines.isEmpty)
        for line in lines {
            let shared = try JSON(parsing: String(decoding: line, as: UTF8.self))
            let name = shared["name"]?.string ?? ""
            do {
                var report = try await report(of: shared).json.object
                report?["usage"] = nil
                XCTAssertEqual(report.map(JSON.object), shared["report"], name)
            } catch let error as StelpError {
                XCTAssertEqual(
                    error.kind, ["policy": .policy, "request": .request][shared["error"]], "\(name): \(error)")
            } catch is Inexpressible {
                // Some bad requests cannot even be written with these types.
                XCTAssertEqual(shared["error"], "request", name)
            }
        }
    }

    private func report(of shared: JSON) async throws -> Report {
        let policy = try Policy(XCTUnwrap(shared["policy"]?.string))
        let request = try request(from: XCTUnwrap(shared["request"]?.object))
        switch shared["action"] {
        case "check": return try policy.check(request)
        case "transpile": return try policy.transpile(request)
        default: return try await policy.run(request, tools: scripted(shared["replies"] ?? [:]))
        }
    }

    private func request(from json: JSON.Object) throws -> Request {
        var request = Request("")
        for member in json {
            switch member {
            case ("source", .string(let text)): request.source = text
            case ("language", .string(let name)): request.language = Language(rawValue: name)
            case ("inputs", .object(let inputs)): request.inputs = inputs
            case ("stdin", .string(let text)): request.stdin = text
            case ("seed", .int(let seed)): request.seed = UInt64(seed)
            case ("now", .string(let text)):
                guard let now = ISO8601DateFormatter().date(from: text) else { throw Inexpressible() }
                request.now = now
            case ("backend", .string(let name)): request.backend = Backend(rawValue: name)
            case ("variables", .bool(let wanted)): request.variables = wanted
            default: throw Inexpressible()
            }
        }
        return request
    }

    private func scripted(_ replies: JSON) -> Tools {
        let made = Shared<[String: Int]>([:])
        return { attempt in
            let script = try XCTUnwrap(replies[attempt.tool]?.array)
            let count = made.update { made in
                made[attempt.tool, default: 0] += 1
                return made[attempt.tool, default: 0]
            }
            let reply = script[min(count, script.count) - 1]
            if let value = reply["value"] { return value }
            if let error = reply["error"], let message = error["message"]?.string {
                throw ToolError.failed(message, retryable: error["retryable"] == true)
            }
            throw reply["denied"]?.string.map(ToolError.denied) ?? reply["lost"]?.string.map(ToolError.lost) ?? .timeout
        }
    }
}
