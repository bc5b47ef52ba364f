package dev.troupe.project.files;

import static com.google.common.jimfs.PathNormalization.CASE_FOLD_ASCII;
import static com.google.common.jimfs.PathNormalization.NFD;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import dev.troupe.input.TextFile;
import dev.troupe.input.ToolError;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The path and letter-case rules of macOS and Windows, on imitations of their file systems. */
class OtherSystemsTest {
  /** Like APFS, it keeps a name as it was written, and finds it in any case and either form. */
  private static final Configuration MACOS =
      Configuration.unix().toBuilder().setNameCanonicalNormalization(NFD, CASE_FOLD_ASCII).build();

  private static final Configuration WINDOWS =
      Configuration.windows().toBuilder().setRoots("C:\\", "D:\\").build();

  private final Map<String, Set<String>> listed = new HashMap<>();

  private static Path project(Configuration system, String... files) throws IOException {
    Path root = Jimfs.newFileSystem(system).getPath("game").toAbsolutePath();
    for (String file : files) {
      Path path = root.resolve(file).normalize();
      Files.createDirectories(path.getParent());
      Files.createFile(path);
    }
    return root;
  }

  private String spell(Path root, String path) {
    assertThat(Files.exists(root.resolve(path).normalize())).as(path).isTrue();
    return new FileSpelling(folder -> listed.computeIfAbsent(folder, _ -> namesIn(root, folder)))
        .of(path);
  }

  private static Set<String> namesIn(Path root, String folder) {
    try (var entries = Files.list(root.resolve(folder).normalize())) {
      return entries.map(entry -> entry.getFileName().toString()).collect(toSet());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Test
  void onMacOsAFileHasOneSpellingInAnyCaseAndEitherFormOfItsAccents() throws IOException {
    Path root = project(MACOS, "Src/Épée.luau", "../Shared/Util.luau");
    assertThat(spell(root, "src/épÉe.LUAU")).isEqualTo("Src/Épée.luau");
    assertThat(spell(root, "Src/E\u0301pe\u0301e.luau")).isEqualTo("Src/Épée.luau");
    assertThat(listed).as("no folder above the project is read").containsOnlyKeys("", "Src");
    assertThat(spell(root, "../shared/util.luau")).isEqualTo("../Shared/Util.luau");
    assertThat(spell(root, "/WORK/shared/util.luau")).isEqualTo("/work/Shared/Util.luau");
    assertThat(spell(root, "")).isEmpty();
  }

  @Test
  void onMacOsALinkKeepsItsOwnName() throws IOException {
    Path root = project(MACOS, "Real/A.luau");
    Files.createSymbolicLink(root.resolve("Packages"), root.resolve("Real"));
    assertThat(spell(root, "packages/a.luau")).isEqualTo("Packages/A.luau");
  }

  @Test
  void onMacOsReplacingAFileByAnotherSpellingLeavesOneFile() throws IOException {
    Path root = project(MACOS, "Shop.snap");
    TextFile.replace(root.resolve("shop.snap"), "new");
    assertThat(namesIn(root, "")).containsExactly("Shop.snap");
    assertThat(TextFile.read(root.resolve("Shop.snap"))).isEqualTo("new");
  }

  @Test
  void onMacOsTheRootIsKnownInAnyCase() throws IOException {
    Path root = project(MACOS, "a.luau");
    assertThat(Paths.written(root, "", "/WORK/Game/a.luau")).isEqualTo("a.luau");
  }

  @Test
  void whereCaseCountsTwoFilesStayTwo() throws IOException {
    Path root = project(Configuration.unix(), "a.luau", "A.luau");
    assertThat(spell(root, "a.luau")).isEqualTo("a.luau");
    assertThat(spell(root, "A.luau")).isEqualTo("A.luau");
  }

  @Test
  void onWindowsProjectPathsHaveForwardSlashesAndMayBeOnAnotherDrive() throws IOException {
    Path root = project(WINDOWS, "Src/A.luau", "D:/Lib/B.luau");
    assertThat(Paths.written(root, "Src", ".\\deep\\..\\A.luau")).isEqualTo("Src/A.luau");
    assertThat(Paths.written(root, "", "D:\\Lib\\B.luau")).isEqualTo("D:/Lib/B.luau");
    assertThat(spell(root, "SRC/a.luau")).isEqualTo("Src/A.luau");
    assertThat(spell(root, "D:/lib/b.luau")).isEqualTo("D:/Lib/B.luau");
    assertThatThrownBy(() -> Paths.written(root, "", "a<b"))
        .isInstanceOf(ToolError.class)
        .hasMessageContaining("not a valid path");
  }
}
