package dev.troupe.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.troupe.files.Workspace;
import dev.troupe.luau.Chunk;
import dev.troupe.luau.LuauVm;
import dev.troupe.project.Suite;
import dev.troupe.worker.BackendRuntime;
import dev.troupe.worker.Crew;
import java.util.List;

/** Hires a VM thread for each core. */
public final class NativeRuntime implements BackendRuntime {
  private static final List<String> USUAL =
      List.of(
          "backends/native",
          "main",
          "session",
          "modules",
          "tree",
          "runner",
          "lest/api",
          "lest/expect");

  @Override
  public void staff(Crew crew) {
    for (int i = 0; i < crew.usualSize(); i++) {
      crew.hire(new VmWorker());
    }
  }

  @Override
  public void expect(Workspace workspace, Suite suite, int workers) {
    Thread.ofPlatform()
        .daemon()
        .start(() -> USUAL.forEach(name -> Chunks.harness("@troupe/" + name)));
  }

  /** Loads the VM, which every backend needs to judge code, so that no block waits for it. */
  public static void warmUp() {
    var start = Chunk.compile("local vm = ... vm.call('')".getBytes(UTF_8), false);
    var _ = new LuauVm(16 << 20, true).run(start, _ -> List.of());
  }
}
