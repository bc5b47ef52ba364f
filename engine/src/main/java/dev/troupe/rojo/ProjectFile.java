package dev.troupe.rojo;

import dev.troupe.files.Paths;
import dev.troupe.files.Workspace;
import dev.troupe.input.Spelling;
import dev.troupe.input.ToolError;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A {@code *.project.json}. */
record ProjectFile(
    String path,
    @Nullable String name,
    Fields tree,
    List<Rules.Ignore> ignores,
    List<Rules.Sync> syncs,
    boolean legacyScripts) {

  static ProjectFile read(Workspace workspace, String path) {
    Fields top = Fields.read(workspace, path);
    if (!top.members().containsKey("tree")) {
      throw top.error("tree", "is missing");
    }
    var ignores = new ArrayList<Rules.Ignore>();
    for (String written : top.texts("globIgnorePaths")) {
      boolean negated = written.startsWith("!");
      String glob = negated || written.startsWith("\\!") ? written.substring(1) : written;
      ignores.add(new Rules.Ignore(glob(top, "globIgnorePaths", glob), negated));
    }
    return new ProjectFile(
        path,
        top.text("name"),
        top.object("tree"),
        ignores,
        top.objects("syncRules").stream().map(ProjectFile::sync).toList(),
        top.flag("emitLegacyScripts", true));
  }

  private static Rules.Sync sync(Fields rule) {
    String use = rule.requiredText("use");
    var kinds = new LinkedHashMap<String, FileKind>();
    for (FileKind known : FileKind.values()) {
      kinds.put(spelling(known), known);
    }
    FileKind kind = kinds.get(use);
    if (kind == null) {
      throw rule.error("use", "has an " + Spelling.unknown("kind of file", use, kinds.keySet()));
    }
    String exclude = rule.text("exclude");
    return new Rules.Sync(
        glob(rule, "pattern", rule.requiredText("pattern")),
        exclude == null ? null : glob(rule, "exclude", exclude),
        kind,
        rule.text("suffix"));
  }

  private static String spelling(FileKind kind) {
    return Pattern.compile("_(.)")
        .matcher(kind.name().toLowerCase(Locale.ROOT))
        .replaceAll(letter -> letter.group(1).toUpperCase(Locale.ROOT));
  }

  private static Rules.Glob glob(Fields owner, String key, String written) {
    try {
      return Rules.Glob.of(Paths.parent(owner.file()), written);
    } catch (ToolError e) {
      throw owner.error(key, "has \"" + written + "\", which is not a valid glob");
    }
  }
}
