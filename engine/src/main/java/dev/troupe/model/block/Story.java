package dev.troupe.model.block;

import java.util.List;

/**
 * What happened in the world of a test that failed.
 *
 * @param lines the latest joins, remotes, service calls and injected faults, in order
 * @param faults the ids of all the faults that chaos injected
 */
public record Story(List<String> lines, List<String> faults) {
  public Story {
    lines = List.copyOf(lines);
    faults = List.copyOf(faults);
  }
}
