package dev.troupe.pipeline.supervisor;

import dev.troupe.framework.lest.Lest;
import dev.troupe.model.block.Backend;
import dev.troupe.model.block.Block;
import dev.troupe.model.block.Host;
import dev.troupe.model.block.Recipe;
import dev.troupe.model.block.Target;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** First attempts of blocks that hold nothing but a placement. */
public final class Tickets {
  private Tickets() {}

  public static Ticket of(int id, long expectedMicros) {
    return of(id, expectedMicros, Backend.NATIVE, null);
  }

  public static Ticket of(
      int id, long expectedMicros, Backend backend, @Nullable String lock, String... moreNeeds) {
    var recipe =
        new Recipe(
            "unit",
            backend,
            Lest.NAME,
            Host.PLAIN,
            Recipe.Mode.RUN,
            List.of(),
            5000,
            null,
            new Recipe.Requires(Map.of(), null),
            new Recipe.Machine(64, true),
            Map.of());
    var needs = new HashSet<>(List.of(moreNeeds));
    needs.add(backend.toString());
    String path = id + ".spec.luau";
    return new Ticket(
        new Block(
            id,
            path,
            recipe,
            List.of(Target.whole(path)),
            new Block.Placement(needs, lock, expectedMicros, 0)),
        1);
  }
}
