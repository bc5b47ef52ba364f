package dev.troupe.pipeline.reporter;

import dev.troupe.model.block.Block;
import dev.troupe.model.block.Event;
import dev.troupe.model.block.Failure;
import dev.troupe.model.block.Target;
import dev.troupe.model.plan.SourcePositions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes one attempt's events, which speak of compiled modules, speak of their sources. */
final class CompiledEvents {
  private final Block block;
  private final List<SourcePositions> positions;
  private @Nullable String module;

  CompiledEvents(Block block, List<SourcePositions> positions) {
    this.block = block;
    this.positions = positions;
  }

  Event inSource(Event event) {
    return positions.isEmpty() ? event : translate(event);
  }

  private Failure inSource(Failure failure) {
    return new Failure(
        failure.type(),
        inText(failure.message()),
        failure.expected(),
        failure.received(),
        failure.trace() == null ? null : inText(failure.trace()),
        failure.difference(),
        failure.mismatches());
  }

  private Event translate(Event event) {
    return switch (event) {
      case Event.SpecStarted(var path) -> new Event.SpecStarted(enter(path));
      case Event.Declared it when module != null ->
          new Event.Declared(
              it.id(), it.parent(), it.group(), it.name(), lineOf(module, it.line()), it.facts());
      case Event.TestFailed it ->
          new Event.TestFailed(it.id(), it.ms(), inSource(it.failure()), it.origin());
      case Event.Faulted it -> new Event.Faulted(it.name(), inSource(it.failure()));
      case Event.Doubted it -> new Event.Doubted(it.id(), it.kind(), inSource(it.cause()));
      case Event.Lingered it when it.failure() != null ->
          new Event.Lingered(it.id(), it.text(), inSource(it.failure()));
      default -> event;
    };
  }

  private String enter(String path) {
    for (Target target : block.targets()) {
      if (target.loadedPath().equals(path)) {
        module = target.path().equals(path) ? null : path;
        return target.path();
      }
    }
    return path;
  }

  private int lineOf(String of, int line) {
    return positions.stream().mapToInt(known -> known.lineOf(of, line)).max().orElse(0);
  }

  private String inText(String text) {
    String translated = text;
    for (SourcePositions known : positions) {
      translated = known.inText(translated);
    }
    return translated;
  }
}
