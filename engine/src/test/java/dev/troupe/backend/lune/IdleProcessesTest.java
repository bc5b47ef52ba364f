package dev.troupe.backend.lune;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.model.block.Backend;
import dev.troupe.model.block.Recipe;
import dev.troupe.pipeline.supervisor.Tickets;
import dev.troupe.project.files.Workspace;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IdleProcessesTest {
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  @TempDir Path folder;

  @Test
  void anIdleProcessExpires() {
    var processes = new Processes(folder, Duration.ofMillis(20));
    var process = processes.take(launch(processes, "a"));

    processes.keep(process);

    assertThat(process.tree().process().onExit()).succeedsWithin(PATIENCE);
  }

  @Test
  void aProcessIsReusedOnlyForTheSameLaunch() {
    var processes = new Processes(folder, Duration.ofHours(1));
    var first = processes.take(launch(processes, "a"));
    processes.keep(first);

    assertThat(processes.take(launch(processes, "b"))).isNotSameAs(first);
    assertThat(processes.take(launch(processes, "a"))).isSameAs(first);
    assertThat(processes.take(launch(processes, "a"))).isNotSameAs(first);

    processes.close();
    assertThat(first.tree().isAlive()).isFalse();
  }

  @Test
  void theOldestGoesWhenTooManyAreIdle() {
    var processes = new Processes(folder, Duration.ofHours(1));
    RuntimeCommand launch = launch(processes, "a");
    var all = Stream.generate(() -> processes.take(launch)).limit(Processes.MAX_IDLE + 1L).toList();

    all.forEach(processes::keep);

    assertThat(all).filteredOn(process -> !process.tree().isAlive()).containsOnly(all.getFirst());
    processes.close();
  }

  /** A shell command that only waits, with a variable to tell launches apart. */
  private RuntimeCommand launch(Processes processes, String flavour) {
    var recipe =
        Tickets.of(1, 0, Backend.LUNE, null)
            .block()
            .recipe()
            .with(
                Recipe.Mode.RUN,
                Map.of(
                    Recipe.RUNTIME_COMMAND,
                    "read -r line #",
                    Recipe.RUNTIME_ENVIRONMENT,
                    Map.of("FLAVOUR", flavour)));
    return processes.launchFor(new Workspace(folder, Map.of(), false), recipe);
  }
}
