// The values that cross to and from a program.
//
// Foundation's JSON would not do: it turns 1.0 into 1 and forgets the order of keys, and Python sees both.

import Foundation

/// A JSON value. Literals make one: `["name": "tea", "sizes": [1, 2]]`.
public enum JSON: Sendable, Hashable {
    case null
    case bool(Bool)
    case int(Int64)
    /// An integer above `Int64.max`.
    case uint(UInt64)
    case double(Double)
    case string(String)
    case array([JSON])
    case object(Object)

    /// Members in their order, which equality ignores. A look-up by key goes through them.
    public struct Object: Sendable, Hashable, RandomAccessCollection, ExpressibleByDictionaryLiteral {
        private var members: [(key: String, value: JSON)]

        public init(_ members: some Sequence<(String, JSON)>) { self.members = members.map { ($0, $1) } }
        public init(dictionaryLiteral members: (String, JSON)...) { self.init(members) }

        public var startIndex: Int { 0 }
        public var endIndex: Int { members.count }
        public subscript(position: Int) -> (key: String, value: JSON) { members[position] }

        /// As in Python, and unlike in Swift, two spellings of one accent are two keys.
        public subscript(key: String) -> JSON? {
            get { place(of: key).map { members[$0].value } }
            set {
                switch (place(of: key), newValue) {
                case let (place?, value?): members[place].value = value
                case let (nil, value?): members.append((key, value))
                case (_, nil): members.removeAll { $0.key.utf8.elementsEqual(key.utf8) }
                }
            }
        }

        /// As `JSON.decode` does: for a tool's arguments.
        public func decode<Value: Decodable>(as type: Value.Type = Value.self) throws -> Value {
            try JSON.object(self).decode(as: type)
        }

        public static func == (left: Object, right: Object) -> Bool { left.unordered == right.unordered }
        public func hash(into hasher: inout Hasher) { hasher.combine(unordered) }

        private func place(of key: String) -> Int? {
            members.lastIndex { $0.key == key && $0.key.utf8.elementsEqual(key.utf8) }
        }

        private var unordered: [[UInt8]: JSON] {
            Dictionary(members.map { (Array($0.key.utf8), $0.value) }) { _, last in last }
        }
    }

    public var bool: Bool? { if case .bool(let value) = self { value } else { nil } }
    public var int: Int? { if case .int(let value) = self { Int(exactly: value) } else { nil } }
    public var string: String? { if case .string(let value) = self { value } else { nil } }
    public var array: [JSON]? { if case .array(let value) = self { value } else { nil } }
    public var object: Object? { if case .object(let value) = self { value } else { nil } }

    /// Any number, since a program may well pass 2 for 2.0.
    public var double: Double? {
        switch self {
        case .double(let value): value
        case .int(let value): Double(value)
        case .uint(let value): Double(value)
        default: nil
        }
    }

    /// A member, if this is an object that has it.
    public subscript(key: String) -> JSON? { object?[key] }

    /// By `JSONEncoder`, so with the keys sorted, dates in ISO 8601, and a whole `Double` as an integer.
    public init(encoding value: some Encodable) throws {
        let encoder = JSONEncoder()
        encoder.outputFormatting = .sortedKeys
        encoder.dateEncodingStrategy = .iso8601
        try self.init(parsing: String(decoding: encoder.encode(value), as: UTF8.self))
    }

    /// By `JSONDecoder`, with dates in ISO 8601.
    public func decode<Value: Decodable>(as type: Value.Type = Value.self) throws -> Value {
        let decoder = JSONDecoder()
        decoder.dateDecodingStrategy = .iso8601
        return try decoder.decode(type, from: Data(description.utf8))
    }
}

extension JSON: ExpressibleByBooleanLiteral, ExpressibleByIntegerLiteral, ExpressibleByFloatLiteral,
    ExpressibleByStringInterpolation, ExpressibleByArrayLiteral, ExpressibleByDictionaryLiteral
{
    public init(booleanLiteral value: Bool) { self = .bool(value) }
    public init(integerLiteral value: Int64) { self = .int(value) }
    public init(floatLiteral value: Double) { self = .double(value) }
    public init(stringLiteral value: String) { self = .string(value) }
    public init(arrayLiteral items: JSON...) { self = .array(items) }
    public init(dictionaryLiteral members: (String, JSON)...) { self = .object(Object(members)) }
}
