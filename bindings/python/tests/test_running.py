"""Runs in time: streamed output, steps, asyncio, threads and cancellation."""

import asyncio
import random
import subprocess
import sys
import textwrap
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import stelp

LONG = 60
PATIENT = "limits = { timeout_ms = 600_000, steps = 1_000_000_000_000 }\ntools.wait = { timeout_ms = 600_000 }"
BUSY = "x = 1\nprint('go')\nwhile x: pass"
WAITING = "x = 1\nprint('go')\nwait()"


def is_cancelled(report):
    return (report.status, [violation.rule for violation in report.violations]) == ("halted", ["cancelled"])


def python(program):
    command = [sys.executable, "-W", "error", "-c", "import stelp\n" + textwrap.dedent(program)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=LONG, check=False)
    return done.returncode, done.stdout, done.stderr


def test_output_arrives_in_order_before_the_next_call_on_the_callers_thread():
    seen, threads = [], set()

    def show(text):
        seen.extend(text.split())
        threads.add(threading.current_thread())

    policy = stelp.Policy(tools={"note": lambda n: seen.append(n)})
    report = policy.run("for n in range(200):\n    print(n)\n    note(n)\nprint('end')", on_output=show)
    assert seen == [each for n in range(200) for each in (str(n), n)] + ["end"]
    assert report.stdout.endswith("199\nend\n")
    assert threads == {threading.current_thread()}


def test_an_exception_in_on_output_stops_the_run():
    session = stelp.Policy(PATIENT).session()
    with pytest.raises(ZeroDivisionError):
        session.run(BUSY, on_output=lambda text: 1 / 0)
    assert session.run("x").value == 1


def test_a_host_answers_in_any_order():
    policy = stelp.Policy("tools.get = { async = true, parameters = { required = ['n'] } }")
    source = "import asyncio\nprint('go')\nr = await asyncio.gather(get(1), get(2), return_exceptions=True)\nrepr(r)"
    printed = []
    with policy.start(source, on_output=printed.append) as run:
        first, second = run.next()
        assert (first.tool, first.arguments, first.attempt, "".join(printed)) == ("get", {"n": 1}, 1, "go\n")
        with pytest.raises(stelp.RequestError, match="JSON"):
            run.reply(second, object())
        run.reply(second, "two")
        assert run.next() == []
        with pytest.raises(stelp.RequestError):
            run.reply(second, "again")
        run.reply(first, stelp.ToolDenied("no"))
        report = asyncio.run(run.next_async())
    assert report.value.startswith("[ToolDenied(")
    assert report.value.endswith("'two']")
    assert run.next() == report


def test_leaving_a_run_frees_its_session():
    session = stelp.Policy(PATIENT).session()
    with session.start(WAITING) as run:
        run.next()
        with pytest.raises(stelp.RequestError, match="still running"):
            session.run("1")
    assert is_cancelled(run.next())
    assert session.run("x").value == 1


@pytest.mark.parametrize("source", [BUSY, WAITING])
def test_a_cancel_from_another_thread(source):
    token, printed, over = stelp.CancelToken(), threading.Event(), threading.Event()
    threading.Thread(target=lambda: printed.wait(LONG) and token.cancel()).start()
    policy = stelp.Policy(PATIENT, tools={"wait": lambda: over.wait(LONG)})
    report = policy.run(source, cancel=token, on_output=lambda text: printed.set())
    over.set()
    assert is_cancelled(report)
    assert report.stdout.startswith("go")
    assert is_cancelled(policy.run("1", cancel=token))


def test_no_call_is_made_after_a_cancel():
    token, calls = stelp.CancelToken(), []
    policy = stelp.Policy(tools={"stop": lambda: calls.append(token.cancel())})
    assert is_cancelled(policy.run("stop()\nstop()", cancel=token))
    assert len(calls) == 1


def test_a_stepped_run_is_cancelled_while_it_works():
    run = stelp.Policy(PATIENT).start(BUSY, on_output=lambda text: threading.Thread(target=run.cancel).start())
    assert is_cancelled(run.next())


@pytest.mark.parametrize("source", [BUSY, WAITING])
@pytest.mark.parametrize("call", ["session.run({})", "asyncio.run(session.run_async({}))"])
def test_ctrl_c(source, call):
    arguments = f"{source!r}, on_output=lambda text: printed.set()"
    program = f"""
        import asyncio, os, signal, threading, time
        signal.signal(signal.SIGINT, signal.default_int_handler)
        printed = threading.Event()
        threading.Thread(target=lambda: (printed.wait(), time.sleep(0.05), os.kill(os.getpid(), signal.SIGINT))).start()
        session = stelp.Policy({PATIENT!r}, tools={{"wait": lambda: time.sleep(600)}}).session()
        try:
            {call.format(arguments)}
        except KeyboardInterrupt:
            print(session.run("x").value)
    """
    assert python(program) == (0, "1\n", "")


