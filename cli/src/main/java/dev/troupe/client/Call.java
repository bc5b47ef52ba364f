package dev.troupe.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.troupe.terminal.ProcessTerminal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * One command line, and everything about its process that may affect it.
 *
 * @param terminals which of the descriptors 0, 1 and 2 are terminals, as digits
 */
public record Call(
    List<String> arguments,
    Path directory,
    Map<String, String> environment,
    String terminals,
    int width) {
  /** The options that every command has may stand before its name. */
  public Call {
    int first = 0;
    while (first < arguments.size()
        && (arguments.get(first).startsWith("--no-")
            || arguments.get(first).startsWith("--config"))) {
      first += arguments.get(first).equals("--config") ? 2 : 1;
    }
    if (first > 0 && first < arguments.size() && !arguments.get(first).startsWith("-")) {
      int last = first + (arguments.contains("--") ? 1 : arguments.size() - first);
      var reordered = new ArrayList<>(arguments);
      Collections.rotate(reordered.subList(0, last), -first);
      arguments = reordered;
    }
  }

  public static Call of(String[] arguments, ProcessTerminal terminal) {
    String terminals =
        (terminal.isTerminal(0) ? "0" : "")
            + (terminal.isTerminal(1) ? "1" : "")
            + (terminal.isTerminal(2) ? "2" : "");
    return new Call(
        List.of(arguments),
        Path.of("").toAbsolutePath(),
        Installation.environment(),
        terminals,
        terminal.width());
  }

  public boolean isTerminal(int descriptor) {
    return terminals.indexOf('0' + descriptor) >= 0;
  }

  /** No argument, path or variable can hold a NUL, so that separates them. */
  public byte[] encode() {
    var text = new StringJoiner("\0");
    text.add(directory.toString())
        .add(terminals)
        .add(Integer.toString(width))
        .add(Integer.toString(arguments.size()));
    for (String argument : arguments) {
      text.add(argument);
    }
    for (var variable : environment.entrySet()) {
      text.add(variable.getKey()).add(variable.getValue());
    }
    return text.toString().getBytes(UTF_8);
  }

  public static Call decode(byte[] bytes) {
    List<String> parts = List.of(new String(bytes, UTF_8).split("\0", -1));
    int end = 4 + Integer.parseInt(parts.get(3));
    var environment = new HashMap<String, String>();
    for (int i = end; i < parts.size(); i += 2) {
      environment.put(parts.get(i), parts.get(i + 1));
    }
    return new Call(
        parts.subList(4, end),
        Path.of(parts.getFirst()),
        environment,
        parts.get(1),
        Integer.parseInt(parts.get(2)));
  }
}
