package dev.troupe.framework.lunit;

import dev.troupe.model.plan.Note;
import dev.troupe.model.result.Words;
import java.util.List;

/** So many selected test methods have one of {@code lunit.lune.slowTags}, and do not run. */
public record SlowTestsLeftOut(int count) implements Note {
  public static int countIn(List<Note> notes) {
    return notes.stream()
        .mapToInt(note -> note instanceof SlowTestsLeftOut slow ? slow.count : 0)
        .sum();
  }

  @Override
  public String text() {
    return "left out "
        + Words.count(count, "slow test")
        + "; pass --full to run "
        + (count == 1 ? "it" : "them");
  }

  @Override
  public boolean explainsEmptyRun() {
    return true;
  }
}
