package dev.troupe.harness;

import dev.troupe.block.Block;
import dev.troupe.files.Workspace;
import dev.troupe.input.ToolError;
import dev.troupe.luau.LuauException;
import dev.troupe.resolve.Resolver;
import dev.troupe.resolve.Unresolved;
import java.util.List;

/** Answers the harness's {@code backend.ask} for one block, the same way on every backend. */
public final class Questions {
  private final Resolver resolver;

  public Questions(Workspace workspace, Block block) {
    resolver = Resolver.of(workspace, block.recipe());
  }

  /** The first value names the question. A {@link LuauException} is for raising in the asker. */
  public List<?> answer(Values question) {
    try {
      return switch (question.text(0)) {
        case "resolve" -> List.of(resolver.resolve(question.text(1), question.text(2)));
        default -> throw new IllegalArgumentException("the harness asked " + question.text(0));
      };
    } catch (Unresolved | ToolError e) {
      throw new LuauException(String.valueOf(e.getMessage()));
    }
  }
}
