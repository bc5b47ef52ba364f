package dev.troupe.framework.lunit.outline;

import dev.troupe.source.typescript.Tokenizer;
import dev.troupe.source.typescript.TypeScriptToken;
import dev.troupe.source.typescript.TypeScriptToken.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Pairs the assertions of a compiled module with those of its source. roblox-ts writes no source
 * map, but it keeps calls in order.
 */
public final class AssertionLines {
  private static final Pattern COMPILED =
      Pattern.compile("\\bAssert(?::(\\w+)|\\[\"(\\w+)\"])\\(|(?<![\\w.:])(error)\\(");

  private record Call(String name, int line) {}

  private AssertionLines() {}

  /**
   * A Luau line and then its TypeScript line, for each {@code Assert} call and {@code throw}. If
   * the two files do not have the same calls in the same order there are none, rather than wrong
   * ones.
   */
  public static List<Integer> between(String luau, String typeScript) {
    List<Call> compiled = inLuau(luau);
    List<Call> written = inTypeScript(Tokenizer.of(typeScript));
    var pairs = new ArrayList<Integer>();
    for (boolean throwsOnly : List.of(false, true)) {
      Predicate<Call> wanted = call -> call.name.equals("error") == throwsOnly;
      List<Call> left = compiled.stream().filter(wanted).toList();
      List<Call> right = written.stream().filter(wanted).toList();
      if (namesOf(left).equals(namesOf(right))) {
        for (int i = 0; i < left.size(); i++) {
          pairs.addAll(List.of(left.get(i).line, right.get(i).line));
        }
      }
    }
    return List.copyOf(pairs);
  }

  private static List<String> namesOf(List<Call> calls) {
    return calls.stream().map(Call::name).toList();
  }

  private static List<Call> inLuau(String luau) {
    var calls = new ArrayList<Call>();
    int number = 0;
    for (String line : luau.lines().toList()) {
      number++;
      if ((line.contains("Assert") || line.contains("error(")) && !line.strip().startsWith("--")) {
        for (Matcher call = COMPILED.matcher(line); call.find(); ) {
          int form = call.group(1) != null ? 1 : call.group(2) != null ? 2 : 3;
          calls.add(new Call(call.group(form), number));
        }
      }
    }
    return calls;
  }

  private static List<Call> inTypeScript(List<TypeScriptToken> tokens) {
    var calls = new ArrayList<Call>();
    for (int i = 1; i + 2 < tokens.size(); i++) {
      TypeScriptToken token = tokens.get(i);
      TypeScriptToken next = tokens.get(i + 1);
      if (token.is("Assert") && next.is(".") && tokens.get(i + 2).kind() == Kind.WORD) {
        calls.add(new Call(tokens.get(i + 2).text(), token.line()));
      } else if (token.is("throw")
          || (token.is("error") && next.is("(") && !tokens.get(i - 1).is("."))) {
        calls.add(new Call("error", token.line()));
      }
    }
    return calls;
  }
}
