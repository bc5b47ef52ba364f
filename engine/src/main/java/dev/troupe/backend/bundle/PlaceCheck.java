package dev.troupe.backend.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.troupe.backend.harness.Harness;
import dev.troupe.project.files.Workspace;
import dev.troupe.source.rojo.RojoTree;

/** Compares an open Studio's place with the project, as a bundle does first, and runs nothing. */
public final class PlaceCheck {
  private PlaceCheck() {}

  /** A job for the plugin, whose one line says how the place differs, or is empty. */
  public static byte[] script(Workspace workspace, RojoTree tree) {
    return "local owner = ... owner.write((function() %s\nend)().read(%s).difference or '')"
        .formatted(
            new String(Harness.sourceOf("@troupe/engine/place"), UTF_8),
            LuauLiteral.of(
                PlaceModules.of(workspace, tree, BundleDelivery.Mapped.VERIFIED).services()))
        .getBytes(UTF_8);
  }
}
