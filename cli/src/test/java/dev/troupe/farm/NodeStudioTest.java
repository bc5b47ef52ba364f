package dev.troupe.farm;

import static dev.troupe.testing.Sandbox.LEST;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.studio.OpenStudio;
import dev.troupe.studio.StandIns;
import dev.troupe.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NodeStudioTest {
  @Test
  void aNodeOffersItsOpenStudioToAClientThatHasNone(@TempDir Path folder) {
    try (var farm = new TestFarm(folder.resolve("farm"))) {
      Sandbox project =
          farm.client(folder.resolve("client"))
              .write("default.project.json", StandIns.ROJO_PROJECT)
              .write("src/answer.luau", "return 42")
              .write(
                  "src/a.spec.luau",
                  LEST
                      + "it('a', function() workspace:SetAttribute('answer', require('./answer')) end)")
              .write(
                  "troupe.toml",
                  "[place]\nrojo = 'default.project.json'\n[suites.engine]\ninclude = ['src/*.spec.luau']\nbackend = 'studio'\nlive = true");
      int port = OpenStudio.installOnFreePort(farm.home);
      Path place = StandIns.build(project, folder.resolve("place.rbxl"));
      farm.begin("serve farm.toml");
      farm.awaitNodes(0);
      farm.begin("join node.toml --allow studio");
      farm.awaitNodes(1);

      try (var studio = new OpenStudio(farm.home, place, List.of(port))) {
        studio.awaitPanel("Looking for Troupe");

        assertThat(project.json("--farm-only").exits(0).verdicts()).isEqualTo(Map.of("a", "pass"));
        assertThat(studio.ask("eval return workspace:GetAttribute('answer')")).isEqualTo("42");
      }
    }
  }
}
