package dev.troupe.farm.api;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.troupe.model.block.Progress;
import dev.troupe.pipeline.supervisor.Ticket;
import dev.troupe.project.files.Resources;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The small messages of the API, and the terms that both of its sides keep. */
public final class Api {
  /** A verdict is the same everywhere only if the harness is, so versions must be equal. */
  public static final String VERSION = Resources.text("troupe/version.txt").strip();

  public static final String VERSION_HEADER = "Troupe-Version";

  /** A file travels in blobs of at most this size. */
  public static final int BLOB_BYTES = 1 << 20;

  /** One message takes blobs until it holds this much. */
  public static final int BATCH_BYTES = 4 << 20;

  /** What may name a node, a label or a run. */
  public static final Pattern NAME = Pattern.compile("[\\w.=-]{1,64}");

  private Api() {}

  /** The capability that stands for a label. */
  public static String label(String name) {
    return "label:" + name;
  }

  /** Slots that are alike. A capability is a backend's name or a {@link #label}. */
  public record Slots(Set<String> capabilities, int count) {
    public Slots {
      capabilities = Set.copyOf(capabilities);
    }
  }

  public record Capacity(List<Slots> slots) {
    public static final Capacity NONE = new Capacity(List.of());

    public Capacity {
      slots = List.copyOf(slots);
    }
  }

  public record Hashes(List<String> hashes) {
    public Hashes {
      hashes = List.copyOf(hashes);
    }
  }

  /** Content by its hash. */
  public record Blobs(Map<String, byte[]> blobs) {
    public Blobs {
      blobs = Map.copyOf(blobs);
    }

    /** The first of {@code hashes}, and as many more as fill one message. */
    public static Blobs batch(Collection<String> hashes, Function<String, byte[]> content) {
      var batch = new HashMap<String, byte[]>();
      long size = 0;
      for (Iterator<String> rest = hashes.iterator(); rest.hasNext() && size < BATCH_BYTES; ) {
        size += batch.computeIfAbsent(rest.next(), content).length;
      }
      return new Blobs(batch);
    }
  }

  /**
   * Blocks for the farm. With none it shows that the client is still there.
   *
   * @param sequence counts from 1, so that sending it twice is safe
   * @param received the last update that the farm may now forget
   * @param verdicts on attempts that have ended; may be left out
   */
  public record Submission(
      long sequence, long received, List<Ticket> tickets, List<AttemptVerdict> verdicts) {
    public Submission {
      tickets = List.copyOf(tickets);
      verdicts = List.copyOf(requireNonNullElse(verdicts, List.of()));
    }

    public Submission(long sequence, long received, List<Ticket> tickets) {
      this(sequence, received, tickets, List.of());
    }
  }

  /** Closes a run, with the client's verdict on it and on its last attempts. */
  public record Farewell(RunSummary summary, List<AttemptVerdict> verdicts) {
    public Farewell {
      requireNonNull(summary);
      verdicts = List.copyOf(verdicts);
    }
  }

  /**
   * One line of a run's events. A block that ends as cancelled is being given back.
   *
   * @param sequence counts from 1
   * @param capacity present at first, and whenever it changes
   * @param trouble why a node has been left out of it
   */
  public record Update(
      long sequence,
      @Nullable Capacity capacity,
      @Nullable String trouble,
      List<Progress> progress) {
    public Update {
      progress = List.copyOf(progress);
    }
  }

  /** The body of every refusal. */
  public record Problem(String error) {}
}
