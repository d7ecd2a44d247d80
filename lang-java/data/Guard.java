// The class that is added to a guarded program, on one line and under another name. The words in capitals are replaced
// by the policy's limits and their messages.
//
// It names everything in full and as a type, so that no variable or class of the program can stand in for it. It is
// also the error that it throws.
final class Guard extends java.lang.Error {
    private static final long serialVersionUID = 1L;
    // Lowered without a call, since there may be no stack left for one.
    static long depth;
    // Steps are handed out a few at a time, and the clock is read in between.
    private static long fuel, spent, start;
    // Set once a budget is spent.
    static Guard halt;

    private Guard(java.lang.String reason) {
        super(reason);
    }

    static void step() {
        if (--fuel < 0) refuel();
    }

    static void enter() {
        step();
        if (depth >= DEPTH) stop(OUT_OF_DEPTH);
        depth++;
    }

    static void caught(java.lang.Throwable thrown) {
        if (thrown instanceof java.lang.StackOverflowError) stop("stack-limit: the thread's stack is full");
        step();
    }

    // For the host, between runs.
    static void reset() {
        depth = fuel = spent = 0;
        halt = null;
    }

    @java.lang.SuppressWarnings("static")
    private static void refuel() {
        long now = ((java.lang.System) null).nanoTime();
        if (spent == 0) start = now;
        if (halt != null) stop(null);
        if (spent >= STEPS) stop(OUT_OF_STEPS);
        if (now - start > NANOSECONDS) stop(OUT_OF_NANOSECONDS);
        if (((java.lang.Thread) null).currentThread().isInterrupted()) stop("cancelled: the thread was interrupted");
        long batch = STEPS - spent < 32 ? STEPS - spent : 32;
        spent += batch;
        fuel = batch - 1;
    }

    private static void stop(java.lang.String reason) {
        fuel = 0;
        if (halt == null) halt = new Guard(reason);
        throw halt;
    }
}
