package dev.troupe.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "scripts/bench",
    mixinStandardHelpOptions = true,
    description = "Times Troupe beside its peers, and prints ratios.")
public final class Benchmarks implements Callable<Integer> {
  @Option(names = "--troupe", required = true, description = "The launcher of a distribution.")
  Path troupe;

  @Option(names = "--lest", description = "A lest binary to compare with.")
  @Nullable Path lest;

  @Option(names = "--baseline", description = "The launcher of an earlier build to compare with.")
  @Nullable Path baseline;

  @Option(
      names = "--project",
      description = "A real project, for the benchmarks that need one. May be repeated.")
  List<Path> projects = new ArrayList<>();

  @Option(
      names = "--runs",
      description =
          "Timed runs of each command, of which the median counts, or a soak's rounds. Default: ${DEFAULT-VALUE}.")
  int runs = 7;

  @Option(names = "--seed", description = "Seeds the generators. Default: ${DEFAULT-VALUE}.")
  long seed = 1;

  @Option(
      names = "--keep",
      description = "Generate the projects in this new folder, and leave them there.")
  @Nullable Path keep;

  @Parameters(
      paramLabel = "NAME",
      description = "The benchmarks to run. With none, the usual ones; `list` names them all.")
  List<String> names = List.of();

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new Benchmarks()).execute(arguments));
  }

  private List<Benchmark> all() {
    var all = new ArrayList<Benchmark>();
    Workload.all().forEach(workload -> all.add(new Comparison(workload)));
    all.add(new WatchLatency());
    all.add(new FarmSpeed());
    all.add(new ShortFarmBlocks());
    all.add(new LargeFarm());
    all.add(new MutantSpeed(projects));
    all.add(new WorldSpeed());
    all.add(new HostSpeed());
    all.add(new HostGrowth());
    all.add(new BaselineComparison(baseline, projects));
    all.add(new LunitComparison());
    all.add(new LiveStudio());
    all.add(new Soak.Of("soak", false));
    all.add(new Soak.Of("soak-farm", true));
    return all;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    List<String> known = all().stream().map(Benchmark::name).toList();
    if (!known.containsAll(names)) {
      System.out.println(String.join("\n", known));
      return names.equals(List.of("list")) ? 0 : 2;
    }
    Path scratch =
        keep == null
            ? Files.createTempDirectory("troupe-bench")
            : Files.createDirectory(keep.toAbsolutePath());
    var bench =
        new Bench(
            troupe.toAbsolutePath(),
            lest == null ? null : lest.toAbsolutePath(),
            scratch,
            runs,
            seed);
    System.out.printf(
        "%d cores, %s, median of %d runs%n%n",
        Runtime.getRuntime().availableProcessors(), System.getProperty("os.name"), runs);
    try {
      for (Benchmark benchmark : all()) {
        if (names.isEmpty() ? benchmark.isUsual() : names.contains(benchmark.name())) {
          System.out.printf("%-16s %s%n", benchmark.name(), benchmark.run(bench));
        }
      }
    } finally {
      bench.stopDaemon();
      if (keep == null) {
        Bench.delete(scratch);
      }
    }
    return 0;
  }
}
