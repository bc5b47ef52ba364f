package dev.troupe.model.request;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a run uses a farm.
 *
 * @param url replaces the config's
 * @param only no local workers, and so no falling back on them
 * @param never no farm, whatever the config says
 * @param labels that a node must have
 * @param variables the names of those that travel with the run
 * @param listsFiles whether to name each file that is sent
 */
public record FarmUse(
    @Nullable String url,
    boolean only,
    boolean never,
    List<String> labels,
    List<String> variables,
    boolean listsFiles) {
  public static final FarmUse AS_CONFIGURED =
      new FarmUse(null, false, false, List.of(), List.of(), false);
}
