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
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One script that runs some blocks in order. Each file's text goes unchanged into a function, since
 * not every engine can compile code; {@code engine/boot.luau} receives those functions and the
 * data.
 */
public final class Bundle {
  /** A script may set a Source of less than 200,000 bytes, and the loader wraps each file. */
  private static final int MAX_SOURCE_BYTES = 199_900;

  /** A ModuleScript's name, which errors show as the file's, is cut to this. */
  private static final int MAX_NAME_BYTES = 100;

  private final List<Block> blocks;
  private final String mark = Frames.newMark();
  private final ByteArrayOutputStream script = new ByteArrayOutputStream();
  private final ByteArrayOutputStream input = new ByteArrayOutputStream();

  /** The blocks must be {@link #alike}. Throws a {@link ToolError} if a file cannot be read. */
  public Bundle(Workspace workspace, List<Block> blocks, BundleDelivery delivery) {
    this(workspace, blocks, delivery, false);
  }

  /**
   * With {@code usesInput}, each file that can become a ModuleScript goes in the {@link #input}.
   */
  public Bundle(
      Workspace workspace, List<Block> blocks, BundleDelivery delivery, boolean usesInput) {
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
              byte[] name = file.getBytes(UTF_8);
              if (usesInput
                  && !contents.isHarness(file)
                  && source.length <= MAX_SOURCE_BYTES
                  && name.length <= MAX_NAME_BYTES) {
                pack(name);
                pack(source);
                return;
              }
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

  /** What a cloud task must be given as its binary input, unless it is empty. */
  public byte[] input() {
    return input.toByteArray();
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

  private void pack(byte[] bytes) {
    input.writeBytes(ByteBuffer.allocate(Integer.BYTES).putInt(bytes.length).array());
    input.writeBytes(bytes);
  }

  private void write(String text) {
    script.writeBytes(text.getBytes(UTF_8));
  }
}
