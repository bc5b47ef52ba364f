package dev.troupe.backend.studio;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.troupe.backend.bundle.BundleDelivery;
import dev.troupe.backend.bundle.ScratchFolder;
import dev.troupe.input.ToolError;
import dev.troupe.model.block.Host;
import dev.troupe.model.block.Recipe;
import dev.troupe.model.plan.StudioSetup;
import dev.troupe.pipeline.worker.WorkerGroup;
import dev.troupe.project.config.Place;
import dev.troupe.project.files.Workspace;
import dev.troupe.project.process.Programs;
import dev.troupe.source.rojo.PlaceProject;
import dev.troupe.source.rojo.RojoNode;
import dev.troupe.source.rojo.RojoTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The place that a launched Studio opens.
 *
 * @param arguments name it to Studio
 * @param shipping how a bundle finds its modules there
 */
record LaunchPlace(List<String> arguments, BundleDelivery shipping) {

  /** Takes the place that the suite names, or else builds one with Rojo. */
  static LaunchPlace of(
      WorkerGroup.Run run, Recipe recipe, StudioSetup.@Nullable Launch own, ScratchFolder scratch) {
    Workspace workspace = run.workspace();
    RojoTree tree = BundleDelivery.treeOf(workspace, recipe);
    List<String> named =
        own == null ? namedPlace(workspace, run.project().placeOf(recipe.suite())) : List.of();
    if (tree == null || !named.isEmpty()) {
      // Such a place may be older than the project. Only lest's specs expect to run what it holds.
      return staged(
          named,
          tree,
          recipe.host() == Host.ROBLOX
              ? BundleDelivery.Mapped.CARRIED
              : BundleDelivery.Mapped.TRUSTED);
    }
    String rojoFile = (String) recipe.options().get(RojoTree.OPTION);
    Path generated = own == null ? scratch.file("place.project.json") : own.build().projectFile();
    Path project =
        rojoFile != null && tree.isPlace()
            ? workspace.root().resolve(rojoFile).normalize()
            : generated;
    if (!tree.isPlace()) {
      tree =
          RojoTree.of(
              workspace,
              PlaceProject.write(workspace, generated, around(workspace, tree, rojoFile)));
    }
    run.notes()
        .accept(
            "building a place from "
                + (project.equals(generated) ? "a generated Rojo project" : rojoFile));
    Path place = scratch.fileUnless(own == null ? null : own.build().placeFile(), "place.rbxl");
    build(workspace, project, place, own);
    return staged(
        List.of("--localPlaceFile", place.toString()), tree, BundleDelivery.Mapped.TRUSTED);
  }

  private static LaunchPlace staged(
      List<String> arguments, @Nullable RojoTree tree, BundleDelivery.Mapped mapped) {
    return new LaunchPlace(
        arguments, new BundleDelivery(BundleDelivery.Outlet.LOG, tree, mapped, Map.of()));
  }

  private static List<String> namedPlace(Workspace workspace, Place place) {
    if (place.file() != null) {
      return List.of("--localPlaceFile", place.existingFile(workspace.root()).toString());
    } else if (place.placeId() != null && place.universeId() != null) {
      return List.of("--placeId", place.placeId(), "--universeId", place.universeId());
    } else if (place.placeId() != null || place.universeId() != null) {
      throw new ToolError("[place] needs both universe_id and place_id, or else a file");
    }
    return List.of();
  }

  /** A model, or a folder with no project, goes where the headless host puts it. */
  private static Map<String, Object> around(
      Workspace workspace, RojoTree tree, @Nullable String model) {
    RojoNode top = tree.root().children().getFirst().children().getFirst();
    return Map.of(top.name(), PlaceProject.mount(workspace, requireNonNullElse(model, "")));
  }

  private static void build(
      Workspace workspace, Path project, Path place, StudioSetup.@Nullable Launch own) {
    ProcessBuilder builder;
    if (own == null) {
      builder =
          Programs.builder(
              workspace,
              List.of("rojo", "build", project.toString(), "--output", place.toString()),
              "install Rojo, or name a built place in [place] file");
    } else {
      builder =
          Programs.shell(
              workspace,
              own.build()
                  .command()
                  .replace("${projectFile}", project.toString())
                  .replace("${placeFile}", place.toString()));
      builder.environment().putAll(own.environment());
    }
    try {
      Files.createDirectories(requireNonNull(place.getParent()));
      // A command that builds nothing must not leave the last run's place to be tested.
      Files.deleteIfExists(place);
    } catch (IOException e) {
      throw ToolError.cannot("replace " + place, e);
    }
    Programs.Result result = Programs.run(builder);
    if (result.status() != 0 || !Files.isRegularFile(place)) {
      throw new ToolError(
          "cannot build a place from %s; %s\n%s"
              .formatted(
                  project,
                  own == null
                      ? "mend it, or name a built place in [place] file"
                      : own.build().advice(),
                  (result.output() + result.errors()).strip()));
    }
  }
}
