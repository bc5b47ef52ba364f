package dev.troupe.farm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.project.process.Programs;
import dev.troupe.testing.Ports;
import dev.troupe.testing.Running;
import dev.troupe.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Faults of real processes. Starting one is costly, so each run meets several faults at once. */
@EnabledOnOs(OS.LINUX)
class BadDaysTest {
  private static final String JOIN = "join node.toml --allow lune --workers ";
  private static final String JOINED = "Joined the farm";

  @Test
  void aRunOutlastsNodesThatAreKilledFrozenAndCutOff(@TempDir Path folder) {
    try (var farm = new TestFarm(folder.resolve("farm"), TestNetwork.NEAR);
        var network = new TestNetwork(farm.home)) {
      Running coordinator = farm.launch(network.near(), "serve farm.toml");
      Running killed = farm.launch(network.near(), JOIN + "1 --name killed");
      // Only the coordinator can reach this one.
      Running frozen = farm.launch(network.near(), JOIN + "1 --name frozen --advertise 127.0.0.1");
      Running remote = farm.launch(network.far(), JOIN + "1 --name remote");
      Stream.of(killed, frozen, remote).forEach(node -> node.awaitText(JOINED, 1));
      network.congest();

      Sandbox project = farm.client(folder.resolve("client"));
      var specs = new GatedTestSpecs(project, 3);
      project.write("1.spec.luau", project.read("1.spec.luau") + "-- ".repeat(30_000));
      Running run =
          project.start(TestFarm.troupe(network.near(), "--farm-only --no-daemon --reporter json"));
      specs.awaitAttempts(run, 3);
      assertThat(network.droppedPackets()).isPositive();

      Programs.kill(killed.process());
      coordinator.awaitText("Node killed is gone", 1);
      assertThat(coordinator.soFar().err()).containsOnlyOnce("is gone").doesNotContain("a new one");
      signal("-STOP", frozen);
      network.cut();
      Stream.of("frozen", "remote")
          .forEach(name -> coordinator.awaitText("Node " + name + " is gone", 1));

      // The two that are alive finish their old attempts, which nobody must hear of.
      specs.open();
      signal("-CONT", frozen);
      network.mend();
      specs.check(run.finish());
      assertThat(specs.attempts()).isGreaterThanOrEqualTo(6);
      Stream.of(frozen, remote).forEach(node -> node.awaitText(JOINED, 2));
      Running.await(() -> "the past membership to be freed", () -> actorSystemsIn(frozen) == 1);
      assertThat(coordinator.soFar().err()).doesNotContain(farm.token());
    }
  }

  @Test
  void aRunOutlastsItsCoordinatorAndANodeThatDrains(@TempDir Path folder) {
    try (var farm = new TestFarm(folder.resolve("farm"))) {
      Running coordinator = farm.launch(List.of(), "serve farm.toml");
      Running node = farm.launch(List.of(), JOIN + "2");
      farm.awaitNodes(1);
      Sandbox project = farm.client(folder.resolve("client"));
      var specs = new GatedTestSpecs(project, 2);
      Running run = project.begin("--farm-only", "--reporter", "json");
      specs.awaitAttempts(run, 2);

      Programs.kill(coordinator.process());
      coordinator.finish();
      farm.begin("serve farm.toml");
      specs.awaitAttempts(run, 4);

      signal("-TERM", node);
      node.awaitText("Draining", 1);
      // One of its two runtimes gets the signal too, and only that block runs again.
      node.process()
          .children()
          .filter(child -> child.info().command().orElse("").endsWith("lune"))
          .limit(1)
          .forEach(ProcessHandle::destroy);
      farm.begin(JOIN + "1");
      specs.awaitAttempts(run, 5);
      specs.open();
      specs.check(run.finish());
      node.finish().exits(0);
      assertThat(specs.attempts()).isEqualTo(5);
      assertThat(farm.status().store().receivedBlobs())
          .as("the store outlived the restart")
          .isZero();
    }
  }

  @Test
  void aNodeBehindNatThatCannotRunBlocksIsNamedAndLeftOut(@TempDir Path folder) throws IOException {
    int inner = Ports.free();
    try (var nat = new TestRelay(inner);
        var farm = new TestFarm(folder.resolve("farm"))) {
      farm.home.write("bin/lune", "#!/bin/sh\necho 'this shim is broken'; exit 1");
      assertThat(farm.home.root().resolve("bin/lune").toFile().setExecutable(true)).isTrue();
      farm.begin("serve farm.toml");
      farm.home.setEnv("PATH", farm.home.root().resolve("bin").toString());
      farm.begin(
          JOIN
              + "4 --name sick --bind 127.0.0.1:"
              + inner
              + " --advertise 127.0.0.1:"
              + nat.port());
      farm.awaitNodes(1);
      assertThat(farm.status().nodes().getFirst().address()).isEqualTo("127.0.0.1:" + nat.port());

      Sandbox project = farm.client(folder.resolve("client"));
      var specs = new GatedTestSpecs(project, 3);
      Running beside = project.begin("--farm", farm.url, "--workers", "1", "--reporter", "json");
      beside.awaitText("node sick cannot serve this run", 1);
      specs.open();
      specs.check(beside.finish());
      assertThat(project.run("--farm-only").exits(2).err())
          .contains("node sick", "this shim is broken");
    }
  }

  private static long actorSystemsIn(Running member) {
    String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
    String pid = Long.toString(member.process().pid());
    Matcher count =
        Pattern.compile("(\\d+) +\\d+ +akka.actor.ActorSystemImpl\n")
            .matcher(Programs.run(new ProcessBuilder(jcmd, pid, "GC.class_histogram")).output());
    return count.find() ? Long.parseLong(count.group(1)) : 0;
  }

  private static void signal(String signal, Running member) {
    assertThat(
            Programs.run(new ProcessBuilder("kill", signal, Long.toString(member.process().pid())))
                .status())
        .isZero();
  }
}
