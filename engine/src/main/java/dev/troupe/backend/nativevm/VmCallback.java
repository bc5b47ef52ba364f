package dev.troupe.backend.nativevm;

import static java.util.Objects.requireNonNull;

import dev.troupe.backend.harness.EventDecoder;
import dev.troupe.backend.harness.Harness;
import dev.troupe.backend.harness.Job;
import dev.troupe.backend.harness.Questions;
import dev.troupe.backend.harness.TouchRecorder;
import dev.troupe.backend.harness.Values;
import dev.troupe.input.ToolError;
import dev.troupe.luau.Chunk;
import dev.troupe.luau.LuauException;
import dev.troupe.luau.LuauVm;
import dev.troupe.model.block.Event;
import dev.troupe.model.block.Mutation;
import dev.troupe.model.block.Recipe;
import dev.troupe.model.block.Touch;
import dev.troupe.model.plan.DebugLink;
import dev.troupe.pipeline.worker.Attempt;
import dev.troupe.project.files.Source;
import dev.troupe.source.syntax.Chunks;
import dev.troupe.source.syntax.ProbedSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Answers the calls that {@code backends/native.luau} makes for one attempt. */
final class VmCallback implements LuauVm.Callback {
  /**
   * Native code for a byte of bytecode takes about a quarter of a microsecond to generate. This
   * ratio spends at most a tenth of a block's hot time on it up front; the VM finds any other hot
   * function as it runs.
   */
  private static final double BYTES_PER_HOT_MICRO = 0.4;

  /** With less hot time than this, even a little native code costs more than it gains. */
  private static final long WORTHWHILE_MICROS = 6000;

  private final Attempt attempt;
  private final @Nullable DebugLink debugger;
  private final Questions questions;
  private final @Nullable TouchRecorder recorder;
  private final Map<String, Chunk> modules;
  private final boolean coverage;
  private long nativeBudget;
  private @Nullable Chunk mutant;

  /** A run's modules by id, so that only the first load of each asks the cache by content. */
  private record Loaded(Map<String, Chunk> plain, Map<String, Chunk> covered) {}

  VmCallback(Attempt attempt, @Nullable DebugLink debugger, long hotMicros) {
    this.debugger = debugger;
    this.attempt = attempt;
    questions = new Questions(attempt.workspace(), attempt.block());
    // A farm's node has only some of the project's files, and a mutant is not the project's code.
    recorder =
        attempt.workspace().isFenced() || attempt.block().mutation() != null
            ? null
            : new TouchRecorder(attempt.workspace(), attempt.block().recipe());
    questions.tell(recorder);
    coverage = attempt.block().recipe().mode() == Recipe.Mode.COVER;
    var loaded =
        attempt
            .workspace()
            .derived(
                Loaded.class,
                Loaded.class,
                () -> new Loaded(new ConcurrentHashMap<>(), new ConcurrentHashMap<>()));
    modules = debugger != null ? new HashMap<>() : coverage ? loaded.covered : loaded.plain;
    nativeBudget = hotMicros < WORTHWHILE_MICROS ? 0 : (long) (hotMicros * BYTES_PER_HOT_MICRO);
  }

  @Override
  public List<?> call(List<@Nullable Object> arguments) {
    var values = new Values(arguments);
    return switch (values.text(0)) {
      case "job" -> List.of(Job.of(attempt.block()));
      case "harness" ->
          LuauVm.loadable(
              Harness.chunkOf(values.text(1)), "@" + Harness.fileOf(values.text(1)), false, false);
      case "debug" -> requireNonNull(debugger).answer(arguments.subList(1, arguments.size()));
      case "module" -> module(values.text(1));
      default -> {
        Event event = EventDecoder.decode(values);
        if (event == null) {
          yield questions.answer(values, attempt::missed);
        }
        List<Touch> touched =
            event instanceof Event.Done && recorder != null ? recorder.touched() : null;
        if (touched != null) {
          attempt.emit(new Event.Touched(touched));
        }
        attempt.emit(event);
        yield List.of();
      }
    };
  }

  private List<?> module(String id) {
    if (recorder != null) {
      recorder.loaded(id);
    }
    Mutation mutation = attempt.block().mutation();
    if (mutation != null && mutation.path().equals(id)) {
      // A mutant is of no use to any other run, so no cache keeps it.
      mutant =
          mutant != null
              ? mutant
              : Chunk.compile(mutation.applyTo(attempt.workspace().read(id).bytes()), false);
      return LuauVm.loadable(mutant, "@" + id, false, false);
    }
    Chunk chunk = modules.get(id);
    if (chunk == null) {
      try {
        Source source = attempt.workspace().read(id);
        chunk =
            debugger != null
                ? Chunk.compile(source.bytes(), Chunk.Purpose.DEBUGGING)
                : coverage ? ProbedSource.forVm(source).chunk() : Chunks.of(source);
      } catch (ToolError e) {
        throw new LuauException(String.valueOf(e.getMessage()));
      }
      modules.put(id, chunk);
    }
    boolean generate = chunk.hasLoops() && chunk.size() <= nativeBudget;
    nativeBudget -= generate ? chunk.size() : 0;
    return LuauVm.loadable(chunk, "@" + id, generate, false);
  }
}
