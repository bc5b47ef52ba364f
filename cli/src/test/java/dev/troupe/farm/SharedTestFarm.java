package dev.troupe.farm;

import dev.troupe.testing.Sandbox;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * Gives a test class the one farm that all share. The node {@code plain} runs native blocks, and
 * the node {@code trusting} runs Lune too; each has its name as a label.
 */
final class SharedTestFarm implements ParameterResolver {
  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return parameter.getParameter().getType() == TestFarm.class;
  }

  @Override
  public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    return context
        .getRoot()
        .getStore(ExtensionContext.Namespace.GLOBAL)
        .getOrComputeIfAbsent(TestFarm.class, _ -> start());
  }

  private static TestFarm start() {
    try {
      Path folder =
          Files.createTempDirectory(
              Files.createDirectories(Sandbox.REPOSITORY.resolve("target/test-farms")), "farm");
      var farm = new TestFarm(folder);
      farm.begin("serve farm.toml");
      farm.awaitNodes(0);
      farm.begin("join node.toml --name plain --label plain --workers 2");
      farm.begin("join node.toml --name trusting --label trusting --workers 2 --allow lune");
      farm.awaitNodes(2);
      return farm;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
