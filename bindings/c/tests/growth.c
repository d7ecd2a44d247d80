// 100,000 rounds of calls leave the heap as it was. It is too much for valgrind, so malloc is asked.

#include <malloc.h>

#include "expect.h"

static void round_of_calls(const StelpPolicy *policy, int number) {
    char *text;
    StelpRun *run;
    OK(stelp_policy_check(policy, PROGRAM("import os"), &text));
    HAS(text, "import-not-allowed");
    FAILS(stelp_policy_check(policy, "{", &text), STELP_ERROR_REQUEST, "cannot read");
    OK(stelp_policy_start(policy, PROGRAM("echo(1) + 1"), &run));
    // Each `finish` starts a thread, so most rounds answer by hand.
    if (number % 50 == 0) {
        OK(stelp_run_finish(run, &(StelpTools){.call = echo}, &text));
    } else {
        OK(stelp_run_next(run, &text));
        HAS(text, "calls");
        OK(stelp_run_resume(run, 0, "{\"value\": 1}", &text));
    }
    HAS(text, "\"value\":2");
    stelp_run_free(run);
}

static long held_after(const StelpPolicy *policy, int rounds) {
    for (int number = 0; number < rounds; number++) round_of_calls(policy, number);
    struct mallinfo2 heap = mallinfo2();
    return (long)(heap.uordblks + heap.hblkhd);
}

int main(void) {
    StelpPolicy *policy = policy_of(ECHO_POLICY);
    long before = held_after(policy, 2000), growth = held_after(policy, 100000) - before;
    printf("the heap grew by %ld bytes in 100,000 rounds\n", growth);
    // The smallest block, lost once a round, would be 3.2 MB.
    EXPECT(growth < 500000);
    stelp_policy_free(policy);
}
