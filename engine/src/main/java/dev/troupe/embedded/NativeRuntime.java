package dev.troupe.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.troupe.luau.Chunk;
import dev.troupe.luau.LuauVm;
import dev.troupe.worker.BackendRuntime;
import dev.troupe.worker.Crew;
import java.util.List;

/** Hires a VM thread for each core. */
public final class NativeRuntime implements BackendRuntime {
  @Override
  public void staff(Crew crew) {
    for (int i = 0; i < crew.usualSize(); i++) {
      crew.hire(new VmWorker());
    }
  }

  /** Loads the VM and compiles the harness, so that the first block need not wait for either. */
  public static void warmUp() {
    var start = Chunk.compile("local vm = ... vm.call('')".getBytes(UTF_8), false);
    var _ = new LuauVm(16 << 20, true).run(start, _ -> List.of());
    for (String module :
        List.of(
            "backends/native",
            "main",
            "session",
            "modules",
            "tree",
            "runner",
            "lest/api",
            "lest/expect")) {
      var _ = Chunks.harness("@troupe/" + module);
    }
  }
}
