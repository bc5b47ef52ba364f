package dev.troupe.debug;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.jest.TypeScriptSandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DebugTypeScriptTest {
  @Test
  void aTestEzSpecStopsInTheTypeScript(@TempDir Path folder) throws IOException {
    try (var debugger = new Debugger(TypeScriptSandbox.create(folder))) {
      debugger.breakAt("src/limits.ts", Map.of("line", 5));
      debugger.launch();
      assertThat(debugger.nextStop()).startsWith("breakpoint").contains("limits.ts:5");
    }
  }
}
