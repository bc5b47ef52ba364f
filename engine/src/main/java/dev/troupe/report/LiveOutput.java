package dev.troupe.report;

import dev.troupe.model.result.RunListener;
import dev.troupe.model.result.Tracebacks;
import dev.troupe.model.result.Words;
import dev.troupe.report.Console.Style;
import java.util.function.Supplier;

/** Shows what tests print as it comes, under the name of the test whenever that changes. */
public final class LiveOutput implements RunListener {
  private final Console console;
  private String latest = "";

  public LiveOutput(Console console) {
    this.console = console;
  }

  @Override
  public void printed(Supplier<String> from, String text) {
    String source = from.get();
    String heading =
        source.equals(latest) ? "" : console.paint(Style.DIM, Words.line(source, 300)) + "\n";
    latest = source;
    // The line of progress would overwrite one that is left open.
    String shown = Words.visible(Tracebacks.withoutOwnFrames(text));
    console.print(heading + shown + (shown.endsWith("\n") ? "" : "\n"));
  }
}
