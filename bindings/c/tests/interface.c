// Every function of stelp.h, with its rules of ownership and threads.

#include <pthread.h>
#include <semaphore.h>

#include "expect.h"

#define PATIENT "[limits]\ntimeout_ms = 500000\nsteps = 9000000000000\n"

static const StelpTools ECHO = {.call = echo};

// What a callback was given, and whether it has been released.
typedef struct {
    char text[16384];
    size_t length;
    sem_t called, released;
} Witness;

static Witness *witness(void) {
    Witness *made = calloc(1, sizeof *made);
    sem_init(&made->called, 0, 0);
    sem_init(&made->released, 0, 0);
    return made;
}

static void record(void *context, const char *text, size_t length, StelpAnswer *answer) {
    Witness *seen = context;
    EXPECT(seen->length + length < sizeof seen->text && text[length] == 0);
    memcpy(seen->text + seen->length, text, length);
    seen->length += length;
    sem_post(&seen->called);
}

static void release(void *context) { sem_post(&((Witness *)context)->released); }

static void expect_one_release(Witness *seen) {
    sem_wait(&seen->released);
    EXPECT(sem_trywait(&seen->released) != 0);
    free(seen);
}

static void give_context(void *context, const char *text, size_t length, StelpAnswer *answer) {
    stelp_answer_give(answer, context);
}

static void fail_with_context(void *context, const char *text, size_t length, StelpAnswer *answer) {
    stelp_answer_fail(answer, context);
}

static void the_library_names_itself(void) {
    char *text;
    EXPECT(stelp_abi_version() == STELP_ABI_VERSION);
    OK(stelp_about(&text));
    HAS(text, "\"languages\":[\"python\"");
}

static void null_and_bad_text_are_errors(void) {
    StelpPolicy *policy = policy_of(""), *other = policy;
    char *text = "stale";
    FAILS(stelp_policy_check(NULL, "{}", &text), STELP_ERROR_REQUEST, "`policy` is NULL");
    EXPECT(text == NULL);
    FAILS(stelp_policy_check(policy, NULL, &text), STELP_ERROR_REQUEST, "`request` is NULL");
    FAILS(stelp_policy_check(policy, PROGRAM("1"), NULL), STELP_ERROR_REQUEST, "`out` is NULL");
    FAILS(stelp_policy_check(policy, PROGRAM("'\xe9'"), &text), STELP_ERROR_REQUEST, "not valid UTF-8 at byte 13");
    FAILS(stelp_policy_check(policy, PROGRAM("'\\ud800'"), &text), STELP_ERROR_REQUEST, "cannot read the request");
    FAILS(stelp_policy_check(policy, "print(1)", &text), STELP_ERROR_REQUEST, "cannot read the request");
    FAILS(stelp_policy_describe(policy, "cobol", &text), STELP_ERROR_REQUEST, "`python`");
    FAILS(stelp_policy_run_with_tools(policy, PROGRAM("1"), NULL, &text), STELP_ERROR_REQUEST, "`tools` is NULL");
    FAILS(stelp_run_cancel(NULL), STELP_ERROR_REQUEST, "`run` is NULL");

    StelpError *error = stelp_policy_parse("[limits]\nstep = 1", &other);
    EXPECT(other == NULL && stelp_error_line(error) == 2);
    FAILS(error, STELP_ERROR_POLICY, "steps");

    EXPECT(stelp_error_kind(NULL) == 0 && stelp_error_line(NULL) == 0 && !*stelp_error_message(NULL));
    stelp_answer_give(NULL, "");
    stelp_error_free(NULL);
    stelp_string_free(NULL);
    stelp_policy_free(NULL);
    stelp_policy_free(policy);
}

static void callbacks_are_released_even_by_a_call_that_fails(void) {
    StelpPolicy *policy = policy_of(ECHO_POLICY);
    char *text;
    Witness *seen = witness();
    FAILS(stelp_policy_run_with_tools(NULL, NULL, &(StelpTools){seen, record, release}, NULL), STELP_ERROR_REQUEST, "");
    expect_one_release(seen);
    seen = witness();
    FAILS(stelp_policy_run_with_tools(policy, PROGRAM("1"), &(StelpTools){seen, NULL, release}, &text),
          STELP_ERROR_REQUEST, "`tools->call` is NULL");
    expect_one_release(seen);
    seen = witness();
    OK(stelp_policy_run_with_tools(policy, PROGRAM("echo(1)"), &(StelpTools){seen, record, release}, &text));
    HAS(text, "gave no answer");
    expect_one_release(seen);
    stelp_policy_free(policy);
}

