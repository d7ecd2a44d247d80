// Times a check and a tool call, as bench/bindings.py describes them.

#include <stdio.h>
#include <stdlib.h>
#include <stelp.h>
#include <string.h>
#include <time.h>

enum { BATCHES = 5, CALLS = 1000 };

static void require(StelpError *error) {
    if (error) {
        fprintf(stderr, "%s\n", stelp_error_message(error));
        exit(1);
    }
}

static void consume(char *report, const char *status) {
    if (!strstr(report, status)) {
        fprintf(stderr, "%s\n", report);
        exit(1);
    }
    stelp_string_free(report);
}

static void echo(void *context, const char *attempt, size_t length, StelpAnswer *answer) {
    char reply[32];
    snprintf(reply, sizeof reply, "{\"value\":%d}", atoi(strstr(attempt, "\"x\":") + 4));
    stelp_answer_give(answer, reply);
}

static void checks(const StelpPolicy *policy) {
    for (int call = 0; call < CALLS; call++) {
        char *report;
        require(stelp_policy_check(policy, "{\"source\": \"x = 1 + 2\"}", &report));
        consume(report, "\"status\":\"allowed\"");
    }
}

static void tool_calls(const StelpPolicy *policy) {
    char *report;
    const char *request = "{\"source\": \"for i in range(1000): echo(i)\"}";
    require(stelp_policy_run_with_tools(policy, request, &(StelpTools){.call = echo}, &report));
    consume(report, "\"status\":\"completed\"");
}

static double best_microseconds(void (*batch)(const StelpPolicy *), const char *text) {
    StelpPolicy *policy;
    require(stelp_policy_parse(text, &policy));
    double best = 1e300;
    for (int turn = 0; turn < BATCHES; turn++) {
        struct timespec start, end;
        clock_gettime(CLOCK_MONOTONIC, &start);
        batch(policy);
        clock_gettime(CLOCK_MONOTONIC, &end);
        double took = (end.tv_sec - start.tv_sec) * 1e6 + (end.tv_nsec - start.tv_nsec) / 1e3;
        best = took < best ? took : best;
    }
    stelp_policy_free(policy);
    return best / CALLS;
}

int main(void) {
    double check = best_microseconds(checks, "");
    double call = best_microseconds(tool_calls, "[tools.echo]\nparameters={type='object',properties={x={}}}");
    printf("{\"check_us\": %.2f, \"tool_call_us\": %.2f}\n", check, call);
}