def test_a_tool_that_is_left_behind_does_not_spoil_the_exit():
    program = """
        def spin():
            while True:
                pass
        policy = stelp.Policy(tools=[stelp.Tool(spin, timeout_ms=50)]).with_audit(lambda record: None)
        session, run = policy.session(), policy.start("spin()")
        run.next()
        print(session.run("spin()").error.type, policy.repair("spin()", str, retries=0).last.report.error.type)
    """
    assert python(program) == (0, "ToolTimeout ToolTimeout\n", "")


def test_async_tools_and_output_use_the_running_loop():
    async def main():
        loop, printed, meeting = asyncio.get_running_loop(), [], asyncio.Event()

        async def meet(first: bool) -> bool:
            await meeting.wait() if first else meeting.set()
            return asyncio.get_running_loop() is loop

        async def show(text):
            printed.append(text)

        source = "import asyncio\nprint('go')\nawait asyncio.gather(meet(True), meet(False))"
        report = await stelp.Policy(tools=[meet]).prepare(source).run_async(on_output=show)
        return report.value, "".join(printed)

    assert asyncio.run(main()) == ([True, True], "go\n")


@pytest.mark.parametrize("source", [BUSY, WAITING])
def test_cancelling_the_task_ends_the_run_and_its_tools(source):
    async def main():
        begun, ended = asyncio.Event(), asyncio.Event()

        async def wait():
            begun.set()
            try:
                await asyncio.sleep(LONG)
            finally:
                ended.set()

        session = stelp.Policy(PATIENT).session()
        show = (lambda text: begun.set()) if source == BUSY else None
        task = asyncio.create_task(session.run_async(source, tools=[wait], on_output=show))
        await begun.wait()
        task.cancel()
        with pytest.raises(asyncio.CancelledError):
            await task
        if source == WAITING:
            await asyncio.wait_for(ended.wait(), LONG / 2)
        return (await session.run_async("x")).value

    assert asyncio.run(main()) == 1


def test_many_runs_wait_at_once():
    async def main():
        arrived, everyone = [], asyncio.Event()

        async def meet(n: int) -> int:
            arrived.append(n)
            await everyone.wait() if len(arrived) < 300 else everyone.set()
            return n

        policy = stelp.Policy(tools=[meet])
        return await asyncio.gather(*(policy.run_async("await meet(n)", inputs={"n": n}) for n in range(300)))

    assert [report.value for report in asyncio.run(main())] == list(range(300))


def test_eight_threads_on_one_policy():
    policy = stelp.Policy(tools={"echo": lambda x: x})
    prepared, barrier = policy.prepare("echo(n) * 2", inputs={"n": 0}), threading.Barrier(8, timeout=LONG)

    def work(thread):
        barrier.wait()
        for n in range(thread * 100, thread * 100 + 100):
            assert policy.check(f"import m{n}").violations[0].subject == f"m{n}"
            assert policy.run(f"print(echo({n}))").stdout == f"{n}\n"
            assert prepared.run(inputs={"n": n}).value == 2 * n
        return thread

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(work, range(8))) == list(range(8))


@pytest.mark.parametrize("in_a_loop", [False, True])
def test_under_any_timing_a_run_ends_and_lists_every_call_that_was_made(in_a_loop):
    rng = random.Random(7)
    source = """
import asyncio
for n in range(0, 12, 3):
    print(n)
    calls = [plain(n), later(n + 1), plain(n + 2)]
    results = await asyncio.gather(*calls, return_exceptions=True)
    assert all(isinstance(r, ToolError) or r == n + i for i, r in enumerate(results))
"""
    keys = (
        "{ async = true, parameters.required = ['n'], timeout_ms = 3, retries = 1, idempotent = true, backoff_ms = 1 }"
    )
    session = stelp.Policy(f"tools.plain = {keys}\ntools.later = {keys}").session()

    def once():
        made, printed, token = set(), [], stelp.CancelToken()
        pauses, last = [rng.choice([0, 0, 0.001, 0.003, 0.005]) for _ in range(12)], rng.randrange(20)

        def begin(n):
            made.add(n)
            if n == last:
                token.cancel()
            return pauses[n]

        async def later(n):
            return await asyncio.sleep(begin(n), n)

        tools = {"plain": lambda n: time.sleep(begin(n)) or n, "later": later}
        options = {"tools": tools, "cancel": token, "on_output": printed.append}
        report = asyncio.run(session.run_async(source, **options)) if in_a_loop else session.run(source, **options)
        assert report.status == "completed" or is_cancelled(report), report.feedback
        assert made.copy() <= {call.arguments["n"] for call in report.tool_calls}
        assert "".join(printed) == report.stdout

    for _ in range(60):
        once()
