package dev.troupe.embedded;

import dev.troupe.block.Ending;
import dev.troupe.block.Recipe;
import dev.troupe.luau.LuauException;
import dev.troupe.luau.LuauVm;
import dev.troupe.worker.Attempt;
import dev.troupe.worker.Shift;
import dev.troupe.worker.Worker;
import java.time.Duration;

/** Runs each block in a fresh VM on the calling thread. */
public final class VmWorker implements Worker {
  /** The VM stops a late test itself. This is for a library call that never returns to it. */
  private static final Duration GRACE = Duration.ofSeconds(5);

  /** How long a block is taken to be when nothing is known; later, the worker's recent mean. */
  private volatile long recentMicros = 100_000;

  @Override
  public void work(Shift shift) {
    for (Attempt attempt = shift.next(); attempt != null; attempt = shift.next()) {
      long began = System.nanoTime();
      attempt.end(run(attempt));
      recentMicros = (recentMicros + 3 * (System.nanoTime() - began) / 1000) / 4;
    }
  }

  private Ending run(Attempt attempt) {
    Recipe.Machine machine = attempt.block().recipe().machine();
    var vm = new LuauVm(machine.memoryMb() << 20, machine.optimise());
    attempt.onStop(GRACE, vm::cancel);
    long known = attempt.block().placement().expectedMicros();
    try {
      var _ =
          vm.run(
              Chunks.harness("@troupe/backends/native"),
              new VmCallback(attempt, known == 0 ? recentMicros : known));
      return Ending.FINISHED;
    } catch (LuauException e) {
      String message = String.valueOf(e.getMessage());
      return Ending.crashed(
          message.contains("memory")
              ? "not enough memory: the spec passed its limit of "
                  + machine.memoryMb()
                  + " MB, which [settings] memory_mb raises"
              : message);
    }
  }
}
