package dev.troupe.report;

import dev.troupe.input.TextFile;
import dev.troupe.input.ToolError;
import dev.troupe.model.result.RunListener;
import dev.troupe.model.result.RunResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers a report's text, and replaces its file when the run ends. */
public final class FileReport implements RunListener {
  private final Format format;
  private final Path file;
  private final @Nullable Console announcer;
  private final StringBuilder text = new StringBuilder();

  private FileReport(Format format, Path file, @Nullable Console announcer) {
    this.format = format;
    this.file = file;
    this.announcer = announcer;
  }

  /** The report, and then what saves it. If {@code announce}, a note says where it went. */
  public static List<RunListener> of(
      Format format, Path file, Console console, Rerun rerun, boolean announce) {
    if (isStream(file)) {
      return List.of(
          format.create(file.endsWith("stdout") ? console : console.onErrorStream(), true, rerun));
    } else if (Files.isDirectory(file)) {
      throw new ToolError(
          "cannot write a report to " + file + ": it is a folder; name a file in it");
    }
    var saver = new FileReport(format, file, announce ? console : null);
    return List.of(format.create(console.into(saver.text::append), true, rerun), saver);
  }

  /** If a run never gets to its end, an earlier one's report must not stand for it. */
  public static void empty(Path file) {
    if (!isStream(file) && Files.isRegularFile(file)) {
      TextFile.replace(file, "");
    }
  }

  private static boolean isStream(Path file) {
    return file.equals(Path.of("/dev/stdout")) || file.equals(Path.of("/dev/stderr"));
  }

  @Override
  public void finished(RunResult result) {
    if (format == Format.HTML && text.isEmpty()) {
      return;
    }
    TextFile.replace(file, text.toString());
    if (announcer != null) {
      announcer.note("wrote " + file);
    }
  }
}
