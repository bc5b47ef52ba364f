package dev.troupe.model.block;

import org.jspecify.annotations.Nullable;

/**
 * One thing that a block learned of its project, such as a file's content, a folder's entries or
 * that a module is absent.
 *
 * @param question can be asked again in another run
 * @param answer a hash of what it learned
 */
public record Touch(String question, long answer) {
  // A record's generated methods are linked on first use, which a cold run would pay for.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Touch that && answer == that.answer && question.equals(that.question);
  }

  @Override
  public int hashCode() {
    return question.hashCode();
  }
}
