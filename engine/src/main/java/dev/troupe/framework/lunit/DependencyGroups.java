package dev.troupe.framework.lunit;

import dev.troupe.input.ToolError;
import dev.troupe.project.files.Paths;
import dev.troupe.source.typescript.CompiledModules;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Resolves the names in {@code lunit.lune.parallel.dependencyGroups}. */
final class DependencyGroups {
  private static final int MAX_LISTED = 20;

  /** Each module's name in output, by its source path. */
  private final Map<String, String> modules;

  private DependencyGroups(Map<String, String> modules) {
    this.modules = modules;
  }

  /** The groups as source paths. Throws a {@link ToolError} for any that is wrong. */
  static List<List<String>> resolve(List<List<String>> written, Map<String, String> modules) {
    var resolver = new DependencyGroups(modules);
    var groups = new ArrayList<List<String>>();
    for (List<String> names : written) {
      if (names.size() < 2) {
        throw wrong("the group " + names + " needs at least two modules, prerequisite first");
      }
      var group = new ArrayList<String>();
      for (String name : names) {
        String source = resolver.sourceOf(name);
        if (group.contains(source)) {
          throw wrong("\"" + name + "\" is listed twice in one group");
        } else if (groups.stream().anyMatch(other -> other.contains(source))) {
          throw wrong("\"" + name + "\" is in two groups, and a module can belong to one only");
        }
        group.add(source);
      }
      groups.add(List.copyOf(group));
    }
    return groups;
  }

  private String sourceOf(String name) {
    String wanted = normalised(name);
    List<String> found =
        matching(source -> normalised(source).equals(wanted) || nameOf(source).equals(wanted));
    String rest = wanted;
    while (found.isEmpty() && !rest.isEmpty()) {
      String ending = "." + rest;
      found =
          matching(
              source ->
                  ending.length() > normalised(Paths.name(source)).length()
                      && (("." + nameOf(source)).endsWith(ending)
                          || ("." + normalised(source)).endsWith(ending)));
      rest = rest.contains(".") ? rest.substring(rest.indexOf('.') + 1) : "";
    }
    if (found.isEmpty()) {
      throw wrong(
          "\"%s\" is unknown: it matches no test module; the modules are %s"
              .formatted(name, listed(modules.keySet())));
    } else if (found.size() > 1) {
      throw wrong("\"%s\" is ambiguous: it matches %s".formatted(name, listed(found)));
    }
    return found.getFirst();
  }

  private List<String> matching(Predicate<String> test) {
    return modules.keySet().stream().filter(test).toList();
  }

  private String nameOf(String source) {
    return normalised(modules.getOrDefault(source, source));
  }

  private String listed(Collection<String> sources) {
    return sources.stream().limit(MAX_LISTED).map(modules::get).collect(Collectors.joining(", "))
        + (sources.size() > MAX_LISTED ? " and " + (sources.size() - MAX_LISTED) + " more" : "");
  }

  private static String normalised(String name) {
    return CompiledModules.withoutEnding(name.strip().toLowerCase(Locale.ROOT))
        .replace('/', '.')
        .replace('\\', '.');
  }

  private static ToolError wrong(String reason) {
    return new ToolError(
        "lunit.lune.parallel.dependencyGroups in " + LunitSettings.FILE + " is wrong: " + reason);
  }
}
