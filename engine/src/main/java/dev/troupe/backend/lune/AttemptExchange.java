package dev.troupe.backend.lune;

import dev.troupe.backend.harness.EventDecoder;
import dev.troupe.backend.harness.Frames;
import dev.troupe.backend.harness.Job;
import dev.troupe.backend.harness.Values;
import dev.troupe.model.block.Block;
import dev.troupe.model.block.Ending;
import dev.troupe.model.block.Event;
import dev.troupe.model.block.Failure;
import dev.troupe.pipeline.worker.Attempt;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One attempt on one process, from its job to its ending; {@code pool/serve.luau} replies. */
final class AttemptExchange {
  /** Above the harness's own limit on {@code print}, which fails only the test. */
  private static final int MAX_OUTPUT_MIB = 64;

  /** The harness sets its own limits, once the process has taken the job. */
  private static final long FIRST_WORD_LIMIT_MS = 60_000;

  private final RuntimeProcess process;
  private final RuntimeCommand launch;
  private final Attempt attempt;
  private final ModuleSupplier supplier;
  private final Runnable onAsleep;
  private final ThreadErrors threadErrors;
  private @Nullable Failure unclaimed;
  private long printed;
  private int offspringBefore = -1;
  private boolean hasSpoken;
  private boolean isReusable;

  AttemptExchange(
      RuntimeProcess process,
      RuntimeCommand launch,
      Attempt attempt,
      QuestionHistory asked,
      WrittenFiles written,
      Runnable onAsleep) {
    this.process = process;
    this.launch = launch;
    this.attempt = attempt;
    this.onAsleep = onAsleep;
    supplier = new ModuleSupplier(process.briefings(), asked, written, attempt);
    threadErrors = new ThreadErrors(launch.backend(), process.isOldLune());
  }

  /** Whether the block left the process fit for another. */
  boolean isReusable() {
    return isReusable;
  }

  Ending run() {
    Block block = attempt.block();
    attempt.emit(new Event.StepStarted("(load)", FIRST_WORD_LIMIT_MS));
    process.send(
        Map.of(
            "job", Job.of(block),
            "opening", supplier.opening(),
            "optimise", block.recipe().machine().optimise(),
            "native", launch.allowsNativeCode(),
            "expectedSeconds", block.placement().expectedMicros() / 1e6));
    Ending ending = null;
    try {
      while (ending == null) {
        ending =
            switch (process.receive()) {
              case Frames.Message message -> hear(message.values());
              case Frames.Text text -> overhear(text.text());
              case null -> died();
            };
      }
    } catch (IOException e) {
      ending = Ending.crashed("cannot read what " + launch.backend() + " sent: " + e.getMessage());
    }
    reportUnclaimed();
    return ending;
  }

  /** A process that was killed while it was idle is no fault of the block. */
  private Ending died() {
    String detail = launch.backend() + " crashed: it " + process.howItEnded();
    return hasSpoken ? Ending.crashed(detail) : Ending.lost(detail);
  }

  private @Nullable Ending hear(Values message) {
    hasSpoken = true;
    threadErrors.restart();
    Event event = EventDecoder.decode(message);
    if (event != null) {
      return pass(event);
    }
    switch (message.text(0)) {
      case "ready" -> {
        isReusable = message.flag(1) && !leftProgramRunning();
        return Ending.FINISHED;
      }
      case "exit" -> {
        return Ending.crashed("the spec called process.exit(" + message.whole(1) + ")");
      }
      case "crash" -> {
        return Ending.crashed(message.text(1));
      }
      case "ask" ->
          process.send(answer(new Values(message.items().subList(1, message.items().size()))));
      case "probes" ->
          supplier.covered(message.text(1), message.wholes(2)).ifPresent(attempt::emit);
      case "asleep" -> onAsleep.run();
      case "wrote" -> supplier.noteWrite();
      default -> {}
    }
    return null;
  }

  private @Nullable Ending overhear(String text) {
    Failure failure = threadErrors.accept(text);
    unclaimed = unclaimed == null ? failure : unclaimed;
    return failure != null || threadErrors.isInOwnTrace() ? null : pass(new Event.Printed(text));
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

  private Map<String, Object> answer(Values question) {
    if (!question.text(0).equals("program")) {
      return supplier.answer(question);
    }
    // A shim or a shell may stand between us and the runtime, so the tree need not be empty.
    offspringBefore = offspringBefore < 0 ? process.tree().offspring() : offspringBefore;
    if (question.flag(1)) {
      threadErrors.expectCompany();
    }
    return Map.of();
  }

  private boolean leftProgramRunning() {
    return offspringBefore >= 0 && process.tree().offspring() > offspringBefore;
  }
}
