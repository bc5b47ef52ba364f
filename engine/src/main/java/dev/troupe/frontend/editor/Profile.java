package dev.troupe.frontend.editor;

import dev.troupe.framework.lunit.Lunit;
import dev.troupe.input.Spelling;
import dev.troupe.input.ToolError;
import dev.troupe.model.block.Backend;
import dev.troupe.project.config.Suite;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The ways that an editor can run tests. */
enum Profile {
  HEADLESS("headless", "Run headless", null),
  HEADLESS_FULL("headless-full", "Run headless (Full)", null),
  LUNE("lune", "Run with Lune", Backend.LUNE),
  LUNE_FULL("lune-full", "Run with Lune (Full)", Backend.LUNE),
  STUDIO("studio", "Run in Roblox Studio", Backend.STUDIO),
  CLOUD("cloud", "Run on Open Cloud", Backend.CLOUD),
  GARGANTUAN("gargantuan", "Run with Gargantuan", Backend.GARGANTUAN),
  FARM("farm", "Run on the farm", null);

  private final String id;
  private final String label;
  private final @Nullable Backend backend;

  Profile(String id, String label, @Nullable Backend backend) {
    this.id = id;
    this.label = label;
    this.backend = backend;
  }

  static Profile named(String id) {
    List<String> ids = idsOf(List.of(values()));
    if (!ids.contains(id)) {
      throw new ToolError(Spelling.unknown("profile", id, ids));
    }
    return values()[ids.indexOf(id)];
  }

  static List<String> idsOf(Collection<Profile> profiles) {
    return profiles.stream().map(profile -> profile.id).toList();
  }

  /** What replaces each suite's own backend, if anything does. */
  @Nullable Backend backend() {
    return backend;
  }

  boolean isFull() {
    return this == HEADLESS_FULL || this == LUNE_FULL;
  }

  /** A suite that needs a runtime or an engine stays there, and any other may be taken to one. */
  boolean admits(Suite suite) {
    if (backend == null) {
      return !suite.backend().isEngine();
    }
    boolean isPortable = suite.backend() == Backend.NATIVE || Lunit.NAME.equals(suite.framework());
    return suite.backend() == backend
        || (isPortable && (backend == Backend.LUNE || backend == Backend.STUDIO));
  }

  /** Choosing the profile of an engine is as good as naming the suites that need that engine. */
  boolean runsUnasked(Suite suite) {
    return admits(suite)
        && (suite.byDefault() || (suite.backend() == backend && suite.backend().isEngine()));
  }

  Message.Offer offer() {
    return new Message.Offer(
        id,
        label,
        backend == null || !backend.isEngine(),
        this == HEADLESS || this == HEADLESS_FULL);
  }
}
