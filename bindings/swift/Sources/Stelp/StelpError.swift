// Why a call gave no result.

import Foundation

/// Why a call gave no result. A program that is refused or fails is no error: it gets a `Report`.
public struct StelpError: LocalizedError, Hashable, CustomStringConvertible {
    /// A later version may add to these.
    public struct Kind: Sendable, Hashable, CustomStringConvertible {
        public let description: String

        /// The policy cannot be used.
        public static let policy = Kind(description: "policy")
        /// The host asked for something that cannot be done. It says nothing about the program.
        public static let request = Kind(description: "request")
        /// A fault of stelp's own.
        public static let `internal` = Kind(description: "internal")
    }

    public let kind: Kind
    public let message: String
    /// The line of a policy, where it is known.
    public internal(set) var line: Int?

    public var description: String { message }
    public var errorDescription: String? { message }
}
