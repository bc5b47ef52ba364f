package dev.troupe.frontend.editor;

import dev.troupe.framework.lunit.Lunit;
import dev.troupe.framework.lunit.report.BlockLog;
import dev.troupe.frontend.runner.RunHandle;
import dev.troupe.model.block.Recipe;
import dev.troupe.model.request.RunRequest;
import dev.troupe.model.result.RunListener;
import dev.troupe.model.result.RunResult;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs that are under way, which the editor hears of and can stop by name. */
final class ActiveRuns {
  private final SessionContext context;
  private final Catalog catalog;
  private final CatalogUpdater updater;
  private final FreshVerdicts fresh;
  private final Map<String, RunHandle> handles = new HashMap<>();
  private final AtomicInteger lastNumber = new AtomicInteger();

  ActiveRuns(SessionContext context, Catalog catalog, CatalogUpdater updater, FreshVerdicts fresh) {
    this.context = context;
    this.catalog = catalog;
    this.updater = updater;
    this.fresh = fresh;
  }

  RunSheet sheet(String run) {
    return new RunSheet(context.channel(), fresh, run, null);
  }

  /** A sheet for a pass of the continuous run {@code of}, or else for somebody else's run. */
  RunSheet unnamedSheet(@Nullable String of, RunRequest request) {
    String run = (of == null ? "other" : of) + "/" + lastNumber.incrementAndGet();
    var began = new Message.Began(run, of, request.mode() == Recipe.Mode.DEBUG);
    return new RunSheet(context.channel(), fresh, run, began);
  }

  /** The listeners that fill in a sheet. Any thread may ask for these, and for a sheet. */
  List<RunListener> view(RunSheet sheet, RunRequest request, boolean queues) {
    var view =
        new SessionRelay(context.thread(), new RunView(sheet, catalog, updater, request, queues));
    Consumer<String> log = line -> context.thread().execute(() -> sheet.print(null, line + "\n"));
    // The log comes first, since the view ends the sheet.
    return request.project().hasSuiteOf(Lunit.NAME)
        ? List.of(new BlockLog(request, log), view)
        : List.of(view);
  }

  void follow(RunSheet sheet, RunHandle handle) {
    handles.put(sheet.run(), handle);
    var _ =
        handle
            .result()
            .whenCompleteAsync(
                (_, fault) -> {
                  handles.remove(sheet.run());
                  if (fault != null) {
                    sheet.end(RunResult.TOOL_ERROR, List.of("this is a fault in Troupe: " + fault));
                  }
                },
                context.thread());
  }

  boolean has(String run) {
    return handles.containsKey(run);
  }

  void cancel(String run) {
    RunHandle handle = handles.get(run);
    if (handle != null) {
      handle.cancel();
    }
  }

  void cancelAll() {
    handles.values().forEach(RunHandle::cancel);
  }
}
