// swift-tools-version: 6.0
// `cargo xtask package swift` copies this package, and adds the generated glue and the native library.

import Foundation
import PackageDescription

let root = Context.packageDirectory
let hasFramework = FileManager.default.fileExists(atPath: "\(root)/StelpFFI.xcframework")

let package = Package(
    name: "Stelp",
    platforms: [.iOS(.v15), .macOS(.v12)],
    products: [.library(name: "Stelp", targets: ["Stelp"])],
    targets: [
        .target(name: "Stelp", dependencies: ["StelpGlue"]),
        .target(
            name: "StelpGlue",
            dependencies: ["StelpFFI"],
            linkerSettings: hasFramework ? [] : [.linkedLibrary("stelp_native"), .unsafeFlags(["-L", "\(root)/lib"])]
        ),
        hasFramework ? .binaryTarget(name: "StelpFFI", path: "StelpFFI.xcframework") : .systemLibrary(name: "StelpFFI"),
    ]
)
