package dev.troupe.frontend.editor;

import dev.troupe.frontend.runner.Runner;
import dev.troupe.frontend.watch.FileWatcher;
import dev.troupe.input.ToolError;
import dev.troupe.model.result.RunResult;
import dev.troupe.model.result.Words;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** One editor and one project. One thread puts requests, saves and news of runs in order. */
public final class EditorSession {
  static final int PROTOCOL = 1;

  private static final AtomicLong LAST_ID = new AtomicLong();

  /** A save often comes as several changes. */
  private static final Executor AFTER_SAVE =
      CompletableFuture.delayedExecutor(25, TimeUnit.MILLISECONDS);

  /** Where a session runs. */
  public record Setting(
      Runner runner, Path directory, Map<String, String> environment, String version) {}

  private record Parts(
      Catalog catalog, CatalogUpdater lister, EditorRuns runs, FreshVerdicts fresh) {}

  private final BlockingQueue<Runnable> tasks = new LinkedBlockingQueue<>();
  private final Deque<Runnable> cleanUp = new ArrayDeque<>();

  /** The paths that have yet to be dealt with, and when each was last reported. */
  private final Map<String, Instant> changes = new HashMap<>();

  private final Setting setting;
  private final Channel channel;
  private @Nullable Parts parts;
  private final CompletableFuture<Integer> over = new CompletableFuture<>();

  public EditorSession(Setting setting, Consumer<String> output) {
    this.setting = setting;
    channel = new Channel(output);
  }

  /**
   * Serves until the input ends, and returns the exit code.
   *
   * @param retired completes when the editor should move to another runner
   */
  public int serve(
      Consumer<IntConsumer> input, CompletableFuture<?> interrupt, CompletableFuture<?> retired) {
    channel.send(new Message.Hello(PROTOCOL, setting.version));
    input.accept(
        Channel.lines(
            line -> post(() -> handle(Channel.parse(line))), () -> post(() -> over.complete(0))));
    var _ = interrupt.thenRun(() -> post(() -> over.complete(RunResult.INTERRUPTED)));
    // A runner that is being stopped also retires, a moment before it interrupts its calls.
    // Waiting on it alone would keep this session in memory for as long as the runner lives.
    var _ =
        CompletableFuture.anyOf(retired, over)
            .thenRunAsync(
                () -> post(() -> channel.send(new Message.Outdated())),
                CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS));
    try {
      while (!over.isDone()) {
        if (tasks.isEmpty()) {
          channel.flush();
        }
        perform(tasks.take());
      }
      return over.join();
    } catch (InterruptedException _) {
      return RunResult.INTERRUPTED;
    } finally {
      over.complete(RunResult.INTERRUPTED);
      cleanUp.forEach(Runnable::run);
      channel.flush();
    }
  }

  private void post(Runnable task) {
    if (!over.isDone()) {
      tasks.add(task);
    }
  }

  private void perform(Runnable task) {
    try {
      task.run();
    } catch (ToolError e) {
      channel.send(new Message.Rejected(Words.sentence(String.valueOf(e.getMessage()))));
    }
  }

  private void handle(Request request) {
    switch (request) {
      case Request.Open open -> open(open);
      case Request.Refresh _ -> refresh();
      case Request.Edit(var path, var text) -> opened().lister.edited(path, text);
      case Request.Run run -> {
        // An editor saves just before it runs.
        applyChanges();
        opened().runs.start(run);
      }
      case Request.Cancel(var run) -> opened().runs.cancel(run);
    }
  }

  private Parts opened() {
    if (parts == null) {
      throw new ToolError("the first request must be \"open\"");
    }
    return parts;
  }

  private void open(Request.Open request) {
    if (parts != null) {
      throw new ToolError("the project is already open");
    } else if (request.protocol() != PROTOCOL) {
      throw new ToolError(
          "this Troupe speaks protocol " + PROTOCOL + ", not " + request.protocol());
    }
    var context =
        new SessionContext(
            LAST_ID.incrementAndGet(),
            setting.runner,
            setting.directory,
            setting.environment,
            request.settings(),
            this::post,
            channel);
    var catalog = new Catalog(channel);
    var lister = new CatalogUpdater(context, catalog);
    var fresh = new FreshVerdicts(context);
    var runs = new EditorRuns(context, catalog, lister, fresh);
    parts = new Parts(catalog, lister, runs, fresh);
    lister.onProgress(runs::followListing);
    cleanUp.addAll(List.of(setting.runner.observe(runs), runs::cancelOwn, lister::cancel));
    cleanUp.add(setting.runner.lunit().lend(setting.directory, request.settings()));
    perform(() -> cleanUp.add(new FileWatcher(setting.directory, new Saves())::close));
    lister.refresh();
    new StudioWatch(context, catalog::inventory).poll();
  }

  private void refresh() {
    opened().lister.refresh();
    opened().runs.followSpecs();
  }

  private void applyChanges() {
    Map<String, Instant> heard = Map.copyOf(changes);
    changes.clear();
    if (!heard.isEmpty()) {
      opened().lister.changed(heard.keySet());
      opened().runs.followSpecs();
      SpecInventory inventory = opened().catalog.inventory();
      if (inventory != null) {
        opened().fresh.changed(heard, inventory);
      }
    }
  }

  private final class Saves implements FileWatcher.Listener {
    @Override
    public void changed(String path) {
      Instant now = Instant.now();
      post(
          () -> {
            if (changes.put(path, now) == null && changes.size() == 1) {
              AFTER_SAVE.execute(() -> post(EditorSession.this::applyChanges));
            }
          });
    }

    @Override
    public void overflowed() {
      post(EditorSession.this::refresh);
      post(() -> opened().fresh.outdateAll());
    }

    @Override
    public void stopped(String reason) {
      post(() -> channel.send(new Message.Rejected("The tree no longer follows saves: " + reason)));
    }
  }
}
