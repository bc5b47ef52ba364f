package dev.troupe.runs;

import static dev.troupe.testing.Sandbox.LEST;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A snapshot holds enough of a value to notice that it changed. */
class SnapshotContentsTest {
  private static final String JEST =
      "local G = require('@DevPackages/JestGlobals') local it, expect = G.it, G.expect ";
  private static final List<String> VALUES =
      List.of(
          "buffer.fromstring(string.char(10 + n))",
          "string.char(200 + n)",
          "CFrame.new(n, 2, 3)",
          "Vector3.new(n, 2, 3)",
          "Color3.new(n, 0, 0)",
          "TweenInfo.new(n)",
          "SharedTable.new({ { n } })",
          "Content.fromAssetId(n + 1)",
          "(function() local p = RaycastParams.new() p.IgnoreWater = n > 0 return p end)()",
          "(function() local k = FloatCurveKey.new() k.LeftTangent = n > 0 and 0 or nil return k end)()",
          "Enum.Material:GetEnumItems()[n + 1]",
          "(function() local f = Instance.new('Part') Instance.new('IntValue', f).Value = n return f end)()");

  @TempDir Path folder;

  private Sandbox project(String framework, String backend) {
    return new Sandbox(folder)
        .write(
            "troupe.toml",
            "[suites.a]\ninclude = ['*.spec.luau']\nhost = 'roblox'\nframework = '%s'\nbackend = '%s'"
                .formatted(framework, backend));
  }

  private static String spec(String framework, int n) {
    var spec = new StringBuilder(framework.equals("jest") ? JEST : LEST).append("local n = " + n);
    for (String value : VALUES) {
      spec.append(
          "\nit([[%s ]], function() expect({ %s }).toMatchSnapshot() end)".formatted(value, value));
    }
    return spec.toString();
  }

  @ParameterizedTest
  @CsvSource({"lest", "jest"})
  void eachValueMatchesItselfOnEveryBackendAndNoOther(String framework) {
    project(framework, "native").write("a.spec.luau", spec(framework, 0)).run().exits(0);
    project(framework, "lune").setEnv("CI", "1").run().exits(0);

    var changed = project(framework, "native").write("a.spec.luau", spec(framework, 1)).json();
    assertThat(changed.verdicts().values()).hasSize(VALUES.size()).containsOnly("fail");
  }

  @Test
  void processesThatStoreSnapshotsAtOnceKeepOneAnothers() {
    List<String> names = List.of("north", "south", "east");
    var spec = new StringBuilder(LEST);
    names.forEach(
        name ->
            spec.append("it('%s', function() expect(1).toMatchSnapshot() end) ".formatted(name)));
    var project = new Sandbox(folder).write("a.spec.luau", spec.toString());
    names.stream()
        .map(name -> project.launch("--no-daemon", "-t", name))
        .toList()
        .forEach(run -> run.finish().exits(0));
    assertThat(project.read("__snapshots__/a.spec.luau.snap")).contains(names);
  }

  @Test
  void anOldPlaceholderFailsOnceAndSaysWhatToDo() {
    Sandbox project =
        project("lest", "native")
            .write(
                "a.spec.luau",
                LEST + "it('t', function() expect({ 1, CFrame.new() }).toMatchSnapshot() end)")
            .write(
                "__snapshots__/a.spec.luau.snap", "lest snapshot v1\n\nt 1 1\n{ 1, <CFrame> }\n");

    assertThat(project.run().exits(1).out()).contains("placeholder", "run with -u");
    project.run("-u").exits(0);
    project.run().exits(0);
  }
}
