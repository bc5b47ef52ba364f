package dev.troupe.framework.lunit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.troupe.framework.lunit.outline.AssertionLines;
import dev.troupe.framework.lunit.outline.Outline;
import dev.troupe.model.block.Block;
import dev.troupe.model.block.Target;
import dev.troupe.project.files.ContentCache;
import dev.troupe.project.files.Source;
import dev.troupe.project.files.Workspace;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A TypeScript file as a target, with the {@code TargetOptions} of {@code lunit/types.luau}. */
public final class LunitTargets {
  private static final String NAME = "name";
  private static final String MODULE = "module";
  private static final String MAY_SPLIT = "maySplit";
  private static final ContentCache<List<Integer>> ASSERTIONS =
      new ContentCache<>(1 << 21, lines -> lines.size() + 1L);

  private LunitTargets() {}

  /**
   * What the Lunit Test Explorer calls a block: {@code a}, {@code a -> b} or {@code a::method[2]}.
   */
  public static String labelOf(Block block) {
    return block.targets().stream()
        .map(target -> nameOf(target) + target.options().getOrDefault(Target.PART, ""))
        .collect(Collectors.joining(" -> "));
  }

  static Target of(
      String source,
      @Nullable String module,
      String name,
      boolean maySplit,
      List<String> libraries) {
    var options = new HashMap<String, Object>(Map.of(NAME, name, MAY_SPLIT, maySplit));
    if (module != null) {
      options.put(MODULE, module);
      options.put(Target.COMPANIONS, Stream.concat(libraries.stream(), Stream.of(module)).toList());
    }
    return new Target(source, List.of(), List.of(), options);
  }

  static String nameOf(Target target) {
    return String.valueOf(target.options().getOrDefault(NAME, target.path()));
  }

  static boolean maySplit(Target target) {
    return Boolean.TRUE.equals(target.options().get(MAY_SPLIT));
  }

  /** Adds what the harness needs of the source, which only a target that will load is worth. */
  static Target described(Workspace workspace, Target target) {
    Source source = workspace.read(target.path());
    List<Integer> assertions = List.of();
    if (target.options().get(MODULE) instanceof String module) {
      Source compiled = workspace.read(module);
      var both = (source.digest().hex() + compiled.digest().hex()).getBytes(UTF_8);
      assertions =
          ASSERTIONS.get(
              new Source(both), _ -> AssertionLines.between(compiled.text(), source.text()));
    }
    return target
        .with("outline", Outline.of(source).classes().stream().map(LunitTargets::written).toList())
        .with("assertions", assertions);
  }

  private static Map<String, Object> written(Outline.TestClass owner) {
    Map<String, Object> fields = written(owner.header());
    fields.put("isBase", owner.isBase());
    fields.put("methods", owner.methods().stream().map(LunitTargets::written).toList());
    return fields;
  }

  private static Map<String, Object> written(Outline.Method method) {
    Map<String, Object> fields = written(method.header());
    fields.put("isTest", method.isTest());
    fields.put("rows", method.rows().stream().map(Outline.Row::line).toList());
    return fields;
  }

  private static Map<String, Object> written(Outline.Header header) {
    Map<String, Object> fields = LunitTests.factsOf(header);
    fields.keySet().retainAll(Set.of("tags", "displayName"));
    fields.put(NAME, header.name());
    fields.put("line", header.line());
    return fields;
  }
}
