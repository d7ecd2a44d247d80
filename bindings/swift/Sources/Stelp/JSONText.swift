// JSON as text, in both directions.

extension JSON: CustomStringConvertible {
    /// Reads one JSON value, which may nest 200 deep.
    public init(parsing text: String) throws {
        var text = text
        self = try text.withUTF8 { bytes in
            var reader = Reader(bytes: bytes, place: bytes.starts(with: "\u{FEFF}".utf8) ? 3 : 0)
            let value = try reader.value(room: 200)
            guard reader.peek() == nil else { throw reader.fault }
            return value
        }
    }

    /// The JSON text. Control and direction-changing characters are escaped, so a user can be shown what a program
    /// passes. NaN and the infinities have no text, and are written so that stelp refuses them.
    public var description: String {
        var text = ""
        write(to: &text)
        return text
    }

    private func write(to text: inout String) {
        switch self {
        case .null: text += "null"
        case .bool(let value): text += value.description
        case .int(let value): text += value.description
        case .uint(let value): text += value.description
        case .double(let value): text += value.description
        case .string(let value): Self.quote(value, to: &text)
        case .array(let items):
            text += "["
            for (place, item) in items.enumerated() {
                if place > 0 { text += "," }
                item.write(to: &text)
            }
            text += "]"
        case .object(let members):
            text += "{"
            for (place, member) in members.enumerated() {
                if place > 0 { text += "," }
                Self.quote(member.key, to: &text)
                text += ":"
                member.value.write(to: &text)
            }
            text += "}"
        }
    }

    private static func quote(_ value: String, to text: inout String) {
        text += "\""
        var rest = value.unicodeScalars[...]
        while let special = rest.firstIndex(where: needsEscape) {
            text += String(rest[..<special])
            let code = rest[special].value
            if let letter = escapes.first(where: { $0.byte == code })?.letter {
                text += String(decoding: [backslash, letter], as: UTF8.self)
            } else {
                text += "\\u" + String(0x10000 + code, radix: 16).dropFirst()
            }
            rest = rest[special...].dropFirst()
        }
        text += String(rest)
        text += "\""
    }

    private static func needsEscape(_ scalar: Unicode.Scalar) -> Bool {
        switch scalar.value {
        case 0..<0x20, 0x7F...0x9F, 0x2028...0x202E, 0x2066...0x2069: true
        default: scalar == "\"" || scalar == "\\"
        }
    }
}

extension JSON.Object: CustomStringConvertible {
    /// The JSON text.
    public var description: String { JSON.object(self).description }
}

private let quotationMark = UInt8(ascii: "\"")
private let backslash = UInt8(ascii: "\\")
private let escapes = zip("\"\\/bfnrt".utf8, "\"\\/\u{8}\u{C}\n\r\t".utf8).map { (letter: $0, byte: $1) }

private struct Reader {
    let bytes: UnsafeBufferPointer<UInt8>
    var place: Int

    var fault: StelpError { StelpError(kind: .request, message: "this is not JSON, at byte \(place)") }
    private var byte: UInt8? { place < bytes.count ? bytes[place] : nil }

    /// The next byte that is not white space.
    mutating func peek() -> UInt8? {
        while let byte, byte == 0x20 || byte == 0x0A || byte == 0x0D || byte == 0x09 { place += 1 }
        return byte
    }

    mutating func value(room: Int) throws -> JSON {
        guard room > 0 else { throw StelpError(kind: .request, message: "the JSON nests too deep") }
        if peek() == quotationMark { return .string(try string()) }
        if take("{") {
            var members: [(String, JSON)] = []
            while try goesOn(until: "}", first: members.isEmpty) {
                let key = try string()
                guard peek() != nil, take(":") else { throw fault }
                members.append((key, try value(room: room - 1)))
            }
            return .object(JSON.Object(members))
        }
        if take("[") {
            var items: [JSON] = []
            while try goesOn(until: "]", first: items.isEmpty) { items.append(try value(room: room - 1)) }
            return .array(items)
        }
        return take("null") ? .null : take("true") ? .bool(true) : take("false") ? .bool(false) : try number()
    }

    private mutating func take(_ word: StaticString) -> Bool {
        let count = word.utf8CodeUnitCount
        guard count <= bytes.count - place else { return false }
        var matched = 0
        while matched < count && bytes[place + matched] == word.utf8Start[matched] { matched += 1 }
        if matched == count { place += count }
        return matched == count
    }

    private mutating func goesOn(until end: StaticString, first: Bool) throws -> Bool {
        guard peek() != nil else { throw fault }
        if take(end) { return false }
        guard first || take(",") else { throw fault }
        return true
    }

    private mutating func number() throws -> JSON {
        let start = place
        _ = take("-")
        if !take("0") { try digits() }
        if take(".") { try digits() }
        if take("e") || take("E") {
            _ = take("+") || take("-")
            try digits()
        }
        let text = text(from: start)
        if let value = Int64(text) { return .int(value) }
        if let value = UInt64(text) { return .uint(value) }
        guard let value = Double(text), value.isFinite else { throw fault }
        return .double(value)
    }

    private mutating func digits() throws {
        let start = place
        while let byte, byte >= 0x30, byte <= 0x39 { place += 1 }
        guard place > start else { throw fault }
    }

    private mutating func string() throws -> String {
        guard peek() != nil, take("\"") else { throw fault }
        var value = ""
        while true {
            let start = place
            while let byte, byte >= 0x20, byte != quotationMark, byte != backslash { place += 1 }
            value += text(from: start)
            if take("\"") { return value }
            guard take("\\") else { throw fault }
            value.unicodeScalars.append(try escape())
        }
    }

    private mutating func escape() throws -> Unicode.Scalar {
        if let simple = escapes.first(where: { $0.letter == byte }) {
            place += 1
            return Unicode.Scalar(simple.byte)
        }
        var code = try codeUnit()
        if (0xD800..<0xDC00).contains(code), take("\\") {
            let low = try codeUnit()
            guard (0xDC00..<0xE000).contains(low) else { throw fault }
            code = 0x10000 + (code - 0xD800) << 10 + (low - 0xDC00)
        }
        guard let scalar = Unicode.Scalar(code) else { throw fault }
        return scalar
    }

    private mutating func codeUnit() throws -> UInt32 {
        // Swift would take a sign for a part of the number.
        guard take("u"), place + 4 <= bytes.count, bytes[place] >= 0x30 else { throw fault }
        place += 4
        guard let code = UInt32(text(from: place - 4), radix: 16) else { throw fault }
        return code
    }

    private func text(from start: Int) -> String {
        String(decoding: UnsafeBufferPointer(rebasing: bytes[start..<place]), as: UTF8.self)
    }
}
