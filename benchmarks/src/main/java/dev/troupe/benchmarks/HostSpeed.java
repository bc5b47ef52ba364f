package dev.troupe.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The host's Instances and datatypes, beside the same loops on Lune's {@code @lune/roblox}. */
final class HostSpeed implements Benchmark {
  static final String CONFIG = "[suites.host]\ninclude = [\"**/*.spec.luau\"]\nhost = \"roblox\"\n";

  private static final List<String> LOOPS =
      List.of(
          "create",
          "get",
          "set",
          "attributes",
          "find",
          "clone",
          "Vector3",
          "CFrame",
          "UDim2",
          "Color3");
  private static final Pattern RESULT = Pattern.compile("result \\S+");

  /** Long enough that starting up is a small part of either command. */
  private static final String CALL = "print(`result {require('./loops')(roblox).%s(1000000)}`)";

  private static final String SPEC =
      """
      local roblox = { Instance = Instance, Vector3 = Vector3, CFrame = CFrame, UDim2 = UDim2, Color3 = Color3 }
      require("@lest").it("loops", function() %s end)
      """;

  @Override
  public String name() {
    return "host";
  }

  @Override
  public String run(Bench bench) throws IOException, InterruptedException {
    Path project = bench.folder(name());
    Bench.write(project, "troupe.toml", CONFIG);
    try (var loops = HostSpeed.class.getResourceAsStream("host_loops.luau")) {
      Bench.write(project, "loops.luau", new String(loops.readAllBytes(), UTF_8));
    }
    var figures = new StringJoiner(", ");
    double logs = 0;
    for (String loop : LOOPS) {
      double ratio = measure(bench, project, CALL.formatted(loop));
      logs += Math.log(ratio);
      figures.add(String.format(Locale.ROOT, "%s %.1fx", loop, ratio));
    }
    return String.format(
        Locale.ROOT,
        "%s (goal 1x each); geometric mean %.1fx (goal 2x)",
        figures,
        Math.exp(logs / LOOPS.size()));
  }

  private static double measure(Bench bench, Path project, String call)
      throws IOException, InterruptedException {
    Bench.write(project, "on_lune.luau", "local roblox = require('@lune/roblox')\n" + call);
    Bench.write(project, "loop.spec.luau", SPEC.formatted(call));
    var lune = new ArrayList<Double>();
    var troupe = new ArrayList<Double>();
    for (int run = 0; run < bench.runs(); run++) {
      Bench.Timed theirs =
          bench.time(bench.other(project, Path.of("lune"), List.of("run", "on_lune.luau")));
      Bench.Timed ours = bench.time(bench.warm(project, List.of("--timeout", "600000")));
      if (!resultOf(theirs).equals(resultOf(ours))) {
        throw new IllegalStateException("the results differ:\n" + theirs.output() + ours.output());
      }
      lune.add(theirs.seconds());
      troupe.add(ours.seconds());
    }
    return Bench.median(lune) / Bench.median(troupe);
  }

  private static String resultOf(Bench.Timed timed) {
    Matcher result = RESULT.matcher(timed.output());
    if (timed.exit() != 0 || !result.find()) {
      throw new IllegalStateException("the loop failed:\n" + timed.output());
    }
    return result.group();
  }
}
