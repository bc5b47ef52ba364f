package dev.troupe.source.rojo;

import dev.troupe.project.files.Paths;
import dev.troupe.project.files.Workspace;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a game that has no project file, whose sync tool keeps a folder for each service. */
final class ServiceFolders {
  /** Other services, such as Workspace and Players, have names that any folder might have. */
  private static final Set<String> SIGNS =
      Set.of("ReplicatedStorage", "ServerScriptService", "ServerStorage");

  private static final Set<String> STARTER_FOLDERS =
      Set.of("StarterPlayerScripts", "StarterCharacterScripts");

  private ServiceFolders() {}

  /** The DataModel, or null unless the root or a folder in it holds such folders. */
  static @Nullable InstanceDraft read(Workspace workspace, DiskReader disk) {
    return Stream.concat(Stream.of(""), workspace.list("").stream())
        .filter(home -> !home.startsWith("."))
        .filter(home -> SIGNS.stream().anyMatch(it -> workspace.isFolder(Paths.join(home, it))))
        .findFirst()
        .map(home -> gameIn(workspace, disk, home))
        .orElse(null);
  }

  private static InstanceDraft gameIn(Workspace workspace, DiskReader disk, String home) {
    var game = new InstanceDraft("Game", "DataModel");
    for (String name : workspace.list(home)) {
      String path = Paths.join(home, name);
      if (ProjectMapper.isService(name) && workspace.isFolder(path)) {
        InstanceDraft service = disk.folder(path);
        service.className = name;
        service.keepsUnknown = true;
        game.declared.add(service);
        if (name.equals("StarterPlayer")) {
          List<InstanceDraft> children = service.children();
          children.stream()
              .filter(child -> STARTER_FOLDERS.contains(child.name))
              .forEach(child -> child.className = child.name);
          service.entries = () -> children;
        }
      }
    }
    return game;
  }
}
