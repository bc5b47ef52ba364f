package dev.troupe.pool;

import dev.troupe.block.Block;
import dev.troupe.block.Host;
import dev.troupe.files.Source;
import dev.troupe.files.Workspace;
import dev.troupe.graph.RequireGraph;
import dev.troupe.harness.Questions;
import dev.troupe.harness.Values;
import dev.troupe.input.ToolError;
import dev.troupe.luau.LuauException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Gives one block its modules and answers its questions. A run sees one version of each file, but a
 * spec may write a module and then require it, or leave it for the next block behind its lock.
 */
final class Supply {
  /** A run's files as the last block to write left them. */
  private static final class Latest {
    volatile Workspace files;

    Latest(Workspace files) {
      this.files = files;
    }
  }

  private final Briefings briefings;
  private final Habits habits;
  private final Block block;
  private final Latest latest;
  private final Workspace workspace;
  private boolean hasWritten;

  Supply(Briefings briefings, Habits habits, Block block, Workspace run) {
    this.briefings = briefings;
    this.habits = habits;
    this.block = block;
    latest = run.derived(Latest.class, Latest.class, () -> new Latest(run));
    workspace = block.placement().lock() == null ? run : latest.files;
  }

  /** What goes with the job: a {@code briefing}, and the questions that are {@code foreseen}. */
  Map<String, Object> opening() {
    var roots = new ArrayList<>(RequireGraph.rootsOf(block.recipe(), block.targets()));
    var foreseen = new ArrayList<Object>();
    for (Values question : habits.of(workspace, block)) {
      try {
        if (question.text(0).equals("module")) {
          roots.add(question.text(1));
        } else {
          List<?> values = new Questions(workspace, block).answer(question);
          foreseen.add(Map.of("question", question.items(), "reply", reply(values, Map.of())));
        }
      } catch (LuauException | ToolError _) {
        // If the block still wants to know, it asks and hears why.
      }
    }
    return Map.of("briefing", briefings.about(roots, workspace, block), "foreseen", foreseen);
  }

  void noteWrite() {
    hasWritten = true;
    latest.files = workspace.afresh();
  }

  /** The reply has an {@code error} to raise, or else {@code values} and perhaps a briefing. */
  Map<String, Object> answer(Values question) {
    if (!hasWritten) {
      habits.note(workspace, block, question);
    }
    try {
      return switch (question.text(0)) {
        case "harness" -> reply(List.of(Greeting.textOf(question.text(1))), Map.of());
        case "module" -> reply(List.of(), module(question.text(1)));
        case "resolve" -> resolve(question);
        default -> reply(new Questions(workspace, block).answer(question), Map.of());
      };
    } catch (LuauException | ToolError e) {
      return Map.of("error", String.valueOf(e.getMessage()));
    }
  }

  private Map<String, Object> module(String id) {
    Source source = (hasWritten ? workspace.afresh() : workspace).read(id);
    return hasWritten
        ? briefings.about(id, source)
        : briefings.about(List.of(id), workspace, block);
  }

  private Map<String, Object> resolve(Values question) {
    // The ids in a Rojo tree must not change under a block.
    boolean isStale = hasWritten && block.recipe().host() == Host.PLAIN;
    List<?> id = new Questions(isStale ? workspace.afresh() : workspace, block).answer(question);
    var roots = List.of(String.valueOf(id.getFirst()));
    return reply(id, hasWritten ? Map.of() : briefings.about(roots, workspace, block));
  }

  private static Map<String, Object> reply(List<?> values, Map<String, Object> briefing) {
    return Map.of("values", values, "count", values.size(), "briefing", briefing);
  }
}
