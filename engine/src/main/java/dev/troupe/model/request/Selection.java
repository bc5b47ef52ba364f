package dev.troupe.model.request;

import dev.troupe.model.block.Backend;
import dev.troupe.model.block.Target;
import dev.troupe.project.config.Suite;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which tests to run. Each part narrows the others.
 *
 * @param suites by name; with none, the default ones
 * @param targets spec files or folders; with none, every spec
 * @param backend replaces each suite's own
 * @param failedOnly only the tests that failed when they last ran
 * @param watching leaves out the suites that need a game engine
 */
public record Selection(
    List<String> suites,
    List<Target> targets,
    @Nullable String filter,
    @Nullable Backend backend,
    @Nullable Shard shard,
    boolean failedOnly,
    @Nullable Changes changes,
    boolean watching) {

  public static final Selection DEFAULT =
      new Selection(List.of(), List.of(), null, null, null, false, null, false);

  /** Every spec of these suites, on {@code backend} or else each on its own. */
  public static Selection of(List<Suite> suites, @Nullable Backend backend) {
    return new Selection(
        suites.stream().map(Suite::name).toList(),
        List.of(),
        null,
        backend,
        null,
        false,
        null,
        false);
  }

  /** Part {@code index} of {@code count}, from 1. */
  public record Shard(int index, int count) {
    /** Whether the item at a position, from 0, is dealt to this part. */
    public boolean holds(int position) {
      return position % count == index - 1;
    }
  }

  /** Only the blocks that these changes can affect. */
  public sealed interface Changes {}

  public record SinceRevision(String ref) implements Changes {}

  /** What was saved since the last run. Those that are {@code added} may be new files. */
  public record InPaths(Set<String> paths, Set<String> added) implements Changes {}

  /** Whether it may leave out whole specs of the suites that it selects. */
  public boolean isPartial() {
    return isPartialBesidesShard() || (shard != null && shard.count > 1);
  }

  /** Whether all the shards together may leave out whole specs. */
  public boolean isPartialBesidesShard() {
    return !targets.isEmpty() || failedOnly || changes != null;
  }
}