static void policies_derive_and_travel(void) {
    FILE *file = fopen("policy.toml", "w");
    fputs("\xef\xbb\xbf[tools.echo]\r\n", file);
    fclose(file);
    StelpPolicy *loaded, *wider, *narrower, *completed, *mounted, *restored;
    char *text, *saved;
    FAILS(stelp_policy_load("absent.toml", &loaded), STELP_ERROR_POLICY, "absent.toml");
    OK(stelp_policy_load("policy.toml", &loaded));
    OK(stelp_policy_extend(loaded, "python.builtins.allow = ['eval']", &wider));
    stelp_policy_free(loaded);
    OK(stelp_policy_narrow(wider, "limits.steps = 5000", &narrower));
    stelp_policy_free(wider);
    OK(stelp_policy_complete_tools(narrower, "[{\"name\": \"echo\", \"description\": \"Says it back.\"}]", &completed));
    stelp_policy_free(narrower);
    OK(stelp_policy_mount(completed, "data", ".", &mounted));
    stelp_policy_free(completed);
    OK(stelp_policy_save(mounted, &saved));
    stelp_policy_free(mounted);
    EXPECT(strstr(saved, "mounts") != NULL);
    FAILS(stelp_policy_restore("[", &restored), STELP_ERROR_POLICY, "cannot read the saved policy");
    OK(stelp_policy_restore(saved, &restored));
    stelp_string_free(saved);

    OK(stelp_policy_describe(restored, "python", &text));
    HAS(text, "Says it back.");
    OK(stelp_policy_summary(restored, &text));
    HAS(text, "\"steps\":5000");
    OK(stelp_policy_resolved(restored, &text));
    HAS(text, "eval");
    OK(stelp_policy_run(restored, PROGRAM("eval('6 * 7')"), &text));
    HAS(text, "\"value\":42");
    stelp_policy_free(restored);
}

static void a_failing_tool_is_a_tool_error(void) {
    StelpPolicy *policy = policy_of(ECHO_POLICY);
    const struct {
        StelpTools tools;
        const char *message;
    } failures[] = {
        {{"the disk is full", fail_with_context, NULL}, "\"value\":\"the disk is full\""},
        {{"42 apples", give_context, NULL}, "cannot read the tool's reply"},
        {{"{\"value\": NaN}", give_context, NULL}, "\"in_doubt\":true"},
        {{"\"\xff\"", give_context, NULL}, "not valid UTF-8"},
        {{NULL, give_context, NULL}, "`result` is NULL"},
    };
    for (size_t index = 0; index < sizeof failures / sizeof *failures; index++) {
        char *text;
        const char *request = PROGRAM("try: echo(1)\\nexcept ToolError as e: why = str(e)\\nwhy");
        OK(stelp_policy_run_with_tools(policy, request, &failures[index].tools, &text));
        EXPECT(strstr(text, "\"status\":\"completed\"") != NULL);
        HAS(text, failures[index].message);
    }
    stelp_policy_free(policy);
}

static void a_run_is_stepped_and_streams_its_output(void) {
    StelpPolicy *policy = policy_of(ECHO_POLICY);
    StelpRun *run;
    char *text;
    Witness *seen = witness();
    OK(stelp_policy_start(policy, PROGRAM("print('a\\\\0é')\\necho(1) + echo(2)"), &run));
    stelp_policy_free(policy);
    OK(stelp_run_on_output(run, &(StelpWriter){seen, record, release}));
    OK(stelp_run_next(run, &text));
    HAS(text, "{\"calls\":[{\"call_id\":0,\"tool\":\"echo\",\"arguments\":{\"x\":1}");
    EXPECT(seen->length == 5 && !memcmp(seen->text, "a\0é\n", 5));
    FAILS(stelp_run_on_output(run, &(StelpWriter){.write = record}), STELP_ERROR_REQUEST, "has begun");
    FAILS(stelp_run_reply(run, 9, "{\"value\": 0}"), STELP_ERROR_REQUEST, "9");
    OK(stelp_run_reply(run, 0, "{\"value\": 40}"));
    OK(stelp_run_next(run, &text));
    HAS(text, "\"call_id\":1");
    OK(stelp_run_resume(run, 1, "{\"value\": 2}", &text));
    HAS(text, "\"value\":42");
    stelp_run_free(run);
    expect_one_release(seen);
}

