package dev.troupe.model.block;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of one attempt's events.
 *
 * @param attempt counts from 1, through requeues and retries
 * @param sequence how many events of the attempt came before these
 * @param ending present on the last stretch
 * @param micros how long the attempt has taken so far
 */
public record Progress(
    int block,
    int attempt,
    int sequence,
    List<Event> events,
    @Nullable Ending ending,
    long micros) {
  public Progress {
    events = List.copyOf(events);
  }

  public Progress endedAs(Ending other) {
    return new Progress(block, attempt, sequence, events, other, micros);
  }
}
