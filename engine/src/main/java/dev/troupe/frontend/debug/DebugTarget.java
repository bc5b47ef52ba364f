package dev.troupe.frontend.debug;

import static java.util.Objects.requireNonNull;

import dev.troupe.backend.harness.Values;
import dev.troupe.input.ToolError;
import dev.troupe.luau.LuauException;
import dev.troupe.model.plan.DebugLink;
import dev.troupe.model.plan.Plan;
import dev.troupe.model.result.RunListener;
import dev.troupe.project.files.Paths;
import dev.troupe.project.files.Workspace;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * The run that is being debugged, as its adapter sees it. A stopped VM waits here for commands,
 * which {@code debugger/types.luau} describes. Thread-safe.
 */
final class DebugTarget implements DebugLink, RunListener {
  /** A blank {@code condition} or {@code logMessage} is none. */
  record LineBreakpoint(int line, String condition, String logMessage) {}

  /** {@code file} is null for code that has none, such as what {@code loadstring} made. */
  record Call(String name, @Nullable Path file, int line) {}

  /**
   * @param calls innermost first
   */
  record Stop(String reason, @Nullable String text, @Nullable String realm, List<Call> calls) {}

  /** Hears the VM, on its thread. */
  interface Listener {
    void stopped(Stop stop);

    void logged(String line);
  }

  private record Command(Map<String, Object> fields, CompletableFuture<Object> reply) {}

  private final Listener listener;
  private final Map<Path, List<LineBreakpoint>> breakpoints = new ConcurrentHashMap<>();
  private final BlockingQueue<Command> commands = new LinkedBlockingQueue<>();
  private final AtomicBoolean pauses = new AtomicBoolean();
  private final CompletableFuture<SourcePlaces> places = new CompletableFuture<>();
  private volatile Runnable callHook = () -> {};
  private volatile boolean stopsOnFailure;
  private boolean isOver;
  private @Nullable Stop stop;

  /** These two belong to the VM's thread. */
  private @Nullable Command current;

  private List<Call> lastCalls = List.of();

  DebugTarget(Listener listener) {
    this.listener = listener;
  }

  void setBreakpoints(Path file, List<LineBreakpoint> wanted) {
    breakpoints.put(file, wanted);
    callHook.run();
  }

  void stopOnFailure(boolean isOn) {
    stopsOnFailure = isOn;
  }

  void pause() {
    pauses.set(true);
    callHook.run();
  }

  synchronized @Nullable Stop stop() {
    return stop;
  }

  /**
   * Asks the stopped VM a question. The answer fails with a {@link ToolError} that says why there
   * is none.
   */
  synchronized CompletableFuture<Object> ask(Map<String, Object> question) {
    var reply = new CompletableFuture<>();
    if (stop == null) {
      reply.completeExceptionally(new ToolError("the tests are running; pause them first"));
    } else {
      commands.add(new Command(question, reply));
    }
    return reply;
  }

  /** {@code how} is {@code continue}, or a step {@code in}, {@code over} or {@code out}. */
  synchronized void resume(String how) {
    if (stop != null) {
      stop = null;
      commands.add(new Command(Map.of("kind", how), new CompletableFuture<>()));
    }
  }

  @Override
  public void planned(Workspace workspace, Plan plan) {
    places.complete(SourcePlaces.of(workspace, plan));
  }

  /** Lets the VM go for good, so that it sees that its run has ended. */
  synchronized void release() {
    isOver = true;
    places.complete(new SourcePlaces(Path.of(""), Map.of()));
    resume("continue");
  }

  @Override
  public void attach(Runnable newCallHook) {
    callHook = newCallHook;
  }

  @Override
  public List<?> answer(List<? extends @Nullable Object> question) {
    var values = new Values(question);
    return switch (values.text(0)) {
      case "settings" -> List.of(settings());
      case "stopped" ->
          stopAt(
              new Stop(
                  values.text(1),
                  values.optionalText(2),
                  values.optionalText(3),
                  ((List<?>) requireNonNull(values.at(4))).stream().map(this::callOf).toList()));
      case "answer" -> {
        CompletableFuture<Object> reply = requireNonNull(current).reply;
        var _ =
            values.flag(1)
                ? reply.complete(requireNonNull(values.at(2)))
                : reply.completeExceptionally(new ToolError(values.text(2)));
        yield nextCommand();
      }
      default -> {
        listener.logged(values.text(1));
        yield List.of();
      }
    };
  }

  private Map<String, Object> settings() {
    var byModule = new HashMap<String, List<Object>>();
    breakpoints.forEach(
        (file, wanted) -> {
          for (LineBreakpoint breakpoint : wanted) {
            SourcePlaces.Place place = places.join().inModule(file, breakpoint.line);
            var fields =
                new HashMap<String, Object>(
                    Map.of(
                        "line",
                        place.line(),
                        "condition",
                        breakpoint.condition,
                        "logMessage",
                        breakpoint.logMessage));
            fields.values().removeIf(value -> value.toString().isBlank());
            byModule.computeIfAbsent(place.path(), _ -> new ArrayList<>()).add(fields);
          }
        });
    return Map.of(
        "breakpoints",
        byModule,
        "stopsOnFailure",
        stopsOnFailure,
        "pauses",
        pauses.getAndSet(false));
  }

  private Call callOf(Object frame) {
    Map<?, ?> fields = (Map<?, ?>) frame;
    SourcePlaces known = places.join();
    SourcePlaces.Place place =
        known.inSource(
            String.valueOf(fields.get("module")),
            ((Number) requireNonNull(fields.get("line"))).intValue());
    Path file =
        new File(known.root().toFile(), place.path()).isFile()
            ? known.root().resolve(place.path()).normalize()
            : null;
    String name = String.valueOf(fields.get("name"));
    return new Call(name.isEmpty() ? Paths.name(place.path()) : name, file, place.line());
  }

  private List<?> stopAt(Stop reached) {
    // One line of TypeScript may be several of Luau.
    if (reached.reason.equals("step") && reached.calls.equals(lastCalls)) {
      return List.of(requireNonNull(current).fields);
    }
    synchronized (this) {
      if (isOver) {
        return List.of(Map.of("kind", "continue"));
      }
      stop = reached;
    }
    lastCalls = reached.calls;
    listener.stopped(reached);
    return nextCommand();
  }

  private List<?> nextCommand() {
    try {
      current = commands.take();
      return List.of(current.fields);
    } catch (InterruptedException _) {
      throw new LuauException("cancelled");
    }
  }
}
