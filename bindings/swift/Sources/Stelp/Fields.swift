// How the fields of the generated types are read from JSON and written to it.

import Foundation

protocol Received {
    init(reading json: JSON) throws
}

protocol Sent {
    var sent: JSON { get }
}

extension Received {
    init(text: String) throws { try self.init(reading: JSON(parsing: text)) }
}

extension Sent {
    var text: String { sent.description }
}

private func expect<Value>(_ value: Value?) throws -> Value {
    guard let value else { throw StelpError(kind: .internal, message: "stelp gave no \(Value.self) where one belongs") }
    return value
}

extension RawRepresentable where RawValue == String {
    init(reading json: JSON) throws { self = try expect(json.string.flatMap(Self.init(rawValue:))) }
    var sent: JSON { .string(rawValue) }
}

extension String: Received, Sent {
    init(reading json: JSON) throws { self = try expect(json.string) }
    var sent: JSON { .string(self) }
}

extension Bool: Received, Sent {
    init(reading json: JSON) throws { self = try expect(json.bool) }
    var sent: JSON { .bool(self) }
}

extension Int: Received, Sent {
    init(reading json: JSON) throws { self = try expect(json.int) }
    var sent: JSON { .int(Int64(self)) }
}

extension UInt64: Received, Sent {
    init(reading json: JSON) throws {
        switch json {
        case .uint(let value): self = value
        case .int(let value): self = try expect(UInt64(exactly: value))
        default: self = try expect(nil)
        }
    }

    var sent: JSON { Int64(exactly: self).map(JSON.int) ?? .uint(self) }
}

extension Date: Sent {
    var sent: JSON { .double(timeIntervalSince1970) }
}

extension JSON: Received, Sent {
    init(reading json: JSON) throws { self = json }
    var sent: JSON { self }
}

extension JSON.Object: Received, Sent {
    init(reading json: JSON) throws { self = try expect(json.object) }
    var sent: JSON { .object(self) }
}

extension Optional: Received where Wrapped: Received {
    init(reading json: JSON) throws {
        if case .null = json { self = nil } else { self = try Wrapped(reading: json) }
    }
}

extension Optional: Sent where Wrapped: Sent {
    var sent: JSON { self?.sent ?? .null }
}

extension Array: Received where Element: Received {
    init(reading json: JSON) throws { self = try expect(json.array).map(Element.init(reading:)) }
}

extension Array: Sent where Element: Sent {
    var sent: JSON { .array(map(\.sent)) }
}

extension Dictionary: Received where Key == String, Value: Received {
    init(reading json: JSON) throws {
        self.init(try expect(json.object).map { ($0.key, try Value(reading: $0.value)) }) { _, last in last }
    }
}
