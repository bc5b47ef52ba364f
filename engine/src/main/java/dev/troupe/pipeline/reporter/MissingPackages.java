package dev.troupe.pipeline.reporter;

import dev.troupe.model.block.Event;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes one error of all the specs that cannot load until the same command has been run. */
final class MissingPackages {
  /** How the advice on a missing module or Instance ends. */
  private static final Pattern COMMAND =
      Pattern.compile(
          "(?m)run `((wally|pesde|npm|rotrieve) install|git submodule update[^`]*)`( in .*)?$");

  private final Map<String, String> errorsByCommand = new HashMap<>();

  /**
   * Whether a fault only echoes an earlier one: a module that has failed to load does not run
   * again.
   */
  static boolean isEcho(Event.Faulted fault) {
    return fault.failure().message().startsWith("Requested module experienced an error");
  }

  /** The run's error, if this is a spec that failed to load for want of a package. */
  @Nullable String errorFor(Event.Faulted fault) {
    boolean isLoad = fault.name().equals("(load)") || fault.name().equals("(describe)");
    String reason = fault.failure().message().lines().findFirst().orElse("");
    Matcher command = COMMAND.matcher(reason);
    return isLoad && command.find()
        ? errorsByCommand.computeIfAbsent(
            command.group(), _ -> "some specs cannot load without their packages: " + reason)
        : null;
  }
}
