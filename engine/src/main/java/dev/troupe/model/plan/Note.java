package dev.troupe.model.plan;

/**
 * Something for the report to say that fails nothing. A report may reword the kinds that it knows.
 */
public interface Note extends PlanFact {
  /** A note that nothing needs to tell from another. */
  record Plain(String text) implements Note {}

  /** A note that is no longer true once the shards are merged. */
  record AboutShard(String text) implements Note {}

  static Note of(String text) {
    return new Plain(text);
  }

  String text();

  /**
   * Whether it names tests that were left out on purpose, so that a run with none is no mistake.
   */
  default boolean explainsEmptyRun() {
    return false;
  }
}
