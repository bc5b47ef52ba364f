package dev.troupe.framework.lunit;

import dev.troupe.framework.Framework;
import dev.troupe.framework.SpecCandidate;
import dev.troupe.framework.SuiteBuilder;
import dev.troupe.input.TextFile;
import dev.troupe.model.block.Backend;
import dev.troupe.model.block.Host;
import dev.troupe.model.block.Recipe;
import dev.troupe.project.files.Globs;
import dev.troupe.source.typescript.Compiler;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lunit tests are TypeScript classes, which run as the modules that roblox-ts makes of them. */
public final class Lunit implements Framework {
  public static final String NAME = "lunit";
  public static final Globs TEST_FILES = Globs.of("**/*.{test,spec}.{ts,tsx}");

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Host usualHost() {
    return Host.ROBLOX;
  }

  @Override
  public Map<String, Object> options(Backend backend) {
    return Map.of(Recipe.NAMED_BY_GROUPS, true);
  }

  @Override
  public boolean isImportedBy(SpecCandidate file) {
    return file.facts().requiresName("@rbxts") && file.facts().requiresName(NAME);
  }

  @Override
  public @Nullable Globs ownSuiteIn(Path root) {
    Path manifest = root.resolve("package.json");
    Path settings = root.resolve(LunitSettings.FILE);
    boolean isUsed =
        Files.isRegularFile(manifest)
            && (TextFile.read(manifest).contains("\"@rbxts/lunit\"")
                || Files.exists(root.resolve("node_modules/@rbxts/lunit"))
                || (Files.isRegularFile(settings) && TextFile.read(settings).contains("\"lunit")));
    return isUsed ? TEST_FILES : null;
  }

  @Override
  public SuiteBuilder newBuilder(Path cache, Compiler compiler) {
    return new LunitSuites(cache, compiler);
  }
}
