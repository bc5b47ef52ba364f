package dev.troupe.report;

import dev.troupe.model.block.Failure;
import dev.troupe.model.plan.Plan;
import dev.troupe.model.result.BlockResult;
import dev.troupe.model.result.Doubt;
import dev.troupe.model.result.RunListener;
import dev.troupe.model.result.RunResult;
import dev.troupe.model.result.TestResult;
import dev.troupe.model.result.Words;
import dev.troupe.project.files.Paths;
import dev.troupe.project.files.Workspace;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/** Workflow commands that make GitHub Actions mark each failure at its line. */
public final class GithubReport implements RunListener {
  private static final int MAX_MESSAGE = 8000;

  private final Console console;
  private final Rerun rerun;
  private Path repository = Path.of("");
  private Path root = repository;

  GithubReport(Console console, Rerun rerun) {
    this.rerun = rerun;
    this.console = console;
  }

  @Override
  public void planned(Workspace workspace, Plan plan) {
    root = workspace.root();
    repository = repositoryOf(root, workspace.environment());
  }

  /** GitHub reads paths from the repository's root, which may be above the project's. */
  public static Path repositoryOf(Path root, Map<String, String> environment) {
    return root.resolve(environment.getOrDefault("GITHUB_WORKSPACE", ""));
  }

  /** One command, on a line of its own. A {@code line} of 0 marks the whole file. */
  public static String annotation(String level, String file, int line, String title, String text) {
    return "::"
        + level
        + " file="
        + property(file)
        + (line > 0 ? ",line=" + line : "")
        + ",title="
        + property(title)
        + "::"
        + message(text)
        + "\n";
  }

  @Override
  public void finished(RunResult result) {
    var text = new StringBuilder();
    for (BlockResult block : result.blocks()) {
      for (TestResult test : block.tests()) {
        Failure failure = test.failed() ? test.failure() : test.flaked();
        if (failure != null) {
          Location at = Location.of(test);

          String title = (test.failed() ? "" : "Flaky: ") + String.join(" › ", test.test().names());
          text.append(
              annotation(
                  test.failed() ? "error" : "warning",
                  Paths.of(repository, root.resolve(at.file())),
                  at.line(),
                  title,
                  ReplayText.appendedTo(
                          failure.message() + "\n" + failure.details(), rerun, block.block(), test)
                      .strip()));
        }
      }
    }
    for (Doubt doubt : result.doubts()) {
      Location at = Location.of(doubt);
      text.append(
          annotation(
              "warning",
              Paths.of(repository, root.resolve(at.file())),
              at.line(),
              "Doubt: " + doubt.subject(),
              doubt.text()));
    }
    Stream.concat(result.errors().stream(), result.shortfalls().stream())
        .forEach(
            problem ->
                text.append("::error::").append(message(Words.sentence(problem))).append('\n'));
    console.print(text + Summary.oneLine(console, result) + "\n");
  }

  private static String message(String text) {
    return Words.visible(text.substring(0, Math.min(text.length(), MAX_MESSAGE)))
        .replace("%", "%25")
        .replace("\n", "%0A");
  }

  private static String property(String text) {
    return message(text).replace(":", "%3A").replace(",", "%2C");
  }
}
