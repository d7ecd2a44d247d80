// The assertions that the C tests share. Each takes over the error or the string that it is given.

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <stelp.h>
#include <string.h>

#define EXPECT(condition) expect(condition, #condition, "", __LINE__)
#define OK(call) ok(call, __LINE__)
#define FAILS(call, kind, words) fails(call, kind, words, __LINE__)
#define HAS(string, words) has(string, words, __LINE__)

#define ECHO_POLICY "[tools.echo]\nparameters = { type = 'object', properties = { x = {} } }\n"
#define PROGRAM(source) "{\"source\": \"" source "\"}"

static inline void expect(int holds, const char *expected, const char *found, int line) {
    if (!holds) {
        fprintf(stderr, "line %d: expected %s\n%s\n", line, expected, found);
        exit(1);
    }
}

static inline void ok(StelpError *error, int line) { expect(!error, "no error", stelp_error_message(error), line); }

static inline void fails(StelpError *error, uint32_t kind, const char *words, int line) {
    const char *message = stelp_error_message(error);
    expect(stelp_error_kind(error) == kind && strstr(message, words), words, message, line);
    stelp_error_free(error);
}

static inline void has(char *string, const char *words, int line) {
    expect(strstr(string, words) != NULL, words, string, line);
    stelp_string_free(string);
}

static inline json_t *parsed(const char *text) {
    json_t *value = json_loads(text, JSON_ALLOW_NUL, NULL);
    expect(value != NULL, "JSON", text, __LINE__);
    return value;
}

static inline void give_json(StelpAnswer *answer, const json_t *reply) {
    char *text = json_dumps(reply, JSON_ENCODE_ANY);
    stelp_answer_give(answer, text);
    free(text);
}

static inline void echo(void *context, const char *text, size_t length, StelpAnswer *answer) {
    EXPECT(strlen(text) == length);
    json_t *attempt = parsed(text);
    json_t *reply = json_pack("{sO}", "value", json_object_get(json_object_get(attempt, "arguments"), "x"));
    json_decref(attempt);
    give_json(answer, reply);
    json_decref(reply);
}

static inline StelpPolicy *policy_of(const char *text) {
    StelpPolicy *policy;
    OK(stelp_policy_parse(text, &policy));
    return policy;
}
