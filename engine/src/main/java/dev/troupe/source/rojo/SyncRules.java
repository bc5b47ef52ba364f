package dev.troupe.source.rojo;

import dev.troupe.project.files.Globs;
import dev.troupe.project.files.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the project files above a path say about reading it.
 *
 * @param projects those files, outermost first
 */
record SyncRules(
    List<String> projects, List<Ignore> ignores, List<Sync> syncs, boolean legacyScripts) {
  static final SyncRules NONE = new SyncRules(List.of(), List.of(), List.of(), true);

  /** A run of stars that is not a whole {@code **}. */
  private static final Pattern STARS = Pattern.compile("(?<![^/{,])\\*\\*(?![^/},])|(\\*+)");

  /** For folders that no project describes, where a project file is only a neighbour. */
  static final SyncRules LOOSE =
      new SyncRules(
          List.of(),
          List.of(new Ignore(Glob.of("", "*.project.{json,jsonc}"), false)),
          List.of(),
          true);

  /** A glob of the project file in {@code folder}. */
  record Glob(String folder, Globs globs) {
    /** In Rojo's globs one star crosses folders too. */
    static Glob of(String folder, String written) {
      return new Glob(
          folder,
          Globs.of(
              STARS
                  .matcher(written)
                  .replaceAll(stars -> stars.group(1) == null ? "**" : "{*,*/**/*}")));
    }

    boolean matches(String path) {
      String up = "";
      String base = folder;
      for (; !base.isEmpty() && !Paths.isWithin(path, base); base = Paths.parent(base)) {
        up += "../";
      }
      return globs.matches(
          up
              + (base.isEmpty()
                  ? path
                  : path.substring(Math.min(base.length() + 1, path.length()))));
    }
  }

  record Ignore(Glob glob, boolean negated) {}

  record Sync(Glob pattern, @Nullable Glob exclude, FileKind use, @Nullable String suffix) {}

  /** What a file becomes, and under which name. */
  record Match(FileKind kind, String name) {}

  /** Ignore globs add up on the way down; everything else is the nearest project's alone. */
  SyncRules within(ProjectFile project) {
    var allProjects = new ArrayList<>(projects);
    allProjects.add(project.path());
    var allIgnores = new ArrayList<>(ignores);
    allIgnores.addAll(project.ignores());
    return new SyncRules(allProjects, allIgnores, project.syncs(), project.legacyScripts());
  }

  boolean isIgnored(String path) {
    for (Ignore ignore : ignores.reversed()) {
      if (ignore.glob.matches(path)) {
        return !ignore.negated;
      }
    }
    return false;
  }

  Match match(String path) {
    String name = Paths.name(path);
    for (Sync sync : syncs) {
      if (sync.pattern.matches(path) && (sync.exclude == null || !sync.exclude.matches(path))) {
        int dot = name.lastIndexOf('.');
        String suffix = sync.suffix != null ? sync.suffix : dot > 0 ? name.substring(dot) : "";
        return new Match(sync.use, without(name, suffix));
      }
    }
    var usual = FileKind.usualFor(name);
    return usual == null
        ? new Match(FileKind.IGNORE, name)
        : new Match(usual.getValue(), without(name, usual.getKey()));
  }

  private static String without(String name, String suffix) {
    return name.endsWith(suffix) ? name.substring(0, name.length() - suffix.length()) : name;
  }
}
