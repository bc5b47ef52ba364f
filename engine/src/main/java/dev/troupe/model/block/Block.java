package dev.troupe.model.block;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The unit of scheduling: specs that share a fresh module cache and fresh globals.
 *
 * @param id unique in its run, and rising in plan order
 * @param label names the block for people, and in the history of timings
 */
public record Block(
    int id,
    String label,
    Recipe recipe,
    List<Target> targets,
    Placement placement,
    @Nullable Seeding seeding,
    @Nullable Mutation mutation) {
  public Block {
    targets = List.copyOf(targets);
  }

  public Block(int id, String label, Recipe recipe, List<Target> targets, Placement placement) {
    this(id, label, recipe, targets, placement, null, null);
  }

  public Block under(int newId, Seeding newSeeding) {
    return new Block(newId, label, recipe, targets, placement, newSeeding, mutation);
  }

  public Block renumbered(int newId) {
    return new Block(newId, label, recipe, targets, placement, seeding, mutation);
  }

  public Block placed(Placement other) {
    return new Block(id, label, recipe, targets, other, seeding, mutation);
  }

  public boolean mutates(String path) {
    return mutation != null && mutation.path().equals(path);
  }

  /**
   * Where and when a block may run.
   *
   * @param needs what a worker must offer: the backend's name, and perhaps {@link #LOCAL}
   * @param lock blocks of a run with the same lock run one at a time, in plan order
   * @param expectedMicros how long it took before, or 0 if that is unknown
   * @param weight orders the blocks whose time is unknown
   */
  public record Placement(
      Set<String> needs, @Nullable String lock, long expectedMicros, long weight) {
    /** The capability of being on the machine that holds the project. */
    public static final String LOCAL = "local";

    public Placement {
      needs = Set.copyOf(needs);
    }
  }
}
