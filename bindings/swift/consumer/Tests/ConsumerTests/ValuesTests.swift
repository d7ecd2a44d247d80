// What becomes of values on their way to a program and back.

import Foundation
import Stelp
import XCTest

final class ValuesTests: XCTestCase {
    private struct Seeded: RandomNumberGenerator {
        var state: UInt64

        mutating func next() -> UInt64 {
            state = state &* 6_364_136_223_846_793_005 &+ 1
            return state ^ state >> 29
        }

        mutating func below(_ end: Int) -> Int { .random(in: 0..<end, using: &self) }

        mutating func text() -> String {
            let pieces = ["a", "\"", "\\", "\r\n", "\0", "\u{1F}", "é", "\u{301}", "\u{FEFF}", "\u{2028}", "😀"]
            return (0..<below(6)).map { _ in pieces[below(pieces.count)] }.joined()
        }

        mutating func value(depth: Int) -> JSON {
            switch below(depth == 0 ? 7 : 9) {
            case 0: return .null
            case 1: return .bool(below(2) == 0)
            case 2: return .int(Int64(bitPattern: next()) >> below(64))
            case 3: return .uint(next() | 1 << 63)
            case 4: return .double(Double(below(100)))
            case 5: return .double(Double(bitPattern: next() & ~(1 << 52)))
            case 6: return .string(text())
            case 7: return .array((0..<below(4)).map { _ in value(depth: depth - 1) })
            default: return .object(JSON.Object((0..<below(4)).map { ("\(text())\($0)", value(depth: depth - 1)) }))
            }
        }
    }

    private let policy = try! Policy(echoPolicy)

    func testRandomValuesComeBackAsTheyWent() async throws {
        var random = Seeded(state: 1)
        for _ in 0..<300 {
            let value = random.value(depth: 3)
            let report = try await policy.run(Request("[echo(x)]", inputs: ["x": value]), tools: echo)
            expect(report.value, [value])
            expect(report.value?.description, "[\(value)]")
        }
    }

    func testPythonSeesFloatsKeysAndTheirOrder() async throws {
        let report = try await policy.run(Request("ascii(x)", inputs: ["x": ["z": 1.0, "\u{E9}": 1, "e\u{301}": 2]]))
        expect(report.value, #"{'z': 1.0, '\xe9': 1, 'e\u0301': 2}"#)
    }

    func testArgumentsCannotDisguiseThemselvesInAQuestion() async throws {
        let program = Request(#"echo('é\x1b\x7f\x9b\u2028\u202e\u2066\n')"#)
        let report = try await policy.run(program) { "\($0.arguments)" }
        expect(report.value, #"{"x":"é\u001b\u007f\u009b\u2028\u202e\u2066\n"}"#)
    }

    func testAResultWithoutAJSONFormLeavesItsCallInDoubt() async throws {
        let report = try await policy.run(Request("echo(1)")) { _ in .double(.nan) }
        expect(report.error?.type, "ToolError")
        expect(report.toolCalls.map(\.inDoubt), [true])
    }

    func testCodableValuesCross() async throws {
        struct Flight: Codable, Equatable {
            var number: String
            var seats: Int
        }
        struct Arguments: Decodable {
            var x: String
        }
        let report = try await policy.run(Request("echo('SK1') | {'seats': 2}")) { call in
            try JSON(encoding: Flight(number: call.arguments.decode(as: Arguments.self).x, seats: 3))
        }
        expect(try report.value?.decode(), Flight(number: "SK1", seats: 2))
    }

    func testTheDeepestValueFitsASmallStack() async throws {
        let report = try await policy.run(Request("x = []\nfor _ in range(98): x = [x]\nx"))
        let (text, done) = (report.json.description, Gate())
        let thread = Thread {
            expect(try? JSON(parsing: text)["value"]?.description.count, 198)
            XCTAssertNil(try? JSON(parsing: String(repeating: "[", count: 100_000)))
            done.open()
        }
        thread.stackSize = 512 << 10
        thread.start()
        await done.wait()
    }

    func testOnlyJSONIsRead() throws {
        let text = "\u{FEFF} {\"a\" : [ -0.5e+1, \"\\ud83d\\ude00\\/\\u00E9\" ],\r\n\"b\":{ } } "
        expect(try JSON(parsing: text), ["a": [-5.0, "😀/é"], "b": [:]])
        let bad = [
            "", "[1,]", "[,1]", "[1 2]", "{\"a\"}", "{1:2}", "01", "1.", "-", "1e999", "nul", "1 1", "\"a", "\"\n\"",
            #""\x""#, #""\u12""#, #""\u+123""#, #""\ud83d""#, #""\ude00""#, #""\ud83d\u0041""#, "\"\\",
        ]
        for text in bad { XCTAssertThrowsError(try JSON(parsing: text), text) }
    }
}
