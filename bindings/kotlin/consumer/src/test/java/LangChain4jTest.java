// The engine as a tool of a real LangChain4j service, whose model is scripted.

import static org.junit.jupiter.api.Assertions.*;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.code.CodeExecutionEngine;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.service.AiServices;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import stelp.Policy;
import stelp.langchain4j.StelpEngine;

class LangChain4jTest {
    interface Assistant {
        String chat(String task);
    }

    public record Python(CodeExecutionEngine engine) {
        @Tool("Runs Python.")
        public String python(String code) {
            return engine.execute(code);
        }
    }

    @Test
    void aServiceFinishesATaskInSeveralSteps() {
        List<String> programs = List.of("import os", "price = echo(20)\nprint('got it')", "{'total': price * 2}");
        List<String> results = new ArrayList<>();
        ChatModel model = new ChatModel() {
            @Override
            public ChatResponse doChat(ChatRequest request) {
                var chat = request.messages();
                if (chat.get(chat.size() - 1) instanceof ToolExecutionResultMessage result) {
                    results.add(result.text());
                }
                int step = results.size();
                if (step == programs.size()) return ChatResponse.builder().aiMessage(AiMessage.from("done")).build();
                String arguments = JsonNodeFactory.instance.objectNode().put("code", programs.get(step)).toString();
                var call = ToolExecutionRequest.builder().id("c" + step).name("python").arguments(arguments).build();
                return ChatResponse.builder().aiMessage(AiMessage.from(call)).build();
            }
        };
        var engine = new StelpEngine(Policy.parse(FixturesKt.ECHO).session(), call -> call.getArguments().get("x"));
        Assistant assistant = AiServices.builder(Assistant.class).chatModel(model).tools(new Python(engine)).build();
        assertEquals("done", assistant.chat("Add up."));
        assertTrue(results.get(0).contains("import of `os` is not allowed"), results.get(0));
        assertEquals("Output:\ngot it\n\nThe code ran to its end.", results.get(1));
        assertEquals("Value: {\"total\":40}\n\nThe code ran to its end.", results.get(2));
    }
}
