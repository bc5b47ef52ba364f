package dev.troupe.framework.lunit.outline;

import dev.troupe.project.files.ContentCache;
import dev.troupe.project.files.Source;
import dev.troupe.source.typescript.Tokenizer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The Lunit classes of one TypeScript file. Lines count from 1.
 *
 * @param classes the named top-level classes that have a decorator or extend another
 * @param conclusive whether loading the file could show no other tests, tags or display names
 */
public record Outline(List<TestClass> classes, boolean conclusive) {
  private static final ContentCache<Outline> KNOWN = new ContentCache<>(50_000, _ -> 1);

  /**
   * What a class and a method have in common.
   *
   * @param firstLine that of its first decorator
   * @param line that of its name
   * @param doc its JSDoc comment on one line, up to the first block tag
   * @param tags its own, as far as they are string literals
   * @param skip whether it is disabled whatever happens at run time
   */
  public record Header(
      String name,
      int firstLine,
      int line,
      @Nullable String displayName,
      @Nullable String doc,
      List<String> tags,
      boolean skip,
      boolean only) {}

  /**
   * A class.
   *
   * @param isBase whether it is abstract, or another class of the file extends it
   * @param methods those with a decorator, hooks included
   */
  public record TestClass(Header header, boolean isBase, List<Method> methods) {
    public List<Method> tests() {
      return methods.stream().filter(Method::isTest).toList();
    }
  }

  /**
   * A decorated method.
   *
   * @param rows those of its {@code @Each}, or none unless they are all written out
   */
  public record Method(Header header, boolean isTest, List<Row> rows) {}

  /** A row of {@code @Each}, with its values as written. */
  public record Row(String text, int line) {}

  /** Never fails: what cannot be understood is passed over. */
  public static Outline of(String text) {
    return new OutlineParser(Tokenizer.of(text)).parse();
  }

  public static Outline of(Source source) {
    return KNOWN.get(source, content -> of(content.text()));
  }

  /** The name that selects a row, counted from 1, after those of its class and its method. */
  public static String rowName(int row) {
    return "[" + row + "]";
  }

  /** The names of the class, test or row at a line, or else of the last one above it. */
  public List<String> namesAt(int line) {
    List<String> names = List.of();
    for (TestClass owner : classes) {
      names = owner.header.firstLine <= line ? List.of(owner.header.name) : names;
      for (Method test : owner.tests()) {
        var own = List.of(owner.header.name, test.header.name);
        names = test.header.firstLine <= line ? own : names;
        List<Row> here = test.rows.stream().filter(row -> row.line == line).toList();
        if (here.size() == 1 && line > test.header.firstLine && test.rows.size() > 1) {
          return List.of(own.get(0), own.get(1), rowName(test.rows.indexOf(here.getFirst()) + 1));
        }
      }
    }
    return names;
  }
}
