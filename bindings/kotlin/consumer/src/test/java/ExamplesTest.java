// The examples of docs/kotlin.md print what the page says. Each has a JVM of its own, which must end by itself.

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExamplesTest {
    @ParameterizedTest
    @ValueSource(strings = {"ExampleKt", "Example"})
    void prints(String main) throws Exception {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        String classes = System.getProperty("java.class.path");
        Process example = new ProcessBuilder(java, "--enable-native-access=ALL-UNNAMED", "-cp", classes, main)
                .redirectErrorStream(true)
                .start();
        String output = new String(example.getInputStream().readAllBytes());
        assertEquals(Files.readString(Path.of("example-output.txt")), output);
        assertEquals(0, example.waitFor());
    }
}
