package dev.troupe.editor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.studio.OpenStudio;
import dev.troupe.studio.StandIns;
import dev.troupe.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EditorStudioTest {
  @Test
  void anOpenStudioCountsOnlyIfItsPlaceHoldsTheProject(@TempDir Path folder) {
    Sandbox project =
        new Sandbox(folder)
            .write(
                "troupe.toml",
                "place.rojo = 'default.project.json'\n[suites.engine]\ninclude = ['*.spec.luau']\nbackend = 'studio'\nlive = true")
            .write("default.project.json", StandIns.ROJO_PROJECT)
            .write("a.spec.luau", Sandbox.LEST + "it('a', function() end)")
            .write("src/answer.luau", "return 1");
    Path older = StandIns.build(project, folder.resolve("older.rbxl"));
    Path current =
        StandIns.build(
            project.write("src/answer.luau", "return 2"), folder.resolve("current.rbxl"));
    List<Integer> ports = List.of(OpenStudio.install(project));

    try (var editor = new Editor(project, Map.of());
        var _ = new OpenStudio(project, older, ports)) {
      var unsynced =
          editor.await("studio", state -> state.toString().contains("Rojo is connected"));
      assertThat(unsynced.path("connected").asBoolean()).isFalse();

      try (var _ = new OpenStudio(project, current, ports)) {
        var ready = editor.await("studio", state -> state.path("connected").asBoolean());
        assertThat(ready.path("details").toString()).contains("Tests run in the open place");
      }
    }
  }
}