static void *finish(void *run) {
    char *text;
    OK(stelp_run_finish(run, NULL, &text));
    return text;
}

static void sessions_keep_variables_and_prepared_programs_take_new_inputs(void) {
    StelpPolicy *policy = policy_of(ECHO_POLICY);
    StelpSession *session;
    StelpPrepared *prepared;
    StelpRun *run, *second;
    char *text;
    OK(stelp_policy_session(policy, &session));
    OK(stelp_policy_prepare(policy, "{\"source\": \"n * 2\", \"inputs\": {\"n\": 0}}", &prepared));
    stelp_policy_free(policy);

    OK(stelp_session_start(session, PROGRAM("n = echo(20)"), &run));
    FAILS(stelp_session_start(session, PROGRAM("1"), &second), STELP_ERROR_REQUEST, "still running");
    OK(stelp_run_finish(run, &ECHO, &text));
    HAS(text, "completed");
    OK(stelp_session_start(session, PROGRAM("n + 1"), &second));
    stelp_session_free(session);
    HAS(finish(second), "\"value\":21");
    stelp_run_free(second);
    stelp_run_free(run);

    OK(stelp_prepared_report(prepared, &text));
    HAS(text, "allowed");
    OK(stelp_prepared_start(prepared, "{\"inputs\": {\"n\": 4}}", &run));
    HAS(finish(run), "\"value\":8");
    stelp_run_free(run);
    OK(stelp_prepared_start(prepared, "{}", &run));
    stelp_prepared_free(prepared);
    HAS(finish(run), "\"value\":0");
    stelp_run_free(run);
}

static void another_thread_cancels_a_working_run(void) {
    StelpPolicy *policy = policy_of(PATIENT);
    StelpRun *run;
    pthread_t worker;
    void *text;
    Witness *seen = witness();
    OK(stelp_policy_start(policy, PROGRAM("print('go')\\nfor i in range(10**15): pass"), &run));
    OK(stelp_run_on_output(run, &(StelpWriter){seen, record, release}));
    pthread_create(&worker, NULL, finish, run);
    sem_wait(&seen->called);
    OK(stelp_run_cancel(run));
    pthread_join(worker, &text);
    HAS(text, "\"rule\":\"cancelled\"");
    stelp_run_free(run);
    expect_one_release(seen);
    stelp_policy_free(policy);
}

static void hang(void *context, const char *text, size_t length, StelpAnswer *answer) {
    sem_wait(&((Witness *)context)->called);
    stelp_answer_give(answer, "{\"value\": 1}");
}

static void a_late_tool_outlives_its_run(void) {
    StelpPolicy *policy = policy_of(ECHO_POLICY "timeout_ms = 20");
    char *text;
    Witness *seen = witness();
    OK(stelp_policy_run_with_tools(policy, PROGRAM("echo(1)"), &(StelpTools){seen, hang, release}, &text));
    HAS(text, "ToolTimeout");
    stelp_policy_free(policy);
    EXPECT(sem_trywait(&seen->released) != 0);
    sem_post(&seen->called);
    expect_one_release(seen);
}

static void *use_policy(void *policy) {
    for (int turn = 0; turn < 20; turn++) {
        char request[64], expected[32], *text;
        snprintf(request, sizeof request, PROGRAM("echo(%d) * 3"), turn);
        snprintf(expected, sizeof expected, "\"value\":%d,", turn * 3);
        OK(stelp_policy_run_with_tools(policy, request, &ECHO, &text));
        HAS(text, expected);
        OK(stelp_policy_transpile(policy, "{\"language\": \"sql\", \"source\": \"DROP TABLE t\"}", &text));
        HAS(text, "statement-not-allowed");
    }
    return NULL;
}

static void eight_threads_with_small_stacks_share_a_policy(void) {
    StelpPolicy *policy = policy_of(ECHO_POLICY PATIENT);
    pthread_t threads[8];
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, 512 << 10);
    for (int index = 0; index < 8; index++) EXPECT(!pthread_create(&threads[index], &small, use_policy, policy));
    for (int index = 0; index < 8; index++) pthread_join(threads[index], NULL);
    pthread_attr_destroy(&small);
    stelp_policy_free(policy);
}

