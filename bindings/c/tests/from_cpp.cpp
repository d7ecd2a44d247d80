// From C++: handles in unique_ptr, and a lambda as the tools, whose exceptions become ToolErrors.

#include <stelp.h>

#include <functional>
#include <iostream>
#include <memory>
#include <stdexcept>
#include <string>

using Tool = std::function<std::string(std::string_view attempt)>;

static void raise_if(StelpError *raw) {
    if (std::unique_ptr<StelpError, decltype(&stelp_error_free)> error{raw, stelp_error_free}) {
        throw std::runtime_error(stelp_error_message(raw));
    }
}

static void call(void *context, const char *attempt, size_t length, StelpAnswer *answer) noexcept {
    try {
        stelp_answer_give(answer, (*static_cast<Tool *>(context))({attempt, length}).c_str());
    } catch (const std::exception &exception) {
        stelp_answer_fail(answer, exception.what());
    }
}

static std::string run(const char *request, Tool tool) {
    StelpPolicy *parsed;
    raise_if(stelp_policy_parse("[tools.stock]", &parsed));
    std::unique_ptr<StelpPolicy, decltype(&stelp_policy_free)> policy{parsed, stelp_policy_free};
    StelpTools tools{new Tool(std::move(tool)), call, [](void *context) { delete static_cast<Tool *>(context); }};
    char *report;
    raise_if(stelp_policy_run_with_tools(policy.get(), request, &tools, &report));
    return std::unique_ptr<char, decltype(&stelp_string_free)>{report, stelp_string_free}.get();
}

static void expect(const std::string &text, const char *words) {
    if (text.find(words) == std::string::npos) throw std::logic_error(words + (" is not in " + text));
}

int main() {
    const char *request = R"json({"source": "stock() * 2"})json";
    expect(run(request, [](auto) { return R"({"value": 21})"; }), R"("value":42)");
    auto report = run(request, [](auto) -> std::string { throw std::out_of_range("the shelf is gone"); });
    expect(report, R"("type":"ToolError","message":"the shelf is gone")");
    std::cout << "from C++\n";
}
