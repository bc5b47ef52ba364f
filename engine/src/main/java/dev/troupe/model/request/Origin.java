package dev.troupe.model.request;

import org.jspecify.annotations.Nullable;

/**
 * Who asked for a run, so that an editor can tell its own runs from those of others.
 *
 * @param session names an editor's session
 * @param watch names the continuous run that this is a pass of
 */
public record Origin(long session, @Nullable String watch) {
  public static final Origin COMMAND_LINE = new Origin(0, null);

  /**
   * A run that is a means to an end, such as judging mutants. It writes no snapshot or history, and
   * no editor hears of it.
   */
  public static final Origin EXPERIMENT = new Origin(-1, null);

  public boolean isExperiment() {
    return session == EXPERIMENT.session;
  }
}