static void an_audit_log_is_written_and_replayed(void) {
    StelpPolicy *plain = policy_of(ECHO_POLICY), *logged;
    char *text;
    Witness *seen = witness();
    OK(stelp_policy_with_audit(plain, &(StelpWriter){seen, record, release}, &logged));
    OK(stelp_policy_run_with_tools(logged, PROGRAM("echo(5) + 1"), &ECHO, &text));
    stelp_string_free(text);
    stelp_policy_free(logged);
    OK(stelp_replay(seen->text, NULL, &text));
    EXPECT(strstr(text, "\"value\":6") != NULL);
    HAS(text, "\"complete\":true,\"difference\":null");
    expect_one_release(seen);

    OK(stelp_policy_with_audit(plain, &(StelpWriter){"the disk is full", fail_with_context, NULL}, &logged));
    OK(stelp_policy_run(logged, PROGRAM("1"), &text));
    EXPECT(strstr(text, "\"status\":\"blocked\"") != NULL);
    HAS(text, "the disk is full");
    stelp_policy_free(logged);

    FAILS(stelp_policy_with_audit_file(plain, "absent/audit.jsonl", &logged), STELP_ERROR_REQUEST, "cannot open");
    remove("audit.jsonl");
    OK(stelp_policy_with_audit_file(plain, "audit.jsonl", &logged));
    OK(stelp_policy_check(logged, PROGRAM("1"), &text));
    stelp_string_free(text);
    char line[1024];
    FILE *file = fopen("audit.jsonl", "r");
    EXPECT(fgets(line, sizeof line, file) && strstr(line, "\"event\":\"policy\""));
    fclose(file);
    stelp_policy_free(logged);
    stelp_policy_free(plain);
}

static void mend(void *context, const char *messages, size_t length, StelpAnswer *answer) {
    EXPECT(strstr(messages, "Advice: Use the tool.") != NULL);
    stelp_answer_give(answer, "```python\necho(7)\n```");
}

static void a_model_repairs_a_program(void) {
    StelpPolicy *policy = policy_of(ECHO_POLICY);
    StelpRepair *repair;
    char *text;
    const StelpModel model = {.complete = mend}, critic = {"Use the tool.", give_context, NULL};
    FAILS(stelp_policy_repair(policy, PROGRAM("1"), "{\"tries\": 1}", &repair), STELP_ERROR_REQUEST, "retries");
    OK(stelp_policy_repair(policy, PROGRAM("import os"), "{\"retries\": 1}", &repair));
    OK(stelp_repair_finish(repair, &model, &critic, &ECHO, &text));
    HAS(text, "\"value\":7");
    OK(stelp_repair_finish(repair, &(StelpModel){"no credit", fail_with_context, NULL}, NULL, NULL, &text));
    HAS(text, "\"model_error\":\"no credit\"");
    OK(stelp_repair_cancel(repair));
    OK(stelp_repair_finish(repair, &model, NULL, NULL, &text));
    HAS(text, "\"asked\":0");
    stelp_repair_free(repair);
    stelp_policy_free(policy);
}

static void a_weakness_is_confirmed(void) {
    StelpPolicy *policy = policy_of(PATIENT);
    StelpVerification *verification;
    char *text;
    const char *request = PROGRAM("import hashlib\\ndef tag(text):\\n    return hashlib.md5(text.encode()).hexdigest()");
    OK(stelp_policy_verify(policy, request, "{\"timeout_ms\": 500000}", &verification));
    stelp_policy_free(policy);
    OK(stelp_verification_finish(verification, NULL, &text));
    HAS(text, "\"verdict\":\"confirmed\"");
    OK(stelp_verification_cancel(verification));
    OK(stelp_verification_finish(verification, NULL, &text));
    EXPECT(strstr(text, "\"verdict\":\"confirmed\"") == NULL);
    stelp_string_free(text);
    stelp_verification_free(verification);
}

#define TEST(name) (puts(#name), name())

int main(void) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    json_object_seed(0);
    TEST(the_library_names_itself);
    TEST(null_and_bad_text_are_errors);
    TEST(callbacks_are_released_even_by_a_call_that_fails);
    TEST(policies_derive_and_travel);
    TEST(a_failing_tool_is_a_tool_error);
    TEST(a_run_is_stepped_and_streams_its_output);
    TEST(sessions_keep_variables_and_prepared_programs_take_new_inputs);
    TEST(another_thread_cancels_a_working_run);
    TEST(a_late_tool_outlives_its_run);
    TEST(eight_threads_with_small_stacks_share_a_policy);
    TEST(an_audit_log_is_written_and_replayed);
    TEST(a_model_repairs_a_program);
    TEST(a_weakness_is_confirmed);
}
