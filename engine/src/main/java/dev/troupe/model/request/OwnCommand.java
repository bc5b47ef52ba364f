package dev.troupe.model.request;

import java.util.List;

/**
 * A request's option that {@code troupe run} cannot give, so that only its own command repeats the
 * run.
 */
public interface OwnCommand {
  /** The command's name and the arguments that give this option. */
  List<String> words();
}
