// Replays the requests that every binding shares, and compares the reports.

#include <stdatomic.h>

#include "expect.h"

typedef struct {
    json_t *replies;
    atomic_size_t made;
} Script;

static void scripted(void *context, const char *text, size_t length, StelpAnswer *answer) {
    Script *script = context;
    json_t *attempt = parsed(text);
    json_t *replies = json_object_get(script->replies, json_string_value(json_object_get(attempt, "tool")));
    json_decref(attempt);
    size_t turn = script->made++, last = json_array_size(replies) - 1;
    give_json(answer, json_array_get(replies, turn < last ? turn : last));
}

static const char *field(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static StelpError *perform(const json_t *shared, char **report) {
    StelpPolicy *policy;
    StelpError *error = stelp_policy_parse(field(shared, "policy"), &policy);
    if (error) return error;
    char *request = json_dumps(json_object_get(shared, "request"), 0);
    Script script = {json_object_get(shared, "replies"), 0};
    if (!strcmp(field(shared, "action"), "check")) {
        error = stelp_policy_check(policy, request, report);
    } else if (!strcmp(field(shared, "action"), "transpile")) {
        error = stelp_policy_transpile(policy, request, report);
    } else {
        error = stelp_policy_run_with_tools(policy, request, &(StelpTools){&script, scripted, NULL}, report);
    }
    free(request);
    stelp_policy_free(policy);
    return error;
}

int main(void) {
    FILE *file = fopen("cases.jsonl", "r");
    EXPECT(file != NULL);
    // Seeding is not safe to leave to threads that race for it.
    json_object_seed(0);
    char *line = NULL;
    size_t room, count = 0;
    for (; getline(&line, &room, file) > 0; count++) {
        json_t *shared = parsed(line);
        char *text;
        StelpError *error = perform(shared, &text);
        if (field(shared, "error")) {
            FAILS(error, strcmp(field(shared, "error"), "policy") ? STELP_ERROR_REQUEST : STELP_ERROR_POLICY, "");
        } else {
            OK(error);
            json_t *report = parsed(text);
            EXPECT(json_object_del(report, "usage") == 0);
            expect(json_equal(report, json_object_get(shared, "report")), line, text, __LINE__);
            json_decref(report);
            stelp_string_free(text);
        }
        json_decref(shared);
    }
    free(line);
    fclose(file);
    EXPECT(count > 0);
    printf("%zu shared cases\n", count);
}
