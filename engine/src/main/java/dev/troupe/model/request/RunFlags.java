package dev.troupe.model.request;

import java.util.List;

/** A request's option that {@code troupe run} gives, and that a repeat of the run needs too. */
public interface RunFlags {
  List<String> flags();
}
