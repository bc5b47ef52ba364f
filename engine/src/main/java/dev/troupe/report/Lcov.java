package dev.troupe.report;

import dev.troupe.model.result.Coverage;
import dev.troupe.model.result.Coverage.Measure;
import java.util.HashMap;
import java.util.Set;
import java.util.stream.Collectors;

/** Coverage as an lcov tracefile. */
final class Lcov {
  private final StringBuilder text = new StringBuilder();

  private Lcov() {}

  static String of(Coverage coverage) {
    var lcov = new Lcov();
    coverage.files().forEach(lcov::file);
    return lcov.text.toString();
  }

  private void file(Coverage.FileHits file) {
    line("TN:");
    line("SF:" + file.path().replace('\n', '?'));
    file.functions().forEach(function -> line("FN:" + function.line() + "," + function.name()));
    file.functions().forEach(function -> line("FNDA:" + function.hits() + "," + function.name()));
    totals("FN", Measure.FUNCTIONS.of(file));
    Set<Integer> reached =
        file.branches().stream()
            .filter(branch -> branch.hits() > 0)
            .map(Coverage.Branch::choice)
            .collect(Collectors.toSet());
    var ways = new HashMap<Integer, Integer>();
    for (Coverage.Branch branch : file.branches()) {
      int way = ways.merge(branch.choice(), 1, Integer::sum) - 1;
      String taken = reached.contains(branch.choice()) ? "" + branch.hits() : "-";
      line("BRDA:" + branch.line() + "," + branch.choice() + "," + way + "," + taken);
    }
    totals("BR", Measure.BRANCHES.of(file));
    file.hits().forEach((line, hits) -> line("DA:" + line + "," + hits));
    totals("L", Measure.LINES.of(file));
    line("end_of_record");
  }

  private void totals(String prefix, Coverage.Share share) {
    line(prefix + "F:" + share.total());
    line(prefix + "H:" + share.covered());
  }

  private void line(String line) {
    text.append(line).append('\n');
  }
}
