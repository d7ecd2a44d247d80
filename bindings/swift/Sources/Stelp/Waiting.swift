// Waiting for native work, which blocks, and for the host's code, which may ignore a cancellation.

import Dispatch

/// Runs `work` outside Swift's pool, whose few threads must not block. Cancelling the task calls `stop`.
func offload<Value: Sendable>(
    stop: @Sendable () -> Void,
    _ work: @escaping @Sendable () throws -> Value
) async throws -> Value {
    try await withTaskCancellationHandler(
        operation: {
            try await withCheckedThrowingContinuation { caller in
                // A global queue has only as many busy threads as there are cores. A serial one always gets its own.
                DispatchQueue(label: "stelp").async { caller.resume(with: Result(catching: work)) }
            }
        },
        onCancel: stop
    )
}

/// What `code` gives, or nil as soon as the time is up or the task is cancelled. Then `code` is cancelled too.
func race<Value: Sendable>(
    for milliseconds: UInt64?,
    _ code: @escaping @Sendable () async throws -> Value
) async -> Result<Value, any Error>? {
    guard !Task.isCancelled else { return nil }
    let (outcomes, finish) = AsyncStream.makeStream(of: Result<Value, any Error>.self)
    let call = Task {
        do { finish.yield(.success(try await code())) } catch { finish.yield(.failure(error)) }
    }
    let timer = milliseconds.map { milliseconds in
        Task {
            try await sleep(milliseconds: milliseconds)
            finish.finish()
        }
    }
    defer {
        call.cancel()
        timer?.cancel()
    }
    for await outcome in outcomes { return outcome }
    return nil
}

/// A cancelled `Task.sleep` keeps its memory until it would have woken, and on Linux a Dispatch timer keeps some for
/// good. So this sleeps in growing slices, of which a cancellation leaves only one behind.
func sleep(milliseconds: UInt64) async throws {
    var (left, slice) = (milliseconds, UInt64(10))
    while left > 0 {
        try Task.checkCancellation()
        slice = min(2 * slice, left, 60_000)
        try await Task.sleep(nanoseconds: slice * 1_000_000)
        left -= slice
    }
}
