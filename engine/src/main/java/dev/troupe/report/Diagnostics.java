package dev.troupe.report;

import dev.troupe.model.result.RunListener;
import dev.troupe.model.result.RunResult;

/** Says on standard error why a run failed, where the reason is not a test. */
public record Diagnostics(Console console) implements RunListener {
  @Override
  public void noted(String note) {
    console.note(note);
  }

  @Override
  public void finished(RunResult result) {
    result.shortfalls().forEach(console::failure);
    result.errors().forEach(console::error);
  }
}
