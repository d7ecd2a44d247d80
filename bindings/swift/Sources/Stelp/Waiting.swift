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
                DispatchQueue.global().async { caller.resume(with: Result(catching: work)) }
            }
        },
        onCancel: stop
    )
}

/// What `code` gives, or nil as soon as the time is up or the task is cancelled. Then `code` is cancelled and left behind.
func race<Value: Sendable>(
    for milliseconds: UInt64?,
    _ code: @escaping @Sendable () async throws -> Value
) async -> Result<Value, any Error>? {
    guard !Task.isCancelled else { return nil }
    let (outcomes, finish) = AsyncStream.makeStream(of: Result<Value, any Error>.self)
    let call = Task {
        do { finish.yield(.success(try await code())) } catch { finish.yield(.failure(error)) }
    }
    // A cancelled `Task.sleep` keeps its memory until it would have woken, which many quick calls would notice.
    let timer = milliseconds.map { milliseconds in
        let timer = DispatchSource.makeTimerSource()
        timer.schedule(deadline: .now() + .milliseconds(Int(Int32(clamping: milliseconds))))
        timer.setEventHandler { finish.finish() }
        timer.activate()
        return timer
    }
    defer {
        call.cancel()
        timer?.cancel()
    }
    for await outcome in outcomes { return outcome }
    return nil
}
