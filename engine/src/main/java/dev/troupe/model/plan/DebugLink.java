package dev.troupe.model.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The way from an embedded VM to the debugger of its run. A request's options carry it to the plan.
 */
public interface DebugLink extends PlanFact {
  /**
   * A VM is about to run a block. One runs at a time.
   *
   * @param callHook makes it ask for its settings at the next line; any thread may run this
   */
  void attach(Runnable callHook);

  /**
   * Answers {@code debugger/control.luau}, on the VM's thread. It blocks for as long as the VM is
   * stopped.
   */
  List<?> answer(List<? extends @Nullable Object> question);
}
