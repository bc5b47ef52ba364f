package dev.troupe.backend.nativevm;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.troupe.backend.harness.Harness;
import dev.troupe.luau.Chunk;
import dev.troupe.luau.LuauVm;
import dev.troupe.model.plan.DebugLink;
import dev.troupe.model.plan.PlanFact;
import dev.troupe.pipeline.worker.BackendRuntime;
import dev.troupe.pipeline.worker.WorkerGroup;
import dev.troupe.project.config.Suite;
import dev.troupe.project.files.Workspace;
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
  public void staff(WorkerGroup group) {
    List<DebugLink> links = PlanFact.among(group.run().facts(), DebugLink.class);
    for (int i = 0; i < group.usualSize(); i++) {
      group.hire(new VmWorker(links.isEmpty() ? null : links.getFirst()));
    }
  }

  @Override
  public void expect(Workspace workspace, Suite suite, String framework, int workers) {
    Thread.ofPlatform()
        .daemon()
        .start(() -> USUAL.forEach(name -> Harness.chunkOf("@troupe/" + name)));
  }

  /** Loads the VM, which every backend needs to judge code, so that no block waits for it. */
  public static void warmUp() {
    var start = Chunk.compile("local vm = ... vm.call('')".getBytes(UTF_8), false);
    var _ = new LuauVm(16 << 20, true).run(start, _ -> List.of());
  }
}
