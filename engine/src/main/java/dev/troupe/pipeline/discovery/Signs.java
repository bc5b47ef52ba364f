package dev.troupe.pipeline.discovery;

import dev.troupe.model.block.Framework;
import dev.troupe.project.files.ContentCache;
import dev.troupe.project.files.Paths;
import dev.troupe.project.files.Source;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells a spec's framework from its name and text. */
final class Signs {
  /** Comments come first, so that a sign inside one is passed over. */
  private static final Pattern SIGN =
      Pattern.compile(
          """
          --\\[(=*)\\[(?s:.*?)(?:\\]\\1\\]|\\z) | --.*
          | (?<lest>  require.{0,200}?[@/."'`](?i:lest)\\b )
          | (?<lunit> "@rbxts",\\ "lunit" )
          | (?<jest>  JestGlobals\\b | jest-globals )
          | (?<test>  \\b(?:describe|it|test)\\b )
          | (?<function> return\\s+function\\b )
          | (?<value> (?m:^)return\\s+(?!nil\\b|true\\b|false\\b)(?=[A-Za-z_(]) )
          """,
          Pattern.COMMENTS);

  private static final Pattern TEST_CALL =
      Pattern.compile("(?<![\\w.:])(?:describe|it)(?:SKIP|FOCUS)?\\s*\\(");
  private static final Pattern TEST_LOCAL =
      Pattern.compile("\\blocal\\b[^=\\n]{0,200}\\b(?:describe|it)\\b(?!.{0,200}getfenv)");

  /** How nearly every lest spec starts, which is far quicker to look for than {@link #SIGN}. */
  private static final String USUAL_LEST = "require(\"@lest\")";

  private static final ContentCache<Seen> KNOWN = new ContentCache<>(200_000, _ -> 1);

  /** What a text shows, whatever its file is called. */
  private record Seen(
      @Nullable Framework certain, boolean jest, boolean declaresTests, boolean returnsBody) {
    Seen(Framework certain) {
      this(certain, false, false, false);
    }
  }

  private Signs() {}

  static @Nullable Framework of(String path, Source source) {
    Seen seen = KNOWN.get(source, content -> scan(content.text()));
    if (seen.certain != null) {
      return seen.certain;
    } else if (seen.jest) {
      // A module among the tests may use Jest's `expect` without being a spec.
      boolean isHelper = seen.returnsBody && !seen.declaresTests && !isNamedAsSpec(path);
      return isHelper ? null : Framework.JEST;
    }
    return seen.returnsBody && isNamed(path, ".spec") ? Framework.TESTEZ : null;
  }

  private static Seen scan(String text) {
    int usual = text.indexOf(USUAL_LEST);
    if (usual >= 0 && !mayBeComment(text, usual)) {
      return new Seen(Framework.LEST);
    }
    boolean jest = false;
    boolean declaresTests = false;
    boolean returnsBody = false;
    for (Matcher sign = SIGN.matcher(text); sign.find(); ) {
      if (sign.start("lest") >= 0) {
        return new Seen(Framework.LEST);
      } else if (sign.start("lunit") >= 0) {
        return new Seen(Framework.LUNIT);
      }
      jest |= sign.start("jest") >= 0;
      declaresTests |= sign.start("test") >= 0;
      // A TestEZ spec may return another's function, so any name or call at the margin counts.
      returnsBody |=
          sign.start("value") >= 0
              || (sign.start("function") >= 0
                  && (!declaresTests || isAtMargin(text, sign.start())));
    }
    return new Seen(null, jest, declaresTests, returnsBody);
  }

  /** Whether it calls a {@code describe} or {@code it} that it does not declare, as for TestEZ. */
  static boolean callsTestGlobals(String text) {
    return TEST_CALL.matcher(text).find() && !TEST_LOCAL.matcher(text).find();
  }

  static boolean isNamedAsSpec(String path) {
    return isNamed(path, ".spec") || isNamed(path, ".test");
  }

  /** Whether the name of the file's Instance has this ending. */
  static boolean isNamed(String path, String ending) {
    String stem = path.substring(0, Math.max(path.lastIndexOf('.'), 0));
    return (Paths.name(stem).equals("init") ? Paths.parent(stem) : stem).endsWith(ending);
  }

  private static boolean mayBeComment(String text, int at) {
    return text.lastIndexOf("--", at) > text.lastIndexOf('\n', at)
        || text.lastIndexOf("--[", at) >= 0;
  }

  private static boolean isAtMargin(String text, int at) {
    return at == 0 || text.charAt(at - 1) == '\n';
  }
}
