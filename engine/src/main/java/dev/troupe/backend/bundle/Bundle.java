package dev.troupe.backend.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.troupe.backend.harness.Frames;
import dev.troupe.backend.harness.Harness;
import dev.troupe.backend.harness.Job;
import dev.troupe.input.Spelling;
import dev.troupe.model.block.Block;
import dev.troupe.model.block.Recipe;
import dev.troupe.project.files.Workspace;
import dev.troupe.source.rojo.RojoTree;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One script that runs some blocks in order. Each file's text goes unchanged into a function, since
 * a server cannot compile code; {@code engine/boot.luau} receives those functions and the data.
 */
public final class Bundle {
  private final List<Block> blocks;
  private final String mark = Frames.newMark();
  private final ByteArrayOutputStream script = new ByteArrayOutputStream();

  /** The blocks must be {@link #alike}. Throws a {@link ToolError} if a file cannot be read. */
  public Bundle(Workspace workspace, List<Block> blocks, BundleDelivery delivery) {
    this.blocks = List.copyOf(blocks);
    var manifest = PlaceModules.of(workspace, delivery.tree(), delivery.mapped());
    var contents = new BundleContents(workspace, blocks, manifest, delivery.mapped());
    var data = new HashMap<>(delivery.settings());
    data.put("backend", blocks.getFirst().recipe().backend());
    data.put("outlet", Spelling.of(delivery.outlet()));
    data.put("mark", List.of(mark.substring(0, 1), mark.substring(1)));
    data.put("jobs", blocks.stream().map(Bundle::jobOf).toList());
    data.put("links", contents.links());
    data.put("place", manifest.services());

    write("return (function(...) ");
    script.writeBytes(Harness.sourceOf("@troupe/engine/boot"));
    write("\nend)({\n");
    contents
        .chunks()
        .forEach(
            (file, source) -> {
              write("[" + LuauLiteral.of(file) + "] = function(...) ");
              script.writeBytes(source);
              write("\nend,\n");
            });
    write("}, " + LuauLiteral.of(data) + ", ...)\n");
  }

  /** Those of {@code blocks} that can share a bundle, and a place, with the first. */
  public static List<Block> alike(List<Block> blocks) {
    return blocks.stream().filter(block -> kinOf(block).equals(kinOf(blocks.getFirst()))).toList();
  }

  public List<Block> blocks() {
    return blocks;
  }

  public int size() {
    return script.size();
  }

  public byte[] script() {
    return script.toByteArray();
  }

  /** Begins each line that the script writes. */
  String mark() {
    return mark;
  }

  private static List<?> kinOf(Block block) {
    Recipe recipe = block.recipe();
    return Arrays.asList(recipe.suite(), recipe.host(), recipe.options().get(RojoTree.OPTION));
  }

  private static Map<String, Object> jobOf(Block block) {
    var job = new HashMap<>(Job.of(block));
    job.put("host", "engine");
    return job;
  }

  private void write(String text) {
    script.writeBytes(text.getBytes(UTF_8));
  }
}
