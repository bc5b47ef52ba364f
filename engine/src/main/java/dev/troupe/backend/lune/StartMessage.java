package dev.troupe.backend.lune;

import dev.troupe.backend.harness.Harness;
import dev.troupe.model.block.Host;
import dev.troupe.project.files.Source;
import dev.troupe.project.process.Programs;
import dev.troupe.source.syntax.SourceFacts;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The first message to a process: its mark, and as much of the harness as it is likely to need. */
final class StartMessage {
  private static final String START = "@troupe/pool/start";
  private static final Map<String, Source> SOURCES = new ConcurrentHashMap<>();

  private StartMessage() {}

  static Map<String, Object> of(String mark, Host host, String framework) {
    var harness = new HashMap<String, String>();
    var waiting =
        new ArrayDeque<>(
            List.of(
                "@troupe/pool/serve", "@troupe/hosts/" + host, "@troupe/frameworks/" + framework));
    while (!waiting.isEmpty()) {
      String name = waiting.removeFirst();
      if (name.startsWith("@troupe/") && harness.put(name, textOf(name)) == null) {
        waiting.addAll(SourceFacts.of(sourceOf(name)).requiredStrings());
      }
    }
    return Map.of(
        "mark",
        mark,
        "timerSlackSeconds",
        Programs.WINDOWS ? 0.02 : 0.003,
        "start",
        textOf(START),
        "name",
        "@" + Harness.fileOf(START),
        "folder",
        Harness.FOLDER,
        "harness",
        harness);
  }

  static String textOf(String module) {
    return sourceOf(module).text();
  }

  private static Source sourceOf(String module) {
    return SOURCES.computeIfAbsent(module, _ -> new Source(Harness.sourceOf(module)));
  }
}
