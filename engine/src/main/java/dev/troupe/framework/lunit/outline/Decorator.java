package dev.troupe.framework.lunit.outline;

import dev.troupe.source.typescript.TypeScriptToken;
import dev.troupe.source.typescript.TypeScriptToken.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One decorator.
 *
 * @param name the last name in its expression, so {@code Decorators.Test} is {@code Test}
 * @param arguments the tokens of each
 */
record Decorator(String name, List<List<TypeScriptToken>> arguments) {
  /** The parts between the commas that no bracket encloses. */
  static List<List<TypeScriptToken>> split(List<TypeScriptToken> tokens) {
    var parts = new ArrayList<List<TypeScriptToken>>();
    int depth = 0;
    int start = 0;
    for (int i = 0; i <= tokens.size(); i++) {
      if (i < tokens.size() && (depth > 0 || !tokens.get(i).is(","))) {
        depth += tokens.get(i).nesting();
        continue;
      } else if (i > start) {
        parts.add(tokens.subList(start, i));
      }
      start = i + 1;
    }
    return parts;
  }

  /** The arguments that are string literals. */
  List<String> strings() {
    return arguments.stream()
        .filter(tokens -> tokens.size() == 1 && tokens.getFirst().kind() == Kind.STRING)
        .map(tokens -> tokens.getFirst().text())
        .toList();
  }

  boolean hasOnlyStrings() {
    return strings().size() == arguments.size();
  }

  boolean startsWithTrue() {
    return !arguments.isEmpty()
        && arguments.getFirst().size() == 1
        && arguments.getFirst().getFirst().is("true");
  }

  /** The rows of an {@code @Each}, if its argument spells each one out. */
  List<Outline.Row> rows() {
    var rows = new ArrayList<Outline.Row>();
    for (List<TypeScriptToken> row :
        arguments.isEmpty() ? arguments : elements(arguments.getFirst())) {
      if (row.getFirst().is(".")) {
        return List.of();
      }
      List<List<TypeScriptToken>> values = elements(row);
      rows.add(
          new Outline.Row(
              (values.isEmpty() ? Stream.of(row) : values.stream())
                  .map(Decorator::textOf)
                  .collect(Collectors.joining(", ")),
              row.getFirst().line()));
    }
    return List.copyOf(rows);
  }

  /** The elements of an array literal that nothing but an {@code as} follows; otherwise none. */
  private static List<List<TypeScriptToken>> elements(List<TypeScriptToken> tokens) {
    int depth = 0;
    for (int i = 0; i < tokens.size() && tokens.getFirst().is("["); i++) {
      depth += tokens.get(i).nesting();
      if (depth == 0) {
        boolean isWhole = i == tokens.size() - 1 || tokens.get(i + 1).kind() == Kind.WORD;
        return isWhole ? split(tokens.subList(1, i)) : List.of();
      }
    }
    return List.of();
  }

  private static String textOf(List<TypeScriptToken> value) {
    var text = new StringBuilder();
    TypeScriptToken last = value.getFirst();
    for (TypeScriptToken token : value) {
      boolean spaced = last.is(",") || (last.kind() == Kind.WORD && token.kind() == Kind.WORD);
      text.append(spaced && !text.isEmpty() ? " " : "").append(token.text());
      last = token;
    }
    return text.toString();
  }
}
