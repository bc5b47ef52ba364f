package dev.troupe.project.config;

import dev.troupe.model.block.Backend;
import dev.troupe.model.block.Host;
import dev.troupe.project.files.Globs;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A named set of specs with one backend. A null is a key that the config leaves to its default.
 *
 * @param implicit whether the config has no suites, so that this one stands for whatever is found
 * @param groups ordered lists of specs that share a block
 * @param inputs the files that the specs read as they run
 * @param live whether an open Studio may be used
 */
public record Suite(
    String name,
    boolean implicit,
    Globs include,
    Globs exclude,
    Backend backend,
    boolean byDefault,
    @Nullable String framework,
    @Nullable Host host,
    List<String> setup,
    List<List<String>> groups,
    @Nullable Boolean parallel,
    @Nullable Globs inputs,
    boolean live,
    @Nullable Long timeoutMs,
    int retries,
    Place place) {

  public boolean holds(String path) {
    return include.matches(path) && !exclude.matches(path);
  }

  public Suite on(Backend other) {
    return new Suite(
        name, implicit, include, exclude, other, byDefault, framework, host, setup, groups,
        parallel, inputs, live, timeoutMs, retries, place);
  }

  public Suite embedded() {
    return on(Backend.NATIVE);
  }

  public Suite of(String other) {
    return new Suite(
        name, implicit, include, exclude, backend, byDefault, other, host, setup, groups, parallel,
        inputs, live, timeoutMs, retries, place);
  }

  public Suite without(Set<String> paths) {
    var patterns = new ArrayList<>(exclude.patterns());
    paths.forEach(path -> patterns.add(Globs.literal(path)));
    return new Suite(
        name,
        implicit,
        include,
        Globs.of(patterns),
        backend,
        byDefault,
        framework,
        host,
        setup,
        groups,
        parallel,
        inputs,
        live,
        timeoutMs,
        retries,
        place);
  }
}
