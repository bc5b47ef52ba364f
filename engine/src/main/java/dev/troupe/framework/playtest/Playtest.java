package dev.troupe.framework.playtest;

import dev.troupe.framework.Framework;
import dev.troupe.framework.SuiteBuilder;
import dev.troupe.model.block.Backend;
import dev.troupe.model.block.Host;
import dev.troupe.source.typescript.Compiler;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Plays a game that has no tests. Its specs are Rojo projects and place files. */
public final class Playtest implements Framework {
  public static final String NAME = "playtest";

  /** Twice what the engine lets a script run without yielding. */
  private static final long SECOND_LIMIT_MS = 20_000;

  private final List<Framework> others;

  /** A script that starts one of the {@code others} is no part of the game. */
  public Playtest(List<Framework> others) {
    this.others = List.copyOf(others);
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Host usualHost() {
    return Host.ROBLOX;
  }

  /** The limit is for each virtual second. */
  @Override
  public long usualTimeoutMs(long configured, Backend backend, int specCount) {
    return Math.max(configured, SECOND_LIMIT_MS);
  }

  @Override
  public SuiteBuilder newBuilder(Path cache, Compiler compiler) {
    Set<String> calls =
        others.stream().flatMap(it -> it.runnerCalls().stream()).collect(Collectors.toSet());
    return new PlaceFinder(calls);
  }
}
