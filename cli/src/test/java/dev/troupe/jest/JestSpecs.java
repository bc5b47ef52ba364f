package dev.troupe.jest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.testing.Outcome;
import dev.troupe.testing.Sandbox;
import java.util.TreeMap;

/** Writes Jest specs, and runs lists of claims about the API. */
final class JestSpecs {
  /** Starts a spec, on the same line, so that line numbers stay as written. */
  static final String JEST =
      "local G = require('@DevPackages/JestGlobals') "
          + "local describe, test, expect, jest = G.describe, G.test, G.expect, G.jest ";

  private JestSpecs() {}

  static Outcome run(Sandbox project, String body) {
    return project.write("a.spec.lua", JEST + body).json();
  }

  /** Runs each line as a test. One that starts with + must pass, and one with - must fail. */
  static void check(Sandbox project, String prelude, String lines) {
    var spec = new StringBuilder(prelude).append('\n');
    var wanted = new TreeMap<String, String>();
    for (String line : lines.lines().toList()) {
      spec.append("test([==[%s ]==], function() %s end)\n".formatted(line, line.substring(1)));
      wanted.put(line + " ", line.startsWith("+") ? "pass" : "fail");
    }
    Outcome outcome = run(project, spec.toString());
    assertThat(outcome.verdicts())
        .as("%s", outcome.err())
        .containsExactlyInAnyOrderEntriesOf(wanted);
  }
}
