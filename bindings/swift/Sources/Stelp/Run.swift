// A run: step by step, or driven to its end with the delays and time-outs that its attempts ask for.

internal import StelpGlue

/// Where a run has got to. The set is closed.
public enum Step: Sendable, Hashable {
    /// The program is over.
    case done(Report)
    /// The program waits for tools. These are the attempts not handed out before, so there may be none.
    case calls([Attempt])
}

/// A program that works inside `next` or `finish`. Any task may use it. Releasing it cancels it.
public final class Run: Sendable {
    private let native: StelpGlue.Run
    /// Wakes `finish` for a reply. It is finished once there is nothing to wait for.
    private let news = AsyncStream.makeStream(of: Void.self, bufferingPolicy: .bufferingNewest(1))

    init(_ start: () throws -> StelpGlue.Run) throws { native = try crossing(start) }

    /// Has `sink` called with the output as it is printed. Set it before the run begins.
    public func onOutput(_ sink: @escaping @Sendable (String) -> Void) throws {
        try crossing { try native.onOutput(output: Sink(sink)) }
    }

    /// Works until the program is over or waits. The host keeps each attempt's delay and time-out.
    public func next() async throws -> Step {
        try await offload(stop: cancel) { [native, news] in
            let step = try JSON(parsing: crossing(native.next))
            guard let report = step["done"] else { return .calls(try .init(reading: step["calls"] ?? .null)) }
            news.continuation.finish()
            return .done(try Report(reading: report))
        }
    }

    /// Answers an attempt. It never waits.
    public func reply(to attempt: Attempt, with answer: Result<JSON, ToolError>) throws {
        try crossing { try native.reply(callId: attempt.callId, reply: answer.replyText) }
        news.continuation.yield()
    }

    /// Runs the program to its end. Cancelling the task cancels it and its tools, and the report says so.
    public func finish(tools: Tools? = nil) async throws -> Report {
        try await withThrowingTaskGroup(of: Void.self) { calls in
            defer { calls.cancelAll() }
            var news = news.stream.makeAsyncIterator()
            while true {
                switch try await next() {
                case .done(let report): return report
                case .calls(let attempts):
                    for attempt in attempts { calls.addTask { try await self.make(attempt, by: tools) } }
                    await news.next()
                }
            }
        }
    }

    /// Stops the program, whether it works or waits. It never waits, and does nothing once the run is over.
    @Sendable public func cancel() {
        native.cancel()
        news.continuation.finish()
    }

    private func make(_ attempt: Attempt, by tools: Tools?) async throws {
        try await sleep(milliseconds: attempt.delayMs)
        let answer = await attempt.answer(by: tools)
        // A call that was cut short has no answer: the report must say that it is in doubt.
        try Task.checkCancellation()
        do {
            try reply(to: attempt, with: answer)
        } catch {
            // Either the answer cannot cross, though the call has been made, or the run has ended without it.
            try reply(to: attempt, with: .failure(.lost(reason(of: error))))
        }
    }
}
