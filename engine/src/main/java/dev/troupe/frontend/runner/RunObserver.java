package dev.troupe.frontend.runner;

import dev.troupe.model.request.RunRequest;
import dev.troupe.model.result.RunListener;
import java.util.List;
import java.util.concurrent.CompletionStage;

/** Listens in on runs that others start, as an editor does on those of a terminal. */
public interface RunObserver {
  /**
   * The listeners to add to a run that is about to start. They must not block or throw, since the
   * run is somebody else's.
   */
  List<RunListener> listenersFor(RunRequest request, CompletionStage<RunHandle> started);
}
