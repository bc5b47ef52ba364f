package dev.troupe.backend.bundle;

import dev.troupe.backend.harness.EventDecoder;
import dev.troupe.backend.harness.Json;
import dev.troupe.backend.harness.Values;
import dev.troupe.model.block.Ending;
import dev.troupe.model.block.Event;
import dev.troupe.model.result.Words;
import dev.troupe.pipeline.worker.Attempt;
import dev.troupe.pipeline.worker.LeasedBlocks;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Turns the lines of a running bundle into the attempts of a lease. A block is started only when
 * the script says that it began, so whatever never began goes back to the supervisor untouched.
 */
public final class BundleOutput {
  /** The harness stops a test that waits. This is for one that never yields, and for a slow log. */
  public static final Duration GRACE = Duration.ofSeconds(5);

  private static final int KEPT_LINES = 12;
  private static final int KEPT_LINE_LENGTH = 300;

  /** Counts the script's lines, except for what tests print, which may be dropped. */
  private static final Pattern NUMBER = Pattern.compile("\\d{1,9}");

  private final LeasedBlocks leased;
  private final Bundle bundle;
  private final Deque<String> chatter = new ArrayDeque<>();
  private @Nullable Attempt current;
  private @Nullable String stale;
  private int lastNumber;
  private int begun;
  private int passed;
  private int failed;
  private boolean hasEnded;

  public BundleOutput(LeasedBlocks leased, Bundle bundle) {
    this.leased = leased;
    this.bundle = bundle;
    leased.keep(bundle.blocks());
  }

  /** Takes one line of output, and returns whether it was the script's own. */
  public boolean accept(String line) {
    int at = line.indexOf(bundle.mark());
    if (at < 0) {
      overhear(line);
      return false;
    }
    Matcher numbered = NUMBER.matcher(line).region(at + bundle.mark().length(), line.length());
    boolean hasNumber = numbered.lookingAt();
    if (hasNumber && !follows(Integer.parseInt(numbered.group()))) {
      return true;
    }
    String message = line.substring(hasNumber ? numbered.end() : numbered.regionStart());
    try {
      // Studio may write its log as CSV, which doubles each quote.
      hear(Json.message(message.startsWith("[\"\"") ? message.replace("\"\"", "\"") : message));
    } catch (IOException _) {
      end(Ending.broken("a result was cut short on its way from the engine"));
    }
    return true;
  }

  /** Whether any block has begun. */
  public boolean hasBegun() {
    return begun > 0;
  }

  /** Whether a block has begun and not ended. */
  public boolean isInBlock() {
    return current != null;
  }

  /** Whether the script reached its end. */
  public boolean hasEnded() {
    return hasEnded;
  }

  /** Whether the run was cancelled or a test overran, so that the script must be stopped. */
  public boolean isStopped() {
    return current == null
        ? begun < bundle.blocks().size() && leased.waiting().isEmpty()
        : current.hasEnded();
  }

  /** One line about where the script has got to. */
  public String progress() {
    return begun == 0
        ? "Checking the place"
        : "Running %s: %d passed, %d failed"
            .formatted(bundle.blocks().get(begun - 1).label(), passed, failed);
  }

  /** How the place differs from the project, if that is why the script ran nothing. */
  public Optional<String> stale() {
    return Optional.ofNullable(stale);
  }

  /** The last lines that were not the script's, to end a message with. */
  public String lastWords() {
    return chatter.isEmpty() ? "" : "; its last output was:\n" + String.join("\n", chatter);
  }

  /** Ends the block that is under way, if one is. */
  public void end(Ending ending) {
    if (current != null) {
      current.end(ending);
      current = null;
    }
  }

  /** Ends the block that is under way, and all that have not begun. */
  public void endAll(Ending ending) {
    end(ending);
    endWaiting(leased, ending);
  }

  public static void endWaiting(LeasedBlocks leased, Ending ending) {
    for (Attempt attempt = leased.next(); attempt != null; attempt = leased.next()) {
      attempt.end(ending);
    }
  }

  /** Whether a line is new. Any that are missing before it may have told of a failure. */
  private boolean follows(int number) {
    if (number > lastNumber + 1) {
      end(cut());
    }
    boolean isNew = number > lastNumber;
    lastNumber = Math.max(lastNumber, number);
    return isNew;
  }

  private void hear(Values message) {
    switch (message.text(0)) {
      case "block" -> begin(message.whole(1));
      case "crashed" -> end(Ending.crashed(message.text(1)));
      case "broken" ->
          endAll(Ending.broken("Troupe's script failed in the engine: " + message.text(1)));
      case "stale" -> stale = message.text(1);
      case "end" -> {
        end(cut());
        hasEnded = true;
      }
      default -> {
        Event event = EventDecoder.decode(message);
        if (event != null && current != null) {
          current.emit(event);
          passed += event instanceof Event.TestPassed ? 1 : 0;
          failed += event instanceof Event.TestFailed ? 1 : 0;
          if (event instanceof Event.Done) {
            end(Ending.FINISHED);
          }
        }
      }
    }
  }

  /** Starts the block at {@code position}, counting from 1. Any that were passed over are lost. */
  private void begin(int position) {
    while (begun < Math.min(position, bundle.blocks().size())) {
      end(cut());
      current = leased.next();
      begun++;
      passed = 0;
      failed = 0;
    }
    if (current != null) {
      // Whoever feeds this watches isStopped.
      current.onStop(GRACE, () -> {});
    }
  }

  private static Ending cut() {
    return Ending.broken("the engine ran this, but its results were cut from the output");
  }

  private void overhear(String line) {
    if (line.isBlank()) {
      return;
    } else if (current != null) {
      current.emit(new Event.Printed(line + "\n"));
    }
    chatter.add("  " + Words.line(line, KEPT_LINE_LENGTH));
    if (chatter.size() > KEPT_LINES) {
      chatter.removeFirst();
    }
  }
}
