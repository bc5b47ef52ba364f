package dev.troupe.frontend.editor;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.troupe.input.ToolError;
import dev.troupe.model.block.Target;
import dev.troupe.model.request.Selection;
import java.util.ArrayList;
import java.util.List;

/**
 * An editor's choice of tests, as arguments for {@code troupe debug}. A path and a line would not
 * do, since one line may declare many tests.
 */
public final class DebugArguments {
  /** The option that carries the targets, as JSON. */
  public static final String TARGETS = "--editor-targets";

  private static final ObjectMapper JSON = new ObjectMapper();

  private DebugArguments() {}

  static List<String> of(Selection selection) {
    var arguments = new ArrayList<>(List.of("--backend", "native"));
    arguments.addAll(List.of(TARGETS, JSON.valueToTree(selection.targets()).toString(), "--"));
    arguments.addAll(selection.suites());
    return arguments;
  }

  public static List<Target> targetsIn(String json) {
    try {
      return JSON.readerForListOf(Target.class).readValue(json);
    } catch (JsonProcessingException e) {
      throw new ToolError(TARGETS + " is only for what `troupe editor` writes", e);
    }
  }
}
