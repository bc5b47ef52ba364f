package dev.troupe.pool;

import dev.troupe.block.Block;
import dev.troupe.block.Ending;
import dev.troupe.block.Event;
import dev.troupe.block.Failure;
import dev.troupe.block.Recipe;
import dev.troupe.files.Workspace;
import dev.troupe.graph.RequireGraph;
import dev.troupe.harness.EventDecoder;
import dev.troupe.harness.Frames;
import dev.troupe.harness.Job;
import dev.troupe.harness.Questions;
import dev.troupe.harness.Values;
import dev.troupe.input.ToolError;
import dev.troupe.luau.LuauException;
import dev.troupe.worker.Attempt;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One attempt on one process, from its job to its ending; {@code pool/serve.luau} replies. */
final class Conversation {
  /** Above the harness's own limit on {@code print}, which fails only the test. */
  private static final int MAX_OUTPUT_MIB = 64;

  private final RuntimeProcess process;
  private final Launch launch;
  private final Attempt attempt;
  private final Recipe recipe;
  private final Runnable onSleepy;
  private final ThreadErrors threadErrors;
  private @Nullable Failure unclaimed;
  private long printed;
  private boolean ranPrograms;
  private boolean isReusable;

  Conversation(RuntimeProcess process, Launch launch, Attempt attempt, Runnable onSleepy) {
    this.process = process;
    this.launch = launch;
    this.attempt = attempt;
    this.onSleepy = onSleepy;
    recipe = attempt.block().recipe();
    threadErrors = new ThreadErrors(launch.backend());
  }

  /** Whether the block left the process fit for another. */
  boolean isReusable() {
    return isReusable;
  }

  Ending run() {
    Block block = attempt.block();
    List<String> roots = RequireGraph.rootsOf(recipe, block.targets());
    process.send(
        Map.of(
            "job", Job.of(block),
            "briefing", process.briefings().about(roots, attempt.workspace(), recipe),
            "optimise", recipe.machine().optimise(),
            "native", launch.allowsNativeCode(),
            "expectedSeconds", block.placement().expectedMicros() / 1e6));
    Ending ending = null;
    try {
      while (ending == null) {
        ending =
            switch (process.receive()) {
              case Frames.Message message -> hear(message.values());
              case Frames.Text text -> overhear(text.text());
              case null ->
                  Ending.crashed(launch.backend() + " crashed: it " + process.howItEnded());
            };
      }
    } catch (IOException e) {
      ending = Ending.crashed("cannot read what " + launch.backend() + " sent: " + e.getMessage());
    }
    reportUnclaimed();
    return ending;
  }

  private @Nullable Ending hear(Values message) {
    Event event = EventDecoder.decode(message);
    if (event != null) {
      return pass(event);
    }
    switch (message.text(0)) {
      case "ready" -> {
        isReusable = message.flag(1) && !(ranPrograms && process.tree().hasGrown());
        return Ending.FINISHED;
      }
      case "exit" -> {
        return Ending.crashed("the spec called process.exit(" + message.whole(1) + ")");
      }
      case "crash" -> {
        return Ending.crashed(message.text(1));
      }
      case "ask" -> answer(new Values(message.items().subList(1, message.items().size())));
      case "sleepy" -> onSleepy.run();
      case "wrote" -> {
        process.briefings().forget();
      }
      case "program" -> {
        ranPrograms = true;
        if (message.flag(1)) {
          threadErrors.expectCompany();
        }
      }
      default -> {}
    }
    return null;
  }

  private @Nullable Ending overhear(String text) {
    Failure failure = threadErrors.accept(text);
    unclaimed = unclaimed == null ? failure : unclaimed;
    return pass(new Event.Printed(text));
  }

  /** A thread's error fails the test during which it came, or else the spec. */
  private @Nullable Ending pass(Event event) {
    if (event instanceof Event.Printed output) {
      printed += output.text().length();
    } else if (event instanceof Event.TestStarted
        || event instanceof Event.StepStarted
        || event instanceof Event.SpecStarted) {
      printed = 0;
      reportUnclaimed();
    } else if (unclaimed != null && event instanceof Event.TestPassed passed) {
      attempt.emit(new Event.TestFailed(passed.id(), passed.ms(), unclaimed, null));
      unclaimed = null;
      return null;
    } else if (event instanceof Event.TestFailed) {
      unclaimed = null;
    }
    attempt.emit(event);
    return printed > MAX_OUTPUT_MIB << 20
        ? Ending.crashed(
            "printed more than " + MAX_OUTPUT_MIB + " MiB, which is the limit for one test")
        : null;
  }

  private void reportUnclaimed() {
    if (unclaimed != null) {
      attempt.emit(new Event.Faulted("(error)", unclaimed));
      unclaimed = null;
    }
  }

  private void answer(Values question) {
    var reply = new HashMap<String, Object>();
    Workspace workspace = attempt.workspace();
    List<String> wanted = List.of();
    try {
      List<?> values =
          switch (question.text(0)) {
            case "harness" -> List.of(Greeting.textOf(question.text(1)));
            case "module" -> {
              var _ = workspace.read(question.text(1));
              yield List.of(question.text(1));
            }
            default -> new Questions(workspace, attempt.block()).answer(question);
          };
      if (List.of("module", "resolve").contains(question.text(0))) {
        wanted = List.of(String.valueOf(values.getFirst()));
      }
      reply.put("values", values);
      reply.put("count", values.size());
    } catch (LuauException | ToolError e) {
      reply.put("error", String.valueOf(e.getMessage()));
    }
    reply.put("briefing", process.briefings().about(wanted, workspace, recipe));
    process.send(reply);
  }
}
