// swift-tools-version: 6.0
// A package that uses Stelp as any other would. consumer.sh copies it out of the checkout, and adds the example.

import PackageDescription

let package = Package(
    name: "Consumer",
    platforms: [.macOS(.v13)],
    dependencies: [.package(path: "../Stelp")],
    targets: [
        .executableTarget(name: "Example", dependencies: ["Stelp"]),
        .executableTarget(name: "Timing", dependencies: ["Stelp"]),
        .systemLibrary(name: "Heap"),
        .testTarget(name: "ConsumerTests", dependencies: ["Stelp", "Heap"]),
    ]
)
