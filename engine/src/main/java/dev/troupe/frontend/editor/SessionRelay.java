package dev.troupe.frontend.editor;

import dev.troupe.model.block.Block;
import dev.troupe.model.plan.Plan;
import dev.troupe.model.result.BlockResult;
import dev.troupe.model.result.RunListener;
import dev.troupe.model.result.RunResult;
import dev.troupe.model.result.TestCase;
import dev.troupe.model.result.TestResult;
import dev.troupe.project.files.Workspace;
import java.util.List;
import java.util.concurrent.Executor;

/** Carries a run's news to the session's thread, so that a slow editor never holds up a run. */
record SessionRelay(Executor session, RunListener listener) implements RunListener {
  @Override
  public void planned(Workspace workspace, Plan plan) {
    session.execute(() -> listener.planned(workspace, plan));
  }

  @Override
  public void blockStarted(Block block) {
    session.execute(() -> listener.blockStarted(block));
  }

  @Override
  public void testStarted(Block block, TestCase test) {
    session.execute(() -> listener.testStarted(block, test));
  }

  @Override
  public void testEnded(Block block, TestResult result) {
    session.execute(() -> listener.testEnded(block, result));
  }

  @Override
  public void blockFinished(BlockResult result) {
    session.execute(() -> listener.blockFinished(result));
  }

  @Override
  public void stillRunning(List<Running> running) {
    session.execute(() -> listener.stillRunning(running));
  }

  @Override
  public void finished(RunResult result) {
    session.execute(() -> listener.finished(result));
  }
}
