package dev.troupe.report.mutation;

import static java.util.Objects.requireNonNull;

import dev.troupe.model.result.Coverage;
import dev.troupe.model.result.Mutant;
import dev.troupe.model.result.MutationResult;
import dev.troupe.model.result.Words;
import dev.troupe.project.files.Paths;
import dev.troupe.report.Console;
import dev.troupe.report.Console.Style;
import dev.troupe.report.GithubReport;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** The mutants that no test noticed, each as a one-line diff, and then the score. */
public final class SurvivorReport {
  private static final int MAX_SURVIVORS = 200;
  private static final int MAX_PART = 60;

  private final MutationResult result;
  private final Map<String, SourceLines> lines;

  public SurvivorReport(MutationResult result) {
    this.result = result;
    lines = SourceLines.of(result);
  }

  /** For a terminal. Code that no spec runs is counted by file, unless {@code verbose}. */
  public String pretty(Console console, boolean verbose) {
    var text = new StringBuilder();
    List<Mutant> survivors = withStatus(MutationResult.Status.SURVIVED);
    list(
        text,
        console,
        "Survived, as every test still passes:",
        verbose ? survivors : survivors.subList(0, Math.min(survivors.size(), MAX_SURVIVORS)));
    if (!verbose && survivors.size() > MAX_SURVIVORS) {
      text.append(
              console.paint(
                  Style.DIM,
                  "  … " + (survivors.size() - MAX_SURVIVORS) + " more; --verbose shows all"))
          .append('\n');
    }
    List<Mutant> uncovered = withStatus(MutationResult.Status.NO_COVERAGE);
    String heading = "Not covered, as no spec runs this code:";
    if (verbose) {
      list(text, console, heading, uncovered);
    } else if (!uncovered.isEmpty()) {
      text.append('\n').append(console.paint(Style.BOLD, heading)).append('\n');
      uncovered.stream()
          .collect(Collectors.groupingBy(Mutant::path, LinkedHashMap::new, Collectors.toList()))
          .forEach(
              (_, mutants) ->
                  text.append("  ")
                      .append(placeOf(mutants.getFirst()))
                      .append(
                          console.paint(
                              Style.DIM,
                              "  "
                                  + Words.count(mutants.size(), "mutant")
                                  + (mutants.size() > 1 ? " from here on" : "")))
                      .append('\n'));
    }
    return text + "\n" + totals();
  }

  /** As GitHub's workflow commands, with paths from the root of the {@code repository}. */
  public String github(Path repository) {
    var text = new StringBuilder();
    for (MutationResult.Judged judged : result.judged()) {
      Mutant mutant = judged.mutant();
      if (judged.isUndetected()) {
        String title =
            judged.status() == MutationResult.Status.SURVIVED
                ? "A mutant survived"
                : "No spec runs this mutant";
        text.append(
            GithubReport.annotation(
                "warning",
                Paths.of(repository, result.root().resolve(sourceOf(mutant))),
                lineOf(mutant),
                title,
                diffOf(mutant, (_, part) -> part)));
      }
    }
    return text + totals();
  }

  private void list(StringBuilder text, Console console, String heading, List<Mutant> mutants) {
    text.append(mutants.isEmpty() ? "" : "\n" + console.paint(Style.BOLD, heading) + "\n");
    mutants.forEach(
        mutant ->
            text.append("  ")
                .append(console.paint(Style.DIM, placeOf(mutant)))
                .append("  ")
                .append(diffOf(mutant, console::paint))
                .append('\n'));
  }

  private String placeOf(Mutant mutant) {
    return Words.visible(sourceOf(mutant)) + ":" + lineOf(mutant);
  }

  private String sourceOf(Mutant mutant) {
    return result.compiled().sourceOf(mutant.path());
  }

  private int lineOf(Mutant mutant) {
    return result.compiled().lineOf(mutant.path(), mutant.line());
  }

  /** In the form of git's word diff: <code>if a [-&lt;-]{+&lt;=+} b then</code>. */
  private String diffOf(Mutant mutant, BiFunction<Style, String, String> paint) {
    SourceLines source = requireNonNull(lines.get(mutant.path()));
    String before = Words.visible(source.before(mutant.start()).stripLeading());
    String removed =
        Words.line(source.between(mutant.start(), mutant.end()).replaceAll("\\s+", " "), MAX_PART);
    String added = mutant.replacement().strip();
    return (before.length() > MAX_PART
            ? "…" + before.substring(before.length() - MAX_PART)
            : before)
        + paint.apply(Style.RED, "[-" + removed + "-]")
        + (added.isEmpty() ? "" : paint.apply(Style.GREEN, "{+" + added + "+}"))
        + Words.line(source.after(mutant.end()), MAX_PART);
  }

  private List<Mutant> withStatus(MutationResult.Status status) {
    return result.judged().stream()
        .filter(judged -> judged.status() == status)
        .map(MutationResult.Judged::mutant)
        .toList();
  }

  private String totals() {
    var counts = new StringJoiner(", ");
    for (var status : MutationResult.Status.values()) {
      if (result.count(status) > 0) {
        counts.add(result.count(status) + " " + wordFor(status));
      }
    }
    Coverage.Share share = result.score();
    String score =
        share.total() == 0
            ? "none, as no mutant was judged"
            : "%s (%d of %d detected)"
                .formatted(share.percentText(), share.covered(), share.total());
    return "Mutants: %s\nScore:   %s\nTime:    %ss\n"
        .formatted(
            counts.add(result.judged().size() + " total"),
            score,
            Words.decimal(result.duration().toMillis() / 1000.0, 2));
  }

  private static String wordFor(MutationResult.Status status) {
    return switch (status) {
      case KILLED -> "killed";
      case TIMEOUT -> "timed out";
      case SURVIVED -> "survived";
      case NO_COVERAGE -> "not covered";
      case IGNORED -> "switched off";
      case PENDING -> "not judged";
    };
  }
}
