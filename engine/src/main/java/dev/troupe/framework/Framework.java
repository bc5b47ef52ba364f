package dev.troupe.framework;

import dev.troupe.model.block.Backend;
import dev.troupe.model.block.Host;
import dev.troupe.project.files.Globs;
import dev.troupe.project.files.Workspace;
import dev.troupe.source.typescript.Compiler;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The API that specs are written against. Its Luau face is {@code harness/frameworks/NAME.luau}. An
 * implementation has no state.
 *
 * <p>To find a file's framework, discovery asks every framework in turn, first {@link
 * #isImportedBy}, then {@link #isShapeOf}, then {@link #isConfiguredFor}. The first to say yes has
 * it.
 */
public interface Framework {
  /** What lest adds to its limit wherever a runtime or an engine has to start. */
  long START_UP_MS = 10_000;

  /** As users write it in a config. */
  String name();

  /** The globals that its specs see, unless their suite says otherwise. */
  Host usualHost();

  /**
   * The limit for each test, which is never tighter than under the framework's own runner. Most
   * have none.
   *
   * @param configured the project's {@code timeout_ms}
   */
  default long usualTimeoutMs(long configured, Backend backend, int specCount) {
    return Duration.ofMinutes(30).toMillis();
  }

  /** The options that each of its recipes starts with. */
  default Map<String, Object> options(Backend backend) {
    return Map.of();
  }

  /** A lock for its blocks, if they expect to have this backend to themselves. */
  default @Nullable String lockOn(Backend backend) {
    return null;
  }

  /** Whether the file is a spec that loads this framework. */
  default boolean isImportedBy(SpecCandidate file) {
    return false;
  }

  /** Whether a file that loads no framework is written as this one's specs are. */
  default boolean isShapeOf(SpecCandidate file) {
    return false;
  }

  /** Whether a file that shows no sign lies under a config of this framework. */
  default boolean isConfiguredFor(Workspace workspace, String path) {
    return false;
  }

  /**
   * In a project with no suites, whether a file that would be taken for its spec is plainly not
   * one.
   */
  default boolean rulesOut(SpecCandidate file) {
    return false;
  }

  /** Whether a roblox-ts file is one of its specs, as far as its name and text show. */
  default boolean claimsTypeScript(String path, String text) {
    return false;
  }

  /** Whether its own runner would take a file of this name for a spec. */
  default boolean fitsName(String path) {
    return false;
  }

  /** In a project with no suites, whether a file that is written for it runs. */
  default boolean runsUnasked(String path) {
    return true;
  }

  /** Whether its specs in a git submodule count as the project's. */
  default boolean entersSubmodules() {
    return false;
  }

  /**
   * Where the files would be that it loads with a spec, unasked. A change to one affects the spec.
   */
  default List<String> companionsOf(String spec) {
    return List.of();
  }

  /**
   * Gives its own specs their companions, and drops or adds some as its configs say.
   *
   * @param specs all that a suite holds so far, of any framework, in file order
   */
  default List<Spec> select(SuiteSearch search, List<Spec> specs) {
    return specs;
  }

  /**
   * The calls with which a project's own script starts it, as {@code function} or {@code
   * object.function}. That script is run up to the call, before each spec.
   */
  default Set<String> runnerCalls() {
    return Set.of();
  }

  /** Null if it has no snapshot files of its own. */
  default @Nullable SnapshotFormat snapshots() {
    return null;
  }

  /** Globs of the files that only serve its tests, and so are left out of coverage. */
  default List<String> supportFiles() {
    return List.of();
  }

  /** Whether its own runner measures every file that the {@code [coverage]} globs allow. */
  default boolean coversSupportFiles() {
    return false;
  }

  /**
   * The files of a suite that it has to itself, if the project at {@code root} has no suites and
   * uses it.
   */
  default @Nullable Globs ownSuiteIn(Path root) {
    return null;
  }

  /** Null unless its suites have to be built. A runner asks once, and keeps the answer. */
  default @Nullable SuiteBuilder newBuilder(Path cache, Compiler compiler) {
    return null;
  }
}
